"""The numbers that the course teaches."""

import math

import numpy as np
import pytest

import gdviz as gd
from tests.portable import close

pytestmark = pytest.mark.portable

WELLS = "(x^2 - 1)^2"
QUARTIC = "x^4 - 3x^3 + 2"
BOWL = "(x^2 + 10y^2)/2"
ROSENBROCK = "(1 - x)^2 + 100(y - x^2)^2"


def descend(f, start, rate, steps=None):
    return gd.minimize(f, start, gd.gradient_descent(rate), steps=steps)


def cross_bowl(method):
    return gd.minimize(BOWL, (10, 1), method, 350, until=lambda step: math.hypot(*step.x) < 1e-6)


def test_worked_table():
    run = descend("x^2", 2, 0.25, 5)
    assert [step.x for step in run] == [2, 1, 0.5, 0.25, 0.125, 0.0625]
    assert [step.loss for step in run] == [4, 1, 0.25, 0.0625, 0.015625, 0.00390625]
    assert [step.gradient for step in run] == [4, 2, 1, 0.5, 0.25, 0.125]


@pytest.mark.parametrize(
    ("f", "rate", "factor", "stop"),
    [
        ("x^2", 0.25, 0.5, "converged"),
        ("x^2", 0.5, 0, "converged"),
        ("x^2", 0.8, -0.6, "converged"),
        ("x^2", 1, -1, "cycling"),
        ("x^2", 1.1, -1.2, "diverged"),
        ("x^2", 0.05, 0.9, "limit"),
        ("10x^2", 0.25, -4, "diverged"),
        ("10x^2", 0.1, -1, "cycling"),
        ("10x^2", 0.05, 0, "converged"),
        ("10x^2", 0.025, 0.5, "converged"),
    ],
)
def test_each_update_on_a_parabola_multiplies_x(f, rate, factor, stop):
    run = descend(f, 2, rate)
    assert run.stop == stop
    assert close([step.x for step in run], [2.0 * factor**k for k in range(run.steps + 1)])


def test_double_well():
    top = descend(WELLS, 0, 0.1)
    assert (top.steps, top.stop, top.kind) == (0, "converged", "maximum")
    assert close([descend(WELLS, start, 0.1).x for start in (-0.2, 0.2)], [-1, 1], 1e-8)


def test_golden_section():
    run = gd.minimize(QUARTIC, (0, 3), gd.golden_section(), tolerance=1e-4)
    assert close([run[0].columns["c"], run[0].columns["d"]], [1.1459, 1.8541], abs=5e-5)
    assert run.steps == 22
    assert close(run.x, 2.250016, abs=5e-7)
    assert run[22].evaluations == 2 + 22
    run = gd.minimize(QUARTIC, (0, 3), gd.golden_section())
    assert (run.steps, run.kind) == (41, "minimum")
    assert close(run.loss, -6.5430, abs=5e-5)
    run = gd.minimize("x^2 - 4 sin x", (0, 3), gd.golden_section())
    assert close([run.x, run.loss], [1.0299, -2.3683], abs=5e-5)


def test_newton_in_one_variable():
    run = gd.minimize(QUARTIC, 3, gd.newton(), steps=4)
    assert close([step.x for step in run], [3, 2.5, 2.291667, 2.251462, 2.250002], abs=5e-7)


def test_two_variables():
    run = descend("(x - 1)^2 + 4(y + 2)^2", (0, 0), 0.1)
    assert close([run[1].x, run[2].x], [[0.2, -1.6], [0.36, -1.92]])
    run = descend("x^4 - 4x^2 + x + y^2", (2, 1), 0.05, 1000)
    assert run.steps == 182
    assert close(run.x[0], 1.347, abs=5e-4)
    assert close(descend(run.f, (-2, 1), 0.05).x[0], -1.473, abs=5e-4)


@pytest.mark.parametrize(
    ("rate", "steps"), [(0.05, 315), (0.1, 153), (0.15, 100), (0.19, 132), (2 / 11, 81)]
)
def test_descent_on_the_bowl(rate, steps):
    assert cross_bowl(gd.gradient_descent(rate)).steps == steps


def test_limit_of_the_bowl():
    assert cross_bowl(gd.gradient_descent(0.2)).stop == "cycling"
    run = cross_bowl(gd.gradient_descent(0.21))
    assert run.stop == "diverged"
    assert "0.21" in run.verdict
    assert "2/λmax = 0.2," in run.verdict


@pytest.mark.parametrize(
    ("rate", "beta", "steps"), [(0.1, 0.5, 41), (0.1, 0.7, 70), (0.1, 0.9, 249), (0.21, 0.5, 42)]
)
def test_momentum_on_the_bowl(rate, beta, steps):
    assert cross_bowl(gd.momentum(rate, beta)).steps == steps


def test_rosenbrock():
    assert close(descend(ROSENBROCK, (-1.2, 1), 0.001, 300).x, [-0.76, 0.58], abs=0.005)
    runs = [
        gd.minimize(ROSENBROCK, (-1.2, 1), method, steps=200)
        for method in (gd.newton(), gd.bfgs(), gd.nelder_mead())
    ]
    assert close([run.x for run in runs], 1, 1e-7)
    assert runs[0].steps == 6
    assert close([runs[1].steps, runs[2].steps], [34, 117], 0.1)  # SciPy's counts


def test_classifier():
    f = gd.logistic(np.arange(1, 11) / 2, [0, 0, 0, 1, 0, 1, 0, 1, 1, 1])
    run = descend(f, (0, 0), 0.5, 1000)
    assert close([*run[1].x, run[1].loss], [0.2375, 0, 0.6458], abs=5e-5)
    assert close([*run.x, run.loss], [1.3533, -3.7214, 0.4335], abs=5e-5)
    best = gd.minimize(f, (0, 0), gd.newton()).x
    assert close(best, [1.35341, -3.72188], abs=5e-6)
    assert close(f.predict(best, 2.75), 0.5)
