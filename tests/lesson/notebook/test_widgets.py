"""Each of ipywidgets' controls against the lab's."""

import ipywidgets as widgets
import numpy as np
import pytest

from gdviz.lesson.running.jupyter.controls import controls_for


@pytest.mark.parametrize(
    "abbreviation",
    [
        *(10, -3, 0, 2.5, 8 / 3, (1 / 3, 2.0), 0.0, True, "words"),
        *((1, 10), (0, 10, 3), (0.0, 1.0), (0, 5, 0.5), (0.0, 6.0, 2.0), (0, np.pi), (0.0, 0.05)),
        *([3, 1.5, "a"], {"Sine": np.sin, "Cosine": np.cos}, range(3), [(1, "1"), ("1", 1)]),
        widgets.FloatSlider(0.33, min=0, max=1, step=0.25),
        widgets.FloatLogSlider(0.01, min=-4, max=1),
        widgets.BoundedIntText(4, min=2, max=9),
        widgets.BoundedFloatText(0.5, min=0, max=1, step=0.25),
        widgets.Play(2, min=0, max=4),
        widgets.Select(options=["a", "b"]),
        widgets.ToggleButtons(options=["a", "b"]),
        widgets.FloatText(3),
        widgets.IntText(-7),
        widgets.RadioButtons(options=["a", "b"], value="b"),
        widgets.Dropdown(options=["a", "b"], value=None),
        widgets.SelectionSlider(options=[1, 10, 100], value=100),
        widgets.ToggleButton(True),
    ],
    ids=lambda each: type(each).__name__,
)
def test_a_control_opens_as_the_widget_does_and_gives_only_what_it_could(abbreviation):
    widget = widgets.interactive.widget_from_abbrev(abbreviation)
    (control,) = controls_for(widget, "x")
    opening = control.read(control.opening)
    assert (opening, type(opening)) == (widget.value, type(widget.value))
    settings = control.track.positions() if control.track else control.extremes
    for value in map(control.read, settings):
        widget.value = value  # which clamps and converts
        assert (value, type(value)) == (widget.value, type(widget.value))


@pytest.mark.parametrize(
    ("abbreviation", "most", "values"),
    [
        ((0.0, 0.5), 99, [0, 0.1, 0.2, 0.3, 0.4, 0.5]),
        ((1, 10, 4), 99, [1, 5, 9]),
        (1, 99, [-1, 0, 1, 2, 3]),
        ((0, 100), 7, [0, 25, 50, 75, 100]),
    ],
)
def test_a_slider_has_the_widgets_steps(abbreviation, most, values):
    (control,) = controls_for(widgets.interactive.widget_from_abbrev(abbreviation), "x", most)
    assert list(map(control.read, control.track.positions())) == values
