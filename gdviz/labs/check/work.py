"""Counting the work that Python does, so that a costly state is given up alike on any machine."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from types import FrameType
from typing import Any

from gdviz.runtimes.installed import is_authors

#: A call counts as this many lines, since the lines of a library's functions are not counted.
CALL = 5


class TooMuchWork(BaseException):
    """Ends a run at its limit. An author's `except Exception` does not swallow it."""


class Work:
    """How much was done: lines of the author's code, and calls to any Python function."""

    done = 0
    #: Starts the count again, once what is only preparation is over.
    restart: Callable[[], None]


@contextmanager
def counted(limit: float) -> Iterator[Work]:
    """Count the work inside, and raise `TooMuchWork` from there once it passes `limit`."""
    done, work = 0, Work()
    has_lines = cache(is_authors)

    def on_line(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal done
        done += 1
        if done > limit:
            raise TooMuchWork

    def on_call(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal done
        done += CALL
        if done > limit:
            raise TooMuchWork
        return on_line if has_lines(frame.f_code.co_filename) else None

    def restart() -> None:
        nonlocal done
        done = 0

    before, work.restart = sys.gettrace(), restart
    sys.settrace(on_call)
    try:
        yield work
    finally:
        sys.settrace(before)
        work.done = done
