"""Built-in functions, and those of `math`."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from gdviz.translate.stand_ins.support import decimals, stands_for, stop


@stands_for("round")
def rounded(number: Any, ndigits: Any = None) -> Any:
    if ndigits is None:
        return round(number)
    if isinstance(number, np.generic):
        return np.round(number, ndigits)
    if ndigits >= 0:
        return int(number) if isinstance(number, int) else float(decimals(number, ndigits))
    if not math.isfinite(number):
        return number
    unit = 10**-ndigits
    count, rest = divmod(abs(number), unit)
    size = (count + (2 * rest > unit or (2 * rest == unit and count % 2))) * unit
    return -size if str(number).startswith("-") else size


@stands_for("divmod")
def divided(x: Any, y: Any) -> Any:
    return x // y, x % y


@stands_for("pow")
def power(base: Any, exp: Any, mod: Any = None) -> Any:
    if mod is None:
        return base**exp
    if not all(isinstance(number, int) for number in (base, exp, mod)) or exp < 0 or not mod:
        stop("such a power")
    result = 1 % mod
    while exp:
        result = result * base % mod if exp % 2 else result
        base, exp = base * base % mod, exp // 2
    return result


@stands_for("map")
def mapped(function: Callable[..., Any], *iterables: Iterable[Any]) -> Iterator[Any]:
    return (function(*row) for row in zip(*iterables))


@stands_for("filter")
def filtered(function: Callable[[Any], Any] | None, iterable: Iterable[Any]) -> Iterator[Any]:
    return (item for item in iterable if (function or bool)(item))


def _index(n: Any) -> int:
    return int(n) if isinstance(n, (int, np.integer)) else stop("a float in place of an int")


@stands_for("math.prod")
def prod(iterable: Iterable[Any]) -> Any:
    product = 1
    for factor in iterable:
        product = product * factor
    return product


@stands_for("math.factorial")
def factorial(n: int) -> int:
    if _index(n) < 0:
        raise ValueError("factorial() not defined for negative values")
    return math.prod(range(2, _index(n) + 1))


@stands_for("math.comb")
def comb(n: int, k: int) -> int:
    n, k = _index(n), _index(k)
    if n < 0 or k < 0:
        raise ValueError(("n" if n < 0 else "k") + " must be a non-negative integer")
    ways = int(k <= n)
    for i in range(min(k, n - k)):
        ways = ways * (n - i) // (i + 1)
    return ways


@stands_for("math.gcd")
def gcd(a: int, b: int) -> int:
    a, b = _index(a), _index(b)
    while b:
        a, b = b, a % b
    return abs(a)


@stands_for("math.radians")
def radians(x: float) -> float:
    return float(+x) * (math.pi / 180)


@stands_for("math.degrees")
def degrees(x: float) -> float:
    return float(+x) * (180 / math.pi)


@stands_for("math.isclose")
def isclose(a: float, b: float, *, rel_tol: float = 1e-9, abs_tol: float = 0.0) -> bool:
    x, y = float(a), float(b)
    allowed = max(float(rel_tol) * max(abs(x), abs(y)), float(abs_tol))
    return x == y or (math.isfinite(x) and math.isfinite(y) and abs(x - y) <= allowed)
