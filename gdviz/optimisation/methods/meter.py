"""The objective as a method sees it: the same values, with the work counted."""

from typing import Any

import numpy as np

from gdviz.kit.text.labels import say
from gdviz.kit.text.values import Array, entries
from gdviz.optimisation.objective import OnData, SumOfSquares
from gdviz.optimisation.vectors import Point, length


class Meter:
    """Stands in for an objective during a run.

    Single numbers come back as NumPy's, so that a method which divides by zero or overflows gets
    an infinity and no exception.
    """

    def __init__(self, f: Any) -> None:
        self.f = f
        self.variables: list[str] = f.variables
        self.size: int = f.size
        self.cost = 0
        self.evaluations = 0
        self.sampled = False
        self._has_residuals = False
        self._spare_at: list[float] = []
        self._spare: Point = None

    def __call__(self, x: Point) -> float:
        self.evaluations += 1
        return np.float64(self.f(self._plain(x)))

    def gradient(self, x: Point, rows: Any = None) -> Point:
        """Return the gradient at x, over all the examples or only those in `rows`."""
        if rows is None:
            self.cost += self.size
            slope = self._spare if entries(x) == self._spare_at else self.f.gradient(self._plain(x))
            self._spare_at = []  # It is handed over only once, as the method may write to it.
            return _numpy(slope)
        if not self.sampled and not isinstance(self.f, OnData):
            raise ValueError(
                say("This method needs a loss on data, such as gd.least_squares or gd.logistic.")
            )
        self.sampled = True
        self.cost += len(rows)
        return _numpy(self.f.gradient(x, rows))

    def hessian(self, x: Point) -> Point:
        """Return the second derivatives at x."""
        return _numpy(self.f.hessian(self._plain(x)))

    def residuals(self, x: Point) -> Array:
        """Return the data minus the model."""
        self.evaluations += 1
        residuals: Array = self._least_squares().residuals(x)
        return residuals

    def jacobian(self, x: Point) -> Array:
        """Return the model's derivatives: a row for each example."""
        self.cost += self.size
        jacobian: Array = self._least_squares().jacobian(x)
        return jacobian

    def steepness(self, x: Point) -> float:
        """Return the gradient's norm, uncounted, and keep the gradient for the method to use."""
        self._spare_at = entries(x)
        self._spare = self.f.gradient(x)
        return length(self._spare)

    def _plain(self, x: Point) -> Point:
        return entries(x)[0] if len(self.variables) == 1 else x

    def _least_squares(self) -> Any:
        # Testing for a protocol takes longer than a small fit's residuals.
        self._has_residuals = self._has_residuals or isinstance(self.f, SumOfSquares)
        if not self._has_residuals:
            raise ValueError(say("This method needs residuals: give it a gd.least_squares loss."))
        return self.f


def _numpy(value: Point) -> Point:
    return value if isinstance(value, np.ndarray) else np.float64(value)
