"""Numbering a page's equations, and the references inside its formulas."""

import re
from contextlib import suppress
from functools import partial
from html import escape

from gdviz.lesson.dialect import TexError, for_katex
from gdviz.lesson.maths import Formula, Maths
from gdviz.lesson.references.rows import LABEL, TYPED_TAG, Numbered, Row
from gdviz.lesson.references.targets import Target, Targets
from gdviz.lesson.references.tokens import COMMAND, MENTIONS, TAG, commanded

_COMMAND = re.compile(COMMAND)
# KaTeX keeps plain letters and digits together, so these can be found in what it makes.
_STAND_IN = "GDREF{}X"
_STAND_INS = re.compile(_STAND_IN.format(r"(\d+)"))


def number_equations(maths: Maths, targets: Targets) -> None:
    """Number those that have a label, and then, as LaTeX does, each `equation` and `align` too."""
    formulas = maths.published()
    has_labels = any(map(_has_label, formulas))
    own = (formula.tex for formula in formulas if has_labels and not formula.is_made)
    targets.taken |= {("eq", number) for tex in own for number in TYPED_TAG.findall(tex)}
    for formula in formulas:
        is_display = formula.found.kind == "display"
        may_count = has_labels and is_display and (_has_label(formula) or "\\begin" in formula.tex)
        if may_count or "ref{" in formula.tex:
            with suppress(TexError):  # reported when it is typeset
                _rewrite(formula, may_count, maths, targets)


def _has_label(formula: Formula) -> bool:
    found = formula.found
    asks_for_number = found.label or "\\label" in found.text or "{subequations}" in found.text
    return found.kind == "display" and bool(asks_for_number)


def _rewrite(formula: Formula, may_count: bool, maths: Maths, targets: Targets) -> None:
    mentions: list[str] = []

    def stand_in(command: re.Match[str]) -> str:
        mentions.append(", ".join(commanded(command)))
        return f"\\text{{{_STAND_IN.format(len(mentions) - 1)}}}"

    tex = _COMMAND.sub(stand_in, formula.tex)
    tex = for_katex(tex.replace("\\label", LABEL) if may_count else tex)
    opening = closing = ""
    if may_count:
        # What code makes may be absent from a handout, so it must not move the other numbers.
        numbered = Numbered(
            tex,
            formula.found.label,
            partial(targets.next_number, "eq"),
            counts_all=not formula.is_made,
            is_one="{multline" in formula.tex,
        )
        tex = numbered.tex
        for row in numbered.rows:
            for label in row.labels:
                mark = targets.add_html(_target(formula, row, label, maths, targets))
                opening = f'<span class="gd-equation" id="{escape(label)}">{mark}{opening}'
                closing += f"</span>{mark}"

    def finish(html: str, reading: str) -> tuple[str, str]:
        if mentions:
            html, reading = (
                _STAND_INS.sub(lambda found: mentions[int(found[1])], text)
                for text in (html, reading)
            )
        # MathJax's users write $\eqref{name}$.
        if _COMMAND.fullmatch(formula.tex.strip()):
            html = MENTIONS.sub(rf"<{TAG}>\g<0></{TAG}>", mentions[0])
        return opening + html + closing, reading

    formula.rewritten, formula.finish = tex, finish


def _target(formula: Formula, row: Row, label: str, maths: Maths, targets: Targets) -> Target:
    number = escape(row.number)
    if "\\" in number or "$" in number:
        number = maths.as_text(rf"\(\text{{{row.number}}}\)", formula.line)
    return Target(
        "eq",
        label,
        number,
        is_qualified=bool(targets.prefix) and not row.is_tagged,
        is_made=formula.is_made,
        may_repeat=label != formula.found.label,
    )
