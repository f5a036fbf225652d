"""`gd.minimize`: the one loop that runs a method, records its steps and decides when to stop."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from gdviz.kit.primitives import report_progress
from gdviz.kit.text.arguments import check_not_negative, check_positive, check_whole, require
from gdviz.kit.text.labels import say
from gdviz.kit.text.values import entries
from gdviz.optimisation.losses.own import own_loss
from gdviz.optimisation.methods.meter import Meter
from gdviz.optimisation.methods.method import Method, Update
from gdviz.optimisation.objective import coordinates_in, objective, variables_in
from gdviz.optimisation.record import Breakdown, Cause, Record, State
from gdviz.optimisation.runs.recorder import Recorder
from gdviz.optimisation.runs.run import Run, Step
from gdviz.optimisation.runs.trend import is_far_out, trend
from gdviz.optimisation.stationary import TINY, is_level
from gdviz.optimisation.vectors import length, point

DEFAULT_STEPS = 120
MAX_STEPS = 10_000_000
# A point this many times further out than the start is not coming back.
RUNAWAY = 1e15


def minimize(
    f: Any,
    start: Any,
    method: Method,
    steps: int | None = None,
    tolerance: float | None = None,
    until: Callable[[Step], bool] | None = None,
    budget: float | None = None,
    gradient: Callable[..., Any] | None = None,
    data: tuple[Any, Any] | None = None,
) -> Run:
    """Run `method` on `f` from `start`, and return the `gd.Run` that records what happened.

        run = gd.minimize("x^2 + 10y^2", (3, 1), gd.gradient_descent(rate=0.05))

    A bad argument raises a ValueError that names it. Overflow and undefined values end the run,
    with no exception or warning.

    Without a `tolerance`, a run has converged when its gradient, or the method's own error, is
    within 10⁻⁸ and a millionth of its largest so far, or is as small as rounding allows. A slope
    within 10⁻⁸ that the whole run has not changed counts too. The two fitting methods instead go on
    until a full step would leave 8 digits of each parameter as they are, or change the fitted
    values by next to nothing. A simplex goes on until a tiny coordinate, such as 3×10⁻¹⁰, has its
    digits too, unless the loss shows that it is 0.

    Args:
        f: A formula or its text, a loss on data, or a Python function of the whole point, such as
            `lambda p: p[0] ** 2 + p[1] ** 2`. A function is differentiated numerically, at a
            spacing that suits it; where `math` raises for its domain or range, its value is NaN or
            infinity. To run a formula in more variables than it mentions, name them:
            `gd.formula("x^2", variables="x y")`.
        start: A number, a sequence in the order of `f.variables`, or a dict that names them. For
            `gd.golden_section`, the bracket `(low, high)`.
        method: A method with its settings, such as `gd.newton()`.
        steps: The most updates to make: 120 unless given, or as many as a `budget` allows. At most
            10,000,000.
        tolerance: Stop when the gradient's norm, or the method's own error, is no larger. 0 turns
            it off, and the default suits any units. It does not apply to `gd.sgd`, which never
            computes the full gradient.
        until: Stop when this test on a step holds, as in `lambda step: step.loss < 0.01`.
        budget: Stop before using more than this many gradients of single examples. A full gradient
            or a Jacobian costs `f.size`, and a mini-batch its length. Losses and Hessians are not
            charged.
        gradient: A Python function's gradient, as another function. Give it where there are many
            variables.
        data: `(x, y)`. Then `f` and `gradient` are called as `f(point, x, y)` and must be means
            over the rows, so that `gd.sgd` can give them a few at a time and a `budget` can count
            them.
    """
    if not isinstance(method, Method):
        raise ValueError(say("method must be a method with its settings, such as gd.newton()."))
    if until is not None and not callable(until):
        raise ValueError(say("until must be a test on a step, such as lambda s: s.loss < 0.01."))
    most = _most_steps(steps, budget)
    if tolerance is not None:
        check_not_negative("tolerance", tolerance)
    if budget is not None:
        check_positive("budget", budget)

    unnamed = variables_in(start) if method.read_bracket is None else 1
    if gradient is not None or data is not None:
        f = own_loss(f, gradient, data, unnamed)
    f = objective(f, unnamed)
    search = None if method.read_bracket is None else method.read_bracket(f, start)
    first = coordinates_in(start, f.variables, "start") if search is None else list(search.ends)
    require(all(math.isfinite(value) for value in first), "start", start, say("finite numbers"))
    record = Record(f, method, budget, search)
    run = Run(record)
    test = None if until is None else lambda state: until(Step(run, state))
    meter = Meter(f)
    recorder = Recorder(record, meter)
    x = np.float64(first[0]) if len(first) == 1 else np.array(first)
    with np.errstate(all="ignore"):
        updates = method.rule(meter, x, **method.settings)
        opening = point(first) if method.uses_gradient else next(updates)
        record.cause = _follow(recorder, opening, updates, most, tolerance, test)
        recorder.close()
        record.noisy = meter.sampled
        record.cause = _refine(record)
    return run


def _most_steps(steps: int | None, budget: float | None) -> int:
    if steps is None:
        return MAX_STEPS if budget is not None else DEFAULT_STEPS
    check_whole("steps", steps, 0, MAX_STEPS)
    return int(steps)


def _refine(run: Record) -> Cause:
    """Look again at the cause of stopping, now that the whole path is known."""
    first, last = run.history[0], run.history[-1]
    if run.cause == "limit":
        return trend(run)
    if run.cause == "until" and last.loss > first.loss and trend(run) == "growth":
        return "growth"
    if run.search is not None and run.cause == "tolerance":
        cause, run.message = run.search.outcome(run.x, last.error or 0)
        return cause
    if run.method.pole is not None and run.cause == "tolerance":
        run.message = run.method.pole(run.f, run.x, last.error or 0)
        if run.message:
            return "returned"
    # Flung far enough, a method finds a slope or a curvature that has faded to nothing.
    if run.cause == "returned" and is_far_out(run) and last.loss > first.loss:
        return "growth"
    level = run.cause == "tolerance" or (run.cause == "returned" and length(last.gradient) <= TINY)
    if level and is_far_out(run) and run.kind_at(run.x) != "minimum":
        return "plateau"
    return run.cause


def _follow(
    recorder: Recorder,
    yielded: Any,
    updates: Iterator[Any],
    steps: int,
    tolerance: float | None,
    until: Callable[[State], bool] | None,
) -> Cause:
    """Record `yielded` as step 0 and each update after it, and return the cause of stopping."""
    run, meter = recorder.run, recorder.meter
    budget, far, worst = run.budget or math.inf, math.inf, 0.0
    dimension = len(meter.variables)
    for k in range(steps + 1):
        update = yielded if isinstance(yielded, Update) else None
        x = _coordinates(yielded if update is None else update.x, dimension)
        error = None if update is None else update.error
        size = 0.0
        for value in x:
            size += abs(float(value))
        if size >= far and meter.size > 1 and run.f(x) < run.history[0].loss:
            far = RUNAWAY * size  # A better fit is no runaway, whatever the data's units.
        # A formula can have a slope where it has no value: log(x), for one.
        # On data the gradient shows that, if the method takes one.
        usable = size < far and (
            (meter.size > 1 and run.method.uses_gradient) or math.isfinite(run.f(x))
        )
        # Gradients of all the data are what sampling avoids, so a sampled run is not tested. Under
        # a budget nor is the start, before the method has shown which kind it is.
        exact = not meter.sampled and (k > 0 or budget == math.inf) and meter.cost < budget
        if usable and exact and error is None and run.method.uses_gradient:
            error = meter.steepness(x)
            usable = math.isfinite(error)
        if not usable:
            cause: Cause = "domain" if k == 0 else _breakdown(run, x, size < far)
            if cause == "domain":  # The step out is worth seeing.
                recorder.add(x, update)
            return cause

        recorder.add(x, update)
        if k == 0:
            far = RUNAWAY * (1 + size + float(error or 0))
        if k % 1000 == 999:  # A short run is over before the news could be shown.
            report_progress(max(k / max(steps, 1), meter.cost / budget))
        if error is not None:
            worst = max(worst, error)
            if tolerance is None:
                close = _is_close(run, x, error, worst, k == steps)
            else:
                close = tolerance > 0 and error <= tolerance
            if close:
                return "tolerance"
        if until is not None and until(recorder.latest()):
            return "until"
        if k == steps or meter.cost >= budget:
            break
        if k == DEFAULT_STEPS and steps == MAX_STEPS and meter.cost == 0 and budget < math.inf:
            break  # A method that uses no gradients would never spend its budget.
        try:
            yielded = next(updates)
        except StopIteration as finish:
            run.message = "" if finish.value is None else str(finish.value)
            return "returned"
        if meter.cost > budget:
            break
    return "limit"


def _is_close(run: Record, x: list[float], error: float, worst: float, last: bool) -> bool:
    """Whether a run that was given no tolerance has converged. `worst` is its largest error yet."""
    if run.method.converged is not None:
        return run.method.converged(run.f, point(x))
    # Small units make any error tiny, so it must also shrink, unless no step can shift it at all.
    if error <= TINY and (error <= 1e-6 * worst or (last and error > 0.99 * worst)):
        return run.method.has_digits is None or run.method.has_digits(run.f, x, error)
    # Large units keep it from being tiny, and a start at the answer from shrinking.
    if not run.method.uses_gradient:
        return error <= 1e-14 * length(x)
    return error <= max(TINY, 1e-11 * worst) and is_level(run.f, point(x))


def _coordinates(x: Any, dimension: int) -> list[float]:
    """Copy what a method yielded, so that the method cannot change the history."""
    values: list[float] = []
    if isinstance(x, np.ndarray) and x.ndim == 1:
        values = x.tolist()
    elif isinstance(x, (int, float, list, tuple)) or (isinstance(x, np.ndarray) and x.ndim == 0):
        values = entries(x)
    if len(values) != dimension:
        raise ValueError(
            "a method must yield the new x, or gd.step(x), in the shape of the start: "
            + ("a number" if dimension == 1 else str(dimension) + " numbers")
        )
    return values


def _breakdown(run: Record, x: list[float], near: bool) -> Breakdown:
    """Tell why the point x, or the loss there, is not a usable number."""
    if any(math.isnan(value) for value in x):
        return "update"
    if near and math.isnan(run.f(point(x))):
        return "domain"
    # At a pole or a cusp the loss is modest close by. Where it overflows, it is huge there too.
    beside = [[value + side * 1e-3 * (1 + abs(value)) for value in x] for side in (-1, 1)]
    if near and any(abs(run.f(point(other))) < 1e100 for other in beside):
        return "domain"
    return "overflow"
