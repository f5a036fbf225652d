"""On whose behalf the code in hand runs."""

import sys
from collections.abc import Iterator
from types import CodeType

from gdviz.runtimes.installed import Owner, owner


def callers(past: str) -> Iterator[CodeType]:
    """Yield the code that is running, from the inside out, but for that of the file `past`."""
    frame = sys._getframe(1)
    while frame.f_back:
        if frame.f_code.co_filename not in (past, __file__):
            yield frame.f_code
        frame = frame.f_back


def asker(past: str) -> Owner:
    """Say who has asked Python for what it is doing. A thread of Python's own is the author's."""
    owners = (owner(code.co_filename) for code in callers(past))
    return next((whose for whose in owners if whose != "python"), "author")
