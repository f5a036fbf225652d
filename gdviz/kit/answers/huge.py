"""A whole number with more `digits` than a float has, so that 2^64 does not pass for 2^64 − 1."""

import math

from gdviz.kit.answers.given import Given, Kind
from gdviz.kit.answers.keys import COARSE, MEETS, MISSES, Part
from gdviz.kit.answers.numbers import compare_numbers, read_real
from gdviz.kit.formulas.graph import Graph, Node
from gdviz.kit.formulas.parser import Parser
from gdviz.kit.formulas.scanner import Scanner
from gdviz.kit.formulas.source import Source

#: A numerator and a denominator.
Ratio = tuple[int, int]
#: About how many digits a power may have, which keeps marking quick.
MOST_DIGITS = 3000
#: The last factorial that a float holds.
MOST_FACTORS = 170


def _compare(given: Given, part: Part) -> str:
    size = abs(part["value"])
    if compare_numbers(given.value, part["value"], 1e-12 * size) != MEETS:
        return compare_numbers(given.value, part["value"], 1e-15 * size)
    text = given.formula.text
    exact = exactly(text)
    if exact is None:  # It has a root or the like, so a float is all that there is to go by.
        return compare_numbers(given.value, part["value"], 0)
    if exact[0] == int(part["digits"]) * exact[1]:
        return MEETS
    return COARSE if "." in text else MISSES


def exactly(text: str) -> Ratio | None:
    """Work out a finite number in whole numbers, or return None if arithmetic is not enough."""
    scanner, graph = Scanner(Source(text), [], []), Graph()
    root = Parser(scanner, graph).read()
    # The graph has only floats, which may have lost digits.
    numerals = [token.text for token in scanner.tokens if token.kind == "number"]
    ratios: dict[int, Ratio] = {}
    for numeral in "/".join(numerals).split("/") if numerals else []:
        place, ratio = graph.leaf("", float(numeral)), _as_written(numeral)
        if ratio is None or ratios.get(place, ratio) != ratio:
            return None
        ratios[place] = ratio
    for place in graph.needed([root]):
        node = graph.nodes[place]
        if place not in ratios:
            ratio = _worked_out(node, [ratios[operand] for operand in node.operands])
            if ratio is None:
                return None
            ratios[place] = ratio
    return ratios[root] if ratios[root][1] else None


def _worked_out(node: Node, operands: list[Ratio]) -> Ratio | None:
    if not operands or node.value is None or not math.isfinite(node.value):
        return None
    (a, b), (c, d) = operands[0], operands[-1]
    if not (b and d):  # It was a zero that floats had rounded away from.
        return None
    if node.symbol == "factorial":
        # Its float is finite, but may have been rounded from any size, as in (1e30 + 1e9 − 1e30)!.
        return None if a % b or not 0 <= a // b <= MOST_FACTORS else (math.factorial(a // b), 1)
    if node.symbol == "^":
        power = c // d
        digits = len(str(a)) + len(str(b))
        if c % d or abs(power) * digits > MOST_DIGITS:
            return None
        return (a**power, b**power) if power >= 0 else (b**-power, a**-power)
    results = {
        "+": (a * d + c * b, b * d),
        "-": (a * d - c * b, b * d),
        "*": (a * c, b * d),
        "/": (a * d, b * c),
        "negate": (-a, b),
    }
    return results.get(node.symbol)


def _as_written(numeral: str) -> Ratio | None:
    mantissa, power = (numeral.lower() + "e0").split("e")[:2]
    whole, decimals = (mantissa + ".").split(".")[:2]
    shift = int(power) - len(decimals)
    if abs(shift) > MOST_DIGITS:
        return None
    above, below = int(whole + decimals) * 10 ** max(shift, 0), 10 ** max(-shift, 0)
    return above // math.gcd(above, below), below // math.gcd(above, below)


HUGE = Kind(read_real, _compare)
