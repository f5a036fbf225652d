"""The browser's outlines enclose what contourpy's do."""

import json

import numpy as np

from gdviz.kit.primitives import rings_above
from gdviz.translate import evaluate
from gdviz.widgets.natives import natives


def area(rings):
    """By the shoelace formula, so that a hole, which runs the other way, is taken off."""
    corners = [np.array(ring).T for ring in rings]
    return abs(sum(x[:-1] @ y[1:] - x[1:] @ y[:-1] for x, y in corners) / 2)


def test_islands_holes_and_edges():
    x, y = np.meshgrid(np.linspace(-4, 5, 37), np.linspace(-3, 4, 23))
    heights = (np.cos(np.hypot(x, 1.3 * y) * 1.7) + x / 9).ravel().tolist()
    levels = [-9, -1.1, -0.3, 0.1, 0.8, 1.2, 9]
    ours = evaluate(f"({natives()[rings_above]})(...{json.dumps([heights, 37, levels])})")
    for found, expected in zip(ours, rings_above(heights, 37, levels), strict=True):
        assert len(found) == len(expected)
        assert all(ring[0] == ring[-1] for ring in found)
        assert np.isclose(area(found), area(expected), rtol=1e-12)
