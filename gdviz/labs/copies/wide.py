"""NumPy as an author knows it, whose default integer has 64 bits. In WebAssembly it has 32."""

from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import Any

import numpy as np

_MAKERS = ("arange", "array", "asarray", "empty", "eye", "fromiter", "full", "ones", "zeros")
#: These make an array of a list, and could overflow before they return.
_WORKERS = ("convolve", "cumprod", "cumsum", "dot", "outer", "prod", "sum")


@cache
def numpy() -> ModuleType:
    """Return what a lab's own code gets for `np`. Libraries keep the real one."""
    if np.dtype(int).itemsize == 8:
        return np
    wide = ModuleType("numpy")
    vars(wide).update(vars(np), int_=np.int64)
    vars(wide).update({name: _widening(getattr(np, name)) for name in _MAKERS})
    vars(wide).update({name: _on_arrays(getattr(np, name), wide.asarray) for name in _WORKERS})
    return wide


def _widening(make: Callable[..., Any]) -> Callable[..., Any]:
    def made(*arguments: Any, **options: Any) -> Any:
        result = make(*arguments, **options)
        if result.dtype.kind != "i" or any(map(_asks_for_32_bits, [*arguments, *options.values()])):
            return result
        return result.astype(np.int64) if result.itemsize == 4 else result

    return made


def _asks_for_32_bits(argument: object) -> bool:
    kind = argument.dtype if isinstance(argument, np.ndarray) else argument
    return kind is np.int32 or (isinstance(kind, str | np.dtype) and str(kind) in ("int32", "i4"))


def _on_arrays(work: Callable[..., Any], as_array: Callable[..., Any]) -> Callable[..., Any]:
    def worked(first: Any, *arguments: Any, **options: Any) -> Any:
        is_list = isinstance(first, list | tuple | range)
        return work(as_array(first) if is_list else first, *arguments, **options)

    return worked
