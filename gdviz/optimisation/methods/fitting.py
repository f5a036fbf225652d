"""Methods for least squares. r holds the n residuals, and J is the model's Jacobian."""

from typing import Any

import numpy as np

from gdviz.kit.text.labels import say
from gdviz.kit.text.values import Array
from gdviz.optimisation.methods.line_search import no_descent
from gdviz.optimisation.methods.meter import Meter
from gdviz.optimisation.methods.method import Updates, method, step
from gdviz.optimisation.vectors import Point, length, solve


@method(name="Gauss–Newton")
def gauss_newton(f: Meter, x: Point) -> Updates:
    """Fit the model as if it were linear in its parameters: solve (JᵀJ)δ = Jᵀr, then x ← x + δ."""
    while True:
        r, J = f.residuals(x), f.jacobian(x)
        delta = solve(J.T @ J, J.T @ r)
        if delta is None:
            return singular_fit()
        x = x + delta
        yield x


@method(name="Levenberg–Marquardt")
def levenberg_marquardt(f: Meter, x: Point) -> Updates:
    """Damp Gauss–Newton's step: solve (JᵀJ/n + λI)δ = Jᵀr/n, then x ← x + δ.

    λ starts at 0.01 and follows Nielsen's rule. It grows, ever faster, until a step lowers the
    loss, and shrinks, at most to a third, when the loss falls as far as predicted.
    """
    damping, identity = 0.01, np.eye(len(f.variables))
    while True:
        r, J = f.residuals(x), f.jacobian(x)
        curvature, pull = J.T @ J / f.size, J.T @ r / f.size
        growth = 2.0
        while True:
            delta = solve(curvature + damping * identity, pull)
            gain = 0.0 if delta is None else gain_ratio(f, x, r, pull, delta, damping)
            if gain > 0:
                break
            damping, growth = damping * growth, 2 * growth
            if damping == np.inf:
                return no_descent()
        x = x + delta
        yield step(x, columns={say("Damping λ"): damping})
        damping = max(damping * max(1 / 3, 1 - (2 * gain - 1) ** 3), 1e-300)


def gain_ratio(f: Meter, x: Point, r: Array, pull: Array, delta: Point, damping: float) -> Any:
    """Return how far the step `delta` lowers the loss, as a share of what was predicted."""
    predicted, loss = np.sum(delta * (damping * delta + pull)), r @ r / f.size
    if not (predicted > 1e-22 * loss and length(x + delta - x) > 0):
        return 0.0
    new_r = f.residuals(x + delta)
    fall = (r - new_r) @ (r + new_r) / f.size
    if max(predicted, abs(fall)) < 1e-11 * loss:
        # So small a fall is lost in rounding, but the slopes at both ends still measure it.
        fall = np.sum(delta * (pull + new_r @ f.jacobian(x + delta) / f.size))
    return fall / predicted


def singular_fit() -> str:
    """The verdict where Gauss–Newton has no step to take."""
    return say(
        "Gauss–Newton has no next step, because JᵀJ is singular here: the data cannot tell some "
        "changes of the parameters apart. Try another start, or Levenberg–Marquardt."
    )
