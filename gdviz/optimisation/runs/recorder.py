"""What a run keeps of its steps: all of them at first, then checkpoints, and always the last."""

from gdviz.optimisation.methods.meter import Meter
from gdviz.optimisation.methods.method import Update
from gdviz.optimisation.record import Record, State

KEEP_ALL = 10_000
#: At least this many of the latest points are kept, to show a cycle.
RECENT = 64


class Recorder:
    """Fills in `history` and `recent`. Most updates of a long run never become a `State`."""

    def __init__(self, run: Record, meter: Meter) -> None:
        self.run, self.meter = run, meter
        self.iteration, self.checkpoint = -1, 0
        self.cost, self.evaluations = 0, 0
        self.update: Update | None = None

    def add(self, x: list[float], update: Update | None) -> None:
        """Note the next point, and the work that it took to get there."""
        run, meter = self.run, self.meter
        self.iteration += 1
        self.cost, self.evaluations, self.update = meter.cost, meter.evaluations, update
        run.recent.append(x)
        if self.iteration == self.checkpoint:
            run.history.append(self.latest())
            if len(run.recent) > 4 * RECENT:
                run.recent = run.recent[-RECENT:]
            # Past KEEP_ALL, the counts with three significant digits.
            wide = self.iteration >= KEEP_ALL
            self.checkpoint += 10 ** (len(str(self.iteration)) - 3) if wide else 1

    def latest(self) -> State:
        """Return the step that was added last."""
        x = self.run.recent[-1]
        return State(self.run, self.iteration, x, self.cost, self.evaluations, self.update)

    def close(self) -> None:
        """End the history with the last step."""
        if self.run.history[-1].iteration < self.iteration:
            self.run.history.append(self.latest())
