"""Marking a typed answer against a key."""

import math
from typing import Any, TypedDict

from gdviz.kit.answers.equivalence import compare_formulas
from gdviz.kit.answers.intervals import Interval, is_interval, read_interval
from gdviz.kit.answers.keys import COARSE, MEETS, MISSES, PARTIAL, End, Key, Part
from gdviz.kit.answers.naming import is_implicit
from gdviz.kit.answers.numerals import from_paper, read_answer_number
from gdviz.kit.answers.reading import read_parts, tidied
from gdviz.kit.formulas import Formula, formula
from gdviz.kit.formulas.typed import as_arithmetic, with_plain_numerals
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import number

#: Keeps an answer on the very bound of its tolerance inside it.
ROUNDING = 1e-15
#: Two digits come this close. Further off, as 1 is from 1.4, is likelier a mistake than a rounding.
CLOSE = 0.05
#: What else 25%, 2·3, 1.5 e-3, 0-1, 2x = 0 or 2x = y may mean. If that is right, it is not wrong.
OTHER_READINGS = [
    ("%", ""), ("·", "*"), ("·", "."), (" e", "e"), (" E", "E"),
    ("-", ".."), ("–", ".."), ("= 0", ""), ("=0", ""), ("= y", ""), ("=y", ""),
]  # fmt: skip
ZERO: Part = {"formula": "0", "variables": [], "tolerance": 0}


class Mark(TypedDict):
    """An `outcome` of "correct", "wrong" or "unread", what to say of it, and the hint earned."""

    outcome: str
    message: str
    hint: int | None


def mark(typed: str, key: Key) -> Mark:
    """Mark what a learner typed. The right answer beats a hint, and an earlier hint a later."""
    try:
        given = _read(typed, key)
    except ValueError as error:
        return _unread(str(error).split("\n")[0])
    faults = _faults(given, key["right"])
    if not faults:
        return {"outcome": "correct", "message": say("Correct."), "hint": None}
    for sign, other in OTHER_READINGS:
        meant = typed.replace(sign, other)
        if meant != typed and is_right(meant, key):
            return _unread(say("If you mean {other}, write that.", other=meant.strip()))
    message = say("Not yet.")
    for wrong in key["wrong"]:
        if not _faults(given, wrong["parts"]):
            return {"outcome": "wrong", "message": message, "hint": wrong["hint"]}
    if PARTIAL in faults and MISSES not in faults:
        message += " " + say("That has no value in some places where the answer has one.")
    elif MISSES not in faults:
        message += " " + say("That is rounded too far: give more digits.")
    return {"outcome": "wrong", "message": message, "hint": None}


def is_right(typed: str, key: Key) -> bool:
    """Say whether `typed` would be marked correct."""
    try:
        given = _read(typed, key)
    except ValueError:
        return False
    return not _faults(given, key["right"])


def _unread(cause: str) -> Mark:
    message = say("Could not read that. {cause}", cause=cause)
    return {"outcome": "unread", "message": message, "hint": None}


def _read(typed: str, key: Key) -> list[Any]:
    text, right = tidied(typed), key["right"]
    if "ends" in right[0] and is_interval(text):
        return [read_interval(text)]
    if right[0].get("as_interval"):
        raise ValueError(say("Write an interval as in 2 < x < 3."))
    if len(right) == 1 and is_implicit(text, right[0].get("variables", [])):
        raise ValueError(say("Solve for y, and write y = …"))
    names = key.get("names", [])
    return read_parts(text, len(right), names, lambda part, place: _read_part(part, right[place]))


def _read_part(text: str, part: Part) -> float | Formula:
    if "formula" not in part:
        value = read_answer_number(text)
        # No relative tolerance covers the rounding error that 3 - 0.1*30 leaves.
        if value and part.get("value") == 0:
            working = formula(as_arithmetic(from_paper(text)))
            return 0 if compare_formulas(working, ZERO) == MEETS else value
        return value
    names = part["variables"]
    text = with_plain_numerals(text)
    try:
        return formula(text, names)
    except ValueError as error:
        cause = str(error)
    # For the key 2x, both 2x + 2y and 50% are wrong rather than unreadable.
    try:
        return formula(text, names + [name for name in ["x", "y", "z"] if name not in names])
    except ValueError:
        pass
    try:
        return formula(repr(read_answer_number(text)), names)
    except ValueError as error:
        raise ValueError(cause if names else str(error)) from None


def _faults(given: list[Any], parts: list[Part]) -> list[str]:
    verdicts = [_compare(value, part) for value, part in zip(given, parts)]
    return [verdict for verdict in verdicts if verdict != MEETS]


def _compare(given: Any, part: Part) -> str:
    """Say how a number, a formula or an interval stands to what `part` asks for."""
    if "formula" in part:
        return compare_formulas(given, part)
    if "ends" in part:
        meets = _is_end if isinstance(given, Interval) else _is_inside
        return MEETS if all(meets(given, part["ends"][side], side) for side in [0, 1]) else MISSES
    if isinstance(given, Interval):
        return MISSES
    if _near(given, part["value"], part["within"]):
        return MEETS
    roundings = [number(part["value"], digits) for digits in range(1, 12)]
    is_close = part["within"] and _near(given, part["value"], CLOSE * abs(part["value"]))
    return COARSE if is_close and number(given, 15) in roundings else MISSES


def _is_end(given: Any, end: End | None, side: int) -> bool:
    if end is None:
        return bool(given.ends[side] == [-math.inf, math.inf][side])
    closed = [given.closed[side], end["closed"]]
    agreed = None in closed or closed[0] == closed[1]
    return agreed and _near(given.ends[side], end["value"], end["within"])


def _is_inside(given: Any, end: End | None, side: int) -> bool:
    if end is None:
        return True
    if _near(given, end["value"], 0):
        return end["closed"] is None or end["closed"]
    return bool(given < end["value"] if side else given > end["value"])


def _near(given: float, wanted: float, within: float) -> bool:
    return abs(given - wanted) <= within + ROUNDING * (abs(wanted) + within)
