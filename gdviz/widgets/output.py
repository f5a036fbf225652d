"""Showing a thing in the middle of a block."""

from collections.abc import Callable

_display: Callable[[object], None] = print


def show(thing: object) -> None:
    """Show `thing` here, as a block's last expression is shown. Outside a lesson, print it."""
    _display(thing)


def display_with(display: Callable[[object], None]) -> Callable[[object], None]:
    """Send whatever is shown to `display`, and return where it went until now."""
    global _display
    before, _display = _display, display
    return before
