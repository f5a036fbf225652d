"""Calls and attributes. Keywords are matched at build time wherever the callee is known."""

import ast
from types import ModuleType, NoneType, UnionType
from typing import cast, get_args, is_typeddict

import numpy as np
from typing_extensions import get_protocol_members, is_protocol

from gdviz.translate.compiler import expressions, functions
from gdviz.translate.compiler.kinds import kind
from gdviz.translate.compiler.scope import Scope
from gdviz.translate.compiler.signatures import Signature
from gdviz.translate.compiler.spelling import bare, group, quoted
from gdviz.translate.compiler.subset import ALLOWED, ATTRIBUTES

BUILT_IN_METHODS = {
    name for table in ATTRIBUTES.values() for name in table if table[name] is not None
}
READ_TO_THE_END = (list, tuple, dict, sum, min, max, sorted)
#: How `isinstance` tests a value, written "$", for each built-in type: in JavaScript, or by entry.
TYPE_TESTS: dict[object, str] = {
    str: 'typeof $==="string"',
    bool: 'typeof $==="boolean"',
    NoneType: "$===null",
    dict: "$ instanceof Map",
    list: "isList",
    tuple: "isTuple",
    float: "isNumber",
    np.ndarray: "isArray",
}


def call(node: ast.Call, scope: Scope) -> str:
    """Translate a call."""
    callee = scope.callee(node)
    if callee is cast:
        return expressions.expression(node.args[-1], scope)
    if callee is isinstance and len(node.args) == 2:
        return _isinstance(node.args[0], node.args[1], scope)
    if callee is hasattr:
        return _hasattr(node, scope)
    if callee is str and node.args and _is_float(node.args[0], scope):
        raise scope.refusal(node, "str() of a float")
    if callee is repr and len(node.args) == 1 and kind(node.args[0], scope) == "number":
        return scope.use("shortest", expressions.expression(node.args[0], scope))
    if callee is not None:
        return _known_call(dict if is_typeddict(callee) else callee, node, scope)
    if not isinstance(node.func, ast.Attribute):
        return _dynamic(expressions.expression(node.func, scope), node, scope)

    receiver, name = _receiver(node.func, scope), node.func.attr
    member = _mention(name, node, scope)
    scope.program.records.note_call(node, scope.place(node))
    if node.keywords:
        return _dynamic(scope.use("bound", receiver, quoted(member)), node, scope)
    return f"{receiver}.{member}({_positional(node, scope, name == 'join')})"


def read_attribute(node: ast.Attribute, scope: Scope) -> str:
    """Translate an attribute that is not called on the spot."""
    receiver, member = _receiver(node, scope), _mention(node.attr, node, scope)
    scope.program.records.note_read(node.attr, scope.place(node))
    if node.attr in BUILT_IN_METHODS:
        return scope.use("bound", receiver, quoted(member))
    return f"{receiver}.{member}"


def _receiver(node: ast.Attribute, scope: Scope) -> str:
    if (known := scope.known(node.value)) and isinstance(known.value, ModuleType | type):
        raise scope.place(node).fault(f"{ast.unparse(node)} does not exist")
    return expressions.expression(node.value, scope)


def _mention(name: str, node: ast.expr, scope: Scope) -> str:
    if name.startswith("__"):
        raise scope.refusal(node, f".{name}")
    return scope.program.records.mention(name)


def _positional(node: ast.Call, scope: Scope, is_consumed: bool = False) -> str:
    if is_consumed and len(node.args) == 1 and isinstance(node.args[0], ast.GeneratorExp):
        return expressions.consumed(node.args[0], scope)
    return expressions.listed(node.args, scope)


def _argument(keyword: ast.keyword, callee: object, scope: Scope) -> str:
    if isinstance(keyword.value, ast.Lambda) and id(callee) in ALLOWED and keyword.arg == "key":
        return bare(functions.nested(keyword.value, scope, takes_keywords=False))
    return bare(expressions.expression(keyword.value, scope))


