"""ipywidgets without a kernel: each `interact` is shown as a lab, and any other widget refused."""

import copyreg
import sys
from collections.abc import Callable, Iterator
from html import escape
from typing import Any

import ipywidgets
from ipywidgets.widgets import interaction

from gdviz.labs.screen import SCREENS
from gdviz.lesson.running.jupyter.interact import Interaction, Place, stay_behind
from gdviz.lesson.running.jupyter.outputs import showable
from gdviz.lesson.running.jupyter.rehearsal import PROGRESS, rehearse
from gdviz.lesson.running.tracebacks import Refusal
from gdviz.widgets.output import show


class Widgets:
    """The widgets of one page. `place` gives the file and line in hand."""

    def __init__(self, place: Callable[[], Place]) -> None:
        #: Whether a function is running only for what it leaves to later cells.
        self.is_rehearsing = False
        self._place = place
        #: By the widget that would hold its output.
        self._interactions: dict[Any, Interaction] = {}
        self._obstacles: dict[Any, str] = {}
        self._live: set[Any] = set()
        #: The other widgets that were displayed, with the line of each.
        self._displayed: dict[Any, int] = {}
        # ipywidgets still makes the controls, and so chooses their ranges, steps and values. It has
        # no hook for running the function, so the two places where it does are replaced.
        interaction.interactive.update = lambda box, *_: self._update(box)
        for module in (ipywidgets, ipywidgets.widgets, interaction):
            module.interactive_output = self._interactive_output
        # `interact` hangs one on the function, and it must not go along with a lab's copy of that.
        copyreg.pickle(interaction.interactive, lambda _: (type(None), ()))
        ipywidgets.Widget.__reduce_ex__ = stay_behind

    def is_widget(self, thing: object) -> bool:
        return isinstance(thing, ipywidgets.Widget)

    def is_wrapped(self, thing: object) -> bool:
        """Say whether this is the function that `interact` returns, having shown it."""
        return callable(thing) and self.is_widget(getattr(thing, "__dict__", {}).get("widget"))

    def display(self, widget: Any, is_seen: bool) -> None:
        """Show the labs in a widget, however it lays them out, if the cell's output is seen."""
        parts = list(self._parts(widget))
        # By the time that a learner looks, there is no progress to wait for.
        is_seen = is_seen and not any(isinstance(part, PROGRESS) for part in parts)
        for part in parts if is_seen else ():
            self._show(part)
        if isinstance(widget, ipywidgets.interactive) and widget.auto_display:
            self._rehearse_box(widget)
        for part in parts if is_seen else ():
            if obstacle := self._obstacles.get(part):
                raise Refusal(obstacle, line=self._interactions[part].place[1])

    def refuse_idle(self) -> None:
        """Refuse a widget that was displayed and, now that the page has run, is in no lab."""
        for widget, line in self._displayed.items():
            if widget not in self._live:
                raise Refusal(
                    f"this {type(widget).__name__} needs a running kernel, and would do nothing on "
                    "the page. Only controls that are given to interact, interactive or "
                    "interactive_output go live. To leave it out, tag the cell remove-output",
                    line=line,
                )

    def _show(self, part: Any) -> None:
        if part in self._interactions:
            self._interactions[part].show()
            self._live |= {*self._interactions[part].widgets.values()}
        elif isinstance(part, ipywidgets.HTML | ipywidgets.HTMLMath):
            show(showable({"text/html": part.value}, {}))
        elif isinstance(part, ipywidgets.Label):
            show(showable({"text/html": escape(part.value)}, {}))
        else:
            self._displayed.setdefault(part, self._line())

    def _parts(self, widget: Any) -> Iterator[Any]:
        if isinstance(widget, ipywidgets.interactive):
            yield self._register(widget).out
        elif isinstance(widget, ipywidgets.Box):
            for child in widget.children:
                yield from self._parts(child)
        else:
            yield widget

    def _register(self, box: Any) -> Any:
        if box.out not in self._interactions:
            self._interactions[box.out] = Interaction(
                box.f, _by_argument(box), box.auto_display, self._here()
            )
        return box

    def _update(self, box: Any) -> None:
        """`interact` is shown at once, and its lab should start from the data as it is now."""
        is_new = box.out not in self._interactions
        self._register(box)
        if not (SCREENS or (is_new and box.auto_display)):
            self._rehearse_box(box)

    def _interactive_output(self, f: Callable[..., object], controls: dict[str, Any]) -> Any:
        out = ipywidgets.Output()
        self._interactions[out] = Interaction(f, dict(controls), False, self._here())
        self._rehearse(out, {name: widget.value for name, widget in controls.items()})
        return out

    def _rehearse_box(self, box: Any) -> None:
        if not box.manual:
            box.kwargs = {name: it.get_interact_value() for name, it in _by_argument(box).items()}
            box.result = self._rehearse(box.out, box.kwargs)

    def _rehearse(self, out: Any, values: dict[str, Any]) -> object:
        made = self._interactions[out]
        self.is_rehearsing = True
        try:
            result, self._obstacles[out] = rehearse(made.function, values, made.shows_result)
        finally:
            self.is_rehearsing = False
        return result

    def _here(self) -> Place:
        return self._place()[0], self._line()

    def _line(self) -> int:
        """Return the line of the notebook that is running."""
        path, line = self._place()
        frame: Any = sys._getframe()
        while frame and frame.f_code.co_filename != path:
            frame = frame.f_back
        return int(frame.f_lineno) if frame else line


def _by_argument(box: Any) -> dict[str, Any]:
    # Only `_kwarg` says which argument a widget is for: a description may be anything.
    return {widget._kwarg: widget for widget in box.kwargs_widgets}  # noqa: SLF001
