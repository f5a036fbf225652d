"""Figures and tables that are written without colons: pictures, Markdown tables and blocks."""

import re
from xml.etree.ElementTree import Element, SubElement

from markdown.blockprocessors import BlockProcessor
from markdown.extensions.attr_list import AttrListTreeprocessor

from gdviz.lesson.references.headers import Header, read_attributes
from gdviz.lesson.references.kinds import kind_of
from gdviz.lesson.references.shapes import shape
from gdviz.lesson.references.tokens import CAPTION

#: The attribute of a figure whose label is a picture's id, which is valid Markdown as well.
FROM_PICTURE = "data-gd-picture"
_PICTURE = re.compile(
    r"""^\ {0,3} !\[ (?P<caption> (?:[^][]|\[[^][]*\])*+ ) \]
    (?P<address> \((?:[^()]|\([^()]*\))*+\) | \[[^][]*\] )
    \{:? (?P<attributes> (?:"[^"]*"|[^{}"])*+ ) \} (?=\ *(?:$|!\[))""",
    re.VERBOSE | re.MULTILINE,
)
_TABLE_CAPTION = re.compile(r"^ {0,3}(?:[Tt]able)?: +(?=\S)", re.MULTILINE)


def fences_for(label: str, caption: str) -> tuple[str, str, str]:
    """Return the line of Markdown that goes before a block's output, and the two that follow."""
    opening = f"::: {{#{label}}}" if label else "::: {.captioned}"
    return opening, CAPTION + caption, ":::"


class Pictures(BlockProcessor):
    """Reads `![Caption](file){#fig-name}` on a line of its own."""

    def test(self, parent: Element, block: str) -> bool:
        return "#fig" in block

    def run(self, parent: Element, blocks: list[str]) -> bool:
        block = blocks[0]
        for picture in _PICTURE.finditer(block):
            given = read_attributes(picture["attributes"])
            if kind_of(given.label) == "fig":
                if before := block[: picture.start()].strip("\n"):
                    self.parser.parseBlocks(parent, [before])
                parent.append(_figure(picture["caption"], picture["address"], given))
                blocks[:1] = filter(None, [block[picture.end() :].lstrip(" \n")])
                return True
        return False


def _figure(caption: str, address: str, given: Header) -> Element:
    kept = [f".{name}" for name in given.classes]
    kept += [f'{name}="{it}"' for name, it in given.options.items() if not name.startswith("fig-")]
    picture = f"![{given.options.get('fig-alt', caption)}]{address}"
    figure = Element("div", {FROM_PICTURE: ""})
    SubElement(figure, "p").text = f"{picture}{{{' '.join(kept)}}}" if kept else picture
    SubElement(figure, "p").text = CAPTION + caption
    shape(figure, Header(given.label, kind="fig"))
    return figure


class TableCaptions(BlockProcessor):
    """Reads `: Caption {#tbl-name}` under a table, or above one."""

    def test(self, parent: Element, block: str) -> bool:
        return ": " in block and "table" in self.parser.blockprocessors

    def run(self, parent: Element, blocks: list[str]) -> bool:
        start = _TABLE_CAPTION.search(blocks[0])
        if not start:
            return False
        above, words = blocks[0][: start.start()].strip("\n"), blocks[0][start.end() :].strip()
        tables = self.parser.blockprocessors["table"]
        follows_table = len(parent) and parent[-1].tag == "table"
        if above and tables.test(parent, above):
            blocks[:1] = [above]
            tables.run(parent, blocks)
        elif not above and follows_table:
            del blocks[0]
        elif not above and "{#tbl" in words and blocks[1:] and tables.test(parent, blocks[1]):
            del blocks[0]
            tables.run(parent, blocks)
        else:
            return False

        attributes = AttrListTreeprocessor.HEADER_RE.search(f" {words}")
        header = read_attributes(attributes[1]) if attributes else Header()
        header.kind = "tbl"
        figure = Element("div")
        figure.append(parent[-1])
        SubElement(figure, "p").text = CAPTION + words[: attributes.start() if attributes else None]
        parent[-1] = figure
        shape(figure, header)
        return True
