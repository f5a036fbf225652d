"""Parts: the scripts that a page loads on demand, through `gdviz/web/code/part.js`.

Some are bundled with gdviz. The rest each hold a gzipped file or a program, are made by a build,
and are kept in the course's cache under a name that digests their content.
"""

import gzip
import json
import os
from base64 import b64encode
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

DIST = Path(__file__).parents[1] / "web" / "dist"
#: Where a site has them.
SITE_FOLDER = "assets/gdviz/parts"
#: What the scripts of these assets load when it is first wanted.
PARTS_OF = {"player": ("pointing",), "lab": ("pointing", "tools", "progress")}
#: Python itself.
CORE = ("python", "glue", "wasm", "stdlib")
#: The parts for each package that comes with gdviz.
BUNDLED = {"numpy": ["numpy"], "contourpy": ["numpy", "kit"], "typing-extensions": ["kit"]}
#: Parts that the last build did not use are kept up to this size, for another version of a lesson.
MAX_STALE_BYTES = 100_000_000


class Store:
    """The parts of the course whose cache is `cache_folder`."""

    def __init__(self, cache_folder: Path) -> None:
        self.cache_folder = cache_folder
        self._folder = cache_folder / "scripts"

    def add(self, kind: str, content: bytes) -> str:
        """Keep a file as a part, and return its name. `kind` is "data" or "package"."""
        return self._add(kind, b'"%s"' % b64encode(gzip.compress(content, mtime=0)))

    def add_program(self, expression: str) -> str:
        """Keep JavaScript as a part, and return its name."""
        return self._add("program", expression.encode())

    def _add(self, kind: str, payload: bytes) -> str:
        name = f"{kind}-{_digest(payload)}"
        if not self.has(name):
            script = b'(self.gdParts??={})["%s"]=%s' % (name.encode(), payload)
            try:
                write_whole(self.path(name), script)
            except OSError as error:
                cause = f"gdviz needs to write this page's scripts in {self.cache_folder}"
                raise OSError(f"{cause}: {error.strerror}") from None
        return name

    def add_data(self, data: object) -> str:
        """Keep what JSON can hold as a part, and return its name."""
        return self.add("data", json.dumps(data, separators=(",", ":"), allow_nan=False).encode())

    def path(self, name: str) -> Path:
        """Return a part's script."""
        return (self._folder if _is_made(name) else DIST / "parts") / f"{name}.js"

    def has(self, name: str) -> bool:
        """Say whether a part is there, and intact."""
        if not _is_made(name):
            return self.path(name).is_file()
        try:
            _, _, payload = self.path(name).read_bytes().partition(b"]=")
        except OSError:
            return False
        return name.endswith(_digest(payload))

    def prune(self, used: Collection[str]) -> None:
        """Remove the parts that have gone longest without use, beyond `MAX_STALE_BYTES`."""
        stale = []
        for path in self._folder.glob("*.js"):
            with suppress(OSError):  # another build may be doing the same
                if path.stem in used:
                    os.utime(path)
                else:
                    status = path.stat()
                    stale.append((status.st_mtime, status.st_size, path))
        room = MAX_STALE_BYTES
        for _, size, path in sorted(stale, reverse=True):
            room -= size
            if room < 0:
                with suppress(OSError):
                    path.unlink()


@cache
def about_pyodide() -> dict[str, Any]:
    """Return its `version`, the modules of its `stdlib`, and the `lock` file of its packages."""
    facts: dict[str, Any] = json.loads((DIST / "pyodide.json").read_bytes())
    return facts


def is_python(name: str) -> bool:
    """Say whether a part is of use only with the browser's Python."""
    return name in (*CORE, "editor", "numpy", "kit") or name.startswith("package-")


def weight(parts: Iterable[str]) -> int:
    """Return about how many bytes these parts take to download, from a server that compresses."""
    return sum(current_store().path(name).stat().st_size for name in set(parts)) * 3 // 4


def write_whole(path: Path, content: bytes) -> None:
    """Write a file of the cache. Another build sees all of it or none."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _is_made(name: str) -> bool:
    return name.startswith(("data-", "package-", "program-"))


def _digest(payload: bytes) -> str:
    return sha256(payload).hexdigest()[:16]


_store = Store(Path(".cache", "gdviz"))


def use_store(cache_folder: Path) -> None:
    """Say which course's page is running."""
    global _store
    _store = Store(cache_folder)


def current_store() -> Store:
    """Return the parts of the course whose page is running."""
    return _store
