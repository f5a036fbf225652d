"""Brackets round a value in maths."""

import pytest

from gdviz.lesson.values import as_operand

SMALL = r"1.5 \times 10^{-7}"


@pytest.mark.parametrize(
    ("context", "tex"),
    [
        *[
            (f"{left} @", "-2")
            for left in ("1 -", "1 +", r"1 \cdot", r"3\times\,", "2", "x", "(a)")
        ],
        (r"\alpha @", "-2"),
        (r"\eta_k@", "-2"),
        (r"\frac{1}{2} @", "-2"),
        (r"\sin @", "-2"),
        ("$-@", "-2"),
        ("$@^2", "-2"),
        ("$@^2", SMALL),
        ("$1/@", SMALL),
        ("$2 @", "3"),
        ("${2} @", "3"),
        ("$@ x", "a + b"),
        ("$1 - @", "a + b"),
        ("$@^2", "2 x"),
    ],
)
def test_brackets_keep_the_meaning(context, tex):
    assert as_operand(tex, *context.split("@")) == rf"{{\left({tex}\right)}}"


@pytest.mark.parametrize(
    ("context", "tex"),
    [
        *[(f"{left}@$", "-2") for left in ("Is $", "x = ", r"x \approx ", "f(", "(1, ", "a & ")],
        (r"\frac{@}{2}", "-2"),
        (r"\text{ and } @", "-2"),
        (r"\begin{pmatrix} @ \\", "-2"),
        (r"1 \\ @", "-2"),
        (r"\left\{ @", "-2"),
        (r"\[ @", "-2"),
        (r"x \le @", "-2"),
        (r"x, \quad @", "-2"),
        ("e^@", "-2"),
        ("$@ x", "-2"),
        ("$1 - @^2", "2"),
        ("$1 - @", SMALL),
        ("$1 + @$", "a + b"),
        ("$2 @", "(1, -2)"),
    ],
)
def test_no_brackets_where_none_are_needed(context, tex):
    assert as_operand(tex, *context.split("@")) == f"{{{tex}}}"
