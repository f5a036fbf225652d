"""The entries of `nav`: their titles, and their HTML, which most pages have in common."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import PurePosixPath
from posixpath import dirname
from typing import Any

from mkdocs.exceptions import PluginError
from mkdocs.structure import StructureItem
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from gdviz.lesson.maths import Maths


def read_titles(items: Iterable[StructureItem], maths: Maths) -> None:
    """Give each title's formulas, which Markdown never sees, as plain text."""
    for item in _with_inner(items):
        if written := item.title:
            title = maths.as_text(written, line=0)
            if maths.mistakes:
                raise PluginError(f'the title "{written}" in nav: {min(maths.mistakes).message}')
            item.title = title


class Entries:
    """For partials/nav.html. Every page lists all the others, so each is written once a folder.

    MkDocs builds the pages of a folder one after another, and so only the latest folder is kept.
    """

    def __init__(self) -> None:
        self._folders = cache(_folders)
        self._place = ""
        self._inactive: dict[int, str] = {}

    def html(self, nav: Navigation, page: Page, write: Callable[[Any, int], str]) -> str:
        """Return all the entries of the top level. `write` takes one and its number."""
        place = dirname(page.url)
        if place not in self._folders(nav):  # `a/` has the same links as `b/`, if neither holds any
            place = f"{dirname(place)}/"
        if place != self._place:
            self._place, self._inactive = place, {}
        inactive = self._inactive
        return "".join(
            write(entry, number)
            if entry.active
            else inactive.get(number) or inactive.setdefault(number, write(entry, number))
            for number, entry in enumerate(nav, 1)
        )


def _folders(nav: Navigation) -> set[str]:
    """Return each folder with something in it that the navigation leads to."""
    urls = (getattr(item, "url", "") for item in _with_inner(nav))
    return {"", *(str(folder) for url in urls for folder in PurePosixPath(url).parents)}


def _with_inner(items: Iterable[StructureItem]) -> Iterator[StructureItem]:
    for item in items:
        yield item
        yield from _with_inner(getattr(item, "children", None) or ())
