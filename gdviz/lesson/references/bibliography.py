"""Finding a page's BibTeX files, and reading each only when it has changed."""

from collections.abc import Iterable
from pathlib import Path

from gdviz.lesson.mistakes import LessonError, Mistake
from gdviz.lesson.references.works import Work
from gdviz.lesson.running.cache import Cache
from gdviz.lesson.source import Source

#: The works in each file that this process has read, after the file's time and size.
_read: dict[Path, tuple[tuple[int, int], dict[str, Work]]] = {}


def bibliography_files(names: str | Iterable[str], source: Source) -> list[Path]:
    """Return where each is: beside the lesson, or in the nearest folder above it that has it."""
    if not names:
        return []
    folders = [each for each in source.path.parents if each.is_relative_to(source.root)]
    folders = folders or [source.path.parent]
    return [
        next((each / name for each in folders if (each / name).is_file()), source.root / name)
        for name in ([names] if isinstance(names, str) else names)
    ]


def works_in(path: Path, source: Source, cache: Cache) -> dict[str, Work]:
    """Return the works in a file, by key."""
    name = Source(path, source.root).name
    if not path.is_file():
        cause = "there is no such bibliography, beside mkdocs.yml or the lessons"
        raise LessonError(name, [Mistake(1, cause)])
    status = path.stat()
    state = status.st_mtime_ns, status.st_size
    if path not in _read or _read[path][0] != state:
        _read[path] = state, _load(path, name, cache)
    return _read[path][1]


def _load(path: Path, name: str, cache: Cache) -> dict[str, Work]:
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        cause = "this is not UTF-8; save the file in that encoding"
        raise LessonError(name, [Mistake(line, cause)]) from None
    if (kept := cache.read(f"works in {path}", text)) is not None:
        return {key: Work(**work) for key, work in kept.items()}
    from gdviz.lesson.references.bibtex import read_works  # its libraries are slow to import

    works = read_works(text, name)
    cache.write(f"works in {path}", text, {key: vars(work) for key, work in works.items()})
    return works
