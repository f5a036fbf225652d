"""Pandoc's fenced divs, as a step of Markdown's parser.

The first line leaves an element that is open. The last moves into it whatever was parsed
meanwhile, so a box holds anything that its surroundings could, and boxes nest.
"""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement

from markdown.blockprocessors import BlockProcessor

from gdviz.lesson.containers import LIST_MARKER
from gdviz.lesson.mistakes import Mistake
from gdviz.lesson.references.headers import CLASSES, HeaderError, read_header
from gdviz.lesson.references.places import Places
from gdviz.lesson.references.shapes import shape

#: The attribute of a box that is still open, or of a last line that closed none. It holds the rest
#: of the line. A box with a faulty first line keeps it too.
FENCE = "data-gd-fence"
_CLOSED = "data-gd-closed"
_LINE = r":{3,}+ *(?P<header>[^:\s].*?)?[ :]*$"
_FENCE = re.compile(rf"^ {{0,3}}{_LINE}\n?", re.MULTILINE)
_IN_SOURCE = re.compile(rf"(?:[\s>]|{LIST_MARKER})*{_LINE}")


class Divs(BlockProcessor):
    """Reads each line of colons."""

    def test(self, parent: Element, block: str) -> bool:
        return ":::" in block and self._fence_in(block) is not None

    def run(self, parent: Element, blocks: list[str]) -> None:
        block = blocks.pop(0)
        fence = self._fence_in(block)
        assert fence
        if before := block[: fence.start()].rstrip("\n"):
            self.parser.parseBlocks(parent, [before])
        if after := block[fence.end() :]:
            blocks.insert(0, after)
        opened = None if fence["header"] else _last_open(parent)
        if opened is None:
            SubElement(parent, "div", {FENCE: fence["header"] or ""})
        else:
            self._close(parent, opened)

    def _fence_in(self, block: str) -> re.Match[str] | None:
        fence = _FENCE.search(block)
        header = (fence and fence["header"]) or "{"
        names_a_module = not header.startswith("{") and header not in CLASSES
        return None if names_a_module and "mkdocstrings" in self.parser.blockprocessors else fence

    def _close(self, parent: Element, index: int) -> None:
        box = parent[index]
        for element in parent[index:]:
            if element is not box:
                box.append(element)
            # In a list without blank lines, Markdown makes no paragraphs.
            if element.tail and element.tail.strip():
                SubElement(box, "p").text, element.tail = element.tail.strip(), None
        del parent[index + 1 :]
        try:
            header = read_header(box.attrib[FENCE])
        except HeaderError:
            box.set(_CLOSED, "yes")
        else:
            del box.attrib[FENCE]
            shape(box, header)


def _last_open(parent: Element) -> int | None:
    backwards = reversed(range(len(parent)))
    return next(
        (at for at in backwards if parent[at].get(FENCE) and not parent[at].get(_CLOSED)), None
    )


def faults(box: Element, places: Places) -> Iterator[Mistake]:
    """Yield what is wrong with an element that still has its `FENCE`."""
    header = box.attrib[FENCE]
    # Formulas and values have changed since it was written.
    start = re.split(r"[\ufdd0-\ufdef`]", header)[0]
    lines = places.lines_with(rf":::+ *{re.escape(start)}" if header else r":::+ *$")
    try:
        read_header(header or "{}")
    except HeaderError as error:
        yield from (Mistake(line, str(error)) for line in lines)
        return
    unpaired = _unpaired(places)
    line = next((line for line in lines if line in unpaired), lines[0])
    if header:
        yield Mistake(line, "this box is never closed: end it with :::, indented as this line is")
    else:
        yield Mistake(line, "this ::: closes no box")


def _unpaired(places: Places) -> list[int]:
    opened: list[int] = []
    stray: list[int] = []
    for line, text in places.prose:
        if fence := _IN_SOURCE.match(text):
            if fence["header"]:
                opened.append(line)
            elif opened:
                opened.pop()
            else:
                stray.append(line)
    return opened + stray
