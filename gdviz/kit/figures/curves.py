"""The graph of a function, with gaps at its poles, its jumps and wherever it is undefined."""

from collections.abc import Callable

import numpy as np

from gdviz.kit.figures.plane import FAR, Plane, simplified, through
from gdviz.kit.figures.scales import Range, spaced
from gdviz.kit.text.values import Array

#: A function's heights at many x at once.
Heights = Callable[[Array], Array]

SAMPLES = 301


def graph(heights: Heights, plane: Plane) -> str:
    """Return the path data of a function across the whole plane."""
    across = np.linspace(plane.left, plane.right, SAMPLES)
    xs = sample_points(plane.x.span, plane.x.log)
    ys = heights(xs)
    defined = np.isfinite(ys)
    down = np.clip(plane.y.place(np.where(defined, ys, plane.y.low)), -FAR, FAR)
    jumps = np.abs(down[1:] - down[:-1])
    # A break is a leap larger than those beside it, which halving the interval does not shrink.
    beside = np.maximum(np.concatenate([jumps[1:], [0.0]]), np.concatenate([[0.0], jumps[:-1]]))
    gaps = np.where(defined, 0.0, 1.0)
    missing = gaps[1:] + gaps[:-1]
    suspects = np.arange(SAMPLES - 1)[missing + np.where(jumps >= np.maximum(beside, 30), 1, 0) > 0]
    cuts = [
        index + 1
        for index in suspects.tolist()
        if missing[index] > 0 or _leaps(heights, xs[index], xs[index + 1])
    ]
    pieces = [
        through(simplified(across[first:last], down[first:last]))
        for first, last in zip([0, *cuts], [*cuts, SAMPLES])
        if last - first > 1
    ]
    return "".join(pieces)


def sample_points(span: Range, log: bool = False) -> Array:
    """Return the x at which a curve is sampled."""
    xs: Array = spaced(span, np.linspace(0, 1, SAMPLES), log)
    return xs


def _leaps(heights: Heights, low: float, high: float) -> bool:
    sizes = []
    for _ in range(4):
        xs = np.linspace(low, high, 17)
        ys = heights(xs)
        if not np.all(np.isfinite(ys)):
            return True
        rises = np.abs(ys[1:] - ys[:-1])
        steepest = int(np.argmax(rises))
        sizes.append(rises[steepest])
        low, high = xs[steepest], xs[steepest + 1]
    return bool(sizes[-1] > sizes[0] / 2)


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
