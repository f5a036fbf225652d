"""References between MkDocs's pages, which are finished once all of those have been converted."""

from copy import copy
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from gdviz.lesson.extension import GdvizExtension, error_html
from gdviz.lesson.mistakes import LessonError
from gdviz.lesson.references.course import Course
from gdviz.lesson.references.draft import Listing
from gdviz.lesson.references.links import Links
from gdviz.site.pages import Pages


class Linker:
    """One build's."""

    def __init__(self, config: MkDocsConfig, pages: Pages, extension: GdvizExtension) -> None:
        self._config, self._pages, self._extension = config, pages, extension
        self._names: set[str] = set()
        self._lessons: dict[Path, File] = {}

    def note_lessons(self, files: Files) -> None:
        """Remember the course's lessons, before an export leaves all but one of them out."""
        self._names = {file.src_uri for file in files.documentation_pages()}

    def course(self, files: Files) -> Course:
        """Return the course, once its pages have their titles from `nav`."""
        # Other plugins may have added some.
        self._names |= {file.src_uri for file in files.documentation_pages()}
        self._lessons = {
            self._pages.path(file): file for file in files if file.src_uri in self._names
        }
        listings = {
            path: Listing(file.url.removeprefix("./"), (file.page and file.page.title) or "")
            for path, file in self._lessons.items()
        }
        self._course = Course(listings, lambda path: self._convert(self._lessons[path], files))
        return self._course

    def link(self, files: Files) -> None:
        """Finish every page that has a label or a reference."""
        for file in files:
            page = file.page
            draft = page and page.content and self._course.drafts.get(self._pages.path(file))
            if not (page and page.content and draft):
                continue
            links = Links(draft, self._course)
            page.title = page.title and links.text(page.title)
            entries = list(page.toc)
            for entry in entries:
                entries += entry.children
                entry.title = links.text(entry.title)
            if page.present_anchor_ids is not None:
                page.present_anchor_ids |= {
                    target.label for target in draft.targets if target.place
                }
            try:
                page.content = links.page(page.content)
            except LessonError as error:
                self._pages.errors.append(error)
                page.content = error_html(error, draft.source)

    def _convert(self, file: File, files: Files) -> None:
        """Convert a lesson that this build does not publish."""
        page = Page(None, copy(file), self._config)
        page.read_source(self._config)
        self._extension.source = self._pages.source(file, page.meta)
        page.render(self._config, files)
