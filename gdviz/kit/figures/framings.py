"""The windows that only `gd.figure` makes: those with a shape of their own, or without axes."""

import math

from gdviz.kit.figures.plane import WIDTH, Plane
from gdviz.kit.figures.scales import Scale, Ticks, ticks
from gdviz.kit.figures.window import (
    BOTTOM,
    RIGHT,
    SPILL,
    TALL,
    TOP,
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


def framing(axes: bool) -> Framing:
    """Return the framing of a figure with axes, or of one that its marks fill."""
    if not axes:
        return Framing(_bare, lambda window, plane: "", SPILL)
    return Framing(_between_axes, _axes, BOTTOM)


def _between_axes(window: Window) -> Plane:
    if not (window.equal and window.x.span and window.y.span):
        return usual_plane(window)
    return _shaped(window, margin(window.y_span, False), WIDTH - RIGHT, TOP, TALLEST)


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


def _axes(window: Window, plane: Plane) -> str:
    return ruled(window, plane, ticks_across(plane), _ticks_up(plane), BOTTOM)


def _ticks_up(plane: Plane) -> Ticks:
    """Return as many ticks as a y-axis of any height has room for."""
    most = min(int(plane.bottom - plane.top) // 100, 6)
    return ticks(plane.y.span, plane.y.log, max(most, 1))
