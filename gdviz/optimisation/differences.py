"""Derivatives of a Python function, from its values at a spacing that suits it."""

import math
from collections.abc import Sequence

import numpy as np

from gdviz.kit.figures.functions import Pointwise
from gdviz.kit.text.values import Array, entries
from gdviz.optimisation.vectors import Point, length, point

#: The relative error to expect in a computed value.
ROUNDING = 2e-16


class Function:
    """A Python function of one point, differentiated by central differences."""

    def __init__(self, function: Pointwise) -> None:
        self.function = function
        self.variables = function.variables
        self.size = 1

    def __call__(self, x: Point) -> float:
        return self.function(x)

    def gradient(self, x: Point) -> Point:
        """Return the first derivatives at x, to about 10 digits."""
        return point([self._slope(x, axis, 1)[0] for axis in np.eye(len(entries(x)))])

    def hessian(self, x: Point) -> Point:
        """Return the second derivatives at x, to about 6 digits."""
        moves = [self._slope(x, axis, 0)[1] * axis for axis in np.eye(len(entries(x)))]
        # As moves u and v bend it by (u ± v)ᵀH(u ± v), half of each leaves uᵀHv between them.
        rows = [
            [
                (self._along(x, (u + v) / 2)[1] - self._along(x, (u - v) / 2)[1]) / sum(u) / sum(v)
                for u in moves
            ]
            for v in moves
        ]
        return point(rows[0]) if len(rows) == 1 else np.array(rows)

    def evaluate(self, values: Sequence[Array]) -> Array:
        """Return the loss at many points, given one array for each variable."""
        return self.function.evaluate(values)

    def _slope(self, x: Point, axis: Array, rise_counts: int) -> tuple[float, float]:
        """Return the slope along an axis, and the spacing that it was measured at.

        The spacing narrows while no parabola fits the values, as near a pole, a corner or the edge
        of the domain. Or it widens while rounding, as of a large offset, hides their bend and, if
        that counts, their rise.
        """
        size = length(axis * x)
        spacing, factor, grain = max(1, size) / 1024, 0.0, 0.0
        found = (math.nan, spacing)
        for _ in range(40):
            rise, bend, misfit, noise = self._along(x, spacing * axis)
            # Values that rise steadily, but not over a tiny move, come in steps: they were rounded.
            if (
                not factor
                and 100 * misfit < abs(rise)
                and self(x + spacing / 1e7 * axis) == self(x)
            ):
                grain = misfit
            noise += grain
            fits = misfit <= 1e-5 * (abs(rise) + abs(bend)) + 20 * noise
            if fits or math.isnan(found[0]):
                found = (rise / spacing, spacing)
            factor = factor or (8 if fits else 1 / 8)
            spacing *= factor
            clear = noise <= 1e-8 * (abs(bend) + rise_counts * abs(rise))
            if (clear or not fits) if factor > 1 else (fits or spacing < 1e-12 * size):
                break
        return found

    def _along(self, x: Point, move: Array) -> list[float]:
        """Return the first and second differences over `move`, their misfit and their rounding.

        Each is extrapolated from two moves either way, and is 0 if rounding could explain it.
        """
        a, b, here, c, d = [self(x + times * move) for times in (-2, -1, 0, 1, 2)]
        noise = ROUNDING * max(abs(a), abs(d))
        rise, bend = (c - b) / 2, (c - here) + (b - here)
        skew, bulge = (d - a) / 4 - rise, ((d - here) + (a - here)) / 4 - bend
        rise, bend = rise - skew / 3, bend - bulge / 3
        return [
            0.0 if abs(rise) < noise else rise,
            0.0 if abs(bend) < 8 * noise else bend,
            abs(skew) + abs(bulge),
            noise,
        ]
