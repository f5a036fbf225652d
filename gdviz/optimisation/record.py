"""What a minimisation leaves behind. Verdicts and views read this; authors get a `Run`."""

from typing import Any, Literal

import numpy as np

from gdviz.kit.text.values import entries
from gdviz.optimisation.methods.bracket import Bracket
from gdviz.optimisation.methods.method import Method, Update
from gdviz.optimisation.objective import Objective
from gdviz.optimisation.stationary import Kind, stationary_kind
from gdviz.optimisation.vectors import Point, point, vector

Stop = Literal["converged", "finished", "limit", "diverged", "cycling", "undefined"]
#: Where a run that ran out of steps was heading.
Trend = Literal["cycle", "growth", "unbounded", "falling", "converging", "still", "unsettled"]
#: Why the next point was no usable number.
Breakdown = Literal["update", "domain", "overflow"]
#: The finer reason for stopping.
Cause = Literal["tolerance", "until", "end", "returned", "plateau", "limit"] | Trend | Breakdown

STOPS: dict[Cause, Stop] = {
    "tolerance": "converged",
    "until": "converged",
    "end": "converged",
    "returned": "finished",
    "growth": "diverged",
    "unbounded": "diverged",
    "plateau": "diverged",
    "overflow": "diverged",
    "cycle": "cycling",
    "domain": "undefined",
    "update": "undefined",
}


class State:
    """Where a run stood after `iteration` updates, and the work that it had done by then."""

    def __init__(
        self,
        record: "Record",
        iteration: int,
        coordinates: list[float],
        cost: int,
        evaluations: int,
        update: Update | None,
    ) -> None:
        self.record = record
        #: Its index in the history, if it is kept.
        self.rank = len(record.history)
        self.iteration = iteration
        self.coordinates = coordinates
        self.cost = cost
        self.evaluations = evaluations
        self.error = None if update is None or update.error is None else float(update.error)
        self.columns: dict[str, Any] = {} if update is None else update.columns
        self.marks: list[Any] = [] if update is None else update.marks
        self.zoom = None if update is None else update.zoom
        self._loss: float | None = None
        self._gradient: Point = None

    @property
    def x(self) -> Point:
        """The point: a float for one variable, and otherwise an array."""
        return point(self.coordinates)

    @property
    def loss(self) -> float:
        """The loss at x, computed when first asked for."""
        if self._loss is None:
            with np.errstate(all="ignore"):
                self._loss = float(self.record.f(self.x))
        return self._loss

    @property
    def gradient(self) -> Point:
        """The gradient at x, computed when first asked for."""
        if self._gradient is None:
            with np.errstate(all="ignore"):
                self._gradient = self.record.f.gradient(self.x)
        return self._gradient * 1.0


class Record:
    """What a run was given, the states that it kept, and the evidence for its verdict."""

    def __init__(
        self, f: Objective, method: Method, budget: float | None, search: Bracket | None
    ) -> None:
        self.f = f
        self.method = method
        self.budget = budget
        self.search = search
        self.bracket = None if search is None else search.ends
        self.history: list[State] = []
        self.cause: Cause = "limit"
        #: The method's last words, the last few points, and whether gradients came from samples.
        self.message = ""
        self.recent: list[list[float]] = []
        self.noisy = False
        self._kind: Kind | None = None

    @property
    def x(self) -> Point:
        """Where the run ended."""
        return self.history[-1].x

    @property
    def steps(self) -> int:
        """The number of updates."""
        return self.history[-1].iteration

    @property
    def stop(self) -> Stop:
        """How the run ended."""
        return STOPS.get(self.cause, "limit")

    @property
    def kind(self) -> Kind | None:
        """What the run converged to, if it did."""
        if self.stop != "converged" or self.cause == "end":
            return None
        if self._kind is None:
            self._kind = self.kind_at(self.x)
        return self._kind

    def kind_at(self, x: Point, f: Objective | None = None) -> Kind:
        """Tell what a level point is, at the scale of this run. `f` may stand in for its loss."""
        # A variable's scale is its size or, near 0, something of its size early on. Far from 0, it
        # is how far it has come: a function need not be wide to be centred on 1,000.
        scale = []
        for axis, value in enumerate(entries(x)):
            path = [step.coordinates[axis] for step in self.history[:2]]
            early, come = [max([abs(each - mark) for each in path]) for mark in (0, value)]
            size = max(abs(value), min(early, 1) or 1, early / 1000)
            scale.append(min(size, 1 + come + size / 10_000))
        error = 0 if self.method.uses_gradient else self.history[-1].error or 0
        with np.errstate(all="ignore"):
            return stationary_kind(f or self.f, x, vector(scale), error)
