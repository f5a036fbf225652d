"""Reading figures back from their SVG, in the portable subset."""

from gdviz.kit.figures.stage import Stage
from gdviz.kit.playback.display import render


def svg(thing):
    return render(thing, Stage(lambda foreign: "foreign"))


def _value(scale, position):
    value = scale.origin + (position - scale.start) / scale.slope
    return 10**value if scale.log else value


def data_point(figure, across, down):
    """Return the data point at a position on the page."""
    plane = figure.canvas.layout[0] if figure.canvas.layout else _plane(figure)
    return _value(plane.x, across), _value(plane.y, down)


def _plane(figure):
    return figure.canvas.lay_out(Stage(lambda foreign: ""))[0]


def lines_of(figure, role):
    """Return the lines of each path with this class, as lists of data points."""
    plane = _plane(figure)
    lines = []
    for element in svg(figure).split('<path class="' + role)[1:]:
        for piece in element.split(' d="')[1].split('"')[0].split("M")[1:]:
            if "H" in piece:
                continue
            across, down, points = 0, 0, []
            for move in piece.replace("h0", "").split("l"):
                across, down = across + float(move.split()[0]), down + float(move.split()[1])
                points.append((_value(plane.x, across), _value(plane.y, down)))
            lines.append(points)
    return lines
