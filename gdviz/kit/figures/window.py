"""What a figure shows of the plane, and the axes around it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from gdviz.kit.figures.plane import (
    LETTER_HEIGHT,
    LETTER_WIDTH,
    WIDTH,
    Plane,
    lettering,
    pair,
    path,
    width_of,
)
from gdviz.kit.figures.scales import Range, Scale, Ticks
from gdviz.kit.figures.ticks import ticks
from gdviz.kit.primitives import reused
from gdviz.kit.text.arguments import as_number
from gdviz.kit.text.labels import say
from gdviz.kit.text.values import is_vector

#: A title, a range, or both, as in ("Hours", 0, 5). Add "log" at the end for a log scale.
AxisChoice = str | Sequence[Any] | None

#: The plotting area's usual height, and its margins.
TALL, TOP, RIGHT, BOTTOM = 934, 116, 56, 190
#: Marks may spill this far past the axes, so that a dot on the edge is whole.
SPILL = 26


@dataclass
class Axis:
    """An axis as its author asked for it. Without a span, it fits what is drawn."""

    title: str
    span: Range | None
    log: bool

    def showing(self, wanted: Range) -> Range:
        """Return the author's span, or else as much of `wanted` as the scale can show."""
        if self.log and wanted[0] <= 0:
            high = wanted[1] if wanted[1] > 0 else 1
            wanted = (high / 1000, high)
        return self.span or wanted


def axis(choice: AxisChoice, title: str = "") -> Axis:
    """Read an `x=` or `y=` argument; `title` stands where it gives none."""
    if choice is None:
        return Axis(title, None, False)
    parts = list(choice) if is_vector(choice) else [choice]
    if len(parts) > 0 and isinstance(parts[0], str):
        title, parts = parts[0], parts[1:]
    log = len(parts) > 0 and isinstance(parts[-1], str) and parts[-1] == "log"
    ends = parts[:-1] if log else parts
    if len(ends) == 0:
        return Axis(title, None, log)
    if len(ends) == 2:
        low, high = as_number(ends[0]), as_number(ends[1])
        room = high - low > 1e-12 * max(abs(low), 1e-100) and math.isfinite(high - low)
        if room and (low > 0 or not log):
            return Axis(title, (low, high), log)
    raise ValueError(say("An axis runs from a lower number to a higher, above 0 on a log scale."))


@dataclass
class Window:
    """Two axes, with their ranges settled."""

    x: Axis
    y: Axis
    x_span: Range
    y_span: Range
    equal: bool


@dataclass
class Framing:
    """How a window is laid out and its axes are drawn, and how much room they take below it."""

    plane: Callable[[Window], Plane]
    axes: Callable[[Window, Plane], str]
    foot: int


def usual_plane(window: Window) -> Plane:
    """Fill the figure, but for its margins. Equal scales show more of one range."""
    x, y = window.x, window.y

    def scales() -> list[Scale]:
        spans, left = [window.x_span, window.y_span], 0
        # A wider range has other labels, which change the margin.
        for _ in range(2):
            left = max(left, margin(spans[1], y.log))
            if window.equal:
                spans = with_one_scale(window, WIDTH - RIGHT - left, TALL)
        return [
            Scale(spans[0], left, WIDTH - RIGHT, x.log),
            Scale(spans[1], TOP + TALL, TOP, y.log),
        ]

    key = ["scales", window.x_span, window.y_span, x.log, y.log, window.equal]
    across, up = reused(key, scales)
    return Plane(across, up)


def margin(span: Range, log: bool) -> int:
    """Return the room that the tick labels of a y-axis need."""
    return 44 + LETTER_WIDTH * max([len(label) for _, label in ticks(span, log, 6)] + [2])


def with_one_scale(window: Window, wide: float, tall: float) -> list[Range]:
    """Return the window's ranges, one of them widened to fit an area of this shape."""
    sides = [(window.x_span, wide), (window.y_span, tall)]
    unit = max([(span[1] - span[0]) / room for span, room in sides])
    return [((sum(span) - unit * room) / 2, (sum(span) + unit * room) / 2) for span, room in sides]


def usual_axes(window: Window, plane: Plane) -> str:
    """Draw axes with ticks at round numbers."""
    return reused(
        ["axes", plane.key, window.x.title, window.y.title],
        lambda: ruled(
            window, plane, ticks_across(plane), ticks(plane.y.span, plane.y.log, 6), BOTTOM
        ),
    )


def ticks_across(plane: Plane) -> Ticks:
    """Return as many ticks as there is room for along the x-axis."""
    across = plane.x
    for most in range(8, 1, -1):
        found = ticks(across.span, across.log, most)
        widest = max([len(label) for _, label in found] + [1])
        if len(found) * LETTER_WIDTH * (widest + 1) <= plane.right - plane.left:
            break
    return found


def ruled(window: Window, plane: Plane, x_ticks: Ticks, y_ticks: Ticks, foot: int) -> str:
    """Draw the grid, the tick labels and the titles."""
    grid, labels = "", ""
    for value, label in x_ticks:
        across = plane.x.place(value)
        grid += "M" + pair(across, plane.top) + "V" + str(plane.bottom)
        across = min(across, WIDTH - LETTER_WIDTH * len(label) / 2)
        labels += lettering((across, plane.bottom + LETTER_HEIGHT + 12), label, "gd-x", "middle")
    for value, label in y_ticks:
        down = plane.y.place(value)
        grid += "M" + pair(plane.left, down) + "H" + str(plane.right)
        labels += lettering((plane.left - 22, down), label, "gd-y", "end")
    corner = "M" + pair(plane.left, plane.top) + "V" + str(plane.bottom)
    middle = (plane.left + plane.right) / 2
    # The title starts over the tick labels, unless it needs the room to their left.
    start = min(plane.left - margin(plane.y.span, plane.y.log), WIDTH - width_of(window.y.title))
    return (
        path("gd-grid", grid)
        + path("gd-axis", corner + "H" + str(plane.right))
        + labels
        + lettering((middle, plane.bottom + foot - 22), window.x.title, "gd-name", "middle")
        + lettering((max(start, 0) + 8, 60), window.y.title, "gd-name")
    )


USUAL = Framing(usual_plane, usual_axes, BOTTOM)
