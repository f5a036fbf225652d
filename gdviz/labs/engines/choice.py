"""Choosing the first engine that gives Python's answers."""

import pickle
from collections.abc import Callable
from types import ModuleType
from typing import Any

from gdviz.labs.check.trials import Trials
from gdviz.labs.copies.frozen import Frozen
from gdviz.labs.engines import javascript, precomputed, python
from gdviz.labs.engines.engine import Candidate, Declined, Plan
from gdviz.labs.engines.grid import Grid
from gdviz.labs.experiment import Experiment
from gdviz.labs.live import Live
from gdviz.labs.panel import Panel
from gdviz.labs.track import FEWEST_POSITIONS
from gdviz.runtimes.parts import weight
from gdviz.widgets.page import current_page

ENGINES: dict[str, Callable[[Candidate], Plan]] = {
    "javascript": javascript.plan,
    "python": python.plan,
    "precomputed": precomputed.plan,
}


class NoEngine(Exception):
    """Each engine that was tried has declined. The text gives their reasons, and the remedies."""


def choose(
    panel: Panel, frozen: Frozen[Experiment], live: Live, opening: str, insisted: str | None
) -> tuple[Plan, str]:
    """Return a plan and, unless it is the usual one, what to tell the author about it."""
    page = current_page()
    solved = _from_solutions(frozen)
    withheld = solved and f"it uses {solved} from a solution, which this build removes"

    def compute() -> tuple[Plan, str]:
        # Where Python's own digits can be had by precomputing, no others will do.
        trials = Trials(live, panel, exact=Grid(panel, FEWEST_POSITIONS).is_whole)
        plan, note = _first(Candidate(panel, frozen, live, trials, opening, withheld), insisted)
        page.carry(*plan["parts"])
        return plan, note

    if frozen.packed is None:
        return compute()
    controls = [(c.kind, c.opening, c.extremes, c.track) for c in panel.controls.values()]
    inputs: list[Any] = [controls, panel.presets, panel.conditions, insisted, withheld, opening]
    plan, note = page.builder.cached(pickle.dumps(live) + ascii(inputs).encode(), compute)
    return plan, note


def _from_solutions(frozen: Frozen[Experiment]) -> str:
    """Name something that the lab reaches and a removed solution made, rather than imported."""
    page = current_page()
    for name, value in frozen.globals:
        is_imported = isinstance(value, ModuleType) or callable(value)
        if name in page.solved and page.solved[name] is value and not is_imported:
            return name
    return "code" if any(map(page.is_removed, frozen.codes)) else ""


def _first(lab: Candidate, insisted: str | None) -> tuple[Plan, str]:
    declined: dict[str, Declined] = {}
    for name in [insisted] if insisted else ENGINES:
        try:
            plan = ENGINES[name](lab)
        except Declined as error:
            declined[name] = error
        else:
            return plan, "" if name == "javascript" else _note(plan, declined)
    if insisted:
        reason = declined[insisted]
        advice = f" To mend it, {reason.remedy}." if reason.remedy else ""
        raise NoEngine(
            f'cannot run on "{insisted}":{reason.details or f" {reason.cause}.{advice}"}'
        )
    reasons = "".join(f'\n  "{name}": {reason.cause}' for name, reason in declined.items())
    remedies = ", or ".join(reason.remedy for reason in declined.values() if reason.remedy)
    raise NoEngine(f"cannot run on any engine.{reasons}\n  To mend it, {remedies}.")


def _note(plan: Plan, declined: dict[str, Declined]) -> str:
    size = weight(plan["parts"])
    amount = f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{max(size / 1e3, 1):.0f} kB"
    when = "on first use" if plan["engine"] == "python" else "in all, loaded as needed"
    when += "".join(f", with {name}" for name in plan.get("files", ()))
    causes = [f'not "{name}": {reason.cause}' for name, reason in declined.items()]
    return f'runs on "{plan["engine"]}" ({amount} {when}); {"; ".join(causes) or "as asked"}'
