"""The windows that only `gd.figure` makes: bare, of their own shape, or as their marks ask."""

import math
from collections.abc import Callable
from typing import Any

from gdviz.kit.figures.clipping import cut_short
from gdviz.kit.figures.plane import WIDTH, Plane
from gdviz.kit.figures.scales import Scale, Ticks
from gdviz.kit.figures.ticks import ticks
from gdviz.kit.figures.window import (
    BOTTOM,
    RIGHT,
    SPILL,
    TALL,
    TOP,
    Axis,
    Framing,
    Window,
    margin,
    ruled,
    ticks_across,
    usual_plane,
    with_one_scale,
)

#: A window that keeps its own shape is at most this tall, so that it fits on a screen.
TALLEST = 1340


class Setting:
    """A figure's axes as they are being settled, which some marks have a say in."""

    def __init__(self, x: Axis, y: Axis) -> None:
        self.x, self.y = x, y
        self.x_ticks: Callable[[Plane], Ticks] = ticks_across
        self.y_ticks: Callable[[Plane], Ticks] = ticks_up
        #: What else is written under the x-axis, and the room that all of that takes.
        self.under: Callable[[Plane], str] = lambda plane: ""
        self.foot = BOTTOM
        #: Likewise beside the y-axis. With no room asked for, its ticks decide.
        self.beside: Callable[[Plane], str] = lambda plane: ""
        self.inset = 0
        #: Whether y runs downwards, and whether marks stand on y = 0.
        self.flipped, self.grounded = False, False
        #: Whether the grid is left out, as it would show through a heat map.
        self.covered = False
        #: The figure's bars so far, which share out the x-axis.
        self.bars: list[Any] = []
        #: The colours of the bars and histograms that are in the key.
        self.keyed: list[str] = []
        #: The variables that a formula has put across and up.
        self.pair: list[str] = []
        #: The marks to draw without delay.
        self.pressing: list[Any] = []

    def cover(self, x: Axis, y: Axis) -> None:
        """Make way for a heat map, and take its titles and ranges where the figure has none."""
        self.covered = True
        for own, its in ((self.x, x), (self.y, y)):
            own.title, own.span = own.title or its.title, own.span or its.span

    def framed(self, has_axes: bool) -> Framing:
        """Return the framing of a figure with axes, or of one that its marks fill."""

        def lay_out(window: Window) -> Plane:
            plane = _between_axes(window, self.inset) if has_axes else _bare(window)
            downwards = Scale(plane.y.span, plane.top, plane.bottom, plane.y.log)
            plane = Plane(plane.x, downwards) if self.flipped else plane
            plane.route = cut_short
            return plane

        def axes(window: Window, plane: Plane) -> str:
            if not has_axes:
                return ""
            drawn = ruled(window, plane, self.x_ticks(plane), self.y_ticks(plane), self.foot)
            return (drawn[drawn.index('<path class="gd-axis') :] if self.covered else drawn) + (
                self.under(plane) + self.beside(plane)
            )

        return Framing(lay_out, axes, self.foot if has_axes else SPILL)


def _between_axes(window: Window, inset: int) -> Plane:
    if window.equal and window.x.span and window.y.span:
        return _shaped(window, inset or margin(window.y_span, False), WIDTH - RIGHT, TOP, TALLEST)
    plane = usual_plane(window)
    return Plane(Scale(plane.x.span, inset or plane.left, plane.right, plane.x.log), plane.y)


def _bare(window: Window) -> Plane:
    wide, tall = WIDTH - 2 * SPILL, TOP + TALL + BOTTOM - 2 * SPILL
    spans = [window.x_span, window.y_span]
    if window.equal:
        tall = round(min(max(_shape(window), 0.1), 1.5) * wide)
        if window.x.span and window.y.span:
            return _shaped(window, SPILL, WIDTH - SPILL, SPILL, tall + 1)
        spans = with_one_scale(window, wide, tall)
    across = Scale(spans[0], SPILL, SPILL + wide, window.x.log)
    return Plane(across, Scale(spans[1], SPILL + tall, SPILL, window.y.log))


def _shaped(window: Window, left: int, right: int, top: int, tallest: int) -> Plane:
    """Give just the window's ranges, with one scale, in the middle of this room."""
    shape = _shape(window)
    wide = min(right - left, math.ceil(tallest / shape))
    left += (right - left - wide) // 2
    across = Scale(window.x_span, left, left + wide, False)
    bottom = top + min(max(round(wide * shape), 1), tallest)
    return Plane(across, Scale(window.y_span, bottom, top, False))


def _shape(window: Window) -> float:
    return (window.y_span[1] - window.y_span[0]) / (window.x_span[1] - window.x_span[0])


def only_whole(found: Ticks) -> Ticks:
    """Keep the ticks that suit counts, rows and columns."""
    return [tick for tick in found if abs(tick[0] - round(tick[0])) < 1e-9]


def ticks_up(plane: Plane) -> Ticks:
    """Return as many ticks as a y-axis of any height has room for."""
    most = min(int(plane.bottom - plane.top) // 100, 6)
    return ticks(plane.y.span, plane.y.log, max(most, 1))
