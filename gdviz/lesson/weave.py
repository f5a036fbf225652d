"""Putting a lesson's results into its Markdown."""

import re
from collections.abc import Callable

from gdviz.lesson.delimiters import VALUE_MARK
from gdviz.lesson.fragments import Fragments
from gdviz.lesson.lesson import Block, Lesson, Passage
from gdviz.lesson.maths import Maths
from gdviz.lesson.mistakes import LessonError, Mistake
from gdviz.lesson.references.places import Places
from gdviz.lesson.running.jobs import Outcome, Result
from gdviz.lesson.values import as_operand, as_prose

#: Markdown's parser takes seconds over this much, and some of its patterns far longer over more.
MAX_PRINTED_MARKDOWN = 1_000_000


def weave(
    lesson: Lesson, outcome: Outcome, fragments: Fragments, maths: Maths, places: Places
) -> str:
    """Return the lesson's Markdown, with its values in, and tokens for its outputs and formulas."""
    texts: list[str] = []
    lines: list[int] = []
    printed = 0
    results = [[] if cell.silent else made for cell, made in zip(lesson.cells, outcome.results)]
    for part in lesson.parts:
        if isinstance(part, Passage):
            texts.append(_with_values(part, results))
            lines += range(part.line, part.line + texts[-1].count("\n") + 1)
            continue
        cell, result = lesson.cells[part.cell], results[part.cell]
        if not part.fence.html:
            printed += sum(len(text) for kind, text in result if kind == "printed")
        if printed > MAX_PRINTED_MARKDOWN:
            cause = f"a page may print {MAX_PRINTED_MARKDOWN:,} characters of text, and no more"
            raise LessonError(lesson.source.name, [Mistake(part.line, cause)])
        prepare = _preparer(lesson, maths, places, part.line)
        # A silent block keeps a line of text, as in the survey, so that its box ends where it did.
        output = "…" if cell.silent else _block(part, result, fragments, prepare)
        texts.append(part.margin + output)
        lines.append(part.line)
    markdown = "\n".join(texts)
    places.note(markdown, lines.__getitem__)
    markdown = maths.extract(markdown, lines.__getitem__)
    ending = outcome.progress + outcome.program
    return f"{markdown}\n\n{fragments.add_html(ending, str)}" if ending else markdown


def _preparer(lesson: Lesson, maths: Maths, places: Places, line: int) -> Callable[[str], str]:
    """Return what treats the Markdown that a block makes as the lesson's own is treated."""

    def prepare(markdown: str) -> str:
        text = "\n".join(piece.text for piece in lesson.pieces(markdown))
        places.note(text, lambda _: line)
        return maths.extract(text, lambda _: line, is_made=True)

    return prepare


def _with_values(passage: Passage, results: list[Result]) -> str:
    text, position = "", 0
    for cell, value in passage.values.items():
        text += passage.text[position : value.start]
        position = value.end
        # A value that is silent, or was never worked out, has a stand-in.
        ((kind, content),) = results[cell] or [("operand" if value.in_maths else "text", "0")]
        after = passage.text[position:]
        if kind == "text":
            text += as_prose(content, text, after)
        elif not value.in_maths:
            text += f"\\({VALUE_MARK}{content}\\)"
        else:
            if kind == "operand":
                content = as_operand(content, text.replace(VALUE_MARK, ""), after)
            # A % in a value, or straight after one, never starts a comment.
            text += VALUE_MARK + re.sub(r"(\\.)|%", lambda sign: sign[1] or r"\%", content)
            text += "\\" * after.startswith("%")
    return text + passage.text[position:]


def _block(
    block: Block, result: Result, fragments: Fragments, prepare: Callable[[str], str]
) -> str:
    fence, source = block.fence, block.shown

    def token(kind: str, text: str) -> str:
        if kind != "printed":
            return fragments.add_html(text, prepare)
        if fence.html:
            return fragments.add_html(prepare(text), prepare)
        return fragments.add_markdown(prepare(fence.printed(text)))

    if fence.source == "console":
        printed = "".join(text for kind, text in result if kind == "printed").rstrip("\n")
        shown = "\n\n".join(token(kind, text) for kind, text in result if kind != "printed")
        return fragments.add_markdown(f"{fence.with_source(source, printed)}\n\n{shown}")
    output = "\n\n".join(token(kind, text) for kind, text in result)
    if fence.source:
        return fragments.add_markdown(fence.with_source(source, output))
    return fragments.add_markdown(output) if "\n" in output else output
