"""SymPy's objects as gdviz's, and back. SymPy is used only where the author has imported it."""

import operator
import re
import sys
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from gdviz.kit.answers.complexes import units_beside
from gdviz.kit.answers.keys import Domain
from gdviz.kit.formulas import Formula, formula
from gdviz.kit.formulas.graph import Graph
from gdviz.kit.formulas.names import function_names, is_name
from gdviz.kit.formulas.parser import parse
from gdviz.questions.intervals import between

#: SymPy's functions that a formula lacks or defines otherwise, in terms of those that it has.
_SPELT_OUT = {
    "Abs": "abs({0})",
    "ceiling": "ceil({0})",
    "acot": "atan(1/({0}))",
    "asec": "arcsec({0})",
    "acsc": "arccsc({0})",
    "acoth": "atanh(1/({0}))",
    "asech": "acosh(1/({0}))",
    "acsch": "asinh(1/({0}))",
    "atan2": "(2atan(({0})/(sqrt(({0})^2 + ({1})^2) + {1})))",
    "binomial": "(({0})!/(({1})!*({0} - ({1}))!))",
    "gamma": "(({0} - 1)!)",
    "erfc": "(1 - erf({0}))",
    "sinc": "(sin({0})/({0}))",
    "Heaviside": "((1 + sign({0}))/2)",
    "Mod": "({0} - ({1})*floor(({0})/({1})))",
}


@dataclass
class Expression:
    """A formula, the letter that is i in it if any is, and what was `assumed` of its symbols."""

    formula: Formula
    unit: str
    assumed: dict[str, Domain]


def is_symbolic(value: object) -> bool:
    """Say whether `value` is one of SymPy's expressions, sets or matrices."""
    sympy = sys.modules.get("sympy")
    return sympy is not None and isinstance(value, sympy.Basic | sympy.MatrixBase)


def from_sympy(value: Any) -> Any:
    """Return a number, an `Expression`, an interval, or a list or a set of SymPy's objects."""
    sympy = sys.modules["sympy"]
    if isinstance(value, sympy.MatrixBase | sympy.NDimArray):
        return value.tolist()
    if isinstance(value, sympy.FiniteSet | sympy.Tuple):
        return (set if value.is_FiniteSet else list)(value)
    if isinstance(value, sympy.Eq) and (value.lhs.is_Symbol or _is_unknown_function(value.lhs)):
        value = value.rhs  # as dsolve gives it
    elif isinstance(value, sympy.logic.boolalg.Boolean) and not value.is_Symbol:
        value = value.as_set() if len(value.free_symbols) == 1 else value
    if isinstance(value, sympy.Interval):
        return between(value.start, value.end, (not value.left_open, not value.right_open), True)
    value = value.as_expr() if isinstance(value, sympy.Poly) else value
    if not isinstance(value, sympy.Expr):
        raise ValueError(f"{value} is not one expression, interval, finite set or matrix")
    value = _from_time_zero(value.doit().replace(sympy.Piecewise, _general_case))
    return _expression(value) if value.free_symbols else _number(value)


def _general_case(*cases: Any) -> Any:
    """Return the usual branch of a `Piecewise` whose others only fill its holes, as at n = 0."""
    sympy = sys.modules["sympy"]
    whole = sympy.Piecewise(*cases)
    exceptions = whole.atoms(sympy.Eq, sympy.Ne)
    truths = {each: isinstance(each, sympy.Ne) for each in exceptions}
    truths |= {each: True for each in whole.atoms(sympy.Lt, sympy.Gt) if _is_finiteness(each)}
    usual = whole.xreplace(truths)
    holes = [hole for each in exceptions for hole in sympy.solve(each.lhs - each.rhs, dict=True)]
    are_holes = all(usual.subs(hole).has(sympy.nan, sympy.zoo) for hole in holes)
    return usual if holes and are_holes else whole


def _is_finiteness(condition: Any) -> bool:
    infinity = sys.modules["sympy"].oo
    return bool(condition.gts == infinity or condition.lts == -infinity)


def _from_time_zero(value: Any) -> Any:
    """Return an inverse Laplace transform as it is written: for t > 0, with no Heaviside(t)."""
    sympy = sys.modules["sympy"]
    for time in value.free_symbols:
        if str(time) == "t" and value.has(sympy.Heaviside(time)):
            return value.subs(time, sympy.Symbol("t", positive=True))
    return value


def with_real_logarithms(integral: Any, variable: str) -> Any:
    """Return an antiderivative with ln|u| for each log(u) that integrating has brought in."""
    sympy = sys.modules["sympy"]
    if not isinstance(integral, sympy.Expr):
        return integral
    worked = integral.doit()
    real = _as_real(worked.free_symbols)
    symbol = next(each for each in real if name_of(each) == variable)
    slope = worked.diff(symbol)
    barred = {
        each: sympy.log(sympy.Abs(each.args[0], evaluate=False), evaluate=False)
        for each in worked.atoms(sympy.log)
        if each.has(symbol)
        and not slope.has(each)
        and not each.args[0].xreplace(real).is_nonnegative
    }
    return worked.xreplace(barred) if barred else integral


