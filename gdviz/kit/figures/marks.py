"""The things a figure is made of, in data coordinates."""

import math
from typing import Any

import numpy as np

from gdviz.kit.figures import sampling
from gdviz.kit.figures.curves import Heights, graph, sample_points
from gdviz.kit.figures.functions import name_of, of_one
from gdviz.kit.figures.moments import as_it_stands
from gdviz.kit.figures.pens import PATCH, SPOT, Color, Mark, described, line_pen, pen_for
from gdviz.kit.figures.plane import (
    Plane,
    Position,
    lettering,
    path,
    spots,
    through,
    width_of,
)
from gdviz.kit.figures.reuse import reusing
from gdviz.kit.text.arguments import check_positive
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import as_words, number
from gdviz.kit.text.values import as_real, is_vector


def curve(
    f: Any,
    color: Color = "blue",
    label: str = "",
    dashed: bool = False,
    faint: bool = False,
    width: float | None = None,
) -> Mark:
    """A mark for `gd.figure`: the graph of a formula, its text, or a function of one number."""
    function = of_one(f)
    mark = sampled_curve(lambda xs: function.evaluate([xs]), color, label, dashed, faint, width)
    mark.about = described(say("the graph of {f}", f=name_of(function)), label)
    mark.arrange = as_it_stands([f], lambda setting: mark)
    return reusing(mark, function, ["curve", color, label, dashed, faint, width])


def sampled_curve(
    heights: Heights,
    color: Color,
    label: str = "",
    dashed: bool = False,
    faint: bool = False,
    width: float | None = None,
) -> Mark:
    """The graph of a function that takes many x at once."""
    pen = line_pen(color, label, dashed, faint, width)

    def draw(plane: Plane) -> str:
        across = plane.x
        xs = sample_points(across.span, across.log)
        some = xs[::-5]
        pen.name(plane, plane.along(plane.points(some.tolist(), heights(some).tolist())))
        if sampling.taken is not None:
            sampling.taken.append(heights(xs))
            return ""
        return pen.path(graph(heights, plane))

    return Mark(draw, [], [], heights)


