"""Where a slider's thumb can stand."""

import math
from dataclasses import dataclass
from decimal import ROUND_DOWN, Context, Decimal
from fractions import Fraction

FEWEST_POSITIONS, MOST_POSITIONS = 10, 40


@dataclass(frozen=True)
class Track:
    """A slider's range, and the `step` that its author gave, if any."""

    low: float
    high: float
    step: float | None
    log: bool

    @property
    def count(self) -> float:
        """How many positions the author has given it. Without a step, there is no end to them."""
        if self.step is None:
            return math.inf
        count = int(
            (_decimal(self.high) - _decimal(self.low)) / _decimal(self.step) + Decimal("1e-9")
        )
        # On a log scale, the thumb stands at only a few of a wide range's steps.
        return math.inf if self.log and count >= MOST_POSITIONS else count + 1

    def positions(self, most: int = MOST_POSITIONS) -> list[str]:
        """Return all of the author's positions, or else from 10 to `most`, evenly spread."""
        if self.step and self.count < math.inf:
            return [self._nth(at, self.step) for at in range(int(self.count))]
        strides = self._strides(most)
        return list(dict.fromkeys(self.at(at / strides) for at in range(strides + 1)))

    def at(self, share: float) -> str:
        """Return a setting, with few digits, about this `share` of the way along."""
        low, high = self.low, self.high
        value = low * (high / low) ** share if self.log else low + share * (high - low)
        if self.step:
            steps = min(
                round((value - low) / self.step), math.floor((high - low) / self.step + 1e-9)
            )
            return self._nth(steps, self.step)
        if share in (0, 1):
            return exact(high if share else low)
        size = min(value, high - low) * 10 if self.log else high - low
        return exact(min(max(round(value, 3 - math.floor(math.log10(size))), low), high))

    def attributes(self, value: float, most: int | None) -> str:
        """Return those of an `<input type="range">`, with at most `most` positions if it is set."""
        low, high = self.low, self.high
        ends = [math.log10(max(each, low)) for each in (low, high, value)] if self.log else []
        first, last, at = ends or (low, high, value)
        step: object = "any" if self.log else self.step or _notch(low, high)
        if most and self.count == math.inf:
            # Rounded down, or the last position would lie past the end.
            step = Context(12, ROUND_DOWN).divide(_decimal(last - first), self._strides(most))
        elif self.step and not self.log:
            # A browser counts in decimals, where eight steps of π/4 may just overshoot 2π.
            length = Decimal(str(high)) - Decimal(str(low))
            widest = Context(17, ROUND_DOWN).divide(length, max(int(self.count) - 1, 1))
            step = widest if widest < Decimal(str(self.step)) else step
        attributes = f'min="{first}" max="{last}" step="{step}" value="{at}"'
        return attributes + (f' data-log="{low} {high} {self.step or 0}"' if self.log else "")

    def _nth(self, count: int, step: float) -> str:
        value = float(_decimal(self.low) + count * _decimal(step)) if count else self.low
        return exact(min(value, self.high))

    def _strides(self, most: int) -> int:
        """Divide the range into as many strides as may be, by a round step if there is one."""
        length = _decimal(math.log10(self.high / self.low) if self.log else self.high - self.low)
        counts = range(most - 1, max(FEWEST_POSITIONS - 1, most // 2) - 1, -1)
        return min(counts, key=lambda count: len((length / count).normalize().as_tuple().digits))


def exact(value: float) -> str:
    """Write a number so that reading it gives the same float: 2/11 rather than its 17 digits."""
    decimal = repr(float(value)).removesuffix(".0")
    fraction = Fraction(float(value)).limit_denominator(1000)
    return str(fraction) if len(decimal) > 12 and float(fraction) == value else decimal


def _decimal(value: float) -> Decimal:
    return Decimal(f"{value:.15g}")


def _notch(low: float, high: float) -> float:
    """Choose a round step that gives the thumb at least 100 places, `low` among them."""
    power = math.floor(math.log10((high - low) / 100))
    steps = [float(f"{digit}e{at}") for at in (power, power - 1) for digit in (5, 2, 1)]
    fine = [step for step in steps if step <= (high - low) / 100]
    return next((step for step in fine if math.isclose(low / step, round(low / step))), fine[0])
