"""Ranges of data, their round numbers, and their place on the page."""

import math
from typing import Any

import numpy as np

from gdviz.kit.text.numbers import BASELINES, SUPERSCRIPTS, number, respell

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


def ticks(span: Range, log: bool, most: int) -> Ticks:
    """Return about `most` round values in `span`, or fewer, each with its label."""
    low, high = span
    if log:
        return _log_ticks(low, high, most)
    step_size = round_step((high - low) / most)
    # Enough digits to tell neighbours apart, and few enough to hide rounding error.
    digits = math.ceil(math.log10(max(abs(low), abs(high)) / step_size)) + 2
    values = _multiples(step_size, low, high)
    if 1e4 <= step_size < 1e8:
        unit, prefix = (1e6, "M") if max(-low, high) >= 1e6 else (1e3, "k")
        return [
            (value, number(value / unit, digits) + prefix if value else "0") for value in values
        ]
    return [(value, number(value, digits)) for value in values]


def _log_ticks(low: float, high: float, most: int) -> Ticks:
    """Return the roundest values of which there are three, over at least half of the axis."""
    first, last = math.log10(low), math.log10(high)
    plain = first > -3.5 and last < 4.5
    for step in range(math.ceil((last - first) / most), 0, -1):
        powers = _multiples(step, first, last)
        if len(powers) > 2:
            return [
                (10.0**power, number(10.0**power) if plain or power == 0 else _power_of_ten(power))
                for power in powers
            ]
    decades = [10.0**power for power in _multiples(1, first - 1, last)]
    choices = [[lead * at for at in decades for lead in leads] for leads in ((1, 3), (1, 2, 5))]
    choices.append(_multiples(round_step((high - low) / 5), low, high))
    for choice in choices:
        values = [at for at in choice if low * 0.999999 <= at <= high * 1.000001]
        if len(values) > 2 and (values[-1] / values[0]) ** 2 >= high / low:
            return [(at, number(at, 12)) for at in values]
    values = [float(spaced((low, high), share, True)) for share in (0.12, 0.5, 0.88)]
    steps = [round_step(at * (last - first) / 5) for at in values]
    values = [round(at / step) * step for at, step in zip(values, steps)]
    return [(at, number(at, 12)) for at in values]


def _power_of_ten(power: float) -> str:
    return "10" + respell(str(round(power)), BASELINES, SUPERSCRIPTS)


def _multiples(step: float, low: float, high: float) -> list[float]:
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
