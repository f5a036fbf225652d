"""Telling the kinds of value that authors pass in, whichever library made them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def is_vector(value: object) -> bool:
    """Say whether `value` is a sequence of any kind, such as a pandas column, but not text."""
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    if isinstance(value, (int, float, str, dict)):
        return False
    return isinstance(value, (list, tuple)) or hasattr(value, "index")


def has_columns(data: object) -> bool:
    """Say whether `data` is a dict or a pandas table, which both give columns by title."""
    return isinstance(data, dict) or hasattr(data, "columns")


def plain(value: Any) -> Any:
    """Return NumPy's numbers, truth values and arrays as Python's, and anything else as it is."""
    return value.tolist() if hasattr(value, "tolist") else value


def entries(x: Any) -> list[float]:
    """Return the coordinates of `x` in a new list."""
    if isinstance(x, np.ndarray) and x.ndim > 0:
        values: list[float] = x.tolist()
        return values
    return [float(x)] if isinstance(x, (int, float)) or not is_vector(x) else list(x)
