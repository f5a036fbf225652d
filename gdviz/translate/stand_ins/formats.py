"""Format specifications, as in f"{x:>8,.2f}"."""

import math
from typing import Any

import numpy as np

from gdviz.translate.stand_ins.support import decimals, scientific, stands_for, stop

#: What `formatted` reads. The compiler checks a specification that is written out against this.
SPECIFICATION = r"(.?[<>=^])?[-+ ]?(0\d*|\d*,?)(\.\d\d?)?[bdefgosx%]?"
ALIGNMENTS = ("<", ">", "=", "^")


@stands_for("format")
def formatted(value: Any, spec: str = "") -> str:
    if not spec:
        return str(value)
    fill, spec = (spec[0], spec[1:]) if spec[1:2] in ALIGNMENTS else ("", spec)
    align, spec = _taken(spec, "<>=^")
    sign, spec = _taken(spec, "-+ ")
    zero, spec = _taken(spec, "0")
    width, spec = _number(spec)
    comma, spec = _taken(spec, "" if zero or (fill, align) == ("0", "=") else ",")
    places, form = _number(spec[1:]) if spec.startswith(".") else (None, spec)

    if isinstance(value, str) and form in ("", "s") and not (sign or comma or align == "="):
        text, align = value[:places], align or "<"
    else:
        number = value.tolist() if isinstance(value, np.generic) else value
        text = _unsigned(number, places, form)
        text = _with_commas(text) if comma and form not in ("b", "o", "x") else text
        sign = "-" if str(number).startswith("-") else sign.strip("-")
        align = align or ("=" if zero else ">")
    padding = (fill or zero or " ") * ((width or 0) - len(sign + text))
    if align == "=":
        return sign + padding + text
    before = {"<": 0, ">": len(padding), "^": len(padding) // 2}[align]
    return padding[:before] + sign + text + padding[before:]


def _taken(spec: str, options: str) -> tuple[str, str]:
    return (spec[0], spec[1:]) if spec and spec[0] in options else ("", spec)


def _number(spec: str) -> tuple[int | None, str]:
    rest = spec.lstrip("0123456789")
    return (None if rest == spec else int(spec[: len(spec) - len(rest)])), rest


def _unsigned(number: Any, places: int | None, form: str) -> str:
    if isinstance(number, int) and places is None and form in ("", "d", "b", "o", "x"):
        return _in_base(abs(number), {"b": 2, "o": 8, "x": 16}.get(form, 10))
    is_float = isinstance(number, float) or (isinstance(number, int) and form != "")
    if not is_float or form not in ("", "e", "f", "g", "%"):
        stop("that format")
    size, digits = abs(float(number)), 6 if places is None else places
    if form == "%":
        return decimals(size * 100, digits) + "%"
    if not math.isfinite(size) or (places is None and not form):
        return str(size)
    if form in ("e", "f"):
        return scientific(size, digits) if form == "e" else decimals(size, digits)
    return _significant(size, max(1, digits), keeps_point=not form)


def _in_base(size: int, base: int) -> str:
    text = ""
    while size or not text:
        text, size = "0123456789abcdef"[size % base] + text, size // base
    return text


def _significant(size: float, digits: int, keeps_point: bool) -> str:
    mantissa, power = scientific(size, digits - 1).split("e")
    if not -4 <= int(power) < digits - keeps_point:
        return _trimmed(mantissa) + "e" + power
    text = _trimmed(decimals(size, digits - 1 - int(power)))
    return text + ".0" if keeps_point and "." not in text else text


def _trimmed(text: str) -> str:
    return text.rstrip("0").rstrip(".") if "." in text else text


def _with_commas(text: str) -> str:
    for place in range(len(text) - len(text.lstrip("0123456789")) - 3, 0, -3):
        text = text[:place] + "," + text[place:]
    return text
