"""Leaving out the branches of a library's code that this program can never take.

A function is translated on the assumption that what holds so far will go on holding: that every
call leaves some parameter None, say, or that nothing sets some field. If that turns out false, it
is translated again.

Fields and methods are known by name alone. So a field that is seldom set needs a name of its own,
and is settled only where it is read from a variable or a variable's fields. A parameter is settled
only if its function never assigns it.
"""

import ast
from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache, partial, reduce
from types import FunctionType
from typing import TYPE_CHECKING, cast

from gdviz.translate.compiler import probes
from gdviz.translate.compiler.attributes import Use
from gdviz.translate.compiler.following import OPEN, UNSEEN, common, followed
from gdviz.translate.compiler.scope import Scope
from gdviz.translate.compiler.signatures import Signature, defaults
from gdviz.translate.compiler.source import Function, statements

if TYPE_CHECKING:
    from gdviz.translate.compiler.program import Program

#: The kinds of syntax that can be settled.
PRUNABLE = {ast.Name, ast.Attribute, ast.UnaryOp, ast.Compare, ast.Call, ast.IfExp, ast.BoolOp}
#: Gives the uses of a function that have been seen by now.
Uses = Callable[[], Iterable[Use]]


def settle(node: Function, signature: Signature, uses: Uses, scope: Scope) -> None:
    """Find the variables of a live function that have one value in all these `uses` of it."""
    steady = _bound_once(node)
    if steady is None:
        return
    steady -= scope.module.nonlocals
    given = arguments(scope.function, signature, uses, scope.program)
    scope.settled = {name: value for name, value in given.items() if name in steady}
    for statement in statements(node.body, nested=False) if isinstance(node.body, list) else []:
        match statement:
            case ast.Assign([ast.Name(name)], value) if name in steady - scope.doubtful:
                scope.settled[name] = value_of(value, scope)


@lru_cache(maxsize=1024)
def _bound_once(function: Function) -> frozenset[str] | None:
    """Return the names that one place binds, or None if a `yield` forbids leaving anything out."""
    names: list[str | None] = []
    for node in ast.walk(function):
        match node:
            case ast.Yield() | ast.YieldFrom():
                return None
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.FunctionDef(name):
                names.append(name)
            case ast.ExceptHandler(name=bound):
                names.append(bound)
            case ast.alias(name, bound):
                names.append(bound or name.partition(".")[0])
    return frozenset(name for name, count in Counter(names).items() if name and count == 1)


def arguments(
    function: FunctionType, signature: Signature, uses: Uses, program: "Program"
) -> dict[str, object]:
    """Return the parameters to which every call gives one value, with that value."""
    if not (signature and signature.has_places):
        return {}
    usual = {name: followed(value) for name, value in defaults(function).items()}
    ask = partial(_shared, usual, signature, uses)
    # More calls can only take from these, so where there are none there is nothing to assume.
    return ask() and program.assume(ask)


def _shared(usual: dict[str, object], signature: Signature, uses: Uses) -> dict[str, object]:
    calls, leading = [], signature.names[: signature.star]
    for use in uses():
        if use.given is None:
            return {}
        if use.fits(signature):
            by_place = dict(zip(leading, use.values[: use.given]))
            calls.append(usual | by_place | dict(zip(use.keywords, use.values[use.given :])))
    given = {name: reduce(common, [call[name] for call in calls]) for name in next(iter(calls), ())}
    return {name: value for name, value in given.items() if value is not OPEN}


def values_given(call: ast.Call, scope: Scope) -> tuple[object, ...]:
    """Return the value of each argument, or `OPEN`."""
    nodes = [*call.args, *(keyword.value for keyword in call.keywords)]
    return tuple(value_of(node, scope) for node in nodes)


def value_of(node: ast.expr, scope: Scope) -> object:
    """Return the value that `node` always has, and has without any effect, or else `OPEN`."""
    node = pruned(node, scope)
    if isinstance(node, ast.Constant):
        return followed(node.value)
    known = scope.settled is not None and scope.known(node)
    return followed(known.value) if known else OPEN


