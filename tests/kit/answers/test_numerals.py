"""Numbers as learners write them in answers."""

import pytest

from gdviz.kit.answers.numerals import read_answer_number
from gdviz.kit.formulas.typed import read_number
from tests.portable import close, refusal

NUMERALS = {
    1e6: ["1,000,000", "1 000 000", "1.000.000", "1'000'000", "1\u202f000\u202f000", "1_000_000"],
    1234.5: ["1,234.5", "1.234,5", "1 234,5", "1 234.5", "2 469/2", "1234 1/2"],
    31250: ["1,000,000/32", "1 000 000 / 32"],
    -2.5: ["-2 1/2", "−2½", "- 2 ½", "-2·5", "-250%", "-0·5*5", "-2·5e0", "-0,5·5"],
    1 / 3: ["33 1/3%", "33⅓ %"],
    -0.6: ["-,6", "-0·6", "-6·10^-1", "-1/5·3", "-6·0×10⁻¹", "0.2 - 0,8"],
}


@pytest.mark.portable
@pytest.mark.parametrize(("value", "spellings"), NUMERALS.items())
def test_numerals_of_many_countries(value, spellings):
    for text in spellings:
        assert close(read_answer_number(text), value), text


@pytest.mark.portable
def test_words_and_units_get_no_advice_about_formulas():
    for text in ["15 steps", "15 sec", "2 m", "α > 1/8", "30°", "£5", "about 3", "9.8 m/s^2"]:
        assert "just the number" in refusal(lambda text=text: read_answer_number(text)), text
    assert "just the number" in refusal(lambda: read_number("5 percent"))  # as in a lab's box
    assert "did you mean sqrt" in refusal(lambda: read_answer_number("sqr(2)"))
    assert "ambiguous" in refusal(lambda: read_answer_number("1/2pi"))
    assert "character 15" in refusal(lambda: read_answer_number("  1,000,000 + )"))
    for text in ["3 4/3", "1.5½", "2 * 3 1/3"]:
        assert "operator is missing" in refusal(lambda text=text: read_answer_number(text)), text
