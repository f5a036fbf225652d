"""The plotting area: one mapping from data to the page, and the SVG that is drawn through it.

Positions are whole numbers on a page 1920 units wide, which is finer than a screen and short to
write. Colours, widths and type sizes belong to the stylesheet.
"""

import math

import numpy as np

from gdviz.kit.figures.scales import Scale
from gdviz.kit.text.markup import escape
from gdviz.kit.text.numbers import as_words
from gdviz.kit.text.values import Array

Position = tuple[float, float]

WIDTH = 1920
#: The size of a letter on a phone, where type is largest for the figure.
LETTER_WIDTH, LETTER_HEIGHT = 46, 76
#: From a position to its label.
GAP = 28
#: Browsers misdraw far larger coordinates.
FAR = 100_000


class Plane:
    """Two scales, and the edges of the area that they fill."""

    def __init__(self, x: Scale, y: Scale) -> None:
        self.x, self.y = x, y
        #: As on the `Stage`.
        self.samples: list[Array] | None = None
        self.left, self.right = x.start, round(x.place(x.high))
        self.bottom, self.top = y.start, round(y.place(y.high))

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

    def label(self, point: Position | None, words: str, color: str) -> str:
        """Write `words` beside a position, on whichever side has room."""
        if words == "" or point is None or not self.holds(point):
            return ""
        shown = as_words(words)
        middle = self.label_middle(point, shown)
        after = middle[0] > point[0]
        place = (point[0] + (GAP if after else -GAP), middle[1])
        return lettering(place, shown, f"gd-label gd-y gd-{color}", "start" if after else "end")

    def label_middle(self, point: Position, words: str) -> Position:
        """Return the middle of the label for a position: above and to the right, if that fits."""
        reach = GAP + LETTER_WIDTH * len(words) / 2
        fits = point[0] + 2 * reach - GAP < self.right or point[0] < WIDTH / 2
        rise = 56 if point[1] > self.top + LETTER_HEIGHT else -56
        return point[0] + (reach if fits else -reach), point[1] - rise


def lettering(point: Position, words: str, classes: str, anchor: str = "start") -> str:
    """Return a text element."""
    place = f'x="{str(round(point[0]))}" y="{str(round(point[1]))}"'
    return f'<text class="{classes}" text-anchor="{anchor}" {place}>{escape(words)}</text>'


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
        # That reckoning misses corners, and the bend before a straight.
        bends = turn > 1e-6
        corner = (turn > 0.3) | (bends & (np.concatenate([turn[1:], [0.0]]) < 1e-6))
        kept = np.concatenate([[1.0], np.where(due | corner, 1.0, 0.0), [1.0]]) > 0
        across, down = across[kept], down[kept]
    return list(zip(across.tolist(), down.tolist()))
