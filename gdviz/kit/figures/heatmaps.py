"""Heat maps: a function of a pair in smooth bands, or a matrix in cells."""

import math
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from gdviz.kit.figures import sampling
from gdviz.kit.figures.captions import name_columns, name_rows
from gdviz.kit.figures.cells import cells
from gdviz.kit.figures.edges import filled, rings_where
from gdviz.kit.figures.framings import TALLEST, Setting, only_whole, ticks_up
from gdviz.kit.figures.functions import Sampled, name_of
from gdviz.kit.figures.key import in_key
from gdviz.kit.figures.pairs import over_pair
from gdviz.kit.figures.pens import PATCH, Color, Mark, described, pen_for
from gdviz.kit.figures.plane import WIDTH, Plane
from gdviz.kit.figures.poles import usual_range
from gdviz.kit.figures.reuse import reusing
from gdviz.kit.figures.scales import Range, Scale, spaced
from gdviz.kit.figures.shades import CATEGORIES, GROUND, STEPS, Ramp, tint
from gdviz.kit.figures.terrain import COLUMNS, ROWS, heights_on, outlines
from gdviz.kit.figures.window import RIGHT, Axis, AxisChoice, axis, ticks_across
from gdviz.kit.primitives import remembered
from gdviz.kit.text.arguments import as_number
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import as_words, number
from gdviz.kit.text.values import Array, as_real, is_vector, plain

Colors = Literal["sequential", "diverging", "categories"]


def heatmap(
    f: Any,
    x: AxisChoice = None,
    y: AxisChoice = None,
    colors: Colors = "sequential",
    limits: tuple[float, float] | None = None,
    label: str | Sequence[str] = "",
    color: Color | None = None,
    faint: bool = False,
) -> Mark:
    """A mark for `gd.figure`: a formula, a function of a pair or a matrix, in colour with a key.

    NaN is left blank. Of a large matrix that is mostly noise, only evenly spaced rows and columns
    are drawn, about 100 of each. Use `faint=True` under dots.

    Args:
        x: The range that it covers, or else the figure's. For a matrix it may be the values that
            you gave to `np.meshgrid`, which put each cell round its own point, or a name for each
            column, as a pandas table has by itself.
        y: The same for the rows, with the first at the lowest y. With no range for y, a matrix
            stands as it is written, first row on top, and `gd.text(column, row, …)` writes in a
            cell.
        colors: `"sequential"` runs from the paper to blue, or to `color`. `"diverging"` runs from
            blue through the paper to orange, centred on 0 or midway between the `limits`. Both
            change evenly in lightness, and suit colour-blind readers. `"categories"` has a shade
            for each of up to eight values, such as a classifier's answers.
        limits: The values at the ends of the colour bar. A pointed end means that some values lie
            beyond it, as they do near a pole.
        label: The colour bar's title or, for categories numbered 0, 1, 2…, a list of their names.
    """
    palette = Palette(colors, limits, label, color, faint)
    across, up = _axis(x), _axis(y)
    if across.log or up.log:
        raise ValueError('a heat map takes the scales of its figure: give "log" to gd.figure')
    if isinstance(f, str) or callable(f):
        return over_pair([f], lambda fs: _of_function(fs[0], across, up, palette), [across, up])
    matrix = _as_matrix(f)
    rows, columns = matrix.shape
    # A pandas table brings its own names.
    is_named = hasattr(f, "columns") and hasattr(f, "index")
    x_names = _headings(f.columns) if is_named and x is None else _names(x)
    y_names = _headings(f.index) if is_named and y is None else _names(y)
    counts = [len(x_names) + len(_centres(x)), len(y_names) + len(_centres(y))]
    if counts[0] not in (0, columns) or counts[1] not in (0, rows):
        raise ValueError(
            "a heat map needs an x for each column and a y for each row, or their ranges"
        )
    finite = matrix[np.isfinite(matrix)]
    about = say(
        "a heat map of {rows} rows and {columns} columns", rows=str(rows), columns=str(columns)
    )
    if len(finite) > 0:
        low, high = number(np.min(finite), 3), number(np.max(finite), 3)
        about += ", " + say("from {low} to {high}", low=low, high=high)

    def over(x_span: Range | None, y_span: Range | None) -> Mark:
        def draw(plane: Plane) -> str:
            shades, index = palette.sort(matrix.ravel(), plane, mark, [])
            if sampling.taken is not None:
                sampling.taken.append(matrix.ravel())
                return ""
            area = _part(plane, (mark.xs[0], mark.xs[1]), (mark.ys[0], mark.ys[1]))
            return cells(index.reshape(rows, columns), shades, colors != "categories", area)

        xs, ys = list(x_span or (-0.5, columns - 0.5)), list(y_span or (-0.5, rows - 0.5))
        mark = Mark(draw, xs, ys, None, described(about, palette.title))
        return mark

    def arrange(setting: Setting) -> Mark:
        x_span, y_span = across.span or setting.x.span, up.span or setting.y.span
        mark = over(x_span, y_span)
        setting.cover(
            Axis(across.title, (mark.xs[0], mark.xs[1]), False),
            Axis(up.title, (mark.ys[0], mark.ys[1]), False),
        )
        if x_span is None:
            setting.x_ticks = lambda plane: only_whole(ticks_across(plane))
        if y_span is None:
            setting.y_ticks, setting.flipped = lambda plane: only_whole(ticks_up(plane)), True
            if y_names:
                name_rows(setting, y_names)
        if x_span is None and x_names:
            room = WIDTH - RIGHT - max(setting.inset, 200)
            name_columns(setting, x_names, min(room, TALLEST * columns / rows))
        return mark

    alone = over(across.span, up.span)
    alone.arrange = arrange
    return alone


