"""Reading an interval: "0 < α ≤ 1", "α > 0 and α < 1", "α ∈ (1, ∞)", "]0; 1[", "0 to 1", "0..1"."""

import math
from dataclasses import dataclass

from gdviz.kit.answers.numerals import read_answer_number
from gdviz.kit.answers.reading import read_parts, respelt, unnamed, with_separators
from gdviz.kit.answers.splitting import at, cut, unbracketed
from gdviz.kit.formulas.names import SUBSCRIPTS, is_name
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import DIGITS, respell

RISING, FALLING = "<≤", ">≥"
INFINITIES = ["∞", "inf", "infinity", "oo"]


@dataclass
class Interval:
    """The lower and upper end, and whether each is closed, where the writing says."""

    ends: list[float]
    closed: list[bool | None]


def is_interval(text: str) -> bool:
    """Say whether `text` is written as an interval rather than as one number."""
    text = _as_list(text)
    if any(sign in text for sign in [*list(RISING + FALLING), ";", ", "]):
        return True
    return "," in text and unbracketed(text) != text


def read_interval(text: str) -> Interval:
    """Read an interval that is written with inequalities or as its two ends."""
    if any(sign in text for sign in list(RISING + FALLING)):
        interval = Interval([-math.inf, math.inf], [None, None])
        for clause in cut(respelt(respelt(text, ", ", ";"), _word(say("and")), ";"), at(";&")):
            _narrow(interval, clause)
        return interval
    text = _as_list(text)
    ends = read_parts(text, 2, [], lambda end, _: _read_end(end))
    whole = text.strip()
    if unbracketed(text) == text:
        return Interval(ends, [None, None])
    return Interval(ends, [whole[0] == "[", whole[-1] == "]"])


def _word(word: str) -> str:
    return " " + word + " "


def _as_list(text: str) -> str:
    """Write "from 0 to 1" as "0; 1", and "]0, 1[" as "(0, 1)"."""
    text = unnamed(text)
    whole = text.strip()
    for opening in [say("from"), say("between")]:
        if whole.lower().startswith(opening + " "):
            text = text.replace(whole[: len(opening)], " " * len(opening), 1)
    if whole.startswith("]"):
        text = text.replace("]", "(", 1)
    if whole.endswith("["):
        text = text.rstrip()[:-1] + ")"
    return with_separators(respelt(respelt(text, _word(say("to")), ";"), "..", ";"))


def _narrow(interval: Interval, clause: str) -> None:
    """Set the ends that a clause such as "0 < α" or "1 ≥ α > 0" gives."""
    signs = [sign for sign in list(clause) if sign in RISING + FALLING]
    terms = cut(clause, at(RISING + FALLING))
    if all(sign in FALLING for sign in signs):
        signs = [respell(sign, FALLING, RISING) for sign in reversed(signs)]
        terms = list(reversed(terms))
    middles = [place for place, term in enumerate(terms) if _is_variable(term)]
    unclear = say("Write an interval as in 2 < x < 3.")
    if not signs or "".join(signs).strip(RISING) or len(terms) != len(signs) + 1:
        raise ValueError(unclear)
    if len(middles) != 1:
        raise ValueError(unclear)
    for place, sign in enumerate(signs):
        side = place + 1 - middles[0]
        if side not in [0, 1] or interval.closed[side] is not None:
            raise ValueError(unclear)
        interval.ends[side] = _read_end(terms[place + side])
        interval.closed[side] = sign == "≤"


def _is_variable(term: str) -> bool:
    name = respell(term, SUBSCRIPTS, DIGITS).replace(" ", "").lstrip("\\")
    return is_name(name) and name.lower() not in ["e", "pi", "π", *INFINITIES]


def _read_end(text: str) -> float:
    if text.strip(" +-−").lower() in INFINITIES:
        return -math.inf if text.strip()[0] in "-−" else math.inf
    return read_answer_number(text)
