"""Names in place of numbers along an axis: of bars, and of a matrix's columns and rows."""

import math

from gdviz.kit.figures.framings import Setting
from gdviz.kit.figures.plane import LETTER_HEIGHT, Plane, lettering, pair, width_of
from gdviz.kit.figures.window import BOTTOM

#: The least room that a plotting area has for names, and the most that a margin gives to one.
NAMES_ROOM, WIDEST = 1580, 700


def name_columns(setting: Setting, names: list[str], room: float = NAMES_ROOM) -> None:
    """Write `names` under the x-axis, at 0, 1, 2 and so on."""
    widest = max([width_of(name) for name in names]) + 20
    rows = math.ceil(widest * len(names) / room)
    # Names lie in one row, or in two by turns, or else stand on end.
    setting.foot = BOTTOM + (LETTER_HEIGHT * (rows - 1) if rows < 3 else round(widest) - 80)
    setting.x_ticks = lambda plane: []
    setting.under = lambda plane: _under(plane, names, rows)
    setting.x.log = False


def name_rows(setting: Setting, names: list[str]) -> None:
    """Write `names` beside the y-axis, at 0, 1, 2 and so on."""
    widest = max([width_of(name) for name in names] + [1])
    setting.inset = 44 + round(min(widest, WIDEST))
    setting.y_ticks = lambda plane: []

    def beside(plane: Plane) -> str:
        stride, size = _fitted(plane.y.slope)
        svg = ""
        for index in range(0, len(names), stride):
            svg += lettering((plane.left - 22, plane.y.place(index)), names[index], "gd-y", "end")
        return f"<g {_at_most(min(size, LETTER_HEIGHT * WIDEST / widest))}>{svg}</g>"

    setting.beside = beside


def _fitted(slot: float) -> tuple[int, float]:
    """Return a stride and a size. Names shrink to fit on a phone, and then some are left out."""
    stride = math.ceil(50 / abs(slot))
    return stride, 0.82 * stride * abs(slot)


def _at_most(size: float) -> str:
    return f'style="font-size:min(1em,{str(int(size))}px)"'


def _under(plane: Plane, names: list[str], rows: int) -> str:
    svg = ""
    stride, size = _fitted(plane.x.slope)
    for index in range(0, len(names), 1 if rows < 3 else stride):
        across = plane.x.place(index)
        if not plane.holds((across, plane.bottom)):
            continue
        if rows < 3:
            down = plane.bottom + 12 + LETTER_HEIGHT * (1 + index % rows)
            svg += lettering((across, down), names[index], "gd-x", "middle")
        else:
            turned = f"translate({pair(across, plane.bottom + 24)})rotate(-90)"
            name = lettering((0, 0), names[index], "gd-y", "end")
            svg += f'<g transform="{turned}" {_at_most(size)}>{name}</g>'
    return svg
