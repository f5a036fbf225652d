"""Products, and the linear algebra of small matrices."""

import math
from typing import Any

import numpy as np

from gdviz.kit.data.elimination import factorise, substitute
from gdviz.translate.stand_ins.support import stands_for, stop

#: A pivot this small, beside the terms that cancelled to leave it, is mostly rounding.
NOISE = 1e-12
SWEEPS = 30


@stands_for("np.dot", ".dot")
def dot(a: Any, b: Any) -> Any:
    a, b = np.asarray(a), np.asarray(b)
    return a @ b if a.ndim and b.ndim else a * b


@stands_for("np.matmul")
def matmul(a: Any, b: Any) -> Any:
    return np.asarray(a) @ b


@stands_for("np.outer")
def outer(a: Any, b: Any) -> Any:
    if np.ndim(a) > 1 or np.ndim(b) > 1:
        stop("the outer product of matrices")
    return np.atleast_1d(a)[:, None] * b


@stands_for("np.trace", ".trace")
def trace(a: Any) -> Any:
    return np.sum(np.diagonal(a))


@stands_for("np.linalg.norm")
def norm(x: Any, ord: Any = None, axis: Any = None) -> Any:
    x = np.asarray(x, float)
    is_matrix = x.ndim == 2 and axis is None
    if ord is None or ord == ("fro" if is_matrix else 2):
        return np.sqrt(np.sum(x * x, axis))
    if ord not in (1, math.inf) or x.size == 0:
        stop("such a norm")
    if is_matrix:
        return np.max(np.sum(np.abs(x), 0 if ord == 1 else 1))
    return np.sum(np.abs(x), axis) if ord == 1 else np.max(np.abs(x), axis)


def _square(a: Any) -> Any:
    a = np.asarray(a)
    if a.ndim != 2 or len(a) != len(a.T):
        stop("a matrix that is not square")
    return a


@stands_for("np.linalg.matrix_power")
def matrix_power(a: Any, n: int) -> Any:
    a = _square(a)
    if n < 0:
        return matrix_power(np.linalg.inv(a), -n)
    if n < 2:
        return [np.diag(np.ones_like(a[0])), a][n]
    half = matrix_power(a, n // 2)
    return half @ half @ a if n % 2 else half @ half


@stands_for("np.linalg.det")
def det(a: Any) -> Any:
    factors, order = factorise(_square(a))
    pivots = np.diag(factors)
    if not pivots.all():
        return np.float64(0)
    swaps = sum(np.sum(order[:k] > order[k]) for k in range(len(order)))
    # By logarithms, as in NumPy, so that the last digits are often the same.
    return (-1) ** (swaps + np.sum(pivots < 0)) * np.exp(np.sum(np.log(np.abs(pivots))))


@stands_for("np.linalg.solve")
def solve(a: Any, b: Any) -> Any:
    factors, order = factorise(_square(a))
    if len(b) != len(factors):
        stop("sides of different lengths")
    sizes = np.abs(factors)
    for k in range(len(sizes)):
        if sizes[k, k] <= NOISE * (sizes[k, :k] @ sizes[:k, k]):
            # Unless nothing was rounded, whether LAPACK finds a zero depends on the processor.
            has_blank = not (np.any(a, 0).all() and np.any(a, 1).all())
            if has_blank or (sizes[k, k] == 0 and _is_exact(a, sizes)):
                raise np.linalg.LinAlgError("Singular matrix")
            stop("a matrix so nearly singular")
    return substitute(factors, order, b)


def _is_exact(a: Any, sizes: Any) -> bool:
    """Whether the entries, the factors and the pivots' reciprocals all have few binary digits."""
    pivots = np.diag(sizes)
    scaled = np.abs(np.concatenate([np.ravel(a), sizes.ravel(), 1 / pivots[pivots > 0]])) * 2**10
    return bool(np.all((scaled % 1 == 0) & (scaled < 2**24)))


@stands_for("np.linalg.inv")
def inv(a: Any) -> Any:
    return np.linalg.solve(a, np.eye(len(a)))


@stands_for("np.linalg.eigvalsh")
def eigvalsh(a: Any) -> Any:
    """Jacobi's rotations, on the symmetric matrix that has this lower triangle."""
    a, places = _square(a), np.arange(len(a))
    a = np.where(places[:, None] < places, a.T, a) * 1.0
    if not np.all(np.isfinite(a)):
        stop("a matrix that is not finite")
    for _ in range(SWEEPS):
        pairs = [(p, q) for p in range(len(a)) for q in range(p) if a[p, q]]
        if not pairs:
            break
        for p, q in pairs:
            first, second, off = a[p, p], a[q, q], a[p, q]
            ratio = (second - first) / (2 * off)
            tan = (-1 if ratio < 0 else 1) / (abs(ratio) + math.hypot(ratio, 1)) if off else 0
            cos = 1 / math.hypot(tan, 1)
            a[p], a[q] = cos * (a[p] - tan * a[q]), cos * (a[q] + tan * a[p])
            a[p, p], a[q, q], a[p, q], a[q, p] = first - tan * off, second + tan * off, 0, 0
            a[:, p], a[:, q] = a[p], a[q]
    return np.sort(np.diag(a))
