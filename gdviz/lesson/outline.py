"""Telling a lesson's prose from its fences and comments, with the line that each starts on.

Markdown's own parser keeps no line numbers, and meets a block only when it is too late to run
pages side by side.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from gdviz.lesson.containers import Containers

CODE_SPAN = r"(?<![\\`])(?P<ticks>`++)(?P<code>.+?)(?<!`)(?P=ticks)(?!`)"

# Only a caption may put backticks in a header, for its inline values.
_OPENING = re.compile(
    r"""(?P<margin>[ \t>]*)(?P<fence>`{3,}+(?=[^`]*(?:$|\scaption=["']))|~{3,})(?P<header>.*)"""
)
_OPEN_COMMENT = re.compile(rf"{CODE_SPAN}|(?P<comment><!--(?!.*-->))")


@dataclass
class Piece:
    """A line of prose or of indented code, or a whole fence."""

    kind: Literal["prose", "verbatim", "fence", "unclosed fence"]
    line: int
    text: str
    #: It continues a paragraph without the paragraph's margin.
    is_lazy: bool = False


def outline(text: str, first_line: int = 1) -> Iterator[Piece]:
    """Split Markdown into pieces. Comments of several lines, which may hold fences, are dropped."""
    lines = text.split("\n")
    containers = Containers()
    index = 0
    while index < len(lines):
        line, start = lines[index], first_line + index
        kind = containers.read(line).kind
        if kind == "code":
            yield Piece("verbatim", start, line)
        elif opening := _OPENING.fullmatch(line):
            end = _closing_line(lines, index, opening["margin"], opening["fence"])
            if end is None:
                yield Piece("unclosed fence", start, line)
            else:
                yield Piece("fence", start, "\n".join(lines[index : end + 1]))
                index = end
        else:
            line, index = _without_long_comments(lines, index)
            yield Piece("prose", start, line, is_lazy=kind == "lazy")
        index += 1


def fence_for(code: str) -> str:
    """Return backticks that nothing in this code can close."""
    return "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])


def fence_parts(fence: Piece) -> tuple[str, str, str]:
    """Return a fence's margin, the header after its backticks, and its content without margin."""
    first, *rest = fence.text.split("\n")
    opening = _OPENING.fullmatch(first)
    assert opening
    margin = opening["margin"]
    content = "\n".join(_after(margin, line) or "" for line in rest[:-1])
    return margin, opening["header"].strip(), content


def _after(margin: str, line: str) -> str | None:
    """Return the rest of a line that has this margin, in spaces or tabs, or is blank."""
    width = len(margin.expandtabs(4))
    for end in range(width + 1):
        if line[:end].expandtabs(4) == margin.expandtabs(4):
            return line[end:]
    return None if line.strip(" \t>") else ""


def _closing_line(lines: list[str], start: int, margin: str, fence: str) -> int | None:
    for index in range(start + 1, len(lines)):
        content = _after(margin, lines[index])
        if content is None:
            return None
        if content.rstrip() == fence:
            return index
    return None


def _without_long_comments(lines: list[str], index: int) -> tuple[str, int]:
    """Return a line joined to what follows any comment that it leaves open, and where that ends."""
    line = lines[index]
    while "<!--" in line:
        start = next((m.start() for m in _OPEN_COMMENT.finditer(line) if m["comment"]), None)
        if start is None:
            break
        end = next((i for i in range(index + 1, len(lines)) if "-->" in lines[i]), None)
        if end is None:
            break
        line, index = line[:start] + lines[end].partition("-->")[2], end
    return line, index
