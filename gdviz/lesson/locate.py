"""Finding the line of a formula, which Markdown has lost by the time that it is typeset."""

from html import unescape

from gdviz.lesson.lesson import Block, Lesson
from gdviz.lesson.maths import CODE_OR_MATHS
from gdviz.lesson.running.jobs import Result
from gdviz.lesson.weave import with_values


def line_of_tex(tex: str, lesson: Lesson, results: list[Result]) -> int:
    """Return the line where `tex` is written, or that of the block whose output holds it."""
    wanted = _squeezed(tex)
    loosely = []
    for part in lesson.parts:
        if isinstance(part, Block):
            text = unescape("".join(text for _, text in results[part.cell]))
        else:
            text = with_values(part, results)
        for match in CODE_OR_MATHS.finditer(text):
            kind = match.lastgroup
            if kind and not match["ticks"] and _squeezed(match[kind]) == wanted:
                start = match.end(kind) - len(match[kind].lstrip())
                return part.line + (0 if isinstance(part, Block) else text.count("\n", 0, start))
        if wanted in _squeezed(text):
            loosely.append(part.line)
    return loosely[0] if loosely else 1


def _squeezed(text: str) -> str:
    """Return text without what Markdown strips from the margins of lists and quotes."""
    return "".join(text.replace(">", "").split())
