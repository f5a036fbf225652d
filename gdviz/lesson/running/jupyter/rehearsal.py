"""Running an interactive function unseen, as Jupyter would have run it once."""

from collections.abc import Callable
from contextlib import redirect_stdout
from io import StringIO
from typing import Any

import ipywidgets

from gdviz.lesson.running.jupyter import figures
from gdviz.widgets.output import display_with

PROGRESS = (ipywidgets.IntProgress, ipywidgets.FloatProgress)


def rehearse(
    function: Callable[..., object], values: dict[str, Any], shows_result: bool
) -> tuple[object, str]:
    """Return its result, which later cells may need, and any reason why it cannot be a lab."""
    were_open, before = figures.open_figures(), settings()
    shown = figures.redrawn_by(function)
    page = display_with(shown.append)
    try:
        with redirect_stdout(StringIO()) as printed:
            result = function(**values)
    finally:
        display_with(page)
        for figure in {*figures.open_figures()} - {*were_open}:
            shown.append(figure)
            figures.close(figure)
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
        for each in ipywidgets.widgets.widget._instances.values()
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
