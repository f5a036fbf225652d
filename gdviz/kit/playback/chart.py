"""A chart of traces: a backdrop, the paths so far, and where each now stands."""

from collections.abc import Callable
from typing import Any, Literal

from gdviz.kit.figures.figure import Canvas, Figure
from gdviz.kit.figures.pens import Mark
from gdviz.kit.figures.plane import Plane
from gdviz.kit.figures.window import USUAL, Window
from gdviz.kit.playback.paths import Locate, Path
from gdviz.kit.playback.timeline import Timeline

#: What a path is drawn through: each frame's point, the points between frames too, or nothing.
Trail = Literal["frames", "points", "none"]


class Chart:
    """Traces drawn in a window. Its marks are shared by every frame, and so drawn once.

    `explain` gives the marks that show what a lone trace did at one of its points.
    """

    def __init__(
        self,
        timeline: Timeline[Any],
        window: Window,
        backdrop: list[Mark],
        locate: Locate,
        explain: Callable[[Any], list[Mark]],
        alt: str,
        trail: Trail,
    ) -> None:
        self.timeline, self.backdrop, self.alt = timeline, backdrop, alt
        self.locate, self.explain, self.trail = locate, explain, trail
        self.canvas = Canvas(window, list(backdrop), USUAL)
        self.paths: list[Path] = []
        self.ahead = self._each_path(lambda p: f'<g class="gd-ahead">{p.line(p.whole)}</g>')
        #: The strides to the first frames, as far as any has been drawn.
        self.strides: list[Mark] = []

    def drawn(
        self, frame: int, extra: list[Mark], preview: bool, alt: str = "", further: int = 0
    ) -> Figure:
        """Return the figure of a frame or, for a lone trace, of `further` points past it.

        With `preview`, the rest of each path shows faintly.
        """
        self.canvas.marks.extend(extra)
        marks = self.backdrop + ([self.ahead] if preview else [])
        while self.trail != "none" and len(self.strides) <= frame:
            self.strides.append(self._stride(len(self.strides)))
        marks.extend(self.strides[: frame + 1])
        places = [place + further for place in self.timeline.places[frame]]
        if further > 0:
            rest = list(range(places[0] - further, places[0] + 1))
            marks.append(self._each_path(lambda p: p.line(p.positions(rest))))
        if len(self.timeline.names) == 0:
            marks.extend(self.explain(self.timeline.traces[0].points[places[0]]))

        def draw_heads(plane: Plane) -> str:
            return "".join([p.head(at) for p, at in zip(self.paths_on(plane), places)])

        return Figure(self.canvas, [*marks, Mark(draw_heads, [], []), *extra], alt or self.alt)

    def paths_on(self, plane: Plane) -> list[Path]:
        """Return each trace's path across `plane`."""
        if len(self.paths) == 0 or self.paths[0].plane is not plane:
            traces, between = range(len(self.timeline.traces)), self.trail == "points"
            self.paths = [Path(self.timeline, i, plane, self.locate, between) for i in traces]
        return self.paths

    def _stride(self, frame: int) -> Mark:
        places = self.timeline.places
        # A dot stands for one point of one trace.
        dotted = len(self.timeline.names) == 0 and places[frame][0] - places[frame - 1][0] == 1
        return self._each_path(lambda p: p.stride(frame, dotted))

    def _each_path(self, draw: Callable[[Path], str]) -> Mark:
        return Mark(lambda plane: "".join([draw(p) for p in self.paths_on(plane)]), [], [])
