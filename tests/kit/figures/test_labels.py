"""Labels, ticks and windows, read back from the SVG."""

import math

import pytest

import gdviz as gd
from gdviz.kit.figures.stage import Stage
from gdviz.kit.figures.ticks import ticks
from tests.drawn import lines_of, svg
from tests.portable import close, refusal

COLORS = ["blue", "orange", "green", "purple", "red", "teal", "grey", "ink"]


def plane_of(figure):
    return figure.canvas.lay_out(Stage(lambda foreign: ""))[0]


def attribute(element, name):
    return element.split(" " + name + '="')[1].split('"')[0]


def label_boxes(html):
    """Return the words, left, right and middle of each label outside the key, as on a phone."""
    boxes = []
    for text in html.split("<g transform")[0].split('<text class="gd-label')[1:]:
        words = text.split(">")[1].split("<")[0]
        share = ["start", "middle", "end"].index(attribute(text, "text-anchor")) / 2
        left = float(attribute(text, "x")) - share * 46 * len(words)
        boxes.append((words, left, left + 46 * len(words), float(attribute(text, "y"))))
    return boxes


@pytest.mark.portable
def test_labels_that_meet_are_all_written_apart_or_else_in_a_key():
    for count in [2, 5, 50]:
        names = ["Line number " + str(i) for i in range(count)]
        lines = [gd.line([0, 1], [i / 900, 1], COLORS[i % 8], names[i]) for i in range(count)]
        html = svg(gd.figure(lines, gd.text(0.7, 0.8, "Words"), gd.dots(1, 1, label="End")))
        assert [html.count(">" + name + "<") for name in [*names, "End"]] == [1] * (count + 1)
        assert ("<g transform" in html) == (count == 50)
        boxes = label_boxes(html)
        for i, a in enumerate(boxes):
            assert a[1] >= 0 and a[2] <= 1920
            assert all(a[2] < b[1] or b[2] < a[1] or abs(a[3] - b[3]) > 75 for b in boxes[:i])


@pytest.mark.parametrize(
    "mark",
    [
        gd.line([-40, 40], [-40, 40], label="Here"),
        gd.line([0, 0.5, 1], [0, 0.5, math.nan], label="Here"),
        gd.arrow(0, 0, 50, 50, label="Here"),
        gd.dots([0, 9], [0, 9], label="Here"),
        gd.curve("40x", label="Here"),
        gd.rect(0.98, 0.98, 1, 1, label="Here"),
    ],
)
def test_a_mark_is_named_if_any_of_it_is_in_view(mark):
    assert ">Here<" in svg(gd.figure(mark, x=(-1, 1), y=(-1, 1)))
    assert ">Here<" not in svg(gd.figure(mark, x=(5, 6), y=(-9, -8)))


def test_a_log_axis_has_three_ticks_spread_along_it():
    random = gd.random(1)
    spans = [(0.02, 0.7), (1000, 1010), (0.11, 99), (1e-150, 1e150)]
    for _ in range(2000):
        low = 10 ** random.uniform(-9, 9)
        spans.append((low, low * 10 ** (10 ** random.uniform(-3, 1.5))))
    for low, high in spans:
        for most in (2, 6, 8):
            found = ticks((low, high), True, most)
            shares = [math.log(at / low) / math.log(high / low) for at, _ in found]
            assert 3 <= len({label for _, label in found}) == len(found) <= 9
            assert -1e-3 < shares[0] <= shares[-1] - 0.399 and shares[-1] < 1.001
            # A phone's line of type is 0.08 of a y-axis.
            assert min(b - a for a, b in zip(shares, shares[1:])) > 0.08, (low, high, found)
    assert [label for _, label in ticks((0.02, 0.7), True, 6)] == ["0.03", "0.1", "0.3"]


@pytest.mark.parametrize("axes", [True, False])
@pytest.mark.parametrize(("x", "y"), [((-4, 4), (0, 8)), ((0, 10), (0, 1)), ((0, 1), (-2, 2))])
def test_equal_scales_with_both_ranges_give_just_that_window(x, y, axes):
    figure = gd.figure(x=x, y=y, equal=True, axes=axes)
    plane = plane_of(figure)
    assert (plane.x.span, plane.y.span) == (x, y)
    assert close(plane.x.slope, -plane.y.slope, 0.005)
    assert plane.bottom < float(attribute(svg(figure), "viewBox").split()[3]) < 2900


@pytest.mark.portable
def test_a_wave_in_time_with_the_samples_is_not_drawn_flat():
    for frequency in [150, 300]:
        figure = gd.figure(gd.curve("sin(" + str(frequency) + "x)"), x=(0, 6.283))
        assert close(figure.canvas.window.y_span, [-1.12, 1.12], 0.01)
        (line,) = lines_of(figure, "gd-line")
        crossings = len([0 for a, b in zip(line, line[1:]) if a[1] < 0.5 <= b[1]])
        assert crossings == frequency


def test_a_faint_line_is_thin_unless_it_has_a_width():
    assert '--width:1" stroke-opacity' in svg(gd.figure(gd.line([0, 1], 0, faint=True)))
    assert '--width:3" stroke-opacity' in svg(gd.figure(gd.curve("x", faint=True, width=3)))
    assert "width must be a positive number" in refusal(lambda: gd.line([0, 1], 0, width="thick"))


@pytest.mark.parametrize("reach", [1, 900, 1e7])
def test_a_line_keeps_its_course_however_far_its_ends(reach):
    mark = gd.line([-reach, reach], [0.5 - 2 * reach, 0.5 + 2 * reach], label="Here")
    figure = gd.figure(mark, x=(-1, 1), y=(-1, 1))
    (((a, b), (c, d)),) = lines_of(figure, "gd-line")
    assert close([(d - b) / (c - a), b - a * (d - b) / (c - a)], [2, 0.5], 0.01)
    assert ">Here<" in svg(figure)
