"""Bars, at numbers or at names, and histograms."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from gdviz.kit.figures.captions import name_columns
from gdviz.kit.figures.framings import Setting, only_whole, ticks_up
from gdviz.kit.figures.key import in_key
from gdviz.kit.figures.marks import coordinates
from gdviz.kit.figures.pens import PATCH, Color, Mark, Pen, described, pen_for
from gdviz.kit.figures.plane import Plane, pair
from gdviz.kit.figures.scales import round_step
from gdviz.kit.figures.window import axis, ticks_across
from gdviz.kit.text.arguments import check_whole
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import as_words, number
from gdviz.kit.text.values import Array, is_vector, plain

MOST_BINS = 1000
SERIES: list[Color] = ["blue", "orange", "green", "purple", "red", "teal", "grey", "ink"]


@dataclass
class Series:
    """The bars of one mark. If they have `names`, those decide the `xs`."""

    xs: list[float]
    names: list[str]
    labelled: bool


def bars(
    x: Any, heights: Any, color: Color | None = None, label: str = "", faint: bool = False
) -> Mark:
    """A mark for `gd.figure`: a bar from 0 to each height, at each number or name in `x`.

    Marks with labels stand side by side, each in its own colour. One without a label stands over
    the others.
    """
    places = _listed(x)
    names = [as_words(at) for at in places] if any(isinstance(at, str) for at in places) else []
    if len(places) != len(_listed(heights)):
        counts = f"x has {str(len(places))} values and heights has {str(len(_listed(heights)))}"
        raise ValueError(counts + ": give one height per x")
    xs, ys = coordinates(range(len(names)) if names else places, _listed(heights))
    shown = [f"{as_words(at)}: {number(y, 4)}" for at, y in zip(places[:12], ys)]
    listed = ", ".join(shown + ["…" for _ in ys[12:13]])
    about = described(say("bars of {heights}", heights=listed), label)

    def arrange(setting: Setting) -> Mark:
        pen = _pen(setting, color, label, faint)
        series = Series(xs, names, label != "")
        setting.bars.append(series)
        setting.grounded = True
        if names:
            series.xs = _name_axis(setting, names)
        elif all(at % 1 == 0 for each in setting.bars for at in each.xs):
            setting.x_ticks = lambda plane: only_whole(ticks_across(plane))
        half = _least_gap(series.xs) / 2
        ends = (
            series.xs
            if setting.x.log
            else [at + side for at in series.xs for side in (-half, half)]
        )
        return Mark(
            lambda plane: _draw(pen, plane, series, ys, setting.bars), ends, [0, *ys], None, about
        )

    # On a run's figure, it has no say in the axes.
    mark = arrange(Setting(axis(None), axis(None)))
    mark.arrange = arrange
    return mark


def _pen(setting: Setting, color: Color | None, label: str, faint: bool) -> Pen:
    """Only colour tells series apart in the key, so one with a label takes one that is free."""
    free = [each for each in SERIES if not (label and each in setting.keyed)] or SERIES
    pen = pen_for("solid", color or free[0], label, faint)
    setting.keyed.extend([pen.color] if label else [])
    return pen


def _listed(values: Any) -> list[Any]:
    """Return one value as a list, and list anything else, such as a dict's keys."""
    given = plain(values)
    return [given] if isinstance(given, (str, int, float)) else list(given)


def _least_gap(values: list[float]) -> float:
    ordered = sorted([at for at in values if math.isfinite(at)])
    return min([b - a for a, b in zip(ordered, ordered[1:]) if b - a > 1e-9 * abs(b)], default=1)


def _draw(pen: Pen, plane: Plane, series: Series, ys: list[float], every: list[Series]) -> str:
    xs = [at for each in every for at in each.xs]
    slot = abs(plane.x.slope) * _least_gap(
        [math.log10(at) for at in xs if at > 0] if plane.x.log else xs
    )
    # Marks that share no place, such as those that colour bars by their kind, need not make room.
    places = [at for each in every if each.labelled for at in each.xs]
    rivals = [each is series for each in every if each.labelled]
    if not series.labelled or len({str(at): True for at in places}) == len(places):
        rivals = [True]
    wide = 0.8 * slot / len(rivals)
    lefts = plane.x.place(np.array(series.xs)) - 0.4 * slot + wide * rivals.index(True)
    if pen.words:
        plane.labels.append(in_key(pen.words, pen.color, _tinted(pen, PATCH, 0.8)))
    data = _columns(plane, lefts, lefts + wide, np.array(ys))
    # Paper first, so that a bar over another keeps its own colour.
    paper = f'<path class="gd-solid" style="color:var(--gd-paper)" d="{data}"/>' if data else ""
    return paper + _tinted(pen, data, 0.8)


def _tinted(pen: Pen, data: str, opacity: float) -> str:
    return f'<g fill-opacity="{str(opacity)}">{pen.path(data)}</g>'


