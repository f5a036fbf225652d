"""A course to hand out: one lesson as one HTML file, or the whole site as a zip archive."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import ConfigurationError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files, InclusionLevel
from mkdocs.structure.pages import Page

from gdviz.export.inliner import Inliner, log
from gdviz.export.packing import packed
from gdviz.runtimes.notices import notices


def export_site(config_file: Path) -> bytes:
    """Build the course and return it as a zip archive, with `index.html` at the top."""
    archive = io.BytesIO()
    with _configured(config_file) as config, ZipFile(archive, "w") as zipped:
        config.plugins["gdviz-export"] = _LinksToFiles()
        build(config)
        site = Path(config.site_dir)
        for path in sorted(filter(Path.is_file, site.rglob("*"))):
            entry = ZipInfo(path.relative_to(site).as_posix())  # dated 1980, so it is repeatable
            entry.external_attr = 0o644 << 16
            zipped.writestr(entry, path.read_bytes(), ZIP_DEFLATED)
    return archive.getvalue()


def export_lesson(config_file: Path, lesson: Path, with_python: bool = False) -> bytes:
    """Build one lesson, without running the others, and return it as a self-contained page."""
    with _configured(config_file) as config:
        alone = _OneLesson(lesson)
        config.plugins["gdviz-export"] = alone
        build(config)
        site, path = Path(config.site_dir), alone.page.file.dest_uri
        inliner = Inliner(site, path, config.site_url, with_python)
        html = packed(inliner.edited())
        html += _comment(notices(inliner.carried, [inliner.html]))
    if inliner.static:
        log.warning(
            "These will be static unless you pass --with-python:\n  %s", "\n  ".join(inliner.static)
        )
    return html.encode()


def _comment(licences: str) -> str:
    text = licences.replace("-->", "-- >").replace("--!>", "--! >")  # either would end it
    return f"\n<!-- This page includes the work of others, under these licences.\n\n{text}-->\n"


@contextmanager
def _configured(config_file: Path) -> Iterator[MkDocsConfig]:
    """Set up a strict build in a temporary folder, which leaves the author's `site/` alone."""
    with TemporaryDirectory(prefix="gdviz-") as folder:
        config = load_config(str(config_file), site_dir=str(Path(folder, "site")), strict=True)
        if config.theme.name != "gdviz" or "gdviz" not in config.plugins:
            raise ConfigurationError(f"{config_file} needs `theme: gdviz` and `plugins: [gdviz]`")
        config.plugins.on_startup(command="build", dirty=False)
        try:
            yield config
        finally:
            config.plugins.on_shutdown()


class _LinksToFiles(BasePlugin):  # type: ignore[no-untyped-call,type-arg]
    """Links to `lesson/index.html`, not `lesson/`: an archive may be opened with no server."""

    @event_priority(-100)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        for file in files.documentation_pages():
            file.url = quote(file.dest_uri)


class _OneLesson(BasePlugin):  # type: ignore[no-untyped-call,type-arg]
    """Builds one page, in the template for a page that stands alone."""

    page: Page

    def __init__(self, lesson: Path) -> None:
        self.lesson = lesson

    @event_priority(100)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        found = False
        for file in files:
            if not file.is_documentation_page():
                continue
            if file.abs_src_path and self.lesson.samefile(file.abs_src_path):
                file.inclusion, found = InclusionLevel.INCLUDED, True
            else:
                file.inclusion = InclusionLevel.EXCLUDED  # links to it still resolve
        if not found:
            raise ConfigurationError(f"{self.lesson} is not a lesson under {config.docs_dir}")

    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> None:
        page.meta["template"] = "single.html"
        self.page = page
