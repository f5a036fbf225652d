"""Finding the line of a mistake that was seen in Markdown's tree, which keeps no lines."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property

from gdviz.lesson.outline import CODE_SPAN, outline
from gdviz.lesson.references.tokens import LETTER

_CODE_OR_COMMENT = re.compile(f"{CODE_SPAN}|<!--.*?-->")


class Places:
    """A page's own Markdown, and what its code made. Neither is read unless there is a mistake."""

    def __init__(self) -> None:
        self._texts: list[tuple[str, Callable[[int], int]]] = []

    def note(self, markdown: str, line_of: Callable[[int], int]) -> None:
        """Keep some Markdown. `line_of` gives the lesson's line for one of these."""
        self._texts.append((markdown, line_of))

    def lines_with(self, pattern: str) -> list[int]:
        """Return the line of each match outside code, in order. There is always one."""
        found = [line for line, text in self.prose for _ in re.finditer(pattern, text)]
        # What is indented inside raw HTML looks like code.
        anywhere = (line for line, text in self._lines() if re.search(pattern, text))
        return found or [next(anywhere, 1)]

    @cached_property
    def prose(self) -> list[tuple[int, str]]:
        """Each line of prose after its number, with its code spans emptied."""
        lines = [
            (line_of(piece.line), _CODE_OR_COMMENT.sub("``", piece.text))
            for markdown, line_of in self._texts
            for piece in outline(markdown, first_line=0)
            if piece.kind == "prose"
        ]
        return sorted(lines, key=lambda line: line[0])

    def _lines(self) -> Iterator[tuple[int, str]]:
        for markdown, line_of in self._texts:
            for index, text in enumerate(markdown.split("\n")):
                yield line_of(index), text


def whole(word: str) -> str:
    """Return a pattern for a label or a key that is not the start of a longer one."""
    return rf"{re.escape(word)}(?![-_:.]?{LETTER})"


def definition_of(label: str) -> str:
    """Return a pattern for where something is given a label, in Markdown or in JSON."""
    return rf"(?:(?<![(\w/])#|label\W{{1,4}}){whole(label)}"
