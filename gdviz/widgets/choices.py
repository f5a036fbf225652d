"""The choices of a question: how each reads, and which one an author means."""

import math
from numbers import Real
from string import ascii_lowercase
from typing import Any

from gdviz.kit.formulas import Formula
from gdviz.widgets.answers import Between, as_lists, as_markdown, values_of


def labels_of(options: Any) -> list[str]:
    """Return each choice as Markdown."""
    if isinstance(options, str) or not 2 <= len(options) <= len(ascii_lowercase):
        raise ValueError(f"choices must be a list of 2 to {len(ascii_lowercase)} things")
    labels = [
        str(option) if isinstance(option, str | bool) else _label(option) for option in options
    ]
    for label in labels:
        if labels.count(label) > 1:
            raise ValueError(f"two of the choices read the same: {label}")
    return labels


def _label(option: Any) -> str:
    if isinstance(option, Real):
        return as_markdown([option])
    return (
        str(option) if isinstance(option, Between) else as_markdown(values_of(option, "a choice"))
    )


def chosen(value: Any, options: list[Any], role: str) -> int:
    """Return which option `value` is. A computed number need only agree but for rounding."""
    value = as_lists(value)
    for noise in [0, 1e-12]:  # A tiny number is the choice 0 only if it is no other.
        for index, option in enumerate(options):
            if _alike(value, option, noise):
                return index
    raise ValueError(f"{role}, {value!r}, is not one of the choices {options!r}")


def _alike(a: Any, b: Any, noise: float) -> bool:
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(_alike(p, q, noise) for p, q in zip(a, b))
    if isinstance(a, float) and isinstance(b, Real):
        return math.isclose(a, b) or (b == 0 and abs(a) < noise)
    if isinstance(a, Formula) and isinstance(b, Formula):
        return a.tex == b.tex
    return bool(a == b)
