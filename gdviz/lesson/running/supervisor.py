"""The process that starts each page's process, and stops those that will not stop themselves.

It imports what pages need once, so that a fork costs a page only its own work. It takes a folder,
reads the jobs there once its input closes, and writes a line several times a second with the
numbers of those that have finished. When that line has no reader, the build is over.
"""

import gc
import multiprocessing
import os
import pickle
import shutil
import signal
import sys
from collections import deque
from collections.abc import Container
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import wait
from pathlib import Path
from time import monotonic

from gdviz.lesson.running.jobs import MAX_OUTPUT, TOO_MUCH_OUTPUT, Job, Outcome
from gdviz.lesson.running.page import PageFiles, run_page
from gdviz.lesson.running.tracebacks import last_words

# macOS has fork, but its system libraries, which NumPy uses, do not survive one.
_START_METHOD = os.environ.get("GDVIZ_START_METHOD", "fork" if sys.platform == "linux" else "spawn")
_PRELOADED = ("gdviz.public", "contourpy", "numpy.ma")  # contourpy imports the last on first use
_TICK = 0.1
#: A page times itself, which leaves out a slow start. This is for one that has broken its timer.
_GRACE = 10


class _Running:
    """A page's process."""

    def __init__(self, job: Job, files: PageFiles) -> None:
        self.job, self.files = job, files
        self.deadline = monotonic() + job.timeout + _GRACE
        context = multiprocessing.get_context(_START_METHOD)
        self.process = context.Process(target=run_page, args=(job, files))  # type: ignore[attr-defined]
        self.process.start()

    def has_finished(self, ended: Container[object]) -> bool:
        """Once this is true, the process has gone and its outcome is on disk."""
        cause = None
        if self.process.sentinel in ended:
            self.process.join(_TICK)  # the sentinel is ready just before the exit status is
        if self.process.is_alive():
            if self.files.printed_size() > MAX_OUTPUT:
                cause = TOO_MUCH_OUTPUT
            elif monotonic() < self.deadline:
                return False
        timed_out = monotonic() >= self.deadline
        self.stop()
        if not self.files.outcome.exists():
            log = self.files.log.read_text("ascii", "replace") if self.files.log.exists() else ""
            mistake = last_words(self.job, log, self.process.exitcode, cause, timed_out)
            self.files.write(Outcome(mistake=mistake))
        return True

    def stop(self) -> None:
        """End the process, and on POSIX any that it started."""
        self.process.kill()
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.join()


def supervise(folder: Path) -> None:
    """Run the folder's jobs, as many at a time as there are cores."""
    if _START_METHOD == "fork":
        _preload()
    sys.stdin.read()
    if not (folder / "jobs").exists():
        shutil.rmtree(folder, ignore_errors=True)
        return
    waiting = deque(enumerate(pickle.loads((folder / "jobs").read_bytes())))
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    running: dict[int, _Running] = {}
    try:
        while waiting or running:
            while waiting and len(running) < cores:
                index, job = waiting.popleft()
                running[index] = _Running(job, PageFiles(folder / str(index)))
            ended = wait([page.process.sentinel for page in running.values()], _TICK)
            finished = [index for index, page in running.items() if page.has_finished(ended)]
            for index in finished:
                del running[index]
            if not _report(finished):
                shutil.rmtree(folder, ignore_errors=True)  # a build that was killed cannot
                break
    finally:
        for page in running.values():
            page.stop()


def _preload() -> None:
    gc.disable()
    for module in _PRELOADED:
        import_module(module)
    gc.freeze()  # a collection in a page would otherwise copy all of this memory
    gc.enable()


def _report(finished: list[int]) -> bool:
    """Tell the build which jobs have finished, and return whether it is still there."""
    try:
        os.write(sys.stdout.fileno(), " ".join([*map(str, finished), "\n"]).encode())
    except OSError:
        return False
    return True


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):  # on Windows, Ctrl-C reaches every process
        supervise(Path(sys.argv[1]))
    os._exit(0)  # the build is waiting, and taking NumPy apart is slow
