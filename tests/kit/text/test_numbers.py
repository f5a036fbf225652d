import json
import math
from decimal import ROUND_HALF_UP, Context, Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdviz.kit.formulas.typed import read_number
from gdviz.kit.text.numbers import number, number_tex
from gdviz.translate import evaluate, translate
from tests.portable import close, refusal


@pytest.fixture
def cases(shared):
    return json.loads((shared / "cases" / "numbers.json").read_text("utf-8"))["cases"]


@pytest.mark.portable
def test_reference_cases(cases):
    for case in cases:
        assert number(case["value"], case.get("digits", 6)) == case["text"]


@pytest.mark.portable
def test_powers_of_ten_begin_where_the_rounded_value_crosses_a_bound():
    assert number([1e-5, 9.9e-6, 9.9999999e-6]) == "(0.00001, 9.9×10⁻⁶, 0.00001)"
    assert number([999999000, 999999999.7, -2.5e300]) == "(999999000, 1×10⁹, −2.5×10³⁰⁰)"
    assert number(5e-324) == "5×10⁻³²⁴"


@pytest.mark.portable
def test_fixed_decimals_keep_their_zeros_and_never_show_minus_zero():
    values = [0, 0.5, -0.001, 0.005, 9.999, 1e-9, 1e20]
    assert number(values, decimals=2) == "(0.00, 0.50, 0.00, 0.01, 10.00, 0.00, 1×10²⁰)"
    assert number([0.5, -2.5, 0.04], decimals=0) == "(1, −3, 0)"
    assert number(999999999.999, decimals=2) == "1×10⁹"


@pytest.mark.portable
def test_arrays_and_values_that_are_not_finite():
    assert number(np.array([[1, 2], [3, 4.5]])) == "((1, 2), (3, 4.5))"
    assert number([math.inf, -math.inf, math.nan]) == "(∞, −∞, undefined)"
    assert "digits" in refusal(lambda: number(1, digits=0))
    assert "digits" in refusal(lambda: number(1.234, digits=2.5))
    assert "decimals" in refusal(lambda: number(1, decimals=-1))


@pytest.mark.portable
def test_tex():
    expected = "(-1.5 \\times 10^{-9}, -\\infty, \\text{undefined})"
    assert number_tex([-1.5e-9, -math.inf, math.nan]) == expected


def test_numpy_scalars():
    assert number([np.int64(3), np.float32(0.5), np.array(2.0), True]) == "(3, 0.5, 2, 1)"


FLOATS = st.floats(allow_nan=False, allow_infinity=False) | st.integers(-(10**7), 10**7).map(
    lambda n: n / 2000
)


@given(FLOATS, st.integers(1, 17))
def test_rounds_as_decimal_arithmetic_does(value, digits):
    plain = str.maketrans("−⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "-0123456789-")
    written = Decimal(number(value, digits).replace("×10", "e").translate(plain))
    assert written == Context(digits, ROUND_HALF_UP).plus(Decimal(repr(value)))


def test_the_browser_writes_the_same_text():
    random = np.random.default_rng(0)
    values = (random.normal(size=500) * 10.0 ** random.integers(-25, 25, 500)).tolist()

    def written():
        return [number(values), number(values, 17), number(values, decimals=3)]

    assert evaluate(translate({"run": written}) + ".run()") == written()


@pytest.mark.portable
def test_typed_numbers():
    typed = ["2/11", "0,25", " −1.2 ", "25%", "12,5 %", "1e-3", "sqrt(2)", "x = 3", "0,125", "½"]
    values = [2 / 11, 0.25, -1.2, 0.25, 0.125, 0.001, 2**0.5, 3, 0.125, 0.5]
    assert close([read_number(text) for text in typed], values)
    typed = ["1.5×10⁻⁹", "max(1,2)", "1234,567", "1,5e3", "+.5", "1/2%"]
    assert close([read_number(text) for text in typed], [1.5e-9, 2, 1234.567, 1500, 0.5, 0.005])
    typed = ["1·5", "−0·05", "2·5%", "1·5e3", "2·10^3", "2 · 5"]
    assert close([read_number(text) for text in typed], [1.5, -0.05, 0.025, 1500, 2000, 10])


@pytest.mark.portable
def test_what_is_not_one_number_is_refused_in_one_line():
    assert "1000 or 1.000" in refusal(lambda: read_number("1,000"))
    for text in [
        "",
        "two",
        "x",
        "1/0",
        "1 2",
        "1, 2",
        "1,2,3",
        "1,23.5",
        "1,000 000",
        "0,000,000",
        "1e999",
        "%",
        "1½",
        "nan",
    ]:
        assert "\n" not in refusal(lambda text=text: read_number(text))


@given(st.integers(10**6, 10**14), st.sampled_from([",.", ".,", " ,", " .", "'."]), st.booleans())
def test_thousands_are_read_however_they_are_marked(whole, marks, halved):
    text = f"{whole:,}".replace(",", marks[0]) + (marks[1] + "5" if halved else "")
    assert read_number(text) == whole + halved / 2


@pytest.mark.portable
def test_x_as_the_times_of_a_power_of_ten():
    assert read_number("2x10^3") == read_number("2 x 10³") == 2000


def test_any_sequence_is_a_vector():
    assert number(pd.Series([1.5, 2], index=[7, 8])) == "(1.5, 2)"
    assert number(range(2)) == "(0, 1)"


def test_complex_numbers_and_huge_whole_numbers_lose_no_part():
    assert number(np.complex64(0.5 - 2j)) == "0.5 − 2i"
    assert number_tex(1e-7 + 2e10j) == r"1 \times 10^{-7} + 2 \times 10^{10}i"
    assert number(math.factorial(171)) == "1.24102×10³⁰⁹"
