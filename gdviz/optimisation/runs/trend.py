"""Where a run that ran out of steps was heading."""

from typing import TYPE_CHECKING

from gdviz.optimisation.objective import losses_at
from gdviz.optimisation.vectors import Point, eigenvalues, length, point, vector

if TYPE_CHECKING:
    from gdviz.optimisation.runs.run import Run, Step

LONGEST_CYCLE = 16
# Up to this much work, a Hessian's eigenvalues are worth finding unasked.
CHEAP = 10_000


def trend(run: "Run") -> str:
    """Return "cycle", "growth", "unbounded", "falling", "converging", "still" or "unsettled"."""
    # A simplex goes on shrinking while its best corner, which is x, stands still.
    if run.steps == 0 or not run.method.uses_gradient:
        return "converging"
    # Trembling in the last digits, of x or of the loss that a line search reads, is standing still.
    count = 0 if run.noisy else period(run.recent)
    reach = max([length(point(x) - run.x) for x in run.recent[-max(count, 3) :]])
    if run.steps > 1 and reach <= 1e-12 * length(run.x):
        return "still"
    if count > 0:
        return "cycle" if reach > 1e-6 * length(run.x - run.history[0].x) else "still"

    steps = _spaced(run)
    losses = losses_at(run.f, [step.coordinates for step in steps])
    # The loss's change for each update, over the last quarter of the run.
    changes = [
        (losses[i] - losses[i - 1]) / (steps[i].iteration - steps[i - 1].iteration)
        for i in range(max(1, len(steps) - max(4, len(steps) // 4)), len(steps))
    ]
    half = len(losses) // 2
    if len(changes) > 2 and losses[-1] > losses[0]:
        if run.noisy:  # Sampled gradients grow by fits and starts, if they grow at all.
            growing = min(losses[-3:]) > 1000 * abs(losses[0]) and max(losses[-2:]) > losses[half]
        else:
            recently = losses[-1] - losses[-1 - len(changes)]
            rising = losses[-1] == max(losses) and recently > (losses[-1] - losses[0]) / 10
            growing = rising and _grows_steadily(run, changes)
        if growing:
            return "growth"
    if max(changes) < 0 and len(changes) > 2 and changes[-1] <= changes[1] * (1 - 1e-9):
        return "unbounded" if is_far_out(run) and changes[-1] < 2 * changes[1] else "falling"
    calmer = half > 5 and _spread(losses[-5:]) < _spread(losses[half - 2 : half + 3]) / 2
    easing = max(changes) <= 0 or (calmer and losses[-1] < losses[0])
    return "converging" if easing and not _overshoots(run) else "unsettled"


def period(points: list[list[float]]) -> int:
    """Return the length of the cycle that `points` end in, or 0 if they do not."""
    latest = [vector(x) for x in reversed(points)]
    for count in range(2, min(len(latest) // 2, LONGEST_CYCLE) + 1):
        reach = max([length(x - latest[0]) for x in latest[:count]])
        drift = max([length(latest[i] - latest[i + count]) for i in range(count)])
        if drift < 1e-6 * reach:
            return count
    return 0


def is_gradient_step(run: "Run", before: list[float], after: list[float]) -> bool:
    """Whether the move between two points was the method's rate times the gradient."""
    move = point(before) - point(after)
    plain = (run.method.rate or 0) * run.f.gradient(point(before))
    return length(move - plain) <= 1e-6 * length(move)


def excessive_curvature(run: "Run", x: Point) -> float:
    """Return the Hessian's λmax at x if the method's rate is not below 2/λmax, and otherwise 0."""
    curvature = eigenvalues(run.f.hessian(x))[-1]
    return curvature if (run.method.rate or 0) * curvature >= 2 - 1e-9 else 0


def is_far_out(run: "Run") -> bool:
    """Whether the run ended a million times further out than it began."""
    return length(run.x) > 1e6 * (1 + length(run.history[0].x))


def _spaced(run: "Run") -> list["Step"]:
    """Pick about 32 steps, first and last included. Even gaps see one side of a zigzag."""
    gap = 1 if run.steps < 12 else 2 * (1 + run.steps // 64)
    picked = [run.history[-1]]
    for step in reversed(run.history):
        if step.iteration == 0 or step.iteration <= picked[-1].iteration - gap:
            picked.append(step)
    return picked[::-1]


def _grows_steadily(run: "Run", changes: list[float]) -> bool:
    # Growth that dies away is the approach to a cycle.
    if not (min(changes) > 0 and changes[-1] > changes[0] / 2):
        return False
    if is_gradient_step(run, run.recent[-2], run.recent[-1]):
        return True
    # Momentum can climb for a while and still converge, but such a climb keeps slackening.
    early, late = changes[1] / changes[0] - 1, changes[-1] / changes[-2] - 1
    first_move = length(run.history[1].x - run.history[0].x)
    return late > 0.85 * early > 0 or length(run.x - run.history[0].x) > 1000 * first_move


def _overshoots(run: "Run") -> bool:
    """Whether gradient steps are unstable in one direction, which a falling loss can hide."""
    if run.noisy or run.method.rate is None or run.f.size * len(run.f.variables) ** 3 > CHEAP:
        return False
    before, after = run.recent[-2], run.recent[-1]
    middle = (point(before) + point(after)) / 2
    return excessive_curvature(run, middle) > 0 and is_gradient_step(run, before, after)


def _spread(values: list[float]) -> float:
    return max(values) - min(values)
