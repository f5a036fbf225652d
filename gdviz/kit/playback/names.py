"""Naming the paths of a race: beside them if they are few and in view, or else in a key."""

import math

from gdviz.kit.figures.marks import Mark
from gdviz.kit.figures.plane import LETTER_HEIGHT, LETTER_WIDTH, WIDTH, Position, lettering, pair
from gdviz.kit.figures.window import HEIGHT
from gdviz.kit.playback.chart import Chart
from gdviz.kit.playback.paths import Path, length_of

#: Left, top, right and bottom.
Box = tuple[float, float, float, float]

MOST_BESIDE = 3
SWATCH, KEY_ROW = 130, 96


def name_paths(charts: list[Chart], paths_shown: bool) -> None:
    """Name the paths on charts that are shown together. One key serves them all."""
    names = charts[0].timeline.names
    if paths_shown and len(names) <= MOST_BESIDE:
        for chart in charts:
            chart.canvas.labels.append(_beside_paths(chart))
        return
    columns = max(1, WIDTH // (SWATCH + 160 + LETTER_WIDTH * max([len(name) for name in names])))
    first = charts[0]
    first.canvas.window.footer = 30 + KEY_ROW * math.ceil(len(names) / columns)
    first.canvas.labels.append(Mark(lambda on: _key(first.paths_on(on), names, columns), [], []))


def _key(paths: list[Path], names: list[str], columns: int) -> str:
    """List the names under the axes, each after a piece of its line."""
    svg = ""
    for index, path in enumerate(paths):
        left = 20 + index % columns * WIDTH / columns
        down = HEIGHT + 70 + index // columns * KEY_ROW
        svg += path.stroke("M" + pair(left, down) + "h" + str(SWATCH), 0)
        svg += lettering((left + SWATCH + 24, down), names[index], "gd-label gd-y gd-" + path.color)
    return svg


def _beside_paths(chart: Chart) -> Mark:
    return Mark(lambda plane: _beside(chart.paths_on(plane), chart.timeline.names), [], [])


def _beside(paths: list[Path], names: list[str]) -> str:
    """Write each name where it is clearest of the paths and of the names so far."""
    plane = paths[0].plane
    samples = [_spread(path) for path in paths]
    written: list[Box] = []
    svg = ""
    for index, name in enumerate(names):
        others = [point for other, some in enumerate(samples) if other != index for point in some]
        reach = LETTER_WIDTH * len(name) / 2
        best, most = None, -math.inf
        for point in samples[index]:
            x, y = plane.label_middle(point, name)
            box = (x - reach, y - LETTER_HEIGHT / 2, x + reach, y + LETTER_HEIGHT / 2)
            room = min([120.0] + [_gap(box, other) for other in others])
            room -= 20 * len([own for own in samples[index] if _gap(box, own) < 0])
            room -= 1000 * len([other for other in written if _overlap(box, other)])
            if room > most:
                best, most = (point, box), room
        if best is not None:
            written.append(best[1])
            svg += plane.label(best[0], name, paths[index].color)
    return svg


def _gap(box: Box, point: Position) -> float:
    """Return how far a position is outside a box: negative inside it."""
    return max(box[0] - point[0], box[1] - point[1], point[0] - box[2], point[1] - box[3])


def _overlap(a: Box, b: Box) -> bool:
    return a[0] < b[2] + 30 and b[0] < a[2] + 30 and a[1] < b[3] and b[1] < a[3]


def _spread(path: Path) -> list[Position]:
    """Return a couple of dozen visible positions, evenly spaced along a path."""
    points = [point for point in path.whole() if point is not None and path.plane.holds(point)]
    spacing = max(length_of(list(points)) / 24, 50)
    chosen = points[:1]
    ahead = spacing
    for a, b in zip(points, points[1:]):
        length = math.hypot(b[0] - a[0], b[1] - a[1])
        while ahead < length:
            share = ahead / length
            chosen.append((a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])))
            ahead += spacing
        ahead -= length
    return chosen
