"""`gd.random` gives one stream everywhere, and a sound one."""

import numpy as np
import pytest
from scipy import stats

import gdviz as gd
from gdviz.kit.data.random import BLOCK
from gdviz.translate import evaluate, translate
from tests.portable import close, refusal


def draw():
    generator = gd.random(4_000_000_000)
    exact = [generator.uniform(-2, 7, 5000), generator.integers(-3, 10**9, 500)]
    return [np.concatenate(exact), generator.normal(1, 2, 500)]


def test_the_browser_draws_the_same_numbers():
    exact, normal = evaluate(translate({"draw": draw}) + ".draw()")
    assert exact == draw()[0].tolist()
    assert close(normal, draw()[1], abs=1e-14)


@pytest.mark.portable
def test_drawing_singly_or_together():
    singly, together = gd.random(5), gd.random(5)
    assert singly.uniform(size=BLOCK - 2).tolist() == together.uniform(size=BLOCK - 2).tolist()
    assert [singly.uniform() for _ in range(5)] == together.uniform(size=5).tolist()
    assert close([singly.normal() for _ in range(3)], together.normal(size=3))
    assert [singly.integers(1, 7) for _ in range(3)] == together.integers(1, 7, 3).tolist()
    assert len(together.uniform(size=0)) == 0


@pytest.mark.parametrize("seed", [0, 1, 2, 2**32 - 1])
def test_distributions(seed):
    generator = gd.random(seed)
    assert stats.kstest(generator.uniform(2, 5, 200_000), stats.uniform(2, 3).cdf).pvalue > 1e-3
    assert stats.kstest(generator.normal(2, 5, 200_000), stats.norm(2, 5).cdf).pvalue > 1e-3
    counts = np.bincount(generator.integers(1000, size=200_000))
    assert len(counts) == 1000
    assert 1e-3 < stats.chisquare(counts).pvalue < 0.999


def independent(*samples):
    cells = np.histogramdd(np.column_stack(samples), bins=8, range=[(0, 1)] * len(samples))[0]
    return 1e-3 < stats.chisquare(cells.ravel()).pvalue < 0.999


@pytest.mark.parametrize("lag", [1, 2, BLOCK])
def test_successive_numbers_are_independent(lag):
    groups = gd.random(0).uniform(size=3 * 100 * BLOCK).reshape(-1, 3, lag)
    assert independent(*[groups[:, place].ravel() for place in range(3)])


def test_neighbouring_seeds_are_independent():
    assert independent(*[gd.random(seed).uniform(size=100_000) for seed in range(3)])
    firsts = np.array([gd.random(seed).uniform(size=2) for seed in range(1000)])
    assert independent(*firsts.T)


@pytest.mark.portable
def test_bad_arguments_are_named():
    generator = gd.random(0)
    assert "seed must" in refusal(lambda: gd.random(-1))
    assert "high must" in refusal(lambda: generator.uniform(2, 1))
    assert "high must" in refusal(lambda: generator.integers(0))
    assert "scale must" in refusal(lambda: generator.normal(0, -1))
    assert "size must" in refusal(lambda: generator.normal(size=1e9))


@pytest.mark.portable
def test_choice_draws_with_replacement():
    places = gd.random(3).integers(3, size=50).tolist()
    assert gd.random(3).choice(np.array([5.0, 6, 7]), 50).tolist() == [5 + at for at in places]
    assert gd.random(3).choice(["a", "b", "c"], 50) == ["abc"[at] for at in places]
    assert gd.random(3).choice([5, 6, 7]) == 5 + places[0]
    assert "something in it" in refusal(lambda: gd.random(3).choice([]))


@pytest.mark.portable
def test_a_shape_gives_the_same_stream_in_rows():
    flat = gd.random(2).normal(size=6)
    assert gd.random(2).normal(size=(3, 2)).tolist() == flat.reshape(3, 2).tolist()
    assert close(gd.random(2).normal(np.array([0, 9]), size=[3, 2])[:, 1], flat[1::2] + 9)
    assert gd.random(2).uniform(size=(4,)).shape == (4,)
    places = gd.random(2).integers(2, size=(2, 3))
    assert gd.random(2).choice([5, 6], (2, 3)).tolist() == (places + 5).tolist()
    assert gd.random(2).choice(["a", "b"], (2, 3)) == [["ab"[at] for at in row] for row in places]
    assert "size must" in refusal(lambda: gd.random(2).uniform(size=(10**4, 10**4)))
    assert "size must" in refusal(lambda: gd.random(2).uniform(size=(-1, -1)))


def test_the_stream_does_not_depend_on_numpys_default_integer(monkeypatch):
    expected, arange = draw(), np.arange
    monkeypatch.setattr(np, "arange", lambda *ends, dtype=np.int32: arange(*ends, dtype=dtype))
    assert all(map(np.array_equal, draw(), expected))
