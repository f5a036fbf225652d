"""An author's answers and hints as keys for `gdviz.kit.answers.marking`, checked against it."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Real
from textwrap import shorten
from typing import Any

from gdviz.kit.answers.keys import End, Key, Part
from gdviz.kit.answers.marking import is_right
from gdviz.kit.formulas import Formula, formula
from gdviz.widgets.answers import DIGITS_SHOWN, Between, as_typed, values_of
from gdviz.widgets.margins import Leeway, is_doubtful

#: Any more would be rounding error, which no learner could work out.
MOST_DIGITS = 12


def settled(values: list[Any], leeway: Leeway) -> list[Any]:
    """Return an answer with its rounding noise as zero, or refuse it if that is in doubt."""
    values = _without_noise(values, _numbers(values), leeway)
    texts = " ".join(value.text for value in values if isinstance(value, Formula))
    in_formulas = [float(each) for each in re.findall(r"\d+\.\d+(?:e-\d+)?", texts)]
    scale = max(map(abs, _numbers(values)), default=0)
    for value in _numbers(values) + in_formulas:
        if is_doubtful(value, scale) and not leeway.is_given:
            raise ValueError(
                f"the answer has {value!r}, which could be a true small number or a zero with "
                "rounding error. If it is a true number, give tolerance=0.005. If it is zero, say "
                "how near an answer must be, as in within=1e-6"
            )
    return values


def hinted(wrong: Any, right: list[Any], leeway: Leeway) -> list[Any]:
    """Return the values of a wrong answer, each of the same kind as the right one's."""
    role = f"the hinted answer {wrong!r}"
    values = values_of(wrong, role)
    if len(values) != len(right):
        raise ValueError(f"{role} must have {len(right)} value(s), like the answer")
    for index, (value, model) in enumerate(zip(values, right)):
        if isinstance(model, Formula) and isinstance(value, Real):
            values[index] = formula(str(value))
        elif isinstance(model, Formula) != isinstance(value, Formula):
            kind = "a formula" if isinstance(model, Formula) else "a number"
            raise TypeError(f"{role} could never be given, as the answer is {kind}")
    return _without_noise(values, _numbers(values + right), leeway)


def key_of(right: list[Any], wrong: list[list[Any]], names: list[str], leeway: Leeway) -> Key:
    """Return the key of an answer, whose hints are numbered as `wrong` is."""
    key: Key = {
        "right": parts_of(right, leeway),
        "wrong": [
            {"hint": index, "parts": parts_of(values, leeway)} for index, values in enumerate(wrong)
        ],
    }
    if names:
        key["names"] = names
    return key


def parts_of(values: Sequence[Any], leeway: Leeway) -> list[Part]:
    """Return what the marking needs to know of each value."""
    return [_part(value, _numbers(values), leeway) for value in values]


def passes(values: Sequence[Any], key: Key, digits: int = 17) -> bool:
    """Say whether a learner who typed these values would be told that they are right."""
    return is_right(as_typed(values, digits), key)


def digits_to_show(right: list[Any], key: Key) -> int:
    """Return how many digits the Solution box needs for its own answer to pass."""
    for digits in range(DIGITS_SHOWN, MOST_DIGITS + 1):
        if passes(right, key, digits):
            return digits
    remedy = (
        "the formula has a value at too few points to compare"
        if any(isinstance(value, Formula) for value in right)
        else "give a wider tolerance, or round the answer"
    )
    typed = as_typed(right, MOST_DIGITS)
    raise ValueError(f"the answer shown, {typed}, would not pass its own marking: {remedy}")


def check_hints(wrong: Mapping[Any, list[Any]], key: Key, text: str) -> None:
    """Refuse a question that would call one of its own foreseen mistakes correct."""
    for given, values in wrong.items():
        is_range = isinstance(values[0], Between)
        if _intrudes(values[0], key["right"][0]) if is_range else passes(values, key):
            name = str(given) if isinstance(given, Real | Between) else repr(given)
            raise ValueError(
                f'in "{shorten(text, 160)}", the hinted answer {name} would be marked correct. '
                "Change the question's numbers so that the mistake shows, or tighten the tolerance"
            )


def _intrudes(hint: Between, right: Part) -> bool:
    """Say whether some of a hinted range passes. One around the answer means "all else here"."""
    if "ends" in right:
        if right.get("as_interval"):
            return passes([hint], {"right": [right], "wrong": []})
        ends = zip(right["ends"], [-math.inf, math.inf])
        low, high = (endless if end is None else end["value"] for end, endless in ends)
        margin = 0.0
    else:
        low, high, margin = right["value"], right["value"], right["within"]
    overlaps = hint.low < high + margin and low - margin < hint.high
    surrounds = hint.low <= low and high <= hint.high and (hint.low, hint.high) != (low, high)
    return overlaps and not surrounds


def _numbers(values: Sequence[Any]) -> list[Any]:
    """Return the values that are numbers, and the finite ends of those that are intervals."""
    spread = [[each.low, each.high] if isinstance(each, Between) else [each] for each in values]
    return [x for some in spread for x in some if isinstance(x, Real) and math.isfinite(x)]


def _without_noise(values: list[Any], beside: list[Any], leeway: Leeway) -> list[Any]:
    def settle(value: Any) -> Any:
        if isinstance(value, Between):
            return replace(value, low=settle(value.low), high=settle(value.high))
        return leeway.settled(value, beside)

    return [settle(value) for value in values]


def _part(value: Any, others: list[Any], leeway: Leeway) -> Part:
    if isinstance(value, Between):
        ends: list[End | None] = [
            {"value": end, "within": leeway.margin(end, others), "closed": closed}
            if math.isfinite(end)
            else None
            for end, closed in zip((value.low, value.high), value.closed)
        ]
        return {"ends": ends, "as_interval": value.as_interval}
    if not isinstance(value, Formula):
        return {"value": float(value), "within": leeway.margin(value, others)}
    part: Part = {"formula": value.text, "variables": value.variables}
    if leeway.tolerance is not None:
        part["tolerance"] = leeway.tolerance
    if leeway.within is not None:
        part["within"] = leeway.within
    return part
