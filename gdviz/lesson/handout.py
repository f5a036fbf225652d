"""A page without its solutions.

Markdown's tree says what a solution holds. That must be known before the page's code runs, or a
lab inside one would be in the page's program, so `survey` parses the lesson once without its
results. `Handout` then prunes the real tree, and checks the finished page.
"""

import re
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Markdown

from gdviz.lesson.boxes import Solutions
from gdviz.lesson.delimiters import find_maths
from gdviz.lesson.fragments import holds_output
from gdviz.lesson.lesson import Block, Lesson
from gdviz.lesson.markup import addresses
from gdviz.lesson.mistakes import Mistake
from gdviz.lesson.solutions import html_of, raw_blocks, solutions_in
from gdviz.lesson.steps import TreeStep, parse_into

# Unicode reserves these characters for a program's internal use.
_CELL = "\ufdd7{}\ufdd8"
_CELLS = re.compile(_CELL.format(r"(\d+)"))


def survey(lesson: Lesson, md: Markdown) -> list[str]:
    """Silence the cells inside solutions, and return the addresses there. `md` is reset."""
    root = Element("div")
    skeleton = _skeleton(lesson)
    # As on the page, each formula is on one line. But the marks inside it must still show.
    for found in reversed(list(find_maths(skeleton))):
        marks = "".join(mark[0] for mark in _CELLS.finditer(skeleton, found.start, found.end))
        skeleton = f"{skeleton[: found.start]}…{marks}{skeleton[found.end :]}"
    parse_into(root, skeleton, md)
    removed = _prune(root, md)
    md.treeprocessors["inline"].run(removed)
    html = html_of(removed, md)
    md.reset()
    lesson.silence(set(map(int, _CELLS.findall(html))))
    return addresses(html)


class Handout:
    """Takes the solutions out of a page as `md` converts it."""

    def __init__(self, lesson: Lesson, md: Markdown) -> None:
        self._lesson, self._md = lesson, md
        self._has_lost_output = False
        # Once outputs have joined the tree, and before footnotes and the contents are made.
        md.treeprocessors.register(TreeStep(self._remove), "gdviz_solutions", 98)

    def leaks(self, page: str) -> list[Mistake]:
        """Return a mistake for each solution that is still in the finished page."""
        found = Solutions(page)
        clues = [page[box.opening] for box in found.boxes] + found.traces
        # The survey could not see it, so its code may have left something in the program.
        clues += ["solution"] * self._has_lost_output
        cause = "this solution cannot be removed: write it as ??? solution"
        return [Mistake(self._line_of(clue), cause) for clue in clues]

    def _remove(self, root: Element) -> None:
        self._has_lost_output = holds_output(html_of(_prune(root, self._md), self._md))

    def _line_of(self, clue: str) -> int:
        lines = [
            (part.line + index, text)
            for part in self._lesson.parts
            if not isinstance(part, Block)
            for index, text in enumerate(part.text.split("\n"))
        ] + [(cell.line, cell.source) for cell in self._lesson.cells]
        patterns = (re.escape(clue), r"""(?i)[.="'|] ?solution""", "(?i)solution")
        found = (line for each in patterns for line, text in lines if re.search(each, text))
        return next(found, 1)


def _skeleton(lesson: Lesson) -> str:
    """Return the lesson's Markdown with a mark for each cell, and no fence that could run."""
    texts = []
    for part in lesson.parts:
        if isinstance(part, Block):
            texts.append(part.margin + _CELL.format(part.cell))
        elif part.line in lesson.other_languages:
            texts.append(part.text.partition("\n")[0].replace("`", "x").replace("~", "x"))
        else:
            text = part.text
            for cell, value in reversed(list(part.values.items())):
                text = text[: value.start] + _CELL.format(cell) + text[value.end :]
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
        for start, end in reversed(_outermost(html)):
            keep(md.htmlStash.store(html[start:end]))
            md.htmlStash.rawHtmlBlocks[index] = html = html[:start] + html[end:]

    step: Any = md.treeprocessors["footnote"]
    notes, cited, page = step.footnotes.footnotes, set[str](), html_of(root, md)
    while more := {name for name in notes if f"[^{name}]" in page} - cited:
        cited |= more
        page += "".join(notes[name] for name in more)
    for name in [name for name in notes if name not in cited]:
        keep(notes.pop(name))
    return removed


def _outermost(html: str) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for box in Solutions(html).boxes:
        if box.end and (not spans or box.opening.start >= spans[-1][1]):
            spans.append((box.opening.start, box.end))
    return spans
