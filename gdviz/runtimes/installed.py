"""Whose a file is: an author's, Python's, a package's or ours."""

import os
import site
import sys
import sysconfig
from pathlib import Path
from typing import Literal

_OURS = f"{Path(__file__).parents[1]}{os.sep}"
_PYTHONS = f"{Path(sysconfig.get_path('stdlib'))}{os.sep}"
_LIBRARIES = tuple(
    f"{Path(folder)}{os.sep}"
    for folder in (*site.getsitepackages(), site.getusersitepackages())
    # On Windows one of these is the environment itself, which may be the course's folder too.
    # Pyodide has no folder for a user's packages.
    if folder and folder != sys.prefix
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
