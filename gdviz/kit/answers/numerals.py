"""A number in an answer, which may be written as on paper: 3 1/3, 2½.

A lab's boxes do without these, since all that they can read weighs on every lab.
"""

from gdviz.kit.formulas.raised import SIGNS
from gdviz.kit.formulas.scanner import FRACTIONS
from gdviz.kit.formulas.typed import read_number
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import DIGITS


def read_answer_number(text: str) -> float:
    """Read what `read_number` does, and mixed fractions."""
    return read_number(from_paper(text))


def with_percent_signs(text: str) -> str:
    """Write "percent", in any case, as its sign."""
    for word in [say("percent"), say("per cent")]:
        for spelling in [word, word[0].upper() + word[1:], word.upper()]:
            text = text.replace(" " + spelling, "%").replace(spelling, "%")
    return text


def from_paper(text: str) -> str:
    """Return a number as `read_number` takes it."""
    body = with_percent_signs(text).replace("X10", "x10").replace("X 10", "x 10").rstrip()
    percent = "%" if body.endswith("%") else ""
    return _unmixed(body[: len(body) - len(percent)]) + percent


def _unmixed(text: str) -> str:
    r"""Write −3 1/3, −3⅓ or −3\frac{1}{3} as −(3+1/3)."""
    unsigned = text.lstrip(SIGNS)
    sign = text[: len(text) - len(unsigned)]
    for glyph, fraction in FRACTIONS.items():
        unsigned = unsigned.replace(glyph, " " + fraction)
    for tex, plain in [("\\frac{", " "), ("}{", "/"), ("}", "")]:
        unsigned = unsigned.replace(tex, plain)
    words = unsigned.replace("/", " / ").split()
    if len(words) != 4 or words[2] != "/" or (words[0] + words[1] + words[3]).strip(DIGITS):
        return text
    is_proper = words[1][0] != "0" and float(words[1]) < float(words[3])  # unlike 1 500/3
    return sign + "(" + words[0] + "+" + "".join(words[1:]) + ")" if is_proper else text
