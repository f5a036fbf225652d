"""The build's side of running pages: the cache first, and a supervisor for the rest."""

import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from gdviz.lesson.mistakes import Mistake
from gdviz.lesson.running.cache import Cache
from gdviz.lesson.running.files import PageFiles
from gdviz.lesson.running.jobs import ENVIRONMENT, Job, Outcome
from gdviz.lesson.running.uses import places

log = logging.getLogger("mkdocs.plugins.gdviz")

SECONDS_BETWEEN_REPORTS = 2


class Batch:
    """A supervisor process. It warms up at once, and then runs one list of jobs."""

    def __init__(self) -> None:
        self.jobs: list[Job] = []
        self._finished: set[int] = set()
        self._reported = monotonic()
        self.environment = os.environ | ENVIRONMENT
        self._folder = TemporaryDirectory(prefix="gdviz-", ignore_cleanup_errors=True)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "gdviz.lesson.running.supervisor", self._folder.name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=self.environment,
            start_new_session=True,  # it must outlive Ctrl-C or a kill, to stop the pages
        )

    def start(self, jobs: list[Job]) -> None:
        """Hand over the jobs, without waiting for the supervisor to be ready for them."""
        assert self._process.stdin
        self.jobs, self._reported = jobs, monotonic()
        sent = [replace(job, path=_in_utf8(job.path), root=_in_utf8(job.root)) for job in jobs]
        Path(self._folder.name, "jobs").write_bytes(pickle.dumps(sent))
        self._process.stdin.close()

    def outcome(self, index: int) -> Outcome:
        """Wait for one job."""
        assert self._process.stdout
        while index not in self._finished:
            line = self._process.stdout.readline()
            if not line:
                return Outcome(mistake=Mistake(1, "the process that runs the pages has stopped"))
            self._finished.update(map(int, line.split()))
            if monotonic() > self._reported + SECONDS_BETWEEN_REPORTS:
                self._reported = monotonic()
                for report in self._progress() or [self._waiting_for(index)]:
                    log.info(f"gdviz: {report}")
        outcome = self._files(index).read()
        outcome.uses = {_in_our_locale(use): state for use, state in outcome.uses.items()}
        return outcome

    def close(self) -> None:
        """Stop whatever is still running. The supervisor does that when nobody is listening."""
        assert self._process.stdin and self._process.stdout
        if not self.jobs:
            self._process.kill()
        self._process.stdin.close()
        self._process.stdout.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(timeout=10)
        self._folder.cleanup()

    def _files(self, index: int) -> PageFiles:
        return PageFiles(Path(self._folder.name), index)

    def _waiting_for(self, index: int) -> str:
        name = Path(self.jobs[index].path).name
        return f"{len(self._finished)} of {len(self.jobs)} pages have run; waiting for {name}"

    def _progress(self) -> list[str]:
        """Return what the pages that are at some long task say of it."""
        return [
            f"{Path(job.path).name}: {progress}"
            for index, job in enumerate(self.jobs)
            if index not in self._finished
            and (file := self._files(index).progress).exists()
            and (progress := file.read_text("utf-8", "replace"))
        ]


def _in_utf8(path: str) -> str:
    """Return a path as pages spell it, which differs where this process's locale is not UTF-8."""
    return os.fsencode(path).decode(errors="surrogateescape")


def _in_our_locale(path: str) -> str:
    return os.fsdecode(path.encode(errors="surrogateescape"))


class Runner:
    """Gives the outcome of each page of one build."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.cache = Cache(root)
        #: A batch that has warmed up, and will take the next jobs.
        self.spare: Batch | None = None
        #: Hears each line of information.
        self.inform: Callable[[str], None] = log.info
        #: Hears which files each page has used.
        self.on_use: Callable[[Iterable[str]], None] = lambda _: None
        self._batches: list[Batch] = []
        self._expected: dict[str, tuple[Job, Outcome | tuple[Batch, int]]] = {}

    def expect(self, jobs: Iterable[Job]) -> None:
        """Start on the jobs that the cache cannot answer, side by side and in this order."""
        missing: list[Job] = []
        for job in jobs:
            if outcome := self.cache.outcome(job):
                self._expected[job.path] = job, outcome
                continue
            if not missing:
                self._batches.append(self._next_batch())
            self._expected[job.path] = job, (self._batches[-1], len(missing))
            missing.append(job)
        if missing:
            self._batches[-1].start(missing)

    def is_running(self, path: Path) -> bool:
        """Say whether a page is expected, and the cache had no answer for it."""
        return str(path) in self._expected and isinstance(self._expected[str(path)][1], tuple)

    def outcome(self, job: Job) -> Outcome:
        """Return what came of a job, waiting for it if need be."""
        # Another plugin or a snippet may have changed the page since it was expected.
        if job.path not in self._expected or self._expected[job.path][0] != job:
            self.expect([job])
        _, outcome = self._expected.pop(job.path)
        if not isinstance(outcome, Outcome):
            batch, index = outcome
            outcome = batch.outcome(index)
            self.cache.keep(job, outcome)
        for remark in outcome.remarks:
            self.inform(remark.text(job))
        self.on_use(places(outcome.uses))
        return outcome

    def close(self) -> None:
        """End every process that was started, and the spare unless it has been taken back."""
        if self._batches:
            self.cache.forget_gone_pages()
        if self.spare:
            self._batches.append(self.spare)
            self.spare = None
        while self._batches:
            self._batches.pop().close()

    def _next_batch(self) -> Batch:
        spare, self.spare = self.spare, None
        if spare and spare.environment != os.environ | ENVIRONMENT:  # as a hook may have set
            spare.close()
            return Batch()
        return spare or Batch()