def _dynamic(function: str, node: ast.Call, scope: Scope) -> str:
    arguments = _positional(node, scope)
    if not node.keywords:
        return f"{function}({arguments})"
    groups: list[str] = []
    callee, follows_name = scope.callee(node), False
    for keyword in node.keywords:
        value = _argument(keyword, callee, scope)
        if keyword.arg:
            # In an object literal, only a computed key can be "__proto__".
            key = f'["{keyword.arg}"]' if keyword.arg == "__proto__" else keyword.arg
            start = groups.pop()[:-1] + "," if follows_name else "{"
            value = f"{start}{key if key == value else f'{key}:{value}'}}}"
        groups.append(value)
        follows_name = bool(keyword.arg)
    return scope.use("call", function, f"[{arguments}]", *groups)


def _known_call(callee: object, node: ast.Call, scope: Scope) -> str:
    values, place = scope.program.values, scope.place(node)
    name = node.func.id if isinstance(node.func, ast.Name) else ast.unparse(node.func)
    function, signature = values.callee(callee, name, place)
    keywords = [keyword.arg for keyword in node.keywords if keyword.arg]
    is_plain = len(keywords) == len(node.keywords) and not any(
        isinstance(argument, ast.Starred) for argument in node.args
    )
    if is_plain and signature is not None:
        if complaint := signature.complaint(len(node.args), keywords):
            raise place.fault(f"{name}({', '.join(signature)}) {complaint}")
        if keywords and not signature.is_variadic:
            return _matched(function, signature, node, scope)
    if node.keywords:
        return _dynamic(values.write(callee, name, place), node, scope)
    is_consumed = any(callee is reader for reader in READ_TO_THE_END)
    return f"{function}({_positional(node, scope, is_consumed)})"


def _matched(function: str, signature: Signature, node: ast.Call, scope: Scope) -> str:
    slots = [signature.names.index(keyword.arg or "") for keyword in node.keywords]
    slots = [*range(len(node.args)), *slots]
    codes = [bare(expressions.expression(argument, scope)) for argument in node.args]
    codes += [_argument(keyword, scope.callee(node), scope) for keyword in node.keywords]
    earlier = []
    if slots != sorted(slots) and any("(" in code for code in codes[len(node.args) :]):
        # Moving these could reorder their effects, so compute them first, as written.
        held = [scope.temporary() for _ in codes]
        earlier, codes = [f"{name}={code}" for name, code in zip(held, codes)], held
    by_slot = dict(zip(slots, codes))
    arguments = ",".join(by_slot.get(slot, "undefined") for slot in range(max(slots) + 1))
    code = f"{function}({arguments})"
    return f"({','.join(earlier)},{code})" if earlier else code


def _is_float(node: ast.expr, scope: Scope) -> bool:
    is_quotient = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div)
    is_literal = isinstance(node, ast.Constant) and isinstance(node.value, float)
    return is_quotient or is_literal or scope.callee(node) is float


def _hasattr(node: ast.Call, scope: Scope) -> str:
    match node.args:
        case [thing, ast.Constant(str(name))]:
            member = _probed(name, node, scope)
            return scope.use("hasattr", expressions.expression(thing, scope), member)
    raise scope.refusal(node, "hasattr() with a computed name")


def _isinstance(subject: ast.expr, types: ast.expr, scope: Scope) -> str:
    wanted = _types(types, scope)
    if (int in wanted) != (float in wanted):
        raise scope.refusal(types, "telling int from float")
    first = again = expressions.expression(subject, scope)
    if not isinstance(subject, ast.Name) and wanted[1:]:
        again = scope.temporary()
        first = group(f"{again}={bare(first)}")
    tests: list[str] = []
    for each in wanted:
        if each not in (int, np.floating, np.integer, np.number) or float not in wanted:
            tests.append(_is_a(again if tests else first, each, types, scope))
    return group("||".join(tests))


def _is_a(value: str, wanted: type, node: ast.expr, scope: Scope) -> str:
    if is_protocol(wanted):
        members = sorted(get_protocol_members(wanted))
        return scope.use("hasattr", value, *(_probed(name, node, scope) for name in members))
    test = TYPE_TESTS.get(wanted) or "$ instanceof " + scope.program.records.name(
        wanted, scope.place(node)
    )
    return test.replace("$", value, 1) if "$" in test else scope.use(test, value)


def _probed(name: str, node: ast.expr, scope: Scope) -> str:
    """Return the quoted name of an attribute that may be read once a test has found it."""
    scope.program.records.store(name)
    return quoted(_mention(name, node, scope))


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
