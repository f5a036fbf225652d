"""Which steps of one run, or of several side by side, make the frames of a player."""

from typing import TYPE_CHECKING

from gdviz.kit.playback.player import MOST_FRAMES, strides
from gdviz.kit.text.labels import say
from gdviz.optimisation.objective import Objective, losses_at

if TYPE_CHECKING:
    from gdviz.optimisation.runs.run import Run, Step

#: A race draws several paths a frame, so it has fewer.
RACE_FRAMES = 80
#: With more examples than this, a loss for every frame would take longer than the run did.
EXACT_SIZE = 5000


class Timeline:
    """Runs on one clock: the count of updates or, in a race under a budget, of gradients."""

    def __init__(self, runs: list["Run"], names: list[str], one_loss: bool = True) -> None:
        self.runs, self.names, self.one_loss = runs, names, one_loss
        self.by_cost = len(names) > 0 and all(run.budget is not None for run in runs)
        last = max([self.time(run.history[-1]) for run in runs])
        if self.by_cost:
            times = [round(last * (i / RACE_FRAMES) ** 2) for i in range(RACE_FRAMES + 1)]
        else:
            times = strides(last, RACE_FRAMES if names else MOST_FRAMES)
        #: For each frame, the clock, and each run's place in its history.
        self.times: list[int] = []
        self.places: list[list[int]] = []
        places = [0 for _ in runs]
        for time in times:
            places = [self._advance(run, place, time) for run, place in zip(runs, places)]
            if len(self.places) == 0 or places != self.places[-1]:
                self.times.append(max([self.time(r.history[p]) for r, p in zip(runs, places)]))
                self.places.append(places)

    def time(self, step: "Step") -> int:
        """Return when a step happened."""
        return int(step.cost if self.by_cost else step.iteration)

    def title(self) -> str:
        """Name the clock."""
        return say("Gradients used") if self.by_cost else say("Iteration")

    def steps(self, frame: int) -> list["Step"]:
        """Return where each run stands in a frame."""
        return [run.history[place] for run, place in zip(self.runs, self.places[frame])]

    def track(self, index: int) -> list["Step"]:
        """Return where one run stands in each frame."""
        return [self.runs[index].history[places[index]] for places in self.places]

    def _advance(self, run: "Run", place: int, time: int) -> int:
        while place + 1 < len(run.history) and self.time(run.history[place + 1]) <= time:
            place += 1
        return place


def shown_loss(step: "Step") -> float:
    """Return a step's loss, which on large data is the summary's."""
    f = step.run.f
    return step.loss if f.size <= EXACT_SIZE else losses_at(f, [step.x])[0]


def keeps_every_step(run: "Run") -> bool:
    """Say whether a run's history has no gaps, so that each step has the one before it."""
    return len(run.history) == run.steps + 1


def function_name(f: Objective) -> str:
    """Name a function for a figure's alt text."""
    return str(f.reading) if hasattr(f, "reading") else say("the loss")
