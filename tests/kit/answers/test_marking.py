"""Marking, on both sides. Keys are made as `gd.ask` makes them."""

import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gdviz as gd
from gdviz.kit.answers.marking import mark

RIGHT, WRONG, UNREAD = "Correct", "Not yet", "Could not read"


def cases(*groups):
    """Flatten groups of (answer, verdict, typed...) into the parameters typed, key, verdict."""
    rows = [
        pytest.param(typed, gd.ask("?", answer).key, verdict, id=f"{typed!r} for {answer}")
        for answer, verdict, *attempts in groups
        for typed in attempts
    ]
    return pytest.mark.parametrize(("typed", "key", "verdict"), rows)


@pytest.mark.portable
@cases(
    ([1, 2], RIGHT, "y = 2, x = 1", "(y, x) = (2, 1)", "b₂ = 2; b₁ = 1", "b* ≈ 2, a* ≈ 1"),
    ([1, 2], WRONG, "y = 1, x = 2", "b10 = 1, b2 = 2", "(y₁, x₁) = (1, 2)"),
    ([1, 2], RIGHT, "w = 1, b = 2", "min = 1, max = 2", "x = 1, x = 2"),
    (0.25, RIGHT, "x₁ = 1/4", "f'(x) ≈ 0,25", "α = 1 - 3/4 = .25", "2^-2", "2.5×10⁻¹"),
    (2.0, RIGHT, "2.01", "1.99"),
    (2.0, WRONG, "2.0101", "1.9899", "-2"),
    (2.0, UNREAD, " ", "x", "x =", "1/0", "x <= 2", "2, 2", "<b>2</b>"),
    (-4e-7, RIGHT, "0", "-4e-7"),
    (-4e-7, WRONG, "4e-7"),
    (np.int64(1000), RIGHT, "1e3", "sqrt(1000)^2"),
    (np.int64(1000), WRONG, "1001", "1000.0001"),
    # Sequences
    ([0.2, -1.6], RIGHT, "[ 0.2 -1.6]", "0.2,-1.6", "(0,2, −1,6)", "0,2 -1,6", "⟨1/5 ; -8/5⟩"),
    ([0.2, -1.6], RIGHT, "(x, y) = (0.2, -1.6)", "x = 0.2, y = -1.6", "(1)/5, -8/(5)"),
    ([0.2, -1.6], UNREAD, "0.2", "0,2,-1,6", "(0.2, -1.6", "0.2; ", "()"),
    (np.array([1, 300]), RIGHT, "1,300", "min(1, 2), 300"),
    (np.array([1, 300]), WRONG, "1, 301"),
    (["2x", "8y"], RIGHT, "∇f = (x + x, 8y)"),
    (["2x", "8y"], WRONG, "8y, 2x"),
    # Intervals
    (gd.between(0, 1), RIGHT, "0", "α = 0,5", "1", "0 < α < 1", "1 ≥ α ≥ 0", "0 <= a <= 1"),
    (gd.between(0, 1), RIGHT, "(0,1)", "α ∈ [0; 1)", "0 to 1", "0..1"),
    (gd.between(0, 1), WRONG, "1.001", "-1e-9", "0 <= a <= 0.5", "(0,5)", "α < 1", "1 to 0"),
    (gd.between(0, 1), UNREAD, "0 < a < b < 1", "(0, 1, 2)", "0 <", "a to b"),
    (gd.between(0, 0.3, inclusive=False), RIGHT, "1e-9", "0.2999", "0 < α < 0.3"),
    (gd.between(0, 0.3, inclusive=False), WRONG, "0", "0.3", "0.1 + 0.2"),
    (gd.between(2 / 11, math.inf), RIGHT, "1e9", "α > 0.182", "2/11 < α", "(2/11, ∞)"),
    (gd.between(2 / 11, math.inf), WRONG, "0.18", "(2/11, 1e300)", "α < 2/11"),
    # Formulas
    ("2x", RIGHT, "f'(x) = x + x", "dy/dx = 2X", "2x + 0y", "2x^2/x"),
    ("2x", WRONG, "2x + 2y", "2|x|", "0,5", "2.02x", "2x + 0.001", "sqrt(-1 - x^2)"),
    ("2x", UNREAD, "2x +", "banana", "2t"),
    ("2", RIGHT, "2", "200%"),
    ("2", WRONG, "2x"),
    ("0", RIGHT, "sin(x)^2 + cos(x)^2 - 1"),
    ("x/3", RIGHT, "0.333x"),
    ("1e-12 x", WRONG, "0", "2e-12 x"),
    ("x - y", WRONG, "y - x", "0"),
    ("1 - 2α", RIGHT, "1 - 2 alpha"),
    ("2 ln(x)", RIGHT, "ln(x^2)"),
    ("sqrt(x - 500)", RIGHT, "(x - 500)^0.5"),
    ("sqrt(x - 500)", WRONG, "sqrt(500 - x)", "sqrt(x)"),
    ("sqrt(0.0001 - x^2)", RIGHT, "sqrt((0.01 - x)(0.01 + x))"),
    ("|x - 40|", WRONG, "40 - x"),
    ("exp(-(x - 100)^2)", WRONG, "0"),
    ("1/cosh(30x)^2", RIGHT, "1 - tanh(30x)^2"),
    ("(x - 1)^4", RIGHT, "x^4 - 4x^3 + 6x^2 - 4x + 1"),
    (gd.formula("rate^2 + x", variables="rate x").partial("rate"), RIGHT, "2 rate"),
)
def test_typed_answers(typed, key, verdict):
    assert mark(typed, key)["message"].startswith(verdict)


