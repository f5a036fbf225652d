"""Choosing what a run's figure shows: the start, the low ground near it, and a path that stays."""

from typing import Any

import numpy as np

from gdviz.kit.figures.functions import key_of
from gdviz.kit.figures.scales import Range, around, rounded_out
from gdviz.kit.text.values import entries
from gdviz.optimisation.methods.line_search import secant_steps
from gdviz.optimisation.methods.meter import Meter
from gdviz.optimisation.objective import losses_at, objective
from gdviz.optimisation.record import Record, State
from gdviz.optimisation.vectors import length, point, vector
from gdviz.optimisation.views.lineup import EXACT_SIZE, Lineup

SCOUTING_STEPS = 60


def nearby_minimum(lineup: Lineup) -> list[float] | None:
    """Return a minimum that the runs found or were making for, if there is one to find."""
    if not lineup.sought:
        lineup.sought.append(_search(lineup.runs))
    return lineup.sought[0]


def _search(runs: list[Record]) -> list[float] | None:
    for run in runs:
        if run.cause == "tolerance" and run.kind == "minimum":
            return run.history[-1].coordinates
    run = runs[0]
    f = run.f
    # Only a loss with a key has a summary to search.
    if f.size > EXACT_SIZE and key_of(f) is not None:
        f = objective(lambda x: losses_at(run.f, [x])[0], run.f.variables)
    origin = run.history[0 if lost(run) else -1].x
    with np.errstate(all="ignore"):
        level = 1e-7 * length(f.gradient(run.history[0].x))
        for _, found in zip(range(SCOUTING_STEPS), secant_steps(Meter(f), vector(origin))):
            x = point(entries(found[0]))
            if not length(x) < 1e3 * (1 + length(origin)):
                break
            if length(f.gradient(x)) < level:
                return entries(x) if run.kind_at(x, f) == "minimum" else None
    return None


def lost(run: Record) -> bool:
    """Say whether a run went where its figure should not follow."""
    return run.stop in ["diverged", "undefined"]


def kept_steps(run: Record) -> list[State]:
    """Return a sample of the steps that a run's figure must hold."""
    history = run.history
    return history[:1] if lost(run) else [*history[:50], *history[50 :: len(history) // 200 + 1]]


def reach(runs: list[Record], minimum: list[float] | None, beyond: float) -> list[list[float]]:
    """Return the ends of what must be seen on each axis, and `beyond` of that past the minimum."""
    kept = [step.coordinates for run in runs for step in kept_steps(run)]
    ends = []
    for axis, start in enumerate(kept[0]):
        values = [x[axis] for x in kept]
        if minimum is not None:
            values.append(minimum[axis] + beyond * (minimum[axis] - start))
        elif all(lost(run) for run in runs):
            values.extend([start - max(1, abs(start)), start + max(1, abs(start))])
        ends.append([min(values), max(values)])
    return ends


def roomy(values: list[Any], margin: float) -> Range:
    """Return a range with round ends around `values`."""
    return rounded_out(around(values, margin))
