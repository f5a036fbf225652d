"""One function of many items, in processes that a page starts and watches."""

import os
import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from multiprocessing import Pipe
from multiprocessing.connection import Connection, wait
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from gdviz.lesson.mistakes import Mistake
from gdviz.lesson.running.cells import open_page
from gdviz.lesson.running.hooks import Hooks
from gdviz.lesson.running.jobs import Job
from gdviz.lesson.running.processes import CORES, START_METHOD, TICK, Log, Watched, overdue
from gdviz.lesson.running.tracebacks import Refusal, explain
from gdviz.lesson.running.tracking import Tracker
from gdviz.widgets.builder import PlainBuilder
from gdviz.widgets.output import display_with
from gdviz.widgets.page import current_page


class CannotSend(Exception):
    """Work that cannot be taken to a process which is not a copy of the page's."""


@dataclass
class Work:
    function: Callable[[Any], Any]
    items: Sequence[object]
    #: Where a mistake is put that never passes through the lesson's own code.
    line: int


@dataclass
class _Reply:
    value: object = None
    mistake: Mistake | None = None
    uses: set[str] = field(default_factory=set)


def in_workers(
    work: Work, tracker: Tracker, stem: Path, on_wait: Callable[[int], None]
) -> Iterator[Any]:
    """Yield the values in order. `on_wait` hears how many are done, several times a second."""
    parcel = (work, tracker) if START_METHOD == "fork" else _packed(work)
    waiting = iter(range(len(work.items)))
    replies: dict[int, _Reply] = {}
    workers: list[_Worker] = []
    try:
        with tracker.paused(), _without_main():
            for number in range(min(CORES, len(work.items))):
                workers.append(_Worker(tracker.job, stem.with_suffix(f".{number}"), parcel))
        for index in range(len(work.items)):
            while index not in replies:
                with tracker.paused():
                    _exchange(workers, waiting, replies)
                on_wait(index + len(replies))
            reply = replies.pop(index)
            for use in reply.uses:
                tracker.note(use)
            if reply.mistake:
                raise Refusal(reply.mistake.message, reply.mistake.line)
            yield reply.value
    finally:
        with tracker.paused():
            for worker in workers:
                worker.watched.stop()


@contextmanager
def muted() -> Iterator[None]:
    """Drop what is printed or shown, by C libraries and subprocesses too."""
    sys.stdout.flush()
    page_output, page_display = os.dup(1), display_with(lambda _: None)
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 1)
    try:
        yield
    finally:
        sys.stdout.flush()
        os.dup2(page_output, 1)
        os.close(page_output)
        display_with(page_display)


class _Worker:
    """A process that is sent an item's index, and sends back a `_Reply`."""

    def __init__(self, job: Job, log: Path, parcel: tuple[Work, Tracker] | bytes) -> None:
        self.pipe, theirs = Pipe()
        self.watched = Watched(job, log, _serve, job, log, parcel, theirs)
        theirs.close()
        self.index: int | None = None
        self._job = job

    def start_on(self, index: int) -> None:
        self.index = index
        self.watched.await_start()
        with suppress(OSError):  # it has died, as `reply` will find
            self.pipe.send(index)

    def reply(self) -> _Reply | None:
        """Return what came of the item in hand, once anything has."""
        try:
            if self.pipe.poll():
                reply: _Reply | CannotSend = self.pipe.recv()
                if isinstance(reply, CannotSend):
                    raise reply
                return reply
        except (EOFError, OSError):
            self.watched.process.join(1)
            return _Reply(mistake=self.watched.last_words())
        if self.watched.is_overdue():
            return _Reply(mistake=self.watched.interrupt(overdue(self._job)))
        return None


def _exchange(workers: list[_Worker], waiting: Iterator[int], replies: dict[int, _Reply]) -> None:
    """Give out items, and wait a moment for replies. A failure leaves the rest undone."""
    has_failed = any(reply.mistake for reply in replies.values())
    for worker in workers:
        if worker.index is None and not has_failed and (index := next(waiting, None)) is not None:
            worker.start_on(index)
    wait([worker.pipe for worker in workers if worker.index is not None], TICK)
    for worker in workers:
        if worker.index is not None and (reply := worker.reply()):
            replies[worker.index], worker.index = reply, None


def _packed(work: Work) -> bytes:
    try:
        parcel = pickle.dumps(work)
    except Exception as error:
        raise CannotSend from error
    if b"IPython." in parcel:  # `display` needs the page's own shell, as the notebook has set it up
        raise CannotSend
    return parcel


@contextmanager
def _without_main() -> Iterator[None]:
    """Hide the lesson from `spawn`, which would run its Markdown as a script."""
    main = sys.modules["__main__"]
    if START_METHOD != "fork":
        sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


def _serve(
    job: Job, log_path: Path, parcel: tuple[Work, Tracker] | bytes, pipe: Connection
) -> NoReturn:
    """The life of a worker, which the page ends."""
    with muted(), suppress(EOFError, OSError):
        if isinstance(parcel, bytes):
            tracker = Tracker(job)
            Hooks(tracker)
            open_page(tracker, PlainBuilder())
        else:
            work, tracker = parcel
            current_page().builder = PlainBuilder()
        with tracker.paused():
            log = Log(log_path, job.timeout)
        with tracker.listening() as uses:
            if isinstance(parcel, bytes):
                try:
                    work = pickle.loads(parcel)
                except Exception:  # it names something that only the page has
                    pipe.recv()
                    pipe.send(CannotSend())
                    os._exit(0)
            tracker.resume()
            while True:
                log.begin_cell(work.line)
                index = pipe.recv()
                log.fresh_time()
                pipe.send_bytes(_pickled_reply(work, index, uses, job))
                uses.clear()
    os._exit(0)


def _pickled_reply(work: Work, index: int, uses: set[str], job: Job) -> bytes:
    try:
        return pickle.dumps(_Reply(work.function(work.items[index]), uses=uses))
    except BaseException as error:
        return pickle.dumps(_Reply(mistake=explain(error, job, work.line), uses=uses))