def _names(choice: Any) -> list[str]:
    """Return the names of the rows or columns, if those are given in place of a range."""
    given = list(plain(choice)) if is_vector(plain(choice)) else []
    are_names = len(given) > 1 and all(isinstance(at, str) for at in given)
    return [as_words(at) for at in given] if are_names and given[1:] != ["log"] else []


def _headings(index: Any) -> list[str]:
    """Return a pandas table's names for its rows or columns, unless they only count them."""
    names = [number(at) if isinstance(at, float) else str(at) for at in index]
    return [] if names == [str(at) for at in range(len(names))] else names


def _centres(choice: Any) -> list[float]:
    """Return the coordinates of the cells, if those are given in place of a range."""
    given = list(choice) if is_vector(choice) else []
    is_range = len(given) < 3 or any(isinstance(at, str) for at in given)
    return [] if is_range else [as_number(at) for at in given]


def _axis(choice: Any) -> Axis:
    centres = _centres(choice)
    if not centres:
        return axis(None if _names(choice) else choice)
    step = (centres[-1] - centres[0]) / (len(centres) - 1)
    if not all(abs(b - a - step) < step / 100 for a, b in zip(centres, centres[1:])):
        raise ValueError("a heat map's x and y must rise in even steps, as from np.linspace")
    return axis((centres[0] - step / 2, centres[-1] + step / 2))


def _as_matrix(given: Any) -> Array:
    rows = given if is_vector(given) and isinstance(given, (list, tuple)) else np.asarray(given)
    is_table = is_vector(rows) and len(rows) > 0 and all(is_vector(row) for row in rows)
    if not (
        is_table and all(len(row) == len(rows[0]) > 0 for row in rows) and not is_vector(rows[0][0])
    ):
        raise ValueError("a heat map needs a formula, a function of a pair, or rows of one length")
    return np.array([[math.nan if at is None else as_real(at) for at in row] for row in rows])


def _part(plane: Plane, x_span: Range, y_span: Range) -> Plane:
    """Return a plane over these ranges, where they lie on `plane`."""
    x, y = [
        Scale(span, round(scale.place(span[0])), round(scale.place(span[1])), scale.log)
        for span, scale in ((x_span, plane.x), (y_span, plane.y))
    ]
    return Plane(x, y)


class Palette:
    """A heat map's choice of colours."""

    def __init__(
        self, colors: str, limits: Any, label: Any, color: Color | None, faint: bool
    ) -> None:
        if colors not in ("sequential", "diverging", "categories"):
            raise ValueError('colors must be "sequential", "diverging" or "categories"')
        self.names = [as_words(name) for name in label] if is_vector(label) else []
        if self.names and colors != "categories":
            raise ValueError('only colors="categories" takes a list of names as its label')
        self.colors, self.title, self.faint = colors, "" if self.names else as_words(label), faint
        self.color = pen_for("", color or ("orange" if colors == "diverging" else "blue"), "").color
        self.limits: Range | None = None
        if limits is not None:
            ends = [as_number(at) for at in limits] if is_vector(limits) else []
            if not (len(ends) == 2 and 0 < ends[1] - ends[0] < math.inf):
                raise ValueError("limits must be a lower number and a higher, such as (0, 1)")
            self.limits = (ends[0], ends[1])
        #: Equal for equal palettes.
        self.key = [colors, self.limits, self.title, self.names, self.color, faint]

    def sort(
        self, values: Array, plane: Plane, mark: Mark, usual: list[float]
    ) -> tuple[list[tuple[str, float]], Array]:
        """Give the mark its key, and return the shades and where each value falls among them.

        The scale covers the `usual` values, or with none all of them.
        """
        finite = values[np.isfinite(values)]
        if self.colors == "categories":
            return self._categories(values, plane)
        low, high = usual or (
            [float(np.min(finite)), float(np.max(finite))] if len(finite) else [0, 1]
        )
        if self.colors == "diverging":
            high = max(abs(low), abs(high)) or 1
            low = -high
        elif high - low <= 1e-9 * abs(high):
            low, high = low - (abs(low) or 1), high + (abs(high) or 1)
        low, high = self.limits or (low, high)
        ramp = Ramp((low, high), self.colors == "diverging", self.color, self.faint)
        slack = (high - low) / 1000
        beyond = [bool(np.any(values < low - slack)), bool(np.any(values > high + slack))]
        mark.legend = ramp.bar(self.title, beyond)
        return [ramp.shade(index) for index in range(STEPS + 1)], ramp.place(values)

    def _categories(self, values: Array, plane: Plane) -> tuple[list[tuple[str, float]], Array]:
        kinds = categories(values)
        # Class 1 keeps its colour when there is no class 0 in view.
        numbered = all(at in range(len(CATEGORIES)) for at in kinds)
        if self.names and not all(at in range(len(self.names)) for at in kinds):
            raise ValueError("label must have a name for each category, numbered from 0")
        shades = [(color, opacity * (0.5 if self.faint else 1)) for color, opacity in CATEGORIES]
        index = np.full(len(values), math.nan)
        for rank, kind in enumerate(kinds):
            at = int(kind) if numbered else rank
            index = np.where(values == kind, at, index)
            words = self.names[at] if self.names else (self.title + " " + number(kind)).strip()
            plane.labels.append(in_key(words, "ink", tint(*shades[at], PATCH)))
        return shades, index


