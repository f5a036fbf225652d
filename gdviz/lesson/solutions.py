"""Solutions: their titles, the slips made in writing them, and whether they start open."""

import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from markdown import Markdown

from gdviz.lesson.boxes import Solutions, may_hold_solution
from gdviz.lesson.containers import LIST_MARKER
from gdviz.lesson.markup import Attributes, start_tag
from gdviz.lesson.mistakes import Mistake
from gdviz.lesson.outline import CODE_SPAN, Piece
from gdviz.widgets.suggestions import closest

_ADMONITION = re.compile(
    rf"(?P<margin>[ \t>]*)(?P<item>{LIST_MARKER})?(?P<marks>\?\?\?\+?|!!!) ?"
    r'(?P<classes>[\w -]*?)(?: *"(?P<title>.*)")?[ \t]*'
)
_FIRST_WORD = re.compile(rf"[ \t>]*(?:{LIST_MARKER})?(?:\?{{2,}}\+?|!{{2,}})\s*(?P<word>[sS]\w+)")
_BLOCK = re.compile(r"[ \t>]*(?:<|\$\$|$)")
_CODE_OR_COMMENT = re.compile(f"(?P<kept>{CODE_SPAN})|<!--.*?-->")


def with_solutions(pieces: Iterable[Piece], mode: str, default_title: str) -> list[Piece]:
    """Return the pieces with each `??? solution` titled and, in a handout, without comments."""
    result = list(pieces)
    for piece in result:
        if mode == "removed" and piece.kind == "prose":
            piece.text = _CODE_OR_COMMENT.sub(r"\g<kept>", piece.text)
        if head := _solution_head(piece):
            title = default_title if head["title"] is None else head["title"]
            start = piece.text[: head.end("marks")]
            piece.text = f'{start} {head["classes"] or "solution"} "{title}"'
    return result


def slips(pieces: list[Piece], mode: str) -> Iterator[Mistake]:
    """Yield what is meant as a solution, but would not be inside one."""
    for index, piece in enumerate(pieces):
        if piece.kind != "prose":
            continue
        if head := _solution_head(piece):
            margin = head["margin"] + " " * len(head["item"] or "")
            end = _end_of_body(pieces, index, margin)
            after = next((each for each in pieces[end:] if each.text.strip(" \t>")), None)
            if not after:
                continue
            # Python-Markdown ends the box at a line that CommonMark would keep in its paragraph.
            wraps_out = mode == "removed" and after.is_lazy and not _BLOCK.match(after.text)
            if end == index + 1 or after.text.startswith(margin + " ") or wraps_out:
                yield Mistake(after.line, "indent the text of a solution by four spaces")
        elif (start := _FIRST_WORD.match(piece.text)) and closest(
            start["word"], ["solution"], 0.85
        ):
            yield Mistake(
                piece.line, 'a solution starts with ??? solution, or ??? solution "Title"'
            )


def mark_solutions(root: Element, md: Markdown, mode: str) -> None:
    """Give every folded solution the class that styles and prints it, and open or hide it."""

    def marked(attributes: Attributes) -> dict[str, str]:
        classes = dict.fromkeys([*(attributes.get("class") or "").split(), "solution"])
        # A search result would quote it.
        state = {"open": "open"} if mode == "open" else {"data-search-exclude": ""}
        return {"class": " ".join(classes)} | state

    for _, element in solutions_in(root, md):
        if element.tag == "details":
            element.attrib |= marked(dict(element.attrib))
    for index, html in raw_blocks(md):
        for box in reversed(Solutions(html).boxes):
            if box.tag == "details":
                tag = start_tag(box.tag, box.attributes | marked(box.attributes))
                html = html[: box.opening.start] + tag + html[box.opening.stop :]
                md.htmlStash.rawHtmlBlocks[index] = html


def solutions_in(parent: Element, md: Markdown) -> Iterator[tuple[Element, Element]]:
    """Yield each outermost solution in a tree, after its parent."""
    for element in list(parent):
        is_box = element.tag == "details" or "class" in element.attrib
        boxes = Solutions(html_of(element, md)).boxes if is_box else []
        if boxes and boxes[0].opening.start == 0:
            yield parent, element
        else:
            yield from solutions_in(element, md)


def raw_blocks(md: Markdown) -> list[tuple[int, str]]:
    """Return the raw HTML that might hold a solution, with its place in Markdown's stash."""
    blocks = enumerate(md.htmlStash.rawHtmlBlocks)
    texts = ((at, html if isinstance(html, str) else md.serializer(html)) for at, html in blocks)
    return [(at, html) for at, html in texts if may_hold_solution(html)]


def html_of(element: Element, md: Markdown) -> str:
    """Return a part of the tree as it stands, with its raw HTML in place."""
    return md.postprocessors["raw_html"].run(md.serializer(element))


def _solution_head(piece: Piece) -> re.Match[str] | None:
    """Match an admonition of the class solution, or a closed one with that for its title."""
    head = _ADMONITION.fullmatch(piece.text) if piece.kind == "prose" else None
    if not head:
        return None
    titled = head["marks"] == "???" and (head["title"] or "").lower() == "solution"
    return head if titled or "solution" in head["classes"].lower().split() else None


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
