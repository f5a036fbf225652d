"""Lists as CommonMark reads them, laid out again as Python-Markdown needs them.

It parses one block at a time, a block being the lines between two blank ones. It wants four spaces
for each level, a table only at the start of a block, and a list only there or directly inside an
item of that block.
"""

import re
from collections.abc import Iterable, Iterator, Set
from itertools import pairwise
from xml.etree.ElementTree import Element

from markdown.preprocessors import Preprocessor

from gdviz.lesson.containers import Container, Containers, Line

_UNDER_TABLE_HEAD = re.compile(r"(?=.*\|)(?=.*-)[\s>]*[-:| ]+")
_LETTERED = r"^ *(?:\((?:[a-z]|[ivx]+)\)|(?:[a-z]|[ivx]+)[.)]) "


def keep_lettered_lines(root: Element) -> None:
    """Pandoc takes (a), (b) or i., ii. for a list. Markdown would run them into one line."""
    for element in (*root.iter("p"), *root.iter("li")):
        if element.text and len(re.findall(_LETTERED, element.text, re.MULTILINE)) > 1:
            element.text = re.sub(rf"(?m)(?<!\\) *\n(?={_LETTERED})", "  \n", element.text)


class Lists(Preprocessor):
    """Runs once fences and raw HTML are out of the way."""

    def run(self, lines: list[str]) -> list[str]:
        for html in self.md.htmlStash.rawHtmlBlocks:
            if isinstance(html, Element) and html.get("markdown") == "block" and html.text:
                html.text = "\n".join(_laid_out(html.text.split("\n")))
        return list(_laid_out(lines))


def _laid_out(lines: Iterable[str]) -> Iterator[str]:
    containers = Containers()
    before: Line | None = None  # in the same block
    new: set[int] = set()  # the depths of the containers that opened in this block
    for source, below in pairwise([*lines, ""]):
        was_open = containers.open
        line = containers.read(source)
        if line.kind == "lazy":
            yield source
            continue
        starts_table = "|" in line.text and not line.opens and _UNDER_TABLE_HEAD.fullmatch(below)
        is_under_prose = before and before.kind == "text" and "|" not in before.text
        gap = (starts_table and is_under_prose) or (
            line.kind != "blank" and before and _needs_gap(line, before, was_open, new)
        )
        depth = len(line.inside)
        if gap or line.kind == "blank":
            # Inside a quotation, that ends no block of what holds the quotation.
            depth = max(
                (at for at, each in enumerate(line.inside) if each.kind == "quote"), default=0
            )
        new = {at for at in new if at < depth} | set(range(len(line.inside), len(containers.open)))
        margin = _margin(line, new)
        if gap:
            yield margin.rstrip()
        if _has_item(containers.open):
            text = line.text if line.text.startswith("    ") else line.text.lstrip()
            source = margin + "".join(map(_marker, line.opens)) + text
        yield source.rstrip() if line.kind == "blank" else source
        before = None if line.kind == "blank" else line


def _needs_gap(line: Line, before: Line, was_open: tuple[Container, ...], new: Set[int]) -> bool:
    """Say whether Python-Markdown would misread this line without a blank one above it."""
    depth = len(line.inside)
    closed = was_open[depth:]
    opened = line.opens[0].kind if line.opens else None
    in_new_item = depth - 1 in new and line.inside[-1].kind == "item"
    if [container.kind for container in before.opens[-2:]] == ["item", "box"]:
        return True
    if opened != "item":
        is_block = line.kind == "heading" or opened == "box" or bool(closed)
        return any(each.kind != "box" for each in closed) or (in_new_item and is_block)
    if closed and closed[0].kind == "item":
        return depth not in new or _is_numbered(closed[0]) != _is_numbered(line.opens[0])
    return bool(closed) or not (in_new_item or before.kind == "heading")


def _margin(line: Line, new: Set[int]) -> str:
    kinds = [container.kind for container in (*line.inside, *line.opens)]
    margin = ""
    for depth, container in enumerate(line.inside):
        # In its first block, an item takes the indent off nothing but a list.
        is_kept = (
            container.kind == "item" and depth in new and "item" not in kinds[depth + 1 : depth + 2]
        )
        margin += "> " if container.kind == "quote" else "  " if is_kept else "    "
    return margin


def _marker(container: Container) -> str:
    if container.kind == "item":
        return container.marker.replace(")", ".") + " "
    return "> " if container.kind == "quote" else ""


def _has_item(containers: Iterable[Container]) -> bool:
    return any(container.kind == "item" for container in containers)


def _is_numbered(item: Container) -> bool:
    return item.marker[0].isdigit()