def categories(values: Array) -> list[float]:
    """Return the different finite values, in order."""
    ordered = np.sort(values[np.isfinite(values)])
    kinds: list[float] = ordered[:1].tolist() + ordered[1:][np.diff(ordered) > 0].tolist()
    if len(kinds) > len(CATEGORIES):
        raise ValueError(say('There are more than 8 categories: use colors="sequential".'))
    return kinds


def _of_function(f: Sampled, across: Axis, up: Axis, palette: Palette) -> Mark:
    def draw(whole: Plane) -> str:
        spans = [_within(across.span, whole.x.span), _within(up.span, whole.y.span)]
        if any(low >= high for low, high in spans):
            return ""
        plane = _part(whole, spans[0], spans[1])
        heights = heights_on(f, plane)
        is_scaled = palette.limits is None and palette.colors != "categories"
        shades, index = palette.sort(
            heights, whole, mark, _usual(f, plane, heights) if is_scaled else []
        )
        if sampling.taken is not None:
            sampling.taken.append(heights)
            return ""
        if palette.colors != "categories":
            key = ["heat", index, plane.key, palette.colors, palette.color, int(palette.faint)]
            bands = remembered(key, lambda: _bands(index, shades, plane))
            return f'<g fill-rule="evenodd">{bands}</g>'
        kinds = categories(heights)
        found = rings_where(f, plane, heights, lambda at, kind: at == kind, kinds)
        used = [shades[int(index[heights == kind][0])] for kind in kinds]
        svg = "".join([tint(*shade, filled(rings)) for shade, rings in zip(used, found)])
        return f'<g fill-rule="evenodd">{svg}</g>'

    about = say("a heat map of {f}", f=name_of(f))
    mark = Mark(draw, [], [], None, described(about, palette.title))
    return reusing(mark, f, ["heat", across.span, up.span, palette.key])


def _within(span: Range | None, window: Range) -> Range:
    return (max(span[0], window[0]), min(span[1], window[1])) if span else window


def _usual(f: Sampled, plane: Plane, heights: Array) -> list[float]:
    def at(us: Array, vs: Array) -> Any:
        return f.evaluate(
            [spaced(plane.x.span, us, plane.x.log), spaced(plane.y.span, vs, plane.y.log)]
        )

    across, up = np.linspace(0, 1, COLUMNS), np.linspace(0, 1, ROWS)
    return usual_range(at, np.tile(across, ROWS), np.repeat(up, COLUMNS), heights)


def _bands(index: Array, shades: list[tuple[str, float]], plane: Plane) -> str:
    """Stack layers outwards from the palest shade, each thick enough to make up the next."""
    middle = [opacity for _, opacity in shades].index(0)
    missing = np.isnan(index)
    svg = tint("ink", GROUND, outlines(np.where(missing, 0.0, 1.0), [0.5], plane)[0])
    for sign, count in ((1, STEPS - middle), (-1, middle)):
        depths = np.where(missing, 0.0, sign * (index - middle))
        for rank, data in enumerate(outlines(depths, [at + 0.5 for at in range(count)], plane)):
            under, (color, opacity) = (
                shades[middle + sign * rank][1],
                shades[middle + sign * (rank + 1)],
            )
            svg += tint(color, (opacity - under) / (1 - under), data)
    return svg
