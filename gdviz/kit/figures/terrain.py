"""Contour maps: translucent bands that deepen towards the low ground."""

import numpy as np

from gdviz.kit.figures import sampling
from gdviz.kit.figures.functions import Sampled, key_of
from gdviz.kit.figures.plane import Plane, pair, path, simplified, through
from gdviz.kit.figures.scales import spaced
from gdviz.kit.primitives import remembered, rings_above
from gdviz.kit.text.values import Array

COLUMNS, ROWS = 96, 56
#: Levels enclose these shares of the map, whatever the heights: evenly spaced rings in a bowl,
#: and in a curved valley enough of them on its floor.
SHARES = [0.008, 0.035, 0.085, 0.16, 0.26, 0.39, 0.54, 0.71, 0.88]


def terrain(f: Sampled, plane: Plane) -> str:
    """Return the contour map of a function of two variables."""
    if sampling.taken is not None:
        sampling.taken.append(heights_on(f, plane))
        return ""
    # A lab asks for the same map at every move of a slider.
    key = key_of(f)
    if key is not None:
        return remembered(["map of", key, plane.key], lambda: _draw(heights_on(f, plane), plane))
    heights = heights_on(f, plane)
    return remembered(["map", heights, plane.key], lambda: _draw(heights, plane))


def heights_on(f: Sampled, plane: Plane) -> Array:
    """Return a function's values on a grid over the plane, row by row from the lowest y."""
    cells = np.arange(COLUMNS * ROWS)
    row = np.floor(cells / COLUMNS)
    xs = spaced(plane.x.span, (cells - row * COLUMNS) / (COLUMNS - 1), plane.x.log)
    ys = spaced(plane.y.span, row / (ROWS - 1), plane.y.log)
    heights: Array = f.evaluate([xs, ys])
    return heights


def _draw(heights: Array, plane: Plane) -> str:
    defined = np.isfinite(heights)
    ordered = np.sort(heights[defined])
    whole = "M" + pair(plane.left, plane.top) + "H" + str(plane.right) + "V" + str(plane.bottom)
    bands = path("gd-band", whole + "H" + str(plane.left))
    if len(ordered) > 0 and ordered[-1] > ordered[0]:
        # The root makes a valley's walls straight, so that the grid follows a narrow floor.
        depths = -np.sqrt(np.where(defined, heights, ordered[-1]) - ordered[0])
        marks = [ordered[int(share * len(ordered))] for share in SHARES]
        distinct = [mark for mark, lower in zip(marks, [ordered[0], *marks]) if mark > lower]
        for data in outlines(depths, [-np.sqrt(mark - ordered[0]) for mark in distinct], plane):
            bands += path("gd-band", data)
    if len(ordered) < len(heights):
        bands += path("gd-gap", outlines(np.where(defined, 0.0, 1.0), [0.5], plane)[0])
    return bands


def outlines(grid: Array, levels: list[float], plane: Plane) -> list[str]:
    """Return, for each level, the path data round where a grid of heights is above it."""
    wide = (plane.x.end - plane.x.start) / (COLUMNS - 1)
    tall = (plane.y.end - plane.y.start) / (ROWS - 1)
    found = []
    for rings in rings_above(grid, COLUMNS, levels):
        data = ""
        for ring in rings:
            corners = np.asarray(ring)
            across, down = plane.left + corners[:, 0] * wide, plane.y.start + corners[:, 1] * tall
            data += through(simplified(across, down))
        found.append(data)
    return found
