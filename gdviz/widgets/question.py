"""`gd.ask` and `gd.practice`: questions that the page marks."""

import math
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from inspect import cleandoc
from numbers import Real
from string import ascii_lowercase
from typing import Any

from gdviz.kit.answers.marking import Key, mark
from gdviz.kit.formulas import Formula, formula
from gdviz.kit.text.labels import say
from gdviz.kit.text.markup import escape, json_attribute
from gdviz.kit.text.numbers import number, number_tex
from gdviz.widgets.forms import blank, element, handout, radios, text_box
from gdviz.widgets.keys import Between, as_lists, as_typed, digits_for, names_of, part_of, values_of
from gdviz.widgets.page import current_page, markdown

MOST_VARIANTS = 200


@dataclass(frozen=True, repr=False)
class Question:
    """What `ask` returns. All its text is Markdown."""

    text: str
    key: Key
    answer: str
    hints: list[str]
    choices: list[str]
    solution: str

    def __repr__(self) -> str:
        return f"<Question {self.text!r}>"  # No key: a repr may end up in a handout.

    def _repr_html_(self) -> str:
        if current_page().solutions == "removed":
            return handout(self.unmarked())
        return self.marked(' class="gd-card" data-search-exclude')

    def identity(self) -> str:
        """Return what changes when the author changes the question, but not with a last digit."""
        tolerances = [part["tolerance"] for part in self.key["right"]]
        return repr([self.text, self.answer, tolerances, self.hints, self.choices, self.solution])

    def unmarked(self) -> str:
        """Return the question alone, with nothing that depends on its answer."""
        items = "".join(f"<li>{markdown(choice, inline=True)}</li>" for choice in self.choices)
        return markdown(self.text) + (f'<ol type="a">{items}</ol>' if items else blank())

    def marked(self, attributes: str = "") -> str:
        """Return the `<gd-question>` element."""
        page = current_page()
        name = page.unique_id(self.identity())
        answer = say("Answer: {answer}", answer=self.answer)
        solution = (
            f'<details class="solution"{" open" if page.solutions == "open" else ""}>'
            f"<summary>{escape(say('Solution'))}</summary>"
            + markdown(f"{answer}\n\n{self.solution}")
            + "</details>"
        )
        fields = radios(name, self.choices) if self.choices else text_box(name)
        return element(
            name,
            f"{attributes} data-key={json_attribute(self.key)}",
            markdown(self.text),
            fields,
            [markdown(hint) for hint in self.hints],
            after=("" if self.choices else f'<div class="gd-paper">{blank()}</div>') + solution,
        )


def ask(
    text: str,
    answer: Any,
    tolerance: float | None = None,
    hints: Mapping[Any, str] | None = None,
    choices: Iterable[Any] | None = None,
    solution: str = "",
) -> Question:
    """Ask a question, in Markdown, that the page marks.

    `answer` is a number, a sequence, a dict, a formula, `between(low, high)` or one of `choices`.
    `tolerance` is relative; unless it is given, it is 0.005, and an `int` is exact. `hints` maps
    wrong answers to what to say about them. `solution` is shown on request, after the answer.
    """
    hints = {} if hints is None else hints
    if not isinstance(hints, Mapping):
        raise TypeError('hints must map wrong answers to text, as in {1.2: "Mind the sign."}')
    for role, words in [("text", text), ("solution", solution)] + [
        ("a hint", hint) for hint in hints.values()
    ]:
        if not isinstance(words, str):
            raise TypeError(f"{role} must be Markdown in a string, not {words!r}")
    if not text.strip():
        raise ValueError("text is empty: a question must ask something")
    if tolerance is not None and not (isinstance(tolerance, Real) and 0 <= float(tolerance) < 1):
        raise ValueError(f"tolerance is relative, from 0 to below 1, not {tolerance!r}")

    names = names_of(answer) if choices is None else []
    if choices is None:
        labels: list[str] = []
        right = values_of(list(answer.values()) if names else answer, "the answer")
        wrong = [_hinted(value, right) for value in hints]
        shown = _shown(right)
    else:
        options = as_lists(choices if isinstance(choices, str) else list(choices))
        labels = _labels(options)
        right = [_chosen(answer, options, "the answer")]
        wrong = [[_chosen(value, options, "the hinted answer")] for value in hints]
        shown, tolerance = labels[right[0]], None

    tolerance = None if tolerance is None else float(tolerance)
    key: Key = {
        "right": [part_of(value, tolerance) for value in right],
        "wrong": [
            {"hint": index, "parts": [part_of(value, tolerance) for value in values]}
            for index, values in enumerate(wrong)
        ],
    }
    _check_own_answer(right, key)
    if names:
        key["names"] = names
        shown = ", ".join(f"{name} = {_shown([value])}" for name, value in zip(names, right))
    # Indentation that lines a string up with the code around it is not Markdown's.
    advice = [cleandoc(hint) for hint in hints.values()]
    return Question(cleandoc(text), key, shown, advice, labels, cleandoc(solution))


