"""The HTML that questions, practice and predictions share."""

from collections.abc import Sequence
from string import ascii_lowercase

from gdviz.kit.answers.marking import mark
from gdviz.kit.text.labels import say
from gdviz.kit.text.markup import escape, markdown
from gdviz.widgets.page import current_page


def element(
    name: str,
    attributes: str,
    prompt: str,
    fields: str,
    hints: Sequence[str],
    buttons: str = "",
    after: str = "",
) -> str:
    """Return a `<gd-question>` from these pieces of HTML, and have the page bring the marking."""
    page = current_page()
    page.roots["mark"] = mark
    page.need("question")
    page.saves_work = True
    return (
        f'<gd-question id="{name}"{attributes}><div id="{name}-text">{prompt}</div>'
        f'<form autocomplete="off">{fields}'
        f'<button class="gd-button gd-primary gd-live">{escape(say("Check"))}</button>{buttons}'
        f'<small class="gd-live" data-words="{escape(say("Tries: {n}"))}"></small></form>'
        '<div role="status" class="gd-live"></div>'
        + "".join(f"<template>{hint}</template>" for hint in hints)
        + f"{after}</gd-question>"
    )


def text_box(name: str) -> str:
    """Return the box for a typed answer. A phone's number pad would have no minus sign."""
    return (
        f'<label class="gd-live gd-typed">{escape(say("Your answer"))} '
        f'<input class="gd-input" name="answer" aria-describedby="{name}-text" '
        'autocapitalize="off" autocorrect="off" spellcheck="false"></label>'
    )


def radios(name: str, choices: Sequence[str]) -> str:
    """Return a radio for each Markdown choice. On paper, they are lettered instead."""
    options = "".join(
        f'<label><input class="gd-live" type="radio" name="answer" value="{index}">'
        f'<span class="gd-paper">{ascii_lowercase[index]}.</span>'
        f"<span>{markdown(choice, inline=True)}</span></label>"
        for index, choice in enumerate(choices)
    )
    return f'<div role="radiogroup" aria-labelledby="{name}-text">{options}</div>'


def blank(label: str = "") -> str:
    """Return a line to write an answer on."""
    words = escape(label or say("Your answer"))
    return f'<p>{words} <span aria-hidden="true">{"_" * 20}</span></p>'


def handout(content: str) -> str:
    """Return a frame for questions without keys, which needs no script."""
    current_page().need()
    return f'<section class="gd-card" data-search-exclude>{content}</section>'
