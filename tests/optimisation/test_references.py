"""Agreement with published results, NIST's certified fits and SciPy."""

import json

import numpy as np
import pytest
from scipy import optimize, special

import gdviz as gd
from tests.portable import close

NIST = ["Chwirut2", "DanWood", "Gauss1", "Misra1a", "Hahn1"]
NIST += ["MGH17", "Roszman1", "BoxBOD", "MGH09", "Rat42"]


@pytest.fixture
def published(shared):
    cases = json.loads((shared / "data" / "published.json").read_text("utf-8"))["cases"]
    return {case["id"]: case for case in cases}


@pytest.fixture
def nist(shared):
    problems = json.loads((shared / "data" / "nist.json").read_text("utf-8"))["problems"]
    return {problem["name"]: problem for problem in problems}


@pytest.mark.portable
def test_printed_runs(published):
    methods = {
        "gradient_descent": lambda given: gd.gradient_descent(given["rate"]),
        "newton": lambda given: gd.newton(given["rate"]),
        "momentum": lambda given: gd.momentum(given["rate"], given["beta"]),
        "adagrad": lambda given: gd.adagrad(given["rate"], given["epsilon"]),
        "rmsprop": lambda given: gd.rmsprop(given["rate"], given["gamma"], given["epsilon"]),
    }
    cases = [case for case in published.values() if "f" in case["inputs"]]
    assert len(cases) == 6
    for case in cases:
        given = case["inputs"]
        method = methods[case["method"]](given)
        run = gd.minimize(given["f"], given["start"], method, given["steps"], tolerance=0)
        assert close(run.x, case["expected"]["x"], 0, case["abs_tol"]), case["id"]


@pytest.mark.portable
def test_printed_gauss_newton(published):
    case = published["gauss-newton-michaelis-menten"]
    given, expected = case["inputs"], case["expected"]
    f = gd.least_squares(given["formula"], given["x"], given["y"])
    run = gd.minimize(f, given["start"], gd.gauss_newton(), given["steps"])
    assert close(run.x, expected["params"], 0, case["abs_tol"])
    assert close(run[0].loss * f.size, expected["initial_rss"], 0, case["abs_tol"])
    assert close(run.loss * f.size, expected["rss"], 0, 5e-6)


def test_one_gauss_newton_step_fits_a_line(published, shared):
    case = published["nist-norris"]
    given = case["inputs"]
    table = gd.read_table(shared / "data" / given["file"])
    f = gd.least_squares(given["formula"], table[given["x_column"]], table[given["y_column"]])
    run = gd.minimize(f, (0, 0), gd.gauss_newton(), steps=1)
    assert close(run.x, case["expected"]["params"], 1e-9)
    assert close(run.loss * f.size, case["expected"]["rss"], 1e-9)


def fit(f, start):
    return gd.minimize(f, start, gd.levenberg_marquardt(), steps=25_000, tolerance=0)


def check_certified(problem, start):
    run = fit(gd.least_squares(problem["formula"], problem["x"], problem["y"]), problem[start])
    assert run.f.variables == problem["params"]
    assert close(run.x, problem["certified"], 1e-6)
    assert close(run.loss * run.f.size, problem["certified_rss"], 1e-8)


@pytest.mark.parametrize("start", ["start1", "start2"])
@pytest.mark.parametrize("name", NIST)
def test_certified_fits(nist, name, start):
    check_certified(nist[name], start)


@pytest.mark.parametrize("name", NIST)
def test_certified_fits_at_default_settings(nist, name):
    problem = nist[name]
    f = gd.least_squares(problem["formula"], problem["x"], problem["y"])
    for start in ("start1", "start2"):
        run = gd.minimize(f, problem[start], gd.levenberg_marquardt())
        assert run.kind == "minimum" and close(run.x, problem["certified"], 1e-6)


@pytest.mark.portable
@pytest.mark.parametrize("name", ["Misra1a", "BoxBOD", "MGH09", "Rat42"])
def test_certified_fits_on_both_sides(nist, name):
    check_certified(nist[name], "start1")


CYCLES = "b1 + b2*cos(2*pi*x/12) + b3*sin(2*pi*x/12) + b5*cos(2*pi*x/b4) + b6*sin(2*pi*x/b4)"
DECAYS = "b1*exp(-b2*x) + b3*exp(-b4*x) + b5*exp(-b6*x)"
CUBICS = "(b1 + b2*x + b3*x^2 + b4*x^3)/(1 + b5*x + b6*x^2 + b7*x^3)"


