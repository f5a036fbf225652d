"""Taking apart an answer as a learner types it: "x = 1", "(0,2; −1,6)", "0 < α < 1"."""

import math

from gdviz.kit.formulas.names import SUBSCRIPTS, identity, is_name
from gdviz.kit.formulas.typed import read_number
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import DIGITS, number, respell

OPENING = "([{⟨"
CLOSING = ")]}⟩"


def read_parts(text: str, count: int, variables: list[str] | None = None) -> list[str]:
    """Return the `count` parts of an answer, without their names or the brackets round them.

    Parts that are named, as in "y = 2, x = 1", come in the order of `variables`.
    """
    if count == 1:
        return [_unnamed(text)]
    text = text.replace("≈", "=")
    heading = []
    if text.count("=") < 2:
        heading = _unbracketed(text.split("=")[0].strip()).split(",")
        text = _unnamed(text)
    parts = split_values(text, count)
    if len(parts) == 0:
        raise ValueError(
            say("Give {count} values, with commas or semicolons between them.", count=number(count))
        )
    names = heading if len(heading) == count else [part.split("=")[0] for part in parts]
    names = [respell(name, SUBSCRIPTS, DIGITS).strip(" *") for name in names]
    return [_unnamed(parts[index]) for index in _order(names, variables or [])]


def split_values(text: str, count: int) -> list[str]:
    """Return the `count` values in "(1, 2)", "0,5; 2" or "1 2", or none if there are not."""
    text = _unbracketed(" ".join(text.split()).replace(" ,", ", "))
    # A comma may be a decimal point, so the separator is the first that gives the right count.
    for separator in [";"] if ";" in text else [", ", " ", ","]:
        parts = _split(text, separator)
        if len(parts) == count:
            return parts
    return []


def is_interval(text: str) -> bool:
    """Say whether `text` is written as an interval rather than as one number."""
    text = _unnamed(text)
    if any(sign in text for sign in ["<", ">", "≤", "≥", "..", ";", ", ", _to()]):
        return True
    return "," in text and _unbracketed(text) != text


def read_interval(text: str) -> list[float]:
    """Return the ends of "0 < α ≤ 1", "α > 1", "(0, 1]", "α ∈ (1, ∞)", "0 to 1" or "0..1"."""
    text = text.replace("<=", "<").replace("≤", "<").replace(">=", ">").replace("≥", ">")
    ends = text.split("<") if "<" in text else list(reversed(text.split(">")))
    if len(ends) == 1:
        ends = read_parts(text.replace(_to(), ";").replace("..", ";"), 2)
    elif len(ends) == 3:
        ends = [ends[0], ends[2]]
    elif len(ends) == 2 and is_name(ends[0].strip()):
        ends = ["-∞", ends[1]]
    elif len(ends) == 2 and is_name(ends[1].strip()):
        ends = [ends[0], "∞"]
    else:
        raise ValueError(say("Write an interval as in 2 < x < 3."))
    return [_read_end(end.strip()) for end in ends]


def _order(names: list[str], variables: list[str]) -> list[int]:
    """Return the places of `names` as `variables` has them, or as x, y or b1, b2 always come.

    Other names, such as w and b with no variables to go by, stay as they were typed.
    """
    places = list(range(len(names)))
    keys = [identity(name).lower() for name in names]
    stems = [key.split(" ")[0] for key in keys]
    known = [identity(name).lower() for name in variables]
    if all(key in known for key in keys):
        return sorted(places, key=lambda at: known.index(keys[at]))
    for usual in [known, list("xyz"), list("abcd"), stems[:1]]:
        if all(stem in usual for stem in stems) and all(is_name(name) for name in names):
            return sorted(places, key=lambda at: str(usual.index(stems[at])) + keys[at])
    return places


def _to() -> str:
    return " " + say("to") + " "


def _read_end(text: str) -> float:
    if text.lstrip("+-−").lower() in ["∞", "inf", "infinity"]:
        return -math.inf if text[0] in "-−" else math.inf
    return read_number(text)


def _unnamed(text: str) -> str:
    """Drop "x =" or "f′(x) =", and any working before the last equals sign."""
    if "<" in text or ">" in text:  # The sign of "x <= 1" names nothing.
        return text
    return text.replace("≈", "=").replace("∈", "=").split("=")[-1].strip()


def _unbracketed(text: str) -> str:
    """Drop brackets that enclose the whole, which those of "(1)/2, 1/(2)" do not."""
    if len(text) > 1 and text[0] in OPENING and min(_depths(text)[:-1]) > 0:
        return text[1:-1].strip() if text[-1] in CLOSING else text
    return text


def _split(text: str, separator: str) -> list[str]:
    """Split at each separator that is outside brackets."""
    parts = [""]
    for index, depth in enumerate(_depths(text)):
        if depth == 0 and text[index : index + len(separator)] == separator:
            parts.append("")
        else:
            parts[-1] += text[index]
    return parts


def _depths(text: str) -> list[int]:
    """Count the brackets that are open after each character."""
    depths = [0]
    for index in range(len(text)):
        change = 1 if text[index] in OPENING else -1 if text[index] in CLOSING else 0
        depths.append(depths[-1] + change)
    return depths[1:]
