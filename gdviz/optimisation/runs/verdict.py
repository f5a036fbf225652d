"""How a run ended, in sentences for a first-year student."""

import numpy as np

from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import number
from gdviz.optimisation.objective import Modelled, idle_variables, losses_at, place
from gdviz.optimisation.record import Cause, Record
from gdviz.optimisation.runs.trend import (
    excessive_curvature,
    is_gradient_step,
    is_saddle_shaped,
    period,
)
from gdviz.optimisation.stationary import Kind, no_minimum
from gdviz.optimisation.vectors import point


def explain(run: Record) -> str:
    """Return the verdict: what happened, then why."""
    with np.errstate(all="ignore"):
        return " ".join([sentence for sentence in _sentences(run) if sentence])


def _sentences(run: Record) -> list[str]:
    remark = ""
    if run.search is not None:
        remark = run.search.remark(run.x)
    elif run.stop != "undefined":
        remark = no_minimum(run.f, run.x)
    updates = say("1 update") if run.steps == 1 else say("{n} updates", n=str(run.steps))
    if run.stop == "converged":
        sentences = _converged(run, updates)
    elif run.stop == "limit":
        sentences = _limit(run, updates, remark != "")
    elif run.stop == "finished":
        sentences = [run.message or say("The method finished after {updates}.", updates=updates)]
    elif run.stop == "undefined":
        sentences = [_undefined(run)]
    else:
        sentences = _unstable(run, updates)
    return [*sentences, remark, idle_variables(run.f)]


def _converged(run: Record, updates: str) -> list[str]:
    where = place(run.f, run.x)
    opening = say("The run converged to {place} after {updates}", place=where, updates=updates)
    if run.cause == "until":
        return [say("{converged}, when it met its stopping test.", converged=opening)]
    if run.cause == "end":
        return [run.message.replace("{converged}", opening)]
    last = run.history[-1]
    if not run.method.uses_gradient or last.error is not None:
        opening = say("{converged}: the error is within the tolerance.", converged=opening)
    elif run.steps == 0:
        opening = say(
            "The run converged at once: the slope at {place} is already tiny.", place=where
        )
    else:
        opening = say("{converged}: the slope there is tiny.", converged=opening)
    kinds: dict[Kind, str] = {
        "minimum": say("This is a local minimum, which need not be the lowest point of all."),
        "maximum": say("But this is a maximum: the loss is lower on every side."),
        "saddle": say("But this is a saddle: the loss rises one way and falls another."),
        "flat": say("But the loss is only flat here, and may be as low or lower further on."),
    }
    return [opening, kinds[run.kind or "flat"]]


def _limit(run: Record, updates: str, endless: bool) -> list[str]:
    opening = say("The run stopped at its limit of {updates}.", updates=updates)
    if run.budget is not None:
        opening = say("The run stopped within its budget after {updates}.", updates=updates)
    if run.steps == 0 or (endless and run.cause == "converging"):
        return [opening]
    if run.noisy and run.cause in ("unsettled", "converging"):
        return [opening, say("Each step used a random sample, so the loss can jitter.")]
    if run.cause in ("converging", "still") and is_saddle_shaped(run):
        if run.kind_at(run.x) == "saddle":
            return [opening, say("It was next to a saddle, not a minimum.")]
        if run.cause == "converging" and run.method.uses_gradient:
            return [
                opening,
                say("It was still going downhill, where the loss curves like a saddle."),
            ]
    trends: dict[Cause, str] = {
        "converging": say("It was still converging."),
        "falling": say("The loss was still falling steadily."),
        "still": say("It had come to rest."),
        "unsettled": say("It had not settled."),
    }
    return [
        opening,
        trends[run.cause],
        _rate_against_limit(run) if run.cause == "unsettled" else "",
    ]


def _unstable(run: Record, updates: str) -> list[str]:
    if run.stop == "cycling":
        count = str(period(run.recent))
        opening = say("The run is cycling among the same {n} points and will not settle.", n=count)
        return [opening, _rate_against_limit(run)]
    losses = losses_at(run.f, [run.history[0].coordinates, *run.recent[-3:]])
    opening = say("The run diverged, and was stopped after {updates}.", updates=updates)
    if run.cause == "plateau":
        return [opening, say("It ran far away, to where the loss levels off. Try another start.")]
    if run.cause == "unbounded" or losses[-1] < min(0, losses[0], losses[-2]):
        return [opening, say("The loss keeps falling, so it may have no lowest point.")]
    reason = say("Its steps were diverging, and the next would have been too large to follow.")
    if losses[-1] > losses[0]:
        reason = say("The loss has grown past where it began, and the steps are still diverging.")
    return [opening, reason, _rate_against_limit(run)]


def _rate_against_limit(run: Record) -> str:
    """Set the rate beside 2/λmax, if the method takes gradient steps and that is its trouble."""
    rate = run.method.rate
    if rate is None or run.steps == 0:
        return ""
    # Momentum's first step is a plain one too.
    first = [step.coordinates for step in run.history[:3]]
    if not (run.noisy or all(is_gradient_step(run, a, b) for a, b in zip(first, first[1:]))):
        return ""
    # A run that bounces across a valley meets the sharpest bend between two of its points. Those of
    # a diverging run are soon so far out that the bends there explain nothing.
    bounce = [point(x) for x in (first if run.stop == "diverged" else run.recent)[-2:]]
    for x in (point(first[0]), (bounce[0] + bounce[1]) / 2, bounce[0]):
        curvature = excessive_curvature(run, x)
        if curvature > 0:
            return say(
                "The rate is {rate}, and plain gradient steps settle only below 2/λmax = {limit}, "
                "where λmax = {curvature} is the loss's sharpest curvature along the way.",
                rate=number(rate),
                limit=number(2 / curvature),
                curvature=number(curvature),
            )
    return ""


def _undefined(run: Record) -> str:
    """Say where there was no value, and what would help."""
    where = place(run.f, run.x)
    if run.search is not None:  # It has no start to move, and no steps to shorten.
        return say("The function has no value at {place}.", place=where)
    if run.cause == "update":
        return say("The method's next step from {place} is undefined.", place=where)
    if run.steps == 0:
        return (run.f.why_undefined(run.x) if isinstance(run.f, Modelled) else "") or say(
            "The loss or its slope is undefined at the start, {place}. Start somewhere else.",
            place=where,
        )
    return say(
        "Update {n} stepped out of the function's domain: the loss or its slope is undefined at "
        "{place}. Try shorter steps or another start.",
        n=str(run.steps),
        place=where,
    )
