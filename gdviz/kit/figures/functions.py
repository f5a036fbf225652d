"""Functions to draw, in the forms that authors give: a formula, its text, or Python."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Protocol, runtime_checkable

import numpy as np

from gdviz.kit.figures.batches import at_once
from gdviz.kit.formulas import Formula, formula
from gdviz.kit.text.labels import say
from gdviz.kit.text.values import Array, as_real, entries

# How the math module, before and since Python 3.14, refuses what NumPy answers with NaN.
OUT_OF_DOMAIN = ("math domain", "expected a positive input", "expected a nonnegative input")


@runtime_checkable
class Sampled(Protocol):
    """A function that can be evaluated at many points at once."""

    @property
    def variables(self) -> list[str]:
        """The names of the coordinates, in order."""

    def evaluate(self, values: Sequence[Array], /) -> Any:
        """Return its value at many points, given one array for each variable."""


@runtime_checkable
class Keyed(Protocol):
    """A function whose drawings can be reused."""

    @property
    def _key_(self) -> str | None:
        """Text that equal functions share, if any. No author's field has such a name by chance."""


def key_of(f: Any) -> str | None:
    """Return the text that functions equal to `f` share, if it has any."""
    return f._key_ if isinstance(f, Keyed) else None


class Pointwise:
    """A Python function of one point. Where it has no value, that is NaN or infinity."""

    def __init__(self, function: Callable[[Any], Any], variables: list[str]) -> None:
        self.function, self.variables = function, variables

    def __call__(self, x: Any) -> float:
        values = np.array(entries(x), dtype=float)
        try:
            with np.errstate(all="ignore"):
                return as_real(self.function(values[0] if len(values) == 1 else values))
        except OverflowError:
            return math.inf
        except ZeroDivisionError:
            return math.nan
        except ValueError as error:
            if str(error).startswith(OUT_OF_DOMAIN):
                return math.nan
            raise error

    def evaluate(self, values: Sequence[Array]) -> Array:
        """Return its value at many points, given one array for each variable."""
        whole: Array | None = at_once(self.function, lambda x: self(x), values)
        return np.array([self(x) for x in zip(*values)]) if whole is None else whole


def sampled(f: Any, names: list[str]) -> Sampled:
    """Return `f` ready to sample. A Python function or a constant takes `names` for variables."""
    if isinstance(f, str):
        f = formula(f)
    if isinstance(f, Formula) and len(f.variables) == 0:
        return formula(f.text, names)
    if isinstance(f, Sampled):
        return f
    if not callable(f):
        raise ValueError(say('f must be a formula such as "x^2", a function, or a loss on data.'))
    return Pointwise(f, names)


def of_one(f: Any) -> Sampled:
    """Return a function of one number, ready to sample."""
    function = sampled(f, ["x"])
    if len(function.variables) != 1:
        raise ValueError(say("A curve needs one variable, and a contour map two."))
    return function


def name_of(f: Any) -> str:
    """Name a function for a figure's description."""
    return f.reading if isinstance(f, Formula) else say("a function")
