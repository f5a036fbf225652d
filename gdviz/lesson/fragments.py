"""Output that joins a page without being part of its Markdown.

A token holds each output's place until the last moment, so finished HTML never meets Markdown's
patterns. Markdown that code made is parsed on its own, so an open fence or list cannot spill into
the lesson, but it then shares the page's tree, and with it the contents, links and maths.
"""

import re
from collections.abc import Callable
from html import unescape
from xml.etree.ElementTree import Element

from markdown import Markdown

from gdviz.lesson.markup import Attributes, Editor
from gdviz.lesson.steps import TextStep, TreeStep, parse_into
from gdviz.lesson.values import as_prose
from gdviz.widgets.dollars import split_maths

# Unicode reserves these characters for a program's internal use.
_TOKEN = "\ufdd2{}\ufdd3"
_TOKENS = re.compile(_TOKEN.format(r"(\d+)"))
#: Comes after a token that was a whole paragraph.
_ALONE = "\ufdd4"
#: Comes before a fragment's token, and after the converted Markdown that follows the token.
_EDGE = "\ufdd5"
_PLACED_TOKENS = re.compile(f"{_TOKENS.pattern}({_ALONE})?")


class Fragments:
    """The outputs of one page."""

    def __init__(self, md: Markdown) -> None:
        self._md = md
        self._count = 0
        #: Finished HTML, alternating with the numbers of the fragments that belong inside it.
        self._html: dict[int, list[str | int]] = {}
        self._markdown: dict[int, tuple[str, bool]] = {}
        # Before inline markup is read, and after everything else.
        md.treeprocessors.register(TreeStep(self.graft), "gdviz_fragments", 100)
        md.treeprocessors.register(TreeStep(self.mark), "gdviz_fragment_marks", -100)
        md.postprocessors.register(TextStep(self.fill), "gdviz_fragments", -100)

    def add_markdown(self, text: str) -> str:
        """Return a token for this Markdown, which may hold other tokens."""
        return _TOKEN.format(self._add_markdown(text, inline=False))

    def add_html(self, html: str, prepare: Callable[[str], str]) -> str:
        """Return a token for this HTML, whose `markdown()` placeholders go through `prepare`."""
        parts: list[str | int] = []
        copied = 0
        for place, text, inline in _Placeholders(html).found():
            parts += [html[copied : place.start], self._add_markdown(prepare(text), inline)]
            copied = place.stop
        parts.append(html[copied:])
        self._count += 1
        self._html[self._count] = parts
        return _TOKEN.format(self._count)

    def graft(self, root: Element) -> None:
        """Parse each Markdown fragment into the tree, next to its token so headings keep order."""
        if not self._markdown:
            return
        children = []
        for child in root:
            children += [child, *self._parse_within("".join(child.itertext()))]
        # The rest have their tokens inside raw HTML.
        while self._markdown:
            children += self._parse(next(iter(self._markdown)))
        root[:] = children

    def mark(self, root: Element) -> None:
        """Swap the tags round each fragment and each lone token for marks that `fill` can find."""
        for element in root.iter():
            # With no tag, only an element's content is written.
            if number := element.get("data-fragment") if element.tag == "section" else None:
                element.text = _EDGE + _TOKEN.format(number) + (element.text or "")
                element.tag, element.tail = None, _EDGE  # type: ignore[assignment]
            elif _is_lone_token(element):
                element.tag, element.text = None, f"{element.text}{_ALONE}"  # type: ignore[assignment]

    def fill(self, page: str) -> str:
        """Move each fragment's HTML to its token."""
        if not self._count:
            return page
        pieces = page.split(_EDGE)
        fragments = (_TOKENS.split(piece, maxsplit=1) for piece in pieces[1::2])
        converted = {int(number): html.strip() for _, number, html in fragments}

        def html_of(part: str | int) -> str:
            if isinstance(part, str):
                return part
            if part in converted:
                return _PLACED_TOKENS.sub(replacement, converted[part])
            return "".join(map(html_of, self._html[part]))

        def replacement(token: re.Match[str]) -> str:
            # Amid text, a <div> ends the paragraph, which must not end inside a widget.
            html = html_of(int(token[1]))
            return html if token[2] else f"<div>{html}</div>"

        return _PLACED_TOKENS.sub(replacement, "".join(pieces[::2]))

    def _add_markdown(self, text: str, inline: bool) -> int:
        self._count += 1
        self._markdown[self._count] = (text, inline)
        return self._count

    def _parse_within(self, text: str) -> list[Element]:
        return [element for number in _TOKENS.findall(text) for element in self._parse(int(number))]

    def _parse(self, number: int) -> list[Element]:
        """Return the trees of this fragment's Markdown and of all that is inside it."""
        if number not in self._markdown:
            inner = [part for part in self._html.get(number, ()) if isinstance(part, int)]
            return [element for part in inner for element in self._parse(part)]
        text, inline = self._markdown.pop(number)
        section = Element("section", {"data-fragment": str(number)})
        if inline:
            section.text = text.strip()
        else:
            parse_into(section, text, self._md)
        return [section, *self._parse_within(text)]


def is_fragment(element: Element) -> bool:
    """Say whether a child of the tree's root is Markdown that code made."""
    return element.tag == "section" and "data-fragment" in element.attrib


def holds_output(text: str) -> bool:
    """Say whether any fragment's token is in `text`."""
    return _TOKENS.search(text) is not None


def _is_lone_token(element: Element) -> bool:
    is_plain = element.tag == "p" and not element.attrib and len(element) == 0
    return is_plain and _TOKENS.fullmatch(element.text or "") is not None


class _Placeholders(Editor):
    """Finds what a widget's calls to `markdown()` left in its HTML, and maths in its tables."""

    def found(self) -> list[tuple[slice, str, bool]]:
        """Return the place of each, its Markdown, and whether that is inline."""
        self._found: list[tuple[slice, str, bool]] = []
        self._opening, self._widgets = slice(0, 0), 0
        if "<gd-markdown" in self.html or ("$" in self.html and "<table" in self.html):
            self.feed(self.html)
        return self._found

    def start(self, tag: str, attributes: Attributes, place: slice) -> None:
        if tag == "gd-markdown":
            self._opening, self._inline = place, "inline" in attributes
        elif tag in ("th", "td"):
            self._opening = place
        self._widgets += tag.startswith("gd-")

    def end(self, tag: str, place: slice) -> None:
        self._widgets -= tag.startswith("gd-")
        inside = slice(self._opening.stop, place.start)
        if tag == "gd-markdown":
            text = unescape(self.html[inside])
            self._found.append((slice(self._opening.start, place.stop), text, self._inline))
        # A widget may draw its tables again in the browser.
        is_cell = tag in ("th", "td") and not self._widgets
        if is_cell and (text := _with_maths(self.html[inside], is_heading=tag == "th")):
            self._found.append((inside, text, True))


def _with_maths(html: str, is_heading: bool) -> str:
    """Return a cell of text as Markdown, if it has maths. In data, that must be the whole cell."""
    parts = [html] if "<" in html else split_maths(unescape(html).strip())
    if len(parts) == 1 or not (is_heading or parts[::2] == ["", ""]):
        return ""
    return "".join(
        rf"\({part}\)" if at % 2 else as_prose(part, before="cell", after="")
        for at, part in enumerate(parts)
    )
