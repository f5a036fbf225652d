"""Running translated code at build time."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from gdviz.runtimes.node import Node

_node = Node()


def start_node() -> None:
    """Have Node start meanwhile, so that the first program need not wait for it."""
    _node.tell("")


def evaluate(expression: str, seconds: float | None = 60) -> Any:
    """Return the value of a JavaScript expression as plain data, or raise `JavaScriptError`."""
    return _node.evaluate(_isolated(expression), seconds)


def evaluate_each(function: str, items: Iterable[object], seconds: Callable[[], float]) -> Any:
    """Return what a JavaScript function makes of each item, working while the next is made.

    `seconds` gives how long it may go on after the last.
    """
    reader = f"((work) => (item) => work(JSON.parse(item)))({function})"
    _node.tell(f"var work = {_isolated(reader)}, values = []")
    try:
        for item in items:
            _node.tell(f"values.push(work({json.dumps(json.dumps(item))}))")
    except BaseException:
        _node.close()  # it may be in an endless loop
        raise
    return _node.evaluate("values.splice(0)", seconds())


def _isolated(expression: str) -> str:
    """A translated program adds to the built-in prototypes, so each has its own."""
    return f"isolated({json.dumps(f'({expression})')})"
