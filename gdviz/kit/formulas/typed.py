"""One number, as people type it."""

import math

from gdviz.kit.formulas import formula
from gdviz.kit.formulas.scanner import FRACTIONS
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import DIGITS, respell

SIGNS = " +-−–"
#: What may stand between the digits of one numeral. The last three are spaces of other widths.
MARKS = ",.·'’_ \u00a0\u2009\u202f"


def read_number(text: str) -> float:
    """Read a number such as −1.2, 0,25, 3 1/3, 25%, 1,000,000, 2x10^3, sqrt(2) or "x = 3".

    Anything else raises a ValueError of one line, and so does "1,000", which has two readings.
    """
    if not text.strip():
        raise ValueError(say("Type a number."))
    body = as_arithmetic(text)
    try:
        typed = formula(body)
    except ValueError as error:
        raise ValueError(_advice(body) if _is_worded(body) else str(error).split("\n")[0]) from None
    if typed.variables:
        raise ValueError(_advice(body))
    value = typed() / (100 if text.rstrip().endswith("%") else 1)
    if not math.isfinite(value):
        raise ValueError(say("This is not a finite number."))
    return value


def as_arithmetic(text: str) -> str:
    """Return a typed number, less any percent sign, as a formula would have it."""
    body = text.rstrip()
    for times in ["x10", "x 10", "X10", "X 10"]:
        body = body.replace(times, "×" + times[1:])
    return with_plain_numerals(_unmixed(body[:-1] if body.endswith("%") else body))


def _is_worded(text: str) -> bool:
    """Say whether `text` is more like "15 steps" or "α > 2" than like arithmetic gone wrong."""
    signs = list(text.replace("pi", ""))
    return "(" not in text and any(
        sign in "<>≤≥°£€" or (sign.isalpha() and sign not in "eπ") for sign in signs
    )


def _advice(text: str) -> str:
    if any(digit in text for digit in DIGITS):
        return say("Give just the number, with no words, units or signs such as >.")
    return say("This is not a number: type one such as 0.25 or 1/4.")


def _unmixed(text: str) -> str:
    """Write −3 1/3 or −3⅓ as −(3+1/3)."""
    unsigned = text.lstrip(SIGNS)
    sign = text[: len(text) - len(unsigned)]
    for glyph, fraction in FRACTIONS.items():
        unsigned = unsigned.replace(glyph, " " + fraction)
    words = unsigned.replace("/", " / ").split()
    if len(words) != 4 or words[2] != "/" or (words[0] + words[1] + words[3]).strip(DIGITS):
        return text
    is_proper = words[1][0] != "0" and float(words[1]) < float(words[3])  # unlike 1 500/3
    return sign + "(" + words[0] + "+" + "".join(words[1:]) + ")" if is_proper else text


def with_plain_numerals(text: str) -> str:
    """Rewrite each numeral with a point and no thousands marks, keeping its place for errors."""
    if any(name in text.lower() for name in ["max", "min", "pow"]):  # Their commas part values.
        return text
    mantissa = text.split("×")[0].split("e")[0].strip(SIGNS)
    done = ""
    while len(done) < len(text):
        rest = text[len(done) :]
        numeral = rest[: len(rest) - len(rest.lstrip(DIGITS + MARKS))].rstrip()
        if rest[0] in DIGITS + ",.":
            # A raised dot is a point in 0·05 and in 2·5 alone, but multiplies in 2·10³.
            alone = numeral == mantissa and numeral.strip(DIGITS) == "·"
            is_point = alone or numeral.startswith("0·")
            plain = _plain(numeral.replace("·", ".", 1) if is_point else numeral)
            done += plain + " " * (len(numeral) - len(plain))
        else:
            done += rest[0]
    return done


def _plain(numeral: str) -> str:
    """Return 1,234.5, 1.234,5 or 1 234,5 as 1234.5, and what is not one numeral as it is."""
    if "·" in numeral:
        return "·".join([_plain(factor) for factor in numeral.split("·")])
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
    return "".join(groups) + fraction


def _are_thousands(groups: list[str]) -> bool:
    leads = 0 < len(groups[0]) <= 3 and groups[0][0] != "0"
    return leads and all(len(group) == 3 for group in groups[1:])
