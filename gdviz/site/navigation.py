"""The entries of `nav`: their titles, and their HTML, which most pages have in common."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import PurePosixPath
from posixpath import dirname, normpath
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure import StructureItem
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from gdviz.lesson.maths import Maths
from gdviz.site.templates import is_overridden


def read_titles(items: Iterable[StructureItem], maths: Maths) -> None:
    """Give each title's formulas, which Markdown never sees, as plain text."""
    for item in _with_inner(items):
        if written := item.title:
            title = maths.as_text(written, line=0)
            if maths.mistakes:
                raise PluginError(f'the title "{written}" in nav: {min(maths.mistakes).message}')
            item.title = title


def share_entries(config: MkDocsConfig) -> None:
    """Let partials/nav.html take its short cuts, unless others have a hand in the entries."""
    config.theme["own_entries"] = is_own = is_overridden(config.theme, "partials/nav-item.html")
    listeners = config.plugins.events["page_context"]  # which may change `nav` for each page
    modules = (getattr(listener, "__module__", "") for listener in listeners)
    if not is_own and all(name.startswith(("gdviz.", "material.")) for name in modules):
        config.theme["entries"] = _Entries()


class _Entries:
    """Every page lists all the others, so each entry is written once a folder.

    MkDocs builds the pages of a folder one after another, and so only the latest folder is kept.
    """

    def __init__(self) -> None:
        self._targets = cache(_targets)
        self._folders = cache(_folders)
        self._place = ""
        self._written: dict[int, str] = {}

    def html(self, nav: Navigation, page: Page, write: Callable[[Any, int], str]) -> str:
        """Return all the entries of the top level. `write` takes one and its number."""
        place = dirname(page.url)
        if place not in self._folders(nav):  # `a/` has the same links as `b/`, if neither holds any
            place = f"{dirname(place)}/"
        if place != self._place:
            self._place, self._written = place, {}
        here, written = normpath(page.url), self._written
        # Only one entry is active, but several may lead here.
        return "".join(
            write(entry, number)
            if entry.active or here in targets
            else written.get(number) or written.setdefault(number, write(entry, number))
            for number, (entry, targets) in enumerate(zip(nav, self._targets(nav)), 1)
        )


def _targets(nav: Navigation) -> list[set[str]]:
    """Return where each entry of the top level leads."""
    urls = ((getattr(item, "url", None) for item in _with_inner([entry])) for entry in nav)
    return [{normpath(url) for url in each if url is not None} for each in urls]


def _folders(nav: Navigation) -> set[str]:
    """Return each folder with something in it that the navigation leads to."""
    urls = (url for targets in _targets(nav) for url in targets)
    return {"", *(str(folder) for url in urls for folder in PurePosixPath(url).parents)}


def _with_inner(items: Iterable[StructureItem]) -> Iterator[StructureItem]:
    for item in items:
        yield item
        yield from _with_inner(getattr(item, "children", None) or ())
