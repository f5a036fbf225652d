"""Where a formula is compared: as `where=` says, and as the formula itself needs."""

import math
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np

from gdviz.kit.answers.domains import points_in
from gdviz.kit.answers.equivalence import FEWEST_SAMPLES, Side, values_alone
from gdviz.kit.answers.keys import Domain
from gdviz.kit.formulas import Formula
from gdviz.kit.formulas.graph import Graph
from gdviz.kit.formulas.names import identity
from gdviz.kit.formulas.parser import parse
from gdviz.questions.answers import as_lists
from gdviz.questions.intervals import Between
from gdviz.questions.symbolic import is_symbolic, name_of

#: Each of so many is tried, when they are the only list.
MOST_VALUES = 500
#: The letters that number the terms of a Fourier series.
COUNTERS = ["n", "m", "k"]

Where = dict[str, Domain]


def domains_of(where: Any, variables: list[str]) -> Where:
    """Check an author's `where=`, and name each variable as the key spells it."""
    if not isinstance(where, Mapping):
        raise TypeError('where must be a dict, as in {"n": range(1, 20), "x": (0, 1)}')
    spellings = {identity(name): name for name in variables}
    domains = {}
    for symbol, given in where.items():
        name = name_of(symbol) if is_symbolic(symbol) else str(symbol)
        if identity(name) not in spellings:
            known = f"whose variables are {', '.join(variables)}" if variables else "which has none"
            raise ValueError(f"where names {name}, which is not a variable of the answer, {known}")
        domains[spellings[identity(name)]] = _domain(given, name)
    return domains


def _domain(given: Any, name: str) -> Domain:
    if isinstance(given, Between):
        given = given.low, given.high
    if isinstance(given, tuple) and len(given) == 2:
        low, high = (_real(end, name) for end in given)
        if not low < high:
            raise ValueError(f"where gives {name} the interval {given}: put the lower end first")
        ends = Domain(low=low) if math.isfinite(low) else Domain()
        return ends | Domain(high=high) if math.isfinite(high) else ends
    if isinstance(given, range) and given.step == 1 and given[MOST_VALUES:]:
        return Domain(low=given[0], high=given[-1], whole=True)
    if isinstance(given, list) and len(given) == 2:
        low, high = given
        raise ValueError(
            f"where gives {name} {given}, which could be an interval or two values: "
            f"write ({low}, {high}) for the interval, or {{{low}, {high}}} for the values"
        )
    listed = as_lists(given)
    listed = listed if isinstance(listed, Iterable) and not isinstance(listed, str) else [listed]
    values = sorted({_real(value, name) for _, value in zip(range(MOST_VALUES + 1), listed)})
    if not (0 < len(values) <= MOST_VALUES and all(map(math.isfinite, values))):
        raise ValueError(f"where must give {name} from 1 to {MOST_VALUES} finite values")
    return Domain(
        values=[int(value) if value % 1 == 0 and abs(value) < 1e15 else value for value in values]
    )


def _real(value: Any, name: str) -> float:
    if not (isinstance(value, Real) or (is_symbolic(value) and value.is_extended_real)):
        raise TypeError(f"where must give {name} numbers, or an interval as a pair, not {value!r}")
    return float(value)


def harmonics_in(formula: Formula) -> list[str]:
    """Return the variables that are whole numbers by convention, as n is in cos(nπ)."""
    graph = Graph()
    parse(formula.text, graph, formula.variables, [])
    counts = np.arange(1.0, 9)
    found = []
    for place, node in enumerate(graph.nodes):
        used = [each for each in graph.needed([place]) if graph.nodes[each].value is None]
        leaves = [each for each in used if not graph.nodes[each].operands]
        if node.symbol not in ("sin", "cos") or len(leaves) != 1:
            continue
        name = graph.nodes[leaves[0]].symbol
        angles, values = graph.compile([node.operands[0], place], leaves)([counts])
        # Twelfths take in nπ/2, nπ/3 and nπ/4. Where sin(nπ) is left standing, n is not whole.
        if name in COUNTERS and np.allclose(np.sin(12 * angles), 0):
            if np.allclose(values, 0):
                return []
            found.append(name)
    return found


def with_whole_numbers(formula: Formula, where: Where) -> Where:
    """Return `where`, with as few variables made whole as the formula needs to have values."""
    if _has_values(formula, where):
        return where
    # Counted from 1, since a series or a count that holds from there may not at 0 or below.
    whole = {
        name: where.get(name, Domain(low=1)) | Domain(whole=True)
        for name in formula.variables
        if "values" not in where.get(name, {})
    }
    for name in list(whole):
        fewer = {other: domain for other, domain in whole.items() if other != name}
        whole = fewer if _has_values(formula, where | fewer) else whole
    return where | whole


def _has_values(formula: Formula, where: Where) -> bool:
    side = Side(formula.text, formula.variables)
    with np.errstate(all="ignore"):
        points = points_in(formula.variables, where, [1.0, *side.constants()])
        values = side.sampled(values_alone, points).values
    return bool(np.sum(np.isfinite(values)) >= FEWEST_SAMPLES)
