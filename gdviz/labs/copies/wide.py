"""NumPy as an author knows it, whose default integer has 64 bits. In WebAssembly it has 32."""

import ast
import builtins
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

_CALL = "__widened__"
_WANTS_32_BITS = "from dtype('int64') to dtype('int32')"


def widen(tree: ast.AST) -> None:
    """Where integers are narrow, have this code call NumPy through `_widened`."""
    if np.dtype(int).itemsize == 8:
        return
    setattr(builtins, _CALL, _widened)
    for call in [node for node in ast.walk(tree) if isinstance(node, ast.Call)]:
        match call.func:
            case ast.Name(name) if hasattr(builtins, name):
                pass
            case ast.Name(name) | ast.Attribute(_, name) if name in _numpys_names():
                call.func = ast.Call(ast.Name(_CALL, ast.Load()), [call.func], [])
    ast.fix_missing_locations(tree)


@cache
def _numpys_names() -> set[str]:
    """Return the names of what may give integers. Other calls are left at their full speed."""
    homes = (np, np.linalg, np.ndarray, np.ufunc, np.random.Generator, np.random.RandomState)
    ufuncs = {name: each for name, each in vars(np).items() if isinstance(each, np.ufunc)}
    inexact = {name for name, each in ufuncs.items() if not any(k[-1] == "l" for k in each.types)}
    # `shuffle` must get the author's own list.
    return {name for home in homes for name in dir(home)} - inexact - {"shuffle"}


def _widened(function: Any) -> Any:
    owner = getattr(function, "__self__", None)
    module = getattr(function, "__module__", None)
    module = module or type(function if owner is None else owner).__module__
    is_numpys = module.startswith("numpy") and not isinstance(function, type)
    return partial(_call, function) if is_numpys else function


def _call(function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
    if any(map(_has_32_bits, [getattr(function, "__self__", None), *arguments, *options.values()])):
        return function(*arguments, **options)
    # Beside an array, a Python int takes the array's type. Alone, it would take the default.
    are_ints = isinstance(function, np.ufunc) and all(type(each) is int for each in arguments)
    first = [np.asarray(each) if are_ints else _as_array(each) for each in arguments[:1]]
    try:
        return _wide(function(*map(_wide, [*first, *arguments[1:]]), **_each(_wide, options)))
    except TypeError as error:
        if _WANTS_32_BITS not in str(error):
            raise
    # Counts and places, as in `np.bincount`, cannot be wider than an address.
    return _wide(function(*map(_narrow, arguments), **_each(_narrow, options)))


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


def _wide(thing: Any) -> Any:
    if type(thing) is tuple:
        return tuple(map(_wide, thing))
    if isinstance(thing, np.ndarray | np.generic) and thing.dtype.char in "lL":
        return thing.astype(f"{thing.dtype.kind}8")
    return np.int64 if thing is int else thing


def _narrow(thing: Any) -> Any:
    is_wide = isinstance(thing, np.ndarray) and thing.dtype == np.int64
    return thing.astype(np.intp) if is_wide and np.all(abs(thing) < 2**31) else thing
