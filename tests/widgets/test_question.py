"""What authors may give to `gd.ask`, `gd.practice` and `run.predict()`, and the HTML they get."""

import itertools
import math
import re
from fractions import Fraction

import numpy as np
import pytest

import gdviz as gd
from gdviz.widgets.display import to_html
from gdviz.widgets.page import begin_page
from tests.marking import mark


@pytest.fixture(autouse=True)
def fresh_page():
    yield begin_page()
    begin_page()


def html_of(thing, **options):
    page = begin_page(**options)
    return to_html(thing) + (
        page.progress() + page.program() if page.solutions == "removed" else ""
    )


@pytest.mark.parametrize(
    ("answer", "options", "cause"),
    [
        (1 / 3, {"tolerance": 0}, "0.333333333333, would not pass its own marking"),
        (math.sin(math.pi), {}, "tolerance=.*within="),
        ([1.0, 1e-7 / 3], {}, "tolerance=.*within="),
        ([1e12, 1e12 * math.sin(math.pi)], {}, "tolerance=.*within="),
        ([0.511, 0.511 * 1.602176634e-13], {}, "tolerance=.*within="),
        ([2.25, 1e-19 / 3], {}, "tolerance=.*within="),
        (f"2x + {math.sin(math.pi)}", {}, "tolerance=.*within="),
        (1.0, {"tolerance": 0.1, "within": 0.1}, "not both"),
        (1.0, {"within": -1}, "within is a distance"),
        (1.0, {"within": math.nan}, "within is a distance"),
        (0.7, {"hints": {0.7000001: "No."}}, "0.7000001 would be marked correct"),
        (2.08, {"hints": {2.11: "No."}, "tolerance": 0.02}, "marked correct"),
        (2.08, {"hints": {gd.between(2.1, 3): "No."}, "within": 0.05}, "marked correct"),
        ([1.0, 2.0], {"hints": {(1, 2.001): "No."}}, "marked correct"),
        ("2x", {"hints": {"x + x": "No."}}, "marked correct"),
        (gd.between(0, 1), {"hints": {1: "No."}}, "marked correct"),
        (gd.between(0, 1), {"hints": {gd.between(0.5, 2): "No."}}, "marked correct"),
        ("a", {"choices": ["a", "b"], "hints": {"a": "No."}}, "marked correct"),
        ("sqrt(-1 - x^2)", {}, "too few points"),
        (math.nan, {}, "must be finite"),
        (None, {}, "must be a number, a sequence"),
        (True, {}, "one of choices="),
        (np.ones((2, 2, 2)), {}, "must be a number, a sequence"),
        ({"a b": 1, "c": 2}, {}, "must be names"),
        ({}, {}, "must be a number, a sequence"),
        ([], {}, "from 1 to 20 values"),
        ("a maximum", {}, "give choices="),
        (1.0, {"tolerance": 5}, "tolerance is relative"),
        (1.0, {"hints": ["Think."]}, "hints must map"),
        (1.0, {"hints": {(1, 2): "No."}}, "must have 1 value"),
        (1.0, {"hints": {"x": "No."}}, "could never be given"),
        (1.0, {"solution": 3}, "solution must be Markdown"),
        ("c", {"choices": ["a", "b"]}, "not one of the choices"),
        ("a", {"choices": ["a", "b"], "hints": {"c": "No."}}, "not one of the choices"),
        ("a", {"choices": "ab"}, "choices must be a list"),
        (1, {"choices": [1, 1.0000001]}, "read the same"),
    ],
)
def test_a_bad_question_is_refused_with_the_cause(answer, options, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        gd.ask("?", answer, **options)


@pytest.mark.parametrize(
    ("typed", "passes"),
    [
        ("slope = 2, b = −1.5", True),
        ("b = -1.5, slope = 2", True),
        ("(2, -1.5)", True),
        ("b = 2, slope = -1.5", False),
        ("(-1.5, 2)", False),
    ],
)
def test_a_dict_is_answered_by_name_or_in_order(typed, passes):
    question = gd.ask("?", {"slope": 2, "b": -1.5})
    assert question.answer == "slope = 2, b = −1.5"
    assert (mark(typed, question.key)["outcome"] == "correct") == passes


@pytest.mark.parametrize("ends", [(1, 0), (1, 1), (0, math.nan), ("0", 1), (-math.inf, math.inf)])
def test_a_bad_interval_is_refused(ends):
    with pytest.raises(ValueError, match="between needs"):
        gd.between(*ends)


@pytest.mark.parametrize("deck", [[], [1], gd.ask("?", 1), itertools.repeat(gd.ask("?", 1))])
def test_a_bad_practice_is_refused(deck):
    with pytest.raises((ValueError, TypeError), match="practice takes"):
        gd.practice(deck)


@pytest.mark.parametrize(
    ("answer", "shown"),
    [
        (1234567, "1234567"),
        (np.float32(0.1), "0.1"),
        (Fraction(1, 4), "0.25"),
        (np.array([0.2, -1.6]), "(0.2, −1.6)"),
        (gd.between(1, math.inf), "any number in [1, ∞)"),
        ("2x", "$2x$"),
        ([1.0, math.sin(math.pi)], "(1, 0)"),
        ([1000.001, 1000.002], "(1000.001, 1000.002)"),
        (gd.between(0, 1, inclusive=(False, True), as_interval=True), "(0, 1]"),
    ],
)
def test_the_answer_shown(answer, shown):
    assert gd.ask("?", answer).answer.replace(" x", "x") == shown


@pytest.mark.parametrize(
    ("answer", "choices"),
    [
        (0.1 + 0.2, [1, 0.3, 3]),
        (np.int64(2), np.array([0, 2, 1])),
        (np.array([1.0, 2.0]), [(2, 1), (1, 2)]),
        (False, [True, False]),
        (1.6e-19, [0, 1.6e-19]),
        (1.6 * 1e-19, [0, 1.6e-19]),
        (gd.formula("2x"), [gd.formula("x"), gd.formula("2 x")]),
    ],
)
def test_the_answer_is_found_among_the_choices(answer, choices):
    key = gd.ask("?", answer, choices=choices).key
    assert [mark(index, key)["outcome"] for index in "01"] == ["wrong", "correct"]


def test_indented_text_is_not_a_code_block():
    assert gd.ask("\n    First.\n\n    Second.\n    ", 1).text.strip() == "First.\n\nSecond."


def test_an_id_changes_only_with_what_is_asked():
    def name(*arguments, **options):
        return re.search('id="(.*?)"', html_of(gd.ask(*arguments, **options)))[1]

    assert name("?", 0.3) == name("?", 0.4, 0.1, {1: "No."}, solution="So.")
    assert len({name("?", 1), name("!", 1), *(name("?", 1, choices=[1, n]) for n in (2, 3))}) == 4


@pytest.mark.parametrize(
    ("answer", "hint"),
    [
        (1.0, gd.between(0, 5)),
        (1.0, gd.between(1, math.inf)),
        (gd.between(0, 1), gd.between(1, math.inf)),
    ],
)
def test_a_hinted_range_may_surround_or_touch_the_answer(answer, hint):
    assert mark("2", gd.ask("?", answer, hints={hint: "No."}).key)["hint"] == 0


def test_practice_is_shuffled_by_its_seed():
    def order(seed):
        deck = gd.practice((gd.ask(str(n), n) for n in range(12)), seed)
        return [int(question.text) for question in deck.questions]

    assert order(0) == order(0) != order(1)
    assert order(0) != sorted(order(0)) == list(range(12))


def test_open_solutions_are_open():
    assert '"solution" open' in html_of(gd.ask("?", 1), solutions="open")
    assert '"solution" open' not in html_of(gd.ask("?", 1))


def test_with_solutions_removed_the_output_does_not_depend_on_the_answer():
    def handout(secret):
        @gd.method
        def hidden(f, x):
            yield x + secret

        typed = gd.ask("?", secret, hints={-secret: f"{secret}"}, solution=f"{secret}")
        chosen = gd.ask("?", secret, choices=[7, 90])
        prediction = gd.minimize("x^2", 1, hidden()).predict()
        things = [typed, chosen, gd.practice([typed, chosen]), prediction]
        return html_of(things, solutions="removed")

    assert handout(7) == handout(90)
    assert not re.search("<(input|button|script|gd-question)", handout(7))


@pytest.mark.parametrize(
    "method",
    [
        gd.nesterov(0.01),
        gd.adam(0.1),
        gd.sgd(0.01, 2),
        gd.backtracking(),
        gd.bfgs(),
        gd.nelder_mead(),
        gd.levenberg_marquardt(),
    ],
    ids=lambda method: method.name,
)
@pytest.mark.parametrize(("solutions", "part"), [("hidden", "<gd-player"), ("removed", "<svg")])
def test_any_kind_of_method_can_be_predicted(method, solutions, part):
    loss = gd.least_squares("a*x + b", [1, 2, 3], [2, 3, 5])
    prediction = gd.minimize(loss, [0, 0], method, steps=3).predict()
    assert part in html_of(prediction, solutions=solutions)
