import math
from html import escape

import numpy as np
import pandas
import pytest

import gdviz as gd
from gdviz.labs.chance import Chance
from gdviz.labs.copies.frozen import Frozen
from gdviz.labs.experiment import Experiment
from gdviz.labs.habits import Habits
from gdviz.labs.live import Live
from gdviz.labs.panel import Panel
from gdviz.widgets.display import to_html
from gdviz.widgets.page import begin_page, current_page

METHODS = {"Plain": gd.gradient_descent, "Newton": gd.newton}


def experiment(
    f=gd.formula_box("x^2", variables="x"),
    method=gd.choice(METHODS),
    rate=gd.slider(0.005, 1.2, 0.25, when={"method": "Plain"}),
    steps=gd.slider(1, 50, 3, step=1),
):
    return gd.minimize(f, 2, method(rate), steps=steps)


def test_the_program_carries_nothing_that_the_page_already_has(page):
    @gd.lab("Map")
    def hills(f=gd.formula_box("x^2 + 17y^2", variables="x y")):
        return gd.minimize(f, (1, 1), gd.newton())

    assert 'class="gd-band"' in to_html(hills)
    assert 'class="gd-band"' not in page.program() and "17y" not in page.program()


def test_calling_a_lab_returns_its_run():
    lab = gd.lab("Try")(experiment)
    assert lab().x == 0.25
    assert lab(rate=0.8, steps=1).x == pytest.approx(-1.2)
    assert lab(f="(x-1)^2", method="Newton", rate=1).x == 1


def test_a_preset_keeps_its_exact_value_and_resets_the_rest():
    lab = gd.lab("Try", presets={"Best": {"rate": 2 / 11}})(experiment)
    assert lab._panel.presets["Best"] == {
        "f": "x^2",
        "method": "Plain",
        "rate": "2/11",
        "steps": "3",
    }


@pytest.mark.parametrize(
    ("preset", "message"),
    [
        ({"rat": 0.1}, 'no control "rat". Did you mean "rate"'),
        ({"method": "newton"}, 'Did you mean "Newton"'),
        ({"rate": 5}, "rate cannot be '5'. Give a number from 0.005 to 1.2"),
        ({"steps": 2.5}, "whole number"),
        ({"f": "x^"}, "missing"),
    ],
)
def test_a_wrong_preset_is_named(preset, message):
    with pytest.raises(ValueError, match=f"in the preset 'P', .*{message}"):
        gd.lab("Try", presets={"P": preset})(experiment)


@pytest.mark.parametrize(("step", "kind"), [(None, float), (0.5, float), (1, int), (2.0, int)])
def test_a_slider_is_whole_only_where_its_step_is(step, kind):
    assert type(gd.slider(0, 10, 4, step=step).read("4")) is kind


@pytest.mark.parametrize(
    ("label", "value"),
    [
        *[(label, 1) for label in ("Alarms (%)", "% a year", "Per cent", r"$r\ (\%)$", None)],
        *[(label, 0.01) for label in ("Chance", "Percentile", "Width at 95%", r"$z_{95\%}$")],
    ],
)
def test_a_percent_sign_is_the_unit_where_the_label_says_so(label, value):
    for control in (gd.slider(0, 50, label=label), gd.number_box(5, label=label)):
        assert gd.lab(lambda percent_lost=control: percent_lost)("1 %") == value


@pytest.mark.parametrize(
    ("control", "text", "value"),
    [
        (gd.slider(1, 10**6, step=1), "1,000,000", 10**6),
        (gd.slider(1, 10**6, step=1), "2,000", 2000),
        (gd.slider(500, 5000), "1,250", 1250),
        (gd.number_box(1000, low=100), "20,000", 20000),
        (gd.slider(0, 5000), "0,250", 0.25),
    ],
)
def test_a_comma_parts_thousands_where_nothing_else_can_be_meant(control, text, value):
    assert control.read(text) == value


def test_a_comma_that_could_be_either_is_refused():
    with pytest.raises(ValueError, match=r"write 1250 or 1\.250"):
        gd.slider(0, 5000).read("1,250")


def reply(function, **settings):
    readers = {name: each.read for name, each in Panel(function, {}).controls.items()}
    frozen = Frozen(Experiment(function, readers, {}, []), travels=False)
    live = Live("lab", frozen, Chance(current_page().unseeded), Habits(), [], {})
    return live({"settings": settings, "held": None, "csv": True})


def test_a_message_about_a_parameter_is_pinned_on_its_control():
    def descend(rate=gd.slider(0, 1, 0.5)):
        return gd.minimize("x^2", 1, gd.gradient_descent(rate))

    assert reply(descend, rate="0")["control"] == "rate"


def long_run():
    return gd.minimize("x^2 + y^2", (3, 4), gd.gradient_descent(0.001), steps=300)


