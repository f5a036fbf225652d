"""What the course claims of full-batch and mini-batch descent on one budget."""

import numpy as np
import pytest

import gdviz as gd
from gdviz.translate import evaluate, translate
from gdviz.widgets.natives import natives

BUDGET = 1_000_000


def students(count):
    """Return their loss, and its least value."""
    generator = gd.random(1)
    hours = generator.uniform(0, 5, count)
    f = gd.logistic(hours, generator.uniform(size=count) < 1 / (1 + np.exp(3.72 - 1.35 * hours)))
    return f, gd.minimize(f, (1.35, -3.72), gd.newton()).loss


def race(count, method):
    """Return the run, and how far its loss stays above the least in its last tenth."""
    f, least = students(count)
    run = gd.minimize(f, (0, 0), method, budget=BUDGET)
    late = np.array([step.x for step in run if step.cost >= 0.9 * run.cost])
    return run, np.mean(f.evaluate(list(late.T))) - least


@pytest.mark.parametrize(
    ("count", "steps", "arrives"), [(1000, 1000, True), (100_000, 10, False), (BUDGET, 1, False)]
)
def test_more_data_starve_the_full_batch_but_not_sgd(count, steps, arrives):
    run, excess = race(count, gd.gradient_descent(0.2))
    assert (run.steps, run.cost, run.stop) == (steps, BUDGET, "limit")
    assert excess < 0.002 if arrives else excess > 0.1
    run, excess = race(count, gd.sgd(0.2, 32))
    assert (run.steps, run.cost) == (31_250, BUDGET)
    assert excess < 0.005


def test_single_examples_jitter_at_a_floor_that_a_lower_or_falling_rate_removes():
    def outcomes():
        settings = [(0.5, 0), (0.2, 0), (0.2, 0.001), (0.2, 1)]
        runs = [race(100_000, gd.sgd(rate, 1, decay)) for rate, decay in settings]
        return [[run.steps, run.stop, excess] for run, excess in runs]

    # Translated, as the lesson's lab is, these four million steps take a fraction of the time.
    runs = evaluate(translate({"run": outcomes}, natives()) + ".run()")
    assert {(steps, stop) for steps, stop, _ in runs} == {(BUDGET, "limit")}
    high, low, decayed, stalled = [excess for *_, excess in runs]
    assert high > 2 * low > 0.04
    assert decayed < 1e-4
    assert stalled > 0.1


def test_a_large_batch_is_smooth_but_has_too_few_steps():
    run, excess = race(100_000, gd.sgd(0.2, 4096))
    assert run.steps == BUDGET // 4096
    assert excess > 0.01
    losses = run.f.evaluate(list(np.array([step.x for step in run]).T))
    assert np.all(np.diff(losses[::5]) < 0)


def test_every_gradient_in_the_budget_is_computed_and_no_other(monkeypatch):
    f, _ = students(1000)
    counts, gradient = [], f.gradient

    def counted(x, rows=None):
        counts.append(f.size if rows is None else len(rows))
        return gradient(x, rows)

    monkeypatch.setattr(f, "gradient", counted)
    for method in (gd.sgd(0.2, 8), gd.gradient_descent(0.2)):
        counts.clear()
        assert gd.minimize(f, (0, 0), method, budget=20_000).cost == sum(counts) == 20_000
