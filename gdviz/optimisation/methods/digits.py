"""Whether a search has found a tiny coordinate's digits, or has only come near 0."""

from gdviz.optimisation.objective import Objective
from gdviz.optimisation.vectors import point

#: A verdict shows six digits, of which the last must round rightly.
DIGITS = 1e-7
#: A coordinate this many powers of ten below the search's error counts as 0.
DECADES = 30


def digits_hold(f: Objective, x: list[float], error: float) -> bool:
    """Whether each coordinate of x, which is known to within `error`, has its digits or is 0.

    0 has no digits to find. It is the answer unless the loss falls from there, and falls the same
    way wherever, within their error, the other coordinates lie.
    """

    def loss(at: list[float], axis: int, move: float) -> float:
        return f(point([value + move * (each == axis) for each, value in enumerate(at)]))

    def falls(at: list[float], axis: int, side: int) -> bool:
        here = loss(at, axis, 0)
        moves = [error / 10**power for power in range(DECADES)]
        moves = [move for move in moves if move > DIGITS * abs(at[axis])]
        return any(loss(at, axis, side * move) < here - 1e-14 * abs(here) for move in moves)

    axes = range(len(x))
    loose = [axis for axis in axes if falls(x, axis, -1) or falls(x, axis, 1)]
    if any(abs(x[axis]) > 100 * error for axis in loose):
        return False
    zeroed = [0.0 if axis in loose else x[axis] for axis in axes]
    places = [zeroed] + [
        [value + side * 10 * error * (each == axis) for each, value in enumerate(zeroed)]
        for axis in axes
        for side in (-1, 1)
        if axis not in loose
    ]
    return not any(
        all(falls(at, axis, side) for at in places) for axis in loose for side in (-1, 1)
    )
