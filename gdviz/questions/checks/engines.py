"""Choosing where the function runs: translated if that agrees with Python, or else in Pyodide."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypedDict

from gdviz.kit.answers.judging import Verdict
from gdviz.labs.check.reading import noting_files
from gdviz.labs.check.trials import PATIENCE
from gdviz.labs.check.work import TooMuchWork, counted
from gdviz.labs.copies.frozen import Frozen
from gdviz.labs.engines.engine import Declined
from gdviz.labs.engines.python import parts_to_run
from gdviz.labs.parcel import wrap
from gdviz.questions.checks.arguments import Rows
from gdviz.questions.checks.running import Running
from gdviz.runtimes.node import JavaScriptError
from gdviz.runtimes.parts import weight
from gdviz.runtimes.pyodide import PyodideError
from gdviz.translate import SubsetError, evaluate, translate
from gdviz.widgets.natives import natives
from gdviz.widgets.page import current_page
from gdviz.widgets.pythons import python_with

#: A trial is given up at this much work: the function may never end on an answer such as 0.
MOST_WORK = 300_000

Judging = Callable[[Rows], Verdict]


class Plan(TypedDict):
    """Where it runs. It is plain data, so that a later build can reuse it."""

    #: The parts of the browser's Python, and the one with the function. A translation has none.
    parts: list[str]
    packed: str
    #: What to tell the author, and the hints that the trials drew.
    note: str
    hints: list[str]


@dataclass
class Trial:
    typed: str
    rows: Rows
    verdict: Verdict


def plan(frozen: Frozen[Judging], running: Running, answers: dict[str, Rows]) -> Plan:
    """Try these answers in Python, and then on each engine until one agrees."""
    files: set[str] = set()
    trials = []
    for typed, rows in answers.items():
        try:
            with suppress(TooMuchWork, RecursionError), noting_files(files), counted(MOST_WORK):
                trials.append(Trial(typed, rows, running(rows)))
        except Exception as error:
            error.add_note(f"This is check= with the answer {typed}.")
            raise
    hints = [trial.verdict for trial in trials if isinstance(trial.verdict, str)]
    try:
        _try_translated(frozen, trials)
    except Declined as first:
        try:
            parts, packed = _try_in_pyodide(frozen, running, trials, files)
        except Declined as second:
            remedy = f"\n  To mend it, {second.remedy}." if second.remedy else ""
            raise ValueError(
                f'check= cannot run on any engine.\n  "javascript": {first.cause}'
                f'\n  "python": {second.cause}{remedy}'
            ) from None
        size = f"{weight(parts) / 1e6:.1f} MB on first use"
        note = f'check= runs on "python" ({size}); not "javascript": {first.cause}'
        return Plan(parts=parts, packed=packed, note=note, hints=hints)
    return Plan(parts=[], packed="", note="", hints=hints)


def served(judge: Judging) -> Callable[[dict[str, Any]], dict[str, Verdict]]:
    """Return the function as a lab's worker calls one."""
    return lambda request: {"verdict": judge(request["settings"])}


def _try_translated(frozen: Frozen[Judging], trials: list[Trial]) -> None:
    if not frozen.is_copied:
        raise Declined(frozen.obstacle)
    requests = json.dumps([{"settings": trial.rows} for trial in trials])
    try:
        program = translate({"serve": served(frozen.copy()[0])}, natives(), compact=True)
        call = (
            f"((serve) => {requests}.map((request) => serve(request).verdict))(({program}).serve)"
        )
        _compare(trials, evaluate(call, PATIENCE))
    except SubsetError as error:
        raise Declined(error.obstacles[0][3]) from None
    except JavaScriptError as error:
        raise Declined(str(error).splitlines()[0]) from None


def _try_in_pyodide(
    frozen: Frozen[Judging], running: Running, trials: list[Trial], files: set[str]
) -> tuple[list[str], str]:
    page = current_page()
    if frozen.packed is None:
        raise Declined(frozen.obstacle)
    parts, sent = parts_to_run(frozen.packed), wrap(running, files)

    def verdict(trial: Trial) -> Any:
        request, target = json.dumps([sent, trial.rows]), f"{Running.__module__}:answer"
        with python_with(parts) as python:
            return json.loads(python.call(target, request, seconds=3 * PATIENCE))

    try:
        _compare(trials, map(verdict, trials))
    except PyodideError as error:
        raise Declined(str(error).splitlines()[0]) from None
    packed = page.add_part(sent)
    page.carry(*parts)
    return parts, packed


def _compare(trials: list[Trial], verdicts: Iterable[Any]) -> None:
    for trial, verdict in zip(trials, verdicts):
        if verdict != trial.verdict:
            raise Declined(f"for {trial.typed} it gives {verdict!r}, and Python {trial.verdict!r}")
