"""Slips, against updates worked by hand."""

import pytest

import gdviz as gd
from gdviz.optimisation.runs.prediction import MOST_PREDICTIONS
from gdviz.optimisation.runs.slips import ADDED, LOSS, NO_RATE, STALE
from tests.portable import close, refusal

pytestmark = pytest.mark.portable


def check_slips(run, k, expected):
    slips = run.predict().turns()[k].slips
    assert [slip.hint for slip in slips] == [kind for kind, _ in expected]
    assert close([slip.values for slip in slips], [x for _, x in expected], abs=1e-12)


def test_gradient_descent():
    run = gd.minimize("x^2", 3, gd.gradient_descent(0.1), steps=2)
    check_slips(run, 0, [(ADDED, [3.6]), (NO_RATE, [-3]), (LOSS, [2.1])])
    check_slips(run, 1, [(ADDED, [2.88]), (NO_RATE, [-2.4]), (STALE, [1.8]), (LOSS, [1.824])])


def test_momentum_keeps_its_true_velocity():
    # At x = 2.4 the velocity carries on −0.3, and the gradient is 4.8, down from 6.
    run = gd.minimize("x^2", 3, gd.momentum(0.1, 0.5), steps=2)
    whole_step = [(ADDED, [3.18]), (NO_RATE, [-5.4])]
    share = [(ADDED, [2.58]), (NO_RATE, [-2.7])]
    others = [(STALE, [1.5]), (LOSS, [1.524])]
    check_slips(run, 1, [whole_step[0], share[0], whole_step[1], share[1], *others])


def test_newton_has_no_rate_to_leave_out():
    # At x = 2, x⁴ is 16, its slope 32 and its curvature 48. The last slope was 108.
    run = gd.minimize("x^4", 3, gd.newton(), steps=2)
    check_slips(run, 1, [(ADDED, [2 + 32 / 48]), (STALE, [2 - 108 / 48]), (LOSS, [2 - 16 / 48])])


def test_two_variables():
    run = gd.minimize("x^2 + 2y^2", [1, 1], gd.gradient_descent(0.1), steps=1)
    check_slips(run, 0, [(ADDED, [1.2, 1.4]), (NO_RATE, [-1, -3]), (LOSS, [0.7, 0.7])])


@gd.method
def stubborn(f, x):
    """Halves the gradient until the loss falls, which uphill it never does."""
    while True:
        step = f.gradient(x)
        while f(x - step) >= f(x):
            step = step / 2
        x = x - step
        yield gd.step(x)


def test_an_authors_method_that_a_fault_sends_into_an_endless_search():
    run = gd.minimize("x^2", 3, stubborn(), steps=1)
    check_slips(run, 0, [(ADDED, [6]), (LOSS, [-1.5])])


@gd.method
def secant(f, x):
    """Divides Python floats by the change of slope, which a stale gradient makes zero."""
    before, slope = float(x), float(f.gradient(x))
    x = before - 1
    while True:
        yield x
        now = float(f.gradient(x))
        x, before, slope = x - now * (x - before) / (now - slope), x, now


def test_an_authors_method_that_a_fault_makes_divide_by_zero():
    slips = gd.minimize("x^4", 3, secant(), steps=2).predict().turns()[1].slips
    assert [slip.hint for slip in slips] == [ADDED, ADDED, LOSS]


def test_a_method_without_gradients_has_no_such_slips():
    run = gd.minimize("x^2", [-1, 2], gd.golden_section(), steps=2)
    assert run.predict().turns()[0].slips == []


def test_how_many_updates_are_asked_for():
    asking = gd.minimize("x^2", 1, gd.gradient_descent(0.01)).predict()
    assert len(asking.turns()) == MOST_PREDICTIONS
    at_rest = gd.minimize("x^2", 0, gd.gradient_descent(0.1))
    assert "nothing to predict" in refusal(lambda: at_rest.predict())
