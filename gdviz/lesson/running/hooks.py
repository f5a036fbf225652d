"""Hearing what a page asks of the world, through Python's audit events and a few of our own."""

import glob
import os
import platform
import re
import sys
from collections.abc import Iterator
from functools import wraps
from importlib.machinery import (
    EXTENSION_SUFFIXES,
    SOURCE_SUFFIXES,
    ExtensionFileLoader,
    FileFinder,
    ModuleSpec,
    SourceFileLoader,
)
from inspect import isbuiltin
from multiprocessing.process import BaseProcess
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any
from urllib.parse import urlsplit

from gdviz.labs.copies.functions import nested
from gdviz.lesson.running.origins import asker, callers
from gdviz.lesson.running.tracking import Tracker
from gdviz.lesson.running.uses import ANYTHING
from gdviz.runtimes.installed import is_authors, owner

_WRITING = os.O_WRONLY | os.O_TRUNC | os.O_EXCL
_PATH = (str, bytes, os.PathLike)
_STAT_GETTERS = ("getsize", "getatime", "getmtime", "getctime")
# As functions, or as strings for NumPy and pandas.
_DATE_WORDS = {"today", "now", "utcnow", "localtime", "gmtime", "ctime", "asctime", "strftime"}
# Compiled modules that leave the opening of files to Python.
_TRANSPARENT = re.compile(
    r"(?!scipy\.io\._fast_matrix_market)"
    r"(numpy|scipy|pandas|matplotlib|contourpy|kiwisolver|fontTools|markupsafe|yaml|gmpy2"
    r"|charset_normalizer|\w+__mypyc|PIL\._imaging(math)?)(\.|$)"
)
# The only ones of Python's own that do not, besides `sqlite3` and `ctypes`, which have events.
_DATABASES = ("_dbm", "_gdbm")


class Hooks:
    """Tells `tracker` what this process uses from now on."""

    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker
        self._has_unseen_reader = False
        #: Strings in the author's code, which may name what such a reader opens.
        self._strings: set[str] = set()
        _add_events()

        # Even `id()` is audited, and Python takes several times as long to call a method for that.
        def audit(event: str, arguments: tuple[Any, ...]) -> None:
            if event in _LISTENERS and not tracker.is_paused:
                with tracker.paused():
                    _LISTENERS[event](self, *arguments)

        sys.addaudithook(audit)
        sys.path_hooks.insert(0, self._finder)

    def _open(self, path: Any, mode: object, flags: int) -> None:
        if isinstance(path, _PATH):
            self._tracker.note_path("writes" if flags & _WRITING else "content", path)

    def _rename(self, source: Any, target: Any, *_: object) -> None:
        self._tracker.note_path("writes", target)

    def _scratch_folder(self, path: Any) -> None:
        self._tracker.ignore(os.fsdecode(path))

    def _list(self, folder: Any) -> None:
        # A search for modules or packages must not tie a lesson to every file beside it.
        lister = next(callers(__file__)).co_filename
        if not isinstance(folder, int) and (is_authors(lister) or "importlib" not in lister):
            self._tracker.note_path("content", folder or ".")

    def _scan(self, folder: Any) -> None:
        self._list(folder)
        # An entry's own `stat` cannot be heard. Python's walks and globs keep theirs to themselves.
        if not isinstance(folder, int) and is_authors(next(callers(__file__)).co_filename):
            for path in Path(os.fsdecode(folder or ".")).glob("*"):
                self._tracker.note_path("stat", path)

    def _glob(self, folder: Path, pattern: object) -> None:
        # Python 3.13's pathlib holds on to the `lstat` that it found when it was imported.
        self._tracker.note_path("glob", Path(glob.escape(str(folder.absolute())), str(pattern)))

    def _presence(self, path: object) -> None:
        if isinstance(path, _PATH):
            self._tracker.note_path("presence", path)

    def _stat(self, path: object) -> None:
        # Python calls it to learn what is there, and only `getsize` and its kin pass on more.
        code = next(code for code in callers(__file__) if code.co_name not in ("stat", "lstat"))
        if owner(code.co_filename) == "python" and code.co_name not in _STAT_GETTERS:
            self._presence(path)
        elif isinstance(path, _PATH):
            self._tracker.note_path("stat", path)

    def _variable(self, environment: object, name: str | bytes = "") -> None:
        if isinstance(name, str | bytes) and asker(__file__) != "gdviz":
            self._tracker.note(f"variable {os.fsdecode(name)}")

    def _database(self, database: Any) -> None:
        path = os.fsdecode(database)
        if path.startswith("file:"):
            from urllib.request import url2pathname

            path = url2pathname(urlsplit(path).path)
        if path not in ("", ":memory:"):
            self._tracker.note_path("content", path)
            self._tracker.note_path("content", f"{os.path.realpath(path)}-wal")
        self._unseen_reader()  # SQL can attach more files

    def _program(self, *_: object) -> None:
        if any(code.co_filename == platform.__file__ for code in callers(__file__)):
            return  # it only asks what machine this is, as importing pandas does on Windows
        # An author's may ask Git, a compiler or the clock. A library's draws or converts.
        if asker(__file__) == "author":
            self._tracker.note(ANYTHING)
        else:
            self._unseen_reader()

    def _connect(self, socket: object, address: object) -> None:
        if isinstance(address, tuple) and asker(__file__) != "gdviz":
            self._tracker.note(ANYTHING)

    def _import(self, module: str, compiled_file: str | None, *_: object) -> None:
        is_pythons = module in sys.stdlib_module_names and module not in _DATABASES
        if compiled_file and not is_pythons and not _TRANSPARENT.match(module):
            self._unseen_reader()

    def _run(self, code: object) -> None:
        if isinstance(code, CodeType) and is_authors(code.co_filename):
            for part in nested(code):
                strings = set(_strings(part.co_consts))
                if _DATE_WORDS & {*part.co_names, *strings}:
                    self._tracker.note("day ")
                self._strings |= strings
            self._note_named_files()

    def _unseen_reader(self, *_: object) -> None:
        """Take it that C code or another process reads any data file, and any that is named."""
        if asker(__file__) == "gdviz":
            return
        job = self._tracker.job
        self._tracker.note(f"data {job.root}")
        if not Path(job.path).is_relative_to(job.root):
            self._tracker.note(f"data {Path(job.path).parent}")
        self._has_unseen_reader = True
        self._note_named_files()

    def _note_named_files(self) -> None:
        while self._has_unseen_reader and self._strings:
            if os.path.isfile(text := self._strings.pop()):  # noqa: PTH113
                self._tracker.note_path("content", text)

    def _finder(self, folder: str) -> FileFinder:
        with self._tracker.paused():
            if not Path(folder).is_dir() or not is_authors(f"{Path(folder).absolute()}{os.sep}"):
                raise ImportError("left to the usual finders")
        return _LocalFinder(folder, self._tracker)


