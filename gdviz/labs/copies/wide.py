"""NumPy as an author knows it, whose default integer has 64 bits. In WebAssembly it has 32."""

import builtins
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

#: The types of NumPy's functions of arrays.
KINDS = {np.ufunc, type(np.prod), np.poly1d, np.vectorize}

_WANTS_32_BITS = "from dtype('int64') to dtype('int32')"


def widened(function: Any) -> Any:
    """Return a function of NumPy's as one that takes and gives 64 bits, and any other as it is."""
    if function is np.array:
        return _array
    if function is builtins.sum:  # of NumPy's truth values, perhaps
        return lambda *arguments, **options: wide(function(*arguments, **options))
    owner = getattr(function, "__self__", None)
    module = getattr(function, "__module__", None)
    module = module or type(function if owner is None else owner).__module__
    is_scalar_type = isinstance(function, type) and issubclass(function, np.generic)
    is_numpys = module.startswith("numpy") and not is_scalar_type
    return partial(_call, function) if is_numpys else function


def operate(name: str, left: Any, right: Any) -> Any:
    """Apply an operator, under which NumPy's truth values and an int would take the default."""
    return getattr(operator, name)(_beside(left, right), _beside(right, left))


def _beside(thing: Any, other: object) -> Any:
    is_mask = isinstance(thing, np.ndarray | np.generic) and thing.dtype == bool
    return thing.astype(np.int64) if is_mask and type(other) is int else thing


def _call(function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
    if any(map(_has_32_bits, [getattr(function, "__self__", None), *arguments, *options.values()])):
        return function(*arguments, **options)
    given = [*arguments]
    # The first operand is enough, as the others then follow it.
    first = int(function is np.einsum)
    # Beside an array, a Python int takes the array's type. Alone, it would take the default.
    if given and type(function) in KINDS and all(type(each) is int for each in given):
        given[0] = np.asarray(given[0])
    elif given[first:] and function is not np.array and "dtype" not in options:
        given[first] = _as_array(given[first])
    try:
        return wide(function(*map(wide, given), **_each(wide, options)))
    except TypeError as error:
        if _WANTS_32_BITS not in str(error):
            raise
    # Counts and places, as in `np.bincount`, cannot be wider than an address.
    return wide(function(*map(_narrow, arguments), **_each(_narrow, options)))


def _array(*arguments: Any, **options: Any) -> Any:
    """Loops make small arrays of floats by the thousand, and those need nothing."""
    if len(arguments) == 1 and not options and (made := np.array(arguments[0])).dtype.kind == "f":
        return made
    return _call(np.array, *arguments, **options)


def _each(change: Callable[[Any], Any], options: dict[str, Any]) -> dict[str, Any]:
    return {name: change(value) for name, value in options.items()}


def _has_32_bits(thing: object) -> bool:
    kind = thing.dtype if isinstance(thing, np.ndarray) else thing
    is_named = isinstance(kind, str | np.dtype) and kind in ("int32", "i4", "uint32", "u4")
    return is_named or kind is np.int32 or kind is np.uint32


def _as_array(thing: Any) -> Any:
    """Return whole numbers in a list, or in a list of equal lists, as an array."""
    rows: Any = thing if isinstance(thing, list | tuple | range) else ()
    if rows and all(isinstance(row, list | tuple) and len(row) == len(rows[0]) for row in rows):
        rows = [entry for row in rows for entry in row]
    is_whole = rows and all(type(entry) is int and abs(entry) < 2**63 for entry in rows)
    return np.array(thing, np.int64) if is_whole else thing


def wide(thing: Any) -> Any:
    """Return integers of the default type, or the type itself, with 64 bits."""
    if type(thing) is tuple:
        return tuple(map(wide, thing))
    if isinstance(thing, np.ndarray | np.generic) and thing.dtype.char in "lL":
        return thing.astype(f"{thing.dtype.kind}8")
    return np.int64 if thing is int else thing


def _narrow(thing: Any) -> Any:
    is_wide = isinstance(thing, np.ndarray) and thing.dtype == np.int64
    return thing.astype(np.intp) if is_wide and np.all(abs(thing) < 2**31) else thing
