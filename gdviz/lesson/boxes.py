"""Telling a solution by its HTML, whatever syntax made that."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from html import unescape

from gdviz.kit.text.labels import say
from gdviz.lesson.markup import VOID, Attributes, Editor

_CODE = {"code", "pre", "script", "style", "textarea"}
_CLASS = re.compile(r"(?i)(?<!no-)\bsolutions?(?!\S)")
_LEAD = r"\W*(?:(?:click|tap|here|to|for|show|see|view|reveal|the|a|worked|model|sample|full)\s+)*"
# What may follow in the title of a box that is open. "Solution of the ODE" is no answer.
_TAIL = r"(?:\s*(?:[^\w\s]|\d|$)|\s+(?:to|for)\b|\s+of (?:exercise|problem|question)\b)"
# The start of a box in a syntax that no extension has read.
_UNREAD = re.compile(r"(?im)^[ \t]*(?:/{3,}|:{3,}|\?{3}|!{3}|\[!).*\bsolution\b.*")
_NBGRADER = re.compile(r"#+ *BEGIN SOLUTION")


@dataclass
class Box:
    """An element that is a solution. It has no `end` if its end tag is missing."""

    tag: str
    attributes: Attributes
    opening: slice
    end: int | None = None
    is_solution: bool = False
    #: Of a summary, or an admonition's or tab's title.
    words: list[str] = field(default_factory=list)


def may_hold_solution(html: str) -> bool:
    """A quick test, which spares parsing most HTML."""
    text = unescape(html).lower()
    return any(word in text for word in ("solution", "answer", say("Solution").lower()))


class Solutions(Editor):
    """Finds the solutions in some HTML, as `boxes`, and the `traces` of any that are not boxes."""

    def __init__(self, html: str) -> None:
        super().__init__(html)
        self.traces: list[str] = []
        #: Each set of tabs of which one is a solution. A tab is no element of its own.
        self.tab_sets: list[Box] = []
        self._elements: list[Box] = []
        self._open: list[Box] = []
        if may_hold_solution(html):
            self.feed(html)
            self.close()
        self.boxes = [element for element in self._elements if element.is_solution]

    def spans(self, boxes: Iterable[Box]) -> list[tuple[int, int]]:
        """Return where the outermost of these start and end. One left open runs to the end."""
        spans: list[tuple[int, int]] = []
        for box in sorted(boxes, key=lambda box: box.opening.start):
            if not spans or box.opening.start >= spans[-1][1]:
                spans.append((box.opening.start, box.end or len(self.html)))
        return spans

    def start(self, tag: str, attributes: Attributes, place: slice) -> None:
        self.pass_over_maths(tag, attributes)
        if tag == "svg" and not self.html[place].endswith("/>"):
            self.set_cdata_mode(tag)
        is_solution = tag not in _CODE and bool(_CLASS.search(attributes.get("class") or ""))
        element = Box(tag, attributes, place, is_solution=is_solution)
        self._elements.append(element)
        if tag in VOID or self.html[place].endswith("/>"):
            element.end = place.stop
        else:
            self._open.append(element)

    def end(self, tag: str, place: slice) -> None:
        if all(element.tag != tag for element in self._open):
            return
        while (element := self._open.pop()).tag != tag:
            pass
        element.end = place.stop
        title = " ".join("".join(element.words).split())
        # Markdown puts a paragraph round a raw summary until its last step.
        holder = next((each for each in reversed(self._open) if each.tag != "p"), None)
        if not holder or not _is_title(element):
            return
        if tag != "label":
            holder.is_solution |= _names_solution(title, is_folded=tag == "summary")
        elif "tabbed-" in (holder.attributes.get("class") or "") and _names_solution(title, False):
            self.traces.append(title)
            self.tab_sets += [each for each in self._open if _is_tab_set(each)][-1:]

    def handle_data(self, data: str) -> None:
        if self.cdata_elem in ("bdi", "svg"):
            return
        for element in filter(_is_title, self._open):
            element.words.append(data)
        self.traces += _NBGRADER.findall(data)
        if not any(element.tag in _CODE for element in self._open):
            self.traces += [line.strip() for line in _UNREAD.findall(data)]


def _is_title(element: Box) -> bool:
    return (
        element.tag in ("summary", "label") or element.attributes.get("class") == "admonition-title"
    )


def _is_tab_set(element: Box) -> bool:
    return "tabbed-set" in (element.attributes.get("class") or "").split()


def _names_solution(title: str, is_folded: bool) -> bool:
    word = f"(?:solutions?|{re.escape(say('Solution'))})"
    tail = r"\b" if is_folded else _TAIL
    numbered = rf".*(?:\d|[:(–—-])\s*(?:{word}|answers?)\W*$"  # Exercise 3: solution
    pattern = f"{_LEAD}(?:{word}{tail}|answers?{_TAIL})|{numbered}"
    return re.match(pattern, title, re.IGNORECASE) is not None
