"""The controls that an author gives as a lab's defaults, and their HTML."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from numbers import Integral, Real
from typing import Any

from gdviz.kit.data.cells import read_columns
from gdviz.kit.formulas import Formula
from gdviz.kit.playback.player import button as action_button
from gdviz.kit.text.labels import say
from gdviz.kit.text.markup import escape
from gdviz.kit.text.numbers import number
from gdviz.labs.readers import (
    Reader,
    box_reader,
    formula_reader,
    number_reader,
    option_reader,
    read_point,
    read_points,
    with_thousands,
)
from gdviz.labs.track import Track, exact
from gdviz.widgets.suggestions import one_of

When = Mapping[str, object] | None
Chance = Callable[[], float]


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
    #: The control's fields, given the main one's attributes, the label as plain text and, in a
    #: precomputed lab, the most positions for a slider.
    fields: Callable[[str, str, int | None], str]
    #: The settings that the check always tries: every option, or both ends.
    extremes: Sequence[str] = ()
    #: Picks a setting that a learner might, given a source of numbers from 0 to 1.
    draw: Callable[[Chance], str] | None = None
    track: Track | None = None
    #: As `read`, but it also takes what lies between a slider's whole steps, to be snapped.
    read_between: Reader | None = None

    @property
    def has_options(self) -> bool:
        """Whether `extremes` holds every setting that it has."""
        return self.kind in ("choice", "toggle")


def slider(
    low: float,
    high: float,
    value: float | None = None,
    step: float | None = None,
    log: bool = False,
    label: str | None = None,
    when: When = None,
) -> Any:
    """A control for `gd.lab`: a number from `low` to `high`, with a box for an exact value.

    It opens at `value`, or else at `low`, and `log` gives it a log scale. The lab gets a float or,
    if `low` and `step` are whole, an int: a count needs `step=1`. The box takes any value in the
    range, such as `2/11`, and none past it, so use `gd.number_box` where any value is fair.
    """
    if not (math.isfinite(high - low) and low < high):
        raise ValueError(
            f"a slider's low ({low}) must be below its high ({high}): the order is low, high, value"
        )
    if log and low <= 0:
        raise ValueError(f"a slider with log=True must start above 0, not at {low}")
    if step is not None and not 0 < step <= high - low:
        raise ValueError(f"a slider's step must be above 0 and at most {high - low}, not {step}")
    whole = step is not None and step == int(step) and low == int(low)
    value = low if value is None else value
    opening = exact(value)
    track = Track(low, high, step, log)

    def fields(main: str, name: str, most: int | None) -> str:
        spoken = f'aria-label="{escape(name)}" aria-valuetext="{opening}"'
        thumb = f'<input type="range" {track.attributes(value, most)} {spoken}>'
        return thumb + text_field(main, opening)

    ends = float(low), float(high)
    read, between = (with_thousands(number_reader(*ends, w), *ends, whole) for w in (whole, False))
    return Control(
        "slider",
        label,
        when,
        opening,
        read,
        exact,
        fields,
        extremes=[track.at(0), track.at(1)],
        draw=lambda chance: track.at(chance()),
        track=track,
        read_between=between,
    )


def number_box(
    value: float,
    low: float = -math.inf,
    high: float = math.inf,
    label: str | None = None,
    when: When = None,
) -> Any:
    """A control for `gd.lab`: a number that the learner types, such as 6.02e23 or 2/11.

    The lab gets a float. If `value` is an int, it gets an int whenever the number is whole.
    """
    if not (low <= value <= high and math.isfinite(value)):
        raise ValueError(f"a number box's value ({value}) must be a number from {low} to {high}")
    opening, counts = exact(value), isinstance(value, Integral)
    reach = 3 * max(1, abs(value))
    ends = [end if math.isfinite(end) else value + math.copysign(reach, end) for end in (low, high)]

    def draw(chance: Chance) -> str:
        drawn = ends[0] + chance() * (ends[1] - ends[0])
        return exact(min(max(round(drawn) if counts else float(f"{drawn:.3g}"), low), high))

    limits = float(low), float(high)
    read = with_thousands(box_reader(*limits, counts), *limits, False)
    return Control(
        "number",
        label,
        when,
        opening,
        read,
        exact,
        lambda main, *_: text_field(main, opening),
        extremes=[exact(end) for end in ends],
        draw=draw,
    )


def button(label: str, when: When = None) -> Any:
    """A control for `gd.lab`: a button, which gives the lab the number of presses so far.

    Use that as a seed, as in `gd.random(presses)`, for "Draw another sample".
    """

    def fields(main: str, name: str, most: int | None) -> str:
        return f'<button type="button" class="gd-button" {main} value="0">{escape(name)}</button>'

    read = number_reader(0.0, 1e9, True)
    return Control(
        "button",
        label,
        when,
        "0",
        read,
        exact,
        fields,
        extremes=["1"],
        draw=lambda chance: str(int(9 * chance())),
    )


def choice(
    options: Iterable[Any] | Mapping[str, Any],
    value: Any = None,
    label: str | None = None,
    when: When = None,
) -> Any:
    """A control for `gd.lab`: one of `options`, a list or a dict from label to value.

    The lab gets the list's item, or the dict's value. `value` names the one that it opens with.
    """
    pairs = options.items() if isinstance(options, Mapping) else [(each, each) for each in options]
    values = {_option_label(name): each for name, each in pairs}
    if not values or len(values) != len(pairs):
        raise ValueError("a choice needs at least one option, and a different label for each")

    def write(wanted: Any) -> str:
        return one_of(_option_label(wanted), values, "option")

    opening = next(iter(values)) if value is None else write(value)

    def fields(main: str, name: str, most: int | None) -> str:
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

    def fields(main: str, name: str, most: int | None) -> str:
        words = f'data-yes="{escape(say("yes"))}" data-no="{escape(say("no"))}"'
        return f'<input type="checkbox" {main} {words}{" checked" * bool(value)}>'

    options = ["false", "true"]
    read = option_reader(options, [False, True])
    return Control("toggle", label, when, write(value), read, write, fields, options)


def formula_box(
    text: str, variables: str | None = None, label: str | None = None, when: When = None
) -> Any:
    """A control for `gd.lab`: a formula to type, which the lab gets as a `gd.Formula`.

    `variables`, as in "x y", fixes its letters and their order.
    """
    read = formula_reader(variables)

    def fields(main: str, name: str, most: int | None) -> str:
        reading = f"{escape(say('Read as'))} <span>{read(text).mathml}</span>"
        # A long one scrolls, which the keyboard can do only if it takes focus.
        return text_field(main, text) + f'<small tabindex="0">{reading}</small>'

    return Control("formula", label, when, text, read, str, fields)


def point(x: float, y: float, label: str | None = None, when: When = None) -> Any:
    """A control for `gd.lab`: a pair of numbers, which the lab gets as an array.

    It is typed, or dragged on the first figure that has a mark exactly there, such as a run's start
    or your own `gd.dots(p[0], p[1])`. It drags by mouse, finger or arrow keys, more finely with
    Shift. The window holds still while it moves, and fits the result again when it is let go.
    """
    opening = _pair((x, y))

    def fields(main: str, name: str, most: int | None) -> str:
        return text_field(f"{main} {_handle(name)}", opening)

    return Control(
        "point",
        label,
        when,
        opening,
        read_point,
        _pair,
        fields,
        draw=lambda chance: _near(x, y, chance),
    )


def points(
    xs: Iterable[float], ys: Iterable[float], label: str | None = None, when: When = None
) -> Any:
    """A control for `gd.lab`: up to 200 points and perhaps none, as an n × 2 array.

    They are dragged like a `gd.point`, on the first figure that has a mark at each of them.
    Pressing the figure adds one, and a double press or Delete removes one. In a lab with several,
    such as one for each class, a radio button says which of them a press adds to.
    """
    across, up = list(xs), list(ys)
    if len(across) != len(up):
        raise ValueError(f"xs has {len(across)} values and ys has {len(up)}: give one y per x")
    pairs = list(zip(across, up))

    def write(wanted: Any) -> str:
        return "\n".join(map(_pair, wanted))

    def fields(main: str, name: str, most: int | None) -> str:
        advice = say("Press the figure to add a point, and press one twice to remove it.")
        return (
            f'<textarea class="gd-input" rows="3" {main} {_handle(name)}>{write(pairs)}</textarea>'
            + action_button("add", say("Add point"))
            + action_button("remove", say("Remove point"))
            + f"<small>{escape(advice)}</small>"
        )

    def draw(chance: Chance) -> str:
        return "\n".join(_near(x, y, chance) for x, y in [*pairs, *pairs[:1], (0, 0)])

    fewer = [write(pairs[:count]) for count in (len(pairs) - 1, 1, 0)]
    return Control("points", label, when, write(pairs), read_points, write, fields, fewer, draw)


def data_box(text: str, label: str | None = None, when: When = None) -> Any:
    """A control for `gd.lab`: a table to type or paste.

    The lab gets a dict of its columns, read as `gd.read_table` reads a file. The box shows only the
    ends of a table of over 50,000 characters, until the learner presses Show all rows; the lab,
    links, kept settings and Copy have every row.
    """

    def fields(main: str, name: str, most: int | None) -> str:
        folded = escape(say("⋮ stands for {count} more rows."))
        return (
            f'<textarea class="gd-input" rows="3" {main}>{escape(text.strip())}</textarea>'
            + f'<small hidden data-words="{folded}"></small>'
            + action_button("unfold", say("Show all rows"), " hidden")
        )

    return Control("data", label, when, text.strip(), read_columns, str, fields)


def _pair(pair: Iterable[float]) -> str:
    return ", ".join(map(exact, pair))


def _near(x: float, y: float, chance: Chance) -> str:
    reach = max(abs(x), abs(y)) or 1
    return _pair(float(f"{at + (2 * chance() - 1) * reach:.3g}") for at in (x, y))


def _handle(name: str) -> str:
    return f'data-handle="{escape(say("Move {name}: drag, or use the arrow keys", name=name))}"'


def text_field(main: str, setting: str) -> str:
    """Return a one-line box with these attributes."""
    return f'<input type="text" class="gd-input" {main} value="{escape(setting)}">'


def _option_label(option: Any) -> str:
    if isinstance(option, str):
        return option
    if isinstance(option, Real):
        return number(float(option), 15)
    if isinstance(option, Formula):
        return option.text
    if isinstance(option, Enum):
        return option.name
    raise ValueError(f"{option!r} has no name to show: give the options as a dict, label to value")
