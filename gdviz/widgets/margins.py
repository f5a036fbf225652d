"""How near a typed number must come to each number of a key, and which of those are zero."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral, Rational, Real
from typing import Any

from gdviz.kit.answers.keys import DEFAULT_TOLERANCE

#: A computed number below this could be a true one, or a zero with rounding error.
TINY = 1e-6
#: The share of the way to a rival value that a margin may span: by default, and at most.
USUAL_SHARE, LARGEST_SHARE = 0.2, 0.49
#: The share that needs no excuse. At a fifth, a 90% confidence interval would pass for a 95% one.
FREE_SHARE = 0.05


@dataclass(frozen=True)
class Leeway:
    """The relative `tolerance` or the absolute `within` that an author gave, if either."""

    tolerance: float | None = None
    within: float | None = None

    @property
    def is_given(self) -> bool:
        return self.tolerance is not None or self.within is not None

    def margin(self, value: Any, others: Sequence[Any]) -> float:
        """Return how far from `value` an answer may be, so that it is none of the `others`."""
        if self.within is not None:
            margin = self.within
        elif self.tolerance is not None:
            margin = self.tolerance * abs(value)
        else:
            margin = 0 if isinstance(value, Integral) else DEFAULT_TOLERANCE * abs(value)
        gaps = [abs(other - value) for other in others if not _are_one(value, other)]
        limits = [LARGEST_SHARE * gap if self.is_given else _room(value, gap) for gap in gaps]
        return float(min([margin, *limits]))

    def settled(self, value: Any, others: Sequence[Any]) -> Any:
        """Return a computed `value` as zero if it is rounding noise, and anything else as it is."""
        scale = max((abs(other) for other in others), default=0)
        if not is_doubtful(value, scale):
            return value
        if self.within is not None:
            return 0.0 if abs(value) <= self.within else value
        # Rounding leaves an error near 1e-16 of the scale. Far below that is another quantity.
        is_noise = 1e-18 * min(scale, 1) <= abs(value) <= min(1e-13 * scale, 1e-9)
        return 0.0 if is_noise else value


def leeway(tolerance: Any, within: Any) -> Leeway:
    """Check the `tolerance` and `within` of a question."""
    if tolerance is not None and within is not None:
        raise ValueError("give tolerance=, which is relative, or within=, which is not; not both")
    if tolerance is not None and not (isinstance(tolerance, Real) and 0 <= float(tolerance) < 1):
        raise ValueError(
            f"tolerance is relative, from 0 to below 1, not {tolerance!r}. "
            "For a distance, give within="
        )
    if within is not None and not (isinstance(within, Real) and 0 <= float(within) < math.inf):
        raise ValueError(f"within is a distance, from 0 upwards, not {within!r}")
    return Leeway(*(None if each is None else float(each) for each in (tolerance, within)))


def is_doubtful(value: Any, scale: float = 0) -> bool:
    """Say whether `value` is computed, and tiny or like a rounding error in a number of `scale`."""
    size = abs(float(value)) if isinstance(value, Real) else 0
    return (
        size > 0
        and (size < TINY or 1e-17 * scale < size < 1e-15 * scale)
        and not _is_written(value)
    )


def _room(value: Any, gap: float) -> float:
    """Return the default margin beside a rival: a narrow one, widened to let a rounding pass."""
    errors = [abs(float(f"{float(value):.{digits}g}") - value) for digits in range(1, 18)]
    widest = USUAL_SHARE * gap
    rounding = max((error for error in errors if error <= widest), default=0)
    return float(min(widest, max(FREE_SHARE * gap, 1.25 * rounding)))


def _is_written(value: Any) -> bool:
    """Say whether `value` has few digits, as 550 * 1e-9 and the constants of physics have."""
    return isinstance(value, Rational) or math.isclose(value, float(f"{value:.11g}"), rel_tol=1e-15)


def _are_one(a: Any, b: Any) -> bool:
    """Say whether two numbers differ only as the coordinates of a computed (1, 1) do."""
    exact = (_is_written(a) and _is_written(b)) or abs(a - b) > 1e-3  # No solver is that far off.
    return math.isclose(a, b, rel_tol=1e-14 if exact else TINY)
