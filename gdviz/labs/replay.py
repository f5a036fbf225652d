"""Checking at build time that a lab computes in the browser what it computes in Python."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from gdviz.kit.figures.stage import Stage
from gdviz.kit.playback.display import render
from gdviz.labs.work import TooMuchWork, counted
from gdviz.runtimes.node import JavaScriptError
from gdviz.widgets.natives import natives

#: A state other than the opening one is given up after this much work.
MOST_WORK = 2_000_000
#: Later in a table, rounding would part the two sides of a correct but chaotic run.
MOST_NUMBERS = 60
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

    expected = _shown(function, {})
    quick = [state for state in others if _ends_early(function, state)]
    trials = [{}, *(state.values for state in quick)]

    def replay(index: int) -> str:
        return _shown(function, trials[index])

    program = translate({"replay": replay}, natives(), compact=True)
    try:
        fault = _difference(expected, evaluate(f"({program}).replay(0)"))
    except JavaScriptError as error:
        fault = str(error).splitlines()[0]
    if fault and _difference(expected, _shown(function, {})):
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
    """Run a state in Python, and say whether it gave an answer without too much work."""
    try:
        with counted(MOST_WORK):
            _shown(function, state.values)
        return True
    except TooMuchWork:
        return False
    except Exception as error:
        if state.may_refuse and isinstance(error, ValueError):
            return False
        error.add_note(f"This is with {state.description}.")
        raise


def _shown(function: Callable[..., Any], values: dict[str, Any]) -> str:
    with np.errstate(all="ignore"):
        thing = function(**values)
        if thing is None:
            raise TypeError("the lab returns nothing: end it with return and what it shows")
        return render(thing, Stage(lambda foreign: ""))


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


def _flat(html: str) -> list[float]:
    text = re.sub("<[^>]*>", " ", html).replace("−", "-")
    return [float(found) for found in re.findall(r"-?[0-9]+\.?[0-9]*", text)[:MOST_NUMBERS]]
