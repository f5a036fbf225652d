"""Generated keys of each kind, with SymPy to say what is the same and what is not."""

import sympy as sp
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import gdviz as gd
from tests.marking import mark

x, n = sp.symbols("x n")
SMALL = st.integers(-6, 6)
NONZERO = SMALL.filter(bool)
FUNCTIONS = [sp.sin, sp.cosh, sp.tanh, sp.sech, sp.asinh, sp.atan, sp.exp, sp.erf, sp.cot]
TERMS = st.builds(
    lambda size, power, function, rate: size * x**power * function(rate * x),
    NONZERO,
    st.integers(0, 2),
    st.sampled_from(FUNCTIONS),
    st.integers(1, 3),
)
GAUSSIAN = st.builds(lambda a, b: a + b * sp.I, SMALL, NONZERO)
MATRICES = st.lists(SMALL, min_size=9, max_size=9).map(lambda entries: sp.Matrix(3, 3, entries))
few = settings(max_examples=8)


def passes(typed, answer):
    outcome = mark(str(typed), gd.ask("?", answer).key)["outcome"]
    assert outcome != "unread", typed
    return outcome == "correct"


@few
@given(TERMS, TERMS)
def test_a_derivative_passes_however_it_is_arranged(u, v):
    key = sp.diff(u * v, x)
    assume(key.has(x))
    assert passes(f"({u.diff(x)})*({v}) + ({u})*({v.diff(x)})", key)
    assert not passes(u.diff(x) * v.diff(x), key) or sp.expand(u.diff(x) * v.diff(x) - key) == 0


@few
@given(TERMS, SMALL, TERMS)
def test_an_antiderivative_may_differ_by_a_constant_and_nothing_else(key, constant, slip):
    assert passes(f"{key + constant} + C", gd.antiderivative(key))
    assert not passes(f"{key + slip / 1000} + C", gd.antiderivative(key))


@few
@given(st.lists(GAUSSIAN | SMALL, min_size=2, max_size=4), st.data())
def test_roots_pass_in_any_order_and_only_all_of_them(roots, data):
    key = gd.unordered([*roots, sp.I])
    typed = [str(root) for root in data.draw(st.permutations([*roots, sp.I]))]
    assert passes(", ".join(typed), key)
    assert not passes(", ".join(typed[1:]), key)
    assert not passes(", ".join([typed[0] + " + 1/10", *typed[1:]]), key)


@few
@given(GAUSSIAN, GAUSSIAN, st.integers(1, 4))
def test_complex_working_takes_the_principal_branch(u, v, power):
    for value in [u**power / v, sp.sqrt(u), sp.log(u), u ** sp.Rational(1, 3), sp.cos(u / v)]:
        key = complex(value.evalf())
        assert passes(value, key)
        assert passes(f"{key.real:.3g} + {key.imag:.3g}i", key)
        assert passes(f"{key.real} - {key.imag}i", key) == (abs(key.imag) < 1e-12)


@few
@given(st.lists(SMALL, min_size=6, max_size=6), NONZERO, st.integers(-100, 100))
def test_a_vector_passes_exactly_when_it_is_parallel(entries, factor, power):
    key, other = sp.Matrix(entries[:3]), sp.Matrix(entries[3:])
    assume(any(key))
    assert passes(", ".join(f"{entry * factor}e{power}" for entry in key), gd.multiple_of(key))
    assert passes(tuple(key.normalized().evalf(3)), gd.multiple_of(key))
    for near in [other, 1000 * key + other]:
        is_parallel = any(near) and not any(key.cross(near))
        assert passes(tuple(near), gd.multiple_of(key)) == is_parallel


@few
@given(MATRICES)
def test_an_inverse_passes_with_its_factor_outside(matrix):
    assume(matrix.det())
    key = matrix.inv()
    assert passes(f"1/({matrix.det()}) * {matrix.adjugate().tolist()}", key)
    assert passes(key.evalf(6).tolist(), key)
    assert passes(key.T.tolist(), key) == key.is_symmetric()


@few
@given(NONZERO, st.integers(0, 3), st.integers(1, 3))
def test_a_series_is_compared_at_whole_numbers(size, shift, power):
    key = size * (-1) ** (n + shift) * x**n / sp.factorial(n) / n**power
    assert passes(f"{size * (-1) ** shift} (-x)^n/((n - 1)! n^{power + 1})", key)
    assert not passes(key.subs(n, n + 1), key)
    assert not passes(key * (-1) ** n, key)
