"""What authors may give as `unit=`, `where=`, `check=` and `id=`, and what goes into the page."""

import math
import re
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp

import gdviz as gd
from gdviz.kit.answers.judging import values_to_judge
from gdviz.kit.answers.markers import MARKER
from gdviz.questions.answers import answer_of
from gdviz.questions.checks import engines
from gdviz.questions.checks.arguments import argument_for
from gdviz.widgets.page import begin_page
from tests.marking import mark
from tests.widgets.test_question import fresh_page as fresh_page
from tests.widgets.test_question import html_of

x = sp.Symbol("x")


@pytest.mark.parametrize(
    ("answer", "options", "cause"),
    [
        ([[1, 2], [3]], {}, "of one length"),
        (sp.Piecewise((x, x > 0), (0, True)), {}, "cannot have SymPy's Piecewise"),
        (sp.oo, {}, "no finite value"),
        (1.0, {"unit": "$m$"}, "plain text"),
        ("2m", {"unit": "m"}, "both a unit and a variable"),
        ("x", {"where": {"y": (0, 1)}}, "not a variable of the answer"),
        ("x", {"where": {"x": [0, 1]}}, "an interval or two values"),
        ("sqrt x", {"where": {"x": (-2, -1)}}, "too few points"),
        (1.0, {"hints": {1j: "No."}}, "the answer is real"),
        (gd.unordered([1, 2]), {"hints": {(2, 1): "No."}}, "marked correct"),
        (gd.multiple_of([1, 2]), {"hints": {(2, 4): "No."}}, "marked correct"),
        (gd.antiderivative("x"), {"hints": {"x + 1": "No."}}, "marked correct"),
        (["a"], {"choices": ["a", "b"], "hints": {("a",): "No."}}, "marked correct"),
        (["a", "c"], {"choices": ["a", "b"]}, "'c', is not one of the choices"),
        ("a", {"choices": ["a", "b"], "check": bool}, "cannot go with choices"),
        (3, {"check": lambda n: n > 3 or "Larger."}, "must return True .* gave 'Larger.'"),
        (3, {"check": lambda n: n > 0, "hints": {2: "No."}}, "marked correct"),
        (1, {"id": 7}, "id must be a name"),
        (1, {"id": ["new", "old"]}, "ids from the page"),
    ],
)
def test_a_bad_question_is_refused_with_the_cause(answer, options, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        gd.ask("?", answer, **options)


@pytest.mark.parametrize(
    ("answer", "wrong", "typed", "options"),
    [
        (gd.unordered([1, 3]), (-1, 3), "3, -1", {}),
        (gd.unordered([1, 3]), 3, "3", {}),
        (gd.multiple_of([1, 1]), (1, -1), "(-2, 2)", {}),
        (gd.antiderivative("sin x"), "-sin x", "C - sin x", {}),
        ([[1, 2], [3, 4]], ((1, 3), (2, 4)), "[1 3; 2 4]", {}),
        (3 - 2j, 3, "3 + 0i", {}),
        (9.8, 4.9, "4.9 m/s", {"unit": "m/s"}),
        ("1/n", "(-1)^n/n", "cos(n pi)/n", {}),
        ("2x", "2x + h", "h + 2x", {}),
        (["a", "b"], "b", "[0]", {"choices": ["a", "b", "c"]}),
        (["a", "b"], ("a", "c"), "[0,2]", {"choices": ["a", "b", "c"]}),
    ],
)
def test_each_kind_takes_hints(answer, wrong, typed, options):
    assert mark(typed, gd.ask("?", answer, hints={wrong: "No."}, **options).key)["hint"] == 0


def test_a_list_that_is_a_choice_stays_one():
    assert not gd.ask("?", [1, 2], choices=[[1, 2], 1, 2]).has_ticks
    assert gd.ask("?", [1, 2], choices=[1, 2, 3]).has_ticks


@pytest.mark.parametrize(
    ("example", "typed", "expected"),
    [
        (1, "2^64 + 1", 2**64 + 1),
        (1, "2.5", 2.5),
        (1.0, "2", 2.0),
        (Fraction(1, 2), "0.1", Fraction(1, 10)),
        (1j, "2 - i", 2 - 1j),
        ((1, 2.0), "3, 4", (3, 4.0)),
        ({"a": 1, "b": 2}, "b = 3, a = 4", {"a": 4, "b": 3}),
        (np.eye(2), "[1 2; 3 4]", np.array([[1.0, 2], [3, 4]])),
        (gd.unordered([1, 2]), "3, 4, 5", [3, 4, 5]),
        ("x", "2x", gd.formula("2x")),
        (x, "0.5x^2", x**2 / 2),
    ],
)
def test_a_check_gets_the_types_of_its_example(example, typed, expected):
    rows = values_to_judge(MARKER, typed, gd.ask("?", example).key)
    assert repr(argument_for(answer_of(example, ""))(rows)) == repr(expected)


def test_an_example_that_is_a_fraction_is_not_rounded():
    question = gd.ask("?", Fraction(1, 7), check=lambda value: value.denominator == 7)
    assert question.answer == r"for example, $\frac{1}{7}$"


def test_each_variant_of_a_drill_keeps_its_own_numbers():
    deck = [gd.ask("?", n, check=lambda value: value % n == 0) for n in (2, 3)]  # noqa: B023
    assert [each.judge.passes("4") for each in deck] == [True, False]


def test_a_value_that_the_check_was_not_written_for_is_wrong():
    assert not gd.ask("?", 4, check=lambda value: math.sqrt(value) > 1).judge.passes("-1")
    assert not gd.ask("?", 4, check=lambda n: n.bit_length() == 3).judge.passes("4.5")


def test_a_translation_that_disagrees_is_not_used(monkeypatch):
    monkeypatch.setattr(engines, "_try_in_pyodide", lambda *_: (["python"], "data-0"))
    # Python takes the complex root of a negative number, where the translation stops.
    assert 'data-engine="python"' in html_of(gd.ask("?", 4.0, check=lambda v: abs(v**0.5) > 1))


def test_a_handout_has_nothing_of_a_key_or_a_check():
    def handout(secret):
        questions = [
            gd.ask("?", secret, check=lambda n: n in {secret} or f"{secret}", unit="m", id="a"),
            gd.ask("?", list(range(secret)), choices=range(5)),
            gd.ask("?", gd.unordered(range(secret))),
            gd.ask("?", np.eye(secret)),
        ]
        return html_of(questions, solutions="removed")

    assert handout(2) == handout(3)
    assert "<script" not in handout(2)


@pytest.mark.parametrize("solutions", ["hidden", "removed"])
def test_two_questions_cannot_share_an_id(solutions):
    with pytest.raises(ValueError, match='id="a"'):
        html_of([gd.ask("?", 1, id="a"), gd.ask("!", 2, id="a")], solutions=solutions)


def test_an_id_takes_over_from_the_wording_and_from_those_listed():
    def ids(thing):
        name, former = re.search('id="(.*?)".*? data-was="(.*?)"', html_of(thing)).groups()
        return name, former.split()

    for shown in [lambda question: question, lambda question: gd.practice([question])]:
        before, named, reworded = (
            ids(shown(gd.ask(text, 1, id=name)))
            for text, name in [("?", None), ("?", "a"), ("!", "a")]
        )
        assert named[0] == reworded[0] != before[0]
        assert {before[0], *before[1]} <= set(named[1])
    name, former = ids(gd.ask("?", 1, id=["gd-00000001", "gd-00000002"]))
    assert (name, "gd-00000002" in former) == ("gd-00000001", True)


def test_a_page_carries_only_the_marking_that_it_uses():
    def has_units(**options):
        page = begin_page()
        gd.ask("?", 1, **options)._repr_html_()
        return "fahrenheit" in page.program()

    assert (has_units(), has_units(unit="m")) == (False, True)


def test_sympy_is_not_imported_for_an_author_who_did_not():
    code = "import sys, gdviz; gdviz.ask('?', [1j, 2], check=bool); exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
