"""Comprehensions and generator expressions."""

import ast
from functools import lru_cache

from gdviz.translate.compiler import expressions, operators, statements
from gdviz.translate.compiler.kinds import an_item, bindings, kind
from gdviz.translate.compiler.scope import Scope
from gdviz.translate.compiler.spelling import bare

Comprehension = ast.ListComp | ast.GeneratorExp | ast.DictComp


def comprehension(node: Comprehension, scope: Scope) -> str:
    """Translate a comprehension of any kind."""
    if isinstance(node, ast.DictComp):
        return scope.use("dict", as_list(ast.List([node.key, node.value]), node, scope))
    if isinstance(node, ast.ListComp):
        return as_list(node.elt, node, scope)
    return _generator(node.elt, node, scope)


def as_list(item: ast.expr, node: Comprehension, scope: Scope) -> str:
    """Translate a comprehension to an Array of `item`."""
    if not _suits_callbacks(item, node):
        return f"[...{_generator(item, node, scope)}]"
    loop, inner = node.generators[0], _scope_of(node, scope)
    source, variables = _heading(loop, scope, inner)
    callbacks = [f"{variables}=>{bare(expressions.expression(item, inner))}"]
    if loop.ifs:
        callbacks.append(f"{variables}=>{_filter(loop, inner)}")
    return scope.use("collect", source, *callbacks)


def as_truths(node: ast.GeneratorExp, scope: Scope) -> str:
    """Translate what `any` or `all` reads. A callback is shorter than a generator, and quicker."""
    loop = node.generators[0]
    if loop.ifs or not _suits_callbacks(node.elt, node):
        return _generator(node.elt, node, scope)
    inner = _scope_of(node, scope)
    source, variables = _heading(loop, scope, inner)
    return scope.use("lazily", source, f"{variables}=>{bare(operators.condition(node.elt, inner))}")


def _suits_callbacks(item: ast.expr, node: Comprehension) -> bool:
    loop = node.generators[0]
    # A callback has fresh variables for each item, which only a closure could tell from Python's.
    has_closure = any(map(_has_closure, [item, *loop.ifs]))
    parts = loop.target.elts if isinstance(loop.target, ast.Tuple) else [loop.target]
    names = {part.id for part in parts if isinstance(part, ast.Name)}
    return not (has_closure or node.generators[1:] or len(names) < len(parts))


@lru_cache(maxsize=4096)
def _has_closure(node: ast.expr) -> bool:
    return any(isinstance(part, ast.Lambda | ast.GeneratorExp) for part in ast.walk(node))


def _heading(loop: ast.comprehension, scope: Scope, inner: Scope) -> tuple[str, str]:
    """Return a loop's items, and the parameters of a callback that takes one of them."""
    if isinstance(loop.target, ast.Tuple):
        variables = statements.variables(loop.target.elts, inner)
        return statements.rows(loop.target, loop.iter, scope), f"([{variables}])"
    return expressions.looped(loop.iter, scope), statements.variables([loop.target], inner)


def _scope_of(node: Comprehension, scope: Scope) -> Scope:
    inner = scope.child(node)
    inner.is_comprehension = True
    first, *others = node.generators
    values = dict(bindings(first.target, an_item(first.iter, scope)))
    values |= [pair for loop in others for pair in bindings(loop.target, None)]
    inner.locals = {name: kind(value, scope) for name, value in values.items()}
    return inner


def _filter(loop: ast.comprehension, scope: Scope) -> str:
    return "&&".join(operators.condition(test, scope) for test in loop.ifs)


def _generator(item: ast.expr, node: Comprehension, scope: Scope) -> str:
    inner = _scope_of(node, scope)
    first = node.generators[0]
    # As in Python, the first source is computed at once and outside the comprehension.
    source = expressions.looped(first.iter, scope)
    variables = ",".join(map(inner.local, inner.locals))
    code = f"yield {bare(expressions.expression(item, inner))}"
    for loop in reversed(node.generators):
        over = inner.holding("$0") if loop is first else loop.iter
        variable, items, unpacking = statements.loop_head(loop.target, over, inner)
        test = f"if({_filter(loop, inner)})" if loop.ifs else ""
        body = f"{{{''.join(unpacking)}{test}{code}}}" if unpacking else test + code
        code = f"for({variable} of {items}){body}"
    call = ".call(this," if "this" in code else "("
    return f"(function*($0){{let {variables};{code}}}){call}{bare(source)})"
