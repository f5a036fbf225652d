"""One run, or several side by side, as traces for the kit to draw."""

from gdviz.kit.formulas import Formula
from gdviz.kit.playback.chart import Trail
from gdviz.kit.playback.player import MOST_FRAMES, strides
from gdviz.kit.playback.timeline import Timeline, Trace
from gdviz.kit.text.labels import say
from gdviz.optimisation.objective import Objective, losses_at
from gdviz.optimisation.record import Record, State

#: A race draws several paths a frame, so it has fewer.
RACE_FRAMES = 80
#: With more examples than this, a loss for every frame would take longer than the run did.
EXACT_SIZE = 5000


class Lineup:
    """Runs on one clock: the count of updates or, in a race under a budget, of gradients."""

    def __init__(self, runs: list[Record], names: list[str], one_loss: bool = True) -> None:
        self.runs, self.one_loss = runs, one_loss
        by_cost = len(names) > 0 and all(run.budget is not None for run in runs)
        self.clock = say("Gradients used") if by_cost else say("Iteration")
        traces = [
            Trace([step.cost if by_cost else step.iteration for step in run.history], run.history)
            for run in runs
        ]
        last = int(max([trace.times[-1] for trace in traces]))
        if by_cost:
            ticks = [round(last * (i / RACE_FRAMES) ** 2) for i in range(RACE_FRAMES + 1)]
        else:
            ticks = strides(last, RACE_FRAMES if names else MOST_FRAMES)
        self.timeline = Timeline(traces, list(ticks), names)
        #: Holds the nearby minimum, or None, once a chart has looked for it.
        self.sought: list[list[float] | None] = []

    def trail(self, usual: Trail) -> Trail:
        """Say what to draw paths through. A bracket's midpoints are no path that was walked."""
        first = self.runs[0]
        return usual if first.bracket is None else "none"


def shown_loss(step: State) -> float:
    """Return a step's loss, which on large data is the summary's."""
    f = step.record.f
    return step.loss if f.size <= EXACT_SIZE else losses_at(f, [step.x])[0]


def keeps_every_step(run: Record) -> bool:
    """Say whether a run's history has no gaps, so that each step has the one before it."""
    return len(run.history) == run.steps + 1


def function_name(f: Objective) -> str:
    """Name a function for a figure's alt text."""
    return f.reading if isinstance(f, Formula) else say("the loss")
