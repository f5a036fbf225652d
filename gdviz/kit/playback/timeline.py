"""Points in time, of any subject, and which of them make the frames of a player."""

import math
from dataclasses import dataclass
from typing import Generic, TypeVar

P = TypeVar("P")


@dataclass
class Trace(Generic[P]):
    """Where something stood at each of `times`, which never fall: a search, an orbit, a walk."""

    times: list[float]
    points: list[P]


class Timeline(Generic[P]):
    """Traces on one clock, with a frame at each of `ticks` by which any of them has moved.

    Traces that are to be told apart have `names`.
    """

    def __init__(self, traces: list[Trace[P]], ticks: list[float], names: list[str]) -> None:
        self.traces, self.names = traces, names
        #: For each frame, the clock, and the place that each trace has reached.
        self.times: list[float] = []
        self.places: list[list[int]] = []
        places = [0 for _ in traces]
        for tick in ticks:
            has_moved, latest = len(self.times) == 0, -math.inf
            # By index, since a lab does this at every move and `zip` is slow in the browser.
            for i in range(len(traces)):
                times, place = traces[i].times, places[i]
                while place + 1 < len(times) and times[place + 1] <= tick:
                    place, has_moved = place + 1, True
                places[i], latest = place, max(latest, times[place])
            if has_moved:
                self.times.append(latest)
                self.places.append(list(places))

    def in_full(self) -> "Timeline[P]":
        """Return the timeline that has a frame for every move."""
        ticks = sorted([time for trace in self.traces for time in trace.times])
        return Timeline(self.traces, ticks, self.names)

    def points(self, frame: int) -> list[P]:
        """Return where each trace stands in a frame."""
        return [trace.points[place] for trace, place in zip(self.traces, self.places[frame])]

    def track(self, index: int) -> list[P]:
        """Return where one trace stands in each frame."""
        return [self.traces[index].points[places[index]] for places in self.places]
