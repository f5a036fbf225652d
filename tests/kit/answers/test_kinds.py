"""Each kind of key: right forms pass and near misses do not, in Python and translated."""

import cmath
import json
import math

import numpy as np
import pytest
import sympy as sp

import gdviz as gd
from gdviz.kit.answers.huge import exactly
from gdviz.kit.answers.markers import MARKER
from gdviz.translate import evaluate, translate
from gdviz.widgets.natives import natives
from tests.marking import mark

x, y, t, w = sp.symbols("x y t w")
p, q = sp.symbols("p q", positive=True)
n = sp.Symbol("n", integer=True, positive=True)
k = sp.Symbol("k", integer=True)
A = [[1, 2], [3, 4]]


def case(answer, right, wrong="", unread="", **options):
    """Each of the three is what may be typed, with two spaces and a bar between."""
    outcomes = {"correct": right, "wrong": wrong, "unread": unread}
    typed = {each: name for name, texts in outcomes.items() for each in texts.split("  | ") if each}
    return pytest.param(gd.ask("?", answer, **options).key, typed, id=right.split("  | ")[0])


# fmt: off
CASES = [
    case(0.05, "5 percent  | 5 per cent  | 5 Percent", "50 percent"),
    case(5, "5", unread="5 percent  | 5 Percent  | 5%"),
    case(100_000, "1,00,000  | 100 000", "10,00,000", "1,00,00  | 1,000,00"),
    case(120, "5!  | 6!/6", "4!", "5!!  | 2.5!"),
    case(2**64 - 1, "18446744073709551615  | 2^64 - 1  | 18,446,744,073,709,551,615  | 4^32-2/2",
         "18446744073709551616  | 2^64  | 1.8446744073709552e19  | 2^64 + 1"),
    case(10**20, "1e20  | 10^20  | 0.1e21  | sqrt(10^40)", "10^20 + 1"),
    case(math.factorial(20), "20!  | 21!/21", "20! - 1"),

    case(9.8, "9.8  | 9.8 m/s^2  | 9,8m/s²  | 9.8 m s^-2  | 9.8 ms⁻²  | 9.8 m/s/s  | 9.8 m/s2"
         "  | a = 9.8 m*s**-2.  | 9.8 metres per second squared  | 98e-1 m/s^(2)  | 49/5 m/sec^2",
         "9.8 m/s  | 9.8 km/s^2  | 9.8 M/S^2  | 9.8 ms  | 9.7 m/s^2  | 9.8 kg m/s^2  | 980%",
         "m/s^2", unit="m/s^2"),
    case(5, "5 Nm  | 5 N·m  | 5 m N  | 5 newton metres", "5 mN  | 5 nm  | 5 N/m", unit="N m"),
    case(4186.0, "4186 J/kg/K  | 4186 J/kgK  | 4186 J kg^-1 K^-1  | 4 186 J/(kg·K)",
         "4186 J K/kg  | 4.186 kJ/(kg K)", unit="J/(kg K)"),
    case(3, "3 mW  | 3 milliwatts", "3 MW  | 3 W  | 3 m W", unit="mW"),
    case(5, "5 ms  | 5 milliseconds", "5 m s  | 5 m·s  | 5 metre seconds", unit="ms"),
    case(5, "5 m·s  | 5 s m", "5 ms", unit="m s"),
    case(5, "5/ms  | 5 per millisecond", "5 m/s", unit="1/ms"),
    case(5, "5 m/s  | 5 m s⁻¹", "5 m s", unit="ms^-1"),
    case(5, "5 W/mK  | 5 W/m/K", "5 W m/K", unit="W/(m K)"),
    case(5, "5 kgms^-1  | 5 kg ms⁻¹", "5 kgm^-1  | 5 kg per millisecond", unit="kg m/s"),
    case(5, "5 Jmol^-1K^-1  | 5 J/molK", "5 Jmol K^-1", unit="J/(mol K)"),
    case(5, "5 kg/ms", "5 kg per millisecond", unit="kg/(m s)"),
    case(5, "5 mA h", "5 m A h", unit="mAh"),
    case(25, "25  | 25%  | 25 percent", "0.25", unit="%"),
    case(30, "30°  | 30 deg  | 30 degrees", "30 rad  | 30 °C", unit="°"),
    case(-5, "-5 °C  | −5℃  | -5 degrees Celsius  | -5 degC", "-5 K  | -5 °F", unit="°C"),
    case(2 * math.pi, "2 pi rad  | 2π rad  | 6.28 radians  | 2pi", "360°", unit="rad"),
    case(3, "3 min  | 3 minutes  | sqrt(9) min", "3 sec  | 3 m", unit="min"),
    case(3, "3 eV  | 3e0 eV", "3 keV  | 3 J", unit="eV"),
    case(5, "5/s  | 5 1/s  | 5 s^-1  | 5 per second  | 10/2", "5 m/s  | 5 s", unit="1/s"),
    case(2, "2 um  | 2 µm  | 2 micrometres", "2 mm", unit="μm"),
    case(12, "12 steps  | 12 Step", "12 epochs", unit="steps"),
    case(5.5, "£5.50  | 5.5 £", "5.5 €", unit="£"),
    case([3, 4], "(3, 4) m/s  | 3 m/s, 4 m/s  | x = 3 m/s and y = 4 m/s  | (3 m/s, 4 m/s)",
         "3 m/s, 4 km/h", unit="m/s"),
    case(gd.between(1, 2), "1.5 m  | 1 m < x < 2 m  | 1 to 2 m", "1.5 cm", unit="m"),
    case("2t", "2t m/s  | t + t", "3t m/s", unit="m/s"),

    case(3 - 2j, "3.61∠-33.7°  | 3.61∠-0.588  | 3.61∠-33.7 degree  | 3.61∠-33.7 deg  | "
         "3.61 cis(-33.7 degrees)",
         "3.61∠33.7", "3.61∠-33.7  | 3.61 cis(-33.7)  | 3.61(cos 33.7 - i sin(33.7))"),

    case(gd.unordered([1, 3]), "3, 1  | 1,3  | {3, 1}  | 3 1  | x = 3 or x = 1  | λ = 3; 1  | 2 ± 1"
         "  | λ1 = 3, λ2 = 1  | x ∈ {1, 3}  | x = 2 +/- 1  | 3 and 1  | x=3,x=1",
         "1  | 1, 1  | 3, 3  | 1, 3, 3  | 1, 3, 5  | -1, -3  | 1, 3.01", "one, three"),
    case(gd.unordered([2, 2, 5]), "2, 5, 2", "2, 5  | 2, 5, 5"),
    case(gd.unordered([2]), "2  | x = 2  | {2}", "x = 1, x = 2  | x = 1 or x = 2  | ±2  | x=1 x=2"),
    case({0.5, -1.25}, "-1,25; 0,5  | 1/2, -5/4", "0.5, 1.25"),
    case(gd.unordered([1.0, 1.004]), "1.004, 1", "1, 1  | 1.002, 1.002"),
    case(gd.unordered(sp.solve(x**2 - x - 1)), "(1 ± sqrt(5))/2  | 1.618, -0.618", "1.618, 0.618"),
    case(gd.unordered(np.roots([1, -2, 5])), "1 ± 2i  | 1 - 2i, 1 + 2i  | 1+-2j",
         "1 + 2i, 1 + 2i  | 1, 2"),
    case(gd.unordered([(0, 0), (1, -1)]),
         "(1, -1), (0, 0)  | {(0,0), (1,-1)}  | (1; -1) and (0; 0)",
         "(0, 0), (-1, 1)  | (0, 0)  | (0, 1), (0, -1)"),
    case(gd.unordered([(1, 0), (-1, 0)]), "(±1, 0)", "(0, ±1)"),
    case(gd.unordered(["x", "e^t", 1]), "exp(t), 1, x", "x, x, 1  | x, e^x, 1"),

    case(gd.multiple_of([1, 1]), "(2, 2)  | -1, -1  | (0.707, 0.707)  | 1/sqrt(2) (1, 1)  | [3; 3]"
         "  | (1e-200, 1e-200)  | (1e200, 1e200)  | v = (1, 1)^T  | (1, 1)/√2  | -[1 1]",
         "(0, 0)  | (1, -1)  | (1, 1.01)  | (1000, 1001)  | (1, 0)  | (1e-200, 2e-200)", "1"),
    case(gd.multiple_of([1, 0, -2]), "(0.447, 0, -0.894)  | (-1/2, 0, 1)",
         "(1, 0.001, -2)  | (1, 1e-9, -2)  | (0.45, 0, -0.89)  | (1, 0, 2)"),
    case(gd.multiple_of(np.linalg.eigh([[0, 1], [1, 1]])[1][:, 1]),
         "(1, 1.618)  | (2, 1 + sqrt(5))",
         "(1, 1.6)  | (1.618, 1)"),
    case(gd.multiple_of([1, 1e-9]), "(1e9, 1)", "(1, 0)  | (1, 2e-9)"),
    case(gd.multiple_of([1, 1j]), "(i, -1)  | (1 + i, -1 + i)  | (2, 2i)",
         "(1, -i)  | (i, 1)  | (1, 1)"),
    case(gd.multiple_of([1, 2]), "(10, 20.05)", "(10, 21)", within=0.01),

    case(A, "[1 2; 3 4]  | [[1, 2], [3, 4]]  | [1, 2; 3, 4]  | 1 2; 3 4  | ((1,2),(3,4))"
         "  | [1,2;3,4]"
         "  | [[1 2] [3 4]]  | [1 2][3 4]  | A = [1 3; 2 4]^T  | {{1,2},{3,4}}  | 1/2 [2 4; 6 8]"
         r"  | [2 4; 6 8]/2  | -[[-1,-2],[-3,-4]]  | \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}"
         "  | (1/2)*[[2, 4], [6, 8]]  | [[1,2];[3,4]]  | [1 2; 3 4;]",
         "[1 3; 2 4]  | [1 2; 3 4]^T  | [1 2; 3 4]'  | [1 2; 3 4.01]  | [1 2 0; 3 4 0]"
         "  | [1 2]  | 2[1 2; 3 4]",
         "[1 2; 3]  | 1, 2, 3, 4  | []  | [1 2; 3 x]  | [1 2; 3 4]^-1  | [1 2; 3 4] + [1 0; 0 1]"),
    case(np.linalg.inv(A), "[-2 1; 1.5 -0.5]  | -1/2 [4 -2; -3 1]  | [-2 1; 1,5 -0,5]",
         "[-2 1; 1.5 0.5]"),
    case(np.linalg.inv(A) @ A, "[1 0; 0 1]", "[1 0.001; 0 1]"),
    case([[1, 2, 3], [4, 5, 6]], "[1 2 3; 4 5 6]  | [1 4; 2 5; 3 6]^T", "[1 2; 3 4; 5 6]"),
    case([[100, 200], [1, 500]], "[100 200; 1 500]  | [100,200;1,500]", "[100 200; 500 1]"),
    case(sp.Matrix([1, 2]), "(1, 2)  | [1; 2]  | [[1], [2]]", "(2, 1)"),
    case(sp.Matrix([x * y, x + y]).jacobian([x, y]), "[y x; 1 1]  | [[y, x], [1, 1]]",
         "[x y; 1 1]  | [y x; x 1]"),
    case(sp.rot_axis3(t)[:2, :2], "[cos(t) sin(t); -sin(t) cos(t)]"
         "  | [cos t, sin t; -sin t, cos t]",
         "[cos(t) -sin(t); sin(t) cos(t)]"),
    case([[0, -1j], [1j, 0]], "[0 -i; i 0]  | i[0 -1; 1 0]", "[0 i; -i 0]"),

    case(3 - 2j, "3 - 2i  | -2j + 3  | 3 - j2  | z = 3-2*I  | 13/(3 + 2i)  | 3 - sqrt(-4)"
         "  | 3,0 - 2,0i"
         "  | 3.61e^(-0.588i)  | 3.606∠-33.7°  | sqrt(5 - 12i)  | sqrt(13) cis(-atan(2/3))",
         "3 + 2i  | 3  | -2 + 3i  | 3 - 2.02i  | 3.61e^(0.588i)  | 3 + sqrt(-4)",
         "3 - 2k  | 1/0 + i"),
    case(100 + 0.1j, "100 + 0.1i", "100  | 100 - 0.1i  | 100.0 + 0.2i"),
    case(cmath.exp(1j * math.pi), "-1  | e^(i pi)  | i^2  | -1 + 0i  | 1∠180°", "1  | -1 + 0.001i"),
    case(1j, "i  | sqrt(-1)  | sqrt((-i)^2)  | ln(-1)/pi  | (-1)^(1/2)  | e^(1.571i)", "-i  | 1"),
    case(1e-20j, "1e-20 i", "0  | 1e-20"),
    case(0j, "0  | 1 + e^(iπ)", "1e-9i"),
    case(3 - 2j, "3.05 - 2.05i", "3.08 - 2.08i", within=0.1),

    case(gd.antiderivative("sin x"),
         "sin x  | sin(x) + C  | sin x + c  | 7 + sin x  | K - cos(x + pi/2)"
         "  | F(x) = sin x + constant  | 2sin(x/2)cos(x/2) + C1  | sin x + 1000000",
         "cos x + C  | -sin x  | C sin x  | sin x + Cx  | sin(x + C)  | sin x + x/10^6"
         "  | sin x + sign(x)  | C"),
    case(gd.antiderivative("ln|x|"), "ln|2x| + C  | ln(x^2)/2  | ln|Cx|", "ln x + C  | 1/x"),
    case(gd.antiderivative("ln x"), "ln|x|  | ln(Cx)", "ln(x + 1)"),
    case(gd.antiderivative("sin(x)^2/2"), "-cos(x)^2/2  | -cos(2x)/4 + C", "cos(2x)/4"),
    case(gd.antiderivative("x^3/3"), "0.333x^3 + 0.5", "0.33x^3  | x^3"),
    case(gd.antiderivative("x^2/2 + ax"), "(x + a)^2/2", "x^2/2 + a  | x^2/2 + x"),
    case(gd.antiderivative("e^(kt)/k"), "exp(kt)/k + C  | (e^(kt) - 1)/k",
         "e^(kt)  | e^(kt)/k + t"),
    case(gd.antiderivative("asin(x - 100)"), "-acos(x - 100)", "acos(x - 100)"),
    case(gd.antiderivative("atan x"), "-arccot x", "-atan(1/x)"),
    case(gd.antiderivative("atan x"), "-atan(1/x)", where={"x": (0, math.inf)}),
    case(gd.antiderivative(sp.integrate(sp.exp(-x**2))), "sqrt(pi) erf(x)/2 + C", "erf(x)"),

    case("1 - tanh(x)^2", "sech(x)^2  | sech²x  | 1/cosh(x)^2", "csch(x)^2  | sech(x)  | sec(x)^2"),
    case("ln(x + sqrt(x^2 + 1))", "asinh x  | arsinh(x)  | arcsinh(x)", "acosh x", "sinh^-1(x)"),
    case("a cosh(x/a)", "a*cosh(x/a)", unread="acosh(x/a)"),
    case("2(-1)^(n+1)/n", "-2(-1)^n/n  | 2(-1)^(n-1)/n  | -2cos(n pi)/n  | 2/(n (-1)^(n+1))",
         "2(-1)^n/n  | 2/n  | -2/n  | 2(-1)^(n+1)/n^2  | 2(-1)^(n+1)/(n+1)"),
    case("(-1)^n x^(2n+1)/(2n+1)!", "x(-x^2)^n/((2n+1)(2n)!)",
         "(-1)^n x^(2n+1)/(2n)!  | (-1)^n |x|^(2n+1)/(2n+1)!"),
    case("n!/(k!(n-k)!)", "n(n-1)!/((n-k)!k!)", "n!/k!"),
    case("ceil(n/2)", "floor((n+1)/2)", "floor(n/2)  | n/2", where={"n": range(1, 20)}),
    case("0", "0", "1"),
    case("cos(n pi)", "(-1)^n", "1  | -(-1)^n", where={"n": range(1, 20)}),
    case("n", "n", "min(n, 18)  | max(n, 2)", where={"n": range(1, 20)}),
    case("n", "|n|", "min(n, 900)", where={"n": range(1, 1000)}),
    case("x", "sqrt(x^2)  | sqrt(x)^2  | asin(sin x)",
         "x^2  | min(x, 0.99)  | max(x, 0.001)", where={"x": (0, 1)}),
    case("x^n/n", "e^(n ln x)/n", "x/n", where={"n": range(1, 20), "x": (0, 1)}),
    case("a + b", "max(a, b) + ab", "max(a, b)", where={"a": {0, 1}, "b": {0, 1}}),
    case("1/(1-x)", "1/|1-x|", "1 + x + x^2", where={"x": (-1e-3, 1e-3)}),

    case(sp.diff(sp.tan(x) * sp.exp(x), x), "e^x (sec(x)^2 + tan x)", "e^x sec(x)^2"),
    case(sp.sqrt(p * q), "sqrt(p) sqrt(q)", "pq"),
    case(sp.sqrt(x * y), "sqrt(xy)", "sqrt(x) sqrt(y)"),
    case(n * (n - 1) / 2, "n(n-1)/2  | (n+1)!/(2(n-1)!) - n", "n(n+1)/2"),
    case(sp.sqrt(2) / 2, "0.707  | 1/√2", "0.7"),
    case(sp.exp(-40), "4.25e-18", "0"),
    case(sp.sin(1)**2 + sp.cos(1)**2 - 1, "0", "1e-9"),
    case(sp.Integer(315), "315", "314"),
    case(sp.Symbol("lamda") * sp.Symbol(r"\alpha_{1}") + sp.E, "λ α₁ + e"
         "  | lambda*alpha_1 + exp(1)", "λ α₁"),
    case(1 / (1 + sp.I * w), "(1 - jw)/(1 + w^2)  | 1/(1 + iw)", "1/(1 - iw)  | 1/(1 + w^2)"),
    case(sp.exp(sp.I * x) / 3, "(cos x + i sin x)/3  | 0.333 e^(ix)",
         "e^(-ix)/3  | cos(x)/3  | 0.33e^(ix)"),
    case(sp.dsolve(sp.Function("y")(x).diff(x) - sp.Function("y")(x)), "y = C1 e^x", "e^x"),
    case(sp.Interval.Lopen(0, 1), "0 < x <= 1", "[0, 1]"),
    case(sp.solve([x + y - 3, x - y - 1]), "y = 1, x = 2", "1, 2"),

    case("-2cos(n pi)/n", "2(-1)^(n+1)/n  | -2cos(πn)/n", "2(-1)^n/n  | 2/n"),
    case(sp.cos(sp.Symbol("k", positive=True) * sp.pi), "(-1)^k", "1  | -1^k"),
    case("sin(k pi)/k + cos(k pi)", "cos(kπ) + sin(kπ)/k", "cos(k pi)"),
    case("cos(x pi)", "cos(-πx)", "(-1)^x"),
    case(sp.Piecewise((-2 * (-1)**k / k, sp.Ne(k, 0)), (0, True)) / 2, "(-1)^(k+1)/k", "(-1)^k/k"),
    case(sp.Piecewise((sp.sin(w) / w, (w > -sp.oo) & (w < sp.oo) & sp.Ne(w, 0)), (1, True)),
         "sin(w)/w", "1"),
    case(sp.sin(2 * t) * sp.Heaviside(t) / 2, "sin(2t)/2  | sin t cos t", "sin 2t"),
    case(gd.antiderivative(-sp.log(x - 1)), "-ln|1-x| + C  | -ln(1-x)  | -ln(x-1)",
         "ln|1-x|  | -ln(1+x)  | -ln(-x)  | sqrt(-1-x^2)"),
    case(gd.antiderivative(sp.log(sp.sin(x) + 1) / 2 - sp.log(sp.sin(x) - 1) / 2),
         "ln|sec x + tan x| + C  | atanh(sin x)", "ln|sec x|"),
    case(gd.antiderivative(x * sp.log(x) - x), "x ln x - x + C", "x ln(-x) - x"),
    case(gd.unordered(np.roots([1, -3, 3, -1])), "1, 1, 1", "1  | 1, 1, -1"),
    case(gd.unordered(np.roots([1, -6, 9])), "3, 3", "3"),
    case(gd.unordered(np.roots([1, 0, 2, 0, 1])), "±i, ±i", "±i"),
    case(gd.unordered([1 + 0.001j, 1 - 0.001j]), "1 ± 0.001i", "1, 1"),
    case(cmath.rect(2, math.pi / 6), "2(cos 30° + i sin 30°)  | 2e^j30°  | 2∠30 °  | 2∠(10+20)°",
         "2(cos 60° + i sin 60°)  | 2(cos 60 + i sin 60)", "2(cos 30 + i sin 30)"),
    case([["cos t", "-sin t"], ["sin t", "cos t"]], "[cos(t) -sin(t); sin(t) cos(t)]",
         "[cos t, sin t, 1; 0, 0, 1]", "[cos t -sin t; sin t cos t]"),
    case(-math.log10(1.8e-5), "-log10(1.8e-5)", "-ln(1.8e-5)", "-log(1.8e-5)"),
]
# fmt: on


