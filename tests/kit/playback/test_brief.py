"""What is left out or reused changes nothing that is shown."""

import re

import pytest

import gdviz as gd
from gdviz.kit.figures.stage import Stage
from gdviz.kit.playback.display import render
from tests.drawn import svg


def briefly(thing, known):
    stage = Stage(str)
    stage.brief = lambda: known
    return render(thing, stage)


@pytest.mark.parametrize(("known", "frames"), [(1, [0]), (3, [0, 1, 2, 39, 40])])
def test_a_brief_player_has_only_some_rows_and_the_same_ending(known, frames):
    run = gd.minimize("(x^2 + 10y^2)/2", (10, 1), gd.gradient_descent(0.1), steps=40)
    html = briefly(run, known)
    rows = re.findall("<tr><td>(.*?)</td><td>(.*?)</td>", html)
    assert rows == [(str(k), f"{10 * 0.9**k:.6g}") for k in frames]
    assert 'max="40"' in html and run.verdict in html


def test_a_player_keeps_its_losses_when_a_variable_changes_later():
    scale = 1
    player = gd.minimize(lambda x: scale * x * x, 2, gd.gradient_descent(0.25), steps=1).player()
    scale = 50
    assert "<td>1</td><td>1</td></tr>" in svg(player)


def test_a_remembered_drawing_follows_its_values_its_window_and_its_colours():
    def drawn(tilt=1, right=3, color="blue"):
        heat = gd.heatmap(lambda p: tilt * p[0] + p[1], color=color)
        html = svg(gd.figure(heat, x=(0, right), y=(0, 1)))
        return re.search('<g fill-rule="evenodd">.*?</g>', html)[0]

    first = drawn()
    assert len({first, drawn(tilt=2), drawn(right=5), drawn(color="red")}) == 4
    assert drawn() == first


@pytest.mark.portable
def test_reused_formulas_axes_and_marks_follow_all_that_they_depend_on():
    def drawn(f="x y", g="x", right=3, title="x", color="blue", label="", limits=None):
        marks = [gd.heatmap(f, color=color, limits=limits), gd.curve(g, label=label)]
        return render(gd.figure(marks, x=(title, 0, right), y=(0, 1)), Stage(lambda it: ""))

    first = drawn()
    others = [drawn(f="x + y"), drawn(g="x/2"), drawn(right=5), drawn(title="t")]
    others += [drawn(color="red"), drawn(label="line"), drawn(limits=(0, 9))]
    assert all([first, *others].count(html) == 1 for html in others)
    assert drawn() == first
    assert drawn(label="line") == others[5] and ">line</text>" in others[5]


@pytest.mark.portable
def test_a_formula_owes_nothing_to_an_earlier_one_of_the_same_text():
    earlier = gd.formula("x^3 y^2")
    assert earlier.partial("y").gradient(1, 2).tolist() == [12, 2]
    earlier.variables.append("z")
    assert gd.formula("x^3 y^2").variables == ["x", "y"]
    assert gd.formula("x^3 y^2", "y x")(2, 3) == 108


class Parabola:
    def __init__(self, a):
        self.a, self.key, self.variables = a, "parabola", ["x"]

    def evaluate(self, values):
        return self.a * values[0] ** 2


@pytest.mark.portable
def test_different_functions_never_share_a_drawing():
    def drawn(mark):
        html = render(gd.figure(mark, x=(0, 1), y=(0, 1), alt="It"), Stage(lambda it: ""))
        return html.split("gd-parts")[1]

    assert drawn(gd.curve(Parabola(1))) != drawn(gd.curve(Parabola(2)))
    usual, renamed = gd.formula("x^3 + y^2"), gd.formula("x^3 + y^2")
    renamed.variables = ["y", "x"]
    assert drawn(gd.contours(usual.partial("x"))) != drawn(gd.contours(renamed.partial("x")))


def test_a_function_makes_only_the_frames_that_are_shown():
    asked = []

    def frame(k):
        asked.append(k)
        return gd.figure(gd.dots(k, k * k), x=(0, 9), y=(0, 81))

    years = range(1990, 2000)
    briefly(gd.player(frame, names=years, hold=True), 1)
    assert asked == [0]
    assert svg(gd.player(frame, names=years)) == svg(gd.player(map(frame, range(10)), names=years))
    with pytest.raises(ValueError, match="or a function and names"):
        gd.player(frame)


def test_a_function_of_frames_is_refused_once_what_it_reads_has_changed():
    scale = 1
    player = gd.player(lambda k: scale * k, names=[0, 1])
    scale = 50
    with pytest.raises(ValueError, match="scale has changed since a player was made"):
        svg(player)
