"""Where each common slip would have taken a run's next update."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from gdviz.kit.playback.asking import Slip
from gdviz.kit.text.labels import say
from gdviz.kit.text.values import entries
from gdviz.optimisation.methods.meter import Meter
from gdviz.optimisation.methods.method import Update
from gdviz.optimisation.record import Record
from gdviz.optimisation.vectors import Point

#: A line search that is given a false gradient may never be satisfied.
MOST_EVALUATIONS = 500

ADDED, NO_RATE, STALE, LOSS = 0, 1, 2, 3

#: Given x, the true gradient there and the last update's, returns the gradient that was used.
Fault = Callable[[Point, Point, Point], Point]


def slip_names() -> list[str]:
    """Return what to tell a learner about each slip, in the order of the constants above."""
    return [
        say("It looks as if the step was added. Subtract it, to go downhill."),
        say("It looks as if the rate was left out. Multiply by it."),
        say("It looks as if the last step's gradient was reused. Work it out at the new point."),
        say("It looks as if the loss was used for the slope. The update needs the derivative."),
    ]


def slips(run: Record, k: int) -> list[Slip]:
    """Return where the update from step k lands under each fault, all before it being right."""
    if not run.method.uses_gradient:
        return []
    x, after, rate = run.history[k].x, run.history[k + 1].x, run.method.rate or 1
    with np.errstate(all="ignore"):
        # With momentum, a slip in the whole step differs from one in the gradient's share.
        landings = [
            (ADDED, x - (after - x)),
            (ADDED, _replay(run, k, lambda at, slope, last: -slope)),
            (NO_RATE, x + (after - x) / rate),
            (NO_RATE, _replay(run, k, lambda at, slope, last: slope / rate)),
            (STALE, _replay(run, k, lambda at, slope, last: slope if k == 0 else last)),
            (LOSS, _replay(run, k, lambda at, slope, last: 0 * slope + run.f(at))),
        ]
    found: list[Slip] = []
    for hint, landing in landings:
        known = [after] + [slip.values for slip in found]
        if np.all(np.isfinite(landing)) and not any(_same(landing, each) for each in known):
            found.append(Slip(hint, entries(landing)))
    return found


def _replay(run: Record, k: int, fault: Fault) -> Point:
    """Run the method afresh, truly for k updates, then once with `fault`. NaN if it fails."""
    start = run.history[0].x
    f = Misread(run.f)
    meter = Meter(f)
    meter.sampled = run.noisy
    x = start if isinstance(start, np.ndarray) else np.float64(start)
    updates = run.method.rule(meter, x, **run.method.settings)
    try:
        with np.errstate(all="ignore"):
            for _ in range(k):
                next(updates)
            f.fault = fault
            update = next(updates)
    except (StopIteration, ValueError, TypeError, AssertionError, OverflowError, ZeroDivisionError):
        return math.nan
    return update.x if isinstance(update, Update) else update


class Misread:
    """An objective whose gradients are false once it has a `fault`."""

    def __init__(self, f: Any) -> None:
        self.f, self.variables, self.size = f, f.variables, f.size
        self.fault: Fault | None = None
        self.last: Point = math.nan
        self.patience = MOST_EVALUATIONS

    def __call__(self, x: Point) -> float:
        self._spend()
        return float(self.f(x))

    def gradient(self, x: Point, rows: Any = None) -> Point:
        """Return the gradient at x, or what the fault makes of it."""
        self._spend()
        slope = self.f.gradient(x) if rows is None else self.f.gradient(x, rows)
        if self.fault is not None:
            return self.fault(x, slope, self.last)
        self.last = slope * 1.0
        return slope

    def hessian(self, x: Point) -> Point:
        """Return the true second derivatives."""
        return self.f.hessian(x)

    def _spend(self) -> None:
        self.patience -= 0 if self.fault is None else 1
        if self.patience < 0:
            raise ValueError("the faulty update does not end")


def _same(a: Point, b: Point) -> bool:
    return all(abs(p - q) <= 1e-9 * abs(q) for p, q in zip(entries(a), entries(b)))
