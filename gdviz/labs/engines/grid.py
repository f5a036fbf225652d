"""Every state of a lab's controls, where there are few enough to list."""

import math
from collections.abc import Iterator
from itertools import product

from gdviz.labs.engines.lookup import Dial
from gdviz.labs.experiment import Settings
from gdviz.labs.panel import Panel
from gdviz.labs.readers import option_reader

MOST_STATES = 2000


class Grid:
    """The states, when a button or a slider without a step has at most `positions`."""

    def __init__(self, panel: Panel, positions: int) -> None:
        self.panel, self.positions = panel, positions
        #: The controls that take too many values to list: anything typed or dragged.
        self.endless = panel.named("formula", "text", "data", "number", "point", "points")
        self._gates = [name for name in panel.controls if self._is_gate(name)]

    @property
    def is_whole(self) -> bool:
        """Whether it can be precomputed with every position that the author gave."""
        tracks = [control.track for control in self.panel.controls.values() if control.track]
        return all(track.count < math.inf for track in tracks) and self.count() <= MOST_STATES

    def count(self) -> float:
        """Return the number of states. A control that is out of sight adds none."""
        sizes = {name: self._size(name) for name in self.panel.controls}
        if self.endless or math.prod(sizes[name] for name in self._gates) > 50 * MOST_STATES:
            return math.inf
        return sum(math.prod(sizes[name] for name in free) for _, free in self._layouts())

    def states(self) -> Iterator[Settings]:
        """Yield each state, as the page would send it."""
        settings = {name: self._settings(name) for name in self.panel.controls}
        for gates, free in self._layouts():
            for chosen in product(*(settings[name] for name in free)):
                yield gates | dict(zip(free, chosen))

    def dials(self) -> dict[str, Dial]:
        """Return what it takes to find a state. A choice's values stay behind."""
        dials = {}
        for name, control in self.panel.controls.items():
            settings, read = self._settings(name), control.read
            if control.has_options:
                read = option_reader(settings, list(range(len(settings))))
            elif control.read_between:  # a typed fraction snaps, even where the steps are whole
                read = control.read_between
            values = [read(setting) for setting in settings]
            opening = values.index(read(control.opening))
            dials[name] = Dial(settings, values, read, opening, control.kind == "button")
        return dials

    def _is_gate(self, name: str) -> bool:
        return any(name in condition for condition in self.panel.conditions.values())

    def _layouts(self) -> Iterator[tuple[Settings, list[str]]]:
        """Yield each setting of the controls that hide others, with the others that it shows."""
        panel, seen = self.panel, set()
        for chosen in product(*(self._settings(name) for name in self._gates)):
            shown = panel.sent(dict(zip(self._gates, chosen)))
            gates = {name: shown[name] for name in self._gates if name in shown}
            if (key := (*gates.items(), *shown)) not in seen:
                seen.add(key)
                yield gates, [name for name in shown if name not in gates]

    def _size(self, name: str) -> float:
        track = self.panel.controls[name].track
        is_long = track and MOST_STATES < track.count < math.inf
        return track.count if track and is_long else len(self._settings(name))

    def _settings(self, name: str) -> list[str]:
        control = self.panel.controls[name]
        if control.kind == "button":
            return [str(presses) for presses in range(self.positions)]
        if control.track is None:
            return list(control.extremes)
        # The opening value and the presets' are exact, even off the thumb's positions.
        named = [control.opening, *(preset[name] for preset in self.panel.presets.values())]
        spread = control.track.positions(self.positions)
        by_value = {control.read(setting): setting for setting in [*spread, *named]}
        return [by_value[value] for value in sorted(by_value)]
