"""The interface of runs, steps and authors' methods."""

import inspect
import math

import numpy as np
import pytest

import gdviz as gd
from tests.portable import close, refusal

portable = pytest.mark.portable
DESCENT = gd.gradient_descent(0.25)


@gd.method
def heavy_ball(f, x, rate, beta=0.9):
    velocity = 0 * x
    while True:
        velocity = beta * velocity - rate * f.gradient(x)
        x = x + velocity
        yield x


@gd.method
def recite(f, x, things):
    for index in range(len(things)):
        yield things[index]
    return "That was all."


@gd.method
def in_place(f, x):
    while True:
        slope = f.gradient(x)
        slope[0] = 0
        x[0] = x[0] - f.gradient(x)[0] / 4
        yield x


@gd.method(name="Bisection", region="bracket")
def bisect(f, bracket):
    a, b = bracket
    while True:
        middle = (a + b) / 2
        yield gd.step(middle, error=b - a)
        a, b = (a, middle) if f.gradient(middle) > 0 else (middle, b)


@portable
def test_an_authors_method():
    ours = gd.minimize("x^2 + 3y^2", (1, 2), gd.momentum(0.1, beta=0.5))
    theirs = gd.minimize("x^2 + 3y^2", (1, 2), heavy_ball(beta=0.5, rate=0.1))
    assert (theirs.method.name, theirs.method.rate) == ("Heavy ball", 0.1)
    assert np.array([step.x for step in theirs]).tolist() == np.array([s.x for s in ours]).tolist()
    assert "2/λmax" in gd.minimize("x^2", 2, heavy_ball(1.1, 0)).verdict
    run = gd.minimize("(x - 1)^2", (0, 3), bisect(), tolerance=0.1)
    assert (run.method.name, run.steps, run[0].x, run.bracket) == ("Bisection", 5, 1.5, (0, 3))


@portable
def test_what_a_method_may_yield_and_return():
    mark = gd.dots(1, 1)
    run = gd.minimize("x^2", 3, recite([2, gd.step(1, 0.5, {"Guess": 7}, [mark])]))
    assert (run.stop, run.verdict, run.steps) == ("finished", "That was all.", 2)
    assert (run[2].error, run[2].columns, run[2].marks) == (0.5, {"Guess": 7}, [mark])
    assert gd.minimize("x^2", 3, recite([gd.step(1, error=0), 2])).stop == "converged"
    assert gd.minimize("x^2", 3, recite([gd.step(1, error=math.inf)])).stop == "finished"
    assert gd.minimize("x^2", 3, recite([math.nan])).stop == "undefined"
    assert gd.minimize("x^2", 3, recite([math.inf])).x == 3
    for wrong in (1, [1, 2, 3], np.eye(2), None, "12"):
        method = recite([wrong])
        assert "2 numbers" in refusal(lambda m=method: gd.minimize("x y", (1, 2), m))


@portable
def test_history_cannot_be_changed():
    start = np.array([4.0, 1.0])
    run = gd.minimize("x^2 + y^2", start, in_place(), steps=2)
    end = run.x
    end[0] = 99
    assert [step.x.tolist() for step in run] == [[4, 1], [2, 1], [1, 1]]
    assert start.tolist() == [4, 1]


@portable
def test_forms_of_start():
    for start in ((1, 2), [1, 2], np.array([1, 2]), {"b10": 2, "b2": 1}):
        assert gd.minimize("b10^2 + b2^2", start, DESCENT, steps=0).x.tolist() == [1, 2]
    for start in (2, [2], {"t": 2}):
        assert gd.minimize("t^2", start, DESCENT, steps=1).x == 1
    assert gd.minimize(gd.formula("x^2", "x y"), (2, 5), DESCENT, steps=1).x.tolist() == [1, 5]


@portable
def test_python_functions():
    run = gd.minimize(lambda p: (p[0] - 1) ** 2 + np.cosh(p[1] - p[0]), (0, 0), gd.newton())
    assert (run.kind, run.f.variables) == ("minimum", ["x", "y"])
    assert close(run.x, [1, 1], 1e-7)
    assert close(run.f.hessian(run.x), [[3, -1], [-1, 1]], 1e-5)
    assert gd.minimize(lambda x: x - math.log(x), 3, gd.gradient_descent(5)).stop == "undefined"
    assert gd.minimize(lambda x: math.exp(x * x), 2, DESCENT).stop == "diverged"
    assert "invalid" in refusal(lambda: gd.minimize(lambda x: int("x"), 2, DESCENT))


@portable
def test_budget_is_never_exceeded():
    f = gd.least_squares("a*x", [1, 2, 3], [1, 2, 4])
    run = gd.minimize(f, 0, gd.gradient_descent(0.001), budget=1000)
    assert (run.steps, run.cost, run[1].cost) == (333, 999, 3)
    assert gd.minimize(f, 0, gd.sgd(0.01, 8), budget=20).steps == 2
    assert gd.minimize(f, 0, gd.sgd(0.01, 8), steps=5, budget=1000).steps == 5
    assert gd.minimize(f, 0, gd.sgd(0.01, 8), budget=7).steps == 0


