"""Numbers as text, the same at build time and in the browser."""

import math
from collections.abc import Sequence
from typing import Any, SupportsFloat, cast

from numpy.typing import NDArray

from gdviz.kit.text.labels import say
from gdviz.kit.text.values import COMPLEX, is_vector

Numeric = SupportsFloat | complex | Sequence[Any] | NDArray[Any]

DIGITS = "0123456789"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺"
BASELINES = DIGITS + "-+"


def number(value: Numeric, digits: int = 6, decimals: int | None = None) -> str:
    """Write a number, or a vector as "(1, 2)", to `digits` significant digits or fixed `decimals`.

    It writes every number that a lesson shows. What is rounded is the float's shortest decimal
    form, halves away from zero, as on paper.

    | Call | Text |
    | --- | --- |
    | `gd.number(-1.2000000000000002)` | −1.2 |
    | `gd.number(1.005, digits=3)` | 1.01 |
    | `gd.number(0.5, decimals=2)` | 0.50 |
    | `gd.number(1.5e-9)`, and anything else below 10⁻⁵ or from 10⁹ | 1.5×10⁻⁹ |
    | `gd.number(0.5 - 2j)` | 0.5 − 2i |
    | `gd.number([1, math.inf, math.nan])` | (1, ∞, undefined) |
    """
    if is_vector(value):
        entries = cast("Sequence[Numeric]", value)
        return "(" + ", ".join([number(entry, digits, decimals) for entry in entries]) + ")"
    if isinstance(value, COMPLEX):
        real, imaginary = [number(part, digits, decimals) for part in (value.real, abs(value.imag))]
        joint = " − " if value.imag < 0 else " + "
        return real + joint + imaginary + "i" if value.imag else real
    places = decimals or 0
    if digits < 1 or places < 0 or digits % 1 or places % 1:
        raise ValueError("digits must be a whole number from 1, and decimals one from 0")
    signed = value if isinstance(value, int) else float(cast("float", value))
    sign = "−" if signed < 0 else ""
    if not abs(signed) < math.inf:
        return say("undefined") if math.isnan(signed) else sign + "∞"

    # The magnitude is 0.FIGURES × 10^point.
    shortest = repr(abs(signed)).split("e")
    mantissa = shortest[0].split(".")
    padded = "".join(mantissa)
    figures = padded.lstrip("0")
    point = len(mantissa[0]) + len(figures) - len(padded)
    if len(shortest) > 1:
        point += int(shortest[1])

    kept = int(digits if decimals is None or point > 9 else point + decimals)
    rounds_up = 0 <= kept < len(figures) and figures[kept] >= "5"
    figures = figures[:kept].rstrip("9" if rounds_up else "0") if kept > 0 else ""
    if rounds_up and figures:
        figures = figures[:-1] + chr(ord(figures[-1]) + 1)
    elif rounds_up:
        figures = "1"
        point += 1
    elif not figures:
        sign = ""
        point = 1

    power = ""
    if point > 9 or (point < -4 and decimals is None):
        power = "×10" + respell(str(point - 1), BASELINES, SUPERSCRIPTS)
        point, places = 1, 0
    if point < 1:
        figures = "0" * (1 - point) + figures
        point = 1
    figures += "0" * int(point + places - len(figures))
    return sign + figures[:point] + ("." + figures[point:] if len(figures) > point else "") + power


def number_tex(value: Numeric, digits: int = 6, decimals: int | None = None) -> str:
    """Write what `number` does, as TeX."""
    if is_vector(value):
        entries = cast("Sequence[Numeric]", value)
        return "(" + ", ".join([number_tex(entry, digits, decimals) for entry in entries]) + ")"
    return as_tex(number(value, digits, decimals))


def as_tex(text: str) -> str:
    """Write as TeX the text of one number."""
    if text == say("undefined"):
        return "\\text{" + text + "}"
    parts = text.replace("−", "-").replace("∞", "\\infty").split("×10")
    tex = parts[0]
    for part in parts[1:]:
        rest = part.lstrip(SUPERSCRIPTS)
        power = respell(part[: len(part) - len(rest)], SUPERSCRIPTS, BASELINES)
        tex += " \\times 10^{" + power + "}" + rest
    return tex


def respell(text: str, old: str, new: str) -> str:
    """Replace each character of `old` in `text` by the one at the same place in `new`."""
    return "".join([new[old.find(letter)] if letter in old else letter for letter in text])


def as_words(value: str | Numeric) -> str:
    """Return a title or a label, which may be given as a number, as text."""
    return value if isinstance(value, str) else number(value)
