"""What an engine is given, and what it gives."""

from dataclasses import dataclass
from typing import Any, NotRequired, TypedDict

from gdviz.labs.check.trials import Trials
from gdviz.labs.copies.frozen import Frozen
from gdviz.labs.experiment import Engine, Experiment
from gdviz.labs.live import Live
from gdviz.labs.panel import Panel
from gdviz.widgets.page import Called


@dataclass
class Candidate:
    """A lab as it stood when it was shown, with the HTML that it opens on."""

    panel: Panel
    frozen: Frozen[Experiment]
    live: Live
    trials: Trials
    opening: str
    #: Why its code may not go to the browser, if it may not.
    withheld: str


class Plan(TypedDict):
    """How a lab will run. It is plain data, so that a later build can reuse it."""

    engine: Engine
    #: What the engine's script needs to know, and the parts that it loads.
    data: dict[str, Any]
    parts: list[str]
    #: The most positions that a slider without a step gets, if they are limited.
    positions: int | None
    shows_tex: bool
    #: The data files that go to the browser with it.
    files: NotRequired[list[str]]
    #: What the check saw it run.
    called: NotRequired[Called]
    #: Whether the engine gives the opening tables to the last digit, and quickly.
    repeats_opening: NotRequired[bool]


class Declined(Exception):
    """An engine cannot give Python's answers. `details` lists every obstacle, for an error."""

    def __init__(self, cause: str, details: str = "", remedy: str = "") -> None:
        super().__init__(cause)
        self.cause, self.details, self.remedy = cause, details, remedy


#: The placeholder that `gd.tex` leaves for a typesetter.
TEX = "<gd-markdown"