def _columns(plane: Plane, lefts: Array, rights: Array, heights: Array) -> str:
    """Return the path data of bars, with a hairline between those wide enough for one."""
    ground = min(max(float(plane.y.place(0)), plane.top), plane.bottom)
    tops = np.clip(plane.y.place(heights), plane.top, plane.bottom)
    inset = np.where(rights - lefts > 16, 2.0, np.minimum((rights - lefts - 4) / 2, 0.0))
    lefts, rights = [np.clip(at, plane.left, plane.right) for at in (lefts + inset, rights - inset)]
    return "".join(
        [
            f"M{pair(left, ground)}V{str(round(top))}H{str(round(right))}V{str(round(ground))}z"
            for left, right, top in zip(lefts.tolist(), rights.tolist(), tops.tolist())
            if right > left and abs(top - ground) > 0
        ]
    )


def _name_axis(setting: Setting, own: list[str]) -> list[float]:
    """Put the names of all the bars so far on the x-axis, and return where `own` stand."""
    names: list[str] = []
    xs: list[float] = []
    for series in setting.bars:
        # A name that one mark repeats gets a place each time.
        free, xs = list(names), []
        for name in series.names:
            if name not in free:
                names.append(name)
                free.append(name)
            xs.append(free.index(name))
            free[free.index(name)] = "\n"
    name_columns(setting, names)
    return xs


def histogram(
    values: Any,
    bins: Any = None,
    density: bool = False,
    color: Color | None = None,
    label: str = "",
    faint: bool = False,
) -> Mark:
    """A mark for `gd.figure`: how many of `values` fall in each bin, as `np.histogram` counts them.

    `bins` is their number or their edges. With `density`, the bars' areas add up to 1. Values that
    are missing or infinite are left out.
    """
    given = values.ravel() if isinstance(values, np.ndarray) else _listed(values)
    if any(isinstance(at, str) for at in given):
        raise ValueError("a histogram counts numbers: for names, give their counts to gd.bars")
    data = np.array(coordinates(given, 0)[0])
    data = data[np.isfinite(data)]
    edges = bin_edges(data, bins)
    below = [int(np.sum(data < edge)) for edge in edges[:-1]] + [int(np.sum(data <= edges[-1]))]
    counts = np.diff(np.array(below))
    total = below[-1] - below[0]
    heights = counts / np.diff(edges) / max(total, 1) if density else counts * 1.0

    def draw(plane: Plane, pen: Pen) -> str:
        sides = plane.x.place(edges)
        plane.label(plane.points(edges[1:].tolist(), heights.tolist()), "", pen.color, "")
        if label:
            plane.labels.append(in_key(pen.words, pen.color, _tinted(pen, PATCH, 0.55)))
        # See-through, since histograms are often compared.
        return _tinted(pen, _columns(plane, sides[:-1], sides[1:], heights), 0.55)

    def arrange(setting: Setting) -> Mark:
        setting.grounded = True
        setting.y.title = setting.y.title or (say("Density") if density else say("Count"))
        if not density:
            setting.y_ticks = lambda plane: only_whole(ticks_up(plane))
        pen = _pen(setting, color, label, faint)
        ys = [0, *heights.tolist()]
        return Mark(
            lambda plane: draw(plane, pen), edges.tolist(), ys, None, described(about, label)
        )

    tallest = int(np.argmax(heights))
    about = say(
        "a histogram of {n} values, highest from {low} to {high}",
        n=str(total),
        low=number(edges[tallest], 4),
        high=number(edges[tallest + 1], 4),
    )
    mark = arrange(Setting(axis(None), axis(None)))
    mark.arrange = arrange
    return mark


def bin_edges(data: Array, bins: Any) -> Array:
    """Return the edges that `bins` asks for. By default they are round, and part whole numbers."""
    if is_vector(bins):
        edges = np.array(coordinates(bins, 0)[0])
        if not (
            1 < len(edges) <= MOST_BINS + 1
            and np.all(np.diff(edges) > 0)
            and np.all(np.isfinite(edges))
        ):
            raise ValueError("the edges of bins must rise, as in [0, 1, 2], and be at most 1001")
        return edges
    low, high = (float(np.min(data)), float(np.max(data))) if len(data) else (0.0, 1.0)
    is_constant = high - low <= 1e-12 * abs(high)
    if bins is not None:
        check_whole("bins", bins, 1, MOST_BINS)
        spare = 0.5 if is_constant else 0
        return np.linspace(low - spare, high + spare, int(bins) + 1)
    if is_constant:
        return np.array([low - 0.5, high + 0.5])
    # Rice's rule, at most.
    step = round_step((high - low) / min(2.5 * max(len(data), 8) ** (1 / 3), 80))
    shift = 0.0
    if np.all(data % 1 == 0):
        step, shift = (1 if high - low < 40 else max(step, 1)), 0.5
    first, last = math.floor((low + shift) / step), math.ceil((high + shift) / step)
    edges = np.arange(first, last + 1) * step - shift
    # Rounding may leave an end just inside the data.
    edges[0], edges[-1] = min(edges[0], low), max(edges[-1], high)
    return edges
