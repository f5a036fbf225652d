"""Telling the arrays and tables that a block prints from the Markdown that it prints."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Literal

from gdviz.lesson.containers import Containers
from gdviz.lesson.delimiters import find_maths
from gdviz.lesson.outline import fence_for, outline
from gdviz.lesson.references.kinds import KINDS

Kind = Literal["markdown", "blank", "plain", "array"]

_NUMBER = r"[-+−]?(?:\d[\d,]*\.?\d*|\.\d+)(?:e[-+]?\d+)?"
# As NumPy opens an array of numbers, text or truth values. A link's text starts otherwise.
_ARRAY = re.compile(rf"\[+ *(?:{_NUMBER}[ ,j+-]|['(]|True|False|nan|-?inf)|\[\[|Matrix\(\[")
_GAP = re.compile(r"(?:[^\s.!?]|\d\.)(?: {2,}|\t)\S")
_DRAWING = re.compile(r"[\u2500-\u259f\u239b-\u23b7]|\+[-=]{2,}\+|^-{2,}(?: +-{2,})+$")
_RULE = re.compile(r" *[-=_]{3,} *")
_BLOCK_MARKUP = re.compile(
    r" {0,3}(?:#{1,6} [^ ]|[-*+] [^ ]|\d+[.)] [^ ]|>|!!!|\?\?\?|:::|///|=== \"|\[[^]]+\]: |: )"
)
_INLINE_MARKUP = re.compile(
    r"\*\*\S.*\*\*|(?<![\w*])\*\w[^*]*\*|`.+`|\]\(|\[\^"
    r"|</?(?!class ')[a-z]+[ />]|\{[#:.]\w|(?:\S  |\\)$"
    rf"|(?<!\w)@(?i:{'|'.join(KINDS)})[-:]\w|\[-?@\w|ref\{{"
)
_UNDER_TABLE_HEAD = re.compile(r"(?=.*\|)(?=.*-)[-:| ]+")
_OPENING_TAG = re.compile(r" *<(?!class ')([a-zA-Z][\w-]*)[\s>]")


def with_lines_kept(printed: str) -> str:
    """Return Markdown in which each array or table is a block of plain text."""
    if "\n" not in printed.strip():
        return printed
    lines = printed.split("\n")
    pieces = []
    for is_text, group in groupby(
        zip(lines, _kinds(lines)), lambda pair: pair[1] in ("plain", "array")
    ):
        run, kinds = zip(*group)
        text = "\n".join(run)
        if is_text and ("array" in kinds or _is_table(run)):
            fence = fence_for(text)
            text = f"\n{fence}text\n{text}\n{fence}\n"
        pieces.append(text)
    return "\n".join(pieces)


def _kinds(lines: list[str]) -> list[Kind]:
    text = "\n".join(lines)
    kinds: list[Kind] = []
    containers = Containers()
    claimed = {*_in_blocks(lines, text)}
    array_end = 0
    for at, line in enumerate(lines):
        place = containers.read(line)
        is_inside = bool(place.inside) and place.kind != "lazy"
        if at >= array_end and at not in claimed and not is_inside:
            array_end = _array_end(lines, at)
        is_marked = _BLOCK_MARKUP.match(line) or (not _GAP.search(line) and _has_markup(line))
        if at < array_end:
            kinds.append("array")
        elif not line.strip():
            kinds.append("blank")
        else:
            kinds.append("markdown" if at in claimed or is_inside or is_marked else "plain")
        if kinds[-1] in ("array", "plain") and place.opens:
            containers = Containers()  # a row such as "1.  0.5" opens no list
    return kinds


def _in_blocks(lines: list[str], text: str) -> Iterator[int]:
    """Yield the lines of fences, formulas, HTML and Markdown's tables."""
    for piece in outline(text, first_line=0):
        if piece.kind == "fence":
            yield from range(piece.line, piece.line + piece.text.count("\n") + 1)
    line = position = 0
    for found in find_maths(text):
        line, position = line + text.count("\n", position, found.start), found.start
        if found.kind in ("inline", "display"):
            yield from range(line, line + text.count("\n", found.start, found.end) + 1)
    end, closed = 0, set(re.findall(r"</([\w-]+)>", text))
    for at, source in enumerate(lines):
        if at < end:
            continue
        if tag := _OPENING_TAG.match(source + "\n"):
            end = _element_end(lines, at, tag[1]) if tag[1] in closed else at + 1
            yield from range(at, end)
        elif at and _UNDER_TABLE_HEAD.fullmatch(source) and not _DRAWING.search(lines[at - 2]):
            end = next((k for k in range(at, len(lines)) if "|" not in lines[k]), len(lines))
            yield from range(at - 1, end)


def _element_end(lines: list[str], start: int, tag: str) -> int:
    depth = 0
    for at in range(start, min(start + 5000, len(lines))):
        depth += len(re.findall(rf"<{tag}\b", lines[at])) - lines[at].count(f"</{tag}>")
        if depth <= 0:
            return at + 1
    return start + 1


def _array_end(lines: list[str], start: int) -> int:
    """Return where an array of several lines ends, or 0 if none starts on this line."""
    if not _ARRAY.search(lines[start]) or _BLOCK_MARKUP.match(lines[start]):
        return 0
    depth = 0
    for at in range(start, min(start + 5000, len(lines))):
        if at > start and lines[at][:1] not in ("", " ", "["):  # an interval such as [0, 1)
            break
        depth += lines[at].count("[") - lines[at].count("]")
        if depth <= 0:
            return at + 1 if at > start else 0
    return 0


def _has_markup(line: str) -> bool:
    return _INLINE_MARKUP.search(line) is not None


def _is_table(lines: tuple[str, ...]) -> bool:
    """Say whether plain lines have columns, are mostly numbers, or repeat but for their numbers."""
    rows = [line for line in lines if not _RULE.fullmatch(line)]
    if len(rows) < 2:
        return False
    if any(_GAP.search(row) or _DRAWING.search(row) for row in rows):
        return True
    words = [word for row in rows for word in re.findall(r"[^\s=:|,;()\[\]]+", row)]
    numbers = sum(re.fullmatch(rf"{_NUMBER}%?|True|False|nan", word) is not None for word in words)
    shapes = [re.sub(rf" *{_NUMBER}", "0", row) for row in rows if not row.endswith(".")]
    repeats = any(above == below for above, below in pairwise(shapes))
    return numbers > 0 and (2 * numbers >= len(words) or repeats)
