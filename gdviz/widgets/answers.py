"""The values that an author may give as an answer, checked, and written out again."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from gdviz.kit.formulas import Formula, formula
from gdviz.kit.formulas.names import is_name
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import number, number_tex
from gdviz.kit.text.values import plain

DIGITS_SHOWN = 6
MOST_PARTS = 20
KINDS = "a number, a sequence, a dict, a formula, gd.between(low, high), or one of choices="


@dataclass(frozen=True)
class Between:
    """An interval. Each end is `closed` or not, or None where the author did not say."""

    low: float
    high: float
    closed: tuple[bool | None, bool | None]
    as_interval: bool

    def written(self, digits: int) -> str:
        opening = "[" if self.closed[0] is not False and math.isfinite(self.low) else "("
        closing = "]" if self.closed[1] is not False and math.isfinite(self.high) else ")"
        return f"{opening}{number(self.low, digits)}, {number(self.high, digits)}{closing}"

    def __str__(self) -> str:
        return self.written(DIGITS_SHOWN)


def between(
    low: float,
    high: float,
    inclusive: bool | tuple[bool, bool] | None = None,
    as_interval: bool = False,
) -> Between:
    """Accept any number from `low` to `high`, or that interval itself, such as "0 < α < 1".

    One end may be infinite. The ends pass unless `inclusive` is false, or a pair that is false for
    one; where it is given, a typed interval must be open or closed to match. With `as_interval`,
    one number is no answer.
    """
    if not (isinstance(low, Real) and isinstance(high, Real) and float(low) < float(high)):
        raise ValueError(f"between needs two numbers, the lower first, not {low!r} and {high!r}")
    if math.isinf(low) and math.isinf(high):
        raise ValueError("between needs at least one finite end")
    closed = as_lists(inclusive)
    closed = closed if isinstance(closed, list) else [closed, closed]
    if len(closed) != 2 or any(each not in (True, False, None) for each in closed):
        raise ValueError(f"inclusive must be True, False or a pair of those, not {inclusive!r}")
    first, last = (None if each is None else bool(each) for each in closed)
    return Between(float(low), float(high), (first, last), as_interval)


def as_lists(value: Any) -> Any:
    """Return NumPy's and pandas's values as Python's, and any sequence as a list."""
    value = plain(value)
    is_sequence = isinstance(value, Sequence) and not isinstance(value, str | bytes)
    return [as_lists(each) for each in value] if is_sequence else value


def names_of(answer: Any) -> list[str]:
    """Return the keys of an answer that is a dict, by which a learner may give its values."""
    names = list(answer) if isinstance(answer, Mapping) else []
    if not all(isinstance(name, str) and is_name(name) for name in names):
        raise ValueError(f'the keys of an answer must be names, such as "w" or "b1", not {names}')
    return names


def values_of(answer: Any, role: str) -> list[Any]:
    """Return the numbers, formulas or interval in an answer. `role` names it in errors."""
    answer = as_lists(answer)
    if isinstance(answer, Between):
        return [answer]
    values = answer if isinstance(answer, list) else [answer]
    if not 0 < len(values) <= MOST_PARTS:
        raise ValueError(f"{role} must have from 1 to {MOST_PARTS} values, not {len(values)}")
    for value in values:
        if isinstance(value, bool) or not isinstance(value, Real | str | Formula):
            raise TypeError(f"{role} must be {KINDS}, not {answer!r}")
        if isinstance(value, Real) and not math.isfinite(value):
            raise ValueError(f"{role} must be finite, not {answer!r}")
    try:
        return [formula(value) if isinstance(value, str) else value for value in values]
    except ValueError as error:
        advice = "For an answer in words, give choices="
        raise ValueError(f"{role} is text, so it must be a formula: {error}\n{advice}") from None


def as_typed(values: Sequence[Any], digits: int) -> str:
    """Write an answer as a learner who copied it from the solution would."""
    texts = [
        value.text
        if isinstance(value, Formula)
        else value.written(digits)
        if isinstance(value, Between)
        else number(value, _digits_for(value, digits))
        for value in values
    ]
    return texts[0] if len(texts) == 1 else f"({', '.join(texts)})"


def as_markdown(
    values: Sequence[Any], names: Sequence[str] = (), digits: int = DIGITS_SHOWN
) -> str:
    """Write an answer for the Solution box."""
    if names:
        pairs = zip(names, values)
        return ", ".join(f"{name} = {as_markdown([value], (), digits)}" for name, value in pairs)
    if isinstance(values[0], Between) and not values[0].as_interval:
        return say("any number in {interval}", interval=values[0].written(digits))
    if not any(isinstance(value, Formula) for value in values):
        return as_typed(values, digits)
    tex = ", ".join(
        value.tex if isinstance(value, Formula) else number_tex(value, _digits_for(value, digits))
        for value in values
    )
    return f"${tex}$" if len(values) == 1 else rf"$\left({tex}\right)$"


def _digits_for(value: object, digits: int) -> int:
    """Return how many digits to show: all those of a whole number, which is marked exactly."""
    return 17 if isinstance(value, Integral) else digits
