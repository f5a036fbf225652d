"""Telling the kinds of value that authors pass in, whichever library made them."""

from numbers import Real
from typing import Any, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
COMPLEX: tuple[type[complex], ...] = (complex, np.complex64)  # type: ignore[assignment]


@runtime_checkable
class Indexed(Protocol):
    """A sequence of any library's: a range, a deque or a pandas column."""

    index: Any


@runtime_checkable
class Columned(Protocol):
    """A table of any library's, which gives its columns by title."""

    columns: Any


@runtime_checkable
class Listable(Protocol):
    """A number or an array of NumPy's or pandas's."""

    def tolist(self) -> Any:
        """Return the same in Python's own types."""


def is_vector(value: object) -> bool:
    """Say whether `value` is a sequence of any kind, such as a pandas column, but not text."""
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    if isinstance(value, (int, float, str, dict)):
        return False
    return isinstance(value, (list, tuple, Indexed))


def has_columns(data: object) -> bool:
    """Say whether `data` is a dict or a pandas table, which both give columns by title."""
    return isinstance(data, (dict, Columned))


def plain(value: Any) -> Any:
    """Return NumPy's numbers, truth values and arrays as Python's, and anything else as it is."""
    return value.tolist() if not isinstance(value, str) and isinstance(value, Listable) else value


def is_numeric(value: Any) -> bool:
    """Say whether `value` is a number, or numbers in lists and arrays. Truth values are not."""
    value = plain(value)
    if isinstance(value, (list, tuple)):
        return all(is_numeric(each) for each in value)
    return isinstance(value, Real) and not isinstance(value, bool)


def as_real(value: Any) -> float:
    """Return a number as a float. NumPy would drop an imaginary part, with only a warning."""
    if isinstance(value, COMPLEX):
        if abs(value.imag) > 1e-9 * abs(value.real) + 1e-15:
            raise ValueError("a complex number cannot be drawn: give its .real, .imag or abs()")
        return float(value.real)
    return float(value)


def entries(x: Any) -> list[float]:
    """Return the coordinates of `x` in a new list."""
    if isinstance(x, np.ndarray) and x.ndim > 0:
        values: list[float] = x.tolist()
        return values
    return [float(x)] if isinstance(x, (int, float)) or not is_vector(x) else list(x)
