"""Figures: marks in a window."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gdviz.kit.figures.curves import enough_points, usual_heights
from gdviz.kit.figures.framings import Setting
from gdviz.kit.figures.key import key
from gdviz.kit.figures.moments import drawn_now
from gdviz.kit.figures.pens import Mark
from gdviz.kit.figures.placing import place
from gdviz.kit.figures.plane import WIDTH, Box, Label, Plane
from gdviz.kit.figures.scales import around
from gdviz.kit.figures.stage import Panel, Stage
from gdviz.kit.figures.window import SPILL, AxisChoice, Framing, Window, axis
from gdviz.kit.text.labels import say
from gdviz.kit.text.markup import json_attribute
from gdviz.kit.text.tex import spoken

#: A mark, or any nesting of lists of them.
Marks = Mark | Sequence["Marks"]

MOST_DESCRIBED = 12
#: The height of a mark's legend.
LEGEND = 170


class Canvas:
    """A window laid out on the page. Figures that share one share its axes and drawn marks.

    A lab's points get their handles here if they are among the points of `marks`.
    """

    def __init__(self, window: Window, marks: list[Mark], framing: Framing) -> None:
        self.window, self.marks, self.framing = window, marks, framing
        #: Marks that only ask for labels, which then stay where they are in every figure.
        self.labels: list[Mark] = []
        #: Those labels as they were written, the room that they took, and those that found none.
        self.named: tuple[str, list[Box], list[Label]] | None = None
        self.stage: Stage | None = None
        self.layout: tuple[Plane, str, str] | None = None

    def lay_out(self, stage: Stage) -> tuple[Plane, str, str]:
        """Return the plane, the figure's opening tags, and its axes."""
        if self.layout is None or stage is not self.stage:
            self.stage, self.layout, self.named = stage, self._lay_out(stage), None
        return self.layout

    def _lay_out(self, stage: Stage) -> tuple[Plane, str, str]:
        window, held = self.window, stage.held
        handles = [name for name, points in stage.dragged.items() if self._has(points)]
        if handles and held is not None:
            spans = [(held[0], held[1]), (held[2], held[3])]
            window = Window(window.x, window.y, spans[0], spans[1], window.equal)
        plane = self.framing.plane(window)
        # On one plane, a mark that several figures share is drawn once.
        last = stage.plane
        if last is not None and last.key == plane.key and last.route is plane.route:
            plane = last
        stage.plane = plane
        axes, scales = self.framing.axes(window, plane), ""
        if handles or (stage.live and axes):
            scales = " data-plane=" + json_attribute(
                {
                    "points": handles,
                    "hold": [*window.x_span, *window.y_span] if handles else [],
                    "x": [*plane.x.span, plane.left, plane.right, plane.x.log],
                    "y": [*plane.y.span, plane.y.start, plane.y.end, plane.y.log],
                }
            )
        focus = ' tabindex="0"' if scales else ""
        opening = f'<div class="gd-figure"{scales}><svg role="img"{focus}'
        x, y = str(plane.left - SPILL), str(plane.top - SPILL)
        wide = str(plane.right - plane.left + 2 * SPILL)
        tall = str(plane.bottom - plane.top + 2 * SPILL)
        # An inner <svg> clips, and needs no id that could clash with another figure's.
        clip = f'x="{x}" y="{y}" width="{wide}" height="{tall}" viewBox="{x} {y} {wide} {tall}"'
        return plane, opening, axes + f'<svg class="gd-parts" role="none" {clip}>'

    def _has(self, points: list[list[float]]) -> bool:
        return all(
            any(x == at[0] and y == at[1] for m in self.marks for x, y in zip(m.xs, m.ys))
            for at in points
        )


