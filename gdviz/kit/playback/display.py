"""Turning what a block or a lab returns into HTML."""

from typing import Any, Protocol, runtime_checkable

import numpy as np

from gdviz.kit.figures.stage import Panel, Stage
from gdviz.kit.playback.table import value_text
from gdviz.kit.text.markup import escape
from gdviz.kit.text.values import plain


@runtime_checkable
class Shown(Protocol):
    """Something that the kit can draw, such as a figure, a table or a player."""

    def _as_html_(self, stage: Stage) -> str:
        """Return its HTML."""


@runtime_checkable
class Layered(Protocol):
    """A picture in parts, so that a player can keep what its frames have in common."""

    def _as_panel_(self, stage: Stage) -> Panel:
        """Return its parts."""


@runtime_checkable
class Tabular(Protocol):
    """Something that can be saved for a spreadsheet."""

    def _as_csv_(self) -> str:
        """Return its values at full precision."""


def listed(things: Any) -> list[Any]:
    """Return a list of things as it is, and one thing as a list."""
    return list(things) if isinstance(things, (list, tuple)) else [things]


def render(thing: Any, stage: Stage) -> str:
    """Return the HTML for `thing`."""
    if isinstance(thing, Shown):
        return thing._as_html_(stage)
    if isinstance(thing, (list, tuple)):
        return "".join([render(each, stage) for each in thing])
    if isinstance(thing, str):
        return f'<p class="gd-words">{escape(thing)}</p>'
    if isinstance(plain(thing), (int, float, complex)) or (
        isinstance(thing, np.ndarray) and thing.ndim == 1
    ):
        return render(value_text(plain(thing), 6), stage)
    return stage.foreign(thing)
