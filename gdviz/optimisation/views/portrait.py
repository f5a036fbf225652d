"""Everything that can be shown of one run."""

from collections.abc import Callable
from typing import Any, TypeVar

from gdviz.kit.figures.figure import Figure
from gdviz.kit.figures.functions import key_of
from gdviz.kit.figures.pens import Mark
from gdviz.kit.figures.surfaces.surface import Surface
from gdviz.kit.figures.window import AxisChoice, axis
from gdviz.kit.playback.chart import Chart
from gdviz.kit.playback.display import listed
from gdviz.kit.playback.player import Player, Readout, Reel
from gdviz.kit.playback.table import Table, value_text
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import number
from gdviz.optimisation.objective import OnData
from gdviz.optimisation.record import Record, State
from gdviz.optimisation.views.contour_map import map_chart
from gdviz.optimisation.views.curve import curve_chart
from gdviz.optimisation.views.fit import Fit
from gdviz.optimisation.views.lineup import Lineup, shown_loss
from gdviz.optimisation.views.loss_chart import loss_chart
from gdviz.optimisation.views.relief import RunRelief
from gdviz.optimisation.views.worked_table import (
    coordinate,
    has_slope,
    is_worked_by_hand,
    steepness,
    usual_columns,
    worked_table,
)

View = TypeVar("View")


def landscape(lineup: Lineup, x: AxisChoice, y: AxisChoice) -> Chart:
    """Chart runs on their curve or their map or, if they have neither in common, by their loss."""
    if not has_landscape(lineup):
        return loss_chart(lineup, x, y)
    if len(lineup.runs[0].f.variables) == 1:
        return curve_chart(lineup, x, y)
    return map_chart(lineup, x, y)


def has_landscape(lineup: Lineup) -> bool:
    """Say whether one curve or one map can show all the runs."""
    return lineup.one_loss and len(lineup.runs[0].f.variables) < 3


def has_one_feature(f: OnData) -> bool:
    """Say whether a loss's model can be drawn on its data."""
    return len(f.axis_titles()) > 0


def settle(player: Player, runs: list[Record]) -> None:
    """Make the frames now if a loss is Python's, whose variables may change before it is shown."""
    if any(key_of(run.f) is None for run in runs):
        player.whole()


