"""One number, as people type it."""

import math

from gdviz.kit.formulas import formula
from gdviz.kit.formulas.raised import with_points
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import DIGITS, respell

#: What may stand between the digits of one numeral. The last three are spaces of other widths.
MARKS = ",.'’_ \u00a0\u2009\u202f"


def read_number(text: str) -> float:
    """Read a number such as −1.2, 0,25, 2/11, 25%, 1,000,000, 2x10^3, sqrt(2) or "x = 3".

    Anything else raises a ValueError of one line, and so does "1,000", which has two readings.
    """
    body = as_arithmetic(text)
    try:
        typed = formula(body)
        if typed.variables:
            raise ValueError(say("This is not a number: type one such as 0.25 or 1/4."))
    except ValueError as error:
        cause = str(error).split("\n")[0] if body else say("Type a number.")
        advice = say("Give just the number, with no words, units or signs such as >.")
        raise ValueError(advice if _is_worded(text) else cause) from None
    value = typed()
    if not math.isfinite(value):
        raise ValueError(say("This is not a finite number."))
    return value


def _is_worded(text: str) -> bool:
    """Say whether `text` is more like "15 steps" or "α > 2" than like arithmetic gone wrong."""
    signs = list(text.replace("pi", ""))
    has_words = any(sign in "<>≤≥°£€" or (sign.isalpha() and sign not in "eπ") for sign in signs)
    return has_words and "(" not in text and any(sign in DIGITS for sign in signs)


def as_arithmetic(text: str) -> str:
    """Return a typed number as a formula would have it."""
    body = text.rstrip().replace("x10", "×10").replace("x 10", "× 10")
    body = with_plain_numerals(body)
    return body[:-1] + "/100" if body.endswith("%") else body


def with_plain_numerals(text: str) -> str:
    """Rewrite each numeral with a point and no thousands marks, keeping its place for errors."""
    if "·" in text:
        text = with_points(text)
    if any(name in text.lower() for name in ["max", "min", "pow"]):  # Their commas part values.
        return text
    done = ""
    while len(done) < len(text):
        rest = text[len(done) :]
        numeral = rest[: len(rest) - len(rest.lstrip(DIGITS + MARKS))].rstrip()
        begins = rest[0] in DIGITS + ",." and not done.endswith("\\")  # TeX's \, is a space.
        done += _plain(numeral) if begins else rest[0]
    return done


def has_two_readings(text: str) -> bool:
    """Say whether `text` is like 1,250, whose comma could be a decimal point or part thousands."""
    groups = text.strip().lstrip("+-−").split(",")
    return len(groups) == 2 and "".join(groups).isdigit() and _are_thousands(groups)


def _plain(numeral: str) -> str:
    """Return 1,234.5, 1.234,5 or 1 234,5 as 1234.5, and what is not one numeral as it is."""
    marks = [sign for sign in numeral if sign not in DIGITS]
    groups = respell(numeral, MARKS, " " * len(MARKS)).split(" ")
    if marks == [","] and _are_thousands(groups):
        one, other = "".join(groups), ".".join(groups)
        raise ValueError(say("This is ambiguous: write {one} or {other}", one=one, other=other))
    fraction = ""
    if marks and marks[-1] in ",." and marks.count(marks[-1]) == 1:
        fraction = "." + groups.pop()
        marks.pop()
    if marks and not (_are_thousands(groups) and marks.count(marks[0]) == len(marks)):
        return numeral
    return "".join(groups) + fraction + " " * len(marks)


def _are_thousands(groups: list[str]) -> bool:
    leads = 0 < len(groups[0]) <= 3 and groups[0][0] != "0"
    middle = 2 if len(groups[0]) < 3 and len(groups[1]) == 2 else 3  # India writes 1,00,000.
    return leads and len(groups[-1]) == 3 and all(len(group) == middle for group in groups[1:-1])