def test_reference_cases(shared):
    for case in json.loads((shared / "cases/answers.json").read_text("utf-8"))["cases"]:
        message = mark(case["typed"], gd.ask("?", case["answer"]).key)["message"]
        assert message.startswith(case["mark"]), case


HINTED = gd.ask("?", 1.0, hints={1.001: "close", 2: "twice", gd.between(1.5, 9): "large"}).key


@pytest.mark.portable
@pytest.mark.parametrize(
    ("typed", "outcome", "hint"),
    [("1.001", "correct", None), ("2", "wrong", 1), ("3", "wrong", 2), ("-3", "wrong", None)],
)
def test_the_right_answer_beats_a_hint_and_an_earlier_hint_a_later(typed, outcome, hint):
    result = mark(typed, HINTED)
    assert (result["outcome"], result["hint"]) == (outcome, hint)


def test_a_given_tolerance_holds_for_a_whole_number_too():
    key = gd.ask("?", 100, tolerance=0.1).key
    assert [mark(typed, key)["outcome"] for typed in ["110", "111"]] == ["correct", "wrong"]


@given(st.lists(st.floats(-1e300, 1e300, allow_subnormal=False), min_size=1, max_size=3))
def test_an_answer_copied_from_the_page_is_correct(values):
    assert mark(gd.number(values), gd.ask("?", values).key)["outcome"] == "correct"


KEYS = [gd.ask("?", answer).key for answer in [1.5, [1, "x"], "x^2", gd.between(0, math.inf)]]


@given(st.lists(st.sampled_from([*"01x-.,;=<>()[]∞%/^ ", " to ", "inf"]), max_size=9))
def test_whatever_is_typed_gets_a_mark_of_one_line(pieces):
    for key in KEYS:
        assert "\n" not in mark("".join(pieces), key)["message"]


@pytest.mark.portable
@pytest.mark.parametrize("key", [{**gd.ask("?", [1, 2]).key, "names": ["w", "b"]}])
def test_named_parts_go_by_the_names_in_the_key(key):
    for typed in ["b = 2, w = 1", "w = 1, b = 2", "b₁ = 2, w₁ = 1", "1, 2"]:
        assert mark(typed, key)["outcome"] == "correct"
    assert mark("b = 1, w = 2", key)["outcome"] == "wrong"
