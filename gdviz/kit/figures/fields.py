"""Vector fields: an arrow at each point of a lattice."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from gdviz.kit.figures import sampling
from gdviz.kit.figures.batches import at_once
from gdviz.kit.figures.functions import Pointwise, Sampled, name_of
from gdviz.kit.figures.key import in_key
from gdviz.kit.figures.moments import as_it_stands
from gdviz.kit.figures.pairs import over_pair
from gdviz.kit.figures.pens import Color, Mark, Pen, described, pen_for
from gdviz.kit.figures.plane import Plane, through
from gdviz.kit.figures.scales import Scale, spaced
from gdviz.kit.text.labels import say
from gdviz.kit.text.values import Array, as_real, is_vector

#: The distance between arrows, and the longest's length.
SPACING, LONGEST = 92, 74


def field(
    f: Any,
    g: Any = None,
    color: Color = "grey",
    label: str = "",
    faint: bool = False,
    width: float = 1.25,
) -> Mark:
    """A mark for `gd.figure`: arrows, from a function of a pair that gives a pair, or two formulas.

    Each points the way that the field would carry a point on the page, so `gd.field("y", "-x")`
    turns clockwise. Longer ones are stronger, but not in proportion.
    """
    pen = pen_for("arrows", color, label, faint, width)
    parts = [f, g] if g is not None else list(f) if is_vector(f) else [f]
    if len(parts) == 2:
        return over_pair(parts, lambda fs: _of_components(fs[0], fs[1], pen))
    if not (len(parts) == 1 and callable(parts[0])):
        raise ValueError('a field needs two formulas, as in gd.field("y", "-x"), or one function')
    mark = _field(lambda xs, ys: _pairs(parts[0], xs, ys), pen, say("arrows of a vector field"))
    mark.arrange = as_it_stands(parts, lambda setting: mark)
    return mark


def _of_components(u: Sampled, v: Sampled, pen: Pen) -> Mark:
    about = say("arrows of the field ({u}, {v})", u=name_of(u), v=name_of(v))
    return _field(lambda xs, ys: [u.evaluate([xs, ys]), v.evaluate([xs, ys])], pen, about)


def _field(components: Callable[[Array, Array], list[Array]], pen: Pen, about: str) -> Mark:
    def draw(plane: Plane) -> str:
        columns, rows = _shares(plane.x), _shares(plane.y)
        xs = spaced(plane.x.span, np.tile(columns, len(rows)), plane.x.log)
        ys = spaced(plane.y.span, np.repeat(rows, len(columns)), plane.y.log)
        us, vs = components(xs, ys)
        if pen.words:
            plane.labels.append(in_key(pen.words, pen.color, pen.path(_arrow(65, 0, 90, 0))))
        if sampling.taken is not None:
            sampling.taken.append(np.concatenate([us, vs]))
            return ""
        runs, drops = us * _stretch(plane.x, xs), vs * _stretch(plane.y, ys)
        arrows = pen.path(_arrows(plane.x.place(xs), plane.y.place(ys), runs, drops))
        # A field is a backdrop for the paths through it.
        return f'<g stroke-opacity=".65">{arrows}</g>'

    return Mark(draw, [], [], None, described(about, pen.words))


def _shares(scale: Scale) -> Array:
    count = max(round(abs(scale.end - scale.start) / SPACING), 1)
    return (np.arange(count) + 0.5) / count


def _stretch(scale: Scale, values: Array) -> Any:
    """Return how far across the page a small step from each value goes."""
    return scale.slope / (values * math.log(10)) if scale.log else scale.slope


def _pairs(f: Callable[[Any], Any], xs: Array, ys: Array) -> list[Array]:
    def singly(point: Any) -> list[float]:
        found = [math.nan, math.nan]

        def keep(at: Any) -> float:
            pair = f(at)
            if not (is_vector(pair) and len(pair) == 2):
                raise ValueError("a field's function must return a pair, such as (p[1], -p[0])")
            found[:] = [as_real(each) for each in pair]
            return 0

        # It knows which errors mean that a function has no value.
        Pointwise(keep, ["x", "y"])(point)
        return found

    whole = at_once(f, singly, [xs, ys])
    pairs = np.array([singly(point) for point in zip(xs, ys)]) if whole is None else whole
    return [pairs[:, 0], pairs[:, 1]]


def _arrows(across: Array, down: Array, runs: Array, drops: Array) -> str:
    """Scale by the root of the strength, up to a limit, so that a pole does not dwarf the rest."""
    sizes = np.hypot(runs, drops)
    usable = np.sort(sizes[np.isfinite(sizes) & (sizes > 0)]).tolist()
    data = ""
    for x, y, run, drop, size in zip(across, down, runs, drops, sizes):
        if size == 0:
            data += through([(x, y)]) + "h0"
        elif math.isfinite(size):
            length = LONGEST * min(max(math.sqrt(size / usable[len(usable) * 9 // 10]), 0.25), 1)
            data += _arrow(x, y, run / size * length, drop / size * length)
    return data


def _arrow(x: float, y: float, run: float, drop: float) -> str:
    tip = (x + run / 2, y + drop / 2)
    barbs = [(x + run / 5 - side * drop, y + drop / 5 + side * run) for side in (0.15, -0.15)]
    return through([(x - run / 2, y - drop / 2), tip, None, barbs[0], tip, barbs[1]])
