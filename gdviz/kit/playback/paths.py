"""The paths of traces across a plane, a stride for each frame."""

import math
from collections.abc import Callable
from typing import Any

from gdviz.kit.figures.pens import COLORS
from gdviz.kit.figures.plane import Plane, Position, path, spots, through
from gdviz.kit.playback.dashes import dash_legs
from gdviz.kit.playback.timeline import Timeline

#: From a time, and a trace's point at that time, to data coordinates.
Locate = Callable[[float, Any], tuple[float, float]]
Positions = list[Position | None]

#: A wide stride is drawn through about this many of its points.
STRIDE_POINTS = 12
#: Dots closer than this would merge into a thick line.
DOT_SPACING = 18


class Path:
    """One trace's positions. With `between`, they include points that lie between frames."""

    def __init__(
        self, timeline: Timeline[Any], index: int, plane: Plane, locate: Locate, between: bool
    ) -> None:
        self.plane, self.locate = plane, locate
        self.color = COLORS[index % len(COLORS)]
        self.trace = timeline.traces[index]
        ends = [places[index] for places in timeline.places]
        #: For each frame, the positions from the one before.
        self.legs = [self.positions([0])]
        for first, last in zip(ends, ends[1:]):
            # An odd stride keeps both sides of a zigzag.
            stride = (last - first) // STRIDE_POINTS // 2 * 2 + 1
            passed = range(first + stride, last, stride) if between else []
            self.legs.append(self.legs[-1][-1:] + self.positions([*passed, last]))
        #: The attributes of each leg. The first path is solid.
        self.dashes = dash_legs([length_of(leg) for leg in self.legs]) if index else []

    def positions(self, places: list[int]) -> Positions:
        """Return where the points at these places in the trace are drawn."""
        times, points = self.trace.times, self.trace.points
        return [self.plane.point(*self.locate(times[at], points[at])) for at in places]

    def whole(self) -> Positions:
        """Return every position, in order."""
        return self.legs[0] + [point for leg in self.legs for point in leg[1:]]

    def line(self, points: Positions, frame: int = 0) -> str:
        """Join `points`, with the dashes as they stand on the way to `frame`."""
        # A path that has left the window is not shown flying across it.
        seen: Positions = []
        was_outside = False
        for point in points:
            outside = point is None or not self.plane.holds(point)
            seen.extend([None, point] if outside and was_outside else [point])
            was_outside = outside
        data = through(seen)
        return self.stroke(data, frame) if "l" in data else ""

    def stroke(self, data: str, frame: int) -> str:
        """Return a path element in the trace's colour and dashes."""
        dashed = self.dashes[frame] if self.dashes else ""
        return f'<path class="gd-{self.color}"{dashed} d="{data}"/>'

    def stride(self, frame: int, dotted: bool) -> str:
        """Draw the way to a frame, with a dot where it set out from if `dotted`."""
        drawn = self.line(self.legs[frame], frame)
        if dotted and drawn and length_of(self.legs[frame]) > DOT_SPACING:
            drawn += path("gd-stop gd-" + self.color, spots(self.legs[frame][:1]))
        return drawn

    def head(self, place: int) -> str:
        """Draw where the trace stands."""
        return path("gd-head gd-" + self.color, spots(self.positions([place])))


def length_of(points: Positions) -> float:
    """Return the length of a line through `points`."""
    pairs = zip(points, points[1:])
    return sum([math.hypot(b[0] - a[0], b[1] - a[1]) for a, b in pairs if a and b])
