"""Putting a lesson's results into its Markdown."""

from gdviz.lesson.fences import Fence
from gdviz.lesson.fragments import Fragments
from gdviz.lesson.lesson import Block, Lesson, Passage
from gdviz.lesson.mistakes import LessonError, Mistake
from gdviz.lesson.running.jobs import Outcome, Result
from gdviz.lesson.values import as_operand, as_prose

#: Markdown's parser takes seconds over this much, and some of its patterns far longer over more.
MAX_PRINTED_MARKDOWN = 1_000_000


def weave(lesson: Lesson, outcome: Outcome, fragments: Fragments) -> str:
    """Return the lesson's Markdown, with values written in and a token for each block's output."""
    texts = []
    printed = 0
    for part in lesson.parts:
        if isinstance(part, Passage):
            texts.append(with_values(part, outcome.results))
            continue
        result = outcome.results[part.cell]
        if not part.fence.options["html"]:
            printed += sum(len(text) for kind, text in result if kind == "printed")
        if printed > MAX_PRINTED_MARKDOWN:
            cause = f"a page may print {MAX_PRINTED_MARKDOWN:,} characters of text, and no more"
            raise LessonError(lesson.source.name, [Mistake(part.line, cause)])
        texts.append(part.margin + _block(part, lesson.cells[part.cell].source, result, fragments))
    if outcome.program:
        texts += ["", fragments.add_html(outcome.program)]
    return "\n".join(texts)


def with_values(passage: Passage, results: list[Result]) -> str:
    """Return a passage with its inline values written in, and as many lines as it had."""
    text, position = "", 0
    for cell, value in passage.values.items():
        text += passage.text[position : value.start]
        position = value.end
        ((kind, content),) = results[cell]
        if kind == "text":
            text += as_prose(content, text, passage.text[position:])
        elif not value.in_maths:
            text += f"\\({content}\\)"
        elif kind == "operand":
            text += as_operand(content, text, passage.text[position:])
        else:
            text += content
    return text + passage.text[position:]


def _block(block: Block, source: str, result: Result, fragments: Fragments) -> str:
    fence = block.fence
    place = "" if fence.editable else fence.options["source"]
    if place == "console":
        printed = "".join(text for kind, text in result if kind == "printed").rstrip("\n")
        shown = _tokens([item for item in result if item[0] != "printed"], fence, fragments)
        return fragments.add_markdown(f"{fence.with_source(source, printed)}\n\n{shown}")
    output = _tokens(result, fence, fragments)
    if place:
        return fragments.add_markdown(fence.with_source(source, output))
    return fragments.add_markdown(output) if "\n" in output else output


def _tokens(result: Result, fence: Fence, fragments: Fragments) -> str:
    return "\n\n".join(
        fragments.add_markdown(fence.printed(text))
        if kind == "printed" and not fence.options["html"]
        else fragments.add_html(text)
        for kind, text in result
    )