@pytest.mark.parametrize(
    ("model", "span", "truth", "start"),
    [
        ("b1*(b2 + x)^(-1/b3)", (7.4, 12.3), (-2523, 46.7, 0.932), (-2000, 50, 0.8)),
        ("b1*exp(b2/(x + b3))", (50, 125), (0.0056, 6181, 345), (2, 400_000, 25_000)),
        ("b1/b2*exp(-((x - b3)/b2)^2/2)", (400, 500), (1.55, 4.09, 451.5), (1, 10, 500)),
        ("b1/(1 + exp(b2 - b3*x))^(1/b4)", (1, 15), (700, 5.3, 0.76, 1.28), (100, 10, 1, 1)),
        (DECAYS, (0, 1.15), (0.095, 1, 0.86, 3, 1.56, 5), (1.2, 0.3, 5.6, 5.5, 6.5, 7.6)),
        (CYCLES, (1, 168), (10.5, 3.1, 0.53, 44.3, -1.6, 0.53), (11, 3, 0.5, 40, -0.7, -1.3)),
        (
            CUBICS,
            (-3, 2.2),
            (1288, 1491, 583, 75.4, 0.966, 0.398, 0.0497),
            (1000, 1000, 400, 40, 0.7, 0.3, 0.03),
        ),
    ],
)
def test_badly_scaled_models_recover_the_parameters_that_made_the_data(model, span, truth, start):
    x = np.linspace(*span, 41)
    y = gd.formula(model).evaluate([*truth, x])
    assert close(fit(gd.least_squares(model, x, y), start).x, truth, 1e-6)


def test_large_residuals_do_not_cost_the_last_digits():
    x = np.arange(1, 169)
    y = 10 + 3 * np.cos(x / 1.91) + np.sin(x / 7) + np.random.default_rng(0).normal(0, 2, 168)
    run = fit(gd.least_squares(CYCLES, x, y), (11, 3, 0.5, 40, -0.7, 1))
    assert close(run.x, optimize.root(run.f.gradient, run.x, jac=run.f.hessian).x, 1e-8)


METHODS = [
    gd.gradient_descent(0.05),
    gd.momentum(0.02),
    gd.nesterov(0.02),
    gd.adagrad(0.5),
    gd.rmsprop(0.01, 0.999, 0.01),
    gd.adam(0.05),
    gd.newton(),
    gd.backtracking(),
    gd.bfgs(),
    gd.nelder_mead(),
]


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.rule.__name__)
@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("exp(x) - 3x", 0),
        ("exp(x + y - 1) + exp(x - y - 1) + exp(-x) + y", (1, -1)),
        ("(x - 1)^2 + cosh(x - y) + (z + y)^4 + z^2", (0, 1, -1)),
    ],
)
def test_endpoints_agree_with_scipy(method, text, start):
    f = gd.formula(text)
    run = gd.minimize(f, start, method, steps=20_000, tolerance=1e-7)
    assert (run.stop, run.kind) == ("converged", "minimum")
    assert close(run.x, optimize.minimize(f, start, jac="3-point", tol=1e-9).x, abs=1e-5)


@pytest.mark.parametrize("method", [gd.bfgs(), gd.nelder_mead()], ids=["bfgs", "nelder_mead"])
def test_a_python_function_of_four_variables(method):
    run = gd.minimize(optimize.rosen, [1.3, 0.7, 0.8, 1.9], method, steps=2000)
    assert close(run.x, 1, 1e-6)


def test_halving_is_slow_on_rosenbrock():
    run = gd.minimize("(1 - x)^2 + 100(y - x^2)^2", (-1.2, 1), gd.backtracking(), steps=25_000)
    assert run.stop == "converged"
    assert 18_500 < run.steps < 19_500


def test_golden_section_agrees_with_scipy():
    f = gd.formula("x log x + abs(x - 0.2)")
    best = optimize.minimize_scalar(f, bounds=(0.01, 2), options={"xatol": 1e-10}).x
    assert close(gd.minimize(f, (0.01, 2), gd.golden_section()).x, best, abs=1e-7)


def test_penguins(shared):
    table = dict(gd.read_table(shared / "data" / "penguins_two_class.csv"))
    species = table.pop("species")
    f = gd.logistic(table, species)
    assert (f.classes, f.variables) == (["Adelie", "Gentoo"], ["w1", "w2", "w3", "b"])
    design = np.column_stack([*table.values(), np.ones(f.size)])
    gentoo = np.array(species) == "Gentoo"
    best = optimize.root(lambda w: (special.expit(design @ w) - gentoo) @ design, np.zeros(4)).x
    run = gd.minimize(f, (0, 0, 0, 0), gd.newton())
    assert run.kind == "minimum"
    assert close(run.x, best, 1e-5)
    assert np.mean((f.predict(run.x, design[:, :3]) > 0.5) == gentoo) > 0.98
