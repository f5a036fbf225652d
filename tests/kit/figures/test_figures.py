"""Figures, read back from their SVG, on both sides."""

import math

import numpy as np
import pytest

import gdviz as gd
from gdviz.kit.figures.plane import simplified
from gdviz.kit.figures.scales import ticks
from gdviz.kit.figures.stage import Stage
from gdviz.kit.playback.display import render
from gdviz.kit.playback.player import strides
from tests.portable import close, refusal

pytestmark = pytest.mark.portable


def svg(thing):
    return render(thing, Stage(lambda foreign: "foreign"))


def lines_of(figure, role):
    """Return the lines of each path with this class, as lists of data points."""
    plane = figure.canvas.lay_out(Stage(lambda foreign: ""))[0]
    lines = []
    for element in svg(figure).split('<path class="' + role)[1:]:
        for piece in element.split(' d="')[1].split('"')[0].split("M")[1:]:
            if "H" in piece:
                continue
            across, down, points = 0, 0, []
            for move in piece.replace("h0", "").split("l"):
                across, down = across + float(move.split()[0]), down + float(move.split()[1])
                x = plane.x.low + (across - plane.x.start) / plane.x.slope
                points.append((x, plane.y.low + (down - plane.y.start) / plane.y.slope))
            lines.append(points)
    return lines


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


@pytest.mark.parametrize(
    ("f", "start"),
    [
        ("5", 1),
        ("log x", -1),
        ("e^(x^2)", 26),
        ("x", 0),
        ("1/x", 1e-9),
        ("x^2", 1e140),
        ("x^2", 1e-200),
        ("x^2", 0),
        ("sqrt(-1-x^2-y^2)", [0, 0]),
        ("x+y", [0, 0]),
        ("x^2+y^2", [0, 0]),
        ("x^2+y^2", [1e200, 0]),
        ("1/(x^2+y^2)", [0.001, 0]),
        ("e^(x^2y^2)", [5, 5]),
        ("x+y+z", [0, 0, 0]),
        ("x^2+y^2+z^2", [0, 0, 0]),
        ("log(x+y+z)", [-1, 0, 0]),
    ],
)
def test_any_run_can_be_drawn(f, start):
    run = gd.minimize(f, start, gd.gradient_descent(0.3), steps=8)
    html = svg([run, run.loss_chart(), gd.race({"a": run, "b": run})])
    assert html.count("<gd-player") == 2
    for broken in ["nan", "NaN", "inf", "Infinity"]:
        assert broken not in html.replace("finite", "").replace("infinit", "")


def test_a_diverging_path_leaves_the_window():
    steady, wild = [gd.minimize("x^2", 2, gd.gradient_descent(rate)) for rate in (0.25, 1.1)]
    assert wild.figure().canvas.window.x_span == steady.figure().canvas.window.x_span


def test_the_tangent_has_the_slope_of_the_curve():
    run = gd.minimize("x^2", 2, gd.gradient_descent(0.25), steps=5)
    ((a, b),) = lines_of(run[1].figure(), "gd-line gd-green")
    assert close((b[1] - a[1]) / (b[0] - a[0]), 2, 0.01)


def test_a_loss_chart_shows_the_height_above_a_minimum_that_is_not_zero():
    run = gd.minimize("x^2 - 7", 2, gd.gradient_descent(0.25), steps=5)
    window = run.loss_chart().canvas.window
    assert window.y.log
    assert 0.001 < window.y_span[0] < 0.00390625
    assert 4 < window.y_span[1] < 8


def test_the_worked_table():
    table = gd.minimize("x^2", 2, gd.gradient_descent(0.25), steps=2).table()
    assert table.header == ["Update", "x before", "Derivative", "x after", "New loss"]
    assert table.rows == [[1, 2, 4, 1, 1], [2, 1, 2, 0.5, 0.25]]


def test_names_stay_off_paths_that_are_not_yet_shown():
    run = gd.minimize("x^2+y^2", (3, 1), gd.gradient_descent(0.1), steps=5)
    race = gd.race({"Hare": run, "Tortoise": run})
    assert svg(race.player()).count(">Hare</text>") == 2  # beside its path on both charts
    assert svg(race.player(preview=False)).count(">Hare</text>") == 1  # in the key


