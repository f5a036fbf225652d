"""The pages of one build: their code started early, their mistakes, and what they publish."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator, MutableMapping
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files, set_exclusions

from gdviz.lesson.handout import survey
from gdviz.lesson.lesson import Lesson
from gdviz.lesson.mistakes import LessonError, Mistake
from gdviz.lesson.options import Options
from gdviz.lesson.running.jobs import Job
from gdviz.lesson.running.runner import Runner, log
from gdviz.lesson.source import FrontMatter, Source, read_front_matter
from gdviz.runtimes.parts import SITE_FOLDER
from gdviz.site.notebooks import NotebookPage, Notebooks
from gdviz.site.parser import lesson_parser
from gdviz.site.withheld import withhold

# Outside MkDocs's log, so that with `strict` a faulty page does not stop the server.
serve_log = logging.getLogger("gdviz")


class Pages:
    """With `watch`, which makes it the server's, a mistake stops only its own page."""

    def __init__(
        self, config: MkDocsConfig, runner: Runner, watch: Callable[[Path], None] | None
    ) -> None:
        self.errors: list[LessonError] = []
        #: The names that MkDocs found, before any plugin withheld some.
        self.found: set[str] = set()
        #: Each page as it was read to start its code, by name.
        self.lessons: dict[str, Lesson] = {}
        self._config = config
        self._watch = watch
        self._runner, self._root = runner, runner.root
        self._files = Files([])
        self._front_matter: dict[str, FrontMatter] = {}
        runner.on_use = self._note_use
        runner.inform = lambda remark: log.info(self._located(remark))
        self.notebooks = Notebooks(config, self._root, runner.cache, self.errors.append)

    def start(self, files: Files, options: Options) -> None:
        """Set every page running, ahead of its turn to be converted."""
        self._files = files
        for file in files.documentation_pages():
            if re.search("[\udc80-\udcff]", file.src_uri):  # bytes that Python could not decode
                raise PluginError(
                    f"the name {file.src_uri!a} is not in this locale's encoding: "
                    "set PYTHONUTF8=1, or rename the file"
                )
        if options.python_packages:
            self._fetch_packages(options)
        self._runner.expect(self._jobs(options))

    def is_running(self, file: File) -> bool:
        """Say whether converting a page may have to wait for its code."""
        return self._runner.is_running(self.path(file))

    def path(self, file: File) -> Path:
        """Return where a page's file is, or would be if no plugin had made it."""
        return Path(file.abs_src_path or Path(self._config.docs_dir, file.src_uri))

    def source(self, file: File, meta: MutableMapping[str, Any]) -> Source:
        """Return where a page comes from."""
        path = self.path(file)
        theme = self._config.theme
        language = theme.get("language") or theme.locale.language
        head = self._front_matter.get(file.src_uri, FrontMatter())
        cells = file.cells if isinstance(file, NotebookPage) else ()
        return Source(path, self._root, head, meta, str(language), cells)

    def report_errors(self) -> None:
        """Fail the build with all the mistakes so far. The server only logs them."""
        if not self.errors:
            return
        messages = dict.fromkeys(map(str, self.errors))  # a bibliography's is every page's
        count = len(self.errors)
        heading = f"{count} page{'s' if count > 1 else ''} cannot be built:"
        report = self._located("\n".join([heading, *messages]))
        self.errors.clear()
        if not self._watch:
            raise PluginError(report)
        serve_log.error(report)

    def choose_files(self, files: Files) -> None:
        """Add the parts that pages may load, and withhold what is private."""
        pages = [file.page for file in files if file.page]
        store = self._runner.cache.scripts
        parts = {name for page in pages for name in page.meta.get("gdviz_parts", ())}
        for name in sorted(parts):
            script = str(store.path(name))
            files.append(
                File.generated(self._config, f"{SITE_FOLDER}/{name}.js", abs_src_path=script)
            )
        store.prune(used=parts)
        withhold(files)

    def _located(self, message: str) -> str:
        for file in self.notebooks.pages:
            message = self.source(file, {}).located(message)
        return message

    def _fetch_packages(self, options: Options) -> None:
        """Ahead of the pages, which would each try, against their timeouts."""
        from gdviz.runtimes.packages import package_parts
        from gdviz.runtimes.wheels import PackageError

        try:
            package_parts(options.python_packages, self._runner.cache.scripts)
        except PackageError as error:
            raise PluginError(str(error)) from None

    def _jobs(self, options: Options) -> Iterator[Job]:
        for file in self._files.documentation_pages():
            try:
                text = file.content_string
            except UnicodeDecodeError as error:
                line = error.object.count(b"\n", 0, error.start) + 1
                mistake = Mistake(line, "this is not UTF-8; save the file in that encoding")
                self.errors.append(LessonError(self.source(file, {}).name, [mistake]))
                file.content_string = f"    {self.errors[-1]}"
                continue
            head = self._front_matter[file.src_uri] = read_front_matter(text, allow_bare=True)
            lesson = Lesson(text[len(head.text) :], self.source(file, head.settings), options)
            self.lessons[file.src_uri] = lesson
            if lesson.cells and not lesson.mistakes:
                if lesson.options.solutions == "removed":
                    survey(lesson, lesson_parser(self._config))
                yield lesson.job()

    def _note_use(self, paths: Iterable[str]) -> None:
        for path in map(Path, paths):
            if path.is_relative_to(self._config.docs_dir):
                self._include(path)
            elif self._watch:
                may_yet_appear = not path.exists() and path.is_relative_to(self._root)
                self._watch(path.parent if may_yet_appear else path)

    def _include(self, path: Path) -> None:
        """Publish a file that a page has just made, as the next build would."""
        config = self._config
        name = path.relative_to(config.docs_dir).as_posix()
        if name not in self.found and name not in self._files.src_uris and path.is_file():
            file = File(name, config.docs_dir, config.site_dir, config.use_directory_urls)
            if not file.is_documentation_page() and path.suffix != ".ipynb":
                set_exclusions([file], config)
                self._files.append(file)
