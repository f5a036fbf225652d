"""Expressions as one list of nodes, each after its operands.

Equal subexpressions are one node, so derivatives stay small, and every walk is a loop, so no
formula is too deep.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from gdviz.kit.formulas.operations import Value, computation

Program = Callable[[list[Value]], list[Value]]


@dataclass
class Node:
    """An operation on earlier nodes or, with no operands, a variable, named constant or number."""

    symbol: str  # empty for a number
    operands: list[int]
    value: float | None  # known unless it depends on a variable


class Graph:
    """The nodes of a formula and of its derivatives, referred to by their place in `nodes`."""

    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.places: dict[str, int] = {}

    def copy(self) -> "Graph":
        """Return a graph of the same nodes, which can grow without changing this one."""
        other = Graph()
        other.nodes, other.places = list(self.nodes), {**self.places}
        return other

    def leaf(self, name: str, value: float | None = None) -> int:
        """Return the node of a variable, or of a constant if it has a value."""
        key = name if name or value is None else repr(float(value))
        return self._share(key, Node(name, [], value))

    def apply(self, name: str, operands: list[int]) -> int:
        """Return the node of an operation, just as it is written."""
        known = [self.nodes[i].value for i in operands]
        value = None
        if None not in known:
            with np.errstate(all="ignore"):
                value = float(computation(name, known[-1])(*[np.float64(entry) for entry in known]))
        return self._share(
            " ".join([name] + [str(i) for i in operands]), Node(name, operands, value)
        )

    def _share(self, key: str, node: Node) -> int:
        if key not in self.places:
            self.places[key] = len(self.nodes)
            self.nodes.append(node)
        return self.places[key]

    def needed(self, roots: list[int]) -> list[int]:
        """List the roots and all that they are made from, operands first."""
        wanted = [False] * len(self.nodes)
        for root in roots:
            wanted[root] = True
        order = []
        for i in range(len(wanted) - 1, -1, -1):
            if wanted[i]:
                order.append(i)
                for operand in self.nodes[i].operands:
                    wanted[operand] = True
        return list(reversed(order))

    def compile(self, roots: list[int], inputs: list[int]) -> Program:
        """Return a function from the values of `inputs` to the values of `roots`."""
        blank = [None if node.value is None else np.float64(node.value) for node in self.nodes]
        steps = []
        for i in self.needed(roots):
            name, operands = self.nodes[i].symbol, self.nodes[i].operands
            if name == "^" and blank[operands[1]] == 2:  # several times quicker than a power
                name, operands = "*", [operands[0], operands[0]]
            if operands and blank[i] is None:
                second = operands[1] if len(operands) > 1 else None
                compute = computation(name, self.nodes[operands[-1]].value)
                steps.append((i, compute, operands[0], second))

        def run(values: list[Value]) -> list[Value]:
            slots = blank.copy()
            for i, value in zip(inputs, values):
                slots[i] = value
            with np.errstate(all="ignore"):
                for i, compute, u, v in steps:
                    slots[i] = compute(slots[u]) if v is None else compute(slots[u], slots[v])
            return [slots[root] for root in roots]

        return run
