"""Which quotations, list items and boxes each line is in, by CommonMark's rules.

A box is what Python-Markdown adds, with its content indented by four: an admonition, a tab, a
definition or a footnote.
"""

import re
from dataclasses import dataclass
from typing import Literal

LIST_MARKER = r"(?:[-*+]|\d{1,9}[.)]) +"

_QUOTE = re.compile(r" {0,3}> ?")
_ITEM = re.compile(rf"(?P<indent> {{0,3}})(?P<marker>{LIST_MARKER})(?=\S)")
_BOX = re.compile(r" {0,3}(?:!!!|\?\?\?|===[!+]* )")
_BOX_WITH_TEXT = re.compile(r" {0,3}(?:: +|\[\^[^]]+\]:)")
_RULE = re.compile(r" {0,3}(?:([-*_]) *(?:\1 *){2,}|=+ *|[-:| ]*\|[-:| ]*)")
_HEADING = re.compile(r" {0,3}(?:#{1,6} |///|:::)")
# A fence, its placeholder, or that of a block's output. None is part of a paragraph.
_FENCE = re.compile(r" *(?:```|~~~|\x02\S*\x03 *$|\ufdd2\d+\ufdd3$)")


@dataclass(frozen=True)
class Container:
    """One level of nesting. `width` is how far its content is indented within its parent's."""

    kind: Literal["quote", "item", "box"]
    width: int = 0
    marker: str = ""


@dataclass(frozen=True)
class Line:
    """A line, read as the containers that it continues, those that it opens, and the rest."""

    inside: tuple[Container, ...]
    opens: tuple[Container, ...]
    text: str
    #: A "lazy" line continues a paragraph without the paragraph's margin.
    kind: Literal["blank", "code", "text", "lazy", "heading"]


class Containers:
    """Reads lines in order. Those inside a fence must be kept from it."""

    def __init__(self) -> None:
        self.open: tuple[Container, ...] = ()
        self._paragraph = ""  # its last line

    def read(self, line: str) -> Line:
        """Return the next line's place."""
        if not self.open and (not line or line[0].isalpha()):  # as most are
            self._paragraph = line
            return Line((), (), line.expandtabs(4), "text" if line else "blank")
        text, depth = self._continued(line.expandtabs(4))
        inside, opens = self.open[:depth], []
        is_all_inside = depth == len(self.open)
        while True:
            if quote := _QUOTE.match(text):
                opens.append(Container("quote"))
                text = text[quote.end() :]
            elif (item := _ITEM.match(text)) and (opens or self._may_start(item, is_all_inside)):
                if _RULE.fullmatch(text):
                    break
                # Python-Markdown's four spaces are enough under any marker.
                width = min(item.end(), len(item["indent"]) + 4)
                opens.append(Container("item", width, item["marker"].strip()))
                text = text[item.end() :]
            else:
                break

        kind: Literal["blank", "code", "text", "lazy", "heading"] = "text"
        continues = bool(self._paragraph) and not opens
        if not text.strip():
            kind = "blank"
        elif text.startswith("    ") and not continues:
            kind = "code"
        elif _BOX.match(text) or _BOX_WITH_TEXT.match(text):
            opens.append(Container("box", len(text) - len(text.lstrip()) + 4))
            kind = "heading" if _BOX.match(text) else "text"
        elif _HEADING.match(text) or (_RULE.fullmatch(text) and "|" not in text):
            kind = "heading"
        elif continues and not (
            is_all_inside or _FENCE.match(text) or _FENCE.match(self._paragraph)
        ):
            kind = "lazy"
        if kind != "lazy":
            self.open = (*inside, *opens)
        self._paragraph = text if kind in ("text", "lazy") else ""
        return Line(inside, tuple(opens), text, kind)

    def _continued(self, text: str) -> tuple[str, int]:
        """Return a line without the margins of the containers that it continues, and how many."""
        for depth, container in enumerate(self.open):
            if container.kind == "quote":
                if not (mark := _QUOTE.match(text)):
                    return text, depth
                text = text[mark.end() :]
            elif text[: container.width].strip():
                return text, depth
            else:
                text = text[container.width :]
        return text, len(self.open)

    def _may_start(self, item: re.Match[str], is_all_inside: bool) -> bool:
        """Prose may wrap onto a line that starts "1984. ", so only a 1 interrupts it."""
        return (
            not re.match(r"(?!1[.)])\d", item["marker"])
            or not (self._paragraph and is_all_inside)
            or _FENCE.match(self._paragraph) is not None
            or any(container.kind == "item" for container in self.open[-1:])
        )
