"""The paths of traces across a plane, a stride for each frame."""

import math
from collections.abc import Callable
from typing import Any

from gdviz.kit.figures.pens import COLORS
from gdviz.kit.figures.plane import Plane, Position, path, spots, through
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
        drawn = [0]
        #: The indices in `whole` at which each frame's leg begins, and the last one ends.
        self.corners = [0, 0]
        for places in timeline.places[1:]:
            first, last = drawn[-1], places[index]
            if between and last > first + 1:
                # An odd stride keeps both sides of a zigzag.
                stride = (last - first) // STRIDE_POINTS // 2 * 2 + 1
                drawn.extend(range(first + stride, last, stride))
            self.corners.append(len(drawn))
            drawn.append(last)
        #: Every position, in order.
        self.whole = self.positions(drawn)
        #: How far it has gone before each frame's leg, as far as that is known. Racing paths differ
        #: in their dashes, which carry on from leg to leg, and the first is solid.
        self.travelled = [0.0] if index else []

    def positions(self, places: list[int]) -> Positions:
        """Return where the points at these places in the trace are drawn."""
        times, points = self.trace.times, self.trace.points
        located = [self.locate(times[at], points[at]) for at in places]
        return [self.plane.point(at[0], at[1]) for at in located]

    def leg(self, frame: int) -> Positions:
        """Return the positions on the way to a frame, from that of the one before."""
        return self.whole[self.corners[frame] : self.corners[frame + 1] + 1]

    def line(self, points: Positions, frame: int = 0) -> str:
        """Join `points`, with the dashes as they stand on the way to `frame`."""
        # A path that has left the window is not shown flying across it.
        seen: Positions = []
        was_outside = False
        for point in points:
            outside = point is None or not self.plane.holds(point)
            if outside and was_outside:
                seen.append(None)
            seen.append(point)
            was_outside = outside
        data = through(seen)
        return self.stroke(data, frame) if "l" in data else ""

    def stroke(self, data: str, frame: int) -> str:
        """Return a path element in the trace's colour and dashes."""
        travelled = self.travelled
        while 0 < len(travelled) <= frame:
            travelled.append(travelled[-1] + length_of(self.leg(len(travelled) - 1)))
        dashed = f' stroke-dashoffset="{str(round(travelled[frame]))}"' if travelled else ""
        return f'<path class="gd-{self.color}"{dashed} d="{data}"/>'

    def stride(self, frame: int, dotted: bool) -> str:
        """Draw the way to a frame, with a dot where it set out from if `dotted`."""
        leg = self.leg(frame)
        drawn = self.line(leg, frame)
        if dotted and drawn and length_of(leg) > DOT_SPACING:
            drawn += path("gd-stop gd-" + self.color, spots(leg[:1]))
        return drawn

    def head(self, place: int) -> str:
        """Draw where the trace stands."""
        return path("gd-head gd-" + self.color, spots(self.positions([place])))


def length_of(points: Positions) -> float:
    """Return the length of a line through `points`."""
    pairs = zip(points, points[1:])
    return sum([math.hypot(b[0] - a[0], b[1] - a[1]) for a, b in pairs if a and b])