@pytest.mark.parametrize(
    "shown",
    [
        long_run,
        lambda: long_run().player(),
        lambda: long_run().table(columns=["Update", "x"]),
        lambda: gd.race(
            {"Long": long_run(), "Short": gd.minimize("x^2 + y^2", (1, 1), gd.newton())}
        ),
        lambda: gd.player(["A frame"] * 301, rows={"k": range(301)}),
        lambda: gd.player(["A frame", gd.table({"k": range(301)})]),
        lambda: ["Nested", [long_run().table()]],
        lambda: pandas.DataFrame({"k": range(301)}),
    ],
)
def test_a_saved_table_has_every_step(shown):
    lines = reply(shown)["csv"].splitlines()[1:]
    assert [int(line.split(",")[0].strip('"')) for line in lines] == list(range(301))


@pytest.mark.parametrize("text", ["0.5, -2", "(0.5,-2)", "0,5; −2", "1/2 -2", " [.5, -2] "])
def test_a_point_is_read_as_people_type_it(text):
    assert gd.point(0, 0).read(text).tolist() == [0.5, -2]


@pytest.mark.parametrize("text", ["0,5, 2", "3", ""])
def test_a_point_needs_two_clear_numbers(text):
    with pytest.raises(ValueError, match="two numbers"):
        gd.point(0, 0).read(text)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: gd.slider(1, 0), "below its high"),
        (lambda: gd.slider(0, 1, log=True), "above 0"),
        (lambda: gd.choice([]), "at least one"),
        (lambda: gd.choice([gd.newton]), "as a dict"),
        (lambda: gd.choice(np.arange(2), 5), "Use one of: 0, 1"),
        (lambda: gd.lab(lambda x: x), "x needs a control"),
        (lambda: gd.lab(lambda x=gd.slider(0, 1, 2): x), "x cannot be '2'"),
        (lambda: gd.lab(lambda x=gd.toggle(when={"y": True}): x), 'no control "y"'),
    ],
)
def test_a_wrong_control_is_named(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_a_preset_must_work():
    lab = gd.lab(presets={"P": {"x": -1}})(lambda x=gd.slider(-1, 1, 1): math.sqrt(x))
    with pytest.raises(ValueError, match="This is with the preset 'P'"):
        to_html(lab)


def test_every_option_must_work_or_tell_the_learner_why_not():
    @gd.lab
    def forgetful(kind=gd.choice(["a", "b", "c"]), quiet=gd.toggle(when={"kind": "c"})):
        if kind == "b":
            raise ValueError("Not with b.")
        return None if quiet else "Fine"

    with pytest.raises(TypeError, match=r"returns nothing.*\nThis is with quiet set to 'true'"):
        to_html(forgetful)


@pytest.mark.parametrize("presets", [{"rate": 0.5}, [{"rate": 0.5}]])
def test_presets_of_the_wrong_shape_get_an_example(presets):
    with pytest.raises(TypeError, match="as in presets="):
        gd.lab(presets=presets)(experiment)


@pytest.mark.parametrize("use", [range, np.zeros, [1, 2, 3].__getitem__, np.ones(3).__getitem__])
def test_a_float_used_as_a_count_points_to_step(use):
    with pytest.raises((TypeError, IndexError), match="step=1"):
        gd.lab(lambda n=gd.slider(1, 9, 2): use(n))()


def test_a_chaotic_run_stays_on_javascript():
    @gd.lab
    def chaos(rate=gd.slider(0.1, 5, 4.5)):
        return gd.minimize(lambda x: math.sin(x) + x * x / 50, 1, gd.gradient_descent(rate))

    assert chaos.engine == "javascript"


def test_a_lab_may_look_at_its_later_steps():
    @gd.lab
    def later(rate=gd.slider(0.001, 1, 0.01)):
        return gd.minimize("x^2", 1, gd.gradient_descent(rate))[50].figure()

    assert "gd-figure" in to_html(later)


@pytest.mark.parametrize("words", ["Price ($) of <i>, cost ($)", r"\$<i>$", "$a`<i>$", "$5 <i> $8"])
def test_dollars_that_prose_would_not_typeset_stay_text_in_a_label(words):
    html = to_html(gd.lab(words)(lambda x=gd.slider(0, 1, label=words): x))
    assert "<gd-markdown" not in html and "<i>" not in html
    assert html.count(f'aria-label="{escape(words)}"') == 2


def test_quotes_in_a_translation_stay_inside_their_attribute():
    begin_page({"Move {name}: drag, or use the arrow keys": 'Move "{name}"'})
    html = to_html(gd.lab(lambda p=gd.point(1, 2, label="a & b"): 1))
    assert 'data-handle="Move &quot;a &amp; b&quot;"' in html
