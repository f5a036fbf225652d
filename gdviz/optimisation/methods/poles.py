"""Telling a pole from a minimum: a search by values closes in on either alike."""

import math

import numpy as np

from gdviz.kit.figures.curves import peak
from gdviz.kit.text.labels import say
from gdviz.kit.text.values import Array, entries
from gdviz.optimisation.objective import Objective, place
from gdviz.optimisation.vectors import Point, length, point, vector


def is_pole(f: Objective, x: Point, error: Point) -> bool:
    """Whether f falls without limit towards a point within the tiny move `error` of x.

    Each tenfold approach to a minimum gains less than the last. To a pole, it gains as much.
    """
    for side in (-error, error):
        heights = [f(point(entries(vector(x) + side * 10**power))) for power in range(2, 6)]
        gains = [far - near for near, far in zip(heights, heights[1:])]
        unfading = all(inner > 0.9 * outer for inner, outer in zip(gains, gains[1:]))
        if unfading and gains[-1] > 0 and gains[0] > 1e-12 * abs(heights[0]):
            return True
    return False


def pole_near(f: Objective, x: Point, error: float) -> str:
    """Return the verdict of a search that stopped within about `error` of a pole, if it did."""
    if f.size > 1:  # A loss on data is never negative.
        return ""
    lowest, move = vector(x), math.inf
    for _ in range(8):
        before, earlier = lowest, move
        for axis in np.eye(len(lowest)):
            lowest = _lowest_along(f, lowest, 2 * error * axis)
        move = length(lowest - before)
        if 0.9 * earlier <= move < error / 10:  # It has arrived, or only creeps along a valley.
            break
    doubt = max(move, 1e-12 * max(length(lowest), error))
    return pole_at(f, x) if is_pole(f, lowest, doubt) else ""


def _lowest_along(f: Objective, x: Array, move: Array) -> Array:
    share = peak(lambda shares: -f.evaluate([a + b * shares for a, b in zip(x, move)]), -1, 1)
    return x + share * move


def pole_at(f: Objective, x: Point) -> str:
    """The verdict of a search that has closed in on a pole."""
    return say(
        "The search closed in on {place}, but that is no minimum: the function falls without limit "
        "there.",
        place=place(f, x),
    )
