"""Everything that can be shown of one run."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from gdviz.kit.figures.figure import Figure, checked_marks
from gdviz.kit.figures.window import AxisChoice, axis
from gdviz.kit.playback.chart import Chart
from gdviz.kit.playback.display import listed
from gdviz.kit.playback.player import Frame, Player, Readout
from gdviz.kit.playback.timeline import Timeline, shown_loss
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import number
from gdviz.optimisation.views.contour_map import map_chart
from gdviz.optimisation.views.curve import curve_chart
from gdviz.optimisation.views.loss_chart import loss_chart
from gdviz.optimisation.views.worked_table import (
    coordinate,
    has_slope,
    is_worked_by_hand,
    steepness,
    usual_columns,
    worked_table,
)

if TYPE_CHECKING:
    from gdviz.optimisation.runs.run import Run, Step
    from gdviz.optimisation.views.fit import Fit

View = TypeVar("View")


def landscape(timeline: Timeline, x: AxisChoice, y: AxisChoice) -> Chart:
    """Chart runs on their curve or their map or, if they have neither in common, by their loss."""
    if not has_landscape(timeline):
        return loss_chart(timeline, x, y)
    return (curve_chart if len(timeline.runs[0].f.variables) == 1 else map_chart)(timeline, x, y)


def has_landscape(timeline: Timeline) -> bool:
    """Say whether one curve or one map can show all the runs."""
    return timeline.one_loss and len(timeline.runs[0].f.variables) < 3


class Portrait:
    """A run's charts, kept so that all its frames share them."""

    def __init__(self, run: "Run") -> None:
        self.run = run
        self.timeline = Timeline([run], [])
        self.frames = {time: frame for frame, time in enumerate(self.timeline.times)}
        self.views: dict[str, Any] = {}

    def figure(
        self, step: "Step", marks: Any, x: AxisChoice, y: AxisChoice, alt: str, preview: bool
    ) -> Figure:
        """Draw the run on its landscape, up to `step`. A curve has no room for a preview."""
        chart = self._view("landscape", lambda: landscape(self.timeline, x, y), x, y)
        return self._at(chart, step, marks, alt, preview and len(self.run.f.variables) > 1)

    def loss_chart(
        self, step: "Step", marks: Any, x: AxisChoice, y: AxisChoice, alt: str
    ) -> Figure:
        """Draw the run's loss, up to `step`."""
        return self._at(
            self._view("loss", lambda: loss_chart(self.timeline, x, y), x, y),
            step,
            marks,
            alt,
            True,
        )

    def fit(self, step: "Step", marks: Any, x: AxisChoice, y: AxisChoice, alt: str) -> Figure:
        """Draw the model at `step` on its data."""
        view = self._fit_view(x, y)
        if view is None:
            raise ValueError("only a loss on data with one feature has a fit to draw")
        return view.figure(step.x, checked_marks(marks), alt)

    def player(
        self, draw: Callable[["Step"], Any] | None, x: AxisChoice, y: AxisChoice, preview: bool
    ) -> Player:
        """Step through the run, with its usual pictures or those that `draw` gives for a step."""
        run, steps = self.run, self.timeline.track(0)
        by_hand, fits = is_worked_by_hand(run), self._fit_view(None, None) is not None

        def usual(step: "Step") -> list[Figure]:
            fitted = [self.fit(step, [], None, None, "")] if fits else []
            return [*fitted, self.figure(step, [], x, y, "", preview)]

        frames = [
            Frame(listed((draw or usual)(step)), "", index if by_hand else index + 1)
            for index, step in enumerate(steps)
        ]
        if by_hand:
            frames[0].note = say("Predict the next {x}, then press Step.", x=run.f.variables[0])
        frames[-1].note = run.verdict
        # The gradient's size is a readout, and a phone has no room for it twice.
        titles = [title for title in usual_columns(run) if title != say("Gradient size")]
        table = worked_table(run, steps, 6, titles)
        return Player(frames, self._readouts(steps, [] if by_hand else table.header), table)

    def _fit_view(self, x: AxisChoice, y: AxisChoice) -> "Fit | None":
        f = self.run.f
        return self._view("fit", lambda: f.fit_view(x, y) if hasattr(f, "fit_view") else None, x, y)

    def _readouts(self, steps: list["Step"], columns: list[str]) -> list[Readout]:
        run = self.run
        names = run.f.variables

        def readout(title: str, column: str, value: Callable[["Step"], float]) -> Readout:
            if column in columns:
                return title, columns.index(column)
            return title, [number(value(step)) for step in steps]

        readouts: list[Readout] = [(say("Iteration"), [str(step.iteration) for step in steps])]
        for index, name in enumerate(names if len(names) < 3 else []):
            if run.bracket is None:
                readouts.append(readout(say("Current {x}", x=name), name, coordinate(index)))
            else:
                readouts.append(readout(say("Midpoint"), "", coordinate(0)))
        readouts.append(readout(say("Loss"), say("Loss"), shown_loss))
        if has_slope(run) and len(names) == 1:
            readouts.append(readout(say("Derivative"), "", lambda step: step.gradient))
        elif has_slope(run):
            readouts.append(readout(say("Gradient size"), "", steepness))
        return readouts

    def _at(self, chart: Chart, step: "Step", marks: Any, alt: str, preview: bool) -> Figure:
        frame = self.frames.get(step.iteration)
        if frame is None:
            frame = len([time for time in self.timeline.times if time < step.iteration]) - 1
        return chart.figure(frame, [step], checked_marks(marks), preview, alt)

    def _view(self, kind: str, make: Callable[[], View], x: AxisChoice, y: AxisChoice) -> View:
        key = kind
        for each in [] if x is None and y is None else [axis(x), axis(y)]:
            key += f"|{each.title}|{number(each.span or (), 17)}" + ("log" if each.log else "")
        if key not in self.views:
            self.views[key] = make()
        view: View = self.views[key]
        return view
