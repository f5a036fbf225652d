"""What a question is marked against. A key is plain data, so that a page can carry it."""

from typing import NotRequired, TypedDict

DEFAULT_TOLERANCE = 0.005

#: How a typed value stands to a part of a key. A `COARSE` number is the right one, rounded too
#: far. A `PARTIAL` formula is right where it has a value, but lacks one somewhere.
MEETS, COARSE, PARTIAL, MISSES = "meets", "coarse", "partial", "misses"


class End(TypedDict):
    """An end of an interval. `closed` is None where the author did not say."""

    value: float
    within: float
    closed: bool | None


class Part(TypedDict, total=False):
    """One value of an answer.

    It is a `value`, met `within` that distance; or a `formula` in `variables`, which has a
    relative `tolerance` or a `within` only if the author gave one; or an interval with `ends`,
    where None is infinite, and which a number inside it meets unless it is wanted `as_interval`.
    """

    value: float
    within: float
    formula: str
    variables: list[str]
    tolerance: float
    ends: list[End | None]
    as_interval: bool


class Wrong(TypedDict):
    """A wrong answer that earns the hint with this number."""

    hint: int
    parts: list[Part]


class Key(TypedDict):
    """The right answer, the wrong ones that are foreseen, and what their parts are called."""

    names: NotRequired[list[str]]
    right: list[Part]
    wrong: list[Wrong]
