"""Noting the files beside a lesson that a lab reads as it runs, which have to go with it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from gdviz.runtimes.installed import is_authors

#: Code and lessons may hold solutions. Other files are data, which the lab reaches.
_PRIVATE = (".md", ".markdown", ".py", ".pyc", ".ipynb")

_listening: list[set[str]] = []


@contextmanager
def noting_files(names: set[str]) -> Iterator[None]:
    """Add to `names` each data file that is read meanwhile, relative to the lesson."""
    _start_listening()
    _listening.append(set())
    try:
        yield
    finally:
        for path in (Path(each).resolve() for each in _listening.pop()):
            if path.is_relative_to(Path.cwd()) and is_authors(str(path)) and path.is_file():
                name = path.relative_to(Path.cwd())
                is_hidden = any(step.startswith(".") for step in name.parts)
                names.update([] if is_hidden or path.suffix in _PRIVATE else [name.as_posix()])


@cache
def _start_listening() -> None:
    def hear(event: str, arguments: tuple[Any, ...]) -> None:
        if _listening and event == "open" and not isinstance(arguments[0], int):
            _listening[-1].add(os.fsdecode(arguments[0]))

    sys.addaudithook(hear)
