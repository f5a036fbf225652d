"""Races: several runs on one map, one loss chart and one player."""

from typing import Any

from gdviz.kit.figures.figure import Figure, checked_marks
from gdviz.kit.figures.stage import Stage
from gdviz.kit.figures.window import AxisChoice
from gdviz.kit.playback.chart import Chart
from gdviz.kit.playback.names import name_paths
from gdviz.kit.playback.player import Frame, Player, Readout
from gdviz.kit.playback.table import Table
from gdviz.kit.playback.timeline import Timeline, shown_loss
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import as_words
from gdviz.optimisation.objective import losses_at
from gdviz.optimisation.runs.run import Run
from gdviz.optimisation.views.loss_chart import loss_chart
from gdviz.optimisation.views.portrait import has_landscape, landscape

MOST_RUNS = 8


class Race:
    """Named runs, side by side. `race["Momentum"]` is one of them."""

    def __init__(self, runs: dict[str, Run]) -> None:
        self.runs = runs
        entered = list(runs.values())
        one_loss = all(_same_loss(run, entered[0]) for run in entered)
        self.timeline = Timeline(entered, list(runs), one_loss)

    def __getitem__(self, name: str) -> Run:
        return self.runs[name]

    def figure(
        self, *marks: Any, x: AxisChoice = None, y: AxisChoice = None, alt: str = ""
    ) -> Figure:
        """Draw the whole paths on their curve or map, with any other `marks`."""
        return self._finished(landscape(self.timeline, x, y), marks, alt)

    def loss_chart(
        self, *marks: Any, x: AxisChoice = None, y: AxisChoice = None, alt: str = ""
    ) -> Figure:
        """Draw each run's loss on a log scale."""
        return self._finished(loss_chart(self.timeline, x, y), marks, alt)

    def table(self, digits: int = 6) -> Table:
        """Tabulate how each run ended."""
        header = [say("Method"), say("Updates"), say("Loss"), say("Outcome")]
        rows = [
            [name, run.steps, shown_loss(run.history[-1]), _outcome(run)]
            for name, run in self.runs.items()
        ]
        return Table(header, rows, digits)

    def player(self, x: AxisChoice = None, y: AxisChoice = None, preview: bool = True) -> Player:
        """Step through the race. `x` and `y` set the map's window."""
        timeline = self.timeline
        charts = [landscape(timeline, x, y)]
        if has_landscape(timeline):
            charts.append(loss_chart(timeline, None, None))
        name_paths(charts, preview)
        frames, rows = [], []
        for index, time in enumerate(timeline.times):
            steps = timeline.steps(index)
            losses = [shown_loss(step) for step in steps]
            pictures = [chart.figure(index, steps, [], preview) for chart in charts]
            frames.append(Frame(pictures, "", index + 1))
            rows.append([time, *losses])
        frames[-1].note = self._result()
        header = [timeline.title(), *timeline.names]
        titles = header[:1] + [say("{name} loss", name=name) for name in timeline.names]
        readouts: list[Readout] = [(title, column) for column, title in enumerate(titles)]
        return Player(frames, readouts, Table(header, rows, 4))

    def as_markup(self, stage: Stage) -> str:
        """Show the race as its player."""
        return self.player().as_markup(stage)

    def as_numbers(self) -> list[Any]:
        """Return where each run began by going."""
        return [run.as_numbers() for run in self.timeline.runs]

    def as_csv(self) -> str:
        """Return the player's table."""
        return self.player().as_csv()

    def _finished(self, chart: Chart, marks: Any, alt: str) -> Figure:
        last = len(self.timeline.times) - 1
        name_paths([chart], True)
        return chart.figure(last, self.timeline.steps(last), checked_marks(marks), False, alt)

    def _result(self) -> str:
        if len(self.runs) < 3:
            return "\n".join([f"{name}: {run.verdict}" for name, run in self.runs.items()])
        return "\n".join(
            [
                say(
                    "{name}: {outcome} at update {count}.",
                    name=name,
                    outcome=_outcome(run),
                    count=str(run.steps),
                )
                for name, run in self.runs.items()
            ]
        )


def race(runs: dict[str, Run]) -> Race:
    """Race named runs, update for update or, if each has a budget, gradient for gradient."""
    entered = list(runs.values()) if isinstance(runs, dict) else []
    if not (0 < len(entered) <= MOST_RUNS and all(isinstance(run, Run) for run in entered)):
        raise ValueError('a race takes from 1 to 8 runs by name, as in {"Plain": run}')
    if any(len(run.f.variables) != len(entered[0].f.variables) for run in entered):
        raise ValueError("the runs in a race must have the same number of variables")
    return Race({as_words(name): run for name, run in runs.items()})


def _same_loss(run: Run, other: Run) -> bool:
    """Whether two runs' losses agree at both ends of the first, however each was written."""
    if run.f is other.f:
        return True
    ends = [run.history[0].x, run.x]
    pairs = zip(losses_at(run.f, ends), losses_at(other.f, ends))
    return not any(abs(a - b) > 1e-9 * (1 + abs(a)) for a, b in pairs)


def _outcome(run: Run) -> str:
    outcomes = {
        "converged": say("converged"),
        "finished": say("finished"),
        "limit": say("stopped by the limit"),
        "diverged": say("diverged"),
        "cycling": say("cycling"),
        "undefined": say("undefined"),
    }
    if run.kind in ["maximum", "saddle"]:
        return say("on a maximum") if run.kind == "maximum" else say("on a saddle")
    return outcomes[run.stop]
