"""Checks on the numbers that authors and learners pass in."""

import math
from typing import Any

from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import number
from gdviz.kit.text.values import is_vector


def as_number(value: Any) -> float:
    """Return `value` as a float, or NaN if it is not a single number."""
    if isinstance(value, str) or is_vector(value):
        return math.nan
    try:
        return float(value)
    except TypeError:
        return math.nan


def require(holds: bool, name: str, value: Any, wanted: str) -> None:
    """Unless `holds`, refuse the argument `name`, saying what is `wanted` instead."""
    if holds:
        return
    given = as_number(value)
    message = say("{name} must be {wanted}.", name=name, wanted=wanted)
    if not math.isnan(given):
        message += " " + say("It is {value}.", value=number(given))
    raise ValueError(message)


def check_positive(name: str, value: Any) -> None:
    """Refuse anything but a finite number above 0."""
    require(0 < as_number(value) < math.inf, name, value, say("a positive number, such as 0.1"))


def check_not_negative(name: str, value: Any) -> None:
    """Refuse anything but a finite number from 0 up."""
    require(0 <= as_number(value) < math.inf, name, value, say("0 or a positive number"))


def check_fraction(name: str, value: Any) -> None:
    """Refuse anything outside [0, 1)."""
    require(0 <= as_number(value) < 1, name, value, say("at least 0 and below 1, such as 0.9"))


def check_whole(name: str, value: Any, low: float, high: float) -> None:
    """Refuse anything but a whole number from `low` to `high`."""
    given = as_number(value)
    if not (low <= given <= high and given % 1 == 0):
        wanted = say("a whole number from {low} to {high}", low=number(low), high=number(high))
        require(False, name, value, wanted)
