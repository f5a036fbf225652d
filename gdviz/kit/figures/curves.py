"""The graph of a function, in branches that end at its poles, its jumps and its domain's edges."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from gdviz.kit.figures.plane import FAR, Plane, Position, simplified, through
from gdviz.kit.figures.scales import Range, spaced
from gdviz.kit.text.values import Array

#: A function's heights at many x at once.
Heights = Callable[[Array], Array]
Points = list[Position | None]

SAMPLES, MOST_SAMPLES = 301, 4801
#: Further down the page than any height.
NOWHERE = 1e300


def graph(heights: Heights, plane: Plane) -> str:
    """Return the path data of a function across the whole plane."""
    scale = plane.x
    xs = enough_points(heights, scale.span, scale.log)
    across = scale.place(xs)

    def downs(at: Array) -> Array:
        ys = heights(at)
        placed: Array = np.where(np.isfinite(ys), plane.y.place(ys), math.nan)
        return placed

    down = np.clip(downs(xs), -FAR, FAR)
    jumps = _rises(down)
    # A break may hide where the curve begins or ends, or in a leap larger than those beside it.
    beside = np.maximum(np.concatenate([jumps[1:], [0.0]]), np.concatenate([[0.0], jumps[:-1]]))

    def branch(ends: float, end: Points) -> str:
        inside = (xs > begins) & (xs < ends) & np.isfinite(down)
        points = simplified(across[inside], down[inside])
        return through(start + points + end) if points else ""

    data, begins = "", -math.inf
    start: Points = []
    for index in np.arange(len(jumps))[jumps >= np.maximum(beside, 10)].tolist():
        spacing = xs[index + 1] - xs[index]
        # The largest leap may be next to a pole, rather than across it.
        spare = spacing if jumps[index] < NOWHERE else 0
        edge = peak(lambda at: _rises(downs(at)), xs[index] - spare, xs[index + 1] + spare, 2)
        if not math.isnan(edge):  # A closer look did not shrink the leap.
            data += branch(edge - spacing / 1000, _limit(downs, plane, edge, -spacing))
            begins, start = edge + spacing / 1000, _limit(downs, plane, edge, spacing)
    return data + branch(math.inf, [])


def sample_points(span: Range, log: bool = False) -> Array:
    """Return the x at which a curve is first sampled."""
    xs: Array = spaced(span, np.linspace(0, 1, SAMPLES), log)
    return xs


def enough_points(heights: Heights, span: Range, log: bool) -> Array:
    """Return x close enough together that the curve between them is nearly straight."""
    shares: Any = np.linspace(0, 1, SAMPLES)
    while len(shares) < MOST_SAMPLES:
        # A probe in each interval, at places that no wave can keep time with.
        offsets = 0.5 + np.sin(np.arange(len(shares) - 1) ** 2) / 8
        probes = shares[:-1] + offsets * (shares[1:] - shares[:-1])
        ys, between = heights(spaced(span, shares, log)), heights(spaced(span, probes, log))
        ordered = np.sort(between[np.isfinite(between)]).tolist() or [0.0]
        low, high = ordered[len(ordered) // 50], ordered[-1 - len(ordered) // 50]
        misses = np.abs(ys[:-1] + offsets * (ys[1:] - ys[:-1]) - between)
        # A few are missed at any pole or jump, however close the samples.
        if len(misses[misses > (high - low) / 100 + 1e-9 * abs(high)]) < 16:
            break
        shares = np.sort(np.concatenate([shares, probes]))
    xs: Array = spaced(span, shares, log)
    return xs


def peak(scores: Heights, low: float, high: float, least: float = -math.inf) -> float:
    """Return where `scores` is highest, by sampling ever closer to that; NaN if under `least`.

    It may score each x, or each interval between them.
    """
    for _ in range(14):
        xs = np.linspace(low, high, 25)
        ys = scores(xs)
        at = int(np.argmax(np.where(np.isnan(ys), -math.inf, ys)))
        if ys[at] < least:
            return math.nan
        low, high = xs[max(at - 1, 0)], xs[min(at + 2, 24)]
    return low


def _rises(down: Array) -> Array:
    """Return the size of each step along a curve: largest where it begins or ends."""
    filled = np.where(np.isnan(down), NOWHERE, down)
    rises: Array = np.abs(filled[1:] - filled[:-1])
    return rises


def _limit(downs: Heights, plane: Plane, edge: float, side: float) -> Points:
    """Return the point that a curve makes for as it nears `edge` from one side.

    Too close, rounding would spoil its values, so where its moves form a geometric series the rest
    of that is summed. It is exact for a root, and has no end for a pole or a logarithm.
    """
    a, b, c, near = downs(edge + side / np.array([4, 32, 256, 2048]))
    with np.errstate(all="ignore"):
        ratio = (near - c) / (c - b)
        if abs(near - c) > 0.1 and abs((c - b) / (b - a) - ratio) < ratio / 10:
            near += (near - c) * (ratio / (1 - ratio) if ratio < 0.95 else math.inf)
    return [] if math.isnan(near) else [(plane.x.place(edge), min(max(near, -FAR), FAR))]


def usual_heights(heights: Heights, xs: Array) -> list[float]:
    """Return the lowest and highest of a curve's heights, leaving out the flanks of its poles."""
    ys = heights(xs)
    ordered: list[float] = np.sort(ys[np.isfinite(ys)]).tolist()
    if len(ordered) == 0 or not _has_pole(heights, xs):
        return ordered[:1] + ordered[-1:]
    tail = len(ordered) // 12
    low, high = ordered[tail], ordered[-1 - tail]
    return [max(ordered[0], low - (high - low) / 2), min(ordered[-1], high + (high - low) / 2)]


def _has_pole(heights: Heights, xs: Array) -> bool:
    """Say whether the largest height keeps growing as the samples close in on it."""
    # A sample may have fallen all but on the pole, and could not be bettered: avoid it.
    xs = (xs[1:] + 2.7 * xs[:-1]) / 3.7
    peaks = []
    for _ in range(4):
        sizes = np.abs(heights(xs))
        at = int(np.argmax(np.where(np.isfinite(sizes), sizes, 0.0)))
        peaks.append(sizes[at])
        xs = np.linspace(xs[max(at - 1, 0)], xs[min(at + 1, len(xs) - 1)], 32)
    return bool(peaks[-1] > 5 * peaks[0])
