"""What can be minimised, and reading a function and a start from the forms that people give."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Protocol, cast

import numpy as np

from gdviz.kit.formulas import formula
from gdviz.kit.text.arguments import as_number, require
from gdviz.kit.text.labels import say
from gdviz.kit.text.values import Array, entries, is_vector
from gdviz.optimisation.vectors import Point, point, vector

# How the math module, before and since Python 3.14, refuses what NumPy answers with NaN.
OUT_OF_DOMAIN = ("math domain", "expected a positive input", "expected a nonnegative input")


class Objective(Protocol):
    """A formula, a Python function or a loss on data.

    One may also have `no_minimum(x)`: a sentence, if x shows that there is none to find;
    and `fit_view(x, y)`: a picture of its model on its data.
    """

    @property
    def variables(self) -> list[str]:
        """The names of the coordinates, in order."""

    @property
    def size(self) -> int:
        """The number of examples; 1 where there are no data."""

    @property
    def key(self) -> str | None:
        """Text that equal objectives share, so that a map can be reused."""

    def __call__(self, x: Point, /) -> float:
        """Return the loss at x."""

    def gradient(self, x: Point, /) -> Point:
        """Return the first derivatives at x."""

    def hessian(self, x: Point, /) -> Point:
        """Return the second derivatives at x."""

    def evaluate(self, values: Sequence[Array], /) -> Any:
        """Return the loss at many points, given one array for each variable."""


class Function:
    """A Python function of one point, differentiated by central differences."""

    def __init__(self, function: Callable[[Point], float], variables: list[str]) -> None:
        self.function = function
        self.variables = variables
        self.size = 1
        self.key = None

    def __call__(self, x: Point) -> float:
        values = vector(x)
        try:
            with np.errstate(all="ignore"):
                return float(self.function(values[0] if len(values) == 1 else values))
        except OverflowError:
            return math.inf
        except ZeroDivisionError:
            return math.nan
        except ValueError as error:
            if str(error).startswith(OUT_OF_DOMAIN):
                return math.nan
            raise error

    def gradient(self, x: Point) -> Point:
        """Return the first derivatives at x, to about 10 digits."""
        return point(differences(self, x, 6e-6))

    def hessian(self, x: Point) -> Point:
        """Return the second derivatives at x, to about 6 digits."""
        return symmetric(differences(self.gradient, x, 1e-4))

    def evaluate(self, values: Sequence[Array]) -> Array:
        """Return the loss at many points, given one array for each variable."""
        return np.array([self(x) for x in zip(*values)])


def differences(function: Callable[[Point], Point], x: Point, spacing: float) -> list[Point]:
    """Estimate the derivative of `function` along each axis at x."""
    slopes = []
    for axis, value in enumerate(entries(x)):
        reach = spacing * max(1, abs(value))
        above, below = entries(x), entries(x)
        above[axis] = value + reach
        below[axis] = value - reach
        with np.errstate(all="ignore"):
            rise = function(point(above)) - function(point(below))
            slopes.append(rise / (above[axis] - below[axis]))
    return slopes


def symmetric(rows: list[Point]) -> Point:
    """Return the rows of an estimated Hessian as a symmetric matrix; a float in one variable."""
    return rows[0] if len(rows) == 1 else (np.array(rows) + np.array(rows).T) / 2


def objective(thing: Any, unnamed: int | list[str] = 1) -> Objective:
    """Return text, a formula, a function or a loss as an objective.

    A Python function or a constant does not name its variables: `unnamed` names or counts them.
    """
    if isinstance(thing, str):
        thing = formula(thing)
    if not callable(thing):
        raise ValueError(say('f must be a formula such as "x^2", a function, or a loss on data.'))
    if not isinstance(unnamed, list):
        numbered = ["x" + str(axis + 1) for axis in range(unnamed)]
        unnamed = ["x", "y", "z"][: max(1, unnamed)] if unnamed < 4 else numbered
    if not hasattr(thing, "variables"):
        return Function(thing, unnamed)
    return cast("Objective", thing if len(thing.variables) > 0 else formula(thing.text, unnamed))


def variables_in(start: Any) -> int | list[str]:
    """Return the names that `start` gives to the variables, or else how many there are."""
    return list(start.keys()) if isinstance(start, dict) else len(_listed(start))


def _listed(start: Any) -> list[Any]:
    return entries(start) if is_vector(start) else [start]


def coordinates_in(given: Any, variables: list[str], name: str = "parameters") -> list[float]:
    """Return the coordinates in a number, a sequence or a dict: one for each of `variables`."""
    values = _listed(given)
    if isinstance(given, dict):
        values = [given[key] for key in variables if key in given and len(given) == len(variables)]
    if len(values) != len(variables):
        wanted = say("one number for each variable ({names})", names=", ".join(variables))
        require(False, name, given, wanted)
    return [as_number(value) for value in values]


def losses_at(f: Objective, points: Sequence[Point]) -> list[float]:
    """Return the loss at each point, quickly: on large data it is the summary's."""
    rows = np.array([entries(x) for x in points])
    return entries(f.evaluate([rows[:, axis] for axis in range(len(f.variables))]))
