"""What the build does for a page's widgets: `gdviz.widgets.builder.Builder`, in earnest."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from time import monotonic
from typing import Any

from gdviz.lesson.running.cache import Parts
from gdviz.lesson.running.jobs import Remark
from gdviz.lesson.running.processes import TICK, Log
from gdviz.lesson.running.tracking import Tracker
from gdviz.lesson.running.workers import CannotSend, Work, in_workers, muted
from gdviz.runtimes.parts import current_store
from gdviz.widgets.builder import Item, Value
from gdviz.widgets.page import current_page


class PageBuilder:
    """Lives in the page's process. The build reads `progress`, a file, when it reports."""

    def __init__(self, tracker: Tracker, log: Log, progress: Path) -> None:
        self.remarks: list[Remark] = []
        self._job = tracker.job
        self._tracker, self._log, self._progress = tracker, log, progress
        self._parts = Parts(self._job)
        self._reported = 0.0
        self._maps = 0

    def cached(self, inputs: bytes, compute: Callable[[], object]) -> Any:
        job, tracker = self._job, self._tracker
        # A handout shares this work with the full course.
        name = sha256(repr(replace(job, cells=(), solutions="")).encode() + inputs).hexdigest()
        with tracker.paused():
            entry = self._parts.read(name) if job.cache else None
            is_whole = entry and all(map(current_store().has, entry["carried"]))
        page = current_page()
        if entry and is_whole and tracker.is_unchanged(entry["uses"]):
            page.carry(*entry["carried"])
            for use in entry["uses"]:
                tracker.note(use)
            return entry["value"]
        with tracker.listening() as heard, page.parts_apart() as carried:
            value = json.loads(json.dumps(compute()))
        page.carry(*carried)
        if job.cache:
            with tracker.paused():
                uses = tracker.of_part(heard)
                self._parts.write(name, {"value": value, "uses": uses, "carried": sorted(carried)})
        return value

    def map(
        self, function: Callable[[Item], Value], items: Iterable[Item], doing: str
    ) -> Iterator[Value]:
        work = Work(function, list(items), self._log.line)
        self._maps += 1
        stem = self._progress.with_name(f"{self._progress.stem}-{self._maps}")

        def report(done: int) -> None:
            self.fresh_time()
            if monotonic() > self._reported + TICK:
                self._report(f"{doing}: {done} of {len(work.items)}")

        done = 0
        try:
            try:
                for value in in_workers(work, self._tracker, stem, report):
                    done += 1
                    yield value
            except CannotSend:
                for index in range(done, len(work.items)):
                    report(index)
                    with muted():
                        value = work.function(work.items[index])
                    yield value
        finally:
            self._report("")
            self.fresh_time()

    def inform(self, filename: str, line: int, message: str) -> None:
        self.remarks.append(Remark.at(self._job, filename, line, message))

    def fresh_time(self) -> None:
        self._log.fresh_time()

    def finish(self) -> None:
        """Forget what was cached for the page and is no longer asked for."""
        with self._tracker.paused():
            self._parts.prune()

    def _report(self, progress: str) -> None:
        self._reported = monotonic()
        with self._tracker.paused():
            self._progress.write_text(progress, "utf-8")