class Figure:
    """A picture, as `gd.figure` and `run.figure` give it. End a block on it, to show it."""

    def __init__(self, canvas: Canvas, marks: list[Mark], alt: str) -> None:
        self.canvas, self.marks, self.alt = canvas, marks, alt

    def _as_panel_(self, stage: Stage) -> Panel:
        """Draw the figure in parts."""
        canvas = self.canvas
        plane, opening, axes = canvas.lay_out(stage)
        with np.errstate(all="ignore"):
            # A player's frames share most of their marks, so this loop is its busiest.
            parts = [it.markup if it.drawn_on is plane else it.svg(plane) for it in self.marks]
            for mark in canvas.labels:
                mark.svg(plane)
        worded = [it for it in self.marks if it.is_worded]
        taken = [box for mark in worded for box in mark.written]
        if canvas.named is None:
            boxes = list(taken)
            rest: list[Label] = []
            canvas.named = place(_labels(canvas.labels), plane, boxes, rest), boxes, rest
        names, unplaced = canvas.named[0], list(canvas.named[2])
        labels = place(_labels(worded), plane, taken + canvas.named[1], unplaced) if worded else ""
        parts.extend([f"<g>{labels}</g>"] if labels else [])
        foot = round(plane.bottom) + canvas.framing.foot
        keyed, height = key(unplaced, foot) if unplaced else ("", foot)
        for mark in worded:
            if mark.legend:
                keyed += f'<g transform="translate(0 {str(height)})">{mark.legend}</g>'
                height += LEGEND
        opening += f' viewBox="0 0 {str(WIDTH)} {str(height)}"'
        return Panel(opening, axes, parts, names + keyed, self.alt)

    def _as_html_(self, stage: Stage) -> str:
        """Draw the figure."""
        return self._as_panel_(stage).html()


def _labels(marks: list[Mark]) -> list[Label]:
    return [label for mark in marks for label in mark.labels]


def figure(
    *marks: Marks,
    alt: str = "",
    x: AxisChoice = None,
    y: AxisChoice = None,
    equal: bool = False,
    axes: bool = True,
) -> Figure:
    """Draw `marks`, or lists of them, in order.

        gd.figure(gd.curve("sin x"), gd.dots(0, 0), x=("Angle", -1, 4), alt="A sine curve.")

    Args:
        alt: What the figure shows, for those who cannot see it. Without it, the marks describe
            themselves.
        x: A title, a range or both: `"Hours"`, `(0, 5)` or `("Hours", 0, 5)`. End on `"log"` for a
            log scale, as in `("Error", "log")`. Without a range, the axis fits the marks.
        y: The same, for the upright axis.
        equal: Give both axes one scale. With both ranges, the figure takes their shape.
        axes: `False` leaves them out, for a diagram.
    """
    across, up = axis(x), axis(y)
    setting = Setting(across, up)
    drawn = [mark.arrange(setting) if mark.arrange else mark for mark in checked_marks(marks)]
    xs = [value for mark in drawn for value in mark.xs]
    x_span = across.span or (around(xs, 0.06, across.log) if xs or across.log else (-3.0, 3.0))
    ys = [value for mark in drawn for value in mark.ys]
    for mark in drawn:
        if mark.heights is not None and up.span is None:
            with np.errstate(all="ignore"):
                at = enough_points(mark.heights, x_span, across.log)
            ys.extend(usual_heights(mark.heights, at))
    y_span = up.span or (around(ys, 0.06, up.log) if ys or up.log else x_span)
    if setting.grounded and not (up.span or up.log) and ys and not any(at < 0 for at in ys):
        y_span = (0.0, y_span[1])
    window = Window(across, up, x_span, y_span, equal and not (across.log or up.log))
    framing = setting.framed(axes)
    drawn = [
        drawn_now(mark, framing.plane(window)) if mark in setting.pressing else mark
        for mark in drawn
    ]
    canvas = Canvas(window, drawn, framing)
    return Figure(canvas, drawn, alt or _description(drawn, across.title, up.title))


def _description(marks: list[Mark], x: str, y: str) -> str:
    words = say("A figure of {y} against {x}.", y=spoken(y) or "y", x=spoken(x) or "x")
    things = list({spoken(mark.about): True for mark in marks if mark.about}.keys())
    listed = "; ".join(things[:MOST_DESCRIBED] + ["…" for _ in things[MOST_DESCRIBED:][:1]])
    return words + " " + say("It shows {things}.", things=listed) if things else words


def checked_marks(things: Any) -> list[Mark]:
    """Return the marks among `things` and in lists of them, and refuse anything else."""
    marks = []
    for thing in things:
        if isinstance(thing, (list, tuple)):
            marks.extend(checked_marks(thing))
        elif isinstance(thing, Mark):
            marks.append(thing)
        else:
            raise TypeError("a figure is made of marks, such as gd.curve(f) or gd.dots(x, y)")
    return marks
