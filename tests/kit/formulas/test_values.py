"""Values and derivatives at the edges, and at the limits of size."""

import math

import numpy as np
import pytest

from gdviz.kit.formulas import formula
from tests.portable import close, refusal

pytestmark = pytest.mark.portable


def test_ways_to_give_a_point():
    f = formula("x^2 y")
    assert [f(3, 2), f([3, 2]), f((3, 2)), f(np.array([3, 2]))] == [18] * 4
    assert f.gradient(3, 2).tolist() == [12, 9]
    assert f.hessian([3, 2]).tolist() == [[4, 6], [6, 0]]
    g = formula("x^3")
    assert [g(2), g([2]), g.gradient(2), g.hessian(2)] == [8, 8, 12, 12]
    assert "each of x, y, but got 1" in refusal(lambda: f(3))
    assert "each of x, but got 2" in refusal(lambda: g.gradient([1, 2]))
    assert "each of x, y, but got 1" in refusal(lambda: f.evaluate([np.zeros(3)]))


def test_a_constant_is_flat_everywhere():
    f = formula("2 + 3")
    assert [f(), f(7), f.gradient(7), f.hessian(7)] == [5, 5, 0, 0]
    assert f.gradient(1, 2).tolist() == [0, 0]


def test_evaluate_has_one_value_for_each_point():
    xs = np.array([1, 2, 4])
    assert formula("a/x").evaluate([4, xs]).tolist() == [4, 2, 1]
    assert formula("x^-1").evaluate([[1, 2]]).tolist() == [1, 0.5]
    assert formula("5", "x").evaluate([xs]).tolist() == [5, 5, 5]
    assert formula("a x").partial("x").evaluate([2, xs]).tolist() == [2, 2, 2]
    assert formula("2x").evaluate([np.array([3])]).tolist() == [6]
    assert formula("a x").evaluate([2, 3]) == 6


def test_nothing_raises_or_turns_complex():
    assert [formula(text)(0) for text in ["1/x", "ln x", "x^-1"]] == [math.inf, -math.inf, math.inf]
    assert [formula(text)(1000) for text in ["e^x", "x^x", "cosh x"]] == [math.inf] * 3
    for text in ["x^0.5", "sqrt x", "ln x", "asin x", "(x+2)/(x+2)", "max(0, ln x)", "0/0 + x"]:
        assert math.isnan(formula(text)(-2)), text


def test_derivatives_at_edges():
    for text, x, slope, curvature in [
        ("x^2", 0, 0, 2),
        ("x^3", -2, 12, -12),
        ("x^1", 0, 1, 0),
        ("x^0", 0, 0, 0),
        ("x^(6/3)", -1, -2, 2),
        ("x^-2", -1, 2, 6),
        ("|x|", 0, 0, 0),
        ("|x|^2", 0, 0, 2),
        ("x|x|", -3, 6, -2),
        ("sqrt x", 0, math.inf, -math.inf),
        ("max(0, x)", 0, 0.5, 0),
        ("max(1, sqrt x)", 0, 0, 0),
        ("min(x, x^2)", 0.5, 1, 2),
        ("sigmoid x", -1000, 0, 0),
        ("tanh x", 1000, 0, 0),
        ("1/(1 + e^-x)", -1000, 0, 0),
    ]:
        f = formula(text)
        assert f.gradient(x) == slope, text
        assert f.hessian(x) == curvature, text


def test_an_odd_root_has_a_left_half():
    for text, value, slope, curvature in [
        ("x^(1/3)", -2, 1 / 12, 1 / 144),
        ("x^(2/6)", -2, 1 / 12, 1 / 144),
        ("x^(2/3)", 4, -1 / 3, -1 / 72),
        ("x^(-1/3)", -1 / 2, -1 / 48, -1 / 288),
        ("x^(4/3)", 16, -8 / 3, 1 / 9),
        ("(4x)^0.2", -2, 1 / 20, 1 / 200),
        ("(-8)^(1/3) x", 16, -2, 0),
    ]:
        f = formula(text)
        assert close([f(-8), f.gradient(-8), f.hessian(-8)], [value, slope, curvature]), text
        assert close(formula(f.partial("x").text, "x")(-8), slope), text
    assert close(formula("x^(1/3)").evaluate([np.array([-27, 0, 8])]), [-3, 0, 2])
    assert [formula("x^(1/3)").gradient(0), formula("x^(-1/3)")(0)] == [math.inf] * 2
    for text in ["x^(1/4)", "x^(3/2)", "x^0.333", "x^pi", "x^(1/3 + 0x)"]:
        assert math.isnan(formula(text)(-8)), text


def test_a_data_point_at_zero_does_not_spoil_a_fit():
    xs = np.array([0, 1])
    assert formula("a x^b").partial("b").evaluate([2, 0.5, xs]).tolist() == [0, 0]
    assert formula("(x/a)^b").partial("a").evaluate([1, 0.5, xs]).tolist() == [0, -0.5]
    assert formula("x^b").gradient(0, 0)[1] == 0
    assert formula("x sqrt x").gradient(0) == 0


def test_partial_derivatives_read_like_a_textbook():
    for text, slope in [
        ("(x^2 - 1)^2", "2(x² − 1)·2x"),
        ("x^4 - 3x^3 + 2", "4x³ − 9x²"),
        ("x^2 - 4 sin x", "2x − 4cos(x)"),
        ("½(x² + 10y²)", "x"),
        ("e^(-x)", "−e^(−x)"),
        ("πx", "π"),
    ]:
        assert formula(text).partial("x").text == slope, formula(text).partial("x").text
    assert "no variable 'y'" in refusal(lambda: formula("x").partial("y"))


BOWL = formula("x^2 + 3sin(y)")
BOWL.gradient(0, 0)


def test_a_formula_that_a_lesson_has_used_goes_with_its_lab():
    assert BOWL.gradient(1, 0).tolist() == [2, 3]
    assert BOWL.hessian(1, 0).tolist() == [[2, 0], [0, 0]]


def test_keys_tell_formulas_apart():
    f = formula("x^2")
    assert f._key_ == formula("x^2")._key_
    assert f._key_ not in [formula("x^2", "x y")._key_, formula("x^3")._key_, f.partial("x")._key_]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x+" * 999 + "x", [1000, 1000, 0]),
        ("x*" * 999 + "x", [1, 1000, 999000]),
        ("-" * 1999 + "x", [-1, -1, 0]),
        ("-" * 1997 + "x*x", [-1, -2, -2]),
        ("x^" * 999 + "x", [1, 1, 2]),
        ("√" * 1999 + "x", [1, 0, 0]),
        ("abs(" * 100 + "x" + ")" * 100, [1, 1, 0]),
        ("|" * 100 + "x" + "|" * 100, [1, 1, 0]),
    ],
    ids=lambda value: str(value)[:6],
)
def test_the_largest_formulas_work(text, expected):
    f = formula(text)
    assert close([f(1), f.gradient(1), f.hessian(1)], expected, abs=1e-300)
    assert "x" in f.reading and "x" in f.mathml


def test_limits():
    assert "2,000 characters" in refusal(lambda: formula("x" + " " * 2000))
    assert "2,000 characters" in refusal(lambda: formula("(" * 1_000_000))
    assert "100 levels" in refusal(lambda: formula("(" * 101 + "x" + ")" * 101))
    assert formula("(x)+" * 400 + "x")(1) == 401
