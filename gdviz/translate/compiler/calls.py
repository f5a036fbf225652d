"""Calls and attributes. Keywords are matched at build time wherever the callee is known."""

import ast
from types import ModuleType
from typing import cast, is_typeddict

from gdviz.kit.text.labels import say
from gdviz.translate.compiler import (
    comprehensions,
    expressions,
    functions,
    operators,
    probes,
    settled,
)
from gdviz.translate.compiler.attributes import Use
from gdviz.translate.compiler.kinds import is_rounded_to_whole, kind, pairs_up
from gdviz.translate.compiler.scope import Scope
from gdviz.translate.compiler.signatures import Signature
from gdviz.translate.compiler.spelling import bare, constant, escaped, quoted
from gdviz.translate.compiler.subset import ALLOWED, ATTRIBUTES

BUILT_IN_METHODS = {
    name for table in ATTRIBUTES.values() for name in table if table[name] is not None
}
READ_TO_THE_END = (list, tuple, dict, sum, min, max, sorted)


def call(node: ast.Call, scope: Scope) -> str:
    """Translate a call."""
    callee = scope.callee(node)
    if callee is cast:
        return expressions.expression(node.args[-1], scope)
    if callee is isinstance and len(node.args) == 2:
        return probes.is_instance(node.args[0], node.args[1], scope)
    if callee is hasattr:
        return probes.has_attribute(node, scope)
    if callee is say and not functions.is_anyones(scope.function) and (said := _said(node, scope)):
        return said
    if is_rounded_to_whole(node, scope):
        return scope.use("nearest", expressions.expression(node.args[0], scope))
    if callee is abs and kind(node, scope) == "float" and pairs_up([node], node.args):
        value = bare(scope.unboxed(expressions.expression(node.args[0], scope)))
        return scope.boxed(f"Math.abs({value})")
    if (callee is float or callee is repr) and pairs_up([node], node.args) and not node.keywords:
        code = expressions.expression(node.args[0], scope)
        if callee is float:
            return scope.boxed(scope.use("floatValue", code))
        return scope.use("shortest" if kind(node.args[0], scope) == "float" else "repr", code)
    if callee is not None:
        return _known_call(dict if is_typeddict(callee) else callee, node, scope)
    if not isinstance(node.func, ast.Attribute):
        return _dynamic(expressions.expression(node.func, scope), node, scope)

    receiver, name = _receiver(node.func, scope), node.func.attr
    use = _use(node, scope.class_of(node.func.value), scope)
    member = scope.program.attributes.use(name, use, scope.place(node))
    if node.keywords:
        return _dynamic(scope.use("bound", receiver, quoted(member)), node, scope)
    return f"{receiver}.{member}({_positional(node, scope, name == 'join')})"


def _said(node: ast.Call, scope: Scope) -> str:
    """Write out the course's wording of a label, if its English is written out."""
    match node.args:
        case [ast.Constant(str(english))] if all(keyword.arg for keyword in node.keywords):
            blanks = {it.arg or "": f"\0{i}\0" for i, it in enumerate(node.keywords)}
            pieces = say(english, **blanks).split("\0")
            if not pieces[1:]:
                return constant(pieces[0])
            fields = [expressions.expression(it.value, scope) for it in node.keywords]
            pieces[::2] = [escaped(piece, "`") for piece in pieces[::2]]
            pieces[1::2] = ["${" + bare(fields[int(i)]) + "}" for i in pieces[1::2]]
            return f"`{''.join(pieces)}`"
    return ""


def _use(node: ast.Call, owner: type | None, scope: Scope) -> Use:
    keywords = tuple(keyword.arg or "" for keyword in node.keywords)
    given = len(node.args) if all(keywords) and pairs_up(node.args, node.args) else None
    return Use(owner, True, given, keywords, settled.values_given(node, scope))


def read_attribute(node: ast.Attribute, scope: Scope) -> str:
    """Translate an attribute that is not called on the spot."""
    receiver, use = _receiver(node, scope), Use(scope.class_of(node.value))
    member = scope.program.attributes.use(node.attr, use, scope.place(node))
    if node.attr in BUILT_IN_METHODS and not use.owner:
        return scope.use("bound", receiver, quoted(member))
    return f"{receiver}.{member}"


def _receiver(node: ast.Attribute, scope: Scope) -> str:
    if (known := scope.known(node.value)) and isinstance(known.value, ModuleType | type):
        raise scope.place(node).fault(f"{ast.unparse(node)} does not exist")
    return expressions.expression(node.value, scope)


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
    use = _use(node, None, scope)
    function, signature = values.callee(callee, name, place, use)
    keywords, is_plain = list(use.keywords), use.given is not None
    if is_plain and signature is not None:
        if complaint := signature.complaint(len(node.args), keywords):
            raise place.fault(f"{name}({', '.join(signature)}) {complaint}")
        if keywords and signature.has_places:
            return _matched(function, signature, node, scope)
    if node.keywords or not is_plain:
        return _dynamic(values.write(callee, name, place), node, scope)
    if (callee is any or callee is all) and isinstance(node.args[0], ast.GeneratorExp):
        return f"{function}({comprehensions.as_truths(node.args[0], scope)})"
    if operators.is_elementwise(node, scope):
        arguments = [_positional(node, scope), *operators.spare(node.args, scope)]
        return f"{function}({','.join(arguments)})"
    is_consumed = any(callee is reader for reader in READ_TO_THE_END)
    return f"{function}({_positional(node, scope, is_consumed)})"


def _matched(function: str, signature: Signature, node: ast.Call, scope: Scope) -> str:
    given, star = len(node.args), signature.star
    names = signature.names if star is None else [""] * given + signature.names[star + 1 :]
    slots = [*range(given), *(names.index(keyword.arg or "") for keyword in node.keywords)]
    codes = [bare(expressions.expression(argument, scope)) for argument in node.args]
    codes += [_argument(keyword, scope.callee(node), scope) for keyword in node.keywords]
    earlier = []
    if slots != sorted(slots) and any("(" in code for code in codes[given:]):
        # Moving these could reorder their effects, so compute them first, as written.
        held = [scope.temporary() for _ in codes]
        earlier, codes = [f"{name}={code}" for name, code in zip(held, codes)], held
    by_slot = dict(zip(slots, codes))
    arguments = [by_slot.get(slot, "undefined") for slot in range(max(slots) + 1)]
    if star is not None:
        arguments[given:] = ["new " + scope.use("Named", f"[{','.join(arguments[given:])}]")]
    code = f"{function}({','.join(arguments)})"
    return f"({','.join(earlier)},{code})" if earlier else code
