"""What all marks have in common: how they are drawn, coloured and named."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, get_args

from gdviz.kit.figures.curves import Heights
from gdviz.kit.figures.plane import Box, Label, Plane, Position
from gdviz.kit.text.arguments import check_positive
from gdviz.kit.text.numbers import as_words, number

Color = Literal["orange", "blue", "green", "purple", "red", "teal", "grey", "ink"]
COLORS: tuple[Color, ...] = get_args(Color)
#: The path data that stands in a key for a line, a dot and an area.
STROKE, SPOT, PATCH = "M0 0h130", "M65 0h0", "M0-28h130v56H0z"


class Mark:
    """Something for `gd.figure` to draw, as `gd.line`, `gd.dots` and their kin give it."""

    def __init__(
        self,
        draw: Callable[[Plane], str],
        xs: list[float],
        ys: list[float],
        heights: Heights | None = None,
        about: str = "",
        pen: "Pen | None" = None,
    ) -> None:
        """A window fits the points `xs`, `ys` and the curve `heights`. `about` describes it."""
        self.draw, self.xs, self.ys, self.heights = draw, xs, ys, heights
        self.about = about
        #: For a mark that has a say in the axes: changes a `Setting`, and gives the mark to draw.
        self.arrange: Callable[[Any], Mark] | None = None
        #: A row for under the figure, such as a colour bar, which it may set as it is drawn.
        self.legend = ""
        #: That of lines and dots, which can also lie on a surface.
        self.pen = pen
        self.drawn_on: Plane | None = None
        self.markup = ""
        #: What it asked of the plane that it was last drawn on.
        self.labels: list[Label] = []
        self.written: list[Box] = []
        #: Whether it has any of those, or a legend.
        self.is_worded = False

    def svg(self, plane: Plane) -> str:
        """Return one SVG group. It is drawn once, however many frames it appears in."""
        if plane is not self.drawn_on:
            self.labels, self.written = [], []
            plane.labels, plane.written = self.labels, self.written
            self.drawn_on, self.markup = plane, "<g>" + self.draw(plane) + "</g>"
            self.is_worded = bool(self.labels or self.written or self.legend)
        return self.markup


@dataclass
class Pen:
    """How a mark is drawn and named."""

    color: Color
    words: str
    attributes: str

    def path(self, data: str) -> str:
        """Return a path element, or nothing for an empty path."""
        return f'<path {self.attributes} d="{data}"/>' if data else ""

    def name(self, plane: Plane, places: list[Position | None], swatch: str = STROKE) -> None:
        """Ask for the label at one of `places`. In a key, it would follow the path `swatch`."""
        plane.label(places, self.words, self.color, self.path(swatch), swatch == PATCH)


def pen_for(
    role: str,
    color: Color,
    label: str,
    faint: bool = False,
    width: float | None = None,
    dashed: bool = False,
) -> Pen:
    """Return the pen for a role in the stylesheet, and refuse what no pen can do."""
    if color not in COLORS:
        raise ValueError("color must be one of " + ", ".join(COLORS))
    attributes = f'class="gd-{role} gd-{color}' + (' gd-dashed"' if dashed else '"')
    if width is not None:
        check_positive("width", width)
        attributes += f' style="--width:{number(width)}"'
    if faint:
        attributes += ' stroke-opacity=".35" fill-opacity=".4"'
    return Pen(color, "" if label == "" else as_words(label), attributes)


def line_pen(
    color: Color, label: str, dashed: bool, faint: bool = False, width: float | None = None
) -> Pen:
    """Return the pen for a line. A faint one is also thin, unless it has a `width`."""
    thickness = 1 if faint and width is None else width
    return pen_for("line", color, label, faint, thickness, dashed)


def described(what: str, label: str) -> str:
    """Return a mark's description, after its label if it has one."""
    return what if label == "" else as_words(label) + ", " + what
