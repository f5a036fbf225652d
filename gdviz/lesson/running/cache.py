"""What earlier builds computed. Anything amiss with an entry makes it a miss, and no worse."""

import json
import os
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any
from zlib import crc32

from gdviz.lesson.running.jobs import (
    CACHE_FOLDER,
    ENVIRONMENT,
    PACKAGE,
    Job,
    Outcome,
    Remark,
    package_sources,
)
from gdviz.lesson.running.uses import Survey
from gdviz.runtimes.parts import Store, write_whole

_BUILD_TIME_BUNDLES = ("*.js", "*.json", "primitives/*.js")


class Shelf:
    """Plain data by name, in a folder of the cache of the course at `root`."""

    def __init__(self, root: Path, folder: Path) -> None:
        self._root, self._folder = root, folder

    def read(self, name: str, inputs: str = "") -> Any:
        """Return what was written under `name`, if it is intact and came from the same inputs."""
        try:
            seal, _, body = self._path(name).read_bytes().partition(b"\n")
        except OSError:
            return None
        return json.loads(body) if seal == self._seal(inputs, body) else None

    def write(self, name: str, inputs: str, data: object) -> None:
        """Store plain data. Another build sees the old entry or the new, never a part of one."""
        body = json.dumps(data).encode()
        with suppress(OSError):
            if not (gitignore := self._root / CACHE_FOLDER / ".gitignore").exists():
                write_whole(gitignore, b"*\n")
            write_whole(self._path(name), self._seal(inputs, body) + b"\n" + body)

    def _path(self, name: str) -> Path:
        return self._folder / _file_name(name)

    def _seal(self, inputs: str, body: bytes) -> bytes:
        return sha256(ascii((self._software, inputs, crc32(body))).encode()).hexdigest().encode()

    @cached_property
    def _software(self) -> str:
        """A digest of Python's version, every installed package's, and gdviz's own code."""
        versions = {
            entry.name
            for folder in sys.path
            for pattern in ("*.dist-info", "*.egg-info")
            for entry in Path(folder).glob(pattern)
        }
        # Python reads these for itself, where no page is heard to.
        settings = [os.environ.get(name) for name in ("PYTHONPATH", "TZ")]
        digest = sha256(ascii((sys.version, sorted(versions), settings)).encode())
        bundles = PACKAGE / "web" / "dist"
        used = (path for pattern in _BUILD_TIME_BUNDLES for path in bundles.glob(pattern))
        for path in package_sources() + sorted(used):
            digest.update(path.read_bytes())
        return digest.hexdigest()


class Cache(Shelf):
    """The cache of the course at `root`, for one build. A page's entry replaces its last."""

    def __init__(self, root: Path) -> None:
        super().__init__(root, root / CACHE_FOLDER)
        self.scripts = Store(self._folder)

    def outcome(self, job: Job) -> Outcome | None:
        """Return the page's last outcome, if nothing that went into it has changed."""
        entry = self.read(job.path + job.solutions, repr(job)) if job.cache else None
        if not entry or not all(map(self.scripts.has, entry["parts"])):
            return None
        if self._survey.is_unchanged(entry["uses"]):
            return Outcome(**entry | {"remarks": [Remark(*parts) for parts in entry["remarks"]]})
        return None

    def keep(self, job: Job, outcome: Outcome) -> None:
        """Remember an outcome, unless the page failed or has opted out."""
        if job.cache and not outcome.mistake:
            self.write(job.path + job.solutions, repr(job), vars(outcome))

    def forget_gone_pages(self) -> None:
        """Remove the `Parts` of each page whose file has gone."""
        with suppress(OSError):
            for label in list(self._folder.glob("parts/*/.page")):
                if not Path(os.fsdecode(label.read_bytes())).exists():
                    shutil.rmtree(label.parent)

    def formulas(self, page: Path) -> "Formulas":
        """Return the page's typeset maths."""
        return Formulas(self, f"maths of {page}")

    @cached_property
    def _survey(self) -> Survey:
        """Not before it is needed, by when other plugins have set their variables."""
        return Survey(os.environ | ENVIRONMENT)


class Parts:
    """What one page has cached of its work, in a folder that also holds the page's path."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._folder = Path(job.root, CACHE_FOLDER, "parts", _file_name(job.path))
        self._store = Shelf(Path(job.root), self._folder)
        self._used: set[str] = set()

    def read(self, name: str) -> Any:
        """Return what was written under `name`, if it is intact."""
        self._used.add(_file_name(name))
        return self._store.read(name)

    def write(self, name: str, data: object) -> None:
        """Store plain data, in place of what `read` found."""
        self._store.write(name, "", data)
        with suppress(OSError):
            (self._folder / ".page").write_bytes(os.fsencode(self._job.path))

    def prune(self) -> None:
        """Remove what this page has not asked for."""
        with suppress(OSError):
            for entry in self._folder.iterdir():
                if not entry.name.startswith(".") and entry.name not in self._used:
                    entry.unlink()


def _file_name(name: str) -> str:
    return sha256(ascii(name).encode()).hexdigest()[:32]


class Formulas(dict[str, Sequence[str]]):
    """One page's typeset formulas. Saving keeps only those that were asked for."""

    def __init__(self, store: Cache, name: str) -> None:
        super().__init__(store.read(name) or {})
        self._store, self._name = store, name
        self._stored = set(self)
        self._used: dict[str, Sequence[str]] = {}

    def __getitem__(self, key: str) -> Sequence[str]:
        self._used[key] = super().__getitem__(key)
        return self._used[key]

    def save(self) -> None:
        """Write the formulas back, if they have changed."""
        if self._used.keys() != self._stored:
            self._store.write(self._name, "", self._used)
