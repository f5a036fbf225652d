"""Whose a file is, and on whose behalf the code in hand runs."""

import os
import site
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from types import CodeType
from typing import Literal

from gdviz.lesson.running.jobs import PACKAGE

_OURS = f"{PACKAGE}{os.sep}"
_PYTHONS = f"{Path(sysconfig.get_path('stdlib'))}{os.sep}"
_LIBRARIES = tuple(
    f"{Path(folder)}{os.sep}"
    for folder in (*site.getsitepackages(), site.getusersitepackages())
    # On Windows one of these is the environment itself, which may be the course's folder too.
    if folder != sys.prefix
)

Owner = Literal["gdviz", "library", "python", "author"]


def owner(path: str) -> Owner:
    """Say whose file this is. The first three may lie one inside the next."""
    if path.startswith(_OURS):
        return "gdviz"
    if path.startswith(_LIBRARIES):
        return "library"
    return "python" if path.startswith(("<", _PYTHONS)) else "author"


def is_authors(path: str) -> bool:
    """Say whether a file is the author's, as opposed to Python's, a package's or ours."""
    return owner(path) == "author"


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
