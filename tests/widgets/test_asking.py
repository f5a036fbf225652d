"""A prediction is marked as a question is, with the run's own scale in the author's place."""

import pytest

import gdviz as gd
from gdviz.widgets.asking import keys_of
from tests.marking import mark


def keys(run):
    return list(keys_of(run.predict().turns(), run.f.variables))


def outcomes(run, turn, *attempts):
    key = keys(run)[turn]
    return [mark(typed, key)["outcome"] for typed in attempts]


@pytest.mark.parametrize("scale", [1e-12, 1, 1e12])
def test_a_small_value_is_not_zero(scale):
    run = gd.minimize("x^2", scale, gd.gradient_descent(0.45), steps=14, tolerance=0)
    assert outcomes(run, 13, repr(scale * 1e-14), "0") == ["correct", "wrong"]


@pytest.mark.parametrize("scale", [2.0**-40, 1, 2.0**40])
def test_rounding_noise_is_zero(scale):
    start = [0.7 * scale, scale]
    run = gd.minimize("5x^2/3 + y^2", start, gd.gradient_descent(0.1 * 3), steps=2, tolerance=0)
    assert 0 < abs(run[1].x[0]) < 1e-15 * scale
    for turn, y in enumerate([0.4 * scale, 0.16 * scale]):
        attempts = [f"0, {y}", gd.number(run[turn + 1].x), f"{0.001 * scale}, {y}"]
        assert outcomes(run, turn, *attempts) == ["correct", "correct", "wrong"]


def test_after_a_short_step_neither_standing_still_nor_a_slip_passes():
    run = gd.minimize("x^2", 100, gd.gradient_descent(0.001), steps=1)
    assert outcomes(run, 0, "99.8", "100", "100.2") == ["correct", "wrong", "wrong"]


def test_names_are_honoured_and_no_coordinate_passes_for_another():
    run = gd.minimize("x^2 + y^2", [200, 200.8], gd.gradient_descent(0.25), steps=1)
    attempts = ["y = 100.4, x = 100", "100.4, 100", "a = 100, b = 100.4"]
    assert outcomes(run, 0, *attempts) == ["correct", "wrong", "unread"]


@pytest.mark.parametrize("method", [gd.adam(0.1), gd.newton(), gd.momentum(1e-6), gd.bfgs()])
def test_the_value_that_is_shown_passes(method):
    run = gd.minimize("(1 - x)^2 + 100(y - x^2)^2", [-1.2, 1], method, steps=8)
    for step, key in zip(list(run)[1:], keys(run)):
        assert mark(gd.number(step.x), key)["outcome"] == "correct"