class Portrait:
    """A run's charts, kept so that all its frames share them."""

    def __init__(self, run: Record) -> None:
        self.run = run
        self.lineup = Lineup([run], [])
        #: The steps that players and tables show.
        self.steps = self.lineup.timeline.track(0)
        self.views: dict[str, Any] = {}

    def on_landscape(
        self,
        step: State,
        marks: list[Mark],
        x: AxisChoice,
        y: AxisChoice,
        alt: str,
        preview: bool,
        follow: bool = True,
    ) -> Figure:
        """Draw the run on its landscape, up to `step`. A curve has no room for a preview.

        With `follow`, the step's own window is used, unless the author has chosen one.
        """
        across = axis(x, self.run.f.variables[0])
        is_free = follow and not (across.span or across.log or axis(y).span)
        shown = [across.title, *step.zoom] if step.zoom and is_free else x
        chart = self._view("landscape", lambda: landscape(self.lineup, shown, y), shown, y)
        return self._at(chart, step, marks, alt, preview and len(self.run.f.variables) > 1)

    def loss_chart(
        self, step: State, marks: list[Mark], x: AxisChoice, y: AxisChoice, alt: str
    ) -> Figure:
        """Draw the run's loss, up to `step`."""
        return self._at(
            self._view("loss", lambda: loss_chart(self.lineup, x, y), x, y),
            step,
            marks,
            alt,
            True,
        )

    def fit(self, step: State, marks: list[Mark], x: AxisChoice, y: AxisChoice, alt: str) -> Figure:
        """Draw the model at `step` on its data."""
        f = self.run.f
        if not (isinstance(f, OnData) and has_one_feature(f)):
            raise ValueError("only a loss on data with one feature has a fit to draw")
        view = self._view("fit", lambda: Fit(f, x, y), x, y)
        return view.drawn(step.x, marks, alt)

    def surface(
        self, step: State, paths: list[Mark], x: AxisChoice, y: AxisChoice, alt: str, preview: bool
    ) -> Surface:
        """Draw the run on its surface, up to `step`."""
        view = self._view("surface", lambda: RunRelief(self.lineup, x, y), x, y)
        return view.drawn(step, paths, alt, preview)

    def player(
        self,
        draw: Callable[[State], Any] | None,
        x: AxisChoice,
        y: AxisChoice,
        preview: bool,
        verdict: str,
    ) -> Player:
        """Step through the run, with its usual pictures or those that `draw` gives for a step."""
        run, steps, f = self.run, self.steps, self.run.f
        fits = isinstance(f, OnData) and has_one_feature(f)

        def usual(step: State) -> list[Figure]:
            fitted = [self.fit(step, [], None, None, "")] if fits else []
            return [*fitted, self.on_landscape(step, [], x, y, "", preview)]

        drawn = [] if draw is None else [listed(draw(step)) for step in steps]
        # The gradient's size is a readout, and a phone has no room for it twice.
        titles = [title for title in usual_columns(run) if title != say("Gradient size")]

        def make(chosen: list[int]) -> Reel:
            some = [steps[at] for at in chosen]
            table = worked_table(run, some, 6, titles)
            frames = [drawn[at] if drawn else usual(steps[at]) for at in chosen]
            return Reel(frames, self._readouts(some, table), table)

        player = Player(len(steps), make)
        if is_worked_by_hand(run):
            player.notes[0] = say("Predict the next {x}, then press Step.", x=f.variables[0])
        player.notes[player.last] = verdict
        player.previews = preview and len(f.variables) > 1 and not (drawn or fits)
        settle(player, [run])
        return player

    def _readouts(self, steps: list[State], table: Table) -> list[Readout]:
        run, names = self.run, self.run.f.variables
        by_hand = is_worked_by_hand(run)

        def readout(title: str, column: str, value: Callable[[State], float]) -> Readout:
            # A method's own column may have taken the title of the usual one.
            is_tabled = column in table.header and column not in self.steps[-1].columns
            untabled = steps[: len(steps) - len(table.rows)] if is_tabled else steps
            texts = [value_text(value(step), 6) for step in untabled]
            return title, texts, table.header.index(column) if is_tabled else 0

        readouts = [readout(self.lineup.clock, say("Update"), lambda step: step.iteration)]
        for index, name in enumerate(names if len(names) < 3 else []):
            if run.bracket is None:
                column = say("{x} after", x=name) if by_hand else name
                readouts.append(readout(say("Current {x}", x=name), column, coordinate(index)))
            else:
                readouts.append(readout(say("Midpoint"), "", coordinate(0)))
        column = say("New loss") if by_hand else say("Loss")
        readouts.append(readout(say("Loss"), column, shown_loss))
        if has_slope(run) and len(names) == 1:
            # The table's derivative is the one before the update.
            readouts.append(readout(say("Derivative here"), "", lambda step: step.gradient))
        elif has_slope(run):
            readouts.append(readout(say("Gradient size"), "", steepness))
        return readouts

    def _at(self, chart: Chart, step: State, marks: list[Mark], alt: str, preview: bool) -> Figure:
        places = self.lineup.timeline.places
        frame = min(step.rank, len(places) - 1)
        while places[frame][0] > step.rank:
            frame -= 1
        further = step.rank - places[frame][0]
        return chart.drawn(frame, marks, preview, alt, further)

    def _view(self, kind: str, make: Callable[[], View], x: AxisChoice, y: AxisChoice) -> View:
        key = kind
        if x is not None or y is not None:
            for each in [axis(x), axis(y)]:
                key += f"|{each.title}|{number(each.span or (), 17)}" + ("log" if each.log else "")
        if key not in self.views:
            self.views[key] = make()
        view: View = self.views[key]
        return view
