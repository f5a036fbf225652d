"""Derivatives of Python functions, against closed forms."""

import math

import pytest

import gdviz as gd
from gdviz.optimisation.objective import objective
from tests.portable import close

pytestmark = pytest.mark.portable

# A function and a point, with the first and second derivatives there.
CASES = {
    "ordinary": (math.sin, 1, math.cos(1), -math.sin(1)),
    "far along": (math.sin, 1e6, math.cos(1e6), -math.sin(1e6)),
    "offset": (lambda x: 1e8 + (x - 3) ** 2, 0.1, -5.8, 2),
    "huge offset": (lambda x: 1e13 + (x - 3) ** 2, 0.1, -5.8, 2),
    "edge at 0": (lambda x: x * math.log(x) + 14 * x, 1e-6, math.log(1e-6) + 15, 1e6),
    "very near it": (math.log, 1e-20, 1e20, -1e40),
    "edge at 1": (lambda x: math.sqrt(1 - x), 1 - 2**-20, -(2**9), -(2**28)),
    "pole": (lambda x: 1 / (x - 2), 2 + 2**-16, -(2**32), 2**49),
    "corner": (lambda x: abs(x - 1), 1.00001, 1, 0),
    "small units": (lambda x: math.exp(x / 1e-9), 1e-9, math.e * 1e9, math.e * 1e18),
    "large units": (lambda x: math.exp(x / 1e9), 0, 1e-9, 1e-18),
    "rounded": (lambda x: round((x - 3) ** 2, 6), 1.3, -3.4, 2),
    "straight": (lambda x: 3 * x + 1, 0.1, 3, 0),
}


@pytest.mark.parametrize("name", CASES)
def test_derivatives_in_one_variable(name):
    function, x, slope, curvature = CASES[name]
    f = objective(function)
    assert close(f.gradient(x), slope, 1e-7)
    assert close(f.hessian(x), curvature, 1e-5)


def test_mixed_derivatives_in_mixed_units():
    f = objective(lambda p: 1e8 + (1e6 * p[0]) ** 2 + p[0] * p[1] + (p[1] / 1e6) ** 2, 2)
    assert close(f.hessian([1e-6, 1e6]), [[2e12, 1], [1, 2e-12]], 1e-5)


def test_runs_converge_under_an_offset_and_beside_an_edge():
    for method in (gd.newton(), gd.gradient_descent(0.25), gd.bfgs()):
        run = gd.minimize(lambda x: 1e8 + (x - 3) ** 2, 0, method)
        assert run.kind == "minimum" and close(run.x, 3, 1e-7)
    run = gd.minimize(lambda x: x * math.log(x) + 14 * x, 1e-7, gd.newton())
    assert run.kind == "minimum" and close(run.x, math.exp(-15), 1e-7)
