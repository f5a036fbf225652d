"""The verdict on a run that has met a point where the loss has no value."""

from gdviz.kit.text.labels import say
from gdviz.optimisation.objective import Modelled, place
from gdviz.optimisation.record import Record


def explain_undefined(run: Record) -> str:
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