_LISTENERS: dict[str, Any] = {
    "open": Hooks._open,
    "os.rename": Hooks._rename,
    "tempfile.mkdtemp": Hooks._scratch_folder,
    "os.listdir": Hooks._list,
    "os.scandir": Hooks._scan,
    "pathlib.Path.glob": Hooks._glob,
    "gdviz.presence": Hooks._presence,
    "gdviz.stat": Hooks._stat,
    "gdviz.variable": Hooks._variable,
    "sqlite3.connect": Hooks._database,
    "socket.connect": Hooks._connect,
    "import": Hooks._import,
    "exec": Hooks._run,
    **dict.fromkeys(
        ("subprocess.Popen", "os.system", "os.posix_spawn", "os.spawn"), Hooks._program
    ),
    **dict.fromkeys(("ctypes.dlopen", "os.fork", "gdviz.process"), Hooks._unseen_reader),
}


def _add_events() -> None:
    """Have the functions that Python does not audit raise events too."""
    for name in ("stat", "lstat", "access"):
        _raise_event(os, name, "gdviz.stat")
    _raise_event(os, "readlink", "gdviz.presence")
    for name in ("exists", "lexists", "isfile", "isdir", "islink"):
        if isbuiltin(getattr(os.path, name)):  # as on Windows; elsewhere they call `stat`
            _raise_event(os.path, name, "gdviz.presence")
    _raise_event(type(os.environ), "__getitem__", "gdviz.variable", count=2)
    _raise_event(type(os.environ), "__iter__", "gdviz.variable")
    _raise_event(BaseProcess, "start", "gdviz.process")


def _raise_event(home: Any, name: str, event: str, count: int = 1) -> None:
    function = getattr(home, name)

    @wraps(function)
    def audited(*arguments: object, **keywords: object) -> object:
        sys.audit(event, *(arguments[:count] or [keywords.get("path")]))
        return function(*arguments, **keywords)

    if isinstance(home, ModuleType):
        audited.__module__, audited.__qualname__ = home.__name__, name  # for pickle
    setattr(home, name, audited)
    # shutil asks these what the function can do.
    for able in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
        if function in able:
            able.add(audited)


def _strings(constants: tuple[object, ...]) -> Iterator[str]:
    for constant in constants:
        if isinstance(constant, str | bytes):
            yield constant if isinstance(constant, str) else constant.decode(errors="replace")
        elif isinstance(constant, tuple):
            yield from _strings(constant)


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
            self._tracker.note_path("content", spec.origin)
        else:
            self._tracker.note_path("content", f"{stem}.py")
            self._tracker.note_path("content", stem / "__init__.py")
        return spec


class _SourceLoader(SourceFileLoader):
    """Uses no `__pycache__`, which would litter the course and miss an edit within one second."""

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True, optimize=0)
