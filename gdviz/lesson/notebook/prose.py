"""A Markdown cell, respelt line for line so that Python-Markdown reads it as Jupyter does.

A CommonMark parser says where its fences, headings and HTML are. Jupyter shows each cell alone, so
whatever one leaves open is closed at its end.
"""

import re
from collections.abc import Iterator
from html import unescape

from markdown_it import MarkdownIt
from markdown_it.token import Token

from gdviz.lesson.delimiters import find_maths
from gdviz.lesson.tags import Balancer

_PARSER = MarkdownIt("commonmark")
_MAIN_HEADING = re.compile(r"<h1\b[^>]*>(.*?)</h1>", re.DOTALL | re.IGNORECASE)
_KEEPS_SPACES = re.compile(r"<(?:pre|textarea|script)\b", re.IGNORECASE)


def respelt(cell: str) -> str:
    """Return the cell's Markdown, with the lines that it had, but for a rare one or two added."""
    lines = cell.split("\n")
    for token in reversed(_PARSER.parse(cell)):  # so that a line which is added moves no other
        start, end = token.map or (0, 0)
        is_flush = token.level == 0 and not _KEEPS_SPACES.search(token.content)
        if token.type == "fence":
            lines[start:end] = _fence(token, lines[start:end])
        elif token.type in ("heading_open", "html_block") and is_flush:
            lines[start:end] = [line.lstrip() for line in lines[start:end]]
        elif token.type == "html_block" and token.level:  # with under four, it would end its list
            lines[start:end] = [re.sub(r"^ {1,3}(?=<)", "    ", line) for line in lines[start:end]]
        elif token.type == "inline":  # an old notebook's "##Title" stays a heading
            lines[start:end] = [re.sub(r"^#(?=[\da-z])", r"\\#", line) for line in lines[start:end]]
    text = "\n".join(lines)
    return Balancer(text, _only_html(text)).balanced()


def late_title(markdown: str) -> str | None:
    """Return the main heading, if it is HTML, or if a badge or a licence stands above it."""
    tokens = _PARSER.parse(markdown)
    if not tokens or tokens[0].tag == "h1":
        return None
    html = _PARSER.renderer.render(tokens, _PARSER.options, {})
    if not (heading := _MAIN_HEADING.search(html)):
        return None
    words = unescape(re.sub(r"<[^>]*>|\{[#.][^{}]*\}\s*$", "", heading[1]))
    return " ".join(words.split())


def _fence(token: Token, lines: list[str]) -> list[str]:
    """Give every line the first one's margin, and end on the very fence that it began with."""
    before = lines[0].partition(token.markup)[0]
    margin = re.sub(r"[^>\s]", " ", before)
    item = [] if margin == before else [f"{before}&#8203;"]  # no fence may be on a marker's line
    content = [
        token.markup + token.info,
        *token.content.removesuffix("\n").split("\n"),
        token.markup,
    ]
    return item + [margin + line for line in content]


def _only_html(text: str) -> str:
    """Return the text with all but its HTML blanked, where `a<b` and code could pass for tags."""
    for found in find_maths(text):
        if found.kind in ("inline", "display"):
            formula = re.sub("[<>]", "=", text[found.start : found.end])
            text = text[: found.start] + formula + text[found.end :]
    kept = list(re.sub(".", " ", text))
    for start, end in _html_spans(text):
        kept[start:end] = text[start:end]
    return "".join(kept)


def _html_spans(text: str) -> Iterator[tuple[int, int]]:
    starts = [0, *(newline.end() for newline in re.finditer("\n", text)), len(text)]
    for token in _PARSER.parse(text):
        position, end = (starts[line] for line in token.map or (0, 0))
        if token.type == "html_block":
            yield position, end
        for part in token.children or ():
            is_sought = part.type in ("html_inline", "code_inline")
            if is_sought and (start := text.find(part.content, position, end)) >= 0:
                position = start + len(part.content)
                if part.type == "html_inline":
                    yield start, position
