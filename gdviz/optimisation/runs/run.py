"""The record of a minimisation: a `Run` of `Step`s."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from gdviz.kit.figures.figure import Figure
from gdviz.kit.figures.stage import Stage
from gdviz.kit.figures.window import AxisChoice
from gdviz.kit.playback.player import Player
from gdviz.kit.playback.table import Table
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import number
from gdviz.optimisation.methods.bracket import Bracket
from gdviz.optimisation.methods.method import Method, Update
from gdviz.optimisation.objective import Objective
from gdviz.optimisation.runs.prediction import Prediction
from gdviz.optimisation.runs.verdict import explain
from gdviz.optimisation.stationary import stationary_kind
from gdviz.optimisation.vectors import Point, point
from gdviz.optimisation.views.portrait import Portrait
from gdviz.optimisation.views.worked_table import worked_table


class Step:
    """Where a run stood after `iteration` updates.

    `cost` counts the gradients of single examples used so far, and `evaluations` the values of the
    loss. `error`, `columns` and `marks` are what the method gave to `gd.step`.
    """

    def __init__(
        self,
        run: "Run",
        iteration: int,
        coordinates: list[float],
        cost: int,
        evaluations: int,
        update: Update | None,
    ) -> None:
        self.run = run
        self.iteration = iteration
        self.coordinates = coordinates
        self.cost = cost
        self.evaluations = evaluations
        self.error = None if update is None or update.error is None else float(update.error)
        self.columns: dict[str, Any] = {} if update is None else update.columns
        self.marks: list[Any] = [] if update is None else update.marks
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
                self._loss = float(self.run.f(self.x))
        return self._loss

    @property
    def gradient(self) -> Point:
        """The gradient at x, computed when first asked for."""
        if self._gradient is None:
            with np.errstate(all="ignore"):
                self._gradient = self.run.f.gradient(self.x)
        return self._gradient * 1.0

    def figure(
        self, *marks: Any, x: AxisChoice = None, y: AxisChoice = None, alt: str = ""
    ) -> Figure:
        """Draw the run up to here on its curve or its map, with any other `marks`."""
        return self.run.portrait().figure(self, marks, x, y, alt, True)

    def loss_chart(
        self, *marks: Any, x: AxisChoice = None, y: AxisChoice = None, alt: str = ""
    ) -> Figure:
        """Draw the loss up to here, on a log scale."""
        return self.run.portrait().loss_chart(self, marks, x, y, alt)

    def fit(self, *marks: Any, x: AxisChoice = None, y: AxisChoice = None, alt: str = "") -> Figure:
        """Draw the model, as it stands here, on its data."""
        return self.run.portrait().fit(self, marks, x, y, alt)

    def __repr__(self) -> str:
        return f"<Step {number(self.iteration)} at {number(self.x)}>"


class Run:
    """What `minimize` did. `run[k]` is the step after k updates, and `run[0]` the start.

    `stop` is "converged", "finished", "limit", "diverged", "cycling" or "undefined". `history`
    holds every step up to 10,000, and checkpoints after that.
    """

    def __init__(
        self, f: Objective, method: Method, budget: float | None, search: Bracket | None
    ) -> None:
        self.f = f
        self.method = method
        self.budget = budget
        self.search = search
        self.bracket = None if search is None else search.ends
        self.history: list[Step] = []
        self.stop = "limit"
        # The evidence for the verdict: the finer reason for stopping, the method's last words, the
        # last few points, and whether the gradients came from samples.
        self.cause = ""
        self.message = ""
        self.recent: list[list[float]] = []
        self.noisy = False
        self._kind: str | None = None
        self._portrait: Portrait | None = None

    @property
    def x(self) -> Point:
        """Where the run ended."""
        return self.history[-1].x

    @property
    def loss(self) -> float:
        """The loss where the run ended."""
        return self.history[-1].loss

    @property
    def steps(self) -> int:
        """The number of updates."""
        return self.history[-1].iteration

    @property
    def cost(self) -> int:
        """The number of gradients of single examples that the updates used."""
        return self.history[-1].cost

    @property
    def kind(self) -> str | None:
        """What the run converged to: "minimum", "maximum", "saddle" or "flat"; otherwise None."""
        if self.stop != "converged" or self.cause == "end":
            return None
        if self._kind is None:
            with np.errstate(all="ignore"):
                self._kind = stationary_kind(self.f, self.x, self.method.uses_gradient)
        return self._kind

    @property
    def verdict(self) -> str:
        """What happened and why, in plain sentences."""
        with np.errstate(all="ignore"):
            return explain(self)

    def table(self, digits: int = 6, columns: Any = None) -> Table:
        """Tabulate the steps.

        `columns` lists titles to keep, or maps titles to functions of a step.
        """
        return worked_table(self, self.portrait().timeline.track(0), digits, columns)

    def figure(
        self, *marks: Any, x: AxisChoice = None, y: AxisChoice = None, alt: str = ""
    ) -> Figure:
        """Draw the whole run on its curve or its map, with any other `marks`."""
        return self.portrait().figure(self.history[-1], marks, x, y, alt, False)

    def loss_chart(
        self, *marks: Any, x: AxisChoice = None, y: AxisChoice = None, alt: str = ""
    ) -> Figure:
        """Draw the loss at each step, on a log scale."""
        return self.history[-1].loss_chart(*marks, x=x, y=y, alt=alt)

    def player(
        self,
        draw: Callable[[Step], Any] | None = None,
        x: AxisChoice = None,
        y: AxisChoice = None,
        preview: bool = True,
    ) -> Player:
        """Step through the run. `draw(step)` gives pictures to show in place of the usual ones.

        `x` and `y` set the usual figure's window. With `preview`, a map hints at the path ahead.
        """
        return self.portrait().player(draw, x, y, preview)

    def predict(self) -> Prediction:
        """Return a player that asks for each next x before it shows it."""
        return Prediction(self)

    def portrait(self) -> Portrait:
        """Return the charts that the run's figures share."""
        if self._portrait is None:
            self._portrait = Portrait(self)
        return self._portrait

    def as_markup(self, stage: Stage) -> str:
        """Show the run as its player."""
        return self.player().as_markup(stage)

    def as_numbers(self) -> list[Any]:
        """Return the points of the first steps."""
        return [step.coordinates for step in self.history[:21]]

    def as_csv(self) -> str:
        """Return every kept step, for a spreadsheet."""
        return worked_table(self, self.history).as_csv()

    def __len__(self) -> int:
        return self.steps + 1

    def __iter__(self) -> Iterator[Step]:
        return iter(self.history)

    def __getitem__(self, k: int) -> Step:
        wanted = k + self.steps + 1 if k < 0 else k
        if not 0 <= wanted <= self.steps:
            last = str(self.steps)
            raise IndexError(
                say("There is no step {k}: this run has 0 to {last}.", k=str(k), last=last)
            )
        if wanted < len(self.history) and self.history[wanted].iteration == wanted:
            return self.history[wanted]
        nearest = min(self.history, key=lambda step: abs(step.iteration - wanted))
        if nearest.iteration != wanted:
            raise IndexError(
                say(
                    "Step {k} was not kept, as a long run keeps only checkpoints. The nearest is "
                    "step {nearest}.",
                    k=str(wanted),
                    nearest=str(nearest.iteration),
                )
            )
        return nearest

    def __repr__(self) -> str:
        return f"<Run of {self.method.name}: {self.stop} after {number(self.steps)} updates>"
