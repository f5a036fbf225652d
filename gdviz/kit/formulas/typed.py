"""One number, as people type it."""

import math

from gdviz.kit.formulas import formula
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import DIGITS


def read_number(text: str) -> float:
    """Read a number such as −1.2, 0,25, 2/11, 25%, 1e-3, 2x10^3, sqrt(2) or "x = 3".

    Anything else raises a ValueError of one line, and so does "1,000", which has two readings.
    """
    body = text.strip().replace("x10", "×10").replace("x 10", "×10")
    percent = body.endswith("%")
    try:
        typed = formula(_with_points(body[:-1] if percent else body))
    except ValueError as error:
        raise ValueError(str(error).split("\n")[0] if body else say("Type a number.")) from None
    if typed.variables:
        raise ValueError(say("This is not a number: type one such as 0.25 or 1/4."))
    value = typed() / (100 if percent else 1)
    if not math.isfinite(value):
        raise ValueError(say("This is not a finite number."))
    return value


def _with_points(text: str) -> str:
    """Turn decimal commas into points. After max( or the like, a comma is between values."""
    if "." in text or any(name in text.lower() for name in ["max", "min", "pow"]):
        return text
    pieces = text.split(",")
    for before, after in zip(pieces, pieces[1:]):
        whole = before[len(before.rstrip(DIGITS)) :]
        fraction = after[: len(after) - len(after.lstrip(DIGITS))]
        if not (whole and fraction):
            return text
        if len(fraction) == 3 and len(whole) <= 3 and whole[0] != "0":
            one, other = whole + fraction, whole + "." + fraction
            raise ValueError(say("This is ambiguous: write {one} or {other}", one=one, other=other))
    return ".".join(pieces)
