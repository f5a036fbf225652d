"""How runs are classified, and what their verdicts say."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gdviz as gd
from tests.portable import refusal

portable = pytest.mark.portable


@portable
@pytest.mark.parametrize(
    ("f", "start", "rate", "stop", "words"),
    [
        ("x^2", 2, 0.25, "converged", "local minimum"),
        ("x^2", 2, 0.001, "limit", "still converging"),
        ("x^2 + 1000", 2, 1e-6, "limit", "still converging"),
        ("x^2", 2, 0.9999, "limit", "still converging"),
        ("x^2", 2, 1, "cycling", "cycling among the same 2 points"),
        ("x^2", 2, 1.0001, "diverged", "2/λmax = 1,"),
        ("x^2 - 50", 2, 1.01, "diverged", "grown"),
        ("x^4", 2, 1, "diverged", "diverging"),
        ("exp(x^2)", 3, 5, "diverged", "too large"),
        ("(x^2 + 10y^2)/2", (10, 1), 0.2, "cycling", "2/λmax = 0.2,"),
        ("(x^2 + 10y^2)/2", (10, 0.01), 0.21, "diverged", "2/λmax = 0.2,"),
        ("(x^2 + 100y^2)/2", (10, 1e-9), 0.0201, "limit", "not settled. The rate is 0.0201"),
        ("(x^2 - 1)^2", 0.2, 0.3, "cycling", "2 points"),
        ("(x^2 - 1)^2", 0.2, 0.315, "cycling", "4 points"),
        ("(x^2 - 1)^2", 0.2, 0.45, "limit", "not settled"),
        ("(x^2 - 1)^2", 1.0000001, 0.30908, "limit", "not settled"),
        ("sqrt(1 + x^2)", 0.01, 2.5, "cycling", "2 points"),
        ("abs(x)", 1, 0.3, "cycling", "2 points"),
        ("x", 0, 1, "limit", "still falling"),
        ("-x^2", 1, 0.1, "diverged", "no lowest point"),
        ("x^3", -1, 0.1, "diverged", "no lowest point"),
        ("log(x)", -1, 0.1, "undefined", "at the start"),
        ("x - log(x)", 3, 5, "undefined", "Update 1 stepped out of the function's domain"),
        ("1/(x - 2)", 1, 1, "undefined", "x = 2"),
    ],
)
def test_how_descent_ends(f, start, rate, stop, words):
    run = gd.minimize(f, start, gd.gradient_descent(rate))
    assert run.stop == stop, run.verdict
    assert words in run.verdict, run.verdict
    assert (run.kind is None) == (stop != "converged")
    assert stop == "undefined" or math.isfinite(run.loss)


@portable
@pytest.mark.parametrize(
    ("f", "start", "kind"),
    [
        ("x^4", 0, "minimum"),
        ("x^4", 1, "minimum"),
        ("-x^4", 0, "maximum"),
        ("x^3", 0, "flat"),
        ("x^3", 1, "flat"),
        ("exp(-x)", 0, "flat"),
        ("7", 1, "flat"),
        ("7", (1, 2), "flat"),
        ("sin(x)", 1, "maximum"),
        ("x y", (1, 2), "saddle"),
        ("x^3 + y^2", (0, 0), "saddle"),
        ("x^4 + y^2", (1, 1), "minimum"),
        ("x^4 + y^4", (1, 2), "minimum"),
        ("1000 + (x - 5)^6", 1, "minimum"),
        ("x^4 - 4x^3 + 6x^2 - 4x + 1", 1, "minimum"),
        ("(x - 1)^3", 2, "flat"),
        ("(x - 1000)^3 + (x - 1000)^4", 1000, "flat"),
        ("x^4 - 3x^3 + 2", -1000, "flat"),
        ("exp(-x) + y^2", (0, 1), "flat"),
        ("(x - 0.3)|x - 0.3| + x^3 (x - 0.3)^3", 0.9, "flat"),
        ("x^2 - |x|", 0, "maximum"),
        # Each of these turns the other way within a thousandth of the point.
        ("x^3 + 10^4 x^4", 0, "flat"),
        ("1 + x^3 + 10^4 x^4", 0, "flat"),
        ("-x^3 - 10^7 x^4", 0, "flat"),
        ("10^8 x^6 - x^4", 0, "flat"),
        ("x^3 + 10^4 x^4 + y^2", (0, 0), "flat"),
        ("x^3 + 10^4 x^4", -1, "minimum"),
        # Each of these is a minimum along every axis and diagonal.
        ("(y - x^2)(y - 2x^2)", (0, 0), "saddle"),
        ("(y - x^2)(y - 2x^2)", (0.5, 0), "saddle"),
        ("(y - x^2)(y - 1.01x^2)", (0, 0), "saddle"),
        ("(y - 3x - x^2)(y - 3x - 2x^2)", (0, 0), "saddle"),
        ("(y - 3x)^2", (0, 0), "flat"),
        ("x^2 + (z - y^2)(z - 2y^2)", (0, 0, 0), "saddle"),
        ("y^2 + (z - x^2)(z - 2x^2)", (0, 0, 0), "flat"),
        ("x^2 + 0.000000000001y^2", (0, 0), "minimum"),
        ("-x^2 - y^2 - z^2", (1, 2, 3), "maximum"),
    ],
)
def test_kind_of_level_point(f, start, kind):
    run = gd.minimize(f, start, gd.newton())
    assert (run.stop, run.kind) == ("converged", kind)
    assert kind in run.verdict


@portable
def test_a_rate_too_large_can_be_watched_and_is_named_early():
    assert gd.minimize("x^2", 2, gd.gradient_descent(1.1)).steps == 120
    assert gd.minimize("x^2", 2, gd.gradient_descent(1.1), steps=3).stop == "diverged"


@settings(max_examples=150)
@given(
    make=st.sampled_from([gd.momentum, gd.nesterov]),
    beta=st.sampled_from([0, 0.5, 0.9, 0.99]),
    share=st.floats(0.05, 0.995),
    y=st.floats(0.1, 3),
    steps=st.integers(1, 150),
)
def test_stable_momentum_may_climb_but_never_diverges(make, beta, share, y, steps):
    limit = 0.2 * (1 + beta) / (1 if make is gd.momentum else 1 + 2 * beta)
    run = gd.minimize("(x^2 + 10y^2)/2", (1, y), make(share * limit, beta), steps)
    assert run.stop in ("limit", "converged")


@portable
def test_unstable_momentum_diverges():
    assert gd.minimize("x^2", 2, gd.momentum(1.51, 0.5)).stop == "diverged"


@portable
def test_standing_still_is_not_cycling():
    run = gd.minimize("x^2", 2, gd.gradient_descent(0.5), tolerance=0)
    assert (run.stop, run.steps) == ("limit", 120)
    assert "rest" in run.verdict


@portable
def test_newton_can_cycle_diverge_or_meet_a_singular_hessian():
    assert gd.minimize("x^4/4 - x^2 + 2x", 0, gd.newton()).stop == "cycling"
    run = gd.minimize("sqrt(1 + x^2)", 1.5, gd.newton())
    assert run.stop == "diverged"
    assert "λmax" not in run.verdict
    for f, start in [("x^3 + x", 0), ("(x + 0.1y)^2 + y", (1, 1))]:
        run = gd.minimize(f, start, gd.newton())
        assert (run.stop, run.steps) == ("finished", 0)
        assert "singular" in run.verdict


@portable
def test_running_off_to_a_plateau_is_not_converging():
    hours, readings = [0.5, 1, 2, 3, 5, 8, 12, 16], [1.9, 3.4, 4.9, 6.1, 7.0, 8.1, 8.5, 8.9]
    f = gd.least_squares("a x/(b + x)", hours, readings)
    for start in ((5, 6), (4, 5)):
        assert gd.minimize(f, start, gd.gauss_newton()).stop == "diverged"
    assert gd.minimize("(x - 1000000000)^2", 0, gd.newton()).stop == "converged"


@portable
def test_parameters_that_the_data_cannot_tell_apart():
    f = gd.least_squares("a*b*x", [1, 2, 3], [2, 4, 7])
    assert "singular" in gd.minimize(f, (1, 1), gd.gauss_newton()).verdict
    assert gd.minimize(f, (1, 1), gd.levenberg_marquardt()).stop == "converged"


@portable
@pytest.mark.parametrize(
    ("f", "bracket", "words"),
    [
        ("x^2", (1, 3), "end of the bracket"),
        ("x^2", (-3, -1), "end of the bracket"),
        ("x^3", (0, 3), "still falling"),
        ("10^8 + x", (0, 3), "still falling"),
        ("x^2", (1, 1 + 1e-9), "still falling"),
        ("sqrt(x)", (0, 3), "end of the bracket, and of the function's domain"),
        ("1/x", (-1, 2), "holds a pole"),
        ("sin(x)", (0, 13), "holds 2 minima"),
        ("x^3 - x", (-2, 2), "not hold exactly one minimum"),
        ("3", (0, 1), "level"),
        ("sqrt(x)", (-1, 3), "undefined in part"),
    ],
)
def test_an_unfair_bracket_is_named(f, bracket, words):
    assert words in gd.minimize(f, bracket, gd.golden_section()).verdict


@portable
def test_a_fair_bracket_is_not():
    for f in ("x^4 - 3x^3 + 2", "abs(x - 1)", "1/x + x"):
        assert "bracket" not in gd.minimize(f, (0, 3), gd.golden_section()).verdict


@portable
@pytest.mark.parametrize(
    ("f", "bracket"),
    [("-1/x^2", (-1, 2)), ("tan x", (0, 3)), ("ln|x - 1|", (0, 3)), ("ln x", (0, 3))],
)
def test_a_pole_is_no_minimum(f, bracket):
    runs = [gd.minimize(f, bracket, gd.golden_section(), tolerance=t) for t in (None, 0.01)]
    for run in runs:
        assert run.kind is None and "falls without limit" in run.verdict


@portable
def test_nor_is_it_for_a_simplex():
    for f, start in [("-1/x^2", 0.7), ("ln(x^2 + y^2)", (1, 1))]:
        for tolerance in (None, 0.01):
            run = gd.minimize(f, start, gd.nelder_mead(), tolerance=tolerance)
            assert run.kind is None and "falls without limit" in run.verdict


@portable
def test_a_loose_simplex_tells_a_slanted_pole_from_a_narrow_well_or_a_cusp():
    for f, kind in [
        ("-1/(x^2 + x y + y^2)", None),
        ("-1/(x^2 + y^2 + 1e-8)", "minimum"),
        ("(x^2 + y^2)^0.25", "minimum"),
    ]:
        assert gd.minimize(f, (1, 2), gd.nelder_mead(), tolerance=0.01).kind == kind


@portable
def test_a_simplex_does_not_converge_on_a_loss_that_overflows():
    loss = gd.least_squares("a exp(b x)", [100, 500, 900], [1, 2, 4])
    assert gd.minimize(loss, (1, 1), gd.nelder_mead()).stop == "undefined"


@portable
def test_an_inflection_is_flat_though_rounding_levels_the_slope_beside_it():
    for f, start in [("sin x - x", 0), ("exp(x) - x - x^2/2", 0), ("x + sin x", math.pi)]:
        assert gd.minimize(f, start, gd.newton()).kind == "flat"


@portable
@pytest.mark.parametrize(
    ("f", "bracket", "best"),
    [
        ("x^2", (0, 3), 0),
        ("(x - 3)^4", (0, 3), 3),
        ("|x|", (-3, 0), 0),
        ("cbrt(x - 1)^2", (0, 3), 1),
        ("-1/(x^2 + 10^-12)", (-1, 2), 0),
        ("(x - 3*10^-10)^2", (0, 1e-9), 3e-10),
        ("(x - 10^12/3)^2", (0, 1e12), 1e12 / 3),
    ],
)
def test_a_minimum_may_be_sharp_at_an_end_or_in_a_bracket_of_any_width(f, bracket, best):
    run = gd.minimize(f, bracket, gd.golden_section())
    assert run.kind == "minimum" and "bracket" not in run.verdict
    assert abs(run.x - best) < 1e-6 * (bracket[1] - bracket[0])


@portable
def test_running_out_of_steps_beside_a_saddle():
    assert "next to a saddle" in gd.minimize("x^2 - y^2", (3, 0), gd.momentum(0.1)).verdict
    assert "still converging" in gd.minimize("x^2 + y^2", (3, 4), gd.momentum(0.1)).verdict
    at_rest = gd.minimize("x^2 - y^2", (3, 0), gd.gradient_descent(0.5), tolerance=0)
    assert "next to a saddle" in at_rest.verdict
    for start in [(1e-9, 0), (3, 0), (10, 1)]:
        verdict = gd.minimize("x^2 - y^2", start, gd.gradient_descent(0.001)).verdict
        assert "saddle" in verdict and "converging" not in verdict


def fitted(model, method, x=(0, 1, 2, 50)):
    loss = gd.least_squares(gd.formula(model, "x a b"), x, [1, 2, 3, 5])
    return gd.minimize(loss, (5, 1), method, steps=30).verdict


@portable
def test_a_variable_that_is_not_used_is_named_and_the_start_is_not_blamed():
    verdicts = [
        fitted("a*x", m) for m in (gd.gauss_newton(), gd.levenberg_marquardt(), gd.newton())
    ]
    verdicts.append(gd.minimize(gd.formula("exp(a)", "a b"), (1, 1), gd.newton()).verdict)
    for verdict in verdicts:
        assert "does not use b." in verdict and "start" not in verdict
    for model in ("x", "a + b"):
        assert "must use x and" in refusal(lambda: fitted(model, gd.gauss_newton()))  # noqa: B023


@portable
@pytest.mark.parametrize(
    ("model", "words"),
    [
        ("a ln x + b", "at x = 0, wherever you start"),
        ("a/(x - 2) + b", "at x = 2, wherever you start"),
        ("a sqrt(x - b) + ln(10 - x)", "at x = 50, wherever you start"),
        ("a sqrt(x - b)", "at x = 0. Start somewhere else"),
        ("a asin(x - b)", "Start somewhere else"),
        ("a exp(20 b x)", "at x = 50. Start somewhere else"),
    ],
)
def test_an_undefined_model_is_blamed_on_the_data_or_the_start(model, words):
    assert words in fitted(model, gd.gauss_newton())


@portable
def test_a_bracket_the_wrong_way_round_is_explained_in_a_learners_words():
    for bracket in [(3, 0), (1, 1)]:
        message = refusal(lambda: gd.minimize("x^2", bracket, gd.golden_section()))  # noqa: B023
        assert "left end must be less than the right" in message


@portable
def test_a_search_that_meets_no_value_blames_its_bracket():
    for f, bracket in [("ln x", (-1, 1)), ("1/x", (-1, 1)), ("sqrt(x)", (-1, 4))]:
        verdict = gd.minimize(f, bracket, gd.golden_section()).verdict
        assert "choose another" in verdict and "start" not in verdict.lower()


@portable
def test_a_fit_that_no_start_can_help_is_told_the_other_causes():
    assert "two parameters do one job" in fitted("a*b*x", gd.gauss_newton())
    assert "too few different examples" in fitted("a*x + b", gd.gauss_newton(), x=(2, 2, 2, 2))


@portable
def test_separated_classes():
    corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    for x, start in [([1, 2, 3, 4], (0, 0)), ([1, 2, 2, 3], (0, 0)), (corners, (0, 0, 0))]:
        for method in (gd.newton(), gd.gradient_descent(0.5)):
            run = gd.minimize(gd.logistic(x, [0, 0, 1, 1]), start, method)
            assert "grow without end" in run.verdict
            assert run.kind != "minimum"
    run = gd.minimize(gd.logistic([1, 2, 3, 4], [0, 1, 0, 1]), (0, 0), gd.newton())
    assert "separated" not in run.verdict


@pytest.mark.parametrize("steps", [3, 5, 10, 120])
def test_noise_is_not_divergence_even_from_the_minimum(steps):
    f = gd.logistic(np.arange(1, 11) / 2, [0, 0, 0, 1, 0, 1, 0, 1, 1, 1])
    runs = [gd.minimize(f, (1.353, -3.722), gd.sgd(0.5, 1, 0, seed), steps) for seed in range(40)]
    assert {run.stop for run in runs} == {"limit"}


@portable
def test_sgd_can_diverge_all_the_same():
    f = gd.least_squares("a*x + b", [1, 2, 3, 4], [2, 4, 5, 8])
    assert gd.minimize(f, (0, 0), gd.sgd(0.25, 2), steps=20).stop == "diverged"


def test_the_limit_on_the_rate_is_quoted_only_where_it_explains():
    assert "λmax" not in gd.minimize("x^4", 2, gd.momentum(1, 0.7)).verdict
    # From 0.5 the curvature is 3, and the limit 2/3.
    verdict = gd.minimize("x^4", 0.5, gd.gradient_descent(2.1)).verdict
    assert "2/λmax = 0.666667" in verdict


@portable
@pytest.mark.parametrize("f", ["(x - y)^2", "x^2 y^2", "(x y - 1)^2", "(x^2 + y^2 - 1)^2"])
def test_the_floor_of_a_valley_is_no_saddle(f):
    for start in [(0.1, 1), (1, 2), (0.5, 0.4)]:
        run = gd.minimize(f, start, gd.bfgs())
        assert run.stop == "converged" and run.kind in ["minimum", "flat"]


@portable
def test_a_minimum_does_not_depend_on_the_units():
    assert gd.minimize("10^13 (x - 0.001)^2 sqrt(x) + y^2", (0.001, 0), gd.bfgs()).kind == "minimum"
    assert gd.minimize("10^13 x^2 - y^2", (0, 0), gd.bfgs()).kind == "saddle"


@portable
def test_a_tiny_slope_far_from_the_minimum_is_only_flat():
    assert gd.minimize("10^-10 (x - 5)^2", 0, gd.gradient_descent(0.1)).kind == "flat"


@portable
def test_trembling_at_the_level_of_rounding_is_rest():
    run = gd.minimize("1000 + (x - 1)^2 + 3y^2", (3, 1), gd.backtracking(), steps=200)
    assert run.stop == "limit" and "come to rest" in run.verdict


@portable
def test_a_simplex_that_keeps_its_best_corner_is_not_at_rest():
    run = gd.minimize("(x^2 + 10y^2)/2", (10, 5), gd.nelder_mead(), steps=30)
    assert run[-1].loss == run[-3].loss and "still converging" in run.verdict


@portable
def test_a_stopping_test_met_by_diverging():
    run = gd.minimize("x^2", 2, gd.gradient_descent(1.1), until=lambda step: step.loss > 100)
    assert (run.stop, run.steps) == ("diverged", 9)


def test_a_function_that_divides_by_zero_is_undefined_there():
    assert gd.minimize(lambda x: 1 / math.log(x), 1, gd.newton()).stop == "undefined"


@portable
def test_a_search_says_when_rounding_hides_the_digits_that_it_shows():
    # Floats near 1e8 are 1.5e-8 apart, which (x − 3)² spans within 1.2e-4 of 3.
    run = gd.minimize("1e8 + (x - 3)^2", (0, 10), gd.golden_section())
    assert abs(run.x - 3) < 4e-4 and "for about 0.0004," in run.verdict
    for f in ("1 + (x - 3)^2", "1 + x^2", "(x - 3)^4"):
        assert "alike" not in gd.minimize(f, (-1, 10), gd.golden_section()).verdict
