"""Reading figures back from their SVG, in the portable subset."""

from gdviz.kit.figures.stage import Stage
from gdviz.kit.playback.display import render


def svg(thing):
    return render(thing, Stage(lambda foreign: "foreign"))


def lines_of(figure, role):
    """Return the lines of each path with this class, as lists of data points."""
    plane = figure.canvas.lay_out(Stage(lambda foreign: ""))[0]
    lines = []
    for element in svg(figure).split('<path class="' + role)[1:]:
        for piece in element.split(' d="')[1].split('"')[0].split("M")[1:]:
            if "H" in piece:
                continue
            across, down, points = 0, 0, []
            for move in piece.replace("h0", "").split("l"):
                across, down = across + float(move.split()[0]), down + float(move.split()[1])
                x = plane.x.low + (across - plane.x.start) / plane.x.slope
                points.append((x, plane.y.low + (down - plane.y.start) / plane.y.slope))
            lines.append(points)
    return lines
