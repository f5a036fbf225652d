"""Runs in two variables, on a contour map."""

from gdviz.kit.figures.marks import dots
from gdviz.kit.figures.pens import Mark
from gdviz.kit.figures.plane import Plane
from gdviz.kit.figures.terrain import terrain
from gdviz.kit.figures.window import AxisChoice, Window, axis
from gdviz.kit.playback.chart import Chart
from gdviz.kit.text.labels import say
from gdviz.optimisation.views.framing import nearby_minimum, reach, roomy
from gdviz.optimisation.views.lineup import Lineup, function_name

#: A model's parameters may be in different units. Past this ratio of ranges, each gets its scale.
COMPARABLE = 12


def map_chart(lineup: Lineup, x: AxisChoice, y: AxisChoice) -> Chart:
    """Chart runs on their map. Unless both ranges are given, right angles are true on it."""
    runs = lineup.runs
    f = runs[0].f
    across, up = axis(x, f.variables[0]), axis(y, f.variables[1])
    minimum = nearby_minimum(lineup)
    ends = reach(runs, minimum, 0.4)
    wide, tall = ends[0][1] - ends[0][0], ends[1][1] - ends[1][0]
    equal = f.size == 1 or (wide < COMPARABLE * tall and tall < COMPARABLE * wide)
    equal = equal and not (across.log or up.log or (across.span and up.span))
    # With equal scales, a path along one axis takes the other's range from the first.
    least = max(wide, tall) / 8 if equal else 0
    spans = [
        roomy([low, high, (low + high) / 2 - least, (low + high) / 2 + least], 0.12)
        for low, high in ends
    ]
    window = Window(across, up, across.showing(spans[0]), up.showing(spans[1]), equal)

    backdrop = [Mark(lambda plane: terrain(f, plane), [], [])]
    for run in runs:
        start = run.history[0].coordinates
        if run is runs[0] or start[0] != backdrop[-1].xs[0] or start[1] != backdrop[-1].ys[0]:
            backdrop.append(dots(start[0], start[1], "ink"))
    if minimum is not None:
        backdrop.append(dots(minimum[0], minimum[1], "ink", "", True))
    chart = Chart(
        lineup.timeline,
        window,
        backdrop,
        lambda time, step: (step.coordinates[0], step.coordinates[1]),
        lambda step: step.marks,
        say("A contour map of {f}, with the path so far.", f=function_name(f)),
        lineup.trail("points"),
    )
    # A race has its paths to name.
    if minimum is not None and len(runs) == 1:
        chart.canvas.labels.append(_name_minimum(minimum, chart))
    return chart


def _name_minimum(minimum: list[float], chart: Chart) -> Mark:
    """Label the minimum where the name covers least of the path."""

    def ask(plane: Plane) -> str:
        plane.label(plane.along(chart.paths_on(plane)[0].whole), "", "", "")
        plane.label([plane.point(minimum[0], minimum[1])], say("minimum"), "grey", "")
        return ""

    return Mark(ask, [], [])
