"""Gaussian elimination with partial pivoting, by the same steps in Python and in the browser."""

from typing import Any

import numpy as np

from gdviz.kit.text.values import Array


def eliminate(matrix: Any, right: Any) -> Array:
    """Return x with matrix · x = right, however nearly singular the matrix is.

    There, a translated `np.linalg.solve` stops, since it cannot know how LAPACK would round.
    """
    factors, order = factorise(matrix)
    return substitute(factors, order, right)


def factorise(matrix: Any) -> tuple[Array, Any]:
    """Return L and U in one square matrix, and the order of the rows whose product they are."""
    factors, order = np.array(matrix, dtype=float), np.arange(len(matrix))
    for k in range(len(order) - 1):
        best = k + int(np.abs(factors[k:, k]).argmax())
        if best > k:
            for rows in (factors, order):
                rows[[k, best]] = rows[[best, k]]
        if factors[k, k]:
            below = factors[k + 1 :]
            below[:, k] *= 1 / factors[k, k]
            below[:, k + 1 :] -= below[:, k : k + 1] * factors[k, k + 1 :]
    return factors, order


def substitute(factors: Array, order: Any, right: Any) -> Array:
    """Solve the factorised equations for one right-hand side, or for a matrix of them."""
    x: Array = np.asarray(right, dtype=float)[order]
    for k in range(1, len(x)):
        x[k] -= factors[k, :k] @ x[:k]
    for k in range(len(x) - 1, -1, -1):
        x[k] = (x[k] - factors[k, k + 1 :] @ x[k + 1 :]) / factors[k, k]
    return x
