"""The plotting area: one mapping from data to the page, and the SVG that is drawn through it.

Positions are whole numbers on a page 1920 units wide, which is finer than a screen and short to
write. Colours, widths and type sizes belong to the stylesheet.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from gdviz.kit.figures.scales import Scale
from gdviz.kit.text.tex import spoken, typeset
from gdviz.kit.text.values import Array

Position = tuple[float, float]
#: The middle of a line of text, and half its width.
Box = tuple[float, float, float]

WIDTH = 1920
#: The size of a letter on a phone, where type is largest for the figure.
LETTER_WIDTH, LETTER_HEIGHT = 46, 76
#: Browsers misdraw far larger coordinates.
FAR = 100_000
SWATCH = 130


@dataclass
class Label:
    """Words that name a mark. `placing.py` finds them room, once every mark is drawn."""

    words: str
    color: str
    #: Where the mark is, best first. Other labels keep off these. With none, it goes in the key.
    places: list[Position]
    #: A piece of the mark, from 0 to `SWATCH` along the x-axis, for the key.
    swatch: str
    #: Whether the words may lie on the mark, as they may on an area.
    centred: bool


class Plane:
    """Two scales, and the edges of the area that they fill."""

    def __init__(self, x: Scale, y: Scale) -> None:
        self.x, self.y = x, y
        #: What the mark that is being drawn asks to have written, and the text that it wrote.
        self.labels: list[Label] = []
        self.written: list[Box] = []
        #: Finds the way of a line that goes too far for `points`, where an author's own might.
        self.route: Callable[[Plane, list[float], list[float]], list[Position | None]] | None = None
        self.left, self.right = x.start, x.end
        # A matrix counts its rows downwards.
        self.bottom, self.top = max(y.start, y.end), min(y.start, y.end)
        #: Equal for planes that put every point in the same place.
        self.key = [*x.span, x.start, x.end, int(x.log), *y.span, y.start, y.end, int(y.log)]

    def point(self, x: float, y: float) -> Position | None:
        """Return where a data point goes, or None where it is undefined."""
        across, down = float(self.x.place(x)), float(self.y.place(y))
        reach = abs(across) + abs(down)
        if reach < FAR:
            return across, down
        # Pulled in along its own direction, a line to it still leaves the window the right way.
        return (across * (FAR / reach), down * (FAR / reach)) if math.isfinite(reach) else None

    def points(self, xs: list[float], ys: list[float]) -> list[Position | None]:
        """Return where each of these data points goes."""
        return [self.point(x, y) for x, y in zip(xs, ys)]

    def holds(self, point: Position) -> bool:
        """Say whether a position is inside the plotting area."""
        return self.left - 1 <= point[0] <= self.right + 1 and (
            self.top - 1 <= point[1] <= self.bottom + 1
        )

    def label(
        self,
        places: list[Position | None],
        words: str,
        color: str,
        swatch: str,
        centred: bool = False,
    ) -> None:
        """Ask for `words` at the first of `places` with room, or else in the key.

        A mark that is out of view is not named. One with no words only keeps labels off it.
        """
        seen = [(round(at[0]), round(at[1])) for at in places if at is not None and self.holds(at)]
        if seen:
            self.labels.append(Label(words, color, list(seen), swatch, centred))

    def along(self, points: list[Position | None]) -> list[Position | None]:
        """Return a few dozen positions, evenly spaced along what is in view of a line."""
        legs = []
        for i in range(1, len(points)):
            a, b = points[i - 1], points[i]
            if a is not None and b is not None:
                legs.append((a, b, math.hypot(b[0] - a[0], b[1] - a[1])))
        spacing = max(60, sum([min(leg[2], WIDTH) for leg in legs]) / 120)
        found: list[Position | None] = []
        ahead = 0.0
        for a, b, length in legs:
            while ahead < length:
                share = ahead / length
                at = (a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1]))
                found.extend([at] if self.holds(at) else [])
                # Far out of view, it takes longer strides.
                ahead += max(spacing, math.hypot(at[0], at[1]) - 2 * WIDTH)
            ahead -= length
        return found or points


def width_of(words: str) -> float:
    """Return the most room that a line of text is likely to take."""
    return sum([76 if each in "MWmw%" or each > "⺀" else 49 for each in spoken(words)])


def lettering(point: Position, words: str, classes: str, anchor: str = "start") -> str:
    """Return a text element."""
    place = f'x="{str(round(point[0]))}" y="{str(round(point[1]))}"'
    return f'<text class="{classes}" text-anchor="{anchor}" {place}>{typeset(words)}</text>'


def path(classes: str, data: str) -> str:
    """Return a path element, or nothing for an empty path."""
    return f'<path class="{classes}" d="{data}"/>' if data else ""


def pair(across: float, down: float) -> str:
    """Write a position or a move as path data."""
    return str(round(across)) + " " + str(round(down))


def through(points: list[Position | None]) -> str:
    """Return path data that joins `points`, with a gap at each None."""
    data = ""
    last = None
    for point in points:
        here = None if point is None else (round(point[0]), round(point[1]))
        if here is not None and last is None:
            data += "M" + pair(here[0], here[1])
        elif here is not None and last is not None and (here[0] != last[0] or here[1] != last[1]):
            data += "l" + pair(here[0] - last[0], here[1] - last[1])
        last = here
    return data


def spots(points: list[Position | None]) -> str:
    """Return path data for dots: lines of no length, whose round caps are what shows."""
    return "".join(["M" + pair(point[0], point[1]) + "h0" for point in points if point is not None])


def simplified(across: Array, down: Array) -> list[Position | None]:
    """Keep only enough points of a finely sampled line that it strays under a fifth of a pixel."""
    if len(across) > 4:
        run, rise = across[1:] - across[:-1], down[1:] - down[:-1]
        length = np.sqrt(run * run + rise * rise) + 1e-9
        run, rise = run / length, rise / length
        turn = np.abs(run[1:] - run[:-1]) + np.abs(rise[1:] - rise[:-1])
        # A chord's error is the square of the summed √(turn × length), over eight.
        chord = np.floor(np.cumsum(np.sqrt(turn * (length[1:] + length[:-1]) / 2)) / 3)
        due = chord > np.concatenate([[0.0], chord[:-1]])
        # That reckoning misses corners, and the bends at both ends of a straight.
        beside = np.concatenate([[0.0], turn, [0.0]])
        corner = (turn > 0.3) | ((turn > 1e-6) & (np.minimum(beside[2:], beside[:-2]) < 1e-6))
        kept = np.concatenate([[1.0], np.where(due | corner, 1.0, 0.0), [1.0]]) > 0
        across, down = across[kept], down[kept]
    return list(zip(across.tolist(), down.tolist()))
