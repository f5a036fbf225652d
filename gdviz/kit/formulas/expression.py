"""What is worked out from a formula once it has been read: derivatives, programs and spellings."""

from gdviz.kit.formulas.derivatives import differentiate
from gdviz.kit.formulas.graph import Graph, Program
from gdviz.kit.formulas.notation import Notation, write
from gdviz.kit.formulas.operations import Value


class Expression:
    """The nodes `roots` of a graph, as functions of its nodes `inputs`.

    It makes each thing on first use, and none depends on what was asked before. So formulas can
    share one, and a lab can keep it from one move to the next.
    """

    def __init__(self, graph: Graph, roots: list[int], inputs: list[int]) -> None:
        self.graph, self.roots, self.inputs = graph, roots, inputs
        self._derivatives: Expression | None = None
        self._program: Program | None = None
        self._texts: dict[str, str] = {}

    def derivatives(self) -> "Expression":
        """Return each root's derivative in each input, root by root."""
        if self._derivatives is None:
            # The order of a graph's nodes sets the order of a derivative's terms.
            graph = self.graph.copy()
            roots = differentiate(graph, self.roots, self.inputs)
            self._derivatives = Expression(graph, roots, self.inputs)
        return self._derivatives

    def at(self, values: list[Value]) -> list[Value]:
        """Return the value of each root."""
        if self._program is None:
            self._program = self.graph.compile(self.roots, self.inputs)
        return self._program(values)

    def spelled(self, name: str, notation: Notation) -> str:
        """Write the first root in the notation of this name."""
        if name not in self._texts:
            self._texts[name] = write(self.graph, self.roots[0], notation)
        return self._texts[name]


def expression(graph: Graph, root: int, variables: list[str]) -> Expression:
    """Return a node as a function of these variables."""
    return Expression(graph, [root], [graph.leaf(name) for name in variables])
