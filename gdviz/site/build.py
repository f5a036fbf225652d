"""One MkDocs build of a course, stage by stage."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from gdviz.kit.text.labels import use_labels
from gdviz.lesson.extension import GdvizExtension
from gdviz.lesson.maths import Maths
from gdviz.lesson.options import Options
from gdviz.lesson.running.runner import Runner
from gdviz.site.addresses import keep_directory_urls
from gdviz.site.licences import add_notices
from gdviz.site.navigation import read_titles, share_entries
from gdviz.site.order import Order
from gdviz.site.pages import Pages
from gdviz.site.references import Linker
from gdviz.site.search import add_search
from gdviz.site.staging import Staging
from gdviz.site.templates import compile_ahead, share_environment
from gdviz.site.theme import words


class Build:
    """Completes `config`, and then takes MkDocs's events in the order of its methods.

    `watch`, which only the server gives, hears what pages use outside the lessons' folder.
    """

    def __init__(
        self,
        config: MkDocsConfig,
        options: Options,
        runner: Runner,
        watch: Callable[[Path], None] | None,
        is_staged: bool,
    ) -> None:
        self._config, self._options = config, options
        self._pages = Pages(config, runner, watch)

        extension = self._extension = GdvizExtension()
        extension.options, extension.runner, extension.abridges = options, runner, True
        extension.report = self._pages.errors.append
        listed: list[Any] = config.markdown_extensions
        listed[:] = [it for it in listed if it != "gdviz" and not isinstance(it, GdvizExtension)]
        listed.append(extension)
        self._linker = Linker(config, self._pages, extension)

        share_environment(config.theme, runner.cache)
        add_search(config)
        keep_directory_urls(config)
        use_labels(options.labels)
        config.theme["words"] = words()
        self._staging = Staging(config) if is_staged else None

    def note_files(self, files: Files) -> None:
        """Take the files as MkDocs found them."""
        self._pages.found = set(files.src_uris)
        self._pages.notebooks.take(files, self._options)
        self._linker.note_lessons(files)

    def start_pages(self, files: Files) -> None:
        """Take the files as the other plugins have left them."""
        self._pages.start(files, self._options)

    def read_navigation(self, nav: Navigation, files: Files) -> None:
        """Give the pages their titles, and with them a course to belong to."""
        compile_ahead(self._config.theme)
        read_titles(nav.items, Maths(self._options.macros, cache={}))
        self._extension.course = self._linker.course(files)
        share_entries(self._config)

    def order_pages(self, files: Files) -> None:
        """Choose the order of converting, once nobody else will look at it."""
        self._order = Order(files, self._config.plugins, self._pages.is_running)

    def begin_page(self, page: Page) -> None:
        """Say which lesson Markdown is about to convert."""
        self._extension.source = self._pages.source(page.file, page.meta)
        self._extension.lesson = self._pages.lessons.pop(page.file.src_uri, None)

    def finish_pages(self, files: Files) -> None:
        """Do what needs every page to have been converted."""
        self._order.restore()
        self._linker.link(files)
        self._extension.source = self._extension.course = None
        self._pages.notebooks.link(files)
        self._pages.report_errors()
        self._pages.choose_files(files)
        add_notices(files, self._config)

    def publish(self) -> None:
        """Replace the last site, unless this one has a mistake."""
        self._pages.report_errors()  # from Markdown that other plugins converted late
        if self._staging:
            self._staging.publish()

    def close(self) -> None:
        """Discard whatever has not been published."""
        if self._staging:
            self._staging.close()
