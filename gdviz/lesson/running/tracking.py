"""Noting the files that a page really uses, so that the cache knows when it is out of date."""

import os
import site
import sys
import sysconfig
from importlib.machinery import (
    EXTENSION_SUFFIXES,
    SOURCE_SUFFIXES,
    ExtensionFileLoader,
    FileFinder,
    ModuleSpec,
    SourceFileLoader,
)
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from gdviz.lesson.running.jobs import PACKAGE, state

_INSTALLED = tuple(
    f"{Path(folder)}{os.sep}"
    for folder in (
        sysconfig.get_path("stdlib"),
        *site.getsitepackages(),
        site.getusersitepackages(),
        str(PACKAGE),
    )
    # On Windows one of these is the environment itself, which may be the course's folder too.
    if folder != sys.prefix
)
_WRITING = os.O_WRONLY | os.O_TRUNC | os.O_EXCL


def is_authors(path: str) -> bool:
    """Say whether a file is the author's, as opposed to Python's, a package's or ours."""
    return not path.startswith(("<", *_INSTALLED))


class Tracker:
    """Watches this process from now on. Installed packages are left to their version numbers."""

    def __init__(self) -> None:
        self._read: dict[str, str] = {}
        self._written: set[str] = set()
        self._ignored: tuple[str, ...] = ("/dev/", "/proc/", "/sys/")
        self._busy = False
        sys.addaudithook(self._audit)
        sys.path_hooks.insert(0, self._finder)

    @property
    def has_written(self) -> bool:
        """Whether the page has opened any of the author's files to write."""
        return bool(self._written)

    def finish(self) -> dict[str, str]:
        """Stop. Return the state of what was read as it was then, and of what was written now."""
        self._busy = True
        return {path: state(path) for path in self._written} | self._read

    def note(self, place: str | bytes | Path, writing: bool = False) -> None:
        """Record a file or folder, whether or not it exists."""
        path = os.path.abspath(os.fsdecode(place))  # noqa: PTH100
        if self._busy or path in self._written or path.startswith(self._ignored):
            return
        if not is_authors(path):
            return
        if writing:
            self._written.add(path)
        elif path not in self._read:
            self._busy = True
            self._read[path] = state(path)
            self._busy = False

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        match event:
            case "open" if not isinstance(arguments[0], int):
                self.note(arguments[0], writing=bool(arguments[2] & _WRITING))
            case "os.listdir" | "os.scandir" | "sqlite3.connect":
                # The importer lists the lesson's folder, which must not tie it to every file there.
                by_importer = sys._getframe(1).f_code.co_name == "_fill_cache"
                if not by_importer and not isinstance(arguments[0], int):
                    self.note(arguments[0] or ".")
            case "os.rename":
                self.note(arguments[1], writing=True)
            case "tempfile.mkdtemp":
                self._ignored += (os.fsdecode(arguments[0]),)

    def _finder(self, folder: str) -> FileFinder:
        if not Path(folder).is_dir() or not is_authors(f"{Path(folder).absolute()}{os.sep}"):
            raise ImportError("left to the usual finders")
        return _LocalFinder(folder, self)


class _LocalFinder(FileFinder):
    """Also notes the modules that are not there, since one that appeared would be imported."""

    def __init__(self, folder: str, tracker: Tracker) -> None:
        super().__init__(
            folder, (ExtensionFileLoader, EXTENSION_SUFFIXES), (_SourceLoader, SOURCE_SUFFIXES)
        )
        self._tracker = tracker

    def find_spec(self, fullname: str, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = super().find_spec(fullname, target)
        stem = Path(self.path, fullname.rpartition(".")[2])
        if spec and spec.origin:
            self._tracker.note(spec.origin)
        else:
            self._tracker.note(f"{stem}.py")
            self._tracker.note(stem / "__init__.py")
        return spec


class _SourceLoader(SourceFileLoader):
    """Uses no `__pycache__`, which would litter the course and miss an edit within one second."""

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True, optimize=0)
