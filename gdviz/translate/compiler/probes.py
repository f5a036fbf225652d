"""`isinstance` and `hasattr`. Python itself answers for each built-in type, at build time."""

import ast
import numbers
from collections.abc import Callable
from types import NoneType, UnionType
from typing import cast, get_args

import numpy as np
from typing_extensions import get_protocol_members, is_protocol

from gdviz.translate.compiler import expressions
from gdviz.translate.compiler.names import BUILT_IN_ATTRIBUTES
from gdviz.translate.compiler.scope import Scope
from gdviz.translate.compiler.spelling import BINDINGS, bare, group, quoted
from gdviz.translate.compiler.subset import NUMBER_TYPES

#: How to test a value, written "$", for each other built-in type: in JavaScript, or by entry.
TYPE_TESTS: dict[type, str] = {
    str: 'typeof $==="string"',
    NoneType: "$===null",
    dict: "$ instanceof Map",
    list: "isList",
    tuple: "isTuple",
    range: "isRange",
    np.ndarray: "isArray",
}
#: A test of the value that is written so.
Test = Callable[[str], str]


def has_attribute(node: ast.Call, scope: Scope) -> str:
    """Translate `hasattr`."""
    match node.args:
        case [thing, ast.Constant(str(name))]:
            tests = _built_in(lambda cls: hasattr(cls, name), scope)
            return _any(thing, [*tests, _having([name], node, scope)], scope)
    raise scope.refusal(node, "hasattr() with a computed name")


def is_instance(subject: ast.expr, types: ast.expr, scope: Scope) -> str:
    """Translate `isinstance`."""
    wanted = _types(types, scope)
    tests = _built_in(lambda cls: any(_is_a(cls, each) for each in wanted), scope)
    for each in wanted:
        if is_protocol(each):
            tests.append(_having(sorted(get_protocol_members(each)), types, scope))
        elif each not in TYPE_TESTS and not issubclass(each, numbers.Number | np.generic):
            name = scope.program.records.name(each, scope.place(types))
            tests.append(_test(f"$ instanceof {name}", scope))
    return _any(subject, tests, scope)


def has_no_instance(types: ast.expr, scope: Scope) -> bool:
    """Whether this is a class that nothing makes, or a protocol with a member that nothing has."""
    known, defined = scope.known(types), scope.program.attributes.defined.keys()
    if not (known and isinstance(known.value, type)):
        return False
    if not is_protocol(cls := known.value):
        return scope.program.records.is_never_made(cls)
    members = get_protocol_members(known.value) - BUILT_IN_ATTRIBUTES - {"value"}
    wanted = {name for name in members if not name.startswith("__")}
    return scope.program.assume(lambda: not wanted <= defined)


def _is_a(cls: type, wanted: type) -> bool:
    if is_protocol(wanted):
        return all(hasattr(cls, name) for name in get_protocol_members(wanted))
    return issubclass(cls, wanted)


def _built_in(passes: Callable[[type], bool], scope: Scope) -> list[Test]:
    tests = [_test(test, scope) for cls, test in TYPE_TESTS.items() if passes(cls)]
    if types := sum(1 << bits for cls, bits in NUMBER_TYPES.items() if passes(cls)):
        tests.append(lambda value: scope.use("hasType", value, str(types)))
    return tests


def _test(test: str, scope: Scope) -> Test:
    return lambda value: test.replace("$", value, 1) if "$" in test else scope.use(test, value)


def _having(names: list[str], node: ast.expr, scope: Scope) -> Test:
    members = [quoted(scope.program.attributes.probe(name, scope.place(node))) for name in names]
    return lambda value: scope.use("hasattr", value, *members)


def _any(subject: ast.expr, tests: list[Test], scope: Scope) -> str:
    first = again = expressions.expression(subject, scope)
    if not isinstance(subject, ast.Name) and tests[1:]:
        again = scope.temporary()
        first = group(f"{again}={bare(first)}")
    code = "||".join(test(again if i else first) for i, test in enumerate(tests))
    return group(code or "false", BINDINGS["||" if tests[1:] else "<"])


def _types(node: ast.expr, scope: Scope) -> list[type]:
    match node:
        case ast.Tuple(parts):
            return [found for part in parts for found in _types(part, scope)]
        case ast.BinOp(left, ast.BitOr(), right):
            return _types(left, scope) + _types(right, scope)
        case ast.Constant(None):
            return [NoneType]
    known = scope.known(node)
    value = known and known.value
    found = get_args(value) if isinstance(value, UnionType) else value
    options = list(found) if isinstance(found, tuple) else [found]
    if not all(isinstance(option, type) for option in options):
        raise scope.refusal(node, "isinstance() with a computed type")
    return cast("list[type]", options)
