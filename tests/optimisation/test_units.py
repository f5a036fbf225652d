"""A run's result and verdict do not depend on the units of its variables or its loss."""

import math

import numpy as np
import pytest
from scipy import optimize

import gdviz as gd
from tests.portable import close

portable = pytest.mark.portable
SUGAR = np.array([0.5, 1, 2, 3, 5, 8, 12, 16])
SPEED = np.array([1.9, 3.4, 4.9, 6.1, 7.0, 8.1, 8.5, 8.9])
BEST = optimize.curve_fit(
    lambda x, a, b: a * x / (b + x), SUGAR, SPEED, (5, 1), xtol=1e-14, ftol=1e-14
)[0]
LINE = np.polyfit(SUGAR, SPEED, 1)
FITTERS = {"undamped": gd.gauss_newton(), "damped": gd.levenberg_marquardt()}


def enzyme(x_unit, y_unit):
    return gd.least_squares("a*x/(b + x)", SUGAR * x_unit, SPEED * y_unit)


@portable
@pytest.mark.parametrize("name", FITTERS)
def test_a_fit_takes_the_same_steps_in_any_units(name):
    steps = gd.minimize(enzyme(1, 1), (5, 1), FITTERS[name]).steps
    for x_power in range(-12, 13, 3):
        for y_power in range(-12, 13, 3):
            units = np.array([10.0**y_power, 10.0**x_power])
            run = gd.minimize(enzyme(units[1], units[0]), np.array([5, 1]) * units, FITTERS[name])
            assert (run.kind, run.steps) == ("minimum", steps)
            assert close(run.x / units, BEST, 1e-6)


@portable
@pytest.mark.parametrize("name", FITTERS)
def test_a_line_is_fitted_from_a_start_that_knows_nothing_of_the_units(name):
    for x_unit, y_unit in [(1e-12, 1e12), (1e12, 1e-12), (1e4, 1e5), (1e-12, 1e-12)]:
        x, units = SUGAR * x_unit, np.array([y_unit / x_unit, y_unit])
        for start in [(0, 0), (1, 1)]:
            run = gd.minimize(gd.least_squares("a*x + b", x, SPEED * y_unit), start, FITTERS[name])
            assert run.kind == "minimum" and close(run.x / units, LINE, 1e-6)
        exact = gd.least_squares("a*x + b", x, 3 * SUGAR * y_unit)
        run = gd.minimize(exact, (0, 0), FITTERS[name])
        assert run.kind == "minimum" and close(run.x / units, [3, 0], abs=1e-9)
        run = gd.minimize(gd.least_squares("a*x", x, 3 * SUGAR * y_unit), 0, FITTERS[name])
        assert run.kind == "minimum" and close(run.x / units[0], 3, 1e-6)


@portable
def test_other_methods_find_the_fit_or_claim_no_minimum():
    for x_unit, y_unit in [(1e-6, 1e-9), (1e9, 1e-3), (1e-9, 1e-9), (1e3, 1e6)]:
        f, units = enzyme(x_unit, y_unit), np.array([y_unit, x_unit])
        start = np.array([9, 1.95]) * units
        run = gd.minimize(f, start, gd.newton())
        assert run.kind == "minimum" and close(run.x / units, BEST, 1e-6)
        for method in (gd.bfgs(), gd.nelder_mead(), gd.gradient_descent(0.1)):
            run = gd.minimize(f, start, method)
            assert run.kind != "minimum" or close(run.x / units, BEST, 1e-3)


@portable
def test_a_given_tolerance_still_bounds_the_gradient_but_proves_no_minimum():
    run = gd.minimize(enzyme(1e-6, 1e-9), (5e-9, 1e-6), gd.gauss_newton(), tolerance=1e-8)
    assert (run.stop, run.steps, run.kind) == ("converged", 0, "flat")


@portable
@pytest.mark.parametrize("size", [1e-9, 1e9])
def test_a_formula_in_small_or_large_units(size):
    for height in (1e-20, 1, 1e20):
        f = repr(height) + "*cosh(x/" + repr(size) + " - 3)"
        for method in (gd.newton(), gd.nelder_mead()):
            run = gd.minimize(f, size, method)
            assert run.kind == "minimum" and close(run.x, 3 * size, 1e-5)


@portable
@pytest.mark.parametrize(
    ("f", "start", "best"),
    [
        ("(x - 3e-10)^2", 1, 3e-10),
        ("(x - 3e-10)^2", 0, 3e-10),
        ("|x + 3e-20|", 1, -3e-20),
        ("(x - 3e-10)^2 + (y - 1)^2", (1, 2), [3e-10, 1]),
        ("(x + y - 3e-10)^2 + (x - y - 1e-10)^2", (1, 1), [2e-10, 1e-10]),
    ],
)
def test_a_simplex_finds_the_digits_of_a_tiny_parameter(f, start, best):
    run = gd.minimize(f, start, gd.nelder_mead(), steps=300)
    assert run.kind == "minimum" and close(run.x, best, 1e-6)


@portable
def test_a_simplex_spends_no_steps_on_the_digits_of_0():
    for f in ("x^2 + y^2", "(x + y - 1)^2 + x^2", "|x| + |y - 1|"):
        runs = [gd.minimize(f, (3, 4), gd.nelder_mead(), tolerance=t) for t in (None, 1e-8)]
        assert runs[0].kind == "minimum" and runs[0].steps == runs[1].steps


@portable
def test_a_start_that_is_all_but_0_is_not_in_small_units():
    assert close(gd.minimize("(x - 1)^2", 1e-17, gd.nelder_mead()).x, 1, 1e-7)


@portable
def test_a_start_at_the_answer_needs_no_step():
    assert gd.minimize("sin x", 1.5 * math.pi, gd.gradient_descent(0.1)).steps == 0
    assert gd.minimize("1 + (x - 0.1 - 0.2 + 0.3)^2", 0, gd.gradient_descent(0.1)).steps == 0


def is_small(f, x):
    return abs(x) < 0.2


@gd.method(converged=is_small)
def halving(f, x):
    while True:
        x = x / 2
        yield x


@portable
def test_a_method_may_have_its_own_test_which_a_tolerance_overrules():
    assert gd.minimize("x^2", 1, halving()).x == 0.125
    assert gd.minimize("x^2", 1, halving(), tolerance=1).x == 0.5


def test_a_fit_in_small_units_is_a_minimum_from_a_start_of_ones():
    run = gd.minimize(enzyme(1e-6, 1e-10), (1, 1), gd.levenberg_marquardt())
    assert run.kind == "minimum" and close(run.x, BEST * [1e-10, 1e-6], 1e-6)