def pruned(node: ast.expr, scope: Scope) -> ast.expr:
    """Return `node` without the operands that cannot count, or as a constant if it is settled."""
    if scope.settled is None or type(node) not in PRUNABLE:
        return node
    value: object = OPEN
    match node:
        case ast.Name(name):
            value = scope.settled.get(name, OPEN)
        case ast.Attribute(record, name):
            attributes = scope.program.attributes
            if not attributes.varies(name) and _is_in_sight(record, scope):
                value = attributes.held(name, scope.class_of(record), scope.place(node))
        case ast.UnaryOp(ast.Not(), operand) if (truth := truth_of(operand, scope)) is not None:
            value = not truth
        case ast.Compare(left, [ast.Is() | ast.IsNot() as operator], [ast.Constant(None)]):
            if (found := value_of(left, scope)) is not OPEN:
                value = (found in (None, UNSEEN)) == isinstance(operator, ast.Is)
        case ast.Compare(left, [ast.Eq()], [ast.Constant(str(text))]):
            if (found := value_of(left, scope)) is not OPEN:
                value = found == text
        case ast.Call(args=[subject, kind]) if scope.callee(node) is isinstance:
            if probes.has_no_instance(kind, scope) and _is_in_sight(subject, scope):
                value = False
        case ast.IfExp(test, yes, no) if (truth := truth_of(test, scope)) is not None:
            return pruned(yes if truth else no, scope)
        case ast.BoolOp(operator, operands):
            kept = _counting(operands, isinstance(operator, ast.Or), scope)
            return ast.BoolOp(operator, kept) if kept[1:] else pruned(kept[0], scope)
    if value is OPEN:
        return node
    return ast.copy_location(ast.Constant(cast("str | bool | None", value)), node)


def truth_of(node: ast.expr, scope: Scope) -> bool | None:
    """Say whether `node` is true, if that is settled and it need not be computed."""
    match node := pruned(node, scope):
        case ast.Constant() | ast.Name() | ast.Attribute():
            return None if (value := value_of(node, scope)) is OPEN else bool(value)
        case ast.BoolOp(operator, [*others, last]) if scope.settled is not None:
            decides = isinstance(operator, ast.Or)
            if truth_of(last, scope) is decides and all(_is_inert(it) for it in others):
                return decides
    return None


def _counting(operands: list[ast.expr], decides: bool, scope: Scope) -> list[ast.expr]:
    """Return the operands of `and` or `or` that can count. The truth `decides` ends it."""
    kept: list[ast.expr] = []
    for operand in operands[:-1]:
        truth = truth_of(operand, scope)
        if truth is decides:
            return [*kept, operand]
        if truth is None:
            kept.append(operand)
    return [*kept, operands[-1]]


def _is_in_sight(node: ast.expr, scope: Scope) -> bool:
    """Whether the program meets the value of `node`, and so its class, even without computing it.

    It never meets a global that no code reads, nor what a property or an index might make.
    """
    match node:
        case ast.Name(name):
            return (owner := scope.owner(name)) is not None and name in owner.locals
        case ast.Attribute(record, name) if _is_in_sight(record, scope):
            return scope.program.attributes.reach(name, scope.class_of(record), scope.place(node))
    return False


def _is_inert(node: ast.expr) -> bool:
    """Whether computing `node` does nothing that a library counts on."""
    match node:
        case ast.Attribute(inner) | ast.UnaryOp(ast.Not(), inner):
            return _is_inert(inner)
        case ast.Subscript(inner, index) | ast.Compare(inner, _, [index]):
            return _is_inert(inner) and _is_inert(index)
        case ast.UnaryOp(operand=ast.Constant()):
            return True
    return isinstance(node, ast.Name | ast.Constant)


def reached(nodes: list[ast.stmt], scope: Scope) -> list[ast.stmt]:
    """Return the statements that can run, with each settled `if` replaced by its branch."""
    if scope.settled is None:
        return nodes
    found: list[ast.stmt] = []
    for node in nodes:
        match node:
            case ast.If(test, yes, no) if (truth := truth_of(test, scope)) is not None:
                found += reached(yes if truth else no, scope)
            case ast.Assign([ast.Name() as target]) if value_of(target, scope) is not OPEN:
                pass  # Its value is written wherever it is read.
            case _:
                found.append(node)
        if found and isinstance(found[-1], ast.Return | ast.Raise):
            break
    return found