def test_a_race_under_a_budget_is_aligned_by_cost():
    f = gd.least_squares("a x", [1, 2, 3, 4], [2, 4, 6, 8])
    methods = {"Full": gd.gradient_descent(0.001), "One": gd.sgd(0.001, 1)}
    race = gd.race({name: gd.minimize(f, 0, how, budget=40) for name, how in methods.items()})
    for frame, time in enumerate(race.timeline.times):
        assert [step.iteration for step in race.timeline.steps(frame)] == [time // 4, time]


@pytest.mark.parametrize("last", [0, 1, 200, 201, 230, 10_000, 1_000_000])
def test_frames_are_single_steps_and_then_strides(last):
    counts = strides(last, 200)
    assert len(counts) <= 201
    assert counts[:101] == list(range(min(last, 100) + 1))
    assert counts[-1] == last
    assert all(a < b for a, b in zip(counts, counts[1:]))


def test_frames_grow_with_the_steps_and_no_faster():
    def size(steps):
        run = gd.minimize("x^2+y^2", (3, 1), gd.momentum(0.01, 0.99), steps=steps)
        return len(svg(run.player(lambda step: step.figure(x=(-4, 4), y=(-2, 2)))))

    assert size(80) - size(40) < 2.3 * (size(40) - size(20))


def test_a_spreadsheet_gets_numbers_whole_and_text_as_text():
    table = gd.table([["=1+1", "n"], [' @a "b"', -1 / 3], ["-2", 1234567]])
    assert table.as_csv().split("\r\n") == [
        '"\'=1+1","n"',
        '"\' @a ""b""",-0.3333333333333333',
        '"\'-2",1234567',
        "",
    ]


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


def test_a_run_on_log_axes_with_no_range():
    for f, start in [("x^2", 2), ("x^2 + y^2", (2, 1))]:
        run = gd.minimize(f, start, gd.gradient_descent(0.1), steps=10)
        for figure in [run.figure(x=("x", "log")), run.loss_chart(x=("k", "log"))]:
            scale = figure.canvas.lay_out(Stage(lambda foreign: ""))[0].x
            assert scale.log and 0 < scale.low < 2 < scale.high


def test_runs_share_a_curve_only_if_they_share_a_loss():
    def raced(f, g):
        runs = [gd.minimize(each, 2, gd.gradient_descent(0.1), steps=3) for each in (f, g)]
        return svg(gd.race({"A": runs[0], "B": runs[1]}))

    assert "The graph of" in raced("x^2", lambda x: x * x)
    apart = raced(lambda x: x * x + 1, lambda x: (x - 5) ** 2)
    assert "The graph of" not in apart and "above the minimum" not in apart


def test_a_fit_is_drawn_for_one_input_under_its_name():
    t = np.array([1.0, 2, 4])
    one = gd.minimize(gd.least_squares("a t", {"t": t}, t), 0, gd.gauss_newton())
    assert ">t</text>" in svg(one[1].fit())
    f = gd.least_squares("a t + b u", {"t": t, "u": t * t}, t)
    two = gd.minimize(f, (0, 0), gd.gauss_newton())
    assert "contour map" in svg(two) and "one feature" in refusal(lambda: two[1].fit())


def test_none_is_a_gap_and_a_number_is_a_label():
    figure = gd.figure(gd.line([0, 1, 2, 3, 4], [0, 1, None, 1, 0]), gd.dots(2, 0.5, label=17))
    assert len(lines_of(figure, "gd-line")) == 2 and ">17</text>" in svg(figure)


def test_a_point_among_the_extra_marks_of_a_run_can_be_dragged():
    run = gd.minimize("x^2 + y^2", (2, 1), gd.gradient_descent(0.1), steps=3)
    stage = Stage(lambda foreign: "", {"start": [2, 1], "target": [1, 0.5], "unseen": [1, 1]})
    assert '"points":["start","target"]' in render(run.figure(gd.dots(1, 0.5)), stage)
