"""Making, joining and rearranging arrays."""

import math
from typing import Any

import numpy as np

from gdviz.translate.stand_ins.support import is_packed, stands_for, stop, type_of


@stands_for("np.zeros", "np.empty")
def zeros(shape: Any, dtype: Any = None) -> Any:
    return np.full(shape, 0, dtype or float)


@stands_for("np.ones")
def ones(shape: Any, dtype: Any = None) -> Any:
    return np.full(shape, 1, dtype or float)


@stands_for("np.full_like")
def full_like(a: Any, fill_value: Any, dtype: Any = None) -> Any:
    return np.full(np.shape(a), fill_value, dtype or type_of(a))


@stands_for("np.zeros_like", "np.empty_like")
def zeros_like(a: Any, dtype: Any = None) -> Any:
    return full_like(a, 0, dtype)


@stands_for("np.ones_like")
def ones_like(a: Any, dtype: Any = None) -> Any:
    return full_like(a, 1, dtype)


@stands_for("np.copy")
def copy(a: Any) -> Any:
    return np.array(a)


@stands_for("np.eye", "np.identity")
def identity(n: int) -> Any:
    return np.diag(np.ones(n))


@stands_for("np.diag")
def diag(v: Any, k: int = 0) -> Any:
    v, down, across = np.asarray(v), max(0, -k), max(0, k)
    if v.ndim == 2:
        return np.diagonal(v[down:, across:])
    made = np.zeros((len(v) + abs(k), len(v) + abs(k)), type_of(v))
    for i, entry in enumerate(v):
        made[i + down, i + across] = entry
    return made


@stands_for("np.linspace")
def linspace(start: Any, stop: Any, num: int = 50, endpoint: bool = True) -> Any:
    first, last = float(start), float(stop)
    values = (np.arange(num) + np.zeros(num)) * ((last - first) / max(1, num - endpoint)) + first
    if endpoint and num > 1:
        values[-1] = last
    return values


@stands_for("np.logspace")
def logspace(start: Any, stop: Any, num: int = 50) -> Any:
    return 10.0 ** np.linspace(start, stop, num)


@stands_for("np.meshgrid")
def meshgrid(x: Any, y: Any, *, indexing: str = "xy") -> Any:
    x, y = np.ravel(x), np.ravel(y)
    if {"xy": True, "ij": False}[indexing]:
        return np.full((len(y), len(x)), x), np.full((len(y), len(x)), y[:, None])
    return np.full((len(x), len(y)), x[:, None]), np.full((len(x), len(y)), y)


@stands_for(".reshape")
def reshape(a: Any, shape: Any, columns: Any = None) -> Any:
    return np.reshape(a, shape if columns is None else (shape, columns))


@stands_for("np.ravel", ".ravel")
def ravel(a: Any) -> Any:
    flat = np.reshape(a, -1)
    return flat if is_packed(flat) else flat.copy()


@stands_for(".flatten")
def flatten(a: Any) -> Any:
    return np.reshape(a, -1).copy()


@stands_for(".item")
def item(a: Any) -> Any:
    (entry,) = np.ravel(a).tolist()
    return entry


@stands_for("np.atleast_2d")
def atleast_2d(a: Any) -> Any:
    return np.asarray(a) if np.ndim(a) == 2 else np.atleast_1d(a)[None, :]


@stands_for("np.vstack")
def vstack(tup: Any) -> Any:
    return np.concatenate([np.atleast_2d(part) for part in tup])


@stands_for("np.hstack")
def hstack(tup: Any) -> Any:
    parts = [np.atleast_1d(part) for part in tup]
    return np.concatenate(parts, -1)


@stands_for("np.column_stack")
def column_stack(tup: Any) -> Any:
    parts = [np.atleast_1d(part) for part in tup]
    return np.concatenate([part if part.ndim == 2 else part[:, None] for part in parts], 1)


