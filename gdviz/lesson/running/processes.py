"""Starting and ending a process that runs an author's code, and what it does to be found out."""

import faulthandler
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from math import ceil
from multiprocessing.process import BaseProcess
from pathlib import Path

import psutil

from gdviz.lesson.mistakes import Mistake
from gdviz.lesson.running.jobs import Job
from gdviz.lesson.running.timer import LEAST_SHARE, Timer, family
from gdviz.lesson.running.tracebacks import last_words

# macOS has fork, but its system libraries, which NumPy uses, do not survive one.
START_METHOD = os.environ.get("GDVIZ_START_METHOD", "fork" if sys.platform == "linux" else "spawn")
CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
#: Seconds between checks on a process.
TICK = 0.1
#: Seconds that Python may take to start, which are not the author's.
_START = 30
_FRESH_TIME = b"fresh time\n"


class Log:
    """The inside of a watched process: it says where it is, even in a crash or a loop in C."""

    def __init__(self, path: Path, timeout: float) -> None:
        self._file = path.open("ab", buffering=0)
        self._timeout = timeout
        #: Where the cell in hand starts.
        self.line = 1
        faulthandler.enable(self._file)
        if sys.platform != "win32":
            faulthandler.register(signal.SIGUSR2, self._file, chain=True)
        self.fresh_time()

    def begin_cell(self, line: int) -> None:
        """Say which cell is in hand."""
        self.line = line
        self._file.write(b"cell %d\n" % line)

    def fresh_time(self) -> None:
        """Have the watcher start the timeout again."""
        self._file.write(_FRESH_TIME)
        if sys.platform == "win32":  # which has no signal to ask by
            faulthandler.dump_traceback_later(self._timeout, repeat=True, file=self._file)
        else:  # in case the watcher has been killed
            signal.alarm(ceil(_START + self._timeout / LEAST_SHARE))


class Watched:
    """The outside of a process that keeps a `Log`."""

    def __init__(self, job: Job, log: Path, target: Callable[..., object], *arguments: object):
        self._job, self._log = job, log
        self._heard = 0
        log.write_bytes(b"")
        context = multiprocessing.get_context(START_METHOD)
        self.process: BaseProcess = context.Process(target=target, args=arguments)  # type: ignore[attr-defined]
        self.process.start()
        assert self.process.pid
        self.pid = self.process.pid
        self._timer = Timer(self.pid, _START + job.timeout)

    def await_start(self) -> None:
        """Be patient until the process next asks for fresh time."""
        self._timer.restart(_START + self._job.timeout)

    def is_overdue(self) -> bool:
        """Say whether the process has had all its time."""
        with self._log.open("rb") as log:
            log.seek(self._heard)
            news = log.read()
        self._heard += len(news)
        if _FRESH_TIME in news:
            self._timer.restart(self._job.timeout)
        return self._timer.has_run_out()

    def interrupt(self, cause: str) -> Mistake:
        """End the process, and return `cause` as a mistake at the line that it had reached."""
        members = family(self.pid)
        if sys.platform != "win32" and self.process.is_alive():
            os.kill(self.pid, signal.SIGUSR2)
            self.process.join(2)
        self._kill(members)
        return self.last_words(cause)

    def last_words(self, cause: str | None = None) -> Mistake:
        """Describe the end of a process that gave no account of it."""
        log = self._log.read_text("ascii", "replace")
        return last_words(self._job, log, self.process.exitcode or 0, cause)

    def stop(self) -> None:
        """End the process, and any that it started."""
        self._kill(family(self.pid) if self.process.is_alive() else [])

    def _kill(self, members: list[psutil.Process]) -> None:
        self.process.kill()
        for member in members[1:]:
            with suppress(psutil.Error):
                member.kill()
        if sys.platform != "win32":  # a page leads a group, which holds its orphans too
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)
        self.process.join()


def overdue(job: Job) -> str:
    """Return the cause to give when time is up."""
    return f"still running after {job.timeout:g} s. If that is no endless loop, raise `timeout`"
