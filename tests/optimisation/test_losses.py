"""Losses on data, and the summaries of large ones."""

import math

import numpy as np
import pandas as pd
import pytest

import gdviz as gd
from gdviz.kit.data import gaps
from tests.portable import close, refusal

portable = pytest.mark.portable
X = np.array([0.5, 1, 2, 4])


@pytest.fixture(autouse=True)
def no_tables_read(monkeypatch):
    """A page has a process to itself, and so knows the rows of its own tables only."""
    monkeypatch.setattr(gaps, "_ROWS", {})


def slopes(function, x):
    return [(function(x + nudge) - function(x - nudge)) / 2e-6 for nudge in np.eye(len(x)) * 1e-6]


@portable
def test_derivatives_agree_with_differences():
    two = {"u": X, "v": [1, 0, 3, 1]}
    for f in (
        gd.least_squares("a x/(b + x)", X, [1, 2, 2, 3]),
        gd.least_squares("a u + exp(b v) + c", two, [1, 2, 2, 3]),
        gd.logistic(X, [0, 1, 0, 1]),
        gd.logistic(two, [0, 1, 0, 1]),
    ):
        x = np.array([0.7, 0.4, -0.2][: len(f.variables)])
        assert close(f.gradient(x), slopes(f, x), 1e-6, 1e-8)
        assert close(f.hessian(x), slopes(f.gradient, x), 1e-6, 1e-8)
        assert close(f.evaluate([np.array([value, 0]) for value in x]), [f(x), f(0 * x)])
        assert close(f.gradient(x, [3, 1, 0, 2]), f.gradient(x))
        assert close(f.gradient(x, [2]), f.gradient(x, [2] * 50))


@portable
def test_least_squares_by_hand():
    f = gd.least_squares("a*x + b", [1, 2], [3, 4])
    assert (f.variables, f.size, f((1, 1))) == (["a", "b"], 2, 1)
    assert f.residuals((1, 0)).tolist() == [2, 2]
    assert f.jacobian((1, 0)).tolist() == [[1, 1], [2, 1]]
    assert f.predict({"b": 1, "a": 2}, 3) == 7
    mean = gd.least_squares("m", [1, 2], [3, 4])
    assert (mean.gradient(0), mean.hessian(0)) == (-7, 2)
    assert close(mean.evaluate([np.array([3, 4])]), [0.5, 0.5])


@portable
def test_any_two_labels():
    for labels, classes in [
        (["no", "yes", "no", "yes"], ["no", "yes"]),
        ([-1, 1, -1, 1], ["−1", "1"]),
        (np.array([1, 3, 2, 4]) > 2, ["0", "1"]),
    ]:
        f = gd.logistic(X, labels)
        assert (f.classes, f.y.tolist()) == (classes, [0, 1, 0, 1])


def test_pandas_columns_and_frames():
    frame = pd.DataFrame({"u": X, "v": X**2, "label": list("abab")}, index=[5, 6, 7, 8])
    f = gd.logistic(frame[["u", "v"]], frame["label"])
    assert f((1, 2, 3)) == gd.logistic({"u": X, "v": X**2}, [0, 1, 0, 1])((1, 2, 3))
    assert gd.least_squares("a x", frame["u"], frame["v"]).size == 4


@portable
def test_log_loss_survives_huge_scores():
    f = gd.logistic([-1, 1], [1, 0])
    assert (f((1e4, 0)), f((-1e4, 0))) == (1e4, 0)
    assert close(f.gradient((1e4, 0), [0, 1]), f.gradient((1e4, 0)))


