"""Proving that a value is an int, a float, text or a truth value, so that native operators will do.

Only the code is believed, never an annotation.
"""

import ast
from collections.abc import Iterator
from typing import cast

from gdviz.translate.compiler.scope import Scope
from gdviz.translate.compiler.source import statements
from gdviz.translate.compiler.subset import ALLOWED, COMPARISONS, Kind
from gdviz.translate.compiler.unbound import maybe_unbound

KINDS: dict[type, Kind] = {bool: "bool", int: "int", float: "float", str: "text"}
A_COUNT, ANYTHING = ast.Constant(0), ast.Constant(None)
NUMBERS = "int", "float"


def kind(node: ast.expr | None, scope: Scope) -> Kind:
    """Return the kind of every value that `node` can have, if there is one."""
    match node:
        case ast.Name(name) if (owner := scope.owner(name)) and name in owner.locals:
            return owner.locals[name]
        case ast.Constant(value):
            return KINDS.get(type(value))
        case ast.Name() | ast.Attribute():
            known = scope.known(node)
            return KINDS.get(type(known.value)) if known else None
        case ast.Call(args=arguments):
            callee = scope.callee(node)
            if callee is isinstance or callee is hasattr:
                return "bool"
            if callee is cast:
                return kind(arguments[-1], scope)
            if is_rounded_to_whole(node, scope):
                return "int"
            if callee is abs or callee is min or callee is max:
                common = None if node.keywords else _common(arguments, scope)
                return common if common in NUMBERS else None
            return ALLOWED[id(callee)].kind if id(callee) in ALLOWED else None
        case ast.BinOp(left, operator, right):
            kinds = kind(left, scope), kind(right, scope)
            if "text" in kinds and isinstance(operator, ast.Add | ast.Mult):
                return "text"
            if kinds[0] not in NUMBERS or kinds[1] not in NUMBERS:
                return None
            if "float" in kinds or isinstance(operator, ast.Div):
                return "float"
            # A negative power of an int is a float.
            return (
                None if isinstance(operator, ast.Pow) and type(right) is not ast.Constant else "int"
            )
        case ast.JoinedStr():
            return "text"
        case ast.UnaryOp(ast.Not()):
            return "bool"
        case ast.UnaryOp(operand=operand):
            return found if (found := kind(operand, scope)) in NUMBERS else None
        case ast.Compare(left, operators, others):
            gives_no_mask = not any(type(operator) in COMPARISONS for operator in operators)
            kinds_seen = [kind(operand, scope) for operand in [left, *others]]
            return "bool" if gives_no_mask or all(kinds_seen) or "text" in kinds_seen else None
        case ast.BoolOp(values=values):
            return _common(values, scope)
        case ast.IfExp(body=yes, orelse=no):
            return _common([yes, no], scope)
    return None


def is_rounded_to_whole(node: ast.Call, scope: Scope) -> bool:
    """Whether this is `round` with one argument."""
    return scope.callee(node) is round and not node.keywords and pairs_up([node], node.args)


def _common(nodes: list[ast.expr], scope: Scope) -> Kind:
    kinds = {kind(node, scope) for node in nodes}
    return kinds.pop() if len(kinds) == 1 else None


def bindings(target: ast.expr, value: ast.expr | None) -> Iterator[tuple[str, ast.expr | None]]:
    """Yield the names that an assignment binds, each with its value where that can be seen."""
    match target, value:
        case ast.Name(name), _:
            yield name, value
        case ast.Starred(inner), _:
            yield from bindings(inner, None)
        case ast.Tuple(parts), ast.Tuple(values) if pairs_up(parts, values):
            for pair in zip(parts, values):
                yield from bindings(*pair)
        case ast.Tuple(parts) | ast.List(parts), _:
            for part in parts:
                yield from bindings(part, None)


def pairs_up(targets: list[ast.expr], values: list[ast.expr]) -> bool:
    """Whether each target takes the value written in its position."""
    is_starred = any(isinstance(node, ast.Starred) for node in targets + values)
    return len(targets) == len(values) and not is_starred


def an_item(source: ast.expr, scope: Scope) -> ast.expr | None:
    """Return an expression of the same kind as the items of `source`, where that is known."""
    if scope.callee(source) is enumerate:
        return ast.Tuple([A_COUNT, ANYTHING])
    return A_COUNT if scope.callee(source) is range else None


def declare_locals(body: list[ast.stmt], scope: Scope) -> None:
    """Add the variables that a function's body binds to its scope, and find their kinds."""
    assignments: list[tuple[str, ast.expr | None]] = []
    loops: list[ast.For] = []
    shared: set[str] = set()
    for node in statements(body, nested=False):
        match node:
            case ast.Assign(targets, value):
                assignments += [pair for target in targets for pair in bindings(target, value)]
            case ast.AnnAssign(target, value=ast.expr() as value):
                assignments += bindings(target, value)
            case ast.AugAssign(target, operator, value):
                assignments += bindings(target, ast.BinOp(target, operator, value))
            case ast.For():
                loops.append(node)
            case ast.FunctionDef(name) | ast.ExceptHandler(name=str(name)) | ast.ClassDef(name):
                assignments.append((name, None))
            case ast.Import() | ast.ImportFrom():
                scope.add_import(node)
            case ast.Nonlocal(names):
                shared.update(names)

    given = set(scope.locals)
    unprovable = given | scope.module.nonlocals
    counters = [pair for loop in loops for pair in bindings(loop.target, None)]
    if scope.receiver[0] in {*dict(counters + assignments), *scope.module.nonlocals}:
        scope.receiver = None, None
    scope.locals |= {name: None for name, _ in counters + assignments if name not in shared}
    counters = [pair for loop in loops for pair in bindings(loop.target, an_item(loop.iter, scope))]
    assignments = [pair for pair in counters + assignments if pair[0] not in unprovable]

    scope.doubtful = maybe_unbound(body, scope.locals.keys() - given)

    # Guess each kind from the first assignment, then withdraw guesses until the rest all hold.
    guessed: set[str] = set()
    for name, assigned in assignments:
        if name not in guessed:
            guessed.add(name)
            scope.locals[name] = kind(assigned, scope)
    while wrong := [
        name
        for name, assigned in assignments
        if scope.locals[name] and scope.locals[name] != kind(assigned, scope)
    ]:
        scope.locals |= dict.fromkeys(wrong)
