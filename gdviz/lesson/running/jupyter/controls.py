"""The lab's control that gives the values which one of ipywidgets' would."""

import math
from dataclasses import replace
from typing import Any

import ipywidgets

from gdviz.kit.text.labels import say
from gdviz.labs import controls
from gdviz.labs.controls import Control, text_field
from gdviz.labs.readers import number_reader
from gdviz.labs.results import read_text
from gdviz.labs.track import FEWEST_POSITIONS

#: The largest int that a float holds exactly.
_LARGEST = 2.0**53 - 1
_RANGES = (ipywidgets.IntRangeSlider, ipywidgets.FloatRangeSlider)
_BOUNDED = (
    *(ipywidgets.IntSlider, ipywidgets.FloatSlider, ipywidgets.Play),
    *(ipywidgets.BoundedIntText, ipywidgets.BoundedFloatText),
)
_CHOICES = (
    *(ipywidgets.Dropdown, ipywidgets.Select, ipywidgets.SelectionSlider),
    *(ipywidgets.RadioButtons, ipywidgets.ToggleButtons),
)


class NoControl(Exception):
    """A lab has nothing like this widget."""


def controls_for(widget: Any, label: str, most: float = math.inf) -> list[Control]:
    """Return one control, or two for a range, or none for what cannot change.

    A slider with more than `most` positions keeps only every so many.
    """
    if isinstance(widget, ipywidgets.fixed) or getattr(widget, "disabled", False):
        return []
    if isinstance(widget, (*_BOUNDED, *_RANGES)) and widget.min == widget.max:
        return []
    if isinstance(widget, _RANGES):
        ends = zip(widget.value, (say("{name} from", name=label), say("{name} to", name=label)))
        return [_slider(widget, value, name, most) for value, name in ends]
    return [_control(widget, label, most)]


def positions(widget: Any) -> list[tuple[float, bool]]:
    """Return how many settings each of a widget's controls has, and whether it can have fewer."""
    return [
        (control.track.count, True)
        if control.track and control.track.count < math.inf
        else (FEWEST_POSITIONS if control.track else len(control.extremes), False)
        for control in controls_for(widget, "")
    ]


def _control(widget: Any, label: str, most: float) -> Any:
    match widget:
        case ipywidgets.FloatLogSlider():
            low, high = sorted(float(widget.base) ** end for end in (widget.min, widget.max))
            value = min(max(widget.value, low), high)
            return controls.slider(low, high, value, log=True, label=label)
        case _ if isinstance(widget, _BOUNDED):
            return _slider(widget, widget.value, label, most)
        case ipywidgets.IntText() | ipywidgets.FloatText():
            is_whole = isinstance(widget, ipywidgets.IntText)
            reach = _LARGEST if is_whole else math.inf
            box = controls.number_box(widget.value, label=label)
            return replace(box, read=number_reader(-reach, reach, is_whole))
        case ipywidgets.Checkbox() | ipywidgets.ToggleButton():
            return controls.toggle(widget.value, label=label)
        case _ if isinstance(widget, _CHOICES):
            return _choice(widget, label)
        case ipywidgets.Text() | ipywidgets.Textarea() if "\n" not in widget.value:
            return _text_box(widget.value, label)
    raise NoControl


def _slider(widget: Any, value: float, label: str, most: float) -> Any:
    low, high, is_whole = widget.min, widget.max, isinstance(widget.min, int)
    step = widget.step if widget.step and widget.step <= high - low else None
    if step and (count := (high - low) / step + 1) > most:
        step = _tidy(step * _stride(count - 1, (value - low) / step, most))
    slider = controls.slider(
        low, high, _tidy(value), step or (1 if is_whole else None), label=label
    )
    # A float stays one, even where the steps are whole.
    return replace(slider, read=number_reader(float(low), float(high), is_whole))


def _stride(steps: float, opening: float, most: float) -> int:
    """Choose how many steps to take at once, so as to reach the end and the opening value."""
    least = math.ceil(steps / (most - 1))
    strides = range(least, max(least, min(2 * least, int(steps / 2))) + 1)
    return min(strides, key=lambda by: (round(steps) % by > 0, round(opening) % by > 0))


def _tidy(value: float) -> float:
    """Return 0.3 for 0.30000000000000004, as Jupyter shows it."""
    short = float(f"{value:.12g}")
    return (
        short if isinstance(value, float) and math.isclose(short, value, rel_tol=1e-15) else value
    )


def _choice(widget: Any, label: str) -> Any:
    options: dict[str, Any] = {}
    # The public `options` is as it was given, as values, pairs or a mapping.
    pairs = list(zip(widget._options_labels, widget._options_values))  # noqa: SLF001
    for name, value in [("—", None)] * (widget.index is None) + pairs:
        while name in options:  # two may look alike
            name += "′"
        options[name] = value
    return controls.choice(options, list(options)[widget.index or 0], label=label)


def _text_box(text: str, label: str) -> Control:
    return Control(
        "text", label, None, text, read_text, str, lambda main, *_: text_field(main, text)
    )
