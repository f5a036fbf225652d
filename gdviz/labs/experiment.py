"""A lab at work: from the text of its controls to HTML, at build time and in the browser alike."""

from collections.abc import Callable
from typing import Any, Literal, NotRequired, TypedDict

import numpy as np

from gdviz.kit.figures import sampling
from gdviz.kit.figures.stage import Stage
from gdviz.kit.formulas import Formula
from gdviz.labs.maths import maths_html
from gdviz.labs.readers import Reader
from gdviz.labs.screen import SCREENS, Screen

Engine = Literal["javascript", "python", "precomputed"]
Settings = dict[str, str]
#: `html`, how each control was `understood`, and what was asked for besides; or an `error` that
#: the learner can mend, the `control` at fault, and the formulas that were `understood`; or a
#: `fault`, which is any other exception.
Reply = dict[str, Any]


class Request(TypedDict):
    """The controls that are on show, the window to hold, and whether to add the tables as CSV."""

    settings: Settings
    held: list[float] | None
    csv: bool
    #: Set by the check, to get the `samples` of curves and maps in place of their outlines.
    sampling: NotRequired[bool]
    #: As on the `Stage`, where the lab's program can give a player its other frames later.
    brief: NotRequired[Callable[[], int]]


class Experiment:
    """A lab's function, with a reader for each control, by the name of its parameter.

    `hidden` has the opening setting of each control that may be out of sight, and `dragged` names
    those that are points.
    """

    def __init__(
        self,
        function: Callable[..., Any],
        readers: dict[str, Reader],
        hidden: Settings,
        dragged: list[str],
    ) -> None:
        self.function, self.readers, self.hidden, self.dragged = function, readers, hidden, dragged

    def respond(self, request: Request, foreign: Callable[[Any], str]) -> Reply:
        """Compute the lab. What cannot be used is answered with its cause and its control."""
        values = {}
        refusal: Reply = {}
        for name, setting in {**self.hidden, **request["settings"]}.items():
            try:
                values[name] = self.readers[name](setting)
            except ValueError as error:
                refusal = refusal or {"error": str(error), "control": name}
        try:
            if not refusal:
                return self.answer(values, request, foreign)
        except ValueError as error:
            # "rate must be…" names a parameter, which the learner knows by its control's label.
            blamed = str(error).split(" must ")[0]
            refusal = {"error": str(error), "control": blamed if blamed in values else None}
        formulas = {name: it.mathml for name, it in values.items() if isinstance(it, Formula)}
        return {**refusal, "understood": formulas}

    def answer(
        self, values: dict[str, Any], request: Request, foreign: Callable[[Any], str]
    ) -> Reply:
        """Return the lab's HTML, and how each control was understood."""
        understood: dict[str, Any] = {}
        points = {}
        for name, value in values.items():
            if isinstance(value, Formula):
                understood[name] = value.mathml
            elif name in self.dragged:
                understood[name] = points[name] = (
                    [value.tolist()] if value.ndim == 1 else value.tolist()
                )
            elif isinstance(value, (int, float)) and abs(value) < 1e300:
                understood[name] = value
        stage = Stage(lambda thing: maths_html(thing, foreign), points, request["held"])
        stage.live, stage.brief = True, request.get("brief") or stage.brief
        screen = Screen(stage, [] if request["csv"] else None)
        SCREENS.append(screen)
        try:
            with np.errstate(all="ignore"):
                screen.show(self.function(**values))
        finally:
            SCREENS.pop()
        if not (screen.markup or sampling.taken):
            raise TypeError("the lab returns nothing: end it with return and what it shows")
        reply = {"html": screen.markup, "understood": understood, "samples": sampling.taken}
        return reply if screen.tables is None else {**reply, "csv": "\r\n".join(screen.tables)}


def server(experiment: Experiment) -> Callable[[Request], Reply]:
    """Return the function that answers a page's requests once it is translated."""
    return lambda request: experiment.respond(request, _refuse)


def _refuse(thing: Any) -> str:
    raise TypeError("only Python can show what the lab returns")
