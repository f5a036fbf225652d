"""Maths in the titles of `nav`, which Markdown never sees."""

from collections.abc import Iterable, Iterator

from mkdocs.exceptions import PluginError
from mkdocs.structure import StructureItem

from gdviz.lesson.maths import Maths


def read_titles(items: Iterable[StructureItem], maths: Maths) -> None:
    """Give each title's formulas as plain text, as the contents have them."""
    for item in _with_inner(items):
        if written := item.title:
            title = maths.as_text(written, line=0)
            if maths.mistakes:
                raise PluginError(f'the title "{written}" in nav: {min(maths.mistakes).message}')
            item.title = title


def _with_inner(items: Iterable[StructureItem]) -> Iterator[StructureItem]:
    for item in items:
        yield item
        yield from _with_inner(getattr(item, "children", None) or ())
