"""The order in which MkDocs converts pages, so that it does not idle while one of them runs."""

import re
from collections.abc import Callable, Iterable

from mkdocs.plugins import PluginCollection
from mkdocs.structure.files import File, Files

#: A link to what is neither a lesson nor on the web, or a snippet. Code may be making that file.
_NAMES_A_FILE = re.compile(r"\](?:\(|: *)(?!#|\w+://|[^\s)]*\.(?:md|ipynb)\b)|-8<-")
_EVENTS = ("pre_page", "page_read_source", "page_markdown", "page_content")


class Order:
    """Puts last the pages that must wait. They keep their order, and the site is the same."""

    def __init__(
        self, files: Files, plugins: PluginCollection, is_running: Callable[[File], bool]
    ) -> None:
        self._files = files
        self._pages = files.documentation_pages(inclusion=lambda _: True)
        # The one listener is gdviz. Any other may count on the order.
        if sum(len(plugins.events[event]) for event in _EVENTS) == 1:
            self._move_to_end(self._waiting(is_running))

    def restore(self) -> None:
        """Undo that, for the search index and the sitemap."""
        self._move_to_end(self._pages)

    def _waiting(self, is_running: Callable[[File], bool]) -> list[File]:
        waiting: list[File] = []
        for file in self._files.documentation_pages():
            if is_running(file) or (waiting and _NAMES_A_FILE.search(file.content_string)):
                waiting.append(file)
        return waiting

    def _move_to_end(self, pages: Iterable[File]) -> None:
        for file in pages:
            if self._files.get_file_from_path(file.src_uri) is file:
                self._files.remove(file)
                self._files.append(file)
