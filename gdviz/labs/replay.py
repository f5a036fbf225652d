"""Checking at build time that a lab computes in the browser what it computes in Python."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from gdviz.optimisation.runs.minimize import CEILING, MAX_STEPS
from gdviz.runtimes.node import JavaScriptError
from gdviz.widgets.natives import natives

#: Longer replays are slow, and rounding would part the two sides of a correct but chaotic run.
UPDATES = 15
#: For all the other states together. What takes Node longer has been tried only in Python.
OTHER_STATES_SECONDS = 0.5


@dataclass
class State:
    """Settings of a lab that are one press away from its opening ones."""

    description: str
    values: dict[str, Any]
    #: Whether a `ValueError`, which the learner would read, is a fair answer to them.
    may_refuse: bool


def check_replay(function: Callable[..., Any], others: list[State]) -> None:
    """Run the start of a lab in Python and in Node, and raise if either fails.

    In the opening state, their numbers must also agree.
    """
    from gdviz.translate import evaluate, translate

    ceiling, expected = _shortest(function, {})
    quick = [state for state in others if _ends_early(function, state)]
    trials = [({}, ceiling), *((state.values, UPDATES) for state in quick)]

    def replay(index: int) -> list[Any]:
        return _start(function, *trials[index])

    program = translate({"replay": replay}, natives(), compact=True)
    try:
        fault = _difference(expected, evaluate(f"({program}).replay(0)"))
    except JavaScriptError as error:
        fault = str(error).splitlines()[0]
    if fault and _difference(expected, _start(function, {}, ceiling)):
        fault = "it changes each time it runs. Make lists and gd.random(seed) inside the lab"
    if fault := fault or _first_failure(program, quick):
        code = function.__code__
        message = f"this lab would not work the same in the browser: {fault}"
        raise SyntaxError(message, (code.co_filename, code.co_firstlineno, None, None))


def _first_failure(program: str, states: list[State]) -> str:
    """Describe the first of the states after the opening one that throws in Node."""
    from gdviz.translate import evaluate

    search = f"""(({{ replay }}) => {{
      for (let index = 0; index < {len(states)}; index++)
        try {{ replay(index + 1) }} catch (error) {{ return [index, String(error)] }}
      return null
    }})({program})"""
    with suppress(JavaScriptError):  # only running out of time escapes that catch
        if states and (failure := evaluate(search, OTHER_STATES_SECONDS)):
            index, error = failure
            return f"{error}\nThis is with {states[int(index)].description}."
    return ""


def _ends_early(function: Callable[..., Any], state: State) -> bool:
    """Run a state in Python, and say whether it gave an answer within a replay's updates."""
    try:
        return _shortest(function, state.values)[0] == UPDATES
    except Exception as error:
        if state.may_refuse and isinstance(error, ValueError):
            return False
        error.add_note(f"This is with {state.description}.")
        raise


def _shortest(function: Callable[..., Any], values: dict[str, Any]) -> tuple[int, list[Any]]:
    """Return the fewest updates that the lab can do with, and its numbers after them."""
    try:
        return UPDATES, _start(function, values, UPDATES)
    except (AssertionError, IndexError, ValueError):
        return MAX_STEPS, _start(function, values, MAX_STEPS)


def _start(function: Callable[..., Any], values: dict[str, Any], ceiling: int) -> list[Any]:
    CEILING["steps"] = ceiling
    try:
        with np.errstate(all="ignore"):
            return [_numbers(function(**values))]
    finally:
        CEILING["steps"] = MAX_STEPS


def _numbers(thing: Any) -> Any:
    if isinstance(thing, (list, tuple)):
        return [_numbers(part) for part in thing]
    if thing is None:
        raise TypeError("the lab returns nothing: end it with return and what it shows")
    if isinstance(thing, (int, float, np.ndarray)):
        return thing
    return thing.as_numbers() if hasattr(thing, "as_numbers") else []


def _difference(ours: Any, theirs: Any) -> str:
    """Describe the first place where two nests of numbers differ by more than rounding."""
    mine, other = _flat(ours), _flat(theirs)
    size = max([abs(value) for value in mine[:8] if math.isfinite(value)], default=1)
    for a, b in zip(mine, other):
        if not np.isclose(a, b, rtol=1e-5, atol=1e-6 * size, equal_nan=True):
            return f"Python gives {a!r} where the browser gives {b!r}"
    # Rounding may end a run a step or two sooner, but not halve it.
    if 2 * min(len(mine), len(other)) < max(len(mine), len(other)):
        return f"Python gives {len(mine)} numbers where the browser gives {len(other)}"
    return ""


def _flat(nest: Any) -> list[float]:
    if isinstance(nest, list | tuple | np.ndarray):
        return [value for part in nest for value in _flat(part)]
    return [float(nest)]
