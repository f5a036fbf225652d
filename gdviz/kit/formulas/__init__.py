"""Formulas as people type them, with exact derivatives. The text is parsed, never run as code."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gdviz.kit.formulas.expression import Expression, expression
from gdviz.kit.formulas.graph import Graph
from gdviz.kit.formulas.names import identity, is_name
from gdviz.kit.formulas.notation import MATHML, PLAIN, TEX
from gdviz.kit.formulas.operations import Value
from gdviz.kit.formulas.parser import parse
from gdviz.kit.primitives import reused
from gdviz.kit.text.labels import say
from gdviz.kit.text.values import is_vector


class Formula:
    """A function of `variables`, the list of their names, as `gd.formula` gives it.

    A point is given as `f(2)`, `f([1, 2])` or `f(1, 2)`. Values follow NumPy's rules: `1/x` at 0 is
    ∞, and `sqrt(x)` at −1 is NaN. Nothing raises or turns complex. At a corner, `abs` has slope 0,
    and `max` and `min` have the mean of their two slopes.

    Unlike NumPy, a negative number has its odd roots: at −8, `x^(1/3)` is −2 and `x^(2/3)` is 4,
    with slopes to match. That holds for any constant exponent that equals a fraction with an odd
    denominator below 100, so `x^0.2` is `x^(1/5)`. `x^(1/2)`, `x^0.333` and `x^b` have no value for
    negative x.

    In the chain rule, 0 × ∞ counts as 0. That gives `x^b` and `(x/a)^b` the right slopes in a and b
    when a data point has x = 0, and `sqrt(x^2 + y^2)` a gradient of 0 at the origin. It is wrong
    where the two would cancel, as for `cbrt(x^3)` at exactly 0.
    """

    def __init__(self, worked: Expression, variables: list[str], typed: str, key: str) -> None:
        self.variables = variables
        self._key_ = key
        self.size = 1
        self._typed = typed
        self._worked = worked

    def __call__(self, *point: Any) -> float:
        return float(self._worked.at(self._coordinates(point))[0])

    def gradient(self, *point: Any) -> Any:
        """Return the exact gradient: a number for one variable, or else a vector."""
        coordinates = self._coordinates(point)
        # A constant is flat in however many directions it is asked about.
        entries = self._worked.derivatives().at(coordinates) or [0.0] * len(coordinates)
        return float(entries[0]) if len(entries) == 1 else np.array(entries)

    def hessian(self, *point: Any) -> Any:
        """Return the exact second derivatives: a number for one variable, or else a matrix."""
        coordinates = self._coordinates(point)
        n = len(coordinates)
        entries = self._worked.derivatives().derivatives().at(coordinates) or [0.0] * (n * n)
        if n == 1:
            return float(entries[0])
        # One triangle serves for both, since rounding could make them differ.
        return np.array([[entries[min(i, j) * n + max(i, j)] for j in range(n)] for i in range(n)])

    def evaluate(self, values: Sequence[Any]) -> Any:
        """Return the values at many points, given one number or array for each variable.

        As in `f.evaluate([xs, ys])`.
        """
        self._check_count(len(values))
        inputs = [np.float64(value) for value in values]
        result = self._worked.at(inputs)[0]
        for entry in inputs:  # the formula need not mention every variable
            if is_vector(entry):
                result = result + np.zeros(entry.shape)
        return result

    def partial(self, name: str) -> "Formula":
        """Return the derivative in one variable, as a formula in the same variables."""
        if name not in self.variables:
            raise ValueError(f"There is no variable '{name}': use " + ", ".join(self.variables))
        slopes, place = self._worked.derivatives(), self.variables.index(name)
        slope = Expression(slopes.graph, [slopes.roots[place]], slopes.inputs)
        return Formula(slope, self.variables, "", f"∂{place} {self._key_}")

    @property
    def unused(self) -> list[str]:
        """The variables that it was given but does not mention."""
        used = self._worked.graph.needed(self._worked.roots)
        return [name for name, leaf in zip(self.variables, self._worked.inputs) if leaf not in used]

    @property
    def text(self) -> str:
        """What was typed, or for a derivative what could be."""
        return self._typed or self.reading

    @property
    def reading(self) -> str:
        """How the formula was read, in plain text."""
        return self._worked.spelled("plain", PLAIN)

    @property
    def tex(self) -> str:
        """How the formula was read, in TeX."""
        return self._worked.spelled("tex", TEX)

    @property
    def mathml(self) -> str:
        """How the formula was read, as a `<math>` element."""
        return "<math>" + self._worked.spelled("mathml", MATHML) + "</math>"

    def __repr__(self) -> str:
        return f"formula({self.text!r}, variables={self.variables!r})"

    def __str__(self) -> str:
        return self.reading

    def _repr_latex_(self) -> str:
        return "$" + self.tex + "$"

    def _check_count(self, count: int) -> None:
        if self.variables and count != len(self.variables):
            message = say(
                "The formula needs one value for each of {names}, but got {count}.",
                names=", ".join(self.variables),
                count=str(count),
            )
            raise ValueError(message)

    def _coordinates(self, point: Sequence[Any]) -> list[Value]:
        if len(point) == 1 and is_vector(point[0]):
            point = point[0]
        self._check_count(len(point))
        return [np.float64(float(value)) for value in point]


def formula(text: str, variables: str | Sequence[str] | None = None) -> Formula:
    """Read a formula such as "(x^2 - 1)^2", "½(x² + 10y²)" or "ax/(b + x)".

    `variables`, such as "Vmax Km conc", fixes the names and their order, allows longer names, and
    refuses any other. Otherwise they are the letters used, in natural order (x, y; a, b; b1, b2,
    b10), unless a heading such as `L(w, b) =` lists them all.

    The text is parsed, never run as code. It may have 2,000 characters and 100 levels of brackets.
    Text that is no formula, or could be read in two ways, raises a ValueError that points at the
    place.
    """
    if not isinstance(text, str):
        raise TypeError('A formula is text, such as "x^2"')
    return read_formula(text, None if variables is None else _names(variables), [])


def read_formula(text: str, variables: list[str] | None, longer: list[str]) -> Formula:
    """Read a formula in `variables` or else in its own letters and any of the `longer` names."""

    def read() -> tuple[Expression, list[str]]:
        graph = Graph()
        root, names = parse(text, graph, variables, longer)
        return expression(graph, root, names), names

    worked, names = reused(["formula", text, variables, longer], read)
    return Formula(worked, names, text, " ".join(names) + ":" + text)


def _names(variables: str | Sequence[str]) -> list[str]:
    names = variables.replace(",", " ").split() if isinstance(variables, str) else list(variables)
    keys = [identity(name) for name in names]
    for i, name in enumerate(names):
        if not is_name(name) or keys[i] in keys[:i]:
            raise ValueError(
                f"variables must be different names, such as \"x y\", and '{name}' is not"
            )
    return names
