"""The table of a run's steps."""

from collections.abc import Callable
from typing import Any

from gdviz.kit.playback.table import Table
from gdviz.kit.text.labels import say
from gdviz.optimisation.record import Record, State
from gdviz.optimisation.vectors import length
from gdviz.optimisation.views.lineup import EXACT_SIZE, keeps_every_step, shown_loss

Columns = dict[str, Callable[[State], Any]]


def worked_table(run: Record, steps: list[State], digits: int = 6, columns: Any = None) -> Table:
    """Tabulate `steps`. `columns` picks columns by title, or maps titles to functions of a step.

    Saved, the table has every step that the run kept.
    """
    chosen = usual_columns(run)
    if isinstance(columns, dict):
        chosen = columns
    elif columns is not None:
        for title in columns:
            if title not in chosen:
                raise ValueError(f"no column {title}; there are " + ", ".join(list(chosen.keys())))
        chosen = {title: chosen[title] for title in columns}
    first = 1 if is_worked_by_hand(run) and not isinstance(columns, dict) else 0
    values = list(chosen.values())

    def rows(states: list[State]) -> list[list[Any]]:
        return [[value(step) for value in values] for step in states[first:]]

    table = Table(list(chosen.keys()), rows(steps), digits)
    table.every_row = lambda: rows(run.history)
    return table


def is_worked_by_hand(run: Record) -> bool:
    """Say whether each row can show one update as it is done on paper: before, slope, after."""
    return len(run.f.variables) == 1 and has_slope(run) and keeps_every_step(run)


def has_slope(run: Record) -> bool:
    """Say whether the gradient at each step is worth showing, and quick to find."""
    return run.method.uses_gradient and run.f.size <= EXACT_SIZE


def steepness(step: State) -> float:
    """Return the length of the gradient."""
    return length(step.gradient)


def usual_columns(run: Record) -> Columns:
    """Return the columns that suit a run, by title."""
    columns: Columns = {say("Update"): lambda step: step.iteration}
    names = run.f.variables
    if is_worked_by_hand(run):
        columns[say("{x} before", x=names[0])] = lambda step: run.history[step.iteration - 1].x
        columns[say("Derivative")] = lambda step: run.history[step.iteration - 1].gradient
        columns[say("{x} after", x=names[0])] = lambda step: step.x
        columns[say("New loss")] = shown_loss
    elif run.bracket is None:
        for index, name in enumerate(names):
            columns[name] = coordinate(index)
        columns[say("Loss")] = shown_loss
        if has_slope(run):
            columns[say("Gradient size")] = steepness
    for step in run.history[:2] + run.history[-1:]:
        for title in step.columns:
            columns[title] = _own_column(title)
    return columns


def coordinate(index: int) -> Callable[[State], float]:
    """Return the function that gives one coordinate of a step."""
    return lambda step: step.coordinates[index]


def _own_column(title: str) -> Callable[[State], Any]:
    return lambda step: step.columns.get(title)
