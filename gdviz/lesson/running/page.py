"""The life of the process that runs one page."""

import builtins
import gc
import io
import multiprocessing
import os
import sys
from contextlib import suppress
from typing import NoReturn

from gdviz.lesson.running.builder import PageBuilder
from gdviz.lesson.running.cells import Cells
from gdviz.lesson.running.files import PageFiles
from gdviz.lesson.running.hooks import Hooks
from gdviz.lesson.running.jobs import Job, Outcome
from gdviz.lesson.running.processes import Log
from gdviz.lesson.running.tracebacks import Refusal, explain
from gdviz.lesson.running.tracking import Tracker


def run_page(job: Job, files: PageFiles) -> NoReturn:
    """Run a page's cells and end the process, whatever threads they have left running."""
    if sys.platform != "win32":
        os.setpgid(0, 0)  # so that the supervisor can stop what the page starts
    # Catching the descriptor, not sys.stdout, keeps what C libraries and subprocesses print.
    with files.printed.open("ab") as sink:
        os.dup2(sink.fileno(), 1)
    sys.stdout = open(1, "w", encoding="utf-8", errors="replace", newline="\n", closefd=False)  # noqa: SIM115
    builtins.input = _no_input
    with files.printed.open("rb") as printed:
        log = Log(files.log, job.timeout)
        tracker = Tracker(job)
        builder = PageBuilder(tracker, log, files.progress)
        cells = _kind_of_cells(job)(tracker, builder, printed, announce=log.begin_cell)
        Hooks(tracker)
        try:
            outcome = cells.run()
            if tracker.has_written:
                _flush_open_files()
            builder.finish()
        except BaseException as error:
            outcome = Outcome(mistake=explain(error, job, cells.line))
        log.fresh_time()
        with tracker.paused():
            outcome.remarks, outcome.uses = builder.remarks, tracker.of_page()
            files.write(outcome)
            for child in multiprocessing.active_children():
                child.kill()
    sys.stderr.flush()
    os._exit(0)


def _kind_of_cells(job: Job) -> type[Cells]:
    if not job.is_notebook:
        return Cells
    from gdviz.lesson.running.jupyter.cells import JupyterCells  # only they need IPython

    return JupyterCells


def _flush_open_files() -> None:
    """Finish the files that the page left open, as Python's usual exit would."""
    for thing in gc.get_objects():
        if type(thing) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            with suppress(ValueError):  # closed already
                thing.flush()


def _no_input(prompt: object = "") -> NoReturn:
    raise Refusal("input() has nobody to ask while a site is built. Write the value in the block")
