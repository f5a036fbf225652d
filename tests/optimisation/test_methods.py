"""Single steps of the methods, against closed forms and hand calculation."""

from typing import Annotated

import numpy as np
import pytest

import gdviz as gd
from tests.portable import close, refusal

pytestmark = pytest.mark.portable


def path(f, start, method, steps):
    return [step.x for step in gd.minimize(f, start, method, steps, tolerance=0)]


def test_nesterov_looks_ahead():
    # v = −0.2; then the slope at 0.8 − 0.1 gives v = −0.1 − 0.14.
    assert close(path("x^2", 1, gd.nesterov(0.1, 0.5), 2), [1, 0.8, 0.56])


def test_adam_moves_by_the_rate_on_any_constant_slope():
    assert close(path("1000x - y/1000", (0, 0), gd.adam(0.1, epsilon=0), 5)[-1], [-0.5, 0.5])


def test_adam_second_step():
    # The slopes are 2 and 1, so m̂ = (0.5·2 + 1)/1.5 and ŝ = (0.75·4 + 1)/1.75.
    second = 0.5 - 0.5 * (4 / 3) / np.sqrt(4 / 1.75)
    assert close(path("x^2", 1, gd.adam(0.5, 0.5, 0.75, 0), 2), [1, 0.5, second])


def test_sgd_divides_its_rate():
    same = gd.least_squares("a*x", [1, 1], [0, 0])
    assert close(path(same, 1, gd.sgd(0.25, 1, decay=1), 3), [1, 1 / 2, 3 / 8, 5 / 16])


def test_sgd_depends_only_on_its_seed():
    f = gd.logistic([1, 2, 3, 4], [0, 1, 0, 1])
    ends = [path(f, (0, 0), gd.sgd(0.1, 2, seed=seed), 9)[-1].tolist() for seed in (1, 1, 2)]
    assert ends[0] == ends[1] != ends[2]


def test_newton_solves_a_quadratic_in_one_step_and_shows_its_parabola():
    assert close(path("x^2 + x y + y^2 - 3x", (5, 7), gd.newton(), 1)[1], [2, -1])
    assert close(path("x^2", 4, gd.newton(0.25), 1), [4, 3])
    parabola = gd.minimize("x^4", 1, gd.newton())[1].marks[0]
    assert close(parabola.heights(np.array([0, 1, 2])), [1 - 4 + 6, 1, 1 + 4 + 6])


def test_backtracking_halves_until_the_loss_falls_enough():
    step = gd.minimize("5x^2", 1, gd.backtracking())[1]
    assert (step.x, step.columns["Rate"], step.evaluations) == (-0.25, 0.125, 5)


def test_line_searches_step_back_from_outside_the_domain():
    for method in (gd.backtracking(), gd.bfgs(), gd.nelder_mead()):
        assert close(gd.minimize("10x - log(x)", 1, method).x, 0.1, 1e-6)


def test_bfgs_converges_where_rounding_hides_the_fall_in_loss():
    assert gd.minimize("1000 + cosh(x - 1) + (x + y)^2", (3, 2), gd.bfgs()).stop == "converged"


def test_golden_section_shrinks_by_the_ratio():
    run = gd.minimize("(x - 1)^2", (0, 3), gd.golden_section(), steps=10)
    assert close([step.error for step in run], [3 * 0.61803398875**k for k in range(11)])
    assert all(step.columns["a"] < 1 < step.columns["b"] for step in run)


def test_nelder_mead_never_rises_and_draws_its_triangle():
    run = gd.minimize("abs(x - 1) + 3 abs(y)", (0, 2), gd.nelder_mead(), steps=60)
    assert all(run[k + 1].loss <= run[k].loss for k in range(run.steps))
    assert close([run[0].marks[0].xs, run[0].marks[0].ys], [[0, 0.05, 0, 0], [2, 2, 2.1, 2]])
    assert run.cost == 0


def test_levenberg_marquardt_first_step():
    f = gd.least_squares("a*x", [1, 2], [1, 3])
    # At a = 2 the loss is 1, so D = 1/2². At 0, D is the curvature.
    assert close(path(f, 2, gd.levenberg_marquardt(), 1), [2, 2 - 1.5 / (2.5 + 0.01 / 4)])
    assert close(path(f, 0, gd.levenberg_marquardt(), 1), [0, 3.5 / (2.5 + 0.01 * 2.5)])


def below_ten(name, value):
    if value >= 10:
        raise ValueError(name + " is too large")


@gd.method
def checked(f, x, beta: Annotated[float, below_ten], decay=0):
    yield x


def test_an_authors_settings_are_checked_by_their_annotations_as_ours_are():
    assert checked(5, decay=-1).settings == {"beta": 5, "decay": -1}
    assert refusal(lambda: checked(10)) == "beta is too large"
    assert "beta must be" in refusal(lambda: gd.momentum(0.1, beta=5))
    assert "epsilon must be" in refusal(lambda: gd.adam(0.1, epsilon=-1))
    assert "decay must be" in refusal(lambda: gd.sgd(0.1, decay=-1))
    assert "batch must be" in refusal(lambda: gd.sgd(0.1, batch=0.5))
