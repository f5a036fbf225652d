"""From a notebook's bytes to plain data, which the cache can keep."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from markdown import Markdown

from gdviz.kit.text.labels import use_labels
from gdviz.lesson.handout import survey
from gdviz.lesson.lesson import Lesson
from gdviz.lesson.notebook.cells import Document, NotebookError
from gdviz.lesson.notebook.questions import question_cells
from gdviz.lesson.notebook.reading import read_notebook, written
from gdviz.lesson.notebook.script import Script
from gdviz.lesson.options import OptionError, Options
from gdviz.lesson.source import Source


def as_lesson(data: bytes, to_root: str, course: Options) -> dict[str, Any] | None:
    """Return its Markdown, cells and attachments, or None if it says that it is no lesson."""
    document = read_notebook(data)
    if document.front_matter.settings.get("lesson") is False:
        return None
    if not document.language.lower().startswith(("python", "ipython")):
        raise NotebookError(
            f"this notebook is in {document.language}, and only Python runs. To offer it as a "
            "download, start it with a raw cell of three lines: ---, lesson: false, ---"
        )
    try:
        use_labels(course.for_page(document.front_matter.settings).labels)
    except OptionError:
        use_labels(course.labels)  # the lesson will report it
    script = Script(document, to_root)
    return {"markdown": script.markdown, "cells": script.starts, "attachments": script.attachments}


def as_download(data: bytes, course: Options, md: Markdown) -> str:
    """Return the file to publish: no outputs and, in a handout, no solutions. `md` is reset."""
    document = read_notebook(data)
    try:
        options = course.for_page(document.front_matter.settings)
    except OptionError as error:
        raise NotebookError(str(error)) from None
    # Code that the page leaves out may be needed to run the rest. Text is only the author's notes.
    kept = [c for c in document.cells if c.kind == "code" or "remove-cell" not in c.tags]
    if options.solutions != "removed":
        return written(replace(document, cells=kept), with_comments=True)
    questions = question_cells(document)
    kept = [c for c in kept if "solution" not in c.tags and c.number not in questions]
    document = replace(document, cells=kept)
    if _has_solution(document, options, md):
        starts = (replace(document, cells=kept[:end]) for end in range(1, len(kept) + 1))
        cell = next(each for each in starts if _has_solution(each, options, md)).cells[-1].number
        raise NotebookError(
            f"a page links to this file, and the solution in cell {cell} cannot be taken out of "
            "it: put each solution in cells of its own, with the tag solution",
            cell=cell,
        )
    return written(document, with_comments=False)


def _has_solution(document: Document, options: Options, md: Markdown) -> bool:
    """Read it as a lesson would be read, with the cells that a page leaves out."""
    untagged = replace(document, cells=[replace(cell, metadata={}) for cell in document.cells])
    markdown = Script(untagged, "").markdown
    lesson = Lesson(markdown, Source(Path("notebook.ipynb"), Path()), options)
    return survey(lesson, md) or "BEGIN SOLUTION" in markdown
