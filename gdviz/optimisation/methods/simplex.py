"""Nelder and Mead's search, which tumbles a simplex downhill using only values of the function."""

import math

import numpy as np

from gdviz.kit.figures.marks import dots, line
from gdviz.kit.text.labels import say
from gdviz.kit.text.values import Array, entries
from gdviz.optimisation.methods.meter import Meter
from gdviz.optimisation.methods.method import Update, Updates, method, step
from gdviz.optimisation.methods.poles import is_pole, pole_at
from gdviz.optimisation.vectors import Point, length, point, vector

Corner = tuple[float, Array]


@method(name="Nelder–Mead", region="simplex")
def nelder_mead(f: Meter, x: Point) -> Updates:
    """Move the worst corner w to c + t(c − w), where c is the centre of the others.

    Reflect (t = 1); if that is the best yet, try to expand (t = 2); if it is still the worst,
    contract (t = ±½); if that fails too, shrink every corner halfway to the best. x is the best
    corner, and the error is its distance from the furthest. It draws its simplex.
    """
    corners = first_simplex(f, vector(x))
    update = with_simplex(x, corners, "", f)
    yield update
    tiny = 1e-6 * (update.error or 0)
    while True:
        corners = sorted(corners, key=lambda each: each[0])
        best, runner_up, worst = corners[0], corners[-2], corners[-1]
        centre = sum([each[1] for each in corners[:-1]]) / (len(corners) - 1)
        away = centre - worst[1]
        new, move = corner(f, centre + away), say("reflect")
        if new[0] < best[0]:
            further = corner(f, centre + 2 * away)
            if further[0] < new[0]:
                new, move = further, say("expand")
        elif new[0] >= runner_up[0]:
            to_beat = min(new[0], worst[0])
            side = 0.5 if new[0] < worst[0] else -0.5
            new, move = corner(f, centre + side * away), say("contract")
            if new[0] >= to_beat:
                shrunk = [corner(f, (best[1] + each[1]) / 2) for each in corners[1:]]
                corners, new, move = [best, *shrunk], shrunk[-1], say("shrink")
        corners[-1] = new
        update = with_simplex(min(corners, key=lambda each: each[0])[1], corners, move, f)
        if (update.error or 0) < tiny:
            if is_pole(f.f, update.x, corners[-1][1] - corners[0][1]):
                return pole_at(f.f, point(entries(update.x)))
            tiny = 0
        yield update


def corner(f: Meter, x: Array) -> Corner:
    """Pair x with its loss. Where that is undefined, the corner counts as the worst possible."""
    loss = f(x)
    return (math.inf if math.isnan(loss) else loss, x)


def first_simplex(f: Meter, x: Array) -> list[Corner]:
    """Return x and a corner along each axis: 5% further out, as in SciPy, but at least 0.05.

    That least is smaller for a start that is itself in small units, if the loss can tell.
    """
    first = corner(f, x)

    def simplex(least: float) -> list[Corner]:
        reach = np.where(x < 0, -0.05, 0.05) * np.maximum(np.abs(x), least)
        return [first, *[corner(f, x + offset) for offset in np.diag(reach)]]

    if 0 < length(x) < 0.01:
        small = simplex(100 * length(x))
        if any(abs(each[0] - first[0]) > 1e-4 * abs(first[0]) for each in small):
            return small
    return simplex(1)


def with_simplex(x: Point, corners: list[Corner], move: str, f: Meter) -> Update:
    """Show the simplex, where there is a picture to show it on, and name the move that made it."""
    size = max([length(each[1] - x) for each in corners])
    marks = []
    if len(corners) < 4:
        # In one variable, the second entry is the loss.
        ring = [[*entries(at), loss] for loss, at in [*corners, corners[0]]]
        across, up = [each[0] for each in ring], [each[1] for each in ring]
        marks = [line(across, up, "purple"), dots(across, up, "purple", hollow=True)]
    columns = {say("Move"): move, say("Size"): size, say("Values of f used"): f.evaluations}
    return step(x, size, columns, marks)
