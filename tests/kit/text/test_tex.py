"""Maths in a figure's text."""

import pytest

from gdviz.kit.text.tex import spoken, typeset
from tests.portable import refusal

pytestmark = pytest.mark.portable


def test_maths_is_shown_as_its_characters_and_prices_as_typed():
    for words, shown in [
        (r"$\alpha \le \lambda_{\max}$", "α≤λmax"),
        (r"Speed $\|\nabla f(x)\|^2$ (m/s)", "Speed ‖∇f(x)‖2 (m/s)"),
        (r"$\frac{a+b}{2c} - \frac12 + \frac{dy}{dx}$", "(a+b)/(2c)−1/2+dy/dx"),
        (r"$\sqrt{x} \in \mathbb{R}, \sqrt{2\pi}$", "√x∈ℝ,√(2π)"),
        (r"$\left(\hat\theta\right)\text{ at rest}$", "(θ\u0302) at rest"),
        (r"\$5 for $x$", "$5 for x"),
        ("$x^{$ $}_$", "x "),
    ]:
        assert spoken(words).replace("\u2009", "") == shown
    for words in [
        "From $5 to $8",
        "Cost ($) and tax ($)",
        "$5-$8",
        "$/kg or $/lb",
        "$",
        "$$",
        "a_b",
    ]:
        assert typeset(words) == words


def test_scripts_are_small_and_the_text_returns_to_its_line():
    height, heights = 0.0, {}
    for piece in typeset("$x_1 e^{a^b}$ end").split("<tspan")[1:]:
        size, drop = [
            float(piece.split(name)[1].split("em")[0]) if name in piece else usual
            for name, usual in [('font-size="', 1), ('dy="', 0)]
        ]
        height -= size * drop
        heights[piece.split(">")[1].split("<")[0]] = height
        assert ("italic" in piece) == (piece.split(">")[1][0] in "xeab")
    assert heights["1"] < -0.15 and 0.3 < heights["a"] < heights["b"]
    assert abs(heights["e"]) < 0.01 and abs(heights[" end"]) < 0.02


def test_maths_stays_text_and_what_cannot_be_set_is_named():
    assert "<b" not in typeset(r"<b> $<b \text{<b>} \<b$")
    assert "\\begin" in refusal(lambda: typeset(r"$\begin{matrix}$"))