@stands_for("np.stack")
def stack(arrays: Any, axis: int = 0) -> Any:
    rows = np.array(list(arrays))
    return rows if range(rows.ndim)[axis] == 0 else rows.T.copy()


@stands_for("np.append")
def append(arr: Any, values: Any, axis: Any = None) -> Any:
    if axis is None:
        return np.concatenate([np.ravel(arr), np.ravel(values)])
    return np.concatenate([arr, values], axis)


@stands_for("np.repeat")
def repeat(a: Any, repeats: Any) -> Any:
    flat = np.ravel(a)
    counts = np.zeros(len(flat), int) + repeats
    return np.concatenate([flat[:0]] + [np.full(n, entry) for entry, n in zip(flat, counts)])


@stands_for("np.tile")
def tile(A: Any, reps: Any) -> Any:
    A, counts = np.atleast_1d(A), np.atleast_1d(reps)
    if len(counts) not in (1, 2) or counts.min() < 1:
        stop("such a tiling")
    row = np.concatenate([A] * counts[-1], -1)
    return row if len(counts) == 1 else np.vstack([row] * counts[0])


@stands_for("np.flip")
def flip(m: Any) -> Any:
    return np.asarray(m)[::-1, ::-1] if np.ndim(m) == 2 else np.asarray(m)[::-1]


@stands_for("np.roll")
def roll(a: Any, shift: int, axis: Any = None) -> Any:
    a = np.asarray(a)
    if axis is None:
        return roll(a.ravel(), shift, 0).reshape(a.shape)
    order = (np.arange(a.shape[axis]) - shift) % a.shape[axis]
    return a[order] if range(a.ndim)[axis] == 0 else a[:, order]


@stands_for("np.diff")
def diff(a: Any, n: int = 1, axis: int = -1) -> Any:
    a = np.asarray(a)
    if n < 1:
        stop("such a difference")
    is_down = range(a.ndim)[axis] == 0
    for _ in range(n):
        later, earlier = (a[1:], a[:-1]) if is_down else (a[:, 1:], a[:, :-1])
        a = later != earlier if type_of(a) is bool else later - earlier
    return a


@stands_for("np.divide")
def divide(x1: Any, x2: Any) -> Any:
    return np.asarray(x1) / x2


@stands_for("np.power")
def power(x1: Any, x2: Any) -> Any:
    return np.asarray(x1) ** x2


@stands_for("np.square")
def square(x: Any) -> Any:
    return np.asarray(x) ** 2


@stands_for("np.radians", "np.deg2rad")
def radians(x: Any) -> Any:
    return _numbers(x) * (math.pi / 180)


@stands_for("np.degrees", "np.rad2deg")
def degrees(x: Any) -> Any:
    return _numbers(x) * (180 / math.pi)


def _numbers(x: Any) -> Any:
    """Given only truth values, NumPy computes in 16 bits."""
    return stop("truth values as numbers") if type_of(x) is bool else np.asarray(x)


@stands_for("np.clip", ".clip")
def clip(a: Any, a_min: Any, a_max: Any) -> Any:
    raised = np.maximum(a, a if a_min is None else a_min)
    return raised if a_max is None else np.minimum(raised, a_max)


@stands_for("np.round", "np.around", ".round")
def rounded(a: Any, decimals: int = 0) -> Any:
    a, scale = _numbers(a), 10.0 ** abs(decimals)
    if decimals < 0:
        return (np.rint(a / scale) * scale).astype(type_of(a))
    return a + 0 if type_of(a) is int else np.rint(a * scale) / scale


@stands_for("np.isclose")
def isclose(a: Any, b: Any, rtol: float = 1e-5, atol: float = 1e-8) -> Any:
    a, b = np.asarray(a, float), np.asarray(b, float)
    return (np.abs(a - b) <= atol + rtol * np.abs(b)) & np.isfinite(b) | (a == b)


@stands_for("np.polyval")
def polyval(p: Any, x: Any) -> Any:
    value = np.zeros_like(x)
    for coefficient in np.asarray(p):
        value = value * x + coefficient
    return value
