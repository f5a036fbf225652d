"""A course's notebooks: each becomes a page, and its file is published only where it is linked."""

import posixpath
from base64 import b64decode
from collections.abc import Callable, Sequence
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel, file_sort_key

from gdviz.lesson.mistakes import LessonError, Mistake
from gdviz.lesson.notebook.cells import NotebookError
from gdviz.lesson.options import Options
from gdviz.lesson.running.cache import Cache
from gdviz.lesson.source import Source
from gdviz.site.notebook_links import NotebookLinks
from gdviz.site.parser import lesson_parser

# It loads a second Markdown parser, so only when the cache has no answer.
_CONVERSION = "gdviz.lesson.notebook.conversion"


class NotebookPage(File):
    """A notebook, whose content is the Markdown that stands for it."""

    #: As for `Source`.
    cells: Sequence[Sequence[int]] = ()

    def is_documentation_page(self) -> bool:
        return True

    def is_modified(self) -> bool:
        """Go by the notebook's time, though the content is in memory."""
        built = Path(self.abs_dest_path)
        return (
            not built.is_file()
            or built.stat().st_mtime < Path(self.abs_src_path or "").stat().st_mtime
        )


class Notebooks:
    """The notebooks of one build. `report` hears of each that cannot be used."""

    def __init__(
        self, config: MkDocsConfig, root: Path, cache: Cache, report: Callable[[LessonError], None]
    ) -> None:
        self.pages: list[NotebookPage] = []
        self._config, self._root, self._cache, self._report = config, root, cache, report
        #: The files themselves, by name.
        self._originals: dict[str, File] = {}
        self._attachments: dict[str, File] = {}
        self._options = Options()

    def take(self, files: Files, options: Options) -> None:
        """Put a page in place of each notebook, unless a Markdown lesson has its name."""
        self._options = options
        self._originals = {
            file.src_uri: file
            for file in files
            if file.src_uri.endswith(".ipynb") and file.inclusion is not InclusionLevel.EXCLUDED
        }
        if not self._originals:
            return
        taken = {file.dest_uri for file in files.documentation_pages()}
        listed = [self._page(f, taken) or f if f.src_uri in self._originals else f for f in files]
        for file in list(files):
            files.remove(file)
        # As MkDocs sorts a folder, now that index.ipynb is a page.
        for file in sorted(listed, key=file_sort_key) + list(self._attachments.values()):
            files.append(file)

    def link(self, files: Files) -> None:
        """Once every page is converted, settle the links to notebooks and what is published."""
        if not self._originals:
            return
        links = NotebookLinks(files, self._originals, self._config)
        for name, original in self._originals.items():
            if (
                not isinstance(files.get_file_from_path(name), NotebookPage)
                and name in files.src_uris
            ):
                files.remove(original)
        for name in sorted(links.downloads):
            try:
                text = self._converted(self._originals[name], self._as_download)
            except LessonError as error:
                self._report(error)
            else:
                # Under a name of its own, since the notebook's is its page's.
                copy = File.generated(self._config, f"{name}.copy", content=text.encode())
                copy.dest_uri = name
                files.append(copy)
        for name, file in self._attachments.items():
            if name not in links.used:
                files.remove(file)

    def _page(self, file: File, taken: set[str]) -> NotebookPage | None:
        config = self._config
        page = NotebookPage(file.src_uri, file.src_dir, config.site_dir, config.use_directory_urls)
        if page.dest_uri in taken:
            return None
        try:
            lesson = self._converted(file, self._as_lesson)
        except LessonError as error:
            self._report(error)
            lesson = {"markdown": f"\n    {error}", "cells": [], "attachments": {}}
        if lesson is None:
            return None
        page.content_string, page.cells = lesson["markdown"], lesson["cells"]
        # After the content, which clears the path.
        page.abs_src_path, page.inclusion = file.abs_src_path, file.inclusion
        for name, data in lesson["attachments"].items():
            self._attachments[name] = File.generated(config, name, content=b64decode(data))
        self.pages.append(page)
        return page

    def _as_lesson(self, file: File) -> Any:
        to_root = "../" * len(Path(posixpath.dirname(file.src_uri)).parts)
        return import_module(_CONVERSION).as_lesson(file.content_bytes, to_root, self._options)

    def _as_download(self, file: File) -> Any:
        md = lesson_parser(self._config)
        return import_module(_CONVERSION).as_download(file.content_bytes, self._options, md)

    def _converted(self, file: File, convert: Callable[[File], Any]) -> Any:
        name = f"{convert.__name__} {file.src_uri} {self._options.solutions}"
        extensions = [each for each in self._config.markdown_extensions if isinstance(each, str)]
        inputs = repr((self._options, extensions, sha256(file.content_bytes).hexdigest()))
        if kept := self._cache.read(name, inputs):
            return kept["value"]
        try:
            value = convert(file)
        except NotebookError as error:
            source = Source(Path(file.abs_src_path or file.src_uri), self._root)
            cells = (
                cell for page in self.pages if page.src_uri == file.src_uri for cell in page.cells
            )
            line = next((start for start, number in cells if number == error.cell), error.line)
            raise LessonError(source.name, [Mistake(line, str(error))]) from None
        self._cache.write(name, inputs, {"value": value})
        return value
