"""The things a figure is made of, in data coordinates."""

import math
from collections.abc import Callable
from typing import Any, Literal, get_args

import numpy as np

from gdviz.kit.figures.curves import Heights, graph, sample_points
from gdviz.kit.figures.functions import Sampled, sampled
from gdviz.kit.figures.plane import Plane, lettering, pair, path, spots, through
from gdviz.kit.figures.scales import spaced
from gdviz.kit.figures.terrain import terrain
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import as_words, number
from gdviz.kit.text.values import as_real, is_vector

Color = Literal["orange", "blue", "green", "purple", "red", "teal", "grey", "ink"]
COLORS: tuple[Color, ...] = get_args(Color)


class Mark:
    """Something for `gd.figure` to draw, as `gd.line`, `gd.dots` and their kin give it.

    A window fits itself to the points `xs`, `ys` and to the curve `heights`.
    """

    def __init__(
        self,
        draw: Callable[[Plane], str],
        xs: list[float],
        ys: list[float],
        heights: Heights | None = None,
    ) -> None:
        self.draw, self.xs, self.ys, self.heights = draw, xs, ys, heights
        self.drawn_on: Plane | None = None
        self.drawn = ""

    def svg(self, plane: Plane) -> str:
        """Return one SVG group. It is drawn once, however many frames it appears in."""
        if plane is not self.drawn_on:
            self.drawn_on, self.drawn = plane, "<g>" + self.draw(plane) + "</g>"
        return self.drawn


def curve(f: Any, color: Color = "blue", label: str = "", dashed: bool = False) -> Mark:
    """A mark for `gd.figure`: the graph of a formula, its text, or a function of one number."""
    function = _of_variables(f, 1)
    return sampled_curve(lambda xs: function.evaluate([xs]), color, label, dashed)


def sampled_curve(heights: Heights, color: Color, label: str = "", dashed: bool = False) -> Mark:
    """The graph of a function that takes many x at once."""
    classes = _classes("line", color, dashed)

    def draw(plane: Plane) -> str:
        svg = path(classes, graph(heights, plane) if plane.samples is None else "")
        if plane.samples is not None:
            plane.samples.append(heights(sample_points(plane.x.span, plane.x.log)))
        if label:
            xs = spaced(plane.x.span, np.linspace(0.9, 0.1, 17), plane.x.log)
            points = plane.points(xs.tolist(), heights(xs).tolist())
            inside = [point for point in points if point is not None and plane.holds(point)]
            svg += plane.label(inside[0], label, color) if inside else ""
        return svg

    return Mark(draw, [], [], heights)


def contours(f: Any) -> Mark:
    """A mark for `gd.figure`: the map of a formula in two variables, or of a function of a pair."""
    function = _of_variables(f, 2)
    return Mark(lambda plane: terrain(function, plane), [], [])


def dots(
    x: Any,
    y: Any,
    color: Color = "blue",
    label: str = "",
    hollow: bool = False,
    size: float | None = None,
) -> Mark:
    """A mark for `gd.figure`: a dot at each (x, y). Either may be one number.

    The label goes beside the last. A `size` of 1 is the usual dot. Unless it is given, a crowd of
    dots is drawn smaller.
    """
    xs, ys = _coordinates(x, y)
    scale = size or (0.55 if len(xs) > 60 else 1)
    classes = _classes("dot", color, False)

    def draw(plane: Plane) -> str:
        points = plane.points(xs, ys)
        data = spots(points)
        svg = path(classes, data) + (path("gd-hole", data) if hollow else "")
        svg = svg if scale == 1 else f'<g style="--size:{number(scale)}">{svg}</g>'
        return svg + (plane.label(points[-1], label, color) if points else "")

    return Mark(draw, xs, ys)


