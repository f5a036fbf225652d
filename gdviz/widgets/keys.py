"""An author's answers and hints, checked and turned into keys for `gdviz.kit.answers.marking`."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from gdviz.kit.answers.marking import Part
from gdviz.kit.formulas import Formula, formula
from gdviz.kit.formulas.names import is_name
from gdviz.kit.text.numbers import number
from gdviz.kit.text.values import plain

DEFAULT_TOLERANCE = 0.005
MOST_PARTS = 20
KINDS = "a number, a sequence, a dict, a formula, gd.between(low, high), or one of choices="


@dataclass(frozen=True)
class Between:
    """An answer that any number in an interval meets."""

    low: float
    high: float
    inclusive: bool

    def __str__(self) -> str:
        opening = "[" if self.inclusive and math.isfinite(self.low) else "("
        closing = "]" if self.inclusive and math.isfinite(self.high) else ")"
        return f"{opening}{number(self.low)}, {number(self.high)}{closing}"


def between(low: float, high: float, inclusive: bool = True) -> Between:
    """Accept any number from `low` to `high`, or that interval itself, such as "0 < α < 1".

    The ends themselves pass unless `inclusive` is false. One of them may be infinite.
    """
    if not (isinstance(low, Real) and isinstance(high, Real) and float(low) < float(high)):
        raise ValueError(f"between needs two numbers, the lower first, not {low!r} and {high!r}")
    if math.isinf(low) and math.isinf(high):
        raise ValueError("between needs at least one finite end")
    return Between(float(low), float(high), inclusive)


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


def part_of(value: Any, tolerance: float | None) -> Part:
    """Return what the marking needs to know of one value."""
    if tolerance is None:
        tolerance = 0 if isinstance(value, Integral) else DEFAULT_TOLERANCE
    if isinstance(value, Between):
        ends = [end if math.isfinite(end) else None for end in (value.low, value.high)]
        return {"ends": ends, "inclusive": value.inclusive, "tolerance": tolerance}
    if isinstance(value, Formula):
        # Whatever a formula does, such as begin or bend, it does near the numbers written in it.
        written = re.findall(r"(?<![\w.])\d+\.?\d*(?:[eE][-+]?\d+)?", value.text)
        reach = max([10, *(3 * float(each) for each in written)])
        return {
            "formula": value.text,
            "variables": value.variables,
            "reach": reach,
            "tolerance": tolerance,
        }
    return {"value": float(value), "tolerance": tolerance}


def as_typed(values: list[Any]) -> str:
    """Write an answer as a learner who copied it from the solution would."""
    texts = [
        value.text
        if isinstance(value, Formula)
        else str(value)
        if isinstance(value, Between)
        else number(value, digits_for(value))
        for value in values
    ]
    return texts[0] if len(texts) == 1 else f"({', '.join(texts)})"


def digits_for(value: object) -> int:
    """Return how many digits to show: all those of a whole number, which is marked exactly."""
    return 17 if isinstance(value, Integral) else 6
