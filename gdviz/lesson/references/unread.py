"""Syntax from Quarto or MyST that nothing has read, and that would be published as it was typed."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.util import HTML_PLACEHOLDER_RE, AtomicString

from gdviz.lesson.fragments import is_fragment
from gdviz.lesson.markup import Attributes, Editor
from gdviz.lesson.mistakes import Mistake
from gdviz.lesson.references.kinds import KINDS
from gdviz.lesson.references.places import Places
from gdviz.lesson.references.tokens import COMMAND
from gdviz.lesson.spellings import COMMANDS, ROLES, known_directive

_CODE = ("code", "pre", "script", "style", "textarea", "kbd", "samp")
_LABEL = rf"(?:{'|'.join(KINDS)})[-:][\w-]+"
# A role ends the text that comes before its code span.
_UNREAD = re.compile(
    rf"""\{{(?P<role>[a-z:]+)\}}$
    | \{{\{{<\s*(?P<shortcode>[\w-]+)
    | (?P<label>\{{\#{_LABEL})
    | (?P<span>\]\{{[.\#][a-zA-Z][\w-]*)
    | (?P<footnote>\^\[[^\W\d][^]\s]*(?=\s[^]]*(?:\]|$)))
    | (?P<bookdown>\x0264\x03ref\()
    | (?P<script>(?<=[A-Za-z])~\d+~ | (?<=\w)\^\w+\^(?![\w({{-]))""",
    re.VERBOSE,
)
_MAY_BE_UNREAD = ("{", "^", "\x02", "~")
# In a table's cell, beside other words or printed, these are data: +++ is a grade.
_UNREAD_LINE = re.compile(
    r"""(?<=\n)(?P<term>:\ )
    | ^(?:(?P<grid>\+(?:[-:]{3,}\+)+$(?=\n\|)) | (?P<example>\(@[\w-]*\)(?=\ )))
    | ^(?:(?P<target>\([\w:.-]+\)=$) | (?P<cell>\+\+\+(?=$|\ \{)) | (?P<colons>:::))""",
    re.VERBOSE | re.MULTILINE,
)
_IN_RAW_HTML = re.compile(rf"(?m)(?<![\w/])@{_LABEL}|{COMMAND}|^ *:::")
_ADVICE = {
    "span": 'write <span class="name">text</span>',
    "footnote": COMMANDS["footnote"],
    "target": "write ## Title {#sec-name}",
    "cell": "delete it",
    "script": "write <sub>2</sub> or <sup>2</sup>, or a formula",
    "term": "for a list of definitions, add the extension def_list",
    "grid": "write a Markdown table, with | --- | --- | under its first row",
    "example": "write a numbered list, or ::: {#exm-name} for an example to refer to",
    "colons": "a box's ::: stands on a line of its own, indented as the text round it is",
}
_LABELS = {
    "eq": "straight after the closing $$",
    "fig": "straight after a picture on a line of its own, as in ![Caption](file){#fig-name}",
    "tbl": "on a line under the table, as in : Caption {#tbl-name}",
    "sec": "at the end of a heading",
}


def unread(root: Element, md: Markdown, places: Places) -> Iterator[Mistake]:
    """Yield a mistake for each, once Markdown has read all that it can."""
    for found in (*_in_prose(root), *_on_lines(root)):
        clue, cause = _explained(found)
        margin = r"^[\s>]*" if found.lastgroup == "term" else ""
        yield from (Mistake(line, cause) for line in places.lines_with(margin + re.escape(clue)))
    for text in root.itertext():
        if raw := HTML_PLACEHOLDER_RE.fullmatch(text.strip()):
            yield from _in_raw_html(md.htmlStash.rawHtmlBlocks[int(raw[1])], places)
    for link in root.iter("a"):
        address = link.get("href", "")
        if address.startswith("#") and not (link.text or len(link)) and len(link.attrib) == 1:
            clue = f"[]({address})"
            cause = f"{clue} is not gdviz's syntax: {ROLES['ref']}"
            yield Mistake(places.lines_with(re.escape(clue))[0], cause)


def place_for(label: str) -> str:
    """Say where a label of this kind goes."""
    return _LABELS.get(re.split("[-:]", label)[0], "after the ::: that opens a box")


def _in_prose(root: Element) -> Iterator[re.Match[str]]:
    for text, is_before_code in _prose(root):
        for found in _UNREAD.finditer(text) if any(map(text.__contains__, _MAY_BE_UNREAD)) else ():
            is_role = is_before_code and found.end() == len(text) and found["role"] in ROLES
            if is_role or not found["role"]:
                yield found


def _on_lines(root: Element) -> Iterator[re.Match[str]]:
    for written in (child for child in root if not is_fragment(child)):
        for paragraph in written.iter("p"):
            after_markup = "".join(f"…{child.tail or ''}" for child in paragraph)
            yield from _UNREAD_LINE.finditer((paragraph.text or "") + after_markup)


def _explained(found: re.Match[str]) -> tuple[str, str]:
    """Return how it starts in the lesson, and what to say of it."""
    clue = found[0]
    match found.lastgroup:
        case "role":
            return f"{clue}`", f"{clue}`…` is not gdviz's syntax: {ROLES[found['role']]}"
        case "shortcode":
            advice = known_directive(found["shortcode"]) or "for a value, write `{python} name`"
            return clue, f"{clue} >}}}} is not gdviz's syntax: {advice}"
        case "label":
            return clue, f"{clue}}} labels nothing here: put it {place_for(clue[2:])}"
        case "bookdown":
            return r"\@ref(", r"\@ref(…) is not gdviz's syntax: write @label, as in @fig-name"
        case name:
            shown = {"span": f"[…{clue}}}", "footnote": "^[…]", "term": ": …"}
            return (
                clue,
                f"{shown.get(name or '', clue)} is not gdviz's syntax: {_ADVICE[name or '']}",
            )


def _prose(element: Element) -> Iterator[tuple[str, bool]]:
    """Yield each text outside code, and whether code comes next."""
    texts = [element.text, *(child.tail for child in element)]
    for text, child in zip(texts, [*element, None]):
        if text and not isinstance(text, AtomicString):
            yield text, child is not None and child.tag == "code"
        if child is not None and child.tag not in _CODE:
            yield from _prose(child)


def _in_raw_html(html: str | Element, places: Places) -> Iterator[Mistake]:
    if isinstance(html, str) and _IN_RAW_HTML.search(html):
        for found in _IN_RAW_HTML.finditer(_Text(html).outside_code()):
            clue = found[0].strip()
            cause = f"{clue} is not read inside HTML: add the attribute markdown to its tags"
            yield Mistake(places.lines_with(re.escape(clue))[0], cause)


class _Text(Editor):
    def outside_code(self) -> str:
        self._words: list[str] = []
        self._depth = 0
        self.feed(self.html)
        return "\n".join(self._words)

    def start(self, tag: str, attributes: Attributes, place: slice) -> None:
        self._depth += tag in _CODE

    def end(self, tag: str, place: slice) -> None:
        self._depth -= tag in _CODE

    def handle_data(self, data: str) -> None:
        if not self._depth:
            self._words.append(data)
