"""The interval that a one-variable search starts from, and whether it was a fair one."""

import math
from typing import Any, Literal

import numpy as np

from gdviz.kit.figures.curves import peak
from gdviz.kit.text.arguments import as_number
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import number
from gdviz.kit.text.values import entries, is_vector
from gdviz.optimisation.methods.poles import is_pole, pole_at
from gdviz.optimisation.objective import Objective

Outcome = Literal["tolerance", "end", "returned"]

SAMPLES = 801


class Bracket:
    """A checked pair (low, high) for the function `f`."""

    def __init__(self, f: Objective, start: Any) -> None:
        if len(f.variables) != 1:
            raise ValueError(
                say(
                    "A bracket needs a function of one variable, but f has {names}.",
                    names=", ".join(f.variables),
                )
            )
        if isinstance(start, dict):
            start = start.get(f.variables[0])
        ends = entries(start) if is_vector(start) else []
        if len(ends) == 2 and as_number(ends[0]) >= as_number(ends[1]):
            raise ValueError(
                say("The left end must be less than the right: put the lower end first.")
            )
        if len(ends) != 2 or not 0 < as_number(ends[1]) - as_number(ends[0]) < math.inf:
            raise ValueError(
                say("start must be a bracket (low, high) with the lower end first, such as (0, 3).")
            )
        self.f = f
        self.ends = (float(ends[0]), float(ends[1]))

    def outcome(self, x: float, width: float) -> tuple[Outcome, str]:
        """Tell what a search that narrowed to `width` around x has found, and why if no minimum.

        The verdict fills in `{converged}`.
        """
        if self._has_pole(x, width):
            return "returned", pole_at(self.f, x)
        low, high = self.ends
        for end, outwards in ((low, -1), (high, 1)):
            nudge = 1e-6 * (high - low) + 1e-12 * abs(end)
            if abs(x - end) > width + nudge:
                continue
            beyond = self.f(end + outwards * nudge)
            if beyond < self.f(end) <= self.f(x):
                return "end", say(
                    "{converged}. That is an end of the bracket: the function is still falling "
                    "there, so widen the bracket to find a minimum."
                )
            if math.isnan(beyond) and not self.f(x) < self.f(end):
                return "end", say(
                    "{converged}. That is an end of the bracket, and of the function's domain."
                )
        return "tolerance", ""

    def _has_pole(self, x: float, width: float) -> bool:
        """Whether the function falls without limit within `width` of x."""
        low, high = max(x - width, self.ends[0]), min(x + width, self.ends[1])
        lowest = peak(lambda xs: -self.f.evaluate([xs]), low, high)
        return is_pole(self.f, lowest, 1e-13 * max(abs(lowest), width))

    def remark(self, x: float) -> str:
        """Say so if a fine grid does not show exactly one minimum, or if x is in doubt."""
        xs = np.linspace(self.ends[0], self.ends[1], SAMPLES)
        heights = entries(self.f.evaluate([xs]))
        if self._has_pole(float(xs[np.argmin(heights)]), float(xs[1] - xs[0])):
            return say("The bracket holds a pole, so choose another.")
        if not all(math.isfinite(height) for height in heights[1:-1]):
            return say("The function is undefined in part of the bracket, so choose another.")
        # A valley is a fall and then a rise; differences at the level of rounding are neither.
        rises = [
            after > before
            for before, after in zip(heights, heights[1:])
            if abs(after - before) > 1e-13 * min(abs(before), abs(after))
        ]
        if len(rises) == 0:
            return say("The function is level, so the bracket does not hold exactly one minimum.")
        turns = [after for before, after in zip(rises, rises[1:]) if before != after]
        valleys = len([turn for turn in turns if turn])
        if valleys > 1:
            return say(
                "The bracket holds {count} minima, not exactly one, so a lower one may have been "
                "thrown away.",
                count=number(valleys),
            )
        if len(turns) > valleys:
            return say(
                "The function also falls towards an end of the bracket, so the bracket does not "
                "hold exactly one minimum."
            )
        return self._doubt(x)

    def _doubt(self, x: float) -> str:
        """Say how far from x the values are all alike, if that reaches the digits shown."""
        here, least = self.f(x), 1e-6 * max(abs(x), (self.ends[1] - self.ends[0]) / 10)
        distance = least
        while distance < self.ends[1] - self.ends[0] and any(
            abs(self.f(x + side) - here) < 4e-16 * abs(here) for side in (-distance, distance)
        ):
            distance *= 2
        if distance == least:
            return ""
        return say(
            "The values are alike, to rounding, for about {distance}, so x is no surer than that.",
            distance=number(distance, 1),
        )
