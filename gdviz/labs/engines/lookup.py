"""Finding a precomputed state from the text of the controls. It runs in the browser."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gdviz.kit.text.labels import say
from gdviz.labs.experiment import Settings
from gdviz.labs.readers import Reader


@dataclass
class Dial:
    """The `settings` that a control has, their `values` as `read` gives them, and which opens."""

    settings: list[str]
    values: list[float]
    read: Reader
    opening: int
    #: A button's count goes back to the start.
    wraps: bool

    def place(self, value: float) -> int:
        """Return which of the settings stands for `value`."""
        if self.wraps:
            return int(value) % len(self.values)
        return min(range(len(self.values)), key=lambda at: abs(self.values[at] - value))


def finder(dials: dict[str, Dial]) -> Callable[[Settings], dict[str, Any]]:
    """Return the function that gives a state's `number`, and the settings that were `snapped`."""

    def find(settings: Settings) -> dict[str, Any]:
        number, snapped = 0, {}
        for name, dial in dials.items():
            place = dial.opening
            if name in settings:
                try:
                    value = dial.read(settings[name])
                except ValueError as error:
                    return {"error": str(error), "control": name}
                place = dial.place(value)
                if dial.values[place] != value:
                    at = dial.settings[place]
                    note = say("Showing {value}, the nearest setting that was computed.", value=at)
                    snapped[name] = [at, "" if dial.wraps else note]
            number = number * len(dial.values) + place
        return {"number": number, "snapped": snapped}

    return find
