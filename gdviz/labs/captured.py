"""The global names that a lab uses.

A page's labs are translated together, after its last block. A name that had changed by then would
give the browser another lab than the one that the page shows.
"""

import dis
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from types import CellType, CodeType, FunctionType
from typing import Any

import numpy as np

#: The translator refuses data that is nested more deeply.
_DEEPEST = 50


class Captured:
    """What the names in `namespace` that `root` reaches hold now."""

    def __init__(self, root: object, namespace: dict[str, Any]) -> None:
        self._namespace = namespace
        self._contents: dict[str, object] = {}
        seen, waiting = set(), [root]
        while waiting:
            thing = waiting.pop()
            if isinstance(thing, str | int | float) or id(thing) in seen:
                continue
            seen.add(id(thing))
            waiting += _parts(thing)
            if isinstance(thing, FunctionType) and thing.__globals__ is namespace:
                for name in _global_names(thing.__code__):
                    if name in namespace:
                        self._contents[name] = _content(namespace[name])
                        waiting.append(namespace[name])

    def changed(self) -> list[str]:
        """Return the names that have since been given another value, or changed in place."""
        return [
            name
            for name, content in self._contents.items()
            if name not in self._namespace or _content(self._namespace[name]) != content
        ]


def _global_names(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _global_names(constant)


def _parts(thing: Any) -> list[object]:
    """Return what `thing` holds, among which may be more of the author's functions."""
    if isinstance(thing, FunctionType):
        return [thing.__closure__, thing.__defaults__, thing.__kwdefaults__]
    if isinstance(thing, CellType):
        with suppress(ValueError):  # an empty one
            return [thing.cell_contents]
    if isinstance(thing, list | tuple | dict):
        return list(thing.values() if isinstance(thing, dict) else thing)
    if isinstance(thing, property | staticmethod):
        return [thing.fget if isinstance(thing, property) else thing.__func__]
    kind = thing if isinstance(thing, type) else type(thing)
    if kind.__module__.partition(".")[0] in ("__main__", "gdviz"):
        return [kind, *getattr(thing, "__dict__", {}).values()]
    return []


def _content(thing: object, depth: int = _DEEPEST) -> object:
    """Return something to compare: plain data by value, and anything else as itself."""
    if isinstance(thing, np.ndarray):
        return thing.shape, sha256(thing.tobytes()).digest()
    if depth and isinstance(thing, list | tuple | dict):
        items = thing.items() if isinstance(thing, dict) else thing
        return [_content(item, depth - 1) for item in items]
    if isinstance(thing, str | int | float):
        return repr(thing)  # so that NaN equals itself
    # Holding the object keeps its id from being reused.
    return id(thing), [thing]
