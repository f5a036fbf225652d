"""What a figure shows of the plane, and the axes around it."""

import math
from collections.abc import Sequence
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
)
from gdviz.kit.figures.scales import Range, Scale, ticks
from gdviz.kit.text.arguments import as_number
from gdviz.kit.text.labels import say
from gdviz.kit.text.values import is_vector

#: A title, a range, or both, as in ("Hours", 0, 5). Add "log" at the end for a log scale.
AxisChoice = str | Sequence[Any] | None

HEIGHT, TOP, RIGHT, BOTTOM = 1240, 116, 56, 190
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
    #: With no axes, the marks fill the figure.
    bare: bool = False
    #: Room under the axes, for a key.
    footer: int = 0

    def height(self) -> int:
        """Return the figure's height. A bare one with equal scales has the shape of its ranges."""
        shape = _length(self.y_span) / _length(self.x_span)
        if self.bare and self.equal:
            return round(min(max(shape, 0.1), 1.5) * (WIDTH - 2 * SPILL)) + 2 * SPILL
        return HEIGHT + self.footer

    def plane(self) -> Plane:
        """Lay out the plotting area, with a left margin as wide as the tick labels need."""
        x_span, y_span = self.x_span, self.y_span
        left, top, right, bottom = (0, TOP, WIDTH - RIGHT, HEIGHT - BOTTOM)
        if self.bare:
            left, top, right, bottom = (SPILL, SPILL, WIDTH - SPILL, self.height() - SPILL)
        # Equal scales widen a range, which changes the labels, which change the margin.
        for _ in range(2):
            widest = max([len(label) for _, label in ticks(y_span, self.y.log, 6)] + [2])
            left = left if self.bare else max(left, 36 + LETTER_WIDTH * widest)
            if self.equal:
                wide, tall = right - left, bottom - top
                unit = max(_length(self.x_span) / wide, _length(self.y_span) / tall)
                x_span = _widened(self.x_span, unit * wide)
                y_span = _widened(self.y_span, unit * tall)
        return Plane(Scale(x_span, left, right, self.x.log), Scale(y_span, bottom, top, self.y.log))

    def axes(self, plane: Plane) -> str:
        """Draw the grid, the tick labels and the titles."""
        if self.bare:
            return ""
        grid, labels = "", ""
        x_ticks = ticks(plane.x.span, self.x.log, 8)
        widest = max([len(label) for _, label in x_ticks] + [1])
        room = (plane.right - plane.left) // (LETTER_WIDTH * (widest + 1))
        if len(x_ticks) > room:
            x_ticks = ticks(plane.x.span, self.x.log, max(room - 1, 2))
        for value, label in x_ticks:
            across = plane.x.place(value)
            grid += "M" + pair(across, plane.top) + "V" + str(plane.bottom)
            across = min(across, WIDTH - LETTER_WIDTH * len(label) / 2)
            labels += lettering((across, plane.bottom + LETTER_HEIGHT + 8), label, "gd-x", "middle")
        for value, label in ticks(plane.y.span, self.y.log, 6):
            down = plane.y.place(value)
            grid += "M" + pair(plane.left, down) + "H" + str(plane.right)
            labels += lettering((plane.left - 22, down), label, "gd-y", "end")
        corner = "M" + pair(plane.left, plane.top) + "V" + str(plane.bottom)
        middle = (plane.left + plane.right) / 2
        return (
            path("gd-grid", grid)
            + path("gd-axis", corner + "H" + str(plane.right))
            + labels
            + lettering((middle, HEIGHT - 22), self.x.title, "gd-name", "middle")
            + lettering((8, LETTER_HEIGHT - 10), self.y.title, "gd-name")
        )


def _length(span: Range) -> float:
    return span[1] - span[0]


def _widened(span: Range, length: float) -> Range:
    middle = (span[0] + span[1]) / 2
    return middle - length / 2, middle + length / 2
