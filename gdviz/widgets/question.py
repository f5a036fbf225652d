"""A question that the page marks, and `gd.practice`, which deals many."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from gdviz.kit.answers.keys import Key, shape_of
from gdviz.kit.text.labels import say
from gdviz.kit.text.markup import escape, json_attribute, markdown
from gdviz.widgets.forms import blank, boxes, choice_html, element, handout, solution_box, text_box
from gdviz.widgets.identity import claim, element_id, former_ids
from gdviz.widgets.page import current_page
from gdviz.widgets.released import Released

MOST_VARIANTS = 200


class Judge(Protocol):
    """An author's function that marks a question."""

    def shown(self, name: str) -> tuple[str, list[str]]:
        """Have the page bring it. Return the element's attributes, and the hints it may give."""


@dataclass(frozen=True, repr=False)
class Question:
    """What `ask` returns. All its text is Markdown, but for the unit."""

    text: str
    key: Key
    answer: str
    hints: list[str]
    choices: list[str]
    solution: str
    released: Released
    #: The author's id for it, if any, and then those of the elements whose work it takes over.
    ids: list[str]
    judge: Judge | None = None

    def __repr__(self) -> str:
        return f"<Question {self.text!r}>"  # No key: a repr may end up in a handout.

    def _repr_html_(self) -> str:
        if current_page().solutions == "removed":
            return handout(self.unmarked())
        return self.marked(' class="gd-card" data-task data-search-exclude')

    @property
    def id(self) -> str | None:
        return self.ids[0] if self.ids else None

    @property
    def unit(self) -> str:
        return self.key.get("unit", "")

    @property
    def has_ticks(self) -> bool:
        return shape_of(self.key) == "ticks"

    def wording(self) -> str:
        """Return what the learner is asked. Their work outlives a change to anything else."""
        return repr([self.text, self.choices])

    def identity(self) -> str:
        """Return what the learner's work is kept under."""
        return repr(self.id) if self.ids else self.wording()

    def unmarked(self) -> str:
        """Return the question alone, with nothing that depends on its answer."""
        claim(self.id, self)
        current_page().withheld += [self.solution, *self.hints]
        items = "".join(f"<li>{choice_html(choice)}</li>" for choice in self.choices)
        listed = f'{self._how_to_choose()}<ol type="a">{items}</ol>'
        return markdown(self.text) + (listed if items else blank(unit=self.unit))

    def marked(self, attributes: str = "") -> str:
        """Return the `<gd-question>` element."""
        page = current_page()
        claim(self.id, self)
        worded = page.unique_id(self.wording())
        name = element_id(self.ids[0]) if self.ids else worded
        former = former_ids([self.released], [worded, *self.ids[1:]], name)
        answer = say("Answer: {answer}", answer=self.answer)
        solution = solution_box(f"{answer}\n\n{self.solution}")
        judged, judges_hints = self.judge.shown(name) if self.judge else ("", [])
        on_paper = "" if self.choices else f'<div class="gd-paper">{blank(unit=self.unit)}</div>'
        return element(
            name,
            f"{attributes}{former}{judged} data-key={json_attribute(self.key)}",
            markdown(self.text) + self._how_to_choose(),
            boxes(name, self.choices, self.has_ticks)
            if self.choices
            else text_box(name, self.unit),
            [markdown(hint) for hint in self.hints + judges_hints],
            [self.key],
            after=on_paper + solution,
        )

    def _how_to_choose(self) -> str:
        return f"<p>{escape(say('Choose all that apply.'))}</p>" if self.has_ticks else ""


@dataclass(frozen=True)
class Practice:
    """What `practice` returns: questions in the order that they are dealt."""

    questions: list[Question]

    def _repr_html_(self) -> str:
        page = current_page()
        removed = page.solutions == "removed"
        items = [each.unmarked() if removed else each.marked() for each in self.questions]
        listing = "<ol>" + "".join(f"<li>{item}</li>" for item in items) + "</ol>"
        if removed:
            return handout(listing)
        name = worded = page.unique_id(repr([each.wording() for each in self.questions]))
        if any(each.ids for each in self.questions):
            name = page.unique_id(repr([each.identity() for each in self.questions]))
        former = former_ids([each.released for each in self.questions], [worded], name)
        count = say("Question {n} of {all}, {done} solved")
        return (
            f'<gd-practice class="gd-card" id="{name}"{former} data-task data-search-exclude>'
            f"{listing}"
            f'<footer class="gd-live"><button class="gd-button">{escape(say("Another question"))}'
            f'</button><small data-words="{escape(count)}"></small></footer></gd-practice>'
        )


def practice(questions: Iterable[Question], seed: int = 0) -> Practice:
    """Show one question at a time. **Another question** deals the next, in a circle.

    It counts as one task, which is done at its first right answer.

    Args:
        questions: From 1 to 200, each made by `gd.ask`.
        seed: Fixes the order in which they are dealt.
    """
    if isinstance(questions, Question):
        raise TypeError("practice takes a list of questions, each made by gd.ask")
    # One past the limit, so that an endless generator is refused too.
    deck = [question for _, question in zip(range(MOST_VARIANTS + 1), questions)]
    if not 0 < len(deck) <= MOST_VARIANTS:
        raise ValueError(f"practice takes from 1 to {MOST_VARIANTS} questions")
    for question in deck:
        if not isinstance(question, Question):
            raise TypeError(f"practice takes questions made by gd.ask, not {question!r}")
    # Of `random`'s methods, only this one is promised to stay the same between Python versions.
    draw = random.Random(seed).random
    return Practice(sorted(deck, key=lambda _: draw()))
