"""Figures, read back from their SVG, on both sides."""

import math

import numpy as np
import pytest

import gdviz as gd
from gdviz.kit.figures.plane import simplified
from gdviz.kit.figures.stage import Stage
from gdviz.kit.figures.ticks import ticks
from tests.drawn import lines_of, svg
from tests.portable import close, refusal

pytestmark = pytest.mark.portable


def test_a_curve_lies_on_its_function():
    (line,) = lines_of(gd.figure(gd.curve("sin 3x"), x=(-3, 3)), "gd-line")
    for a, b in zip(line, line[1:]):
        assert abs((a[1] + b[1]) / 2 - math.sin(1.5 * (a[0] + b[0]))) < 0.015
    assert len(line) < 150


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("tan x", 3),
        ("1/(x-0.123)", 2),
        ("1/x", 2),
        ("sqrt(x^2-1)", 2),
        ("tanh(40x)", 1),
        ("|x|", 1),
    ],
)
def test_poles_and_undefined_regions_are_gaps(text, pieces):
    assert len(lines_of(gd.figure(gd.curve(text), x=(-3, 3)), "gd-line")) == pieces


@pytest.mark.parametrize(
    ("text", "y", "ends"),
    [
        (
            "tan x",
            (-1000, 1000),
            [
                (-math.pi / 2, "top"),
                (-math.pi / 2, "foot"),
                (math.pi / 2, "top"),
                (math.pi / 2, "foot"),
            ],
        ),
        ("1/x", (-200, 200), [(0, "foot"), (0, "top")]),
        ("1/(x-0.123)^2", (0, 1e6), [(0.123, "top"), (0.123, "top")]),
        ("ln|x-0.13|", (-20, 2), [(0.13, "foot"), (0.13, "foot")]),
        ("ln(x^2-2)", (-50, 2), [(-math.sqrt(2), "foot"), (math.sqrt(2), "foot")]),
        ("sqrt(x^2-2)", (0, 1), [(-math.sqrt(2), 0), (math.sqrt(2), 0)]),
        ("(x^2-2)^0.1", (0, 2), [(-math.sqrt(2), 0), (math.sqrt(2), 0)]),
        ("x + sign(x-1)", (-4, 4), [(1, 0), (1, 2)]),
        ("(1-cos x)/x^2", (0, 1), [(0, 0.5), (0, 0.5)]),
    ],
)
def test_branches_reach_the_edge_of_the_window_or_their_true_end(text, y, ends):
    lines = lines_of(gd.figure(gd.curve(text), x=(-3, 3), y=y), "gd-line")
    found = [line[at] for line in lines for at in (0, -1)][1:-1]
    assert len(found) == len(ends)
    for (across, up), (edge, height) in zip(found, ends):
        assert abs(across - edge) < 0.005
        if isinstance(height, str):
            assert up > y[1] if height == "top" else up < y[0]
        else:
            assert abs(up - height) < (y[1] - y[0]) / 400


def test_endless_wiggles_are_no_pole():
    lines = lines_of(gd.figure(gd.curve("sin(1/x)"), x=(-1, 1)), "gd-line")
    assert max([abs(point[1]) for line in lines for point in line]) < 1.01


@pytest.mark.parametrize("text", ["1/(x-0.1201)", "1/(x-0.12)", "1/x", "tan x", "1/(x-1)^2"])
def test_a_pole_does_not_flatten_the_curve(text):
    assert gd.figure(gd.curve(text), x=(-3, 3)).canvas.window.y_span[1] < 40


def test_a_narrow_peak_is_shown_whole():
    assert gd.figure(gd.curve("e^(-100x^2)"), x=(-3, 3)).canvas.window.y_span[1] > 1


def test_simplifying_keeps_a_slight_bend_between_straights():
    across = np.arange(200) * 8.0
    assert (800, 0) in simplified(across, np.maximum(across - 800, 0) * 0.05)


