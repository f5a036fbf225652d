"""The MkDocs plugin, which hands each event to the build in hand, and outlasts it in a server."""

import atexit
import gc
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mkdocs.config.base import ConfigErrors, ConfigWarnings, LegacyConfig, ValidationError
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from gdviz.lesson.options import OptionError, Options
from gdviz.lesson.running.jobs import COLLECT_AFTER
from gdviz.lesson.running.runner import Batch, Runner

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

FIRST, LAST = 200, -200


class GdvizPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    """Makes `theme: gdviz` and `plugins: [gdviz]` a whole configuration."""

    def __init__(self) -> None:
        self._serving = self._dirty = False
        self._server: LiveReloadServer | None = None
        self._watched: set[Path] = set()
        self._spare: Batch | None = None
        self._after_build = ExitStack()

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[ConfigErrors, ConfigWarnings]:
        """Check the options as front matter is checked: MkDocs only warns of a mistyped one."""
        try:
            self._options = Options().overridden({str(key): options[key] for key in options})
        except OptionError as error:
            return [(error.key, ValidationError(str(error)))], []
        return super().load_config({}, config_file_path)

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._serving, self._dirty = command == "serve", dirty
        atexit.register(gc.freeze)  # or Python's last act is to search all its memory for garbage

    @event_priority(FIRST)
    def on_config(self, config: MkDocsConfig) -> None:
        if any(name.startswith("material/blog") for name in config.plugins):
            raise PluginError(
                "gdviz does not work with Material's blog plugin, whose excerpts would lose a "
                "lesson's widgets and options: remove it from `plugins`"
            )
        if config.theme.name != "gdviz":
            raise PluginError(
                "a lesson's widgets need gdviz's theme, which is Material with their styles and "
                "scripts: set `theme: gdviz`"
            )
        runner = Runner(Path(config.config_file_path or "mkdocs.yml").absolute().parent)
        runner.spare, self._spare = self._spare or Batch(), None
        self._after_build.callback(self._release, runner)
        self._after_build.callback(gc.set_threshold, *gc.get_threshold())
        gc.set_threshold(COLLECT_AFTER)
        # Only now, as the batch has as much to import and can do so meanwhile.
        from gdviz.site.build import Build

        watch = self._watch if self._serving else None
        is_staged = not (self._serving or self._dirty)
        self._build = Build(config, self._options, runner, watch, is_staged)
        self._after_build.callback(self._build.close)

    @event_priority(FIRST)
    def _note_files(self, files: Files, /, **_: Any) -> None:
        self._build.note_files(files)

    @event_priority(LAST)
    def _start_pages(self, files: Files, /, **_: Any) -> None:
        self._build.start_pages(files)

    on_files = CombinedEvent(_note_files, _start_pages)

    def _read_navigation(self, nav: Navigation, /, *, files: Files, **_: Any) -> None:
        self._build.read_navigation(nav, files)

    @event_priority(LAST)
    def _order_pages(self, nav: Navigation, /, *, files: Files, **_: Any) -> None:
        self._build.order_pages(files)

    on_nav = CombinedEvent(_read_navigation, _order_pages)

    @event_priority(LAST)
    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> None:
        self._build.begin_page(page)

    @event_priority(FIRST)
    def on_env(self, env: object, /, *, files: Files, **_: Any) -> None:
        self._build.finish_pages(files)

    @event_priority(LAST)
    def on_post_build(self, **_: Any) -> None:
        with self._after_build:
            self._build.publish()

    def on_build_error(self, **_: Any) -> None:
        self._after_build.close()

    def on_serve(self, server: "LiveReloadServer", /, **_: Any) -> None:
        self._server = server
        for path in self._watched:
            server.watch(str(path), recursive=False)

    def on_shutdown(self) -> None:
        self._serving = False
        self._after_build.close()
        if self._spare:
            self._spare.close()

    def _release(self, runner: Runner) -> None:
        if self._serving:  # be ready for the next edit
            self._spare, runner.spare = runner.spare or Batch(), None
        runner.close()

    def _watch(self, path: Path) -> None:
        if path.exists() and path not in self._watched:
            self._watched.add(path)
            if self._server:
                self._server.watch(str(path), recursive=False)
