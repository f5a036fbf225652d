"""Functions that sum up an array."""

from collections.abc import Callable
from typing import Any

import numpy as np

from gdviz.translate.stand_ins.support import stands_for, stop, type_of


def _count(a: Any, axis: Any) -> int:
    return np.size(a) if axis is None else np.shape(a)[axis]


def _along(summary: Callable[[Any], Any], a: Any, axis: Any) -> Any:
    """Apply a summary of a vector to all the entries, or to each column (axis 0) or row."""
    a = np.asarray(a)
    if axis is None or range(a.ndim)[axis] == a.ndim - 1 == 0:
        return summary(a.ravel())
    if a.size == 0:
        stop("an empty matrix")
    return np.array([summary(line) for line in (a.T if axis % 2 == 0 else a)])


@stands_for("np.mean", ".mean")
def mean(a: Any, axis: Any = None) -> Any:
    return np.sum(np.asarray(a, float), axis) / _count(a, axis)


@stands_for("np.var", ".var")
def var(a: Any, axis: Any = None, *, ddof: int = 0) -> Any:
    centre = np.mean(a, axis)
    gaps = a - (centre[:, None] if np.ndim(a) == 2 and axis in (1, -1) else centre)
    return np.sum(gaps * gaps, axis) / max(0, _count(a, axis) - ddof)


@stands_for("np.std", ".std")
def std(a: Any, axis: Any = None, *, ddof: int = 0) -> Any:
    return np.sqrt(np.var(a, axis, ddof=ddof))


@stands_for("np.median")
def median(a: Any, axis: Any = None) -> Any:
    return _along(_middle, a, axis)


def _middle(values: Any) -> Any:
    if np.isnan(values).any():
        return np.float64(np.nan)
    return np.mean(np.sort(values)[(len(values) - 1) // 2 : len(values) // 2 + 1])


@stands_for("np.cumprod", ".cumprod")
def cumprod(a: Any) -> Any:
    products = np.ravel(a) * 1
    for i in range(1, len(products)):
        products[i] *= products[i - 1]
    return products


@stands_for("np.prod", ".prod")
def prod(a: Any, axis: Any = None) -> Any:
    return _along(lambda line: np.cumprod(np.append(np.ones(1, type_of(line)), line))[-1], a, axis)


@stands_for("np.ptp")
def ptp(a: Any, axis: Any = None) -> Any:
    return np.max(a, axis) - np.min(a, axis)


@stands_for("np.allclose")
def allclose(a: Any, b: Any, rtol: float = 1e-5, atol: float = 1e-8) -> bool:
    return bool(np.all(np.isclose(a, b, rtol, atol)))


@stands_for("np.array_equal")
def array_equal(a1: Any, a2: Any) -> bool:
    return np.shape(a1) == np.shape(a2) and bool(np.all(np.asarray(a1) == np.asarray(a2)))


@stands_for("np.trapezoid")
def trapezoid(y: Any, x: Any = None, dx: float = 1.0) -> Any:
    y = np.asarray(y)
    if y.ndim != 1:
        stop("the integral of a matrix")
    return np.sum((dx if x is None else np.diff(x)) * (y[1:] + y[:-1]) / 2.0)
