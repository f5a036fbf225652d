"""The controls that an author gives as a lab's defaults, and their HTML."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from typing import Any

from gdviz.kit.data.cells import read_columns
from gdviz.kit.formulas import Formula
from gdviz.kit.text.labels import say
from gdviz.kit.text.markup import escape
from gdviz.kit.text.numbers import number
from gdviz.labs.readers import Reader, formula_reader, number_reader, option_reader, read_point
from gdviz.widgets.suggestions import one_of

When = Mapping[str, object] | None


@dataclass
class Control:
    """One setting of a lab. It is always held as text, as the learner would type it."""

    kind: str
    label: str | None
    when: When
    #: The setting that the lab opens with.
    opening: str
    #: From a setting to the value that the lab's function gets. It also runs in the browser.
    read: Reader
    #: From a value in a preset to a setting.
    write: Callable[[Any], str]
    #: The control's fields, given the main one's attributes, and the label as plain text.
    fields: Callable[[str, str], str]
    #: Every setting, where they can be listed.
    options: Sequence[str] = ()


def slider(
    low: float,
    high: float,
    value: float | None = None,
    step: float | None = None,
    log: bool = False,
    label: str | None = None,
    when: When = None,
) -> Any:
    """A number from `low` to `high`, with a box for an exact value. Whole if `step` is whole."""
    if not (math.isfinite(high - low) and low < high):
        raise ValueError(
            f"a slider's low ({low}) must be below its high ({high}): the order is low, high, value"
        )
    if log and low <= 0:
        raise ValueError(f"a slider with log=True must start above 0, not at {low}")
    if step is not None and not 0 < step <= high - low:
        raise ValueError(f"a slider's step must be above 0 and at most {high - low}, not {step}")
    whole = step is not None and step == int(step)
    value = low if value is None else value
    opening = _exact(value)
    if log:
        first, last, at = (math.log10(max(each, low)) for each in (low, high, value))
        track = f'min="{first}" max="{last}" step="any" value="{at}"'
        track += f' data-log="{low} {high} {step or 0}"'
    else:
        track = f'min="{low}" max="{high}" step="{step or _notch(low, high)}" value="{value}"'

    def fields(main: str, name: str) -> str:
        spoken = f'aria-label="{escape(name)}" aria-valuetext="{opening}"'
        return f'<input type="range" {track} {spoken}>{_box(main, opening)}'

    read = number_reader(float(low), float(high), whole)
    return Control("slider", label, when, opening, read, _exact, fields)


def choice(
    options: Iterable[Any] | Mapping[str, Any],
    value: Any = None,
    label: str | None = None,
    when: When = None,
) -> Any:
    """One of `options`: a list, or a dict from label to value. `value` names the opening one."""
    pairs = options.items() if isinstance(options, Mapping) else [(each, each) for each in options]
    values = {_option_label(name): each for name, each in pairs}
    if not values or len(values) != len(pairs):
        raise ValueError("a choice needs at least one option, and a different label for each")

    def write(wanted: Any) -> str:
        return one_of(_option_label(wanted), values, "option")

    opening = next(iter(values)) if value is None else write(value)

    def fields(main: str, name: str) -> str:
        listed = "".join(
            f'<option value="{escape(each)}"{" selected" * (each == opening)}>'
            f"{escape(each)}</option>"
            for each in values
        )
        return f'<select class="gd-input" {main}>{listed}</select>'

    read = option_reader(list(values), list(values.values()))
    return Control("choice", label, when, opening, read, write, fields, list(values))


def toggle(value: bool = False, label: str | None = None, when: When = None) -> Any:
    """A control for `gd.lab`: a tick box, which gives the lab True or False."""

    def write(wanted: Any) -> str:
        if wanted not in (True, False):
            raise ValueError(f"a toggle is True or False, not {wanted!r}")
        return "true" if wanted else "false"

    def fields(main: str, name: str) -> str:
        words = f'data-yes="{escape(say("yes"))}" data-no="{escape(say("no"))}"'
        return f'<input type="checkbox" {main} {words}{" checked" * bool(value)}>'

    options = ["false", "true"]
    read = option_reader(options, [False, True])
    return Control("toggle", label, when, write(value), read, write, fields, options)


def formula_box(
    text: str, variables: str | None = None, label: str | None = None, when: When = None
) -> Any:
    """A formula that the learner types. `variables`, as in "x y", fixes its letters."""
    read = formula_reader(variables)

    def fields(main: str, name: str) -> str:
        reading = f"{escape(say('Read as'))} <span>{read(text).mathml}</span>"
        # A long one scrolls, which the keyboard can do only if it takes focus.
        return _box(main, text) + f'<small tabindex="0">{reading}</small>'

    return Control("formula", label, when, text, read, str, fields)


def point(x: float, y: float, label: str | None = None, when: When = None) -> Any:
    """A pair of numbers, typed, or dragged on the first figure that has a mark exactly there."""

    def write(pair: Any) -> str:
        return ", ".join(map(_exact, pair))

    opening = write((x, y))

    def fields(main: str, name: str) -> str:
        handle = say("Move {name}: drag, or use the arrow keys", name=name)
        return _box(f'{main} data-handle="{escape(handle)}"', opening)

    return Control("point", label, when, opening, read_point, write, fields)


def data_box(text: str, label: str | None = None, when: When = None) -> Any:
    """A table that the learner types or pastes. The lab gets its columns, by name."""

    def fields(main: str, name: str) -> str:
        return f'<textarea class="gd-input" rows="3" {main}>{escape(text.strip())}</textarea>'

    return Control("data", label, when, text.strip(), read_columns, str, fields)


def _box(main: str, setting: str) -> str:
    return f'<input type="text" class="gd-input" {main} value="{escape(setting)}">'


def _option_label(option: Any) -> str:
    if isinstance(option, str):
        return option
    if isinstance(option, Real):
        return number(float(option), 15)
    if isinstance(option, Formula):
        return option.text
    raise ValueError(f"{option!r} has no name to show: give the options as a dict, label to value")


def _exact(value: float) -> str:
    """Write a number so that reading it gives the same float: 2/11 rather than its 17 digits."""
    decimal = repr(float(value)).removesuffix(".0")
    fraction = Fraction(float(value)).limit_denominator(1000)
    return str(fraction) if len(decimal) > 12 and float(fraction) == value else decimal


def _notch(low: float, high: float) -> float:
    """Choose a round step that gives the thumb at least 100 places, `low` among them."""
    power = math.floor(math.log10((high - low) / 100))
    steps = [float(f"{digit}e{at}") for at in (power, power - 1) for digit in (5, 2, 1)]
    fine = [step for step in steps if step <= (high - low) / 100]
    return next((step for step in fine if math.isclose(low / step, round(low / step))), fine[0])
