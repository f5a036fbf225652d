"""Filled shapes: polygons, and the band between two curves."""

import math
from typing import Any

import numpy as np

from gdviz.kit.figures.clipping import reined_in
from gdviz.kit.figures.curves import sample_points
from gdviz.kit.figures.framings import Setting
from gdviz.kit.figures.functions import of_one
from gdviz.kit.figures.marks import coordinates
from gdviz.kit.figures.moments import as_it_stands
from gdviz.kit.figures.pens import PATCH, Color, Mark, Pen, described, pen_for
from gdviz.kit.figures.plane import Plane, Position, through
from gdviz.kit.figures.scales import Range
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import number
from gdviz.kit.text.values import is_vector

Outline = list[Position | None]

#: On the page, this stands for infinity.
ENDLESS = 1e12


def polygon(x: Any, y: Any, color: Color = "blue", label: str = "", faint: bool = False) -> Mark:
    """A mark for `gd.figure`: the filled shape with a corner at each (x, y). NaN starts another."""
    xs, ys = coordinates(x, y)
    fill, edge = pens(color, label, faint)

    def draw(plane: Plane) -> str:
        shapes = [reined_in(piece + piece[:1]) for piece in _pieces(_placed(xs, ys, plane))]
        data = "".join([through(shape) for shape in shapes])
        name_inside(fill, plane, shapes)
        return _clipped(fill.path(data) + edge.path(data), plane)

    about = say("a shape with {n} corners", n=str(len(xs)))
    return Mark(draw, xs, ys, None, described(about, label))


def area(
    x: Any, y: Any, base: Any = 0, color: Color = "blue", label: str = "", faint: bool = False
) -> Mark:
    """A mark for `gd.figure`: the band between `y` and `base`, as in `gd.area((0, 1), "x^2")`.

    Each is a value for each x, one number, a formula or a function. With a formula or a function,
    `x` may be just its two ends. The band is broken at NaN, and ±inf reaches the window's edge.
    """
    if not is_vector(x):
        raise ValueError("x must be a list of values, or the two ends, such as (0, 1)")
    xs = coordinates(x, 0)[0]
    fill, edge = pens(color, label, faint)
    ends = [number(at, 3) for at in xs[:1] + xs[-1:]] or ["", ""]
    about = described(say("a shaded band from {low} to {high}", low=ends[0], high=ends[1]), label)
    if len(xs) != 2 or is_vector(y) or is_vector(base):
        return _band(xs, y, base, fill, edge, about)

    def within(span: Range, log: bool) -> Mark:
        """Sample only what is in view, however far the ends are."""
        low, high = [min(max(at, span[0]), span[1]) for at in sorted(xs)]
        return _band(sample_points((low, high), log).tolist(), y, base, fill, edge, about)

    # A window fits itself to the ends that are finite.
    finite = sorted([at for at in xs if math.isfinite(at)]) or [0.0]
    fitted = within((finite[0], finite[-1]), False)

    def draw(plane: Plane) -> str:
        return within(plane.x.span, plane.x.log).draw(plane)

    def arrange(setting: Setting) -> Mark:
        span = setting.x.span or (finite[0], finite[-1])
        if abs(xs[1] - xs[0]) <= 2 * (span[1] - span[0]) and not setting.x.log:
            return fitted
        return resampled(setting)

    lazy = Mark(draw, fitted.xs, fitted.ys, None, about)
    resampled = as_it_stands([y, base], lambda setting: lazy)
    mark = fitted if len(finite) == 2 else lazy
    mark.arrange = arrange
    return mark


def _band(xs: list[float], y: Any, base: Any, fill: Pen, edge: Pen, about: str) -> Mark:
    ys, lows = _heights(xs, y), _heights(xs, base)
    # A level base is the ground, and any other is the band's second edge.
    is_level = all(at == lows[0] for at in lows)

    def draw(plane: Plane) -> str:
        sides = list(zip(_placed(xs, ys, plane), _placed(xs, lows, plane)))
        tops, feet = [_pieces([at[i] if at[0] and at[1] else None for at in sides]) for i in (0, 1)]
        shapes = [reined_in(top + foot[::-1] + top[:1]) for top, foot in zip(tops, feet)]
        name_inside(fill, plane, shapes)
        svg = fill.path("".join([through(shape) for shape in shapes]))
        edges = tops if is_level else tops + feet
        svg += edge.path("".join([through(reined_in(side)) for side in edges]))
        return _clipped(svg, plane)

    return Mark(draw, xs + xs, ys + lows, None, about)


def pens(color: Color, label: str, faint: bool) -> tuple[Pen, Pen]:
    """Return the pens for a shape's inside and for its edge."""
    return pen_for("area", color, label, faint), pen_for("line", color, "", faint, 1.25)


def name_inside(pen: Pen, plane: Plane, shapes: list[Outline]) -> None:
    """Ask for a label where closed shapes are roomiest: midway along a long chord."""
    if not pen.words:
        return
    sides = [(a, b) for shape in shapes for a, b in zip(shape, shape[1:]) if a and b]
    downs = [min(max(side[0][1], plane.top), plane.bottom) for side in sides] or [0]
    top, bottom = min(downs), max(downs)
    ranked = []
    for step in range(1, 16):
        down = round(top + (bottom - top) * step / 16) + 0.25
        cuts = [
            a[0] + (b[0] - a[0]) * (down - a[1]) / (b[1] - a[1])
            for a, b in sides
            if (a[1] < down) != (b[1] < down)
        ]
        cuts = sorted([round(min(max(cut, plane.left), plane.right)) for cut in cuts])
        for left, right in zip(cuts[::2], cuts[1::2]):
            if right > left:
                ranked.append(((left - right) * (8 - abs(step - 8)), (left + right) / 2, down))
    pen.name(plane, [(across, down) for _, across, down in sorted(ranked)[:30]], PATCH)


def _heights(xs: list[float], given: Any) -> list[float]:
    if isinstance(given, str) or callable(given):
        given = of_one(given).evaluate([np.array(xs)])
    return coordinates(xs, given)[1]


def _placed(xs: list[float], ys: list[float], plane: Plane) -> Outline:
    """Return where corners go. Each coordinate is reined in alone, so upright sides stay so."""
    across = np.clip(plane.x.place(np.array(xs)), -ENDLESS, ENDLESS).tolist()
    down = np.clip(plane.y.place(np.array(ys)), -ENDLESS, ENDLESS).tolist()
    return [None if math.isnan(a + b) else (a, b) for a, b in zip(across, down)]


def _pieces(points: Outline) -> list[list[Position]]:
    pieces: list[list[Position]] = [[]]
    for point in points:
        if point is None:
            pieces.append([])
        else:
            pieces[-1].append(point)
    return [piece for piece in pieces if piece]


def _clipped(svg: str, plane: Plane) -> str:
    """Stop at the axes, where lines and dots may spill a little."""
    sizes = (plane.left, plane.top, plane.right - plane.left, plane.bottom - plane.top)
    x, y, wide, tall = [str(size) for size in sizes]
    box = f'x="{x}" y="{y}" width="{wide}" height="{tall}" viewBox="{x} {y} {wide} {tall}"'
    return f'<svg role="none" {box}>{svg}</svg>'
