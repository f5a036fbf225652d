"""What can be minimised, and reading a function and a start from the forms that people give."""

from collections.abc import Sequence
from typing import Any, Protocol, cast, runtime_checkable

import numpy as np

from gdviz.kit.figures.functions import Pointwise, Sampled, sampled
from gdviz.kit.formulas import Formula
from gdviz.kit.text.arguments import as_number, require
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import number
from gdviz.kit.text.values import Array, entries, is_vector
from gdviz.optimisation.differences import Function
from gdviz.optimisation.vectors import Point


class Objective(Sampled, Protocol):
    """A formula, a Python function or a loss on data."""

    @property
    def size(self) -> int:
        """The number of examples; 1 where there are no data."""

    def __call__(self, x: Point, /) -> float:
        """Return the loss at x."""

    def gradient(self, x: Point, /) -> Point:
        """Return the first derivatives at x."""

    def hessian(self, x: Point, /) -> Point:
        """Return the second derivatives at x."""


@runtime_checkable
class OnData(Protocol):
    """A mean over examples, whose `gradient(x, rows)` can take only some of them."""

    x: Any
    y: Array

    def axis_titles(self) -> list[str]:
        """Return what to call the model's input and output, or nothing if it has several inputs."""


@runtime_checkable
class Classifier(Protocol):
    """A loss on data whose model gives the probability of the second of two `classes`."""

    classes: list[str]

    def no_minimum(self, parameters: Point) -> str:
        """Return a sentence, if these parameters show that there is no minimum to find."""


@runtime_checkable
class SumOfSquares(Protocol):
    """A loss that is the mean of its squared residuals."""

    def residuals(self, parameters: Point) -> Array:
        """Return the data minus the model."""

    def jacobian(self, parameters: Point) -> Array:
        """Return the model's derivatives: a row for each example."""


@runtime_checkable
class Modelled(Protocol):
    """A loss that sets a formula against data."""

    model: Formula

    def why_undefined(self, parameters: Point) -> str:
        """Return a sentence, if the model has no value or no slope at one of the examples."""


def objective(thing: Any, unnamed: int | list[str] = 1) -> Objective:
    """Return text, a formula, a function or a loss as an objective.

    A Python function or a constant does not name its variables: `unnamed` names or counts them.
    """
    if not isinstance(unnamed, list):
        numbered = ["x" + str(axis + 1) for axis in range(unnamed)]
        unnamed = ["x", "y", "z"][: max(1, unnamed)] if unnamed < 4 else numbered
    f = sampled(thing, unnamed)
    return Function(f) if isinstance(f, Pointwise) else cast("Objective", f)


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


def idle_variables(f: Objective) -> str:
    """Return a sentence, if the formula behind `f` leaves out some of its variables."""
    typed = f.model if isinstance(f, Modelled) else f
    names = [n for n in typed.unused if n in f.variables] if isinstance(typed, Formula) else []
    return say("The formula does not use {names}.", names=", ".join(names)) if names else ""


def place(f: Objective, x: Point) -> str:
    """Write a point with its variables' names, as "(x, y) = (1, 2)"."""
    names = ", ".join(f.variables)
    return (names if len(f.variables) == 1 else f"({names})") + " = " + number(x)


def losses_at(f: Objective, points: Sequence[Point]) -> list[float]:
    """Return the loss at each point, quickly: on large data it is the summary's."""
    rows = np.array([entries(x) for x in points])
    return entries(f.evaluate([rows[:, axis] for axis in range(len(f.variables))]))
