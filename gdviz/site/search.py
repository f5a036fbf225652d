"""Material's search, set up to work from a folder and spared the parts that it would skip."""

from typing import Any

from material.plugins.offline.plugin import OfflinePlugin
from material.plugins.search.plugin import SearchPlugin
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page

from gdviz.lesson.markup import Attributes, Editor


class Search(SearchPlugin):  # type: ignore[misc]
    """Material's search. Its parser is slow, and widgets and maths are most of a lesson's HTML."""

    def on_page_context(self, context: Any, *, page: Page, **others: Any) -> None:
        content, page.content = page.content, searchable(page.content or "")
        super().on_page_context(context, page=page, **others)
        page.content = content


def add_search(config: MkDocsConfig) -> None:
    """Add the plugins for search that works from a folder, unless the author has."""
    # MkDocs names a theme's plugins after the theme, but Material looks under its own name.
    # Going round the collection's own method keeps their events from being registered twice.
    for name in [name for name in config.plugins if name.startswith("gdviz/")]:
        dict.__setitem__(config.plugins, name.replace("gdviz", "material", 1), config.plugins[name])
    for name, plugin_class in (("material/search", Search), ("material/offline", OfflinePlugin)):
        if name not in config.plugins:
            plugin = plugin_class()
            plugin.load_config({})
            config.plugins[name] = plugin


def searchable(html: str) -> str:
    """Return a page's content without its widgets, figures and typeset maths."""
    return _Skipper(html).edited()


class _Skipper(Editor):
    """Drops excluded elements, passing over their content as quickly as over a script's."""

    def __init__(self, html: str) -> None:
        super().__init__(html)
        self._start = self._unread = self._depth = 0

    def start(self, tag: str, attributes: Attributes, place: slice) -> None:
        is_bulky = tag.startswith("gd-") or tag in ("bdi", "svg", "figure", "div")
        if is_bulky and "data-search-exclude" in attributes:
            self._start, self._unread, self._depth = place.start, place.stop, 1
            self.set_cdata_mode(tag)

    def end(self, tag: str, place: slice) -> None:
        if self._depth:
            skipped, self._unread = self.html[self._unread : place.start], place.stop
            self._depth += sum(skipped.count(f"<{tag}{after}") for after in " \n>") - 1
            if not self._depth:
                self.replace(self._start, place.stop)

    def clear_cdata_mode(self) -> None:
        if not self._depth:  # or that was the end of an inner element of the same name
            super().clear_cdata_mode()
