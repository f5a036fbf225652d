"""Runs in one variable, on the graph of their function."""

import numpy as np

from gdviz.kit.figures.curves import sample_points, usual_heights
from gdviz.kit.figures.marks import arrow, line, sampled_curve
from gdviz.kit.figures.pens import Color, Mark
from gdviz.kit.figures.reuse import reusing
from gdviz.kit.figures.scales import Range, around
from gdviz.kit.figures.window import AxisChoice, Window, axis
from gdviz.kit.playback.chart import Chart
from gdviz.kit.text.labels import say
from gdviz.kit.text.values import Array
from gdviz.optimisation.objective import losses_at
from gdviz.optimisation.record import Record, State
from gdviz.optimisation.views.framing import kept_steps, nearby_minimum, reach, roomy
from gdviz.optimisation.views.lineup import (
    EXACT_SIZE,
    Lineup,
    function_name,
    keeps_every_step,
    shown_loss,
)


def curve_chart(lineup: Lineup, x: AxisChoice, y: AxisChoice) -> Chart:
    """Chart runs on their curve, with the tangent at each step and the move that led there."""
    runs = lineup.runs
    first = runs[0]
    f, bracket = first.f, first.bracket
    across, up = axis(x, f.variables[0]), axis(y, say("Loss"))
    x_span = across.span or across.showing(
        around(list(bracket), 0.08)
        if bracket is not None
        else roomy(reach(runs, nearby_minimum(lineup), 1)[0], 0.2)
    )
    y_span = up.span or _heights_to_show(runs, x_span, up.log)
    arm = (x_span[1] - x_span[0]) / 7

    def explain(step: State) -> list[Mark]:
        if len(step.marks) > 0 or not step.record.method.uses_gradient:
            return step.marks
        here, height = step.x, shown_loss(step)
        marks = []
        if step.iteration > 0 and keeps_every_step(step.record):
            before = step.record.history[step.iteration - 1]
            level = shown_loss(before)
            marks.append(line(here, [level, height], "grey", "", True))
            marks.append(arrow(before.x, level, here, level, "ink"))
        if f.size > EXACT_SIZE:
            return marks
        rise = step.gradient * arm
        return [*marks, line([here - arm, here + arm], [height - rise, height + rise], "green")]

    color: Color = "blue" if len(runs) == 1 else "grey"
    return Chart(
        lineup.timeline,
        Window(across, up, x_span, y_span, False),
        [reusing(sampled_curve(lambda xs: f.evaluate([xs]), color), f, ["graph", color])],
        lambda time, step: (step.coordinates[0], shown_loss(step)),
        explain,
        say("The graph of {f}, with the steps so far.", f=function_name(f)),
        lineup.trail("frames"),
    )


def _heights_to_show(runs: list[Record], x_span: Range, log: bool) -> Range:
    """Show the valleys, the hills between them and the path, rather than the steep walls."""
    first = runs[0]
    f = first.f
    usual = usual_heights(lambda xs: f.evaluate([xs]), sample_points(x_span))
    if log or len(usual) == 0 or first.bracket is not None:
        return around(usual, 0.1, log)
    inside = [s.x for run in runs for s in kept_steps(run) if x_span[0] <= s.x <= x_span[1]]
    path = [loss for loss in (losses_at(f, inside) if inside else []) if abs(loss) < 1e150]
    ys: Array = f.evaluate([sample_points(x_span)])
    hills = ys[1:-1][ys[1:-1] > np.maximum(ys[2:], ys[:-2])].tolist()
    low = min([usual[0], *path])
    top = max([low, *path, *[hill for hill in hills if hill <= usual[1]]])
    wanted = low + 2.25 * (top - low) if top - low > 0.002 * (usual[1] - low) else usual[1]
    return around([low, max([min(wanted, usual[1]), *path])], 0.07)
