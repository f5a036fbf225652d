"""`gd.surface`: the graph of a function of a pair, with paths on it."""

from typing import Any, Protocol, runtime_checkable

import numpy as np

from gdviz.kit.figures import sampling
from gdviz.kit.figures.functions import name_of
from gdviz.kit.figures.key import in_key, key
from gdviz.kit.figures.marks import dots, line
from gdviz.kit.figures.pairs import of_pair
from gdviz.kit.figures.pens import COLORS, SPOT, STROKE, Mark
from gdviz.kit.figures.plane import WIDTH
from gdviz.kit.figures.scales import around
from gdviz.kit.figures.stage import Panel, Stage
from gdviz.kit.figures.surfaces.relief import TILT, Relief, is_dots
from gdviz.kit.figures.surfaces.view import HEIGHT
from gdviz.kit.figures.window import AxisChoice, axis
from gdviz.kit.text.labels import say
from gdviz.kit.text.markup import escape
from gdviz.kit.text.numbers import number
from gdviz.kit.text.tex import spoken
from gdviz.kit.text.values import is_vector

#: Blue would be lost on the surface.
PATH_COLORS = [color for color in COLORS if color != "blue"]


@runtime_checkable
class Walked(Protocol):
    """Something that went from point to point, such as a run."""

    def _as_points_(self) -> list[list[float]]:
        """Return the coordinates of each point."""


class Surface:
    """A picture that turns, as `gd.surface` and `run.surface` give it. End a block on it."""

    def __init__(
        self, relief: Relief, paths: list[Mark], alt: str, ahead: Mark | None = None
    ) -> None:
        #: The whole of a path that is still being walked, which shows faintly.
        self.ahead = ahead
        self.relief, self.paths, self.alt = relief, paths, alt or _description(relief, paths)

    def _as_panel_(self, stage: Stage) -> Panel:
        """Draw the surface in parts."""
        stage.assets.append("surface")
        relief, turn = self.relief, 0.0
        parts: list[str] = []
        if sampling.taken is None:
            _, turn, svg = relief.opening()
            faint = [f'<g class="gd-ahead">{relief.path(self.ahead)}</g>'] if self.ahead else []
            parts = [svg, *faint] + [relief.path(mark) for mark in self.paths]
        else:
            places = [at for mark in self.paths[-3:] for at in mark.xs + mark.ys]
            sampling.taken.append(np.concatenate([relief.values, np.array(places)]))
        named = [
            in_key(mark.pen.words, mark.pen.color, mark.pen.path(SPOT if is_dots(mark) else STROKE))
            for mark in self.paths
            if mark.pen and mark.pen.words
        ]
        keyed, height = key(named, HEIGHT)
        view = f'data-turn="{number(turn).replace("−", "-")}" data-tilt="{str(TILT)}"'
        name, hint = escape(say("Turn the surface")), escape(say("Drag to turn"))
        grip = f'<gd-surface {view} data-name="{name}" hidden>{hint}</gd-surface>'
        page = f'viewBox="0 0 {str(WIDTH)} {str(height)}"'
        opening = f'<div class="gd-figure gd-turns">{grip}<svg role="img" {page}'
        return Panel(opening, '<svg class="gd-parts" role="none">', parts, keyed, self.alt)

    def _as_html_(self, stage: Stage) -> str:
        """Draw the surface."""
        return self._as_panel_(stage).html()


def _description(relief: Relief, paths: list[Mark]) -> str:
    low, high = relief.scales[2].span
    words = say(
        "A surface: the graph of {f} over {x} and {y}, from {low} up to {high}.",
        f=name_of(relief.f),
        x=spoken(relief.titles[0]),
        y=spoken(relief.titles[1]),
        low=number(low, 3),
        high=number(high, 3),
    )
    return words + " " + say("Paths are drawn on it.") if paths else words


def surface(
    f: Any,
    *paths: Any,
    x: AxisChoice = None,
    y: AxisChoice = None,
    z: AxisChoice = None,
    alt: str = "",
) -> Surface:
    """Draw the graph of a formula in two variables, or of a function of a pair, to be turned.

        gd.surface("x^2 - y^2", [(1, 0.1), (0.5, 0.2), (0.2, 0.5)], x=(-1, 1), y=(-1, 1))

    It is a figure of its own, on a grid of 32 by 32 cells. `x`, `y`, `z` and `alt` are as in
    `gd.figure`. A path is a list of pairs, a run, or a `gd.line` or `gd.dots` with its colour and
    label. It lies on the surface, which hides what is behind it.

    A player stores a surface that its frames share once. Each further one takes about 50 kB before
    compression.
    """
    # A run's points come in the formula's own order.
    is_walked = any(isinstance(path, Walked) for path in paths)
    function = of_pair([f], [] if is_walked else [axis(x).title, axis(y).title])[0]
    marks = path_marks(paths)
    axes = [axis(x, function.variables[0]), axis(y, function.variables[1])]
    reached = [
        [at for mark in marks for at in (mark.ys if up else mark.xs)] for up in (False, True)
    ]
    spans = [
        each.span or (around(values, 0.25, each.log) if values or each.log else (-3.0, 3.0))
        for each, values in zip(axes, reached)
    ]
    return Surface(Relief(function, [*axes, axis(z)], spans, False), marks, alt)


def path_marks(paths: Any, first_color: int = 0) -> list[Mark]:
    """Return paths as lines and dots, and refuse anything else."""
    marks = []
    for index, given in enumerate(paths):
        points = given._as_points_() if isinstance(given, Walked) else given
        if isinstance(given, Mark) and given.pen is not None:
            marks.append(given)
        elif is_vector(points) and all(is_vector(at) and len(at) == 2 for at in points):
            color = PATH_COLORS[(first_color + index) % len(PATH_COLORS)]
            xs, ys = [at[0] for at in points], [at[1] for at in points]
            marks.extend([line(xs, ys, color), dots(xs[-1:], ys[-1:], color)])
        else:
            raise ValueError(
                "a path on a surface is a list of pairs, a run in two variables, gd.line or gd.dots"
            )
    return marks
