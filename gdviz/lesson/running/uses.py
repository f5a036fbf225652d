"""What a page can depend on besides its code, and the state of each such thing now.

A use is a kind and a name, with a space between:

    content PATH   a file's bytes, or the names in a folder
    presence PATH  whether there is a file, a folder or a link
    stat PATH      a file's size, time of change and permissions
    glob PATTERN   the paths that match
    data FOLDER    all the data files in it, for a reader that cannot be watched
    variable NAME  an environment variable; with no name, all of them
    day            today's date
    anything       what no state can stand for, so that the page always runs again
"""

import glob
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from functools import cache
from hashlib import file_digest, sha256
from itertools import islice
from pathlib import Path

ANYTHING = "anything "
#: Past this many, looking at a course's files would take longer than most pages do.
MAX_DATA_FILES = 5_000
#: A larger data file is known by its size and times, and is not read.
MAX_DIGESTED = 1_000_000
# Lessons, and the index of an SQLite log, which reading alone rewrites.
_NOT_DATA = (".md", ".ipynb", "-shm")
# What marks a built site, a virtual environment and a conda environment.
_MADE_BY_TOOLS = {"sitemap.xml", "pyvenv.cfg", "conda-meta"}


class Survey:
    """One look at the world, in which each file is read once."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        self._environment = environment
        self._on_disk = cache(_on_disk)

    def state(self, use: str) -> str:
        """Return text that changes when the thing does. It never holds a variable's value."""
        kind, _, name = use.partition(" ")
        match kind:
            case "variable" if name:
                name = name.upper() if sys.platform == "win32" else name
                return _digest((name, self._environment.get(name)))
            case "variable":
                return _digest(sorted(self._environment.items()))
            case "day":
                return date.today().isoformat()
            case "anything":
                return _unique()
        return self._on_disk(kind, name)

    def is_unchanged(self, states: Mapping[str, str]) -> bool:
        """Say whether each use is still in the state that it had."""
        return all(self.state(use) == was for use, was in states.items())


def places(uses: Iterable[str]) -> Iterator[str]:
    """Yield the files and folders where a change may alter one of these."""
    for use in uses:
        kind, _, name = use.partition(" ")
        if kind in ("content", "stat") or (kind == "presence" and not os.path.isdir(name)):  # noqa: PTH112
            yield name
        elif kind == "data":
            files = islice(_data_files(name), MAX_DATA_FILES)
            # The top folder is not one to watch whole, as the build itself writes there.
            yield from {str(file if file.parent == Path(name) else file.parent) for file in files}


def _on_disk(kind: str, name: str) -> str:
    path = Path(name)
    try:
        match kind:
            case "content":
                return _content(path)
            case "presence":
                return repr((path.is_file(), path.is_dir(), path.is_symlink() and path.readlink()))
            case "stat" if path.is_dir():  # its own time changes whenever an editor saves there
                return _content(path)
            case "stat":
                status = path.stat()
                return repr((status.st_size, status.st_mtime_ns, status.st_mode))
            case "glob":
                matches = glob.glob(name, recursive=True, include_hidden=True)  # noqa: PTH207
                return _digest(sorted(map(os.fsencode, matches)))
        files = sorted(islice(_data_files(name), MAX_DATA_FILES + 1))
        if len(files) > MAX_DATA_FILES:
            return _unique()
        return _digest([(bytes(file), _fingerprint(file)) for file in files])
    except (OSError, ValueError):
        return ""


def _content(path: Path) -> str:
    if path.is_dir():
        with os.scandir(path) as entries:
            names = {os.fsencode(entry.name): entry.is_dir() for entry in entries}
        names.pop(b"__pycache__", None)
        return _digest(sorted(names.items()))
    if not path.is_file():  # reading a pipe would use it up
        return ""
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def _fingerprint(file: Path) -> object:
    try:
        status = file.stat()
        if status.st_size > MAX_DIGESTED:
            return status.st_size, status.st_mtime_ns, status.st_ctime_ns
        return _content(file)
    except OSError:
        return None


def _data_files(top: str) -> Iterator[Path]:
    """Yield a course's files, but for its lessons and what tools keep there."""
    for folder, folders, files in os.walk(top, followlinks=True):
        if folder != top and _MADE_BY_TOOLS.intersection([*folders, *files]):
            folders.clear()
            continue
        folders[:] = [n for n in folders if not n.startswith((".", "__pycache__", "node_modules"))]
        for name in files:
            if not name.startswith(".") and not name.endswith(_NOT_DATA):
                yield Path(folder, name)


def _digest(thing: object) -> str:
    return sha256(repr(thing).encode(errors="surrogateescape")).hexdigest()


def _unique() -> str:
    return os.urandom(16).hex()
