"""A function with ipywidgets for its arguments, as a lab."""

import keyword
import linecache
import math
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, NoReturn

from gdviz.labs.lab import LABS, Lab, lab
from gdviz.labs.results import as_in_jupyter
from gdviz.labs.showing import LabError
from gdviz.lesson.running.jupyter.controls import NoControl, controls_for, positions
from gdviz.lesson.running.jupyter.rehearsal import change_since, redrawn_by, settings
from gdviz.lesson.running.tracebacks import Refusal
from gdviz.widgets import pyplot
from gdviz.widgets.output import show
from gdviz.widgets.page import current_page

#: A file and a line.
Place = tuple[str, int]
#: How many states to aim for, where there are too many to precompute.
FEW_STATES = 400
#: However many states that leaves, a slider keeps its ends and its middle.
_FEWEST_KEPT = 3

#: The widgets that the last function to be copied could reach.
_REACHED: set[Any] = set()


def stay_behind(widget: object, protocol: int) -> NoReturn:
    """Stands for pickling a widget, so that a lab's copies all share the page's own."""
    _REACHED.add(widget)
    raise TypeError("a widget cannot be copied")


@dataclass(frozen=True)
class Interaction:
    function: Callable[..., object]
    widgets: dict[str, Any]
    #: `interact` shows what the function returns, and `interactive` does not.
    shows_result: bool
    place: Place

    def show(self) -> None:
        """Show it as a lab, with fewer positions for its sliders if nothing else will do."""
        self._refuse_links()
        before = settings()
        opening = [(widget, widget.value) for widget in self.widgets.values()]
        self._show_lab()
        for figure in redrawn_by(self.function):
            pyplot.close(figure)  # the lab has shown it
        for widget, value in opening:
            if widget in _REACHED and repr(widget.value) != repr(value):  # the check has moved it
                widget.value = value
        if change := change_since(before):
            raise Refusal(change, self.place[1])

    def _show_lab(self) -> None:
        try:
            show(self._lab(math.inf))
        except LabError:
            if (most := self._most_positions()) is None:
                raise
            show(self._lab(most))
            remark = f"to be precomputed, its sliders keep at most {most} of their positions"
            current_page().builder.inform(*self.place, remark)

    def _lab(self, most: float) -> Lab[Any]:
        """Write the function that a lecturer would have, since each engine starts from source."""
        names: dict[str, Any] = {"__name__": "interact", "_function": self.function}
        names["_shown"] = as_in_jupyter
        parameters, arguments, moves = [], [], ""
        _REACHED.clear()
        names["_figures"] = redrawn_by(self.function)  # its copy fills _REACHED
        for at, (name, widget) in enumerate(self.widgets.items()):
            controls = self._controls(name, widget, most)
            own = [name] if len(controls) == 1 else [f"{name}_low", f"{name}_high"][: len(controls)]
            for parameter, control in zip(own, controls):
                names[f"_control_{parameter}"] = control
                parameters.append(f"{parameter}=_control_{parameter}")
            if not controls:
                names[f"_fixed_{at}"] = widget.get_interact_value()
            listed = ", ".join(own)
            value = f"tuple(sorted([{listed}]))" if len(own) == 2 else listed or f"_fixed_{at}"
            arguments.append(f"{name}={value}")
            if controls and widget in _REACHED:  # it may read `slider.value`, and not its argument
                names[f"_widget_{at}"] = widget
                moves += f"_widget_{at}.value = {value}\n    "
        call = f"_function({', '.join(arguments)})"
        result = "_shown(_result)" if self.shows_result else '""'
        if names["_figures"]:
            others = (
                "[it for it in _figures if it is not _result]" if self.shows_result else "_figures"
            )
            result = f"[{result}, *{others}]"
        body = f"_result = {call}\n    return {result}"
        title = getattr(self.function, "__name__", "")
        title = title if title.isidentifier() and title not in names else "interact"
        source = f"def {title}({', '.join(parameters)}):\n    {moves}{body}\n"
        filename = f"<interact {sha256(source.encode()).hexdigest()[:8]}>"
        # linecache has no public way to give source to code that has no file.
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        exec(compile(source, filename, "exec"), names)
        made: Lab[Any] = lab(names[title])
        made.place = self.place
        LABS.remove(made)  # it is shown at once, or not at all
        return made

    def _controls(self, name: str, widget: Any, most: float) -> list[Any]:
        if not name.isidentifier() or keyword.iskeyword(name):
            raise Refusal(f"a lab's control needs a Python name, not {name!r}", self.place[1])
        try:
            return controls_for(widget, (widget.description or name).strip().rstrip(":"), most)
        except NoControl:
            raise Refusal(
                f"{name} is a {type(widget).__name__}, which a lab does not have. Use a slider, a "
                f"drop-down, a tick box or a box for a number or text, or hold it with fixed(…)",
                self.place[1],
            ) from None

    def _refuse_links(self) -> None:
        """A control that changes another, or runs code of its own, would fall silent."""
        for name, widget in self.widgets.items():
            # traitlets has no public list of a widget's observers.
            notifiers = widget._trait_notifiers.values()  # noqa: SLF001
            for watcher in (each for kinds in notifiers for each in kinds.get("change", ())):
                home = getattr(getattr(watcher, "func", watcher), "__module__", None) or ""
                if not home.startswith(("ipywidgets.", "gdviz.")):
                    raise Refusal(
                        f"{name} is watched with observe or link, which needs a running kernel. "
                        "Do that work inside the function, or tag the cell remove-output",
                        self.place[1],
                    )

    def _most_positions(self) -> int | None:
        """Return the most that leave few enough states, or None if no slider has more."""
        counts = [pair for widget in self.widgets.values() for pair in positions(widget)]
        longest = max((count for count, slides in counts if slides), default=0)
        for most in range(min(FEW_STATES, int(longest) - 1), _FEWEST_KEPT - 1, -1):
            states = math.prod(min(count, most) if slides else count for count, slides in counts)
            if states <= FEW_STATES or most == _FEWEST_KEPT:
                return most
        return None
