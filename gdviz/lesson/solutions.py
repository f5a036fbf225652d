"""`??? solution` admonitions: hidden, open or removed."""

import re
from collections.abc import Iterable, Iterator

from gdviz.lesson.mistakes import Mistake
from gdviz.lesson.outline import CODE_SPAN, LIST_MARKER, Piece
from gdviz.widgets.suggestions import closest

_ADMONITION = re.compile(
    rf"(?P<margin>[ \t>]*)(?P<item>{LIST_MARKER})?(?P<marks>\?\?\?\+?|!!!) ?"
    r'(?P<classes>[\w -]*?)(?: *"(?P<title>.*)")?[ \t]*'
)
_FIRST_WORD = re.compile(rf"[ \t>]*(?:{LIST_MARKER})?(?:\?{{2,}}\+?|!{{2,}})\s*(?P<word>[sS]\w+)")
_HTML_SOLUTION = re.compile(
    r"""[ \t>]*<\w+ [^>]*class=["']?[^"'>]*\bsolution\b"""
    r"|[ \t>]*(?:<details[^>]*>\s*)?<summary[^>]*>(?:<\w+>|\s)*(?i:solution)\s*</"
)
_CODE_OR_COMMENT = re.compile(f"(?P<kept>{CODE_SPAN})|<!--.*?-->")
_FOOTNOTE = re.compile(r"(\[\^[^]]+\]):")


def with_solutions(pieces: Iterable[Piece], mode: str, default_title: str) -> list[Piece]:
    """Return the pieces with each solution titled and, as `mode` asks, opened or marked removed."""
    result = list(pieces)
    for index, piece in enumerate(result):
        if mode == "removed" and piece.kind == "prose":
            piece.text = _CODE_OR_COMMENT.sub(r"\g<kept>", piece.text)
        if not (head := _solution_head(piece)):
            continue
        item = head["item"] or ""
        marks = "???+" if mode == "open" and head["marks"] == "???" else head["marks"]
        title = default_title if head["title"] is None else head["title"]
        piece.text = f'{head["margin"]}{item}{marks} {head["classes"] or "solution"} "{title}"'
        if mode == "removed":
            _remove(result, index, head["margin"] + " " * len(item))
    if mode == "removed":
        _remove_orphaned_footnotes(result)
    return result


def leaks(pieces: list[Piece], mode: str) -> Iterator[Mistake]:
    """Yield what is meant as a solution, but would stay in a handout."""
    for index, piece in enumerate(pieces):
        if piece.kind != "prose":
            continue
        if head := _solution_head(piece):
            margin = head["margin"] + " " * len(head["item"] or "")
            end = _end_of_body(pieces, index, margin)
            after = next((each for each in pieces[end:] if each.text.strip(" \t>")), None)
            if after and (end == index + 1 or after.text.startswith(margin + " ")):
                yield Mistake(after.line, "indent the text of a solution by four spaces")
        elif (start := _FIRST_WORD.match(piece.text)) and closest(
            start["word"], ["solution"], 0.85
        ):
            yield Mistake(
                piece.line, 'a solution starts with ??? solution, or ??? solution "Title"'
            )
        elif mode == "removed" and not piece.removed and _HTML_SOLUTION.match(piece.text):
            yield Mistake(piece.line, "a solution in HTML cannot be removed: write ??? solution")


def _solution_head(piece: Piece) -> re.Match[str] | None:
    """Match an admonition of the class solution, or a closed one with that for its title."""
    head = _ADMONITION.fullmatch(piece.text) if piece.kind == "prose" else None
    if not head:
        return None
    titled = head["marks"] == "???" and (head["title"] or "").lower() == "solution"
    return head if titled or "solution" in head["classes"].lower().split() else None


def _remove(pieces: list[Piece], head: int, margin: str) -> None:
    """Mark a piece and everything that is indented under it."""
    for piece in pieces[head : _end_of_body(pieces, head, margin)]:
        piece.removed = True


def _end_of_body(pieces: list[Piece], head: int, margin: str) -> int:
    body_margin = margin.expandtabs(4) + "    "
    end = head + 1
    for index in range(head + 1, len(pieces)):
        text = pieces[index].text.expandtabs(4)
        if text.strip(" >"):
            if not text.startswith(body_margin):
                break
            end = index + 1
    return end


def _remove_orphaned_footnotes(pieces: list[Piece]) -> None:
    for index, piece in enumerate(pieces):
        if piece.kind == "prose" and (note := _FOOTNOTE.match(piece.text)):
            uses = [other for other in pieces if note[1] in other.text and other is not piece]
            if uses and all(use.removed for use in uses):
                _remove(pieces, index, "")
