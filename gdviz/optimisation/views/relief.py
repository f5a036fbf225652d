"""A run in two variables, on the surface of its loss."""

from gdviz.kit.figures.marks import dots, line
from gdviz.kit.figures.pens import Mark
from gdviz.kit.figures.surfaces.relief import Relief
from gdviz.kit.figures.surfaces.surface import Surface
from gdviz.kit.figures.window import AxisChoice, axis
from gdviz.kit.text.labels import say
from gdviz.optimisation.record import State
from gdviz.optimisation.views.contour_map import map_chart
from gdviz.optimisation.views.lineup import Lineup, function_name


class RunRelief:
    """The surface under a run's map, and its path in strides, which all its frames share."""

    def __init__(self, lineup: Lineup, x: AxisChoice, y: AxisChoice) -> None:
        self.run = lineup.runs[0]
        if len(self.run.f.variables) != 2:
            raise ValueError("only a run in two variables has a surface: use figure or loss_chart")
        window = map_chart(lineup, x, y).canvas.window
        spans = [window.x_span, window.y_span]
        self.relief = Relief(self.run.f, [window.x, window.y, axis(say("Loss"))], spans, True)
        self.places = [places[0] for places in lineup.timeline.places]
        start = self.run.history[0].coordinates
        self.start = dots(start[0], start[1], "ink")
        self.strides = [self._stride(a, b) for a, b in zip(self.places, self.places[1:])]
        self.ahead = line(
            [x for stride in self.strides for x in stride.xs],
            [y for stride in self.strides for y in stride.ys],
            "orange",
        )

    def drawn(self, step: State, extra: list[Mark], alt: str, preview: bool) -> Surface:
        """Return the surface with the path up to `step` and, with `preview`, the rest faintly."""
        frame = len([place for place in self.places if place <= step.rank]) - 1
        rest = (
            [self._stride(self.places[frame], step.rank)] if step.rank > self.places[frame] else []
        )
        head = dots(step.coordinates[0], step.coordinates[1], "orange")
        alt = alt or say("The surface of {f}, with the path so far.", f=function_name(self.run.f))
        paths = [self.start, *self.strides[:frame], *rest, head, *extra]
        return Surface(self.relief, paths, alt, self.ahead if preview else None)

    def _stride(self, first: int, last: int) -> Mark:
        # A few of its points will do. An odd stride keeps both sides of a zigzag.
        steps = [
            *self.run.history[first : last : (last - first) // 12 * 2 + 1],
            self.run.history[last],
        ]
        return line([s.coordinates[0] for s in steps], [s.coordinates[1] for s in steps], "orange")
