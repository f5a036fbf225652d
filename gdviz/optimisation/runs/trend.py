"""Where a run that ran out of steps was heading."""

from gdviz.optimisation.objective import losses_at
from gdviz.optimisation.record import Record, State, Trend
from gdviz.optimisation.vectors import Point, eigenvalues, length, point, unit_diagonal

LONGEST_CYCLE = 16
#: Up to this much work, a Hessian's eigenvalues are worth finding unasked.
CHEAP = 10_000
#: A move of this share of x is only trembling in its last digits.
TREMBLE = 1e-12
#: Two moves that differ by this share are the same move.
SAME_MOVE = 1e-6
#: Two computed numbers that differ by this share are the same number.
ROUNDING = 1e-9
#: A run that ends this many times further out than it began has run away.
FAR_OUT = 1e6
#: A loss or a move that has grown this many times is not about to come back.
BLOWN_UP = 1000
#: A climb is still going if its last quarter made this share of it.
STILL_CLIMBING = 0.1
#: A climb is not slackening if it keeps this share of its early acceleration.
UNSLACKENED = 0.85
#: About this many steps stand for the run. One shorter than SHORT_RUN is read whole.
SAMPLES, SHORT_RUN = 32, 12
#: The trend is read from the last quarter of those, and from at least this many.
FEWEST_CHANGES = 4
#: How much the loss jitters is judged on this many steps in a row.
WINDOW = 5


def trend(run: Record) -> Trend:
    """Judge the run by its last points and a sample of its losses."""
    # A simplex goes on shrinking while its best corner, which is x, stands still.
    if run.steps == 0 or not run.method.uses_gradient:
        return "converging"
    # Trembling in the last digits, of x or of the loss that a line search reads, is standing still.
    count = 0 if run.noisy else period(run.recent)
    reach = max([length(point(x) - run.x) for x in run.recent[-max(count, 3) :]])
    if run.steps > 1 and reach <= TREMBLE * length(run.x):
        return "still"
    if count > 0:
        return "cycle" if reach > SAME_MOVE * length(run.x - run.history[0].x) else "still"

    steps = _spaced(run)
    losses = losses_at(run.f, [step.coordinates for step in steps])
    # The loss's change for each update, over the last quarter of the run.
    changes = [
        (losses[i] - losses[i - 1]) / (steps[i].iteration - steps[i - 1].iteration)
        for i in range(max(1, len(steps) - max(FEWEST_CHANGES, len(steps) // 4)), len(steps))
    ]
    if len(changes) > 2 and losses[-1] > losses[0] and _is_growing(run, losses, changes):
        return "growth"
    if max(changes) < 0 and len(changes) > 2 and changes[-1] <= changes[1] * (1 - ROUNDING):
        return "unbounded" if is_far_out(run) and changes[-1] < 2 * changes[1] else "falling"
    easing = max(changes) <= 0 or (_is_calmer(losses) and losses[-1] < losses[0])
    return "converging" if easing and not _overshoots(run) else "unsettled"


def period(points: list[list[float]]) -> int:
    """Return the length of the cycle that `points` end in, or 0 if they do not."""
    latest = [point(x) for x in points[-2 * LONGEST_CYCLE :][::-1]]
    reach = 0.0
    for count in range(1, len(latest) // 2 + 1):
        limit, gap = SAME_MOVE * reach, length(latest[count] - latest[0])
        if gap < limit and all(
            length(a - b) < limit for a, b in zip(latest[:count], latest[count:])
        ):
            return count
        reach = max(reach, gap)
    return 0


def is_gradient_step(run: Record, before: list[float], after: list[float]) -> bool:
    """Whether the move between two points was the method's rate times the gradient."""
    move = point(before) - point(after)
    plain = (run.method.rate or 0) * run.f.gradient(point(before))
    return length(move - plain) <= SAME_MOVE * length(move)


def excessive_curvature(run: Record, x: Point) -> float:
    """Return the Hessian's λmax at x if the method's rate is not below 2/λmax, and otherwise 0."""
    curvature = eigenvalues(run.f.hessian(x))[-1]
    return curvature if (run.method.rate or 0) * curvature >= 2 - ROUNDING else 0


def is_saddle_shaped(run: Record) -> bool:
    """Whether the loss curves both up and down where the run ended, if that is cheap to tell."""
    if len(run.f.variables) == 1 or not _is_cheap(run):
        return False
    bends = eigenvalues(unit_diagonal(run.f.hessian(run.x))[0])
    # Beside the floor of a curved valley, it curves down a little.
    return bends[0] < -1e-3 * bends[-1] < 0


def is_far_out(run: Record) -> bool:
    """Whether the run ended far further out than it began."""
    return length(run.x) > FAR_OUT * (1 + length(run.history[0].x))


def _spaced(run: Record) -> list[State]:
    """Pick about SAMPLES steps, first and last included. Even gaps see one side of a zigzag."""
    gap = 1 if run.steps < SHORT_RUN else 2 * (1 + run.steps // (2 * SAMPLES))
    picked = [run.history[-1]]
    for step in reversed(run.history):
        if step.iteration == 0 or step.iteration <= picked[-1].iteration - gap:
            picked.append(step)
    return picked[::-1]


def _is_growing(run: Record, losses: list[float], changes: list[float]) -> bool:
    if run.noisy:  # Sampled gradients grow by fits and starts, if they grow at all.
        halfway = losses[len(losses) // 2]
        return min(losses[-3:]) > BLOWN_UP * abs(losses[0]) and max(losses[-2:]) > halfway
    recently = losses[-1] - losses[-1 - len(changes)]
    rising = losses[-1] == max(losses) and recently > STILL_CLIMBING * (losses[-1] - losses[0])
    return rising and _grows_steadily(run, changes)


def _is_calmer(losses: list[float]) -> bool:
    """Whether the loss jitters half as much at the end as it did halfway."""
    half = len(losses) // 2
    halfway = losses[half - WINDOW // 2 :][:WINDOW]
    return half > WINDOW and _spread(losses[-WINDOW:]) < _spread(halfway) / 2


def _grows_steadily(run: Record, changes: list[float]) -> bool:
    # Growth that dies away is the approach to a cycle.
    if not (min(changes) > 0 and changes[-1] > changes[0] / 2):
        return False
    if is_gradient_step(run, run.recent[-2], run.recent[-1]):
        return True
    # Momentum can climb for a while and still converge, but such a climb keeps slackening.
    early, late = changes[1] / changes[0] - 1, changes[-1] / changes[-2] - 1
    first_move = length(run.history[1].x - run.history[0].x)
    return (
        late > UNSLACKENED * early > 0 or length(run.x - run.history[0].x) > BLOWN_UP * first_move
    )


def _overshoots(run: Record) -> bool:
    """Whether gradient steps are unstable in one direction, which a falling loss can hide."""
    if run.noisy or run.method.rate is None or not _is_cheap(run):
        return False
    before, after = run.recent[-2], run.recent[-1]
    middle = (point(before) + point(after)) / 2
    return excessive_curvature(run, middle) > 0 and is_gradient_step(run, before, after)


def _is_cheap(run: Record) -> bool:
    return run.f.size * len(run.f.variables) ** 3 <= CHEAP


def _spread(values: list[float]) -> float:
    return max(values) - min(values)
