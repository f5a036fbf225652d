"""What a library supplies on each side. The browser's twins are in `gdviz/web/primitives/`."""

import csv
import io
import json
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray


def to_json(data: object) -> str:
    """Return plain data as compact JSON."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"), allow_nan=False)


#: Those who wait for a long computation. At build time nobody does.
progress_listeners: list[Callable[[float], None]] = []


def report_progress(fraction: float) -> None:
    """Tell a waiting learner how far a long computation has got."""
    for listener in progress_listeners:
        listener(fraction)


_last: dict[str, str] = {}


def remembered(key: str, make: Callable[[], str]) -> str:
    """Return `make()`, or what it gave last time if `key` is the same. It outlives a run."""
    if key not in _last:
        made = make()
        _last.clear()
        _last[key] = made
    return _last[key]


def rings_above(
    heights: list[float], width: int, levels: list[float]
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


def split_cells(text: str, separator: str) -> list[list[str]]:
    """Split delimited text into rows of cells, minding quotation marks."""
    try:
        return [row or [""] for row in csv.reader(io.StringIO(text), delimiter=separator)]
    except csv.Error as error:
        raise ValueError(f"The cells could not be split: {error}") from None
