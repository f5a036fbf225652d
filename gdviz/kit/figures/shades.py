"""Colour scales. Each is a theme's colour laid ever more thickly on the paper, so it suits both.

Equal steps of opacity are nearly equal steps of lightness, which every reader sees. Blue and orange
stay apart in every common kind of colour blindness.
"""

from typing import Any

import numpy as np

from gdviz.kit.figures.plane import LETTER_HEIGHT, WIDTH, lettering, path, width_of
from gdviz.kit.figures.scales import Range, Scale
from gdviz.kit.figures.ticks import ticks
from gdviz.kit.text.numbers import number

#: The shades from one end of a scale to the other, and the opacity of the strongest.
STEPS, STRONGEST = 24, 0.75
#: A grey under every shade, which tells the palest from a missing value.
GROUND = 0.06
#: Categories differ in strength as well as in hue.
CATEGORIES = [
    ("blue", 0.3),
    ("orange", 0.25),
    ("green", 0.55),
    ("purple", 0.6),
    ("grey", 0.1),
    ("red", 0.9),
    ("teal", 0.9),
    ("ink", 0.95),
]


def tint(color: str, opacity: float, data: str) -> str:
    """Return an area in a colour that lets the paper through."""
    shape = path("gd-solid gd-" + color, data)
    return shape.replace(" d=", f' fill-opacity="{number(opacity, 3)}" d=')


class Ramp:
    """Shades for the values within `limits`: of `color`, or from blue through none to `color`."""

    def __init__(self, limits: Range, diverges: bool, color: str, faint: bool) -> None:
        self.limits, self.color = limits, color
        #: The shade that has no colour.
        self.middle = STEPS // 2 if diverges else 0
        self.step = STRONGEST * (0.4 if faint else 1) / (STEPS - self.middle)

    def place(self, values: Any) -> Any:
        """Return where values fall on the scale, from 0 to `STEPS`."""
        low, high = self.limits
        return np.clip((values - low) / (high - low) * STEPS, 0, STEPS)

    def shade(self, index: int) -> tuple[str, float]:
        """Return a shade's colour and opacity."""
        other = "orange" if self.color == "blue" else "blue"
        return other if index < self.middle else self.color, abs(index - self.middle) * self.step

    def bar(self, title: str, beyond: list[bool]) -> str:
        """Draw the scale after its title. An end is pointed if there are values `beyond` it."""
        room = width_of(title) + 60 if title else 0
        wide = max(min(WIDTH - 320 - room, 960), 480) // STEPS * STEPS
        left = min((WIDTH + room - wide) // 2, WIDTH - 120 - wide)
        scale = Scale(self.limits, left, left + wide, False)
        svg = ""
        for index in range(STEPS + 1):
            a, b = [
                round(left + wide * min(max(index + side, 0), STEPS) / STEPS)
                for side in (-0.5, 0.5)
            ]
            data = f"M{str(a)} 14H{str(b)}v48H{str(a)}z"
            if index in (0, STEPS) and beyond[index // STEPS]:
                data += f"M{str(b)} 14l36 24-36 24z" if index else f"M{str(a)} 62l-36-24 36-24z"
            svg += tint("ink", GROUND, data) + tint(*self.shade(index), data)
        found = ticks(self.limits, False, 6)
        widest = max([width_of(label) for _, label in found]) + 40
        marks = ""
        for value, label in ticks(self.limits, False, min(max(int(wide / widest), 2), 6)):
            across = round(scale.place(value))
            marks += f"M{str(across)} 62v12"
            svg += lettering((across, 70 + LETTER_HEIGHT), label, "gd-x", "middle")
        svg += lettering((left - 60, 38), title, "gd-name gd-y", "end") + path("gd-axis", marks)
        return f'<g shape-rendering="crispEdges">{svg}</g>'
