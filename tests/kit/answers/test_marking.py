"""Marking, on both sides. Keys are made as `gd.ask` makes them."""

import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gdviz as gd
from tests.marking import mark

RIGHT, WRONG, UNREAD = "Correct", "Not yet", "Could not read"


# An answer, a verdict, and what earns it.
GROUPS = [
    ([1, 2], RIGHT, "y = 2, x = 1", "(y, x) = (2, 1)", "b₂ = 2; b₁ = 1", "b* ≈ 2, a* ≈ 1"),
    ([1, 2], WRONG, "y = 1, x = 2", "b10 = 1, b2 = 2", "(y₁, x₁) = (1, 2)"),
    ([1, 2], RIGHT, "x = 1, x = 2", "λ = 1, 2", "v = (1, 2)", "λ2 = 2, λ1 = 1", "x = 1 or x = 2"),
    (
        [1, 2],
        RIGHT,
        "y=2,x=1",
        "y = 2 x = 1",
        "(y = 2, x = 1).",
        "y, x = 2, 1",
        "y' = 2 and x' = 1",
    ),
    ([1, 2], RIGHT, "x = 3 - 2 = 1, y = 4 - 2 = 2", "3 - 2 = 1, 4 - 2 = 2", "(1, 2)^T", "1 & 2"),
    ([1, 2], RIGHT, "(x, y) = (2, 3) - (1, 1) = (1, 2)", "y_{new} = 2; x_{new} = 1", "v = <1,2>"),
    ([1, 2], UNREAD, "w = 1, b = 2", "max = 1, min = 2", "y = 1, 2", "f'' = 1, f' = 2", "1, x = 2"),
    ([1, 2, 3], RIGHT, "1, 2 and 3", "1, 2, and 3.", "1; 2 and 3", "z = 3 x = 1 y = 2", "1,2,3"),
    ([1, 2, 3], UNREAD, "1, 2 3", "x = 1, x = 2, y = 3"),
    ({"w": 1, "b": 2}, RIGHT, "b = 2, w = 1", "1, 2", "b₁ = 2, w₁ = 1", "b = 2, 1", "B = 2, W = 1"),
    ({"w": 1, "b": 2}, RIGHT, "dL/db = 2, dL/dw = 1", "new b = 2, new w = 1", "θ = (1, 2)"),
    ({"w": 1, "b": 2}, WRONG, "b = 1, w = 2", "b = 1, 2", "(b, w) = (1, 2)"),
    ({"w": 1, "b": 2}, UNREAD, "b = 1, m = 2", "w = 1, w = 2", "x = 1, y = 2", "(m, b) = (1, 2)"),
    ([1, 2], RIGHT, "[y x] = [2 1]", "grad f = (1, 2)"),
    ([1, 2], WRONG, "[df/dy df/dx] = [1, 2]"),
    ({"mu": 5, "sigma": 2}, RIGHT, "σ = 2, \u00b5 = 5"),
    ({"mu": 5, "sigma": 2}, UNREAD, "σ² = 2, μ = 5", "sigma^2 = 2, mu = 5", "1/μ = 5, σ = 2"),
    ({"vx": 1, "vy": 2}, RIGHT, "v_y = 2, v_x = 1"),
    ("2x + 1", RIGHT, "y = 2x + 1", "y(x) = 2x + 1", "d²y/dx² = 2x + 1", "x + x + 1 = 2x + 1"),
    ("2x + 1", UNREAD, "y - 5 = 2x + 1", "2y = 2x + 1", "y² = 2x + 1", "y/x = 2x + 1"),
    ("2x + 1", UNREAD, "y - 3 = 2(x - 1)", "y - 2x = 1", "2x + 1 = y"),
    ("2.5x", UNREAD, "2·5x"),
    (2, UNREAD, "x =/= 2", "x /= 2"),
    (2.5, RIGHT, "2\\frac{1}{2}", "\\frac{5}{2}"),
    (1, WRONG, "2\\frac{1}{2}"),
    ({"a": 1, "A": 2}, RIGHT, "A = 2, a = 1"),
    ({"theta1": 1, "theta2": 2}, RIGHT, "θ₂ = 2, θ_1 = 1"),
    ({"w": 1}, RIGHT, "w = 1", "1", "w(1) = 1"),
    ({"w": 1}, UNREAD, "b = 1"),
    (2, UNREAD, "x = 1 or x = 2", "x=1,x=2", "x = 1 x = 2", "1 or 2", "1, x = 2", "x > 2", "2 m"),
    (2, RIGHT, "x = 0,5 * 4 = 2", "f(1, 1) = 2.", "x1 = x0 - g = 2"),
    (1.5, RIGHT, "1 + 50%", "P(A and B) = 150%"),
    (0.51, WRONG, "1 + 50%"),
    (25.0, UNREAD, "25%"),
    (6, UNREAD, "2·3", "x != 6"),
    (0.125, UNREAD, "1.25 e-1"),
    (0.125, RIGHT, "1.25 X 10^-1"),
    (2 / 3, RIGHT, "0.67", "0.666..."),
    (0.0, RIGHT, "0.1 + 0.2 - 0,3", "sin(pi)", "x = 3 - 0.1*30"),
    (0.0, WRONG, "1e-300", "0.1 + 0.2 - 0.3001", "10^-20"),
    ([1, 2], UNREAD, "v = (2, 1) or v = (1, 2)"),
    (["2x", "3y"], UNREAD, "2x +3y"),
    ("x/2 + 10^6", RIGHT, "0,5x + 1,000,000", "0·5\\,x + 1e6"),
    ("2x - 1", UNREAD, "2x - 1 = 0"),
    (gd.between(0, 1), UNREAD, "0-1", "0 – 1"),
    (0.25, RIGHT, "x₁ = 1/4", "f'(x) ≈ 0,25", "α = 1 - 3/4 = .25", "2^-2", "2.5×10⁻¹"),
    (2.0, RIGHT, "2.01", "1.99"),
    (2.0, WRONG, "2.0101", "1.9899", "-2"),
    (2.0, UNREAD, " ", "x", "x =", "1/0", "x <= 2", "2, 2", "<b>2</b>"),
    (-4e-7, RIGHT, "-4e-7"),
    (-4e-7, WRONG, "4e-7", "0"),
    (550 * 1e-9, WRONG, "0"),
    (6.62607015e-34, RIGHT, "6.63e-34"),
    ([1.0, math.sin(math.pi)], RIGHT, "1, 0"),
    ([1e6, 0.1 + 0.2 - 0.3], RIGHT, "1,000,000; 0"),
    ([1000.0, 1e-12], WRONG, "1000, 0"),
    ([1 + 1e-9 / 3, 1 + 2e-9 / 3], RIGHT, "1, 1"),
    ([1e6 + 0.1, 1e6 + 0.2], WRONG, "1000000.2, 1000000.1"),
    ([2.346, 2.372], RIGHT, "2.35, 2.37"),
    ([99.804, 100.196], RIGHT, "99.8, 100.2", "99.805, 100.195"),
    # The last two are the intervals for 90% and 99%, where 95% was asked for.
    ([99.804, 100.196], WRONG, "99.9, 100.1", "99.836, 100.164", "99.742, 100.258"),
    ([1e6 - 1 / 3, 1e6 + 1 / 3], WRONG, "1e6, 1e6"),
    ([1e6 - 1 / 3, 1e6 + 1 / 3], RIGHT, "999999.67, 1000000.33"),
    (np.int64(1000), RIGHT, "1e3", "sqrt(1000)^2"),
    (np.int64(1000), WRONG, "1001", "1000.0001"),
    # Sequences
    ([0.2, -1.6], RIGHT, "[ 0.2 -1.6]", "0.2,-1.6", "(0,2, −1,6)", "0,2 -1,6", "⟨1/5 ; -8/5⟩"),
    ([0.2, -1.6], RIGHT, "(x, y) = (0.2, -1.6)", "x = 0.2, y = -1.6", "(1)/5, -8/(5)"),
    ([0.2, -1.6], UNREAD, "0.2", "0,2,1,6", "(0.2, -1.6", "0.2; ", "()"),
    (np.array([1, 300]), RIGHT, "1,300", "min(1, 2), 300"),
    (np.array([1, 300]), WRONG, "1, 301"),
    (["2x", "8y"], RIGHT, "∇f = (x + x, 8y)"),
    (["2x", "8y"], WRONG, "8y, 2x"),
    # Intervals
    (gd.between(0, 1), RIGHT, "0", "α = 0,5", "1", "0 < α < 1", "1 ≥ α ≥ 0", "0 <= a <= 1"),
    (gd.between(0, 1), RIGHT, "(0,1)", "α ∈ [0; 1)", "0 to 1", "0..1"),
    (gd.between(0, 1), WRONG, "1.001", "-1e-9", "0 <= a <= 0.5", "(0,5)", "α < 1", "1 to 0"),
    (gd.between(0, 1), UNREAD, "0 < a < b < 1", "(0, 1, 2)", "0 <", "a to b"),
    (gd.between(0, 1), RIGHT, "between 0 and 1", "From 0 to 1.", "α > 0 and α < 1", "]0; 1["),
    (gd.between(0, 1), UNREAD, "0 < 2α < 1", "0 < α > 1", "α > 5 and α > 0", "α > 0 or α < 1"),
    (gd.between(99.804, 100.196), WRONG, "(100, 100)", "(100.2, 99.8)"),
    (gd.between(0, 1, as_interval=True), RIGHT, "0 < α < 1"),
    (gd.between(0, 1, as_interval=True), UNREAD, "0.5"),
    (gd.between(0, 1, inclusive=(False, True)), RIGHT, "1", "(0, 1]", "1 ≥ α > 0", "0 to 1"),
    (gd.between(0, 1, inclusive=(False, True)), WRONG, "0", "[0, 1]", "(0, 1)", "0 <= α <= 1"),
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
    ("x/3", RIGHT, "0.333x", "0.3333333333x", "3.33e-1 x", "0.5 * 0.667x"),
    ("x/3", WRONG, "0.33x", "0.333x + 0.0001", "333x/1000"),
    ("0.333x", RIGHT, "x/3"),
    ("0.5x", WRONG, "0.501x"),
    ("2x", WRONG, "2.005x", "2x + 1e-9", "2x + 1e30 - 1e30 + 1"),
    ("x^2 + 500", WRONG, "x^2 + 502.0", "x^2 + 500.1", "1.001x^2 + 500"),
    ("(x^2 + 500)/2", WRONG, "0.5(x^2 + 502)", "0.5x^2 + 251"),
    ("x^2 + 10^12", WRONG, "x^2 + 10^12 + 1"),
    ("x/3 - 1", RIGHT, "0.333x - 1", "0.333(x - 3)"),
    ("(x + 1/3)^2", RIGHT, "x^2 + 0.667x + 0.111"),
    ("0.333x + πy", RIGHT, "x/3 + 3.14y"),
    ("2^x", RIGHT, "e^(0.693x)", "2.718^(0.693x)"),
    ("1000*1.05^t", RIGHT, "1000(1.05)^t", "1000e^(0.0488t)", "1000(21/20)^t"),
    ("1000*1.05^t", WRONG, "1000e^(0.05t)", "1000(1.051)^t", "1000*1.055^t"),
    ("(35/36)^n", RIGHT, "0.972^n"),
    ("1.005^t", WRONG, "1.01^t", "1.0^t"),
    ("e^(0.05t)", RIGHT, "1.0513^t"),
    ("e^(0.05t)", WRONG, "1.05^t"),
    ("sin(πx)", RIGHT, "sin(3.14x)"),
    ("(2/3)x^(-1/3)", RIGHT, "2/(3cbrt(x))", "0.667x^-0.333"),
    ("x^(1/5)", RIGHT, "x^0.2"),
    ("sqrt(x - 1000/3)", RIGHT, "sqrt(x - 333.3)"),
    ("x", WRONG, "|x + 100| - 100", "e^(ln x)", "1000(1 - |1 - x/1000|)"),
    ("ln|x|", RIGHT, "ln(x^2)/2"),
    ("1", RIGHT, "cosh(x)^2 - sinh(x)^2", "1/(cosh(x)^2 - sinh(x)^2)", "sec(x)^2 - tan(x)^2"),
    ("sigmoid(x)", RIGHT, "e^x/(1 + e^x)", "(1 + tanh(x/2))/2"),
    ("-ln(1 + e^x)", RIGHT, "ln(1 - sigmoid(x))"),
    ("sin(2x^3)", RIGHT, "2 sin(x^3) cos(x^3)"),
    ("sqrt(1 - (x - 100)^2)", RIGHT, "sqrt((x - 99)(101 - x))"),
    ("sqrt(1 - x^2 - y^2 - z^2)", WRONG, "sqrt(1 - x^2 - y^2)"),
    (["x - 1", "2"], RIGHT, "x -1,2"),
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
]
CASES = [
    (typed, gd.ask("?", answer).key, verdict, f"{typed!r} for {answer}")
    for answer, verdict, *attempts in GROUPS
    for typed in attempts
]


