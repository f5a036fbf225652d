"""Points, which are floats in one variable and arrays in several, and arithmetic on either."""

import math
from typing import Any

import numpy as np

from gdviz.kit.data.elimination import eliminate
from gdviz.kit.text.values import Array, entries

# A float or an Array. Methods treat the two alike, which a union type would forbid.
Point = Any


def point(values: list[float]) -> Point:
    """Return the point with these coordinates."""
    return float(values[0]) if len(values) == 1 else np.array(values, dtype=float)


def vector(x: Point) -> Array:
    """Return `x` as a new array, even in one variable."""
    return np.array(entries(x), dtype=float)


def length(x: Point) -> float:
    """Return the Euclidean norm, without overflow in the squares."""
    return math.hypot(*entries(x))


def eigenvalues(matrix: Point) -> list[float]:
    """Return a symmetric matrix's eigenvalues, lowest first; [nan] if it is not finite."""
    if not np.all(np.isfinite(matrix)):
        return [math.nan]
    return entries(np.linalg.eigvalsh(matrix) if isinstance(matrix, np.ndarray) else matrix)


def unit_diagonal(matrix: Array) -> tuple[Array, Array]:
    """Rescale a symmetric matrix, so that tests on it do not depend on the variables' units."""
    scale = np.sqrt(np.abs(np.diag(matrix)))
    scale = np.where(scale > 0, scale, 1.0)
    return matrix / np.outer(scale, scale), scale


def solve(matrix: Point, right: Point) -> Point:
    """Return d with matrix · d = right, or None if the symmetric matrix is singular."""
    if not isinstance(matrix, np.ndarray):
        return None if matrix == 0 else right / matrix
    scaled, scale = unit_diagonal(matrix)
    sizes = [abs(value) for value in eigenvalues(scaled)]
    if not min(sizes) > 1e-15 * max(sizes):
        return None
    return point(entries(eliminate(scaled, right / scale) / scale))
