"""A matrix as coloured cells, in few bytes: each run of one shade along a row is one stroke."""

import math
from typing import Any

import numpy as np

from gdviz.kit.figures.plane import Plane
from gdviz.kit.figures.shades import GROUND
from gdviz.kit.text.numbers import number
from gdviz.kit.text.values import Array

#: With more runs than this, cells are a pixel or two of noise, and only some are drawn.
MOST_RUNS = 12_000


def cells(index: Array, shades: list[tuple[str, float]], is_scale: bool, plane: Plane) -> str:
    """Fill the plane with cells, each in the shade at its `index`, or blank at NaN."""
    whole = np.where(np.isnan(index), -1.0, np.round(index))
    shown, stride = whole, 1
    while np.sum(shown[:, 1:] != shown[:, :-1]) + len(shown) > MOST_RUNS:
        stride += 1
        shown = whole[_every(stride, whole.shape[0])][:, _every(stride, whole.shape[1])]
    rows, columns = shown.shape
    svg = _strokes(np.minimum(shown, 0), [("ink", GROUND)]) if is_scale else ""
    sizes = [(plane.x.end - plane.x.start) / columns, (plane.y.end - plane.y.start) / rows]
    place = (
        f"translate({str(plane.x.start)} {str(plane.y.start)})scale({sizes[0]:.5f} {sizes[1]:.5f})"
    )
    style = 'stroke-linecap="butt" shape-rendering="crispEdges"'
    return f'<g transform="{place}" {style}>{svg}{_strokes(shown, shades)}</g>'


def _every(stride: int, size: int) -> Any:
    """Choose evenly spaced rows or columns. Their means would be paler than the real values."""
    count = math.ceil(size / stride) if size > 40 else size
    return ((np.arange(count) + 0.5) * size / count).astype(int)


def _strokes(shown: Array, shades: list[tuple[str, float]]) -> str:
    data = ["" for _ in shades]
    for row, values in enumerate(shown.astype(int).tolist()):
        # Where each shade's last run in this row ended.
        ends: dict[int, int] = {}
        starts = [at for at in range(len(values)) if at == 0 or values[at] != values[at - 1]]
        for start, end in zip(starts, [*starts[1:], len(values)]):
            shade = values[start]
            if shade >= 0:
                move = (
                    f"m{str(start - ends[shade])} 0"
                    if shade in ends
                    else f"M{str(start)} {str(row)}.5"
                )
                data[shade] += move + "h" + str(end - start)
                ends[shade] = end
    svg = ""
    for (color, opacity), runs in zip(shades, data):
        look = f'class="gd-{color}" style="stroke-width:1" stroke-opacity="{number(opacity, 3)}"'
        svg += f'<path {look} d="{runs}"/>' if runs and opacity else ""
    return svg
