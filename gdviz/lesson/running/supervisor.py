"""The process that starts each page's process, and stops those that will not stop themselves.

It imports what pages need once, so that a fork costs a page only its own work. It takes a folder,
reads the jobs there once its input closes, and writes a line several times a second with the
numbers of those that have finished. When that line has no reader, the build is over.
"""

import gc
import os
import pickle
import shutil
import sys
from collections import deque
from collections.abc import Container
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import wait
from pathlib import Path

from gdviz.lesson.running.files import PageFiles
from gdviz.lesson.running.jobs import COLLECT_AFTER, MAX_OUTPUT, TOO_MUCH_OUTPUT, Job, Outcome
from gdviz.lesson.running.processes import CORES, START_METHOD, TICK, Watched, overdue

# contourpy imports the last on first use.
_PRELOADED = ("gdviz.lesson.running.page", "gdviz.public", "contourpy", "numpy.ma")


class _Running(Watched):
    """A page's process."""

    def __init__(self, job: Job, files: PageFiles) -> None:
        super().__init__(job, files.log, _run_page, job, files)
        self._files = files

    def has_finished(self, ended: Container[object]) -> bool:
        """Once this is true, the process has gone and its outcome is on disk."""
        if self.process.sentinel in ended:
            self.process.join(TICK)  # the sentinel is ready just before the exit status is
        if not self.process.is_alive():
            self.stop()
            mistake = None
        elif self._files.printed_size() > MAX_OUTPUT:
            mistake = self.interrupt(TOO_MUCH_OUTPUT)
        elif self.is_overdue():
            mistake = self.interrupt(overdue(self._job))
        else:
            return False
        if not self._files.outcome.exists():
            self._files.write(Outcome(mistake=mistake or self.last_words()))
        return True


def _run_page(job: Job, files: PageFiles) -> None:
    from gdviz.lesson.running.page import run_page  # a supervisor that cannot fork needs no NumPy

    run_page(job, files)


def supervise(folder: Path) -> None:
    """Run the folder's jobs, as many at a time as there are cores."""
    gc.set_threshold(COLLECT_AFTER)
    if START_METHOD == "fork":
        _preload(*_PRELOADED)
    sys.stdin.read()
    if not (folder / "jobs").exists():
        shutil.rmtree(folder, ignore_errors=True)
        return
    jobs: list[Job] = pickle.loads((folder / "jobs").read_bytes())
    if START_METHOD == "fork" and sum(job.is_notebook for job in jobs) > 1:
        _preload("gdviz.lesson.running.jupyter.cells")
    waiting = deque(enumerate(jobs))
    running: dict[int, _Running] = {}
    try:
        while waiting or running:
            while waiting and len(running) < CORES:
                index, job = waiting.popleft()
                running[index] = _Running(job, PageFiles(folder, index))
            ended = wait([page.process.sentinel for page in running.values()], TICK)
            finished = [index for index, page in running.items() if page.has_finished(ended)]
            for index in finished:
                del running[index]
            if not _report(finished):
                shutil.rmtree(folder, ignore_errors=True)  # a build that was killed cannot
                break
    finally:
        for page in running.values():
            page.stop()


def _preload(*modules: str) -> None:
    gc.disable()
    for module in modules:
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
