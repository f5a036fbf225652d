"""A player that asks, as HTML: the player, with a question that follows its frame."""

from collections.abc import Callable

from gdviz.kit.answers.marking import Key, Part
from gdviz.kit.playback.asking import AskingPlayer, Turn
from gdviz.kit.text.labels import say
from gdviz.kit.text.markup import escape, json_attribute
from gdviz.widgets.forms import blank, element, handout, text_box
from gdviz.widgets.keys import part_of
from gdviz.widgets.page import current_page


def asking_html(asking: AskingPlayer, drawn: Callable[[object], str]) -> str:
    """Return the `<gd-prediction>` element or, where solutions are removed, only its start."""
    page, turns = current_page(), asking.turns()
    first = escape(turns[0].prompt)
    if page.solutions == "removed":
        return handout(f"{drawn(asking.opening())}<p>{first}</p>{blank()}")

    steps = [
        {"prompt": turn.prompt, "answer": turn.outcome, "key": _key(turn, asking.names)}
        for turn in turns
    ]
    name = page.unique_id(repr([(turn.prompt, turn.outcome) for turn in turns]))
    question = element(
        f"{name}-next",
        ' class="gd-live"',
        "",
        text_box(f"{name}-next"),
        [f"<p>{escape(words)}</p>" for words in asking.hints()],
        buttons=f'<button type="button" class="gd-button">{escape(say("Show me"))}</button>',
    )
    on_paper = say("Work it out, and each update after it, before you look below.")
    return (
        f'<gd-prediction class="gd-card" id="{name}" data-search-exclude'
        f" data-steps={json_attribute(steps)}>"
        f'<p class="gd-paper">{first} {escape(on_paper)}</p>'
        f"{question}{drawn(asking.player())}</gd-prediction>"
    )


def _key(turn: Turn, names: list[str]) -> Key:
    return {
        "names": names,
        "right": _parts(turn.values),
        "wrong": [{"hint": slip.hint, "parts": _parts(slip.values)} for slip in turn.slips],
    }


def _parts(values: list[float]) -> list[Part]:
    # More digits would only weigh on the page.
    return [part_of(float(f"{value:.6g}"), None) for value in values]
