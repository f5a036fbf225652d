"""The attributes that a function is sure to ask of its arguments."""

import ast
from collections.abc import Iterator
from itertools import takewhile

from gdviz.translate.compiler.names import BUILT_IN_ATTRIBUTES
from gdviz.translate.compiler.source import Function


def demands(method: Function | None) -> set[str]:
    """Return attributes, of records only, without which no call of `method` can return."""
    if not isinstance(method, ast.FunctionDef):
        return set()
    given = {parameter.arg for parameter in method.args.args[1:]}
    opening = takewhile(lambda node: isinstance(node, ast.Assign | ast.Expr), method.body)
    return {
        node.attr
        for statement in opening
        for node in _always_run(statement)
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load)
        if isinstance(node.value, ast.Name) and node.value.id in given
    } - {*BUILT_IN_ATTRIBUTES, "value"}


def _always_run(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if isinstance(node, ast.ListComp | ast.DictComp | ast.GeneratorExp):
        yield from _always_run(node.generators[0].iter)
    elif not isinstance(node, ast.Lambda | ast.IfExp | ast.BoolOp | ast.Compare):
        for child in ast.iter_child_nodes(node):
            yield from _always_run(child)
