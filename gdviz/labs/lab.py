"""`@gd.lab`: a function whose defaults are controls, shown live on the page."""

import inspect
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import update_wrapper
from itertools import count
from types import FunctionType
from typing import Any, Generic, TypeVar, cast, overload

from gdviz.labs.captured import Captured
from gdviz.labs.controls import Control
from gdviz.labs.experiment import Experiment, Settings, server
from gdviz.labs.markup import Condition, lab_html
from gdviz.labs.replay import State, check_replay
from gdviz.widgets.page import current_page
from gdviz.widgets.suggestions import one_of

Result = TypeVar("Result")
Presets = Mapping[str, Mapping[str, Any]]

#: Every lab made in this process, which is one page's.
LABS: list["Lab[Any]"] = []

_NEEDS_AN_INT = re.compile("interpreted as an integer|integers|non-int|expected a sequence of int")


class Lab(Generic[Result]):
    """A lab. Show it to put it on the page; call it to get what its function returns."""

    def __init__(self, function: Callable[..., Result], title: str, presets: Presets) -> None:
        update_wrapper(self, function)
        self.name, self.title = function.__name__, title
        self.controls = _controls(function)
        self.opening = {name: control.opening for name, control in self.controls.items()}
        if not (
            isinstance(presets, Mapping) and all(isinstance(presets[p], Mapping) for p in presets)
        ):
            raise TypeError('presets are named settings, as in presets={"Fast": {"rate": 0.8}}')
        self.presets = {name: self._preset(name, values) for name, values in presets.items()}
        self.conditions = {name: self._condition(name) for name in self.controls}
        readers = {name: control.read for name, control in self.controls.items()}
        self.experiment = Experiment(_with_defaults(function, self._values({})), readers)
        #: What it used of the page when it was shown. None until then.
        self.captured: Captured | None = None
        LABS.append(self)

    def __call__(self, *positional: Any, **named: Any) -> Result:
        """Run the lab with some controls changed. Text is read as its control would read it."""
        function = self.experiment.function
        known = inspect.signature(function)
        for name in named:
            one_of(name, known.parameters, "control")
        values = known.bind(*positional, **named).arguments
        for name, value in values.items():
            if name in self.controls and isinstance(value, str | tuple):
                values[name] = self._read(name, self.controls[name].write(value))
        with _explaining_floats():
            return cast("Result", function(**values))

    def _repr_html_(self) -> str:
        page = current_page()
        page.need("player", "lab")
        names = (self.name + f"-{copy}" * (copy > 1) for copy in count(1))
        name = next(name for name in names if f"lab {name}" not in page.roots)
        function = self.experiment.function
        # The page sends every control on show, so only those that can hide need carry a default.
        unsent = dict.fromkeys(key for key in self.controls if not self.conditions[key])
        served = Experiment(_with_defaults(function, unsent), self.experiment.readers)
        page.roots[f"lab {name}"] = server(served)
        with _explaining_floats():
            opened = self.experiment.answer(self._values({}), None)
            check_replay(function, list(self._other_states()))
        self.captured = Captured(self.experiment, function.__globals__)
        return lab_html(name, self.title, self.controls, self.conditions, self.presets, opened)

    def _other_states(self) -> Iterator[State]:
        """Yield every preset, and every other option of each choice and toggle."""
        for title, settings in self.presets.items():
            if settings != self.opening:
                yield State(f"the preset {title!r}", self._values(settings), may_refuse=False)
        for name, control in self.controls.items():
            revealing = {other: wanted[0] for other, wanted in self.conditions[name].items()}
            for option in control.options:
                if option != control.opening:
                    values = self._values(revealing | {name: option})
                    yield State(f"{name} set to {option!r}", values, may_refuse=True)

    def _values(self, changes: Settings) -> dict[str, Any]:
        return {name: self._read(name, text) for name, text in (self.opening | changes).items()}

    def _read(self, name: str, setting: str) -> Any:
        try:
            return self.controls[name].read(setting)
        except ValueError as error:
            raise ValueError(f"{name} cannot be {setting!r}. {error}") from None

    def _preset(self, title: str, values: Mapping[str, Any]) -> Settings:
        settings = dict(self.opening)
        try:
            for name, value in values.items():
                settings[name] = self.controls[one_of(name, self.controls, "control")].write(value)
                self._read(name, settings[name])
        except ValueError as error:
            raise ValueError(f"in the preset {title!r}, {error}") from None
        return settings

    def _condition(self, name: str) -> Condition:
        """Return the settings of other controls under which this one appears."""
        condition = {}
        for other, wanted in (self.controls[name].when or {}).items():
            control = self.controls[one_of(other, self.controls, "control")]
            if control.kind not in ("choice", "toggle"):
                raise ValueError(f"when= of {name} must name a choice or a toggle, not {other}")
            options = wanted if isinstance(wanted, list | tuple | set) else [wanted]
            if not options:
                raise ValueError(f"when= of {name} must list at least one option of {other}")
            condition[other] = sorted(map(control.write, options))
        return condition


@overload
def lab(title: Callable[..., Result], presets: Presets | None = None) -> Lab[Result]: ...
@overload
def lab(
    title: str = "", presets: Presets | None = None
) -> Callable[[Callable[..., Result]], Lab[Result]]: ...
def lab(title: Any = "", presets: Presets | None = None) -> Any:
    """Make a function into a lab, as `@gd.lab("Title", presets={"Name": {"rate": 0.8}})`.

    A preset sets the controls that it names, a choice by its label, and resets the others.
    """
    if callable(title):
        return Lab(title, "", presets or {})
    return lambda function: Lab(function, title, presets or {})


def _controls(function: Callable[..., Any]) -> dict[str, Control]:
    parameters = inspect.signature(function).parameters
    for name, parameter in parameters.items():
        if parameter.default is parameter.empty:
            raise ValueError(f"the lab's {name} needs a control, as in {name}=gd.slider(0, 1, 0.5)")
    defaults = {name: parameter.default for name, parameter in parameters.items()}
    return {name: default for name, default in defaults.items() if isinstance(default, Control)}


def _with_defaults(function: Any, values: dict[str, Any]) -> Callable[..., Any]:
    """Copy `function`, with these values in place of its controls."""
    copy = FunctionType(function.__code__, function.__globals__, closure=function.__closure__)
    defaults = {
        name: values.get(name, parameter.default)
        for name, parameter in inspect.signature(function).parameters.items()
    }
    copy.__kwdefaults__ = {
        name: defaults.pop(name) for name in function.__kwdefaults__ or {}
    } or None
    copy.__defaults__ = tuple(defaults.values())
    return copy


@contextmanager
def _explaining_floats() -> Iterator[None]:
    try:
        yield
    except (TypeError, IndexError) as error:
        if _NEEDS_AN_INT.search(str(error)):
            error.add_note("A slider gives a whole number only if it has step=1.")
        raise
