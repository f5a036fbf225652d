"""Marking a typed answer against a key."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypedDict

from gdviz.kit.answers.given import Given, Kind, Rows, Shape
from gdviz.kit.answers.keys import MEETS, MISSES, PARTIAL, Key, Part, kind_of, shape_of
from gdviz.kit.answers.numerals import with_percent_signs
from gdviz.kit.text.labels import say
from gdviz.kit.text.markup import escape

#: What else 25%, 2·3, 1.5 e-3, 0-1, 2x = 0, 2x = y, acosh(x) or log(2) may mean. If that is
#: right, it is not wrong.
OTHER_READINGS = [
    ("%", ""), ("·", "*"), ("·", "."), (" e", "e"), (" E", "E"),
    ("-", ".."), ("–", ".."), ("= 0", ""), ("=0", ""), ("= y", ""), ("=y", ""),
    ("asin", "a sin"), ("acos", "a cos"), ("atan", "a tan"), ("log", "log10"),
]  # fmt: skip


class Mark(TypedDict):
    """An `outcome` of "correct", "wrong" or "unread", what to say of it, and the hint earned."""

    outcome: str
    message: str
    hint: int | None


def correct() -> Mark:
    """Return the mark of a right answer."""
    return {"outcome": "correct", "message": say("Correct."), "hint": None}


def wrong(remark: str, hint: int | None) -> Mark:
    """Return the mark of a wrong answer."""
    return {"outcome": "wrong", "message": (say("Not yet.") + " " + remark).strip(), "hint": hint}


def unread(cause: str) -> Mark:
    """Return the mark of an answer that is neither."""
    message = say("Could not read that. {cause}", cause=cause.split("\n")[0])
    return {"outcome": "unread", "message": message, "hint": None}


@dataclass
class Marker:
    """Marks answers of these `kinds` and `shapes`, by the names that keys give them."""

    kinds: dict[str, Kind]
    shapes: dict[str, Shape]
    #: Takes the units off an answer, and gives any that is not the key's.
    without_unit: Callable[[str, Key], tuple[str, str]]

    def mark(self, typed: str, key: Key) -> Mark:
        """Mark what a learner typed. The right answer beats a hint, and an earlier hint a later."""
        try:
            rows, other_unit = self.understand(typed, key)
        except ValueError as error:
            return unread(str(error))
        if other_unit:
            remark = say("Give it in {unit}, not {other}.", unit=key["unit"], other=other_unit)
            return wrong(remark, None)
        faults = self._faults(rows, key["right"], key)
        if not faults:
            return correct()
        for meant in self._other_readings(with_percent_signs(typed), key):
            if self.is_right(meant, key):
                return unread(say("If you mean {other}, write that.", other=meant.strip()))
        hint = self.hint_for(rows, key)
        if hint is not None or MISSES in faults:
            return wrong("", hint)
        if PARTIAL in faults:
            return wrong(say("That has no value in some places where the answer has one."), None)
        return wrong(say("That is rounded too far: give more digits."), None)

    def is_right(self, typed: str, key: Key) -> bool:
        """Say whether `typed` would be marked correct."""
        try:
            rows, other_unit = self.understand(typed, key)
        except ValueError:
            return False
        return not other_unit and not self._faults(rows, key["right"], key)

    def preview(self, typed: str, key: Key) -> str:
        """Return how `typed` is read, as MathML, or nothing if it cannot be."""
        try:
            rows, other_unit = self.understand(typed, key)
        except ValueError:
            return ""
        unit = other_unit or key.get("unit")
        after = f"<mtext>\u00a0{escape(unit)}</mtext>" if unit else ""
        return "<math>" + self.shapes[shape_of(key)].writer(rows) + after + "</math>"

    def understand(self, typed: str, key: Key) -> tuple[Rows, str]:
        """Return an answer's values, and its unit if that is not the key's."""

        def read(text: str, part: Part) -> Given:
            return self.kinds[kind_of(part)].reader(text, part)

        text, other_unit = self.without_unit(typed, key) if "unit" in key else (typed, "")
        return self.shapes[shape_of(key)].reader(text, key, read), other_unit

    def hint_for(self, rows: Rows, key: Key) -> int | None:
        """Return the number of the first hint that foresees this answer."""
        for each in key["wrong"]:
            if not self._faults(rows, each["parts"], key):
                return each["hint"]
        return None

    def _other_readings(self, typed: str, key: Key) -> list[str]:
        readings = [typed.replace(sign, other) for sign, other in OTHER_READINGS]
        reread = self.kinds[kind_of(key["right"][0])].rereader
        if reread:
            readings.append(reread(typed))
        return [each for each in readings if each != typed]

    def _faults(self, rows: Rows, parts: list[Part], key: Key) -> list[str]:
        def compare(given: Given, part: Part) -> str:
            return self.kinds[kind_of(part)].comparer(given, part)

        verdicts = self.shapes[shape_of(key)].verdicts(rows, parts, key, compare)
        return [verdict for verdict in verdicts if verdict != MEETS]
