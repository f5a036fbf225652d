"""pyplot's figures in a notebook. Nothing here imports Matplotlib before the notebook has."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from gdviz.labs.copies.frozen import Frozen


def open_figures() -> list[Any]:
    """Return them in the order that they were numbered."""
    return [manager.canvas.figure for _, manager in sorted(_managers().items())]


def is_open(thing: object) -> bool:
    return any(figure is thing for figure in open_figures())


def close(figure: Any) -> None:
    if is_open(figure):
        sys.modules["matplotlib.pyplot"].close(figure)


def figure_of(thing: object) -> Any:
    """Return the one figure that `thing` is or is a part of, if there is one."""
    if "matplotlib.artist" not in sys.modules:
        return None
    from gdviz.widgets import plots

    return plots.figure_of(thing)


@contextmanager
def set_aside() -> Iterator[None]:
    """Hide them from pyplot while a lab is copied, since each copy of one would open too."""
    managers = dict(_managers())
    _managers().clear()
    try:
        yield
    finally:
        _managers().update(managers)


def redrawn_by(function: Callable[..., object]) -> list[Any]:
    """Return the figures, made outside it, that a function updates and leaves Jupyter to redraw."""
    with set_aside():
        frozen = Frozen(function, travels=False)
    if frozen.mentions("display"):
        return []
    return list(dict.fromkeys(filter(None, (figure_of(value) for _, value in frozen.globals))))


def _managers() -> dict[int, Any]:
    pyplot = sys.modules.get("matplotlib._pylab_helpers")
    managers: dict[int, Any] = pyplot.Gcf.figs if pyplot else {}
    return managers
