"""Colour scales in CIELAB, in both themes, as seen with and without colour blindness."""

import re
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

import gdviz
from gdviz.kit.figures.shades import CATEGORIES, GROUND, STEPS, Ramp

PALETTE = (Path(gdviz.__file__).parent / "web/styles/palette.css").read_text(encoding="utf-8")
THEMES = dict(zip(["light", "dark"], PALETTE.split("@media")))
# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
EYES = {
    "usual": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])

pytestmark = [pytest.mark.parametrize("theme", THEMES), pytest.mark.parametrize("eye", EYES)]


def rgb(theme, name):
    digits = re.search(f"--gd-{name.replace('grey', 'muted')}: #(\\w+)", THEMES[theme])[1]
    return np.array(list(bytes.fromhex(digits * (6 // len(digits))))) / 255


def seen(theme, eye, *layers):
    colour = rgb(theme, "paper")
    for name, opacity in layers:
        colour = colour + opacity * (rgb(theme, name) - colour)
    linear = np.clip(EYES[eye] @ ((colour + 0.055) / 1.055) ** 2.4, 0, 1)
    x, y, z = np.cbrt(XYZ @ linear / XYZ.sum(axis=1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def scale(theme, eye, diverges, color):
    ramp = Ramp((0, 1), diverges, color, False)
    return np.array([seen(theme, eye, ("ink", GROUND), ramp.shade(i)) for i in range(STEPS + 1)])


def test_a_sequential_scale_moves_evenly_in_lightness(theme, eye):
    steps = np.diff(scale(theme, eye, False, "blue")[:, 0])
    assert (steps / steps.mean()).min() > 0.85 and (steps / steps.mean()).max() < 1.15
    assert abs(steps.sum()) > 33


def test_a_diverging_scale_has_even_arms_that_stay_apart(theme, eye):
    shades = scale(theme, eye, True, "orange")
    steps = np.abs(np.diff(shades[:, 0]))
    assert steps.max() < 1.5 * steps.min()
    assert np.linalg.norm(shades[0] - shades[-1]) > 60


def test_categories_stay_apart(theme, eye):
    shades = [seen(theme, eye, layer) for layer in CATEGORIES]
    assert min(np.linalg.norm(a - b) for a, b in combinations(shades, 2)) > 12
