"""Turning what a block or a lab returns into HTML."""

from typing import Any

import numpy as np

from gdviz.kit.figures.stage import Stage
from gdviz.kit.text.markup import escape
from gdviz.kit.text.numbers import number
from gdviz.kit.text.values import plain


def is_drawn(thing: Any) -> bool:
    """Say whether `thing` is a run, a race, a player, a figure or a table."""
    return hasattr(thing, "as_markup")


def listed(things: Any) -> list[Any]:
    """Return a list of things as it is, and one thing as a list."""
    return list(things) if isinstance(things, (list, tuple)) else [things]


def render(thing: Any, stage: Stage) -> str:
    """Return the HTML for `thing`."""
    if is_drawn(thing):
        return str(thing.as_markup(stage))
    if isinstance(thing, (list, tuple)):
        return "".join([render(each, stage) for each in thing])
    if isinstance(thing, str):
        return f'<p class="gd-words">{escape(thing)}</p>'
    if isinstance(plain(thing), (int, float)) or (
        isinstance(thing, np.ndarray) and thing.ndim == 1
    ):
        return render(number(thing), stage)
    return stage.foreign(thing)
