"""What authors get from `minimize`: a `Run` of `Step`s."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from gdviz.kit.figures.figure import Figure, Marks, checked_marks
from gdviz.kit.figures.stage import Stage
from gdviz.kit.figures.surfaces.surface import Surface, path_marks
from gdviz.kit.figures.window import AxisChoice
from gdviz.kit.playback.asking import AskingPlayer
from gdviz.kit.playback.player import Player
from gdviz.kit.playback.table import Table
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import number
from gdviz.optimisation.methods.method import Method
from gdviz.optimisation.record import Record, State, Stop
from gdviz.optimisation.runs.prediction import Prediction
from gdviz.optimisation.runs.verdict import explain
from gdviz.optimisation.stationary import Kind
from gdviz.optimisation.vectors import Point
from gdviz.optimisation.views.portrait import Portrait
from gdviz.optimisation.views.worked_table import worked_table


class Step:
    """Where a run stood after some updates, as `run[k]` gives it.

    Its figures take other `marks` to draw on top, and `x`, `y` and `alt` as `gd.figure` does.

    Attributes:
        run: The run that it belongs to.
        iteration: The number of updates so far.
        cost: The gradients of single examples that the method has used so far.
        evaluations: The values of the loss that it has used so far.
        error: The method's own error, if it gave one to `gd.step`.
        columns: Its columns for the table, likewise.
        marks: Its marks for the figure, likewise.
    """

    def __init__(self, run: "Run", state: State) -> None:
        self.run, self._state = run, state
        self.iteration, self.cost, self.evaluations = state.iteration, state.cost, state.evaluations
        self.error, self.columns, self.marks = state.error, state.columns, state.marks

    @property
    def x(self) -> Point:
        """The point: a float for one variable, and otherwise an array."""
        return self._state.x

    @property
    def loss(self) -> float:
        """The loss at x, computed on all the data when first asked for."""
        return self._state.loss

    @property
    def gradient(self) -> Point:
        """The gradient at x, computed on all the data when first asked for."""
        return self._state.gradient

    def figure(
        self, *marks: Marks, x: AxisChoice = None, y: AxisChoice = None, alt: str = ""
    ) -> Figure:
        """Draw the run up to here on its curve or its map."""
        return self.run._portrait().on_landscape(self._state, checked_marks(marks), x, y, alt, True)

    def loss_chart(
        self, *marks: Marks, x: AxisChoice = None, y: AxisChoice = None, alt: str = ""
    ) -> Figure:
        """Draw the loss up to here, on a log scale."""
        return self.run._portrait().loss_chart(self._state, checked_marks(marks), x, y, alt)

    def fit(
        self, *marks: Marks, x: AxisChoice = None, y: AxisChoice = None, alt: str = ""
    ) -> Figure:
        """Draw the model, as it stands here, on its data. That needs a loss with one feature."""
        return self.run._portrait().fit(self._state, checked_marks(marks), x, y, alt)

    def surface(
        self, *paths: Any, x: AxisChoice = None, y: AxisChoice = None, alt: str = ""
    ) -> Surface:
        """Draw the run up to here on its surface, with other `paths` as for `gd.surface`."""
        return self.run._portrait().surface(self._state, path_marks(paths, 1), x, y, alt, True)

    def __repr__(self) -> str:
        return f"<Step {number(self.iteration)} at {number(self.x)}>"


class Run:
    """What `gd.minimize` did. `run[k]` is the `Step` after k updates, and `run[0]` the start.

    `f`, `method`, `budget` and `bracket` are what it was given. A method has a `name` and a `rate`,
    which may be None. Shown, a run is its player. Its figures take other `marks` to draw on top,
    and `x`, `y` and `alt` as `gd.figure` does.
    """

    def __init__(self, record: Record) -> None:
        self._record = record
        self.f: Any = record.f
        self.method: Method = record.method
        self.budget, self.bracket = record.budget, record.bracket
        self._steps: list[Step] = []
        self._views: Portrait | None = None

    @property
    def history(self) -> list[Step]:
        """The steps that were kept, which iterating over the run also gives.

        They are every one up to 10,000, then every 100th up to 100,000, every 1,000th up to
        1,000,000, and so on, and always the last, `run[-1]`. Asking for any other raises an
        IndexError that names the nearest.
        """
        if not self._steps:
            self._steps = [Step(self, state) for state in self._record.history]
        return self._steps

    @property
    def x(self) -> Point:
        """Where the run ended: a float for one variable, and otherwise an array."""
        return self._record.x

    @property
    def loss(self) -> float:
        """The loss where the run ended."""
        return self._record.history[-1].loss

    @property
    def steps(self) -> int:
        """The number of updates."""
        return self._record.steps

    @property
    def cost(self) -> int:
        """The number of gradients of single examples that the updates used."""
        return self._record.history[-1].cost

    @property
    def stop(self) -> Stop:
        """How it ended.

        - `"converged"`: the tolerance was met, or the `until` test by a run that was not diverging.
        - `"finished"`: the method returned, as at a singular matrix or where no step lowers the
          loss any further. Or a search closed in on a pole.
        - `"limit"`: the steps or the budget ran out.
        - `"diverged"`: the loss grew steadily past where it began, or it fell ever faster or
          levelled off a million times further out than the start, or the next step was too large to
          follow.
        - `"cycling"`: it ended by moving among the same 2 to 16 points.
        - `"undefined"`: the loss or its slope has no value at the last step, or the method yielded
          NaN.

        Growth and cycles are judged at the end, so that they can be watched: such a run stops early
        only when it would overflow, or go 10¹⁵ times further out than it began. The judgement is of
        the steps taken. Three updates can show divergence, and a run cut short on its way to a
        cycle may look like it.
        """
        return self._record.stop

    @property
    def kind(self) -> Kind | None:
        """What the run converged to: "minimum", "maximum", "saddle" or "flat"; otherwise None.

        The Hessian decides where it can. Elsewhere gdviz searches a ring round the point, at about
        a thousandth of its scale, for higher and lower values. So 0 is a minimum of x⁴ and of
        x⁴ + y⁴, and a saddle of (y − x²)(y − 2x²).

        "flat" claims nothing more. It is the kind of x³ at 0, of a slope that only fades, as on
        e⁻ˣ, of a level valley, such as (x − y)², and of a tiny slope that is still far from the
        turning point. So it is where smaller rings, down to a millionth of the first, contradict
        it, as on x³ + 10⁴x⁴, and in three or more variables for a minimum that the Hessian cannot
        confirm, as of x⁴ + y² + z².

        A search that stops at an end of its bracket has no kind if the function goes on falling, or
        is undefined, beyond it.
        """
        return self._record.kind

    @property
    def verdict(self) -> str:
        """What happened and why, in plain sentences, which the `labels` option can replace.

        At a limit it says whether the run was still converging, or was next to a saddle or on
        ground that curves like one. Where it applies, it sets the rate beside 2/λmax, says that a
        bracket holds a pole or not exactly one minimum (judged on 801 points), or says that two
        classes are perfectly separated. It names a variable that the formula does not use, and an
        example at which a model is undefined. If none of 1,000 other starts helps there, it blames
        the data.
        """
        return explain(self._record)

    def table(
        self,
        digits: int = 6,
        columns: Sequence[str] | Mapping[str, Callable[[Step], Any]] | None = None,
    ) -> Table:
        """Tabulate the steps, up to 201 of them: the first 100 singly, then wider strides.

        `columns` lists the titles to keep, or maps titles to functions of a step.
        """
        chosen: Any = columns
        if isinstance(columns, dict):
            chosen = {title: self._on_steps(value) for title, value in columns.items()}
        return worked_table(self._record, self._portrait().steps, digits, chosen)

    def figure(
        self, *marks: Marks, x: AxisChoice = None, y: AxisChoice = None, alt: str = ""
    ) -> Figure:
        """Draw the whole run on its curve or its map."""
        last = self._record.history[-1]
        return self._portrait().on_landscape(last, checked_marks(marks), x, y, alt, False, False)

    def loss_chart(
        self, *marks: Marks, x: AxisChoice = None, y: AxisChoice = None, alt: str = ""
    ) -> Figure:
        """Draw the loss on a log scale or, where the minimum is not 0, the height above it."""
        return self._portrait().loss_chart(
            self._record.history[-1], checked_marks(marks), x, y, alt
        )

    def surface(
        self, *paths: Any, x: AxisChoice = None, y: AxisChoice = None, alt: str = ""
    ) -> Surface:
        """Draw a run in two variables on its surface, with other `paths` as for `gd.surface`."""
        last = self._record.history[-1]
        return self._portrait().surface(last, path_marks(paths, 1), x, y, alt, False)

    def player(
        self,
        draw: Callable[[Step], Any] | None = None,
        x: AxisChoice = None,
        y: AxisChoice = None,
        preview: bool = True,
    ) -> Player:
        """Step through the run: pictures, readouts, the table so far, and the verdict at the end.

        `draw(step)` gives pictures to show side by side, in place of the usual ones. `x` and `y`
        set the usual figure's window. With `preview`, a map shows the path ahead faintly. The steps
        are those of `table`.
        """
        pictures = None if draw is None else self._on_steps(draw)
        return self._portrait().player(pictures, x, y, preview, self.verdict)

    def predict(self) -> AskingPlayer:
        """Return a player that asks for each next x before it shows it."""
        return Prediction(self._record)

    def _on_steps(self, function: Callable[[Step], Any]) -> Callable[[State], Any]:
        return lambda state: function(self.history[state.rank])

    def _portrait(self) -> Portrait:
        if self._views is None:
            self._views = Portrait(self._record)
        return self._views

    def _as_html_(self, stage: Stage) -> str:
        return self.player()._as_html_(stage)

    def _as_points_(self) -> list[list[float]]:
        return [state.coordinates for state in self._record.history]

    def _as_csv_(self) -> str:
        return worked_table(self._record, [])._as_csv_()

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


def record_of(run: Run) -> Record:
    """Return what lies behind a run, for the rest of this package."""
    return run._record
