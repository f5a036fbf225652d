"""A model on its data: the fitted curve, or the sigmoid and its boundary."""

import math
from typing import Any

from gdviz.kit.figures.figure import Canvas, Figure
from gdviz.kit.figures.marks import dots, line, sampled_curve
from gdviz.kit.figures.pens import Mark
from gdviz.kit.figures.scales import around
from gdviz.kit.figures.window import USUAL, AxisChoice, Window, axis
from gdviz.kit.text.labels import say
from gdviz.optimisation.objective import Classifier
from gdviz.optimisation.vectors import Point

#: More dots than this only make a smear.
MOST_DOTS = 300


class Fit:
    """The data of a loss with one feature, in a window that holds still while the model moves."""

    def __init__(self, f: Any, x: AxisChoice, y: AxisChoice) -> None:
        self.f = f
        self.classifies = isinstance(f, Classifier)
        across, up = [axis(choice, title) for choice, title in zip((x, y), f.axis_titles())]
        stride = f.size // MOST_DOTS + 1
        self.data = dots(f.x[::stride], f.y[::stride])
        x_span = across.span or around(self.data.xs, 0.06, across.log)
        y_span = up.span or around(self.data.ys, 0.12, up.log)
        self.canvas = Canvas(Window(across, up, x_span, y_span, False), [self.data], USUAL)

    def drawn(self, parameters: Point, extra: list[Mark], alt: str) -> Figure:
        """Return the figure of the model with these parameters."""
        self.canvas.marks.extend(extra)
        marks = [self.data, sampled_curve(lambda xs: self.f.predict(parameters, xs), "orange")]
        if self.classifies and parameters[0] != 0:
            even = -parameters[1] / parameters[0]
            marks.append(line(even, [math.inf, -math.inf], "grey", say("boundary"), True))
        alt = alt or say("The data, and the model fitted so far.")
        return Figure(self.canvas, marks + extra, alt)
