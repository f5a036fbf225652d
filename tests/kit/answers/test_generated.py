"""Generated answers: right forms pass at every scale, and near misses never do."""

import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import gdviz as gd
from tests.marking import mark

X, Y = sympy.symbols("x y")
SIZES = st.builds(
    lambda digits, power: float(f"{digits}e{power}"),
    st.integers(-9999, 9999).filter(bool),
    st.integers(-40, 40),
)
TERMS = st.sampled_from([1, X, X**2, X * Y, 1 / X, sympy.exp(-X), sympy.sin(X), sympy.sqrt(X)])
few = settings(max_examples=40)


def outcome(typed, answer, **options):
    return mark(typed, gd.ask("?", answer, **options).key)["outcome"]


@given(st.lists(st.floats(-1e300, 1e300, allow_subnormal=False), min_size=1, max_size=3))
def test_an_answer_copied_from_the_page_is_correct(values):
    question = gd.ask("?", values, tolerance=0.005)
    assert mark(question.answer, question.key)["outcome"] == "correct"


@given(SIZES)
def test_three_digits_pass_at_every_scale_and_zero_does_not(value):
    assert outcome(f"{value:.3g}", value) == "correct"
    assert outcome("0", value) == outcome(repr(value * 1.006), value) == "wrong"


@given(SIZES, st.floats(1e-5, 1), st.sampled_from([None, 0.02, 0.5]))
def test_no_part_passes_for_another(centre, spread, tolerance):
    low, high = (float(f"{centre * (1 + side * spread):.9g}") for side in (-1, 1))
    assert outcome(f"{low}, {high}", [low, high], tolerance=tolerance) == "correct"
    for pair in [(high, low), (low, low), (high, high), (centre, centre)]:
        assert outcome(str(pair), [low, high], tolerance=tolerance) == "wrong"


@given(
    st.permutations([0, 1, 2]),
    st.sampled_from(["{}", "df/d{}", "∂f/∂{}", "f_{}(x, y, z)", "{}₁", "v{}"]),
    st.sampled_from([", ", ",", "; ", " and "]),
    st.sampled_from([[5, -7, 11], {"x": 5, "y": -7, "z": 11}]),
)
def test_names_decide_the_order(order, name, separator, answer):
    def typed(values):
        pairs = zip(order, values)
        return separator.join(f"{name.format('xyz'[at])} = {value}" for at, value in pairs)

    assert outcome(typed([5, -7, 11][at] for at in order), answer) == "correct"
    assert (outcome(typed([5, -7, 11]), answer) == "correct") == (order == [0, 1, 2])


@few
@given(st.dictionaries(TERMS, st.integers(1, 10**6), min_size=1, max_size=3), st.data())
def test_whole_numbers_in_a_formula_are_exact(terms, data):
    key = sum(size * term for term, size in terms.items()) * (X + 3)
    assert outcome(str(sympy.expand(key)), str(key)) == "correct"
    slip = data.draw(st.sampled_from(list(terms))) * (X + 3)
    assert outcome(str(sympy.expand(key + slip)), str(key)) == "wrong"


@few
@given(st.dictionaries(TERMS, st.integers(1, 600), min_size=1, max_size=3), st.integers(3, 6))
def test_a_decimal_passes_only_as_a_rounding(terms, digits):
    assume(all(size % 7 for size in terms.values()))
    key = " + ".join(f"({size}/7)*({term})" for term, size in terms.items()) + " + x^3"

    def typed(slip):
        sizes = [f"{size / 7:.{digits - 1}e}".split("e") for size in terms.values()]
        sizes[0][0] = f"{float(sizes[0][0]) + slip * 10 ** (1 - digits):.{digits - 1}f}"
        return " + ".join(f"{a}e{b}*({term})" for (a, b), term in zip(sizes, terms)) + " + x^3"

    assert outcome(typed(0), key) == "correct"
    assert outcome(typed(2), key) == "wrong"


@few
@given(st.integers(-5000, 5000), st.sampled_from(["ln({})", "sqrt({})", "({})^1.5"]))
def test_an_answer_needs_a_value_wherever_the_key_has_one(shift, shape):
    half, whole = shape.format(f"x - ({shift})"), shape.format(f"|x - ({shift})|")
    assert outcome(whole, half) == "correct"
    assert outcome(half, whole) == "wrong"
