"""The interval that a one-variable search starts from, and whether it was a fair one."""

import math
from typing import Any

import numpy as np

from gdviz.kit.text.arguments import as_number
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import number
from gdviz.kit.text.values import entries, is_vector
from gdviz.optimisation.objective import Objective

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
        if len(ends) != 2 or not 0 < as_number(ends[1]) - as_number(ends[0]) < math.inf:
            raise ValueError(
                say("start must be a bracket (low, high) with the lower end first, such as (0, 3).")
            )
        self.f = f
        self.ends = (float(ends[0]), float(ends[1]))

    def holds_at_end(self, x: float, width: float) -> bool:
        """Whether a search that narrowed to `width` around x ran into an end that is lower."""
        return any(abs(x - end) <= width and self.f(end) < self.f(x) for end in self.ends)

    def remark(self) -> str:
        """Say so if the bracket does not hold exactly one minimum, judging by a fine grid."""
        heights = entries(self.f.evaluate([np.linspace(self.ends[0], self.ends[1], SAMPLES)]))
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
        return ""