def line(x: Any, y: Any, color: Color = "blue", label: str = "", dashed: bool = False) -> Mark:
    """A mark for `gd.figure`: a line through each (x, y). Either may be one number.

    It is broken at NaN and None, and ±inf reaches the window's edge.
    """
    xs, ys = _coordinates(x, y)
    classes = _classes("line", color, dashed)

    def draw(plane: Plane) -> str:
        points = plane.points(*_to_edges(xs, ys, plane))
        return path(classes, through(points)) + (
            plane.label(points[-1], label, color) if points else ""
        )

    return Mark(draw, xs, ys)


def arrow(
    x0: float,
    y0: float,
    x1: float,
    y1: float,
    color: Color = "orange",
    label: str = "",
    dashed: bool = False,
) -> Mark:
    """A mark for `gd.figure`: an arrow from (x0, y0) to (x1, y1)."""
    shaft, head = _classes("line", color, dashed), _classes("solid", color, False)

    def draw(plane: Plane) -> str:
        tail, tip = plane.point(x0, y0), plane.point(x1, y1)
        if tail is None or tip is None:
            return ""
        length = math.hypot(tip[0] - tail[0], tip[1] - tail[1])
        if length < 16:
            return plane.label(tip, label, color)
        share = min(48 / length, 0.6)
        run, rise = (tip[0] - tail[0]) * share, (tip[1] - tail[1]) * share
        neck = (tip[0] - run, tip[1] - rise)
        barbs = [(neck[0] - side * rise, neck[1] + side * run) for side in (0.4, -0.4)]
        svg = path(shaft, through([tail, neck])) + path(head, through([tip, *barbs]))
        return svg + plane.label(tip, label, color)

    return Mark(draw, [x0, x1], [y0, y1])


def rect(
    x0: float, y0: float, x1: float, y1: float, color: Color = "grey", label: str = ""
) -> Mark:
    """A mark for `gd.figure`: a tinted rectangle with corners (x0, y0) and (x1, y1).

    ±inf reaches the window's edge.
    """
    classes = _classes("area", color, False)

    def draw(plane: Plane) -> str:
        xs, ys = _to_edges([x0, x1], [y0, y1], plane)
        left, right = np.sort(np.clip(plane.x.place(np.array(xs)), plane.left, plane.right))
        top, bottom = np.sort(np.clip(plane.y.place(np.array(ys)), plane.top, plane.bottom))
        if not (right > left and bottom > top):
            return ""
        outline = "L".join([pair(left, top), pair(right, top), pair(right, bottom)])
        svg = path(classes, "M" + outline + "L" + pair(left, bottom))
        middle = ((left + right) / 2, top + 84)
        words = as_words(label)
        return svg + (lettering(middle, words, "gd-label gd-" + color, "middle") if words else "")

    return Mark(draw, [x0, x1], [y0, y1])


def text(x: float, y: float, words: str | float, color: Color = "ink") -> Mark:
    """A mark for `gd.figure`: `words`, centred on (x, y)."""
    classes = _classes("label gd-y", color, False)
    shown = as_words(words)

    def draw(plane: Plane) -> str:
        point = plane.point(x, y)
        return "" if point is None else lettering(point, shown, classes, "middle")

    return Mark(draw, [x], [y])


def _of_variables(f: Any, count: int) -> Sampled:
    function = sampled(f, ["x", "y"][:count])
    if len(function.variables) != count:
        raise ValueError(say("A curve needs one variable, and a contour map two."))
    return function


def _classes(role: str, color: Color, dashed: bool) -> str:
    if color not in COLORS:
        raise ValueError("color must be one of " + ", ".join(COLORS))
    return f"gd-{role} gd-{color}" + (" gd-dashed" if dashed else "")


def _coordinates(x: Any, y: Any) -> tuple[list[float], list[float]]:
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


def _to_edges(xs: list[float], ys: list[float], plane: Plane) -> list[list[float]]:
    return [
        [scale.high if at == math.inf else scale.low if at == -math.inf else at for at in values]
        for values, scale in ((xs, plane.x), (ys, plane.y))
    ]
