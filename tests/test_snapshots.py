"""Figures against their saved SVG.

A mismatch leaves NAME.new.html beside NAME.html. Open both after `make bundle`, and accept the
change by renaming the new one.
"""

import math
import re
from pathlib import Path

import numpy as np
import pytest

import gdviz as gd
from gdviz.widgets.display import to_html

FOLDER = Path(__file__).parent / "snapshots"
STYLES = "".join(
    f'<link rel="stylesheet" href="../../gdviz/site/theme/assets/gdviz/{name}.css">\n'
    for name in ("theme", "base", "player", "surface")
)
HOURS, PASSED = [0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4], [0, 0, 0, 1, 0, 1, 1, 1]


def marks():
    return gd.figure(
        gd.rect(1, -math.inf, 2, math.inf, label="band"),
        gd.curve("tan x", label="tan x"),
        gd.curve(lambda x: math.sqrt(x), color="teal", dashed=True),
        gd.line([0, 1.2], [0, 1.2], color="green"),
        gd.dots([0, 3], [0, 1], color="orange", hollow=True, label="here"),
        gd.arrow(-1, 2, 0, 0.3, label="origin"),
        gd.text(3, -2, "words"),
        x=("Angle", -1, 4),
    )


def map_with_a_gap():
    return gd.figure(gd.contours(lambda p: p[0] ** 2 + 3 * math.log(p[1] + 1.3) ** 2), equal=True)


def log_scales():
    sizes = np.array([1, 10, 100, 1000])
    return gd.figure(gd.line(sizes, 3 / sizes), x=("Size", "log"), y=("Error", "log"))


def ravine(method):
    return gd.minimize("(x^2 + 10y^2)/2", (10, 1), method, steps=8)


def race():
    return gd.race({"Plain": ravine(gd.gradient_descent(0.15)), "Heavy": ravine(gd.momentum(0.1))})


def classifier():
    run = gd.minimize(gd.logistic(HOURS, PASSED), (0, 0), gd.gradient_descent(0.5), steps=60)
    return [run[-1].fit(x="Hours"), run.loss_chart()]


FIGURES = {
    "marks": marks,
    "map-with-a-gap": map_with_a_gap,
    "log-scales": log_scales,
    "heatmap": lambda: gd.figure(
        gd.heatmap("x y", colors="diverging", label="$x_1 x_2$"), x="$x_1$", y="$x_2$"
    ),
    "heatmap-of-a-matrix": lambda: gd.figure(gd.heatmap([[1, 2, 3], [4, None, 6]]), equal=True),
    "heatmap-of-categories": lambda: gd.figure(
        gd.heatmap(lambda p: int(p[0] > 1) + int(p[1] > p[0]), colors="categories", label="Class")
    ),
    "levels": lambda: gd.figure(gd.contours("y^2 - x^3 + x", 0, label="$y^2 = x^3 - x$")),
    "region": lambda: gd.figure(gd.region("x >= -1", "y >= -2", "x + y <= 1", label="Feasible")),
    "area": lambda: gd.figure(gd.area((0, 1), "sqrt x", "x^2", label="1/3")),
    "polygon": lambda: gd.figure(
        [gd.line(at, [0, 4], "grey", faint=True) for at in range(5)],
        gd.polygon([0, 4, 1], [0, 1, 4], "orange", "$T$"),
    ),
    "bars": lambda: gd.figure(
        gd.bars(["Figs", "Pears"], [3, -1], label="Old"), gd.bars(["Figs"], [4], "orange", "New")
    ),
    "histogram": lambda: gd.figure(gd.histogram(gd.random(0).normal(0, 1, 300), density=True)),
    "field": lambda: gd.figure(gd.field("y", "-sin x - y/3")),
    "surface": lambda: ravine(gd.gradient_descent(0.18)).surface(),
    "descent": lambda: gd.minimize("x^2", 2, gd.gradient_descent(0.8), steps=3),
    "newton": lambda: gd.minimize("x^4 + x", 1.5, gd.newton())[1].figure(),
    "golden-section": lambda: gd.minimize("(x - 1)^2", (0, 3), gd.golden_section())[2].figure(),
    "simplex": lambda: ravine(gd.nelder_mead())[6].figure(),
    "race": race,
    "classifier": classifier,
}


@pytest.mark.parametrize("name", FIGURES)
def test_a_figure_is_as_it_was_saved(name):
    saved, new = FOLDER / f"{name}.html", FOLDER / f"{name}.new.html"
    # An element to a line, for a readable diff.
    body = to_html(FIGURES[name]()).replace("><", ">\n<")
    # A figure's exact scales may differ in their last digit from one machine to the next.
    body = re.sub(" data-plane='[^']*'", "", body)
    page = f'<!doctype html>\n<meta charset="utf-8">\n{STYLES}{body}\n'
    new.write_text(page, encoding="utf-8")
    assert page == saved.read_text(encoding="utf-8")
    new.unlink()