def test_the_contours_of_a_round_bowl_are_circles():
    rings = lines_of(gd.figure(gd.contours("x^2+y^2"), x=(-2, 2), y=(-2, 2)), "gd-band")
    inner = [[math.hypot(x, y) for x, y in ring] for ring in rings[:6]]
    assert len(inner) == 6
    for radii, share in zip(inner, [0.008, 0.035, 0.085, 0.16, 0.26, 0.39]):
        assert close(radii, math.sqrt(share * 16 / math.pi), 0, 0.04)


def test_a_map_leaves_out_where_its_function_is_undefined():
    (gap,) = lines_of(gd.figure(gd.contours("log x + y"), x=(-2, 2), y=(-2, 2)), "gd-gap")
    assert close([min(x for x, _ in gap), max(x for x, _ in gap)], [-2, 0], 0, 0.05)


def test_equal_axes_have_one_scale():
    figure = gd.figure(gd.dots([0, 100], [0, 1]), equal=True)
    plane = figure.canvas.lay_out(Stage(lambda foreign: ""))[0]
    assert close(plane.x.slope, -plane.y.slope)


def test_a_diagram_has_no_axes_and_the_shape_of_its_ranges():
    html = svg(gd.figure(gd.dots(1, 1), x=(0, 4), y=(0, 1), equal=True, axes=False))
    assert "<text" not in html
    assert 'viewBox="0 0 1920 519"' in html  # (1920 − 52)/4 + 52


def test_ticks_are_round_and_distinct():
    assert [label for _, label in ticks((-0.25, 0.35), False, 4)] == ["−0.2", "0", "0.2"]
    assert [label for _, label in ticks((1000.01, 1000.03), False, 2)] == [
        "1000.01",
        "1000.02",
        "1000.03",
    ]
    assert [label for _, label in ticks((1e-9, 10), True, 3)] == ["10⁻⁸", "10⁻⁴", "1"]


def test_text_stays_text():
    words = '</script><b a="&">'
    figure = gd.figure(gd.text(0, 0, words), gd.dots(0, 0, label=words), x=words, alt=words)
    html = svg([figure, gd.table({words: [words]}), gd.player([words, figure]), words])
    assert "</script" not in html
    assert "<b a" not in html
    assert "&lt;/script&gt;&lt;b a=&quot;&amp;&quot;&gt;" in html


def test_mistakes_are_named():
    assert "3 values and y has 2" in refusal(lambda: gd.line([1, 2, 3], [1, 2]))
    assert "orange" in refusal(lambda: gd.dots(0, 0, color="pink"))
    assert "lower number" in refusal(lambda: gd.figure(x=(5, 0)))
    assert "one variable" in refusal(lambda: gd.curve("x+y"))
    assert "same length" in refusal(lambda: gd.table({"a": [1], "b": []}))
    assert "each of the 2 frames" in refusal(lambda: gd.player(["a", "b"], rows={"n": [1]}))


def test_a_map_on_a_log_axis_is_sampled_on_that_scale():
    straight = gd.figure(gd.contours("(x - 1.03)^2 + y^2"), x=(0, 2), y=(-1, 1))
    logged = gd.figure(gd.contours("(log10(x) - 1.03)^2 + y^2"), x=(1, 100, "log"), y=(-1, 1))
    assert svg(logged).split('"gd-parts"')[1] == svg(straight).split('"gd-parts"')[1]


def test_none_is_a_gap_and_a_number_is_a_label():
    figure = gd.figure(gd.line([0, 1, 2, 3, 4], [0, 1, None, 1, 0]), gd.dots(2, 0.5, label=17))
    assert len(lines_of(figure, "gd-line")) == 2 and ">17</text>" in svg(figure)


@pytest.mark.parametrize("way", [1, -1])
def test_a_simplified_line_keeps_to_a_straight_that_it_leaves_gently(way):
    across = np.arange(0.0, 1900, 18)
    down = np.maximum(across - 1400, 0) ** 1.2 / 40
    kept = simplified(across[::way], down[::way])[::way]
    assert len(kept) < 20
    assert kept[1][0] == 1386 and kept[1][1] == 0
