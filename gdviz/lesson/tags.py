"""Keeping a piece of HTML from spilling into the page round it."""

import re

from markdown.util import BLOCK_LEVEL_ELEMENTS

from gdviz.lesson.markup import VOID, Attributes, Editor

_RAW = {"pre", "script", "style", "textarea", "svg", "math"}
_BLANK_LINE = re.compile(r"\n[ \t]*\n")


class Balancer(Editor):
    """Closes what `text` leaves open, and drops end tags that close nothing.

    For Markdown, give `tags`: the text with all but its HTML blanked. An element that holds a
    blank line is then marked as holding Markdown, which is how CommonMark reads it.
    """

    def __init__(self, text: str, tags: str | None = None) -> None:
        super().__init__(tags or text)
        self._text, self._is_markdown = text, tags is not None
        self._open: list[tuple[str, slice]] = []
        self._edits: list[tuple[int, int, str]] = []

    def balanced(self) -> str:
        """Return the text, with as many lines as it had and then any end tags."""
        self.feed(self.html)
        end = len(self._text)
        closing = self._close(0, end)
        self._edits.append((end, end, "\n" * bool(closing) + closing))
        pieces, copied = [], 0
        for start, stop, new in sorted(self._edits):
            pieces += [self._text[copied:start], new]
            copied = stop
        return "".join(pieces)

    def start(self, tag: str, attributes: Attributes, place: slice) -> None:
        if tag not in VOID and not self.html[place].endswith("/>"):
            if self._open and self._open[-1][0] == tag and tag in ("p", "li", "td", "th", "tr"):
                self._edits.append((place.start, place.start, self._close(-1, place.start)))
            self._open.append((tag, place))

    def end(self, tag: str, place: slice) -> None:
        depths = [depth for depth, (name, _) in enumerate(self._open) if name == tag]
        if depths:
            self._edits.append((place.start, place.stop, self._close(depths[-1], place.start)))
        elif tag != "br":  # which browsers take for <br>
            self._edits.append((place.start, place.stop, ""))

    def _close(self, depth: int, position: int) -> str:
        """Return the end tags of the elements from this depth inwards."""
        closed = self._open[depth:]
        del self._open[depth:]
        for tag, place in closed:
            holds_blocks = self._is_markdown and tag in BLOCK_LEVEL_ELEMENTS and tag not in _RAW
            is_marked = "markdown" in self.html[place]
            if (
                holds_blocks
                and not is_marked
                and _BLANK_LINE.search(self._text, place.stop, position)
            ):
                self._edits.append((place.stop - 1, place.stop - 1, ' markdown="1"'))
        return "".join(f"</{tag}>" for tag, _ in reversed(closed))
