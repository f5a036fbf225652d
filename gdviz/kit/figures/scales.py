"""Ranges of data, their round numbers, and their place on the page."""

import math
from typing import Any

import numpy as np

Range = tuple[float, float]
#: Values on an axis, each with its label.
Ticks = list[tuple[float, str]]


class Scale:
    """Maps the values from `low` to `high` onto the positions from `start` to `end`."""

    def __init__(self, span: Range, start: float, end: float, log: bool) -> None:
        self.low, self.high = span
        self.span, self.log = span, log
        low, high = (math.log10(self.low), math.log10(self.high)) if log else span
        self.slope = (end - start) / (high - low)
        self.origin = low
        self.start, self.end = start, end

    def place(self, value: Any) -> Any:
        """Return the position of a value, or of each in an array."""
        if self.log:
            value = np.log10(np.maximum(value, 1e-300))
        return self.start + (value - self.origin) * self.slope


def spaced(span: Range, shares: Any, log: bool) -> Any:
    """Return the values that are these `shares` of the way along an axis."""
    low, high = span
    if log:
        return np.exp(math.log(low) + shares * (math.log(high) - math.log(low)))
    return low + shares * (high - low)


def round_step(rough: float) -> float:
    """Return the first of 1, 2, 5, 10, 20, … times a power of ten that reaches `rough`."""
    power = 10.0 ** math.floor(math.log10(rough))
    return min([power * factor for factor in (1, 2, 5, 10) if power * factor >= rough * 0.999999])


def multiples(step: float, low: float, high: float) -> list[float]:
    """Return those of `step` from `low` to `high`."""
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return [count * step for count in range(first, last + 1)]


def around(values: list[float], margin: float = 0.06, log: bool = False) -> Range:
    """Return a range with room to spare around `values`, leaving out those it cannot show."""
    usable = [float(value) for value in values if abs(value) < 1e150 and (value > 0 or not log)]
    low, high = (min(usable), max(usable)) if usable else (1.0, 1.0)
    if log:
        spare = max(high / max(low, 1e-150), 10.0) ** margin
        return max(low, 1e-150) / spare, max(high, 1e-150) * spare
    if high - low <= 1e-9 * max(abs(low), abs(high), 1e-100):
        spare = max(1.0, abs(low) / 2)
    else:
        spare = margin * (high - low)
    return low - spare, high + spare


def rounded_out(span: Range) -> Range:
    """Widen `span` to round ends, so that a small change of settings leaves the window still."""
    step = round_step((span[1] - span[0]) / 16)
    return math.floor(span[0] / step) * step, math.ceil(span[1] / step) * step
