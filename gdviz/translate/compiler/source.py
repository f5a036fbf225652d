"""Finding the syntax of live functions."""

import ast
import linecache
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType

Function = ast.FunctionDef | ast.Lambda


def statements(body: list[ast.stmt], nested: bool) -> Iterator[ast.AST]:
    """Yield statements and `except` clauses at any depth; those of functions only if `nested`."""
    for node in body:
        yield node
        if hasattr(node, "body") and (nested or not isinstance(node, ast.FunctionDef)):
            for block in ("body", "handlers", "orelse", "finalbody"):
                yield from statements(getattr(node, block, []), nested)


@lru_cache(maxsize=4096)
def mentions(node: ast.AST) -> tuple[str, ...]:
    """Return the names that are read or assigned anywhere in `node`."""
    names = []
    for part in ast.walk(node):
        if isinstance(part, ast.Name):
            names.append(part.id)
        elif isinstance(part, ast.Nonlocal):
            names += part.names
    return tuple(dict.fromkeys(names))


class Module:
    """A parsed file."""

    def __init__(self, text: str) -> None:
        self.tree = ast.parse(text)
        #: By first line, which for a code object is that of the first decorator.
        self.functions: dict[int, ast.FunctionDef] = {}
        #: The names that some function declares nonlocal, and so may change behind another's back.
        self.nonlocals: set[str] = set()
        for node in statements(self.tree.body, nested=True):
            if isinstance(node, ast.FunctionDef):
                first = node.decorator_list[0] if node.decorator_list else node
                self.functions[first.lineno] = node
            elif isinstance(node, ast.Nonlocal):
                self.nonlocals.update(node.names)

    def find(self, code: CodeType) -> Function | None:
        """Return the definition that was compiled to `code`."""
        line = code.co_firstlineno
        if code.co_name != "<lambda>":
            found = self.functions.get(line)
            return found if found and found.name == code.co_name else None
        spans = [
            ((first, start), (last, end))
            for first, last, start, end in code.co_positions()
            if start or end
        ]
        # The first of these may start below the line, if that is one of its decorators.
        later = [top for top in self.tree.body if line <= (top.end_lineno or 0)]
        around = [top for top in later if top is later[0] or top.lineno <= line]
        # Of the lambdas on this line, the innermost whose body holds every instruction.
        candidates = [
            node
            for top in around
            for node in _lambdas(top)
            if node.lineno == line and all(_holds(node.body, *span) for span in spans)
        ]
        return candidates[-1] if candidates else None


@lru_cache(maxsize=256)  # A table may hold dozens.
def _lambdas(statement: ast.stmt) -> list[ast.Lambda]:
    return [node for node in ast.walk(statement) if isinstance(node, ast.Lambda)]


Position = tuple[int | None, int | None]


def _holds(node: ast.expr, start: Position, end: Position) -> bool:
    return (node.lineno, node.col_offset) <= start and end <= (node.end_lineno, node.end_col_offset)


parse = lru_cache(maxsize=128)(Module)


def read(filename: str) -> Module:
    """Return the parsed file, which is empty if its source is not to be had."""
    return parse("".join(linecache.getlines(filename)))
