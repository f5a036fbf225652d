"""Round values along an axis."""

import math

from gdviz.kit.figures.log_ticks import log_ticks
from gdviz.kit.figures.scales import Range, Ticks, multiples, round_step
from gdviz.kit.text.numbers import number


def ticks(span: Range, log: bool, most: int) -> Ticks:
    """Return about `most` round values in `span`, or fewer, each with its label."""
    low, high = span
    if log:
        return log_ticks(low, high, most)
    step_size = round_step((high - low) / most)
    # Enough digits to tell neighbours apart, and few enough to hide rounding error.
    digits = math.ceil(math.log10(max(abs(low), abs(high)) / step_size)) + 2
    values = multiples(step_size, low, high)
    if 1e4 <= step_size < 1e8:
        unit, prefix = (1e6, "M") if max(-low, high) >= 1e6 else (1e3, "k")
        return [
            (value, number(value / unit, digits) + prefix if value else "0") for value in values
        ]
    return [(value, number(value, digits)) for value in values]