@pytest.mark.portable
def test_typed_answers():
    surprises = []
    for typed, key, verdict, name in CASES:
        message = mark(typed, key)["message"]
        if not message.startswith(verdict):
            surprises.append(name + ": " + message)
    assert not surprises, "\n".join(surprises)


@pytest.mark.parametrize(
    ("answer", "typed", "advice"),
    [
        (1 / 6, "0.17", "Not yet. That is rounded too far"),
        ([99.804, 100.196], "100, 100", "Not yet. That is rounded too far"),
        ("ln|x|", "ln x", "Not yet. That has no value in some places"),
        (0.5, "1/2 or 0.5", "just one value"),
        (15, "15 steps", "just the number"),
        (0.125, "α > 1/8", "just the number"),
        ("2pi", "6 steps", "just the number"),
        ({"w": 1, "b": 2}, "m = 1, b = 2", "Use the names w, b"),
        ([1, 2], "(1,  2 * * 3)", "character 10"),
        (["x", "y"], "f_x = x  and  f_y = y + ?", "character 25"),
        (1.0, "x = 1 + * 2", "character 9"),
        (gd.between(0, 1), "0 <= α <= 1 + * 2", "character 15"),
        (1.0, "1" * 2001, "too long"),
    ],
)
def test_what_a_learner_is_told(answer, typed, advice):
    assert advice in mark(typed, gd.ask("?", answer).key)["message"]


