"""The register of stand-ins, and what they may ask of the JavaScript runtime."""

from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])

#: By the original's name, such as "np.zeros". A method of arrays is named as in ".reshape".
STAND_INS: dict[str, Callable[..., Any]] = {}


def stands_for(*names: str) -> Callable[[Function], Function]:
    """Register a function as the stand-in for these."""

    def register(function: Function) -> Function:
        STAND_INS.update(dict.fromkeys(names, function))
        return function

    return register


def stop(what: str) -> NoReturn:
    """End the program, since Python's answer for `what` cannot be known."""
    raise NotImplementedError(what)


def type_of(values: Any) -> Any:
    """Return `float`, `int` or `bool`: what an array of `values` would hold."""
    return type(np.asarray(values).dtype.type(0).item())


def decimals(value: float, places: int) -> str:
    """Write a number with this many decimal places."""
    return f"{value:.{places}f}"


def scientific(size: float, places: int) -> str:
    """Write a finite number without a sign, with an exponent and this many decimal places."""
    return f"{size:.{places}e}"


def is_packed(vector: Any) -> bool:
    """Say whether a vector's entries lie side by side."""
    return bool(vector.flags.c_contiguous)


#: The runtime has an entry of the same name for each of these.
IN_THE_RUNTIME = stop, type_of, decimals, scientific, is_packed
