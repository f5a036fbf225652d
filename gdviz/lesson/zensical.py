"""What the extension must see to itself under Zensical, which runs no plugin."""

import atexit
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from markdown import Markdown

from gdviz.lesson.source import Source, read_front_matter


def zensical_source(md: Markdown) -> Source | None:
    """Return the page that Zensical is converting with `md`, if it is."""
    if "rendering_context" not in md.preprocessors:
        return None
    context: Any = md.preprocessors["rendering_context"]
    root = Path(context.config["root_dir"]).absolute()
    path = root / context.config["docs_dir"] / context.page.path
    text = path.read_text("utf-8-sig", errors="replace") if path.is_file() else ""
    head = read_front_matter(text, allow_bare=False)
    _leave_no_pages(root)
    return Source(path, root, head, context.page.meta, context.config["theme"]["language"])


def files_among(addresses: Iterable[str], source: Source) -> Iterator[str]:
    """Yield the addresses of files that Zensical would copy, since nothing can withhold them."""
    for address in addresses:
        path = source.path.parent / unquote(urlsplit(address).path).lstrip("/")
        if "//" not in address and path.suffix != ".md" and path.is_file():
            yield address


@cache
def _leave_no_pages(root: Path) -> None:
    """Have the next build convert each page afresh, or a handout could keep its solutions.

    Zensical reuses a page until its Markdown changes. It names its copies by number.
    """

    def forget() -> None:
        for copy in root.glob(".cache/*"):
            if copy.name.isdecimal() and copy.is_file():
                copy.unlink(missing_ok=True)

    atexit.register(forget)
