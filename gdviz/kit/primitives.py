"""What a library supplies on each side. The browser's twins are in `gdviz/web/primitives/`."""

import csv
import dis
import io
import json
import warnings
import zlib
from collections.abc import Callable
from contextlib import suppress
from types import FunctionType
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")


def to_json(data: object) -> str:
    """Return plain data as compact JSON."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"), allow_nan=False)


#: Those who wait for a long computation. At build time nobody does.
progress_listeners: list[Callable[[float], None]] = []


def report_progress(fraction: float) -> None:
    """Tell a waiting learner how far a long computation has got."""
    for listener in progress_listeners:
        listener(fraction)


#: The most drawings that are remembered, as in the browser.
MOST_REMEMBERED = 16
_drawings: dict[tuple[bytes | str, ...], str] = {}


def remembered(key: list[Any], make: Callable[[], str]) -> str:
    """Return `make()`, or what it lately gave for an equal `key`. It outlives a run.

    The key is of text, numbers and vectors, and must hold everything that `make` depends on.
    """
    known = tuple(it if isinstance(it, str) else np.asarray(it, float).tobytes() for it in key)
    _drawings[known] = _drawings.pop(known) if known in _drawings else make()
    if len(_drawings) > MOST_REMEMBERED:
        del _drawings[next(iter(_drawings))]
    return _drawings[known]


def reused(key: list[Any], make: Callable[[], T]) -> T:
    """Return `make()`, which the browser's twin remembers for a lab's next moves.

    It is for what Python can afford to make again, and so the check also tests the `key`. That is
    of text, numbers, None and lists. Lists come back as copies, and records are shared.
    """
    return make()


def rings_above(
    heights: NDArray[np.float64], width: int, levels: list[float]
) -> list[list[NDArray[np.float64]]]:
    """Outline, for each level, where a row-major grid is above it, as rings of (column, row)."""
    from contourpy import contour_generator

    grid: NDArray[np.float64] = np.reshape(heights, (-1, width))
    generator = contour_generator(z=grid, fill_type="OuterOffset")
    return [
        [
            points[start:end]
            for points, offsets in zip(*generator.filled(level, np.inf))
            for start, end in zip(offsets, offsets[1:])
        ]
        for level in levels
    ]


def attempt(action: Callable[[], object]) -> None:
    """Do `action`, but give up in silence if it raises or warns of anything at all."""
    with np.errstate(all="ignore"), warnings.catch_warnings(action="error"), suppress(Exception):
        action()


def watching(fs: list[Any], user: str) -> Callable[[], None]:
    """Return a check that the numbers which these functions read are still as they are now.

    A browser cannot look into a function, and its twin leaves this to the build.
    """
    before = [dict(_numbers_read(f)) for f in fs]

    def check() -> None:
        for f, old in zip(fs, before):
            for name, value in _numbers_read(f):
                if old.get(name, value) != value:
                    raise ValueError(
                        f"{name} has changed since a {user} was made of a function that reads it. "
                        f"Give the function its own, as in lambda x, {name}={name}: …"
                    )

    return check


def _numbers_read(function: Callable[[Any], Any]) -> list[tuple[str, int]]:
    """Return a checksum of each number or array that a function only reads from around it."""
    if not isinstance(function, FunctionType):
        return []
    steps = [(step.opname, step.argval) for step in dis.get_instructions(function)]
    around = {name: function.__globals__.get(name) for op, name in steps if op == "LOAD_GLOBAL"}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
        with suppress(ValueError):  # It has no value yet.
            around[name] = cell.cell_contents
    written = [name for op, name in steps if op in ("STORE_GLOBAL", "STORE_DEREF")]
    return [
        (name, zlib.crc32(np.asarray(value, dtype=float).tobytes()))
        for name, value in around.items()
        if isinstance(value, (int, float, np.number, np.ndarray))
        and np.asarray(value).dtype.kind in "iuf"
        and name not in written
    ]


def check_takes_one(function: Callable[[Any], Any]) -> None:
    """Refuse a function of several arguments. The browser's twin leaves that to the build."""
    if not isinstance(function, FunctionType):
        return
    if function.__code__.co_argcount - len(function.__defaults__ or ()) > 1:
        raise TypeError(
            "a function to draw takes one argument: for two variables, a pair, "
            "as in lambda p: p[0] * p[1]"
        )


def split_cells(text: str, separator: str) -> list[list[str]]:
    """Split delimited text into rows of cells, minding quotation marks."""
    try:
        return [row or [""] for row in csv.reader(io.StringIO(text), delimiter=separator)]
    except csv.Error as error:
        raise ValueError(f"The cells could not be split: {error}") from None


def split_columns(lines: list[str], separator: str, numeric: list[bool]) -> list[Any]:
    """Split lines into columns of numbers or of text, or give none if any line does not fit."""
    kinds = np.dtype([("", float if is_numeric else object) for is_numeric in numeric])
    try:
        rows = np.loadtxt(lines, kinds, None, separator, ndmin=1, quotechar='"')
    except (TypeError, ValueError):
        return []
    columns = [rows[name] for name in kinds.names or ()]
    return [it if is_numeric else it.tolist() for it, is_numeric in zip(columns, numeric)]