def dots(
    x: Any,
    y: Any,
    color: Color = "blue",
    label: str = "",
    hollow: bool = False,
    size: float | None = None,
    faint: bool = False,
) -> Mark:
    """A mark for `gd.figure`: a dot at each (x, y). Either may be one number.

    The label goes beside the last, or near a crowd. A `size` of 1 is the usual dot. Unless it is
    given, a crowd of dots is drawn smaller.
    """
    xs, ys = coordinates(x, y)
    scale = size or (0.55 if len(xs) > 60 else 1)
    check_positive("size", scale)
    pen = pen_for("dot", color, label, faint)

    def draw(plane: Plane) -> str:
        points = plane.points(xs, ys)
        data = spots(points)
        svg = pen.path(data) + (path("gd-hole", data) if hollow else "")
        plane.label(points[:: len(points) // 200 + 1], "", color, "")
        if label:
            seen = [at for at in points if at is not None and plane.holds(at)]
            # A crowd is named wherever there is room by it.
            pen.name(plane, list(seen[::-1][: 60 if len(seen) > 20 else 1]), SPOT)
        return svg if scale == 1 else f'<g style="--size:{number(scale)}">{svg}</g>'

    return Mark(draw, xs, ys, None, pen.words, pen)


def line(
    x: Any,
    y: Any,
    color: Color = "blue",
    label: str = "",
    dashed: bool = False,
    faint: bool = False,
    width: float | None = None,
) -> Mark:
    """A mark for `gd.figure`: a line through each (x, y). Either may be one number.

    It is broken at NaN and None, and ±inf reaches the window's edge.
    """
    xs, ys = coordinates(x, y)
    pen = line_pen(color, label, dashed, faint, width)

    def draw(plane: Plane) -> str:
        points = to_edges(xs, ys, plane)
        if label or not faint:
            pen.name(plane, plane.along(points[::-1]))
        return pen.path(through(points))

    return Mark(draw, xs, ys, None, pen.words, pen)


def arrow(
    x0: float,
    y0: float,
    x1: float,
    y1: float,
    color: Color = "orange",
    label: str = "",
    dashed: bool = False,
    faint: bool = False,
    width: float | None = None,
) -> Mark:
    """A mark for `gd.figure`: an arrow from (x0, y0) to (x1, y1)."""
    shaft, head = line_pen(color, label, dashed, faint, width), pen_for("solid", color, "", faint)

    def draw(plane: Plane) -> str:
        tail, tip = plane.point(x0, y0), plane.point(x1, y1)
        if tail is None or tip is None:
            return ""
        shaft.name(plane, plane.along([tip, tail]))
        length = math.hypot(tip[0] - tail[0], tip[1] - tail[1])
        if length < 16:
            return ""
        share = min(48 / length, 0.6)
        run, rise = (tip[0] - tail[0]) * share, (tip[1] - tail[1]) * share
        neck = (tip[0] - run, tip[1] - rise)
        barbs = [(neck[0] - side * rise, neck[1] + side * run) for side in (0.4, -0.4)]
        return shaft.path(through([tail, neck])) + head.path(through([tip, *barbs]))

    return Mark(draw, [x0, x1], [y0, y1], None, shaft.words)


def rect(
    x0: float,
    y0: float,
    x1: float,
    y1: float,
    color: Color = "grey",
    label: str = "",
    faint: bool = False,
) -> Mark:
    """A mark for `gd.figure`: a tinted rectangle with corners (x0, y0) and (x1, y1).

    ±inf reaches the window's edge.
    """
    pen = pen_for("area", color, label, faint)

    def draw(plane: Plane) -> str:
        left, right = np.sort(np.clip(plane.x.place(np.array([x0, x1])), plane.left, plane.right))
        top, bottom = np.sort(np.clip(plane.y.place(np.array([y0, y1])), plane.top, plane.bottom))
        if not (right > left and bottom > top):
            return ""
        middle, first = (left + right) / 2, min(top + 60, (top + bottom) / 2)
        pen.name(plane, plane.along([(middle, first), (middle, bottom)]), PATCH)
        return pen.path(through([(left, top), (right, top), (right, bottom), (left, bottom)]))

    return Mark(draw, [x0, x1], [y0, y1], None, pen.words)


def text(
    x: float,
    y: float,
    words: str | float,
    color: Color = "ink",
    label: str = "",
    faint: bool = False,
) -> Mark:
    """A mark for `gd.figure`: `words`, centred on (x, y). Labels make way for them."""
    pen, shown = pen_for("line", color, label), as_words(words)

    def draw(plane: Plane) -> str:
        point = plane.point(x, y)
        if point is None:
            return ""
        plane.written.append((point[0], point[1], width_of(shown) / 2))
        pen.name(plane, [point], "")
        svg = lettering(point, shown, "gd-label gd-y gd-" + color, "middle")
        return f'<g opacity=".65">{svg}</g>' if faint else svg

    return Mark(draw, [x], [y], None, shown)


def coordinates(x: Any, y: Any) -> tuple[list[float], list[float]]:
    """Return two lists of one length, from sequences or a number. None becomes NaN."""
    xs, ys = [
        [
            math.nan if at is None else as_real(at)
            for at in (values if is_vector(values) else [values])
        ]
        for values in (x, y)
    ]
    xs = xs if is_vector(x) else xs * len(ys)
    ys = ys if is_vector(y) else ys * len(xs)
    if len(xs) != len(ys):
        raise ValueError(f"x has {str(len(xs))} values and y has {str(len(ys))}: give one y per x")
    return xs, ys


def to_edges(xs: list[float], ys: list[float], plane: Plane) -> list[Position | None]:
    """Return where these points go, with ±inf at the window's edge."""
    across, up = [
        [scale.high if at == math.inf else scale.low if at == -math.inf else at for at in values]
        for values, scale in ((xs, plane.x), (ys, plane.y))
    ]
    return plane.route(plane, across, up) if plane.route else plane.points(across, up)
