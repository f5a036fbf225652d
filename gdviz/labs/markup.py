"""The HTML of a lab as it opens, which `<gd-lab>` brings to life."""

from collections.abc import Mapping
from typing import Any

from gdviz.kit.playback.player import button
from gdviz.kit.text.labels import say
from gdviz.kit.text.markup import escape, json_attribute
from gdviz.labs.controls import Control
from gdviz.labs.experiment import Settings
from gdviz.widgets.dollars import split_maths, without_tex
from gdviz.widgets.page import markdown

#: The settings of other controls under which a control appears.
Condition = dict[str, list[str]]


def lab_html(
    name: str,
    title: str,
    controls: Mapping[str, Control],
    conditions: Mapping[str, Condition],
    presets: Mapping[str, Settings],
    opened: Mapping[str, Any],
) -> str:
    """Return the `<gd-lab>` element. `opened` is the lab's answer to its opening settings."""
    data = {"name": name, "presets": list(presets.values()), "understood": opened["understood"]}
    rows = "".join(_row(f"gd-{name}-{key}", key, controls, conditions[key]) for key in controls)
    buttons = "".join(button("preset", preset) for preset in presets)
    spoken = escape(without_tex(title or say("Lab")))
    damaged = say("That link could not be used, so the lab shows its usual settings.")
    return (
        f'<gd-lab class="gd-card" role="group" aria-label="{spoken}" data-search-exclude '
        f"data-lab={json_attribute(data)}>"
        + (f'<p class="gd-title">{_typeset(title)}</p>' if title else "")
        + (f'<div class="gd-presets gd-live">{buttons}</div>' if buttons else "")
        + f'<div class="gd-controls">{rows}</div>'
        + f'<div role="alert" data-damaged="{escape(damaged)}" '
        + f'data-failed="{escape(say("The lab could not compute this."))}"></div>'
        + f'<div class="gd-stage"><progress aria-label="{escape(say("Computing"))}"></progress>'
        + f'<div class="gd-output">{opened["html"]}</div></div>'
        + _tools()
        + "</gd-lab>"
    )


def _row(field_id: str, name: str, controls: Mapping[str, Control], condition: Condition) -> str:
    control = controls[name]
    words = name.replace("_", " ")
    label = control.label or (words[0].upper() + words[1:] if name[1:] else name)
    spoken = without_tex(label)
    main = f'id="{field_id}" name="{name}" autocomplete="off"'
    if control.kind not in ("choice", "toggle"):
        main += ' autocapitalize="off" spellcheck="false"'
    shown = all(controls[other].opening in wanted for other, wanted in condition.items())
    when = f" data-when={json_attribute(condition)}" if condition else ""
    printed = control.opening
    if control.kind == "toggle":
        printed = say("yes") if control.read(printed) else say("no")
    return (
        f'<div class="gd-control gd-{control.kind}-control"{when}{"" if shown else " hidden"}>'
        f'<label for="{field_id}" data-words="{escape(spoken)}">{_typeset(label)}</label>'
        f'<div class="gd-fields gd-live">{control.fields(main, spoken)}</div>'
        f'<span class="gd-paper">{escape(printed)}</span></div>'
    )


def _typeset(words: str) -> str:
    """Return HTML in which `$...$` is maths, and all else stays text."""
    return "".join(
        markdown(rf"\({part}\)", inline=True) if at % 2 else escape(part)
        for at, part in enumerate(split_maths(words))
    )


def _tools() -> str:
    return (
        '<div class="gd-tools gd-live">'
        + button("share", say("Copy link"))
        + button("svg", say("Save figure"))
        + button("csv", say("Save table"))
        + button("fill", say("Full screen"), f' data-leave="{escape(say("Leave full screen"))}"')
        + '<input class="gd-input" data-action="link" readonly hidden '
        + f'aria-label="{escape(say("Link to this lab"))}" '
        + f'data-copied="{escape(say("Link copied."))}"><small aria-live="polite"></small></div>'
    )
