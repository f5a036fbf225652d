"""Naming the paths of a race: beside them if they are few and in view, or else in a key."""

from gdviz.kit.figures.key import in_key
from gdviz.kit.figures.pens import STROKE, Mark
from gdviz.kit.figures.plane import Plane
from gdviz.kit.playback.chart import Chart

MOST_BESIDE = 3


def name_paths(charts: list[Chart], paths_shown: bool) -> None:
    """Name the paths on charts that are shown together. One key serves them all."""
    beside = paths_shown and len(charts[0].timeline.names) <= MOST_BESIDE
    for chart in charts if beside else charts[:1]:
        chart.canvas.labels.append(_names(chart, beside))


def _names(chart: Chart, beside: bool) -> Mark:
    def ask(plane: Plane) -> str:
        for path, name in zip(chart.paths_on(plane), chart.timeline.names):
            swatch, asked = path.stroke(STROKE, 0), len(plane.labels)
            if beside:
                # From a little way along, since racing paths tend to start together.
                places = plane.along(path.whole)
                third = len(places) // 3
                plane.label(places[third:] + places[:third][::-1], name, path.color, swatch)
            if len(plane.labels) == asked:
                plane.labels.append(in_key(name, path.color, swatch))
        return ""

    return Mark(ask, [], [])
