"""`run.predict()`: the run's player, asking for each next x."""

from gdviz.kit.figures.figure import Figure
from gdviz.kit.playback.asking import Turn
from gdviz.kit.playback.player import Player
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import number
from gdviz.optimisation.record import Record
from gdviz.optimisation.runs.slips import slip_names, slips
from gdviz.optimisation.runs.verdict import explain
from gdviz.optimisation.views.portrait import Portrait

#: More than anyone works by hand.
MOST_PREDICTIONS = 30


class Prediction:
    """An `AskingPlayer` with a question about each of a run's first updates."""

    def __init__(self, run: Record) -> None:
        if run.steps == 0:
            raise ValueError("this run makes no update, so there is nothing to predict")
        self._run, self.names = run, run.f.variables

    def player(self) -> Player:
        return Portrait(self._run).player(None, None, None, False, explain(self._run))

    def turns(self) -> list[Turn]:
        return [_turn(self._run, k) for k in range(min(self._run.steps, MOST_PREDICTIONS))]

    def hints(self) -> list[str]:
        return slip_names()

    def opening(self) -> Figure:
        # Even the axes of the whole run's figure would hint at where it goes.
        start = Record(self._run.f, self._run.method, None, self._run.search)
        start.history = self._run.history[:1]
        return Portrait(start).on_landscape(start.history[0], [], None, None, "", False)


def _turn(run: Record, k: int) -> Turn:
    variables, after = run.f.variables, run.history[k + 1]
    names = variables[0] if len(variables) == 1 else f"({', '.join(variables)})"
    method = run.method.name
    if run.method.rate is not None:
        method = say("{method}, at rate {rate},", method=method, rate=number(run.method.rate))
    prompt = say(
        "{method} stands at {x}. Predict {names} after update {n}.",
        method=method,
        x=f"{names} = {number(run.history[k].x)}",
        names=names,
        n=str(k + 1),
    )
    outcome = say("Update {n} gives {x}.", n=str(k + 1), x=f"{names} = {number(after.x)}")
    return Turn(prompt, run.history[k].coordinates, after.coordinates, outcome, slips(run, k))