@pytest.mark.parametrize(("key", "typed"), CASES)
def test_right_forms_pass_and_near_misses_do_not(key, typed):
    key = json.loads(json.dumps(key, allow_nan=False))
    marks = {text: mark(text, key) for text in typed}
    assert {text: each for text, each in marks.items() if each["outcome"] != typed[text]} == {}


def test_a_case_that_fills_no_hole_is_not_dropped():
    with pytest.raises(ValueError, match="Piecewise"):
        gd.ask("?", sp.Piecewise((0, sp.Ne(k, 1)), (sp.pi, True)))


def test_a_check_is_given_real_variables():
    assert gd.ask("?", x**2, check=lambda u: u.diff(x) == 2 * x).judge.passes("|x|^2 + 1")


@pytest.mark.parametrize("typed", ["(1e30 - 1 - 1e30)!", "(1e30 + 1e4 - 1e30)!"])
def test_a_factorial_that_only_rounding_keeps_small_is_not_worked_out(typed):
    assert exactly(typed) is None


def test_the_page_marks_and_previews_them_as_python_does():
    def outcomes(texts, key):
        return [MARKER.mark(text, key)["outcome"] for text in texts], MARKER.preview(texts[0], key)

    cases = [each.values for each in CASES]
    asked = json.dumps([(list(typed), key) for key, typed in cases])
    program = translate({"outcomes": outcomes}, natives(), compact=True)
    replies = evaluate(f"((f) => {asked}.map((it) => f(...it)))({program}.outcomes)")
    for (key, typed), (marks, preview) in zip(cases, replies, strict=True):
        assert dict(zip(typed, marks)) == typed
        assert preview == MARKER.preview(next(iter(typed)), key) != ""
