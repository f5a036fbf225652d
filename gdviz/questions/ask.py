"""`gd.ask`."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from inspect import cleandoc
from numbers import Integral
from typing import Any

from gdviz.kit.answers.markers import MARKER
from gdviz.kit.answers.units import powers_in, symbol_of
from gdviz.kit.text.labels import say
from gdviz.questions.answers import Answer, answer_of, as_lists
from gdviz.questions.choices import choice_key, labels_of
from gdviz.questions.intervals import Between
from gdviz.questions.keys import hinted, key_of, of_one_kind
from gdviz.questions.noise import settled
from gdviz.questions.soundness import MOST_DIGITS, Passes, check_hints, digits_to_show
from gdviz.questions.symbolic import is_symbolic
from gdviz.questions.writing import (
    WHOLE_DIGITS,
    as_markdown,
    as_released,
    neat_unit,
    with_fractions,
)
from gdviz.widgets.forms import is_block
from gdviz.widgets.identity import ids_of
from gdviz.widgets.margins import leeway
from gdviz.widgets.question import Question
from gdviz.widgets.released import Released


def ask(
    text: str,
    answer: Any,
    tolerance: float | None = None,
    hints: Mapping[Any, str] | None = None,
    choices: Iterable[Any] | None = None,
    solution: str = "",
    *,
    within: float | None = None,
    unit: str = "",
    where: Mapping[Any, Any] | None = None,
    check: Callable[[Any], bool | str] | None = None,
    id: str | Sequence[str] | None = None,
) -> Question:
    """Ask a question that the page marks.

    The build fails if the answer that the Solution box shows would not pass, or if a hinted wrong
    answer would. In a drill, that catches the variant whose numbers hide the mistake.

    Args:
        text: The question. It, the hints, the choices and the solution are Markdown with maths.
        answer: The key: a real or complex number, a formula, a SymPy expression; a list, a dict or
            a matrix of those; `between`, `unordered`, `multiple_of` or `antiderivative`; or one of
            `choices`, or a list of them for tick boxes.
        tolerance: Relative, bounds included. Unless given, it is 0.005, and an `int` is exact.
        hints: A dict from wrong answers to what to say about them. An earlier hint beats a later
            one. Write a list or a matrix there with tuples.
        choices: From 2 to 26 texts, numbers, points, formulas or fenced code, shown in that order.
        solution: The working. The Solution box begins with the answer, to six digits, or up to
            twelve where the tolerance needs them.
        within: An absolute tolerance, in place of the relative one.
        unit: Plain text such as `"m/s^2"`, shown after the box. The learner may type it or not.
        where: For formulas, where each variable lies: `{"n": range(1, 20), "x": (0, 1)}`. A pair
            is an interval, whose ends may be infinite. Anything else lists up to 500 values.
        check: A function that gets the value read, and returns `True`, `False` or a hint. The
            answer is then one example, and must pass.
        id: A name, unique in the lesson, that keeps learners' progress when the wording changes.
            In a list, it is followed by ids from an earlier build's page, whose work it takes over.
    """
    hints = {} if hints is None else hints
    _check_words(text, solution, hints)
    allowed, ids = leeway(tolerance, within), ids_of(id)
    # Indentation that lines a string up with the code around it is not Markdown's.
    text, solution = cleandoc(text), cleandoc(solution)
    advice = [cleandoc(hint) for hint in hints.values()]

    if choices is not None:
        for name, option in {"unit": unit, "where": where, "check": check}.items():
            if option:
                raise ValueError(f"{name}= is for a typed answer, so it cannot go with choices=")
        options = as_lists(choices if isinstance(choices, str) else list(choices))
        labels = labels_of(options)
        key = choice_key(answer, hints, options, text)
        chosen = [labels[int(part["value"])] for part in key["right"]]
        shown = "; ".join(chosen) or say("none of them")
        released = Released(text, shown, [True], None, advice, labels, solution)
        if any(map(is_block, chosen)):
            shown = "".join(f"\n\n{cleandoc(each)}" for each in chosen)
        return Question(text, key, shown, advice, labels, solution, released, ids)

    given = answer_of(answer, "the answer")
    right = of_one_kind(settled(given, allowed))
    wrong = [hinted(value, right, allowed) for value in hints]
    unit = _unit(unit, right)
    key = key_of(right, wrong, allowed, unit, where)

    judge, passes = None, partial(MARKER.is_right, key=key)
    if check is not None:
        from gdviz.questions.checks.judge import Judge  # few lessons have one

        judge, right = Judge(check, given, key, wrong), with_fractions(right)
        # With a function, a hinted range is only for what that has refused.
        wrong = [each for each in wrong if not isinstance(each.values[0], Between)]
    shown = _shown(right, judge.passes if judge else passes, unit, bool(judge))
    check_hints(wrong, key, judge.passes if judge else passes, text)

    exact = [isinstance(value, Integral) for value in given.values]
    released = Released(text, as_released(given), exact, allowed.tolerance, advice, [], solution)
    return Question(text, key, shown, advice, [], solution, released, ids, judge)


def _check_words(text: Any, solution: Any, hints: Any) -> None:
    if not isinstance(hints, Mapping):
        raise TypeError('hints must map wrong answers to text, as in {1.2: "Mind the sign."}')
    roles = [("text", text), ("solution", solution), *(("a hint", hint) for hint in hints.values())]
    for role, words in roles:
        if not isinstance(words, str):
            raise TypeError(f"{role} must be Markdown in a string, not {words!r}")
    if not text.strip():
        raise ValueError("text is empty: a question must ask something")


def _unit(unit: Any, right: Answer) -> str:
    if unit == "":
        return ""
    if not (isinstance(unit, str) and powers_in(unit) and unit.count("$") < 2):
        raise ValueError(f'unit must be plain text, such as "m/s^2" or "°C", not {unit!r}')
    for word, *_ in powers_in(unit):
        if (symbol := symbol_of(word)) in right.variables:
            raise ValueError(f"{symbol} is both a unit and a variable: put the unit in the text")
    return neat_unit(unit)


def _shown(right: Answer, passes: Passes, unit: str, is_example: bool) -> str:
    """Return the answer as the Solution box begins with it."""
    shown = as_markdown(
        right, digits_to_show(right, passes, WHOLE_DIGITS if is_example else MOST_DIGITS), unit
    )
    exact = right.given
    is_worked_out = len(right.values) == 1 and not right.variables and right.shape == "list"
    if is_worked_out and is_symbolic(exact) and exact.is_number and not isinstance(exact, Integral):
        tex = sys.modules["sympy"].latex(exact)
        shown = shown if exact.is_Float or "\\" not in tex or tex in shown else f"${tex}$ ≈ {shown}"
    return say("for example, {answer}", answer=shown) if is_example else shown
