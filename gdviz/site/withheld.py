"""Files that are published only if a page links to them: modules, and what solutions showed."""

from pathlib import PurePosixPath
from urllib.parse import unquote, urljoin

from mkdocs.structure.files import Files

from gdviz.lesson.markup import addresses

_MODULE_SUFFIXES = (".py", ".pyc", ".pyi")


def withhold(files: Files) -> None:
    """Remove those files, once every page has been converted."""
    pages = [file.page for file in files if file.page]
    in_solutions = {
        _target(base, address)
        for page in pages
        for address in page.meta.get("gdviz_withheld", ())
        for base in (page.file.src_uri, page.file.url)  # for links in Markdown, and in HTML
    }
    private = [
        file
        for file in files
        if not file.is_documentation_page()
        and (file.src_uri.endswith(_MODULE_SUFFIXES) or file.src_uri in in_solutions)
    ]
    suffixes = {PurePosixPath(file.src_uri).suffix for file in private}
    linked = {
        _target(page.file.url, address)
        for page in pages
        if page.content and any(suffix in page.content for suffix in suffixes)  # parsing takes time
        for address in addresses(page.content)
    }
    for file in private:
        if unquote(file.url) not in linked:
            files.remove(file)


def _target(base: str, address: str) -> str:
    path = address.partition("#")[0].partition("?")[0]
    return "" if "//" in path else unquote(urljoin(base, path)).lstrip("/")