@pytest.mark.parametrize(("answer", "typed"), [(1 / 6, "0.168"), (315, "320"), (1.4, "1")])
def test_only_a_rounding_of_the_answer_is_called_one(answer, typed):
    assert mark(typed, gd.ask("?", answer).key)["message"] == "Not yet."


@pytest.mark.parametrize(
    ("answer", "options", "right", "wrong"),
    [
        (100, {"tolerance": 0.1}, "110", "111"),
        (100, {"within": 2}, "98", "97.9"),
        (0.0, {"within": 0.01}, "-0.01", "0.011"),
        (12345.6789, {"within": 0.001}, "12345.678", "12345.7"),
        (math.sin(math.pi), {"within": 1e-9}, "0", "1e-8"),
        (1e-7 / 3, {"tolerance": 0.005}, "3.33e-8", "0"),
        ([1e12, 1e12 * math.sin(math.pi)], {"within": 1}, "1e12, 0", "1e12, 2"),
        ([0.511, 0.511 * 1.602176634e-13], {"tolerance": 0.005}, "0.511, 8.19e-14", "0.511, 0"),
        ([1.0, 2.0], {"within": 1}, "1.4, 1.6", "1.5, 1.5"),
        (gd.between(1, 2), {"within": 0.1}, "(0.9, 2.1)", "0.95"),
        ("x^2 + 500", {"within": 1}, "x^2 + 501", "1.001x^2 + 500"),
        ("2.03x", {"tolerance": 0.02}, "2x", "2.1x"),
        ("x/3", {"tolerance": 0}, "x - 2x/3", "0.333x"),
    ],
)
def test_a_given_tolerance(answer, options, right, wrong):
    key = gd.ask("?", answer, **options).key
    assert [mark(typed, key)["outcome"] for typed in [right, wrong]] == ["correct", "wrong"]