def test_a_budget_that_is_never_spent_still_ends():
    for method in (gd.nelder_mead(), recite([1 + 1 / k for k in range(1, 500)])):
        assert gd.minimize("x^2", 3, method, tolerance=0, budget=10).steps == 120


def test_indexing_and_checkpoints():
    run = gd.minimize("x^2", 2, gd.gradient_descent(1e-5), steps=25_001)
    assert len(run.history) < 10_200
    assert [step.iteration for step in run] == sorted({step.iteration for step in run})
    for k in (0, 9_999, 20_000, 25_001):
        assert close(run[k].x, 2 * (1 - 2e-5) ** k)
    assert (run[-1].iteration, run[-2].iteration, run[-25_002].iteration) == (25_001, 25_000, 0)
    with pytest.raises(IndexError, match="nearest is step 20000"):
        run[20_010]
    for k in (25_002, -25_003):
        with pytest.raises(IndexError, match="0 to 25001"):
            run[k]


def test_losses_on_data_are_computed_only_when_asked_for(monkeypatch):
    f = gd.logistic([1, 2, 3, 4], [0, 1, 0, 1])
    calls = []
    monkeypatch.setattr(type(f), "__call__", lambda self, x: calls.append(x) or 1.0)
    run = gd.minimize(f, (0, 0), DESCENT)
    assert not calls
    assert (run[3].loss, run[3].loss, len(calls)) == (1, 1, 1)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("f", ["x^9", "exp(exp(x))", "1/x", "x^0.5", "tan(x)", lambda x: x**-0.5])
@pytest.mark.parametrize(
    "method",
    [
        gd.gradient_descent(1e300),
        gd.momentum(3),
        gd.adagrad(2, 0),
        gd.newton(),
        gd.backtracking(),
        gd.bfgs(),
        gd.nelder_mead(),
    ],
    ids=lambda method: method.rule.__name__,
)
def test_runs_neither_raise_nor_warn_and_give_plain_floats(f, method):
    run = gd.minimize(f, 2, method)
    assert run.verdict.endswith(".")
    assert type(run.x) is type(run.loss) is type(run[-1].gradient) is float
    assert math.isfinite(run.x)


@portable
def test_bad_arguments_are_named():
    cases = [
        (lambda: gd.gradient_descent(-0.1), "rate must be a positive number, such as 0.1. It is −"),
        (lambda: heavy_ball("0.1"), "rate must"),
        (lambda: gd.momentum(0.1, 1), "beta must be at least 0 and below 1"),
        (lambda: gd.adam(0.1, epsilon=math.nan), "epsilon must"),
        (lambda: gd.sgd(0.1, 2.5), "batch must be a whole number from 1"),
        (lambda: gd.sgd(0.1, decay=-1), "decay must"),
        (
            lambda: gd.minimize("x y", 1, DESCENT),
            "start must be one number for each variable (x, y)",
        ),
        (lambda: gd.minimize("x y", {"x": 1, "z": 2}, DESCENT), "start must"),
        (lambda: gd.minimize("x", "2", DESCENT), "start must"),
        (lambda: gd.minimize("x", math.inf, DESCENT), "start must"),
        (lambda: gd.minimize("x", (3, 0), gd.golden_section()), "lower end first"),
        (lambda: gd.minimize("x", 3, gd.golden_section()), "bracket (low, high)"),
        (lambda: gd.minimize("x y", (0, 3), gd.golden_section()), "one variable"),
        (lambda: gd.minimize(5, 1, DESCENT), "f must"),
        (lambda: gd.minimize("x", 1, gd.newton), "gd.newton()"),
        (lambda: gd.minimize("x", 1, DESCENT, steps=1e8), "steps must be a whole number from 0 to"),
        (lambda: gd.minimize("x", 1, DESCENT, tolerance=-1), "tolerance must"),
        (lambda: gd.minimize("x", 1, DESCENT, budget=0), "budget must"),
        (lambda: gd.minimize("x", 1, DESCENT, until=0.1), "until must"),
        (lambda: gd.minimize("x", 1, gd.sgd(0.1)), "needs a loss on data"),
        (lambda: gd.minimize("x", 1, gd.gauss_newton()), "gd.least_squares"),
    ]
    for action, words in cases:
        assert words in refusal(action), words


def test_mistakes_in_defining_or_calling_a_method():
    with pytest.raises(TypeError, match="yields"):
        gd.method(lambda f, x: x)
    with pytest.raises(TypeError, match=r"momentum\(rate, beta\) needs a value for rate"):
        gd.momentum()
    with pytest.raises(TypeError, match="no place for lr"):
        gd.momentum(lr=0.1)
    with pytest.raises(TypeError, match="too many"):
        gd.newton(1, 2)


def test_a_lesson_can_show_a_method():
    assert "x = x - rate * f.gradient(x)" in inspect.getsource(gd.gradient_descent)
    assert list(inspect.signature(gd.momentum).parameters) == ["rate", "beta"]
