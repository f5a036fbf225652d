"""Finding the variables that a function might read before it assigns them.

Python raises an error there, where JavaScript would go on with `undefined`.
"""

import ast
from collections.abc import Iterator
from functools import lru_cache


def maybe_unbound(body: list[ast.stmt], variables: set[str]) -> set[str]:
    """Return those of `variables` that some path through `body` reads too early."""
    found: set[str] = set()

    def visit(nodes: list[ast.stmt], waiting: set[str]) -> set[str]:
        """Return what may still be unassigned after `nodes`."""
        for node in nodes:
            if not waiting:
                break
            match node:
                case ast.If(test, yes, no):
                    found.update(waiting.intersection(_reads(test)))
                    waiting = visit(yes, waiting) | visit(no, waiting)
                case ast.While(test, inside):
                    found.update(waiting.intersection(_reads(test)))
                    visit(inside, waiting)
                case ast.For(target, source, inside):
                    found.update(waiting.intersection(_reads(source)))
                    visit(inside, waiting.difference(_writes(target)))
                case ast.With(body=inside):
                    waiting = visit(inside, waiting)
                case ast.Try(inside, handlers, otherwise, last):
                    visit(last, waiting)
                    ends = [visit(each.body, waiting - {each.name}) for each in handlers]
                    waiting = visit(inside + otherwise, waiting).union(*ends)
                case ast.FunctionDef(name):
                    waiting = waiting - {name}
                    found.update(waiting.intersection(_reads(node)))
                case _:
                    found.update(waiting.intersection(_reads(node)))
                    leaves = isinstance(node, ast.Return | ast.Raise | ast.Break | ast.Continue)
                    waiting = set() if leaves else waiting.difference(_writes(node))
        return waiting

    visit(body, variables)
    return found


@lru_cache(maxsize=50_000)  # A page translates the same functions several times.
def _reads(node: ast.AST) -> frozenset[str]:
    if isinstance(node, ast.Name):
        return frozenset([node.id] if isinstance(node.ctx, ast.Load) else [])
    names = frozenset[str]().union(*map(_reads, ast.iter_child_nodes(node)))
    match node:
        case ast.AugAssign(ast.Name(name)):
            return names | {name}
        case ast.ListComp() | ast.GeneratorExp() | ast.DictComp():
            own = {name for loop in node.generators for name in _writes(loop.target)}
            return names - own | _reads(node.generators[0].iter)
    return names


def _writes(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Name(name):
            yield name
        case ast.Assign(parts) | ast.Tuple(parts) | ast.List(parts):
            for part in parts:
                yield from _writes(part)
        case ast.AnnAssign(target, value=ast.expr()) | ast.Starred(target):
            yield from _writes(target)
