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

#: Racing paths differ in their dashes as well as their colours.
DASHES = ["", "44 26", "2 24", "60 24 2 24", "20 24", "90 28", "44 22 2 22 2 22"]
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
        self.dashes = DASHES[index % len(DASHES)]
        self.trace = timeline.traces[index]
        ends = [places[index] for places in timeline.places]
        #: For each frame, the positions from the one before, and the distance travelled until then.
        self.legs = [self.positions([0])]
        self.travelled = [0.0]
        for first, last in zip(ends, ends[1:]):
            # An odd stride keeps both sides of a zigzag.
            stride = (last - first) // STRIDE_POINTS // 2 * 2 + 1
            passed = range(first + stride, last, stride) if between else []
            self.travelled.append(self.travelled[-1] + (length_of(self.legs[-1]) if index else 0))
            self.legs.append(self.legs[-1][-1:] + self.positions([*passed, last]))

    def positions(self, places: list[int]) -> Positions:
        """Return where the points at these places in the trace are drawn."""
        times, points = self.trace.times, self.trace.points
        return [self.plane.point(*self.locate(times[at], points[at])) for at in places]

    def whole(self) -> Positions:
        """Return every position, in order."""
        return self.legs[0] + [point for leg in self.legs for point in leg[1:]]

    def line(self, points: Positions, travelled: float = 0) -> str:
        """Join `points`, carrying on the dashes from the distance already `travelled`."""
        # A path that has left the window is not shown flying across it.
        seen: Positions = []
        was_outside = False
        for point in points:
            outside = point is None or not self.plane.holds(point)
            seen.extend([None, point] if outside and was_outside else [point])
            was_outside = outside
        data = through(seen)
        return self.stroke(data, travelled) if "l" in data else ""

    def stroke(self, data: str, travelled: float) -> str:
        """Return a path element in the trace's colour and dashes."""
        dashed = f' stroke-dasharray="{self.dashes}" stroke-dashoffset="{str(round(travelled))}"'
        return f'<path class="gd-{self.color}"{dashed if self.dashes else ""} d="{data}"/>'

    def stride(self, frame: int, dotted: bool) -> str:
        """Draw the way to a frame, with a dot where it set out from if `dotted`."""
        drawn = self.line(self.legs[frame], self.travelled[frame])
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
