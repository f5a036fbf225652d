"""Telling a minimum from a maximum, a saddle and a merely flat place, in any units."""

import math
from typing import Literal

import numpy as np

from gdviz.kit.figures.curves import peak
from gdviz.kit.text.values import Array, entries
from gdviz.optimisation.differences import Function
from gdviz.optimisation.objective import Classifier, Objective, losses_at
from gdviz.optimisation.vectors import (
    Point,
    eigenvalues,
    length,
    point,
    solve,
    unit_diagonal,
    vector,
)

Kind = Literal["minimum", "maximum", "saddle", "flat"]

#: A slope this small is tiny, if the loss's own units do not make it so.
TINY = 1e-8


def stationary_kind(f: Objective, x: Point, scale: Array, error: float) -> Kind:
    """Tell what a point is where the slope is tiny, or that is within `error` of the answer.

    Newton's steps look for the level point beside x: near, for each variable's `scale`. If the
    Hessian holds steady there, it decides. If it fades, as on x³ or x⁴, or there is no such point,
    as at a corner, the values round about do.
    """
    if no_minimum(f, x):
        return "flat"
    # Right on a corner, a formula's derivatives tell nothing of either side. A model's parameter
    # may be far smaller than its scale, if the data are in small units and its start was not.
    level = first = x + 1e-9 * (scale if f.size == 1 else x)
    units = unit_diagonal(_hessian(f, level))[1]

    def curvatures(hessian: Array) -> Array:
        return vector(eigenvalues(hessian / np.outer(units, units)))

    noise = 1e-6 if isinstance(f, Function) else 1e-13
    before, steady = 0 * scale, False
    for count in range(40):
        hessian = _hessian(f, level)
        bends = curvatures(hessian)
        # Later than this, it has faded until the steps were lost in rounding.
        steady = count < 7 and bool(np.all(np.abs(bends - before) + noise < np.abs(bends) / 10))
        move = None if steady else solve(hessian, vector(f.gradient(point(entries(level)))))
        if move is None:
            break
        level, before = level - move, bends
    # A slope can be tiny a long way from the level point, if the loss itself is small.
    reach = 1e-3 if steady and length(f.gradient(x)) <= TINY else 0.2
    if not np.all(np.abs(level - x) <= reach * scale + _blur(f, x, units)):
        level = vector(x)
    # The bend must also hold at x: beside 0, rounding alone levels sin x − x. And on the far side,
    # where a function in pieces, such as x|x|, can bend the other way.
    elif steady and all(
        np.all(curvatures(_hessian(f, at)) / bends > 0.01) for at in (x, 2 * level - first)
    ):
        return "minimum" if bends[0] > 0 else "maximum" if bends[-1] < 0 else "saddle"
    return _compare_neighbours(f, level, scale, error)


def no_minimum(f: Objective, x: Point) -> str:
    """Return the objective's own reason, if it has one, why it has no minimum to find."""
    return f.no_minimum(x) if isinstance(f, Classifier) else ""


def is_level(f: Objective, x: Point) -> bool:
    """Whether the slope at x is no more than rounding could account for."""
    hessian = _hessian(f, x)
    blur = _blur(f, x, unit_diagonal(hessian)[1])
    return bool(np.all(np.abs(f.gradient(x)) <= np.abs(np.diag(hessian)) * blur))


def _blur(f: Objective, x: Point, units: Array) -> Point:
    """Return how far rounding may misplace each coordinate, given the roots of their curvatures."""
    return 1e-12 * (length(units * x) + abs(f(x)) ** 0.5) / units


def _hessian(f: Objective, x: Point) -> Point:
    """Return the Hessian as a matrix, even in one variable."""
    return np.eye(1) * f.hessian(point(entries(x)))


def _compare_neighbours(f: Objective, x: Array, scale: Array, error: float) -> Kind:
    """Judge x by a small ring round it: if all of that is higher, a minimum lies inside."""
    here = losses_at(f, [x])[0]
    for share in (1e-3, 0.03):
        radii = share * scale + 2 * error
        changes = _ring(f, x, radii, here)
        fall, rise = -min(changes), max(changes)
        noise = 1e-15 * abs(here) + 1e-13 * (fall + rise)
        # Rings cannot surround a point in three variables.
        if len(x) < 3 and min(fall, rise) < -noise:
            if _turns_inside(f, x, share * scale, error, 1 if fall < 0 else -1):
                return "flat"
            return "minimum" if fall < 0 else "maximum"
        if min(fall, rise) > noise:
            # A fall that the slope accounts for is only the last of the way down.
            sloping = 2 * length(radii * f.gradient(point(entries(x))))
            return "saddle" if len(x) > 1 and min(fall, rise) > noise + sloping else "flat"
    return "flat"


def _turns_inside(f: Objective, x: Array, radii: Array, error: float, side: int) -> bool:
    """Whether smaller rings fall where the first rose, or with a `side` of −1 the reverse.

    A true fall shrinks with its ring, which rounding does not, and x's own slope cannot explain it.
    """
    here, slope, outer = losses_at(f, [x])[0], f.gradient(point(entries(x))), 0.0
    for power in range(1, 11):
        inner = radii / 4**power + 2 * error
        fall = max([-side * change for change in _ring(f, x, inner, here)])
        if 1e-15 * abs(here) + 2 * length(inner * slope) < fall < outer / 10:
            return True
        outer = fall
    return False


def _ring(f: Objective, x: Array, radii: Array, here: float) -> list[float]:
    """Return the loss's changes round x, sampled ever closer to where they might change sign."""
    axes = list(np.diag(radii))
    changes = [loss - here for loss in losses_at(f, [x - radii, x + radii])]
    side = np.sign(changes[0])

    def doubts(angles: Array) -> Point:
        ring = [c + a * np.cos(angles) + b * np.sin(angles) for c, a, b in zip(x, u, v)]
        found = f.evaluate(ring) - here
        changes.extend(entries(found))
        return -side * found

    for u, v in zip(axes, axes[1:]):  # noqa: B007 (`doubts` reads them)
        for quarter in range(4):
            peak(doubts, 1.6 * quarter, 1.6 * quarter + 1.6)
    # Where the loss has no value, it is neither higher nor lower.
    return [0 if math.isnan(change) else change for change in changes]
