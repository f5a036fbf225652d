"""Reading finished HTML with a parser, and changing parts of it without disturbing the rest."""

from html import escape
from html.parser import HTMLParser
from itertools import accumulate

Attributes = dict[str, str | None]
VOID = {"area", "br", "col", "embed", "hr", "img", "input", "source", "track", "wbr"}
VOID |= {"base", "link", "meta"}


class Editor(HTMLParser):
    """Walks over `html`. A subclass says in `start` and `end` what to `replace`."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.html = html
        self._line_starts = [0, *accumulate(len(line) + 1 for line in html.split("\n"))]
        self._pieces: list[str] = []
        self._copied = 0

    def edited(self) -> str:
        """Return the HTML with the replacements made."""
        self.feed(self.html)
        return "".join(self._pieces) + self.html[self._copied :]

    def start(self, tag: str, attributes: Attributes, place: slice) -> None:
        """Meet a start tag, which fills this place in the HTML."""

    def end(self, tag: str, place: slice) -> None:
        """Meet an end tag."""

    def replace(self, start: int, stop: int, text: str = "") -> None:
        """Replace a stretch of the HTML, which must come after the last one."""
        self._pieces += [self.html[self._copied : start], text]
        self._copied = stop

    def pass_over_maths(self, tag: str, attributes: Attributes) -> None:
        """Take a typeset formula that starts here as text. Its tags are most of a page's."""
        if tag == "bdi" and "data-search-exclude" in attributes:
            self.set_cdata_mode(tag)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        start = self._offset()
        self.start(tag, dict(attrs), slice(start, start + len(self.get_starttag_text() or "")))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        start = self._offset()
        self.end(tag, slice(start, self.html.index(">", start) + 1))

    def _offset(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column


def start_tag(tag: str, attributes: Attributes, closed: bool = False) -> str:
    """Write a start tag."""
    written = "".join(f' {name}="{escape(value or "")}"' for name, value in attributes.items())
    return f"<{tag}{written}{'/' if closed else ''}>"


def attribute_values(html: str, *names: str) -> list[str]:
    """Return the value of every attribute of these names."""
    values: list[str] = []

    class Reader(HTMLParser):
        def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
            values.extend(value for key, value in attrs if key in names and value)

    Reader().feed(html)
    return values


def addresses(html: str) -> list[str]:
    """Return the address of everything that some HTML links to or shows."""
    return attribute_values(html, "href", "src", "data", "poster")
