"""The record of what a page has used, from which the cache knows when it is out of date."""

import os
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from gdviz.lesson.running.jobs import CACHE_FOLDER, Job
from gdviz.lesson.running.uses import ANYTHING, Survey
from gdviz.runtimes.installed import is_authors


class Tracker:
    """Takes the uses of `uses.py`, and "writes PATH". Packages are left to their versions."""

    def __init__(self, job: Job) -> None:
        self.job = job
        #: Each use's state when the page first came to it, or None if that was the page's doing.
        self._states: dict[str, str | None] = {}
        self._written: set[str] = set()
        self._environment = dict(os.environ)
        self._ignored: tuple[str, ...] = ("/dev/", "/proc/", "/sys/")
        self.ignore(str(Path(job.root, CACHE_FOLDER)))
        self._listeners: list[set[str]] = []
        self._thread = threading.local()

    @property
    def has_written(self) -> bool:
        """Whether the page has opened any of the author's files to write."""
        return bool(self._written)

    @property
    def is_paused(self) -> bool:
        """Whether this thread is doing work of ours."""
        return getattr(self._thread, "paused", False)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Note nothing of this thread. The page's other threads may go on reading."""
        before, self._thread.paused = self.is_paused, True
        try:
            yield
        finally:
            self._thread.paused = before

    def resume(self) -> None:
        """End a pause for good, in a fork that was made during one."""
        self._thread.paused = False

    @contextmanager
    def listening(self) -> Iterator[set[str]]:
        """Gather all that is noted meanwhile, new to the page or not."""
        self._listeners.append(set())
        try:
            yield self._listeners[-1]
        finally:
            self._listeners.pop()

    def ignore(self, folder: str) -> None:
        """Leave out a folder that is ours, or lasts no longer than the page."""
        self._ignored += (folder,)

    def note_path(self, kind: str, place: str | bytes | os.PathLike[str]) -> None:
        """Record a use of a file or folder, whether or not it exists."""
        path = os.path.abspath(os.fsdecode(place))  # noqa: PTH100
        # IPython asks whether any text that it is to display is a file's name.
        if len(path) > 1000 or any(len(os.fsencode(name)) > 255 for name in Path(path).parts):
            return
        if is_authors(path + os.sep) and not path.startswith(self._ignored):
            self.note(f"{kind} {path}")

    def note(self, use: str) -> None:
        """Record a use."""
        for heard in self._listeners:
            heard.add(use)
        kind, _, name = use.partition(" ")
        if kind == "writes":
            self._written.add(name)
        elif use not in self._states:
            is_own = name in self._written
            self._states[use] = None if is_own else self._state(use, self._environment)

    def of_page(self) -> dict[str, str]:
        """Return the state of what was read as it was then, and of what was written now."""
        written = (f"content {path}" for path in list(self._written))
        read = {use: was for use, was in self._states.copy().items() if was is not None}
        return {use: self._state(use, {}) for use in written} | read

    def of_part(self, heard: set[str]) -> dict[str, str]:
        """Return the states on which some work depends, as it has just left them.

        Besides what it was heard to use, it may draw on a module, a connection or a memo that
        holds something which the page read earlier.
        """
        earlier = self._states.keys() - {ANYTHING}
        states = {}
        for noted in earlier | heard:
            kind, _, name = noted.partition(" ")
            use = f"content {name}" if kind == "writes" else noted
            page_may_alter = kind == "variable" or name in self._written
            was = None if page_may_alter else self._states[use]
            states[use] = self._state(use, os.environ) if was is None else was
        return states

    def is_unchanged(self, states: Mapping[str, str]) -> bool:
        """Say whether what `of_part` once gave still holds."""
        with self.paused():
            return Survey(os.environ).is_unchanged(states)

    def _state(self, use: str, environment: Mapping[str, str]) -> str:
        with self.paused():
            return Survey(environment).state(use)
