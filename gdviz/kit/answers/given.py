"""What a learner's answer is read into, and what reads and compares it.

A `Kind` knows one value, and a `Shape` how an answer's values are laid out. A page carries only
those that its questions use.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

from gdviz.kit.answers.keys import Key, Part
from gdviz.kit.formulas import Formula


@dataclass
class Given:
    """One value as it was typed, and its worth if it is a number."""

    formula: Formula
    value: float = math.nan
    imaginary: float = 0.0
    #: Set only for an interval: its two ends, and whether each is closed, if that is said.
    ends: list[float] | None = None
    closed: list[bool | None] | None = None


#: A list is one row, and values in any order are a row each.
Rows = list[list[Given]]
ReadValue = Callable[[str, Part], Given]
#: Gives one of the verdicts in `keys`.
Compare = Callable[[Given, Part], str]


@dataclass
class Kind:
    """A kind of value, such as a number or a formula."""

    reader: ReadValue
    comparer: Compare
    #: Gives what else an answer with values of this kind may mean.
    rereader: Callable[[str], str] | None = None


@dataclass
class Shape:
    """A layout of values, such as a list or a matrix."""

    #: Reads all that was typed, or raises a ValueError.
    reader: Callable[[str, Key, ReadValue], Rows]
    #: Gives verdicts on an answer beside a key's parts, or a hint's. Right is all `MEETS`.
    verdicts: Callable[[Rows, list[Part], Key, Compare], list[str]]
    #: Gives the MathML of what was read.
    writer: Callable[[Rows], str]


def written(given: Given) -> str:
    """Return a value as MathML."""
    return "<mrow>" + given.formula.mathml[len("<math>") : -len("</math>")] + "</mrow>"


def fenced(opening: str, items: list[str], closing: str) -> str:
    """Return pieces of MathML between two brackets, with commas."""
    inside = "<mo rspace=.4em>,</mo>".join(items)
    # A comma's tail is enough to stretch them, and some fonts have no size short of a matrix's.
    sign = "<mo>" if "<mfrac" in inside or "<mtable" in inside else "<mo stretchy=false>"
    return f"<mrow>{sign}{opening}</mo>{inside}{sign}{closing}</mo></mrow>"


def flat(rows: Rows) -> list[Given]:
    """Return the values, row after row."""
    return [given for row in rows for given in row]
