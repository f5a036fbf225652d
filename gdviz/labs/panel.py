"""A lab's controls taken together: which are on show, and what the page sends for them."""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from gdviz.labs.controls import Control
from gdviz.labs.experiment import Settings
from gdviz.labs.readers import in_percent
from gdviz.widgets.suggestions import one_of

Presets = Mapping[str, Mapping[str, Any]]
#: The settings of other controls under which a control appears.
Condition = dict[str, list[str]]

#: A sign after a number, as in "Width of the 95% interval", is not the control's own unit.
_PERCENT = re.compile(r"(?<![\d\\])(?<!\d\s)\\?%|\bper ?cent(age)?s?\b|\bpct\b", re.IGNORECASE)


class Panel:
    """The controls among a function's defaults, and its presets, all checked."""

    def __init__(self, function: Callable[..., Any], presets: Presets) -> None:
        self.controls = _controls(function)
        self.opening = {name: control.opening for name, control in self.controls.items()}
        if not (
            isinstance(presets, Mapping) and all(isinstance(presets[p], Mapping) for p in presets)
        ):
            raise TypeError('presets are named settings, as in presets={"Fast": {"rate": 0.8}}')
        self.presets = {name: self._preset(name, values) for name, values in presets.items()}
        self.conditions = {name: self._condition(name) for name in self.controls}
        for name, setting in self.opening.items():
            self.read(name, setting)

    def named(self, *kinds: str) -> list[str]:
        """Return the controls of these kinds."""
        return [name for name, control in self.controls.items() if control.kind in kinds]

    def is_shown(self, name: str, settings: Settings) -> bool:
        """Say whether a control appears, given the settings of all that it depends on."""
        return all(settings[other] in wanted for other, wanted in self.conditions[name].items())

    def sent(self, changes: Settings) -> Settings:
        """Return what the page sends after these changes: the settings of the controls on show."""
        every = self.opening | changes
        return {name: setting for name, setting in every.items() if self.is_shown(name, every)}

    def revealing(self, name: str) -> Settings:
        """Return the fewest changes that make a control appear."""
        needed = self.conditions[name].items()
        return {other: wanted[0] for other, wanted in needed if self.opening[other] not in wanted}

    def read(self, name: str, setting: str) -> Any:
        """Return the value of a setting that the author has written."""
        try:
            return self.controls[name].read(setting)
        except ValueError as error:
            raise ValueError(f"{name} cannot be {setting!r}. {error}") from None

    def _preset(self, title: str, values: Mapping[str, Any]) -> Settings:
        settings = dict(self.opening)
        try:
            for name, value in values.items():
                settings[name] = self.controls[one_of(name, self.controls, "control")].write(value)
                self.read(name, settings[name])
        except ValueError as error:
            raise ValueError(f"in the preset {title!r}, {error}") from None
        return settings

    def _condition(self, name: str) -> Condition:
        """Return the settings of other controls under which this one appears."""
        condition = {}
        for other, wanted in (self.controls[name].when or {}).items():
            control = self.controls[one_of(other, self.controls, "control")]
            if not control.has_options:
                raise ValueError(f"when= of {name} must name a choice or a toggle, not {other}")
            options = wanted if isinstance(wanted, list | tuple | set) else [wanted]
            if not options:
                raise ValueError(f"when= of {name} must list at least one option of {other}")
            condition[other] = sorted(map(control.write, options))
        return condition


def _controls(function: Callable[..., Any]) -> dict[str, Control]:
    parameters = inspect.signature(function).parameters
    for name, parameter in parameters.items():
        if parameter.default is parameter.empty:
            raise ValueError(f"the lab's {name} needs a control, as in {name}=gd.slider(0, 1, 0.5)")
    defaults = {name: parameter.default for name, parameter in parameters.items()}
    return {name: _labelled(name, it) for name, it in defaults.items() if isinstance(it, Control)}


def _labelled(name: str, control: Control) -> Control:
    """Give a control its label, and have it read numbers in the unit that the label names."""
    words = name.replace("_", " ")
    label = control.label or (words[0].upper() + words[1:] if name[1:] else name)
    if control.kind in ("slider", "number", "point", "points") and _PERCENT.search(label):
        between = control.read_between and in_percent(control.read_between)
        control = replace(control, read=in_percent(control.read), read_between=between)
    return replace(control, label=label)