@pytest.mark.parametrize("name", ["answers", "marking"])
def test_reference_cases(shared, name):
    for case in json.loads((shared / f"cases/{name}.json").read_text("utf-8"))["cases"]:
        message = mark(case["typed"], gd.ask("?", case["answer"]).key)["message"]
        assert message.startswith(case["mark"]), case


HINTED = gd.ask("?", 1.0, hints={1.007: "close", 2: "twice", gd.between(1.5, 9): "large"}).key


@pytest.mark.portable
@pytest.mark.parametrize(
    ("typed", "outcome", "hint"),
    [("1.004", "correct", None), ("2", "wrong", 1), ("3", "wrong", 2), ("-3", "wrong", None)],
)
def test_the_right_answer_beats_a_hint_and_an_earlier_hint_a_later(typed, outcome, hint):
    result = mark(typed, HINTED)
    assert (result["outcome"], result["hint"]) == (outcome, hint)


ANSWERS = [1.5, [1, "x"], {"x": 1, "y": 2}, "x^2", gd.between(0, math.inf)]
KEYS = [gd.ask("?", answer).key for answer in ANSWERS]


@given(st.lists(st.sampled_from([*"01xy-.,;=<>()[]∞%/^·½ ", " to ", " and ", "inf"]), max_size=9))
def test_whatever_is_typed_gets_a_mark_of_one_line(pieces):
    for key in KEYS:
        assert "\n" not in mark("".join(pieces), key)["message"]
