"""Running translated code at build time."""

from typing import Any

from gdviz.runtimes.node import Node

_node = Node()


def evaluate(expression: str, seconds: float | None = 60) -> Any:
    """Return the value of a JavaScript expression as plain data, or raise `JavaScriptError`.

    Each is isolated, since a translated program adds to the built-in prototypes.
    """
    return _node.evaluate(f"({expression})", seconds, isolated=True)
