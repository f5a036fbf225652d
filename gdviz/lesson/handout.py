"""A page without its solutions.

Markdown's tree says what a solution holds. That must be known before the page's code runs, or a
lab inside one would be in the page's program, so `survey` parses the lesson once without its
results. `Handout` then prunes the real tree, and checks the finished page.
"""

import re
from collections.abc import Callable
from textwrap import indent
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Markdown

from gdviz.lesson.boxes import Solutions, may_hold_solution
from gdviz.lesson.delimiters import find_maths
from gdviz.lesson.fragments import holds_output
from gdviz.lesson.lesson import Block, Lesson
from gdviz.lesson.markup import addresses
from gdviz.lesson.mistakes import Mistake
from gdviz.lesson.running.jobs import Outcome
from gdviz.lesson.solutions import html_of, raw_blocks, solutions_in
from gdviz.lesson.steps import TreeStep, parse_into
from gdviz.lesson.weave import MAX_PRINTED_MARKDOWN

# Unicode reserves these characters for a program's internal use.
_CELL = "\ufdd7{}\ufdd8"
_CELLS = re.compile(_CELL.format(r"(\d+)"))


def survey(lesson: Lesson, md: Markdown) -> bool:
    """Silence the cells inside solutions, and say whether there are solutions. `md` is reset."""
    html = _only_solutions(_skeleton(lesson, _CELL.format), md)
    lesson.silence(set(map(int, _CELLS.findall(html))))
    return bool(Solutions(html).boxes)


class Handout:
    """Takes the solutions out of a page as `md` converts it."""

    def __init__(self, lesson: Lesson, md: Markdown) -> None:
        self._lesson, self._md = lesson, md
        self._has_lost_output = False
        # Once outputs have joined the tree, and before footnotes and the contents are made.
        md.treeprocessors.register(TreeStep(self._remove), "gdviz_solutions", 98)

    def withheld(self, outcome: Outcome) -> list[str]:
        """Return the addresses in solutions, with those that code gave. It resets the parser."""

        def text_of(cell: int) -> str:
            made = (text for kind, text in outcome.results[cell] if kind in ("printed", "text"))
            text = "".join(made)[:MAX_PRINTED_MARKDOWN]
            matters = self._lesson.cells[cell].silent or may_hold_solution(text)
            return text if matters and text.strip() else "…"

        of_questions = [f"??? solution\n{indent(text, '    ')}" for text in outcome.withheld]
        markdown = "\n\n".join([_skeleton(self._lesson, text_of), *of_questions])
        return addresses(_only_solutions(markdown, self._md))

    def leaks(self, page: str) -> list[Mistake]:
        """Return a mistake for each solution that is still in the finished page."""
        found = Solutions(page)
        clues = [page[box.opening] for box in found.boxes] + found.traces
        # The survey could not see it, so its code may have left something in the program.
        clues += ["solution"] * self._has_lost_output
        cause = "this solution cannot be removed: write it as ??? solution"
        return [Mistake(self.line_of(clue), cause) for clue in clues]

    def line_of(self, clue: str) -> int:
        """Return the line that has this text, or failing that, the first solution."""
        lines = [
            (part.line + index, text)
            for part in self._lesson.parts
            if not isinstance(part, Block)
            for index, text in enumerate(part.text.split("\n"))
        ] + [(cell.line, cell.source) for cell in self._lesson.cells]
        patterns = (re.escape(clue), r"""(?i)[.="'|] ?solution""", "(?i)solution")
        found = (line for each in patterns for line, text in lines if re.search(each, text))
        return next(found, 1)

    def _remove(self, root: Element) -> None:
        self._has_lost_output = holds_output(html_of(_prune(root, self._md), self._md))


def _only_solutions(markdown: str, md: Markdown) -> str:
    """Return the HTML of the solutions in a skeleton."""
    # As on the page, each formula is on one line. But the marks inside it must still show.
    for found in reversed(list(find_maths(markdown))):
        marks = "".join(mark[0] for mark in _CELLS.finditer(markdown, found.start, found.end))
        markdown = f"{markdown[: found.start]}…{marks}{markdown[found.end :]}"
    root = Element("div")
    parse_into(root, markdown, md)
    removed = _prune(root, md)
    md.treeprocessors["inline"].run(removed)
    html = html_of(removed, md)
    md.reset()
    return html


def _skeleton(lesson: Lesson, text_of: Callable[[int], str]) -> str:
    """Return the lesson's Markdown with a text for each cell, and no fence that could run."""
    texts = []
    for part in lesson.parts:
        if isinstance(part, Block):
            texts.append(indent(text_of(part.cell), part.margin, lambda _: True))
        elif part.line in lesson.other_languages:
            texts.append(part.text.partition("\n")[0].replace("`", "x").replace("~", "x"))
        else:
            text = part.text
            for cell, value in reversed(list(part.values.items())):
                text = text[: value.start] + text_of(cell) + text[value.end :]
            texts.append(text)
    return "\n".join(texts)


def _prune(root: Element, md: Markdown) -> Element:
    """Move the solutions, and the footnotes that nothing else cites, to a tree of their own."""
    removed = Element("div")
    for parent, element in solutions_in(root, md):
        index = list(parent).index(element)
        if index:
            parent[index - 1].tail = (parent[index - 1].tail or "") + (element.tail or "")
        else:
            parent.text = (parent.text or "") + (element.tail or "")
        parent.remove(element)
        element.tail = None
        removed.append(element)

    def keep(text: str) -> None:
        removed.append(Element("p"))
        removed[-1].text = text

    for index, html in raw_blocks(md):
        found = Solutions(html)
        for start, end in reversed(found.spans(box for box in found.boxes if box.end)):
            keep(md.htmlStash.store(html[start:end]))
            md.htmlStash.rawHtmlBlocks[index] = html = html[:start] + html[end:]

    # Notes are not in the tree yet, and only the extension's own store has them.
    step: Any = md.treeprocessors["footnote"]
    notes, cited, page = step.footnotes.footnotes, set[str](), html_of(root, md)
    while more := {name for name in notes if f"[^{name}]" in page} - cited:
        cited |= more
        page += "".join(notes[name] for name in more)
    for name in [name for name in notes if name not in cited]:
        keep(notes.pop(name))
    return removed
