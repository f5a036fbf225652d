"""Marking a typed answer against a key. A key is plain data, so that a page can carry it."""

import math
from typing import Any, NotRequired, TypedDict

import numpy as np

from gdviz.kit.answers.reading import is_interval, read_interval, read_parts
from gdviz.kit.formulas import Formula, formula
from gdviz.kit.formulas.typed import read_number
from gdviz.kit.text.labels import say

#: A key smaller than this is zero but for rounding, so 0 passes.
NEARLY_ZERO = 1e-6
#: Keeps an answer on the very bound of its tolerance inside it.
ROUNDING = 1e-15
SAMPLES = 500
FEWEST_SAMPLES = 5


class Part(TypedDict, total=False):
    """One value of an answer, with its relative `tolerance`.

    It is a `value`; a `formula` in `variables`, compared up to `reach` from zero; or an interval
    with `ends`, where None is infinite.
    """

    tolerance: float
    value: float
    formula: str
    variables: list[str]
    reach: float
    ends: list[float | None]
    inclusive: bool


class Wrong(TypedDict):
    """A wrong answer that earns the hint with this number."""

    hint: int
    parts: list[Part]


class Key(TypedDict):
    """The right answer, the wrong ones that are foreseen, and what their parts are called."""

    names: NotRequired[list[str]]
    right: list[Part]
    wrong: list[Wrong]


class Mark(TypedDict):
    """An `outcome` of "correct", "wrong" or "unread", what to say of it, and the hint earned."""

    outcome: str
    message: str
    hint: int | None


def mark(typed: str, key: Key) -> Mark:
    """Mark what a learner typed. The right answer beats a hint, and an earlier hint a later."""
    right = key["right"]
    try:
        if not typed.strip():
            raise ValueError(say("Give an answer first."))
        if "ends" in right[0] and is_interval(typed):
            given: list[Any] = [read_interval(typed)]
        else:
            texts = read_parts(typed, len(right), key.get("names"))
            given = [_read(text, part) for text, part in zip(texts, right)]
    except ValueError as error:
        message = say("Could not read that. {cause}", cause=str(error).split("\n")[0])
        return {"outcome": "unread", "message": message, "hint": None}
    if _all_meet(given, right):
        return {"outcome": "correct", "message": say("Correct."), "hint": None}
    hints = [wrong["hint"] for wrong in key["wrong"] if _all_meet(given, wrong["parts"])]
    return {"outcome": "wrong", "message": say("Not yet."), "hint": hints[0] if hints else None}


def _read(text: str, part: Part) -> float | Formula:
    if "formula" not in part:
        return read_number(text)
    names = part["variables"]
    try:
        return formula(text, names)
    except ValueError as error:
        cause = str(error)
    # For the key 2x, both 2x + 2y and 0,5 are wrong rather than unreadable.
    try:
        return formula(text, names + [name for name in ["x", "y", "z"] if name not in names])
    except ValueError:
        pass
    try:
        return formula(repr(read_number(text)), names)
    except ValueError:
        raise ValueError(cause) from None


def _all_meet(given: list[Any], parts: list[Part]) -> bool:
    return all(_meets(value, part) for value, part in zip(given, parts))


def _meets(given: Any, part: Part) -> bool:
    """Say whether a number, a formula or the two ends of an interval are what `part` asks for."""
    tolerance = part["tolerance"] + ROUNDING
    if "formula" in part:
        return _same_values(given, part, tolerance)
    if "value" in part:
        return not isinstance(given, list) and _near(given, part["value"], tolerance)
    low, high = [
        endless if end is None else end for end, endless in zip(part["ends"], [-math.inf, math.inf])
    ]
    if isinstance(given, list):
        return _near(given[0], low, tolerance) and _near(given[1], high, tolerance)
    if _near(given, low, ROUNDING, 0) or _near(given, high, ROUNDING, 0):
        return part["inclusive"]
    return bool(low < given < high)


def _near(given: float, wanted: float, tolerance: float, zero: float = NEARLY_ZERO) -> bool:
    if given == wanted or (given == 0 and abs(wanted) < zero):
        return True
    return math.isfinite(wanted) and abs(given - wanted) <= tolerance * abs(wanted)


def _same_values(given: Formula, part: Part, tolerance: float) -> bool:
    """Compare two formulas at points where both are defined."""
    # Multiples of an irrational number spread evenly, and hit no whole number or simple fraction.
    # Cubing them crowds the points towards zero, so that every scale has some.
    points = []
    for axis in range(max(1, len(given.variables))):
        turns = np.arange(1, SAMPLES + 1) * math.sqrt(axis + 2.1)
        points.append(part["reach"] * (2 * (turns - np.floor(turns)) - 1) ** 3)
    with np.errstate(all="ignore"):
        wanted = formula(part["formula"], given.variables).evaluate(points)
        errors = np.abs(given.evaluate(points) - wanted)
    defined = np.isfinite(errors)
    sizes = np.abs(wanted[defined])
    if len(sizes) < FEWEST_SAMPLES:
        return False
    # Where a formula all but vanishes, an equivalent one leaves only its rounding errors.
    noise = 1e-9 * (min(1, np.max(sizes)) or 1)
    return bool(np.all(errors[defined] <= max(tolerance, 1e-9) * sizes + noise))