@portable
def test_bad_data_are_named():
    cases = [
        (lambda: gd.least_squares("a x", [1, 2, 3], [1, 2]), "x has 3 rows and y has 2"),
        (lambda: gd.logistic([1, 2, 3], [0, 1]), "x has 3 rows and y has 2"),
        (lambda: gd.least_squares("a x", [], []), "must be a list of numbers"),
        (lambda: gd.least_squares("a x", ["p", "q"], [1, 2]), "x must be a list of numbers"),
        (
            lambda: gd.least_squares("a x", X, [1, 2, math.nan, 3]),
            "Value 3 of the",
        ),
        (lambda: gd.least_squares("a x", np.eye(4), X), "single column"),
        (lambda: gd.least_squares("a t + b", X, X), "must use x"),
        (lambda: gd.least_squares("2x", X, X), "at least one parameter"),
        (lambda: gd.least_squares("a x + b", X, X)((1, 2, 3)), "each variable (a, b)"),
        (lambda: gd.logistic(X, [1, 1, 1, 1]), "two classes, such as 0 and 1, but it holds 1."),
        (lambda: gd.logistic(X, [0, 1, 2, 1]), "it holds 0, 1, 2."),
        (lambda: gd.logistic(X, ["a", "b", "c", "a"]), "it holds a, b, c."),
        (lambda: gd.logistic(X, None), "y must"),
    ]
    for action, words in cases:
        assert words in refusal(action), words


@portable
def test_only_equal_losses_share_a_key():
    keys = [gd.least_squares("a x", X, y)._key_ for y in (X, X.tolist(), X + 1e-12)]
    assert keys[0] == keys[1] != keys[2]


def check_summary(f, start):
    best = gd.minimize(f, start, gd.newton(), tolerance=1e-7).x
    summarised = gd.minimize(lambda x: f.evaluate([x[:1], x[1:]])[0], best, gd.newton(), steps=2)
    assert close(summarised.x, best, 1e-4)
    assert close(f.evaluate([best[:1] * 1.2, best[1:]]), f([best[0] * 1.2, best[1]]), 1e-4)


@portable
def test_summary_keeps_the_minimum():
    generator = gd.random(3)
    x = generator.uniform(0, 5, 4000)
    check_summary(gd.logistic(x, generator.uniform(0, 5, 4000) < x), (1, -3))
    check_summary(gd.least_squares("a x/(b + x)", x, x / (1 + x) + np.sin(99 * x) / 50), (1, 1))


@pytest.mark.parametrize("shape", ["outlier", "skewed", "few values"])
def test_summary_of_awkward_data(shape):
    generator = np.random.default_rng(0)
    x = {
        "outlier": np.append(generator.uniform(0, 5, 49_999), 2000),
        "skewed": generator.lognormal(size=50_000),
        "few values": generator.integers(0, 4, 50_000) * 1.0,
    }[shape]
    check_summary(gd.logistic(x, generator.logistic(size=len(x)) < x - 2), (1, -2))
    line = gd.least_squares("a x + b", x, 1e6 + 3 * x + generator.normal(size=len(x)))
    assert close(line.evaluate([np.array([3.0]), np.array([1e6])]), line((3, 1e6)), 1e-6)


@portable
def test_a_model_that_oscillates_within_a_bin_is_not_summarised():
    x = np.linspace(0, 100, 6000)
    f = gd.least_squares("a sin(b x)", x, 2 * np.sin(40 * x))
    assert close(f.evaluate([np.array([2, 1.5]), np.array([40, 40])]), [0, 0.125], 1e-3, 1e-20)
    # A map's many points each read only some of the examples.
    heights = np.linspace(-1, 1, 60)
    assert close(f.evaluate([heights, 0 * heights + 40]), (2 - heights) ** 2 / 2, 0.05)


@portable
def test_inputs_keep_their_names_in_the_model():
    f = gd.least_squares("a*hours + b*age + X", {"hours": X, "age": X * X, "X": X}, 3 * X - X * X)
    assert f.variables == ["a", "b"] and f([2, -1]) == 0


def test_inputs_from_a_pandas_table():
    frame = pd.DataFrame({"u": X, "v": X * X, "y": 2 * X - X * X}, index=[5, 6, 7, 8])
    f = gd.least_squares("a u + b v", frame[["u", "v"]], frame.y)
    assert close(gd.minimize(f, pd.Series([0, 0]), gd.gauss_newton()).x, [2, -1])
    assert close(f.predict([2, -1], frame), frame.y.tolist())


@pytest.mark.parametrize("gap", [None, math.nan, ""])
def test_a_missing_label_is_no_class(gap):
    assert "Value 2 of the 4 in y" in refusal(lambda: gd.logistic(X, ["a", gap, "a", gap]))
