"""Calling a Python function on many points at once, where that gives the same values."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from gdviz.kit.primitives import attempt, check_takes_one
from gdviz.kit.text.values import Array


def at_once(
    function: Callable[[Any], Any], singly: Callable[[Any], Any], columns: Sequence[Any]
) -> Any:
    """Return a function's values at many points from one call, or None if it takes no arrays.

    Many only seem to, as `np.linalg.norm` does, so its answers must be those that `singly` gives
    for some of the points.
    """
    check_takes_one(function)
    points = np.array(columns, dtype=float)
    count = points.shape[1]
    if count < 20:
        return None
    some = [round(share * (count - 1)) for share in (0, 0.19, 0.43, 0.71, 1)]
    known = [singly(points[:, at]) for at in some]
    # The coordinates in rows, as for `x, y = p`, or in columns, as for a fitted model.
    layouts: list[Any] = [lambda p: p[0]] if len(points) == 1 else [lambda p: p, lambda p: p.T]
    for layout in layouts:
        # A few first, as `p.T @ A @ p` would make a huge matrix of them all.
        if not _agree(_tried(function, layout(np.array([row[some] for row in points]))), known):
            continue
        # A test such as `np.linalg.norm(p) < 1` fails for most batches, but holds for an empty one.
        of_none = _tried(function, layout(points[:, :0]))
        if of_none is not None and of_none.size > 0:
            continue
        values = _tried(function, layout(points.copy()))
        if values is not None and values.shape == (count, *np.shape(known[0])):
            more = _telling(points, values if values.ndim == 1 else values[:, 0])
            if _agree(values[some + more], known + [singly(points[:, at]) for at in more]):
                return values
    return None


def _telling(points: Array, values: Array) -> list[int]:
    """Choose points to check: the extremes, the nearest to the origin, and a scatter of others."""
    sizes, count = np.where(np.isnan(values), 0.0, values), len(values)
    # Multiples of the golden ratio fall evenly, and in step with no grid's rows.
    scatter = [int(k * 0.618034 % 1 * count) for k in range(1, int(math.sqrt(count) / 2))]
    nearest = np.argmin(sum([np.abs(row) for row in points]))
    return [int(np.argmin(sizes)), int(np.argmax(sizes)), int(nearest), *scatter]


def _tried(function: Callable[[Any], Any], points: Array) -> Any:
    """Return real values with a row for each point, or None, whatever the function does."""
    found: list[Array] = []
    attempt(lambda: found.append(np.array(function(points), dtype=float).T))
    return found[0] if found else None


def _agree(values: Any, known: list[Any]) -> bool:
    wanted = np.array(known, dtype=float)
    if values is None or values.shape != wanted.shape:
        return False
    sizes = np.where(np.isfinite(wanted), np.abs(wanted), 0.0)
    with np.errstate(all="ignore"):
        typical = np.sort([np.sum(size) for size in sizes])[(len(sizes) - 1) // 2]
        close = np.abs(values - wanted) <= 1e-9 * sizes + 1e-12 * typical
    return bool(np.all(close | (values == wanted) | (np.isnan(values) & np.isnan(wanted))))
