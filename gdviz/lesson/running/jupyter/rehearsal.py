"""Running an interactive function unseen, as Jupyter would have run it once."""

from collections.abc import Callable
from contextlib import redirect_stdout
from io import StringIO
from typing import Any

import ipywidgets

from gdviz.labs.copies.frozen import Frozen
from gdviz.widgets import pyplot
from gdviz.widgets.output import display_with

PROGRESS = (ipywidgets.IntProgress, ipywidgets.FloatProgress)


def rehearse(
    function: Callable[..., object], values: dict[str, Any], shows_result: bool
) -> tuple[object, str]:
    """Return its result, which later cells may need, and any reason why it cannot be a lab."""
    were_open, before = pyplot.open_figures(), settings()
    shown = redrawn_by(function)
    page = display_with(shown.append)
    try:
        with redirect_stdout(StringIO()) as printed:
            result = function(**values)
    finally:
        display_with(page)
        for figure in {*pyplot.open_figures()} - {*were_open}:
            shown.append(figure)
            pyplot.close(figure)
    if change := change_since(before):
        return result, change
    # A tick box or a choice may well reveal something later.
    has_switch = any(isinstance(value, bool | str) for value in values.values())
    if shown or printed.getvalue() or has_switch or (shows_result and result is not None):
        return result, ""
    return result, (
        "this function shows nothing. Have it print or display its result or, if it updates a "
        "figure that was made outside it, end it with display(figure)"
    )


def settings() -> dict[Any, str]:
    """Return how each widget stands, but for progress bars."""
    return {
        each: repr([getattr(each, name, None) for name in ("value", "min", "max", "options")])
        # The public `Widget.widgets` is deprecated, and warns.
        for each in ipywidgets.widgets.widget._instances.values()  # noqa: SLF001
        if not isinstance(each, PROGRESS)
    }


def change_since(before: dict[Any, str]) -> str:
    """Say so if a function has changed a widget."""
    for widget, setting in settings().items():
        if before.get(widget, setting) != setting:
            return (
                f"this function changes a {type(widget).__name__}, which needs a running kernel. "
                "Have it print what it has to show"
            )
    return ""


def redrawn_by(function: Callable[..., object]) -> list[Any]:
    """Return the figures, made outside it, that a function updates and leaves Jupyter to redraw."""
    with pyplot.set_aside():  # or each copy of one would open too
        frozen = Frozen(function, travels=False)
    if frozen.mentions("display"):
        return []
    reached = (pyplot.figure_of(value) for _, value in frozen.globals)
    return list(dict.fromkeys(filter(None, reached)))
