"""A site's file of licence notices. No page requests it."""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from gdviz.runtimes.notices import SITE_FILE, notices


def add_notices(files: Files, config: MkDocsConfig) -> None:
    """Replace the theme's file with one for all that this site publishes."""
    assets = (file.abs_src_path for file in files if file.src_uri.startswith("assets/"))
    pages = (file.page.content or "" for file in files if file.page)
    text = notices(map(Path, filter(None, assets)), pages)
    if general := files.get_file_from_path(SITE_FILE):
        files.remove(general)
    files.append(File.generated(config, SITE_FILE, content=text.encode()))
