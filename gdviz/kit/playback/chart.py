"""A chart of runs: a backdrop, the paths so far, and where each run now stands."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from gdviz.kit.figures.figure import Canvas, Figure
from gdviz.kit.figures.marks import Mark
from gdviz.kit.figures.plane import Plane
from gdviz.kit.figures.window import Window
from gdviz.kit.playback.paths import Locate, Path
from gdviz.kit.playback.timeline import Timeline

if TYPE_CHECKING:
    from gdviz.optimisation.runs.run import Step


class Chart:
    """Runs drawn in a window. Its marks are shared by every frame, and so drawn once.

    `locate` gives a step's data coordinates, and `explain` the marks that show what it did. With
    `between`, paths also go through the steps between frames.
    """

    def __init__(
        self,
        timeline: Timeline,
        window: Window,
        backdrop: list[Mark],
        locate: Locate,
        explain: Callable[["Step"], list[Mark]],
        alt: str,
        between: bool = False,
    ) -> None:
        self.timeline, self.backdrop, self.alt = timeline, backdrop, alt
        self.locate, self.explain, self.between = locate, explain, between
        self.canvas = Canvas(window, list(backdrop))
        self.paths: list[Path] = []
        self.ahead = self._each_path(lambda p: f'<g class="gd-ahead">{p.line(p.whole())}</g>')
        # The midpoints of a bracket are no path that the method walked.
        walked = range(len(timeline.times) if timeline.runs[0].bracket is None else 0)
        self.trail = [self._stride(frame) for frame in walked]

    def figure(
        self, frame: int, steps: list["Step"], extra: list[Mark], preview: bool, alt: str = ""
    ) -> Figure:
        """Return the figure with the runs at `steps`, which are in `frame` or just after it.

        With `preview`, the rest of each path shows faintly.
        """
        self.canvas.marks.extend(extra)
        marks = self.backdrop + ([self.ahead] if preview else [])
        marks.extend(self.trail[: frame + 1])
        if len(self.timeline.names) == 0:
            step, time = steps[0], self.timeline.times[frame]
            if time < step.iteration:
                rest = [each for each in step.run if time <= each.iteration <= step.iteration]
                marks.append(self._each_path(lambda p: p.line(p.positions(rest))))
            marks.extend(self.explain(step))

        def draw_heads(plane: Plane) -> str:
            return "".join([p.head(at) for p, at in zip(self.paths_on(plane), steps)])

        return Figure(self.canvas, [*marks, Mark(draw_heads, [], []), *extra], alt or self.alt)

    def paths_on(self, plane: Plane) -> list[Path]:
        """Return each run's path across `plane`."""
        if len(self.paths) == 0 or self.paths[0].plane is not plane:
            runs = range(len(self.timeline.runs))
            self.paths = [Path(self.timeline, i, plane, self.locate, self.between) for i in runs]
        return self.paths

    def _stride(self, frame: int) -> Mark:
        times = self.timeline.times
        # A dot stands for one step of one run.
        dotted = len(self.timeline.names) == 0 and times[frame] - times[frame - 1] == 1
        return self._each_path(lambda p: p.stride(frame, dotted))

    def _each_path(self, draw: Callable[[Path], str]) -> Mark:
        return Mark(lambda plane: "".join([draw(p) for p in self.paths_on(plane)]), [], [])