def _as_real(symbols: Any) -> dict[Any, Any]:
    """Return a stand-in for each symbol, which is real as a learner's variables are."""
    dummy = sys.modules["sympy"].Dummy
    return {each: each if each.is_real else dummy(real=True) for each in symbols}


def _is_unknown_function(value: Any) -> bool:
    return isinstance(value, sys.modules["sympy"].core.function.AppliedUndef)


def _number(value: Any) -> int | float | Fraction | complex:
    if value.is_Integer or value.is_Float:
        return int(value) if value.is_Integer else float(value)
    if value.is_Rational:
        return Fraction(value.p, value.q)
    parts = value.evalf(30).as_real_imag()
    if not all(part.is_Number and part.is_finite for part in parts):
        raise ValueError(f"{value} has no finite value")
    # A zero in disguise has no digits at all. As a fraction, a tiny number is known to be no noise.
    real, imaginary = (float(part) if part.is_comparable else 0.0 for part in parts)
    return (
        complex(real, imaginary)
        if imaginary or value.has(sys.modules["sympy"].I)
        else Fraction(real)
    )


def name_of(symbol: Any) -> str:
    r"""Return a symbol's name as a learner would type it: `\alpha_{1}` is alpha_1."""
    name = re.sub(r"[\\{}]", "", str(symbol)).replace("lamda", "lambda")
    if not is_name(name):
        raise ValueError(f"a learner could not type the symbol {symbol}: name it as x or b_1 is")
    return name


def _expression(value: Any) -> Expression:
    sympy = sys.modules["sympy"]
    symbols = {name_of(symbol): symbol for symbol in sorted(value.free_symbols, key=str)}
    unit = units_beside(list(symbols))[0] if value.has(sympy.I) else ""

    class Printer(sympy.StrPrinter):  # type: ignore[name-defined, misc]
        # Every part passes through this. SymPy has no public hook, and documents it for subclasses.
        def _print(self, part: Any, **options: Any) -> str:
            name = type(part).__name__
            if part.is_Symbol:
                return name_of(part)
            if name in ("Add", "Mul", "Pow") or (part.is_Number and part.is_finite):
                return str(super()._print(part, **options))
            if constant := {"ImaginaryUnit": unit, "Pi": "π", "Exp1": "exp(1)"}.get(name):
                return constant
            if name in _SPELT_OUT:
                return _SPELT_OUT[name].format(*map(self._print, part.args))
            if name.lower() in function_names():
                return f"{name.lower()}({', '.join(map(self._print, part.args))})"
            if part.is_number and part.is_real:
                return f"({float(part)!r})"
            raise ValueError(f"a learner's formula cannot have SymPy's {name}, as {value} does")

    text = Printer({"full_prec": False}).doprint(value)
    assumed = {name: domain for name, symbol in symbols.items() if (domain := _domain(symbol))}
    return Expression(formula(text, [*symbols, *unit]), unit, assumed)


def _domain(symbol: Any) -> Domain:
    domain = Domain(whole=True) if symbol.is_integer else Domain()
    nearest = 1.0 if symbol.is_integer and symbol.is_nonzero else 0.0
    if symbol.is_nonnegative:
        domain["low"] = nearest
    elif symbol.is_nonpositive:
        domain["high"] = -nearest
    return domain


def to_sympy(text: str, symbols: list[Any]) -> Any:
    """Return a typed formula as an expression in these symbols, with its decimals as fractions."""
    sympy = sys.modules["sympy"]
    real = _as_real(symbols)  # so that |x|² is x²
    named = {name_of(symbol): real[symbol] for symbol in symbols}
    named |= dict.fromkeys(units_beside(list(named)), sympy.I)
    graph = Graph()
    root = parse(text, graph, list(named), [])[0]
    named = {"e": sympy.E, "π": sympy.pi} | named
    operations = {
        **{"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv},
        **{"^": operator.pow, "negate": operator.neg, "abs": sympy.Abs, "ceil": sympy.ceiling},
        **{"max": sympy.Max, "min": sympy.Min, "arcsec": sympy.asec, "arccsc": sympy.acsc},
        "arccot": lambda u: sympy.pi / 2 - sympy.atan(u),
        "cbrt": lambda u: sympy.real_root(u, 3),
        "log2": lambda u: sympy.log(u, 2),
        "log10": lambda u: sympy.log(u, 10),
        "relu": lambda u: sympy.Max(u, 0),
        "sigmoid": lambda u: 1 / (1 + sympy.exp(-u)),
    }
    values: list[Any] = []
    for node in graph.nodes:
        if node.operands:
            compute = operations.get(node.symbol) or getattr(sympy, node.symbol)
            values.append(compute(*(values[operand] for operand in node.operands)))
        else:
            values.append(named[node.symbol] if node.symbol else sympy.Rational(repr(node.value)))
    return values[root].xreplace({stand_in: symbol for symbol, stand_in in real.items()})