@dataclass(frozen=True)
class Practice:
    """What `practice` returns: questions in the order that they are dealt."""

    questions: list[Question]

    def _repr_html_(self) -> str:
        page = current_page()
        removed = page.solutions == "removed"
        items = [each.unmarked() if removed else each.marked() for each in self.questions]
        listing = "<ol>" + "".join(f"<li>{item}</li>" for item in items) + "</ol>"
        if removed:
            return handout(listing)
        name = page.unique_id("".join(each.identity() for each in self.questions))
        count = say("Question {n} of {all}, {done} solved")
        return (
            f'<gd-practice class="gd-card" id="{name}" data-search-exclude>{listing}'
            f'<footer class="gd-live"><button class="gd-button">{escape(say("Another question"))}'
            f'</button><small data-words="{escape(count)}"></small></footer></gd-practice>'
        )


def practice(questions: Iterable[Question], seed: int = 0) -> Practice:
    """Deal `questions` one at a time, in an order that `seed` fixes."""
    if isinstance(questions, Question):
        raise TypeError("practice takes a list of questions, each made by gd.ask")
    # One past the limit, so that an endless generator is refused too.
    deck = [question for _, question in zip(range(MOST_VARIANTS + 1), questions)]
    if not 0 < len(deck) <= MOST_VARIANTS:
        raise ValueError(f"practice takes from 1 to {MOST_VARIANTS} questions")
    for question in deck:
        if not isinstance(question, Question):
            raise TypeError(f"practice takes questions made by gd.ask, not {question!r}")
    # Of `random`'s methods, only this one is promised to stay the same between Python versions.
    draw = random.Random(seed).random
    return Practice(sorted(deck, key=lambda _: draw()))


def _hinted(wrong: Any, right: list[Any]) -> list[Any]:
    """Return the values of a wrong answer, each of the same kind as the right one's."""
    role = f"the hinted answer {wrong!r}"
    values = values_of(wrong, role)
    if len(values) != len(right):
        raise ValueError(f"{role} must have {len(right)} value(s), like the answer")
    for index, (value, model) in enumerate(zip(values, right)):
        if isinstance(model, Formula) and isinstance(value, Real):
            values[index] = formula(repr(float(value)))
        elif isinstance(model, Formula) != isinstance(value, Formula):
            kind = "a formula" if isinstance(model, Formula) else "a number"
            raise TypeError(f"{role} could never be given, as the answer is {kind}")
    return values


def _labels(options: Any) -> list[str]:
    if isinstance(options, str) or not 2 <= len(options) <= len(ascii_lowercase):
        raise ValueError(f"choices must be a list of 2 to {len(ascii_lowercase)} things")
    labels = [
        str(option) if isinstance(option, str | bool) else _label(option) for option in options
    ]
    for label in labels:
        if labels.count(label) > 1:
            raise ValueError(f"two of the choices read the same: {label}")
    return labels


def _label(option: Any) -> str:
    if isinstance(option, Real):
        return number(option, digits_for(option))
    return str(option) if isinstance(option, Between) else _shown(values_of(option, "a choice"))


def _chosen(value: Any, options: list[Any], role: str) -> int:
    """Return which option `value` is. A computed number need only agree but for rounding."""
    value = as_lists(value)
    for index, option in enumerate(options):
        if _alike(value, option):
            return index
    raise ValueError(f"{role}, {value!r}, is not one of the choices {options!r}")


def _alike(a: Any, b: Any) -> bool:
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(_alike, a, b))
    if isinstance(a, float) and isinstance(b, Real):
        return math.isclose(a, b) or (b == 0 and abs(a) < 1e-12)
    if isinstance(a, Formula) and isinstance(b, Formula):
        return a.tex == b.tex
    return bool(a == b)


def _shown(values: Sequence[Any]) -> str:
    """Write an answer as Markdown."""
    if isinstance(values[0], Between):
        return say("any number in {interval}", interval=str(values[0]))
    if not any(isinstance(value, Formula) for value in values):
        return as_typed(list(values))
    tex = ", ".join(
        value.tex if isinstance(value, Formula) else number_tex(value, digits_for(value))
        for value in values
    )
    return f"${tex}$" if len(values) == 1 else rf"$\left({tex}\right)$"


def _check_own_answer(right: list[Any], key: Key) -> None:
    typed = as_typed(right)
    if mark(typed, key)["outcome"] != "correct":
        remedy = (
            "the formula has a value at too few points to compare"
            if any(isinstance(value, Formula) for value in right)
            else "it is shown to 6 digits, so give a tolerance of 1e-5 or more, or round the answer"
        )
        raise ValueError(f"the answer shown, {typed}, would not pass its own marking: {remedy}")
