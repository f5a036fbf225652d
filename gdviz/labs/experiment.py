"""A lab at work: from the text of its controls to HTML, at build time and in the browser alike."""

from collections.abc import Callable
from typing import Any

import numpy as np

from gdviz.kit.figures.stage import Stage
from gdviz.kit.formulas import Formula
from gdviz.kit.playback.display import Tabular, listed, render
from gdviz.kit.text.labels import say
from gdviz.labs.readers import Reader

Settings = dict[str, str]


class Experiment:
    """A lab's function, with a reader for each control, by the name of its parameter."""

    def __init__(self, function: Callable[..., Any], readers: dict[str, Reader]) -> None:
        self.function, self.readers = function, readers

    def respond(self, settings: Settings, held: list[float] | None) -> dict[str, Any]:
        """Compute the lab. What cannot be used is answered with its cause and its control."""
        values = {}
        for name, setting in settings.items():
            try:
                values[name] = self.readers[name](setting)
            except ValueError as error:
                return {"error": str(error), "control": name}
        try:
            return self.answer(values, held)
        except ValueError as error:
            return {"error": str(error), "control": None}

    def answer(self, values: dict[str, Any], held: list[float] | None) -> dict[str, Any]:
        """Return the lab's HTML, and how each control was understood."""
        understood: dict[str, Any] = {}
        points = {}
        for name, value in values.items():
            if isinstance(value, Formula):
                understood[name] = value.mathml
            elif isinstance(value, (int, float)) and abs(value) < 1e300:
                understood[name] = value
            elif isinstance(value, np.ndarray) and value.ndim == 1 and len(value) == 2:
                understood[name] = points[name] = value.tolist()
        with np.errstate(all="ignore"):
            html = render(self.function(**values), Stage(_refuse, points, held))
        return {"html": html, "understood": understood}

    def spreadsheet(self, settings: Settings) -> str:
        """Return the lab's tables as CSV."""
        values = {name: self.readers[name](setting) for name, setting in settings.items()}
        with np.errstate(all="ignore"):
            things = listed(self.function(**values))
            return "\r\n".join([thing._as_csv_() for thing in things if isinstance(thing, Tabular)])


def server(experiment: Experiment) -> Callable[[dict[str, Any]], Any]:
    """Return the function that answers the page's requests."""

    def serve(request: dict[str, Any]) -> Any:
        if request["csv"]:
            return {"csv": experiment.spreadsheet(request["settings"])}
        return experiment.respond(request["settings"], request["held"])

    return serve


def _refuse(thing: Any) -> str:
    raise ValueError(say("A lab returns a run, a race, a player, a figure, a table or text."))
