"""Marks that divide the plane: contours, and the region where tests hold."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from gdviz.kit.figures import sampling
from gdviz.kit.figures.areas import name_inside, pens
from gdviz.kit.figures.edges import borders, filled, positions, rings_where, stroked
from gdviz.kit.figures.functions import Sampled, name_of
from gdviz.kit.figures.key import in_key
from gdviz.kit.figures.marks import coordinates
from gdviz.kit.figures.pairs import over_pair, variables_of
from gdviz.kit.figures.pens import PATCH, Color, Mark, Pen, described, line_pen, pen_for
from gdviz.kit.figures.plane import Plane
from gdviz.kit.figures.terrain import heights_on, terrain
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import number
from gdviz.kit.text.values import Array, is_vector

#: A comparison's sign, or "" for a function, and its place among the sides of all the tests.
Check = tuple[str, int]

MOST_LEVELS = 100
#: Each way of writing a comparison, longest first, and the sign that stands for it.
SIGNS = [("<=", "≤"), (">=", "≥"), ("\\leq", "≤"), ("\\geq", "≥"), ("\\le ", "≤"), ("\\ge ", "≥")]


def contours(
    f: Any,
    levels: Any = None,
    color: Color | None = None,
    label: str = "",
    faint: bool = False,
    width: float | None = None,
    dashed: bool = False,
) -> Mark:
    """A mark for `gd.figure`: the map of a formula in two variables, or of a function of a pair.

    With `levels`, a number or a list, it draws only the lines where `f` has those values. An
    equation, such as "x + 2y = 6", is drawn as its line.
    """
    sides = _equated(f)
    if sides and levels is None:
        pen = line_pen(color or "blue", label, dashed, faint, width)
        return over_pair(sides, lambda fs: _lines(Gap(fs), [0], pen, say("the line {f}", f=f)))
    if levels is None:
        return over_pair([f], lambda fs: _map(fs[0], color, label, faint))
    values = coordinates(levels, 0)[0] if is_vector(levels) else [levels]
    if len(values) > MOST_LEVELS or any(
        isinstance(at, str) or not math.isfinite(at) for at in values
    ):
        raise ValueError("levels must be a number or a list of at most 100, such as [0, 1]")
    pen = line_pen(color or "blue", label, dashed, faint, width)
    listed = ", ".join([number(at, 4) for at in values])

    def lines(fs: list[Sampled]) -> Mark:
        about = say("the lines where {f} is {levels}", f=name_of(fs[0]), levels=listed)
        return _lines(fs[0], values, pen, about)

    return over_pair([f], lines)


def _equated(f: Any) -> list[str]:
    """Return the sides of "x + 2y = 6" or "y = x^2", but none for "z = x y" or "f(x, y) = x"."""
    sides: list[str] = f.split("=") if isinstance(f, str) else []
    try:
        return sides if len(sides) == 2 and len(variables_of(sides)) <= 2 else []
    except ValueError:
        return []


class Gap:
    """How far one side of an equation exceeds the other."""

    def __init__(self, sides: list[Sampled]) -> None:
        self.sides, self.variables = sides, sides[0].variables

    def evaluate(self, values: Sequence[Array]) -> Any:
        """Return its value at many points, given one array for each variable."""
        return self.sides[0].evaluate(values) - self.sides[1].evaluate(values)


def _lines(function: Sampled, values: list[float], pen: Pen, about: str) -> Mark:
    def draw(plane: Plane) -> str:
        heights = heights_on(function, plane)
        if sampling.taken is not None:
            sampling.taken.append(heights)
            return ""
        found = rings_where(function, plane, heights, lambda at, level: at >= level, values)
        lines = [line for rings in found for line in borders(rings)]
        # From the right, where a label is looked for, and whichever way the rings were walked.
        places = [at for line in lines for at in plane.along(positions(line)) if at]
        pen.name(plane, list(sorted(places, reverse=True)[:: len(places) // 120 + 1]))
        return pen.path(stroked(lines))

    return Mark(draw, [], [], None, described(about, pen.words))


def _map(function: Sampled, color: Color | None, label: str, faint: bool) -> Mark:
    pen = pen_for("area", color or "blue", label)

    def draw(plane: Plane) -> str:
        svg = terrain(function, plane)
        if color is not None:
            svg = svg.replace('"gd-band"', f'"gd-band" style="color:var(--gd-{color},grey)"')
        if label:
            plane.labels.append(in_key(pen.words, pen.color, pen.path(PATCH)))
        return f'<g opacity=".45">{svg}</g>' if faint else svg

    about = say("a contour map of {f}", f=name_of(function))
    return Mark(draw, [], [], None, described(about, label))


class AllOf:
    """1 where every one of some tests holds, and 0 elsewhere."""

    def __init__(self, functions: list[Sampled], checks: list[Check]) -> None:
        self.functions, self.checks = functions, checks
        self.variables = self.functions[0].variables

    def evaluate(self, values: Sequence[Array]) -> Array:
        """Return its value at many points, given one array for each variable."""
        sides = [function.evaluate(values) for function in self.functions]
        holds = np.ones(len(values[0]))
        for sign, at in self.checks:
            if sign:
                excess = (sides[at] - sides[at + 1]) * (1 if sign in ">≥" else -1)
                holds = np.where(excess > 0 if sign in "<>" else excess >= 0, holds, 0.0)
            elif np.any(np.abs(sides[at] * (sides[at] - 1)) > 0):
                raise ValueError("a test must return True or False, as in lambda p: f(p) <= 0")
            else:
                holds = np.where(sides[at] == 1, holds, 0.0)
        return holds


def _checks(tests: list[Any]) -> tuple[list[Any], list[Check]]:
    """Return the sides of all the tests, and what to check of them."""
    given: list[Any] = []
    checks: list[Check] = []
    for test in tests:
        if isinstance(test, str):
            sides, signs = _comparisons(test)
        elif callable(test):
            sides, signs = [test], [""]
        else:
            raise ValueError('a test must be text such as "y <= x^2", or a function of a pair')
        checks.extend([(sign, len(given) + i) for i, sign in enumerate(signs)])
        given.extend(sides)
    return given, checks


def _comparisons(test: str) -> tuple[list[str], list[str]]:
    """Split "0 <= x < 1" into its sides and its signs."""
    for spelling, sign in SIGNS:
        test = test.replace(spelling, sign)
    sides, signs = [""], []
    for letter in test:
        if letter in "<>≤≥":
            sides.append("")
            signs.append(letter)
        else:
            sides[-1] += letter
    if not signs or "=" in test:
        raise ValueError(say("A region needs an inequality, such as x^2 + y^2 <= 1."))
    return sides, signs


def region(*tests: Any, color: Color = "green", label: str = "", faint: bool = False) -> Mark:
    """A mark for `gd.figure`: where all the `tests` hold.

    A test is an inequality such as "x^2 + y^2 <= 1", or a function of a pair that gives True there.
    """
    given = [each for test in tests for each in (test if is_vector(test) else [test])]
    if not given:
        raise ValueError('a region needs a test, such as "x^2 + y^2 <= 1"')
    sides, checks = _checks(given)
    fill, edge = pens(color, label, faint)
    written = [test for test in given if isinstance(test, str)]
    about = say("the region where {tests}", tests=", ".join(written))
    about = described(about if len(written) == len(given) else say("a shaded region"), label)
    return over_pair(sides, lambda fs: _shaded(AllOf(fs, checks), fill, edge, about))


def _shaded(inside: AllOf, fill: Pen, edge: Pen, about: str) -> Mark:
    def draw(plane: Plane) -> str:
        truths = heights_on(inside, plane)
        if sampling.taken is not None:
            sampling.taken.append(truths)
            return ""
        rings = rings_where(inside, plane, truths, lambda at, level: at > level, [0.5])[0]
        name_inside(fill, plane, [positions(ring) for ring in rings])
        tint = f'<g fill-rule="evenodd">{fill.path(filled(rings))}</g>'
        return tint + edge.path(stroked(borders(rings)))

    return Mark(draw, [], [], None, about)
