"""What the build and the processes that run its pages tell each other."""

from dataclasses import dataclass, field
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Literal

from gdviz.lesson.mistakes import Mistake

PACKAGE = Path(__file__).parents[2]
#: From the folder of the site's configuration.
CACHE_FOLDER = Path(".cache", "gdviz")
#: Bytes that one page may print and show, all told.
MAX_OUTPUT = 20_000_000
TOO_MUCH_OUTPUT = f"the page's output passed {MAX_OUTPUT // 1_000_000} MB, which is the limit"

#: What came of a cell, as (kind, text). A block gives any number of "printed" and "html". An inline
#: value gives one: plain "text", "tex" to use as it is, or an "operand" that may need brackets.
Result = list[tuple[str, str]]


@dataclass(frozen=True)
class Cell:
    """A block, or an inline value in prose or in maths."""

    kind: Literal["block", "editable", "prose", "maths"]
    source: str
    #: No part of what the cell is, so that editing the prose above it runs nothing.
    line: int = field(repr=False, compare=False)
    #: In a removed solution. It runs, since later cells may need it, but leaves no trace.
    silent: bool = False
    session: str = ""
    workdir: str | None = None
    width: int = 0
    title: str | None = None


@dataclass(frozen=True)
class Job:
    """A page to run. Its `repr`, which keys the cache, holds all that can change the results."""

    path: str
    root: str
    cells: tuple[Cell, ...]
    labels: dict[str, str]
    solutions: str
    language: str
    macros: dict[str, str]
    python_packages: tuple[str, ...]
    timeout: float = field(repr=False)
    cache: bool = field(repr=False)


@dataclass
class Outcome:
    """What came of a page: a result for each cell and the HTML to end on, or else a mistake."""

    results: list[Result] = field(default_factory=list)
    program: str = ""
    #: The style sheets and scripts that its widgets need.
    assets: list[str] = field(default_factory=list)
    mistake: Mistake | None = None
    #: The `state` of each file and folder that the page used.
    files: dict[str, str] = field(default_factory=dict)


def state(path: str) -> str:
    """Return a digest of a file's content or a folder's names, or "" for what is not there."""
    place = Path(path)
    try:
        if place.is_dir():
            names = sorted(entry.name for entry in place.iterdir() if entry.name != "__pycache__")
            return sha256(repr(names).encode()).hexdigest()
        if place.is_file():
            with place.open("rb") as file:
                return file_digest(file, "sha256").hexdigest()
    except OSError:
        pass
    return ""


def package_sources() -> list[Path]:
    """Return gdviz's own Python files."""
    folders = (path for path in PACKAGE.iterdir() if (path / "__init__.py").is_file())
    return sorted([*PACKAGE.glob("*.py"), *(p for folder in folders for p in folder.rglob("*.py"))])
