"""Plain functions as steps of Markdown's conversion."""

from collections.abc import Callable
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.postprocessors import Postprocessor
from markdown.treeprocessors import Treeprocessor

# Others keep state for the whole page, or would read files that no lesson names.
_PREPROCESSORS = ("normalize_whitespace", "fenced_code_block", "html_block", "gdviz_lists")


class TreeStep(Treeprocessor):
    """A pass over the tree."""

    def __init__(self, step: Callable[[Element], None]) -> None:
        self.step = step

    def run(self, root: Element) -> None:
        self.step(root)


class TextStep(Postprocessor):
    """A pass over the finished HTML."""

    def __init__(self, step: Callable[[str], str]) -> None:
        self.step = step

    def run(self, text: str) -> str:
        return self.step(text)


def parse_into(parent: Element, markdown: str, md: Markdown) -> None:
    """Parse the blocks of some Markdown apart from the page's own."""
    lines = markdown.split("\n")
    for name in _PREPROCESSORS:
        if name in md.preprocessors:
            lines = md.preprocessors[name].run(lines)
    md.parser.parseChunk(parent, "\n".join(lines))
