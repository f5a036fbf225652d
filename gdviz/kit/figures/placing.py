"""Finding room for labels: beside their marks, and clear of each other."""

import math

from gdviz.kit.figures.plane import (
    Box,
    Label,
    Plane,
    Position,
    lettering,
    pair,
    path,
    width_of,
)

#: The height of a line of text, and the way from a mark to its label.
LINE, GAP = 84, 28
#: Where a label may go, best first: to which side, and how many lines down. The last four are far
#: enough to need a line that leads back to the mark.
SIDES = [
    (1, -0.7),
    (-1, -0.7),
    (1, 0.7),
    (-1, 0.7),
    (0, -1.0),
    (0, 1.0),
    (1, -1.8),
    (-1, -1.8),
    (1, 1.8),
    (-1, 1.8),
]


def place(labels: list[Label], plane: Plane, taken: list[Box], unplaced: list[Label]) -> str:
    """Write each label where it covers least. It joins `taken` or, with no room, `unplaced`."""
    ink = [at for label in labels if not label.centred for at in label.places]
    svg = ""
    # A point has the least choice, so points choose first.
    points = [label for label in labels if len(label.places) == 1]
    for label in points + [label for label in labels if len(label.places) != 1]:
        if label.words:
            written = _beside(label, plane, taken, ink)
            unplaced.extend([] if written else [label])
            svg += written
    return svg


def _beside(label: Label, plane: Plane, taken: list[Box], ink: list[Position]) -> str:
    half = width_of(label.words) / 2
    best, least = None, math.inf
    for rank, at in enumerate(label.places):
        for order, (side, lines) in enumerate([(0, 0.0), *SIDES] if label.centred else SIDES):
            # On an area, any place is better than the best beside it.
            cost = rank + order * (99 if label.centred else 1) + (40 if abs(lines) > 1 else 0)
            if cost >= least:
                break
            x, y = at[0] + side * (GAP + half), at[1] + lines * LINE
            inside = all(plane.holds((x + way * half, y + way * GAP)) for way in (-1, 1))
            if inside and all(abs(x - a) > half + c or abs(y - b) >= LINE for a, b, c in taken):
                cost += 12 * len([0 for a, b in ink if abs(y - b) < 45 and abs(x - a) < half + 12])
                if cost < least:
                    best, least = (at, side, lines, x, y), cost
    if best is None:
        return ""
    at, side, lines, x, y = best
    taken.append((x, y, half + GAP / 2))
    color, start = " gd-" + label.color, (x - side * half, y)
    lead = "M" + pair(at[0], at[1]) + "l" + pair(side * GAP / 2, lines * LINE * 0.85)
    # Anchored at the end by the mark, words that are smaller than allowed for stay close to it.
    return path("gd-axis" + color, lead if abs(lines) > 1 else "") + lettering(
        start, label.words, "gd-label gd-y" + color, ["end", "middle", "start"][side + 1]
    )
