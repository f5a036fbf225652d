"""Exact derivatives, added to a formula's graph by the chain rule, from the result inwards."""

from gdviz.kit.formulas.graph import Graph
from gdviz.kit.formulas.operations import CHAIN, operation
from gdviz.kit.formulas.parser import parse

ROLES = ["f", "u", "v"]


def differentiate(graph: Graph, roots: list[int], inputs: list[int]) -> list[int]:
    """Return the node of each root's derivative in each input, root by root."""
    rules = Graph()
    parsed: dict[str, int] = {}
    zero = graph.leaf("", 0.0)

    def instance(place: int, roles: list[int]) -> int:
        rule = rules.nodes[place]
        if rule.operands:
            operands = [instance(operand, roles) for operand in rule.operands]
            return simplified(graph, CHAIN if rule.symbol == "*" else rule.symbol, operands)
        return (
            roles[ROLES.index(rule.symbol)]
            if rule.value is None
            else graph.leaf(rule.symbol, rule.value)
        )

    # Every root shares the slope of each node in each of its operands that varies.
    slopes: list[list[tuple[int, int]]] = [[] for _ in graph.nodes]
    for i in graph.needed(roots):
        operands = _smooth_operands(graph, i)
        for side, operand in enumerate(operands):
            if graph.nodes[operand].value is None:
                text = operation(graph.nodes[i].symbol)[1][side]
                if text not in parsed:
                    parsed[text] = parse(text, rules, ROLES, [])[0]
                slopes[i].append((operand, instance(parsed[text], [i, *operands])))

    derivatives = []
    for root in roots:
        totals = [zero] * len(slopes)
        totals[root] = graph.leaf("", 1.0)
        for i in range(root, -1, -1):
            if totals[i] != zero:
                for operand, slope in slopes[i]:
                    term = simplified(graph, CHAIN, [totals[i], slope])
                    totals[operand] = simplified(graph, "+", [term, totals[operand]])
        derivatives.extend([totals[i] for i in inputs])
    return derivatives


def _smooth_operands(graph: Graph, place: int) -> list[int]:
    """Return a node's operands, taking |u|² as u², which has a second derivative at 0."""
    node = graph.nodes[place]
    if node.symbol == "^":
        base, exponent = graph.nodes[node.operands[0]], graph.nodes[node.operands[1]]
        if base.symbol == "abs" and exponent.value == 2:
            return [base.operands[0], node.operands[1]]
    return node.operands


def simplified(graph: Graph, name: str, operands: list[int]) -> int:
    """Return the node of an operation, less the zeros, ones and signs that the rules leave."""
    u, v = operands[0], operands[-1]
    left, right = graph.nodes[u], graph.nodes[v]
    if name == "negate" and left.symbol == name:
        return left.operands[0]
    if name == "negate" and not left.symbol:
        return graph.leaf("", 0 - (left.value or 0.0))
    if left.value is not None and right.value is not None:
        value = graph.nodes[graph.apply(name, operands)].value
        # Work out 3 − 1, but leave 1/3 and 2π to be read.
        if value is not None and abs(value) < 1e9 and value * 1000 % 1 == 0:
            return graph.leaf("", value)
    if name == CHAIN:
        return _product(graph, u, v) if right.value is None else _product(graph, v, u)
    if name == "^" and right.value in [0, 1]:
        return u if right.value else graph.leaf("", 1.0)
    if name == "+" and 0 in [left.value, right.value]:
        return v if left.value == 0 else u
    if name == "+" and right.symbol == "negate":
        return graph.apply("-", [u, right.operands[0]])
    return graph.apply(name, operands)


def _product(graph: Graph, u: int, v: int) -> int:
    """Multiply, with any sign in front and then any constant, which comes here as `u`."""
    negative = False
    factors = []
    for factor in [u, v]:
        node = graph.nodes[factor]
        while node.symbol == "negate" or (not node.symbol and (node.value or 0) < 0):
            factor, negative = simplified(graph, "negate", [factor]), not negative
            node = graph.nodes[factor]
        factors.append(factor)
    product = _unsigned_product(graph, factors[0], factors[1])
    return simplified(graph, "negate", [product]) if negative else product


def _unsigned_product(graph: Graph, u: int, v: int) -> int:
    left, right = graph.nodes[u], graph.nodes[v]
    if 0 in [left.value, right.value]:
        return graph.leaf("", 0.0)
    if left.value is None:
        return graph.apply(CHAIN, [u, v])
    if right.symbol == "*" and not left.symbol and not graph.nodes[right.operands[0]].symbol:
        u, v = simplified(graph, "*", [u, right.operands[0]]), right.operands[1]  # 2(3x) is 6x
    if graph.nodes[u].value == 1:
        return v
    return u if graph.nodes[v].value == 1 else graph.apply("*", [u, v])
