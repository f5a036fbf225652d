"""A Markdown extension that finds the maths in a lesson and typesets it while the site is built."""

import re
from collections.abc import Mapping, MutableMapping, Sequence
from hashlib import sha256
from html import escape
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.inlinepatterns import InlineProcessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from gdviz.lesson.outline import CODE_SPAN
from gdviz.lesson.typeset import TexError, encode_macros, typeset
from gdviz.widgets.dollars import INLINE_MATHS

__all__ = ["CODE_OR_MATHS", "MathsExtension", "TexError"]

MATHS = re.compile(
    r"""(?<!\\)(?:
        (?:^[ ]+)? \$\$ (?P<display> (?:\\.|[^\\$`\x02]|\$(?!\$))++ ) \$\$
      | \\\[ (?P<bracketed> \s (?:\\[^][]|\\\\|[^\\`\x02])++ ) \\\]
      | ^[ ]* (?P<environment> \\begin\{(?P<name>[a-zA-Z]+\*?)\} [^`\x02]+? \\end\{(?P=name)\} )
      | ^[ ]* (?P<unclosed> \$\$ ) (?=[ ]*$|[^\n]*[\\^=])
      | INLINE
      | (?<!\$) \$ (?![\d){]) (?=[^$\n]*(?:\\[a-zA-Z]|[\^{]))  # surely TeX, but for a space
        (?P<spaced> [^$`\n\x02]++ ) \$ (?![\w{\\$])
      | \\\( (?P<round> (?:\\[^()]|[^\\`\x02])++ ) \\\)
    )""".replace("INLINE", INLINE_MATHS),
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_INLINE = ("inline", "round")
_PUNCTUATION = re.compile(r"[,.;:?)]+(?!\S)")
_SHORT = 24  # characters in a formula that is sure to fit on one line of a phone
CODE_OR_MATHS = re.compile(f"{CODE_SPAN}|{MATHS.pattern}", MATHS.flags)
# Stand-ins for the characters that would end a table's cell or start a block. Unicode reserves
# them for a program's internal use.
_HIDE = str.maketrans("|\n", "\ufdd0\ufdd1")
_REVEAL = str.maketrans("\ufdd0\ufdd1", "|\n")


class MathsExtension(Extension):
    """Typesets `$inline$` and `$$display$$` maths, and raises `TexError` for bad TeX.

    `cache` holds plain data and gains each new formula. While it has them all, KaTeX is not loaded.
    """

    def __init__(
        self,
        macros: Mapping[str, str] | None = None,
        cache: MutableMapping[str, Sequence[str]] | None = None,
    ) -> None:
        super().__init__()
        self.macros = encode_macros(macros or {})
        self.cache = {} if cache is None else cache
        self.has_typeset = False

    def extendMarkdown(self, md: Markdown) -> None:
        md.ESCAPED_CHARS.append("$")
        # After indented code and before tables.
        md.parser.blockprocessors.register(_Shield(md.parser), "gdviz_maths", 78)
        # After code spans and before backslash escapes.
        md.inlinePatterns.register(_Finder(md, self), "gdviz_maths", 185)
        # After the contents and the page's title have been read.
        md.treeprocessors.register(_Inserter(md), "gdviz_maths", -1)

    def typeset(self, tex: str, display: bool) -> Sequence[str]:
        """Return a formula's HTML and its plain reading."""
        self.has_typeset = True
        key = sha256(f"{self.macros} {display} {tex}".encode()).hexdigest()[:24]
        if key not in self.cache:
            self.cache[key] = typeset(tex, display, self.macros)
        return self.cache[key]


class _Shield(BlockProcessor):
    """Keeps `$|x|$` in one cell, and a formula's line `- y` or `=` out of lists and headings."""

    def test(self, parent: Element, block: str) -> bool:
        return "$" in block or "\\" in block

    def run(self, parent: Element, blocks: list[str]) -> bool:
        blocks[0] = CODE_OR_MATHS.sub(self._shield, blocks[0])
        return False  # the block still needs its own processor

    @staticmethod
    def _shield(match: re.Match[str]) -> str:
        line = match.string[match.string.rfind("\n", 0, match.start()) + 1 : match.start()]
        quoted = line.lstrip().startswith(">")  # it comes round again without its marks
        across_lines = match.lastgroup in _INLINE and "\n" in match[0]
        return match[0] if match["ticks"] or quoted or across_lines else match[0].translate(_HIDE)


class _Finder(InlineProcessor):
    """Replaces a formula by its plain reading, which suits the contents, titles and alt text."""

    def __init__(self, md: Markdown, extension: MathsExtension) -> None:
        super().__init__("", md)
        self.compiled_re = MATHS
        self.extension = extension

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        kind = m.lastgroup or ""
        if kind == "unclosed":
            raise TexError(
                data[m.start(kind) :].translate(_REVEAL),
                "this $$ is never closed; a formula cannot have a blank line in it",
            )
        tex = m[kind].translate(_REVEAL).strip()
        if kind == "spaced":
            raise TexError(tex, f"a formula has no space just inside its dollars: write ${tex}$")
        html, reading = self.extension.typeset(tex, kind not in _INLINE)
        # Search indexes the hidden reading. It stops skipping at the first end tag of the excluded
        # element's name, so that must not be one of KaTeX's.
        html = f"<bdi data-search-exclude>{html}</bdi><span hidden>{escape(reading)}</span>"
        self.md.htmlStash.store(html)
        element = Element("span", {"data-maths": str(self.md.htmlStash.html_counter - 1)})
        element.text = AtomicString(reading.replace("&", "&amp;"))
        stop = _PUNCTUATION.match(data, m.end())
        if not stop or kind not in _INLINE or len(reading) > _SHORT:
            return element, m.start(), m.end()
        # Browsers would start a line with the comma after a formula.
        unbroken = Element("span", style="white-space:nowrap")
        unbroken.append(element)
        element.tail = stop[0]
        return unbroken, m.start(), stop.end()


class _Inserter(Treeprocessor):
    """Swaps each reading for the typeset formula."""

    def run(self, root: Element) -> None:
        for element in root.iterfind(".//span[@data-maths]"):
            element.text = self.md.htmlStash.get_placeholder(int(element.attrib.pop("data-maths")))
