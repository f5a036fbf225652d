"""What the extension must see to itself under Zensical, which runs no plugin."""

import atexit
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from markdown import Extension, Markdown
from pathspec import GitIgnoreSpec

from gdviz.lesson.references.course import Course
from gdviz.lesson.references.draft import Listing
from gdviz.lesson.running.jobs import CACHE_FOLDER
from gdviz.lesson.source import FrontMatter, Source, read_front_matter
from gdviz.runtimes.inlining import inline_parts
from gdviz.runtimes.parts import PARTS_OF, Store


def zensical_source(md: Markdown) -> Source | None:
    """Return the page that Zensical is converting with `md`, if it is."""
    if not (context := _context(md)):
        return None
    root = Path(context.config["root_dir"]).absolute()
    path = _lessons_folder(context.config) / context.page.path
    head, _ = _read(path)
    _leave_no_pages(root)
    return Source(path, root, head, context.page.meta, context.config["theme"]["language"])


#: Zensical converts each page apart, so what is known of a course is kept here, with the time
#: that each of its lessons was last saved.
_courses: dict[Path, tuple[Course, dict[Path, int]]] = {}


def zensical_course(md: Markdown, extension_for: Callable[[Course], Extension]) -> Course | None:
    """Return the course that Zensical is building with `md`, if it is."""
    if not (context := _context(md)):
        return None
    config = context.config
    folder = _lessons_folder(config)
    if folder not in _courses or folder / context.page.path not in _courses[folder][0].listings:
        _courses[folder] = Course(_listings(folder, config)), {}
    course, saved = _courses[folder]
    for path in list(course.drafts):
        time = path.stat().st_mtime_ns if path.is_file() else 0
        if saved.get(path, time) != time:
            course.forget(path)
        saved[path] = time
    course.convert = lambda path: _convert(path, folder, config, extension_for(course))
    return course


def _context(md: Markdown) -> Any:
    """Return the page and the configuration that Zensical has given `md`, if it has."""
    steps = md.preprocessors
    return steps["rendering_context"] if "rendering_context" in steps else None  # noqa: SIM401


def _lessons_folder(config: Any) -> Path:
    return Path(config["root_dir"], config["docs_dir"]).absolute()


def _read(path: Path) -> tuple[FrontMatter, str]:
    text = path.read_text("utf-8-sig", errors="replace") if path.is_file() else ""
    head = read_front_matter(text, allow_bare=False)
    return head, text[len(head.text) :]


def _listings(folder: Path, config: Any) -> dict[Path, Listing]:
    """Zensical turns the address of a lesson's file into that of its page."""
    titles, entries = {}, list(config["nav"])
    for entry in entries:
        entries += entry["children"]
        titles[entry["url"]] = entry["title"] or ""
    patterns = f".*\n{config.get('exclude_docs') or ''}\n{config.get('draft_docs') or ''}"
    excluded = GitIgnoreSpec.from_lines(patterns.splitlines())
    names = (path.relative_to(folder).as_posix() for path in sorted(folder.rglob("*.md")))
    return {
        folder / name: Listing(quote(name), titles.get(name, ""))
        for name in names
        if not excluded.match_file(name)
    }


def _convert(path: Path, folder: Path, config: Any, extension: Extension) -> None:
    """Convert a lesson ahead of its turn, as Zensical will."""
    from zensical.extensions.context import ContextExtension, Page

    head, body = _read(path)
    name = path.relative_to(folder).as_posix()
    context = ContextExtension(page=Page(name, name, meta=head.settings), config=config)
    others = [
        each
        for each in config["markdown_extensions"]
        if each != "gdviz" and not isinstance(each, ContextExtension)
    ]
    md = Markdown(extensions=[context, *others, extension], extension_configs=config["mdx_configs"])
    md.convert(body)


def files_among(addresses: Iterable[str], source: Source) -> Iterator[str]:
    """Yield the addresses of files that Zensical would copy, since nothing can withhold them."""
    for address in addresses:
        path = source.path.parent / unquote(urlsplit(address).path).lstrip("/")
        if "//" not in address and path.suffix != ".md" and path.is_file():
            yield address


def solved_notebooks(md: Markdown) -> Iterator[str]:
    """Yield the notebooks with a cell tagged as a solution, which Zensical would copy whole."""
    folder = _lessons_folder(_context(md).config)
    for path in sorted(folder.rglob("*.ipynb")):
        name = path.relative_to(folder).as_posix()
        if "/." not in f"/{name}" and b'"solution"' in path.read_bytes().lower():
            yield name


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


def without_plugin(html: str, parts: list[str], root: Path) -> str:
    """Return a page for a site in which nothing publishes `parts`.

    What any player or light lab loads goes in the page. `gdviz add-python` looks for the others.
    """
    store = Store(root / CACHE_FOLDER)
    small = [name for name in parts if any(name in own for own in PARTS_OF.values())]
    others = " ".join(name for name in parts if name not in small)
    inline = inline_parts(map(store.path, small))
    return f'{html}\n<div hidden data-gd-parts="{others}">{inline}</div>'
