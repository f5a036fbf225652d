"""Telling a minimum from a maximum, a saddle and a merely flat place."""

from typing import Literal

import numpy as np

from gdviz.kit.text.values import entries
from gdviz.optimisation.objective import Classifier, Objective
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


def stationary_kind(f: Objective, x: Point, smooth: bool) -> Kind:
    """Tell what a point is where the slope is tiny.

    The Hessian decides where f is `smooth` and clearly curved. Otherwise the nearby values do.
    """
    if no_minimum(f, x):
        return "flat"
    slope = length(f.gradient(x))
    if smooth:
        hessian = f.hessian(x)
        curvatures = eigenvalues(hessian)
        # Just off the floor of a curved valley, the loss bends down by about as much as it slopes.
        bends_down = -curvatures[0] * (1 + length(x)) > 100 * slope
        if len(curvatures) > 1:
            curvatures = eigenvalues(unit_diagonal(hessian)[0])
        low, high = curvatures[0], curvatures[-1]
        noise = 1e-10 * max(-low, high)
        if low < -noise and high > noise and bends_down:
            return "saddle"
        if low > noise or high < -noise:
            if _levels_off(f, x, hessian):
                return "flat"
            return "minimum" if low > 0 else "maximum"
    return _compare_neighbours(f, x, slope)


def no_minimum(f: Objective, x: Point) -> str:
    """Return the objective's own reason, if it has one, why it has no minimum to find."""
    return f.no_minimum(x) if isinstance(f, Classifier) else ""


def _levels_off(f: Objective, x: Point, hessian: Point) -> bool:
    """Whether the slope fades without changing sign, as on x³ near 0 or e⁻ˣ far out."""
    slope = f.gradient(x)
    move = solve(hessian, slope)
    if move is None or length(move) < 1e-7 * (1 + length(x)):
        return False
    # A slope can be tiny a long way from the turning point, if the loss itself is small.
    if length(slope) < 1e-6 and length(move) > 0.05 * (1 + length(x)):
        return True
    # Near a true turning point, a few of Newton's steps at once overshoot it.
    before = np.sum(slope * move)
    return all(before * np.sum(f.gradient(x - times * move) * move) >= 0 for times in (3, 20))


def _compare_neighbours(f: Objective, x: Point, slope: float) -> Kind:
    centre = vector(x)
    axes = list(np.eye(len(centre)))
    pairs = list(zip(axes, axes[1:]))
    here = f(x)
    noise = 1e-15 * abs(here)
    higher, lower = 0, 0
    directions = axes + [a + b for a, b in pairs] + [a - b for a, b in pairs]
    for direction in directions:
        for side in (-0.01, 0.01):
            move = side * direction * (1 + np.abs(centre))
            change = f(point(entries(centre + move))) - here
            # A fall that the slope accounts for is only the last of the way down.
            if change > noise:
                higher += 1
            elif change < -noise - 2 * slope * length(move):
                lower += 1
    if higher == 2 * len(directions):
        return "minimum"
    if lower == 2 * len(directions):
        return "maximum"
    return "saddle" if higher > 0 and lower > 0 and len(centre) > 1 else "flat"
