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
from markdown.postprocessors import Postprocessor
from markdown.treeprocessors import Treeprocessor

# Unicode reserves these characters for a program's internal use.
_TOKEN = "\ufdd2{}\ufdd3"
_TOKENS = re.compile(_TOKEN.format(r"(\d+)"))
_PARAGRAPH_OR_TOKEN = re.compile(f"<p>{_TOKENS.pattern}</p>|{_TOKENS.pattern}")
_PLACEHOLDER = re.compile(r"<gd-markdown( inline)?>([^<]*)</gd-markdown>")
_CONVERTED = re.compile(
    r'<section data-fragment="(\d+)">(.*?)<gd-end></gd-end>\s*</section>\s*', re.S
)
# Others keep state for the whole page, or would read files that no lesson names.
_PREPROCESSORS = ("normalize_whitespace", "fenced_code_block", "html_block")


class Fragments:
    """The outputs of one page. `prepare` gets the first look at any Markdown among them."""

    def __init__(self, md: Markdown, prepare: Callable[[str], str]) -> None:
        self._md = md
        self._prepare = prepare
        self._count = 0
        #: Finished HTML, alternating with the numbers of the fragments that belong inside it.
        self._html: dict[int, list[str | int]] = {}
        self._markdown: dict[int, tuple[str, bool]] = {}
        # Before inline markup is read, and after everything else.
        md.treeprocessors.register(_Grafter(self.graft), "gdviz_fragments", 100)
        md.postprocessors.register(_Filler(self.fill), "gdviz_fragments", -100)

    def add_markdown(self, text: str) -> str:
        """Return a token for this Markdown, which may hold other tokens."""
        return _TOKEN.format(self._add_markdown(text, inline=False))

    def add_html(self, html: str) -> str:
        """Return a token for this HTML, whose `markdown()` placeholders will be filled."""
        before, *rest = _PLACEHOLDER.split(html)
        parts: list[str | int] = [before]
        for inline, text, after in zip(rest[::3], rest[1::3], rest[2::3]):
            parts += [self._add_markdown(unescape(text), bool(inline)), after]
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

    def fill(self, page: str) -> str:
        """Move each fragment's HTML to its token."""
        if not self._count:
            return page
        pieces = _CONVERTED.split(page)
        converted = {int(number): html.strip() for number, html in zip(pieces[1::3], pieces[2::3])}

        def html_of(part: str | int) -> str:
            if isinstance(part, str):
                return part
            if part in converted:
                return _PARAGRAPH_OR_TOKEN.sub(replacement, converted[part])
            return "".join(map(html_of, self._html[part]))

        def replacement(token: re.Match[str]) -> str:
            # Amid text, a <div> ends the paragraph, which must not end inside a widget.
            return html_of(int(token[1])) if token[1] else f"<div>{html_of(int(token[2]))}</div>"

        return _PARAGRAPH_OR_TOKEN.sub(replacement, "".join(pieces[::3]))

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
            lines = self._prepare(text).split("\n")
            for name in _PREPROCESSORS:
                if name in self._md.preprocessors:
                    lines = self._md.preprocessors[name].run(lines)
            self._md.parser.parseChunk(section, "\n".join(lines))
        section.append(Element("gd-end"))
        return [section, *self._parse_within(text)]


class _Grafter(Treeprocessor):
    def __init__(self, graft: Callable[[Element], None]) -> None:
        self.graft = graft

    def run(self, root: Element) -> None:
        self.graft(root)


class _Filler(Postprocessor):
    def __init__(self, fill: Callable[[str], str]) -> None:
        self.fill = fill

    def run(self, text: str) -> str:
        return self.fill(text)
