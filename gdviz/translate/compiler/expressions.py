"""Expressions. Each result can stand as an operand: it is bracketed if it needs to be."""

import ast
import re
from collections.abc import Iterable

from gdviz.translate.compiler import calls, comprehensions, functions, operators, settled
from gdviz.translate.compiler.following import UNSEEN
from gdviz.translate.compiler.kinds import kind
from gdviz.translate.compiler.obstacles import SubsetError
from gdviz.translate.compiler.scope import Scope
from gdviz.translate.compiler.spelling import bare, constant, escaped, group, operand
from gdviz.translate.stand_ins.formats import SPECIFICATION

#: The syntax of an index such as `j - 1`.
INERT = ast.Name, ast.Constant, ast.BinOp, ast.Add, ast.Sub, ast.Load


def expression(node: ast.expr, scope: Scope) -> str:
    """Translate an expression, or note its obstacles."""
    try:
        return _translated(settled.pruned(node, scope), scope)
    except SubsetError as error:
        scope.program.note(error)
    if isinstance(node, ast.Call):
        listed([*node.args, *(keyword.value for keyword in node.keywords)], scope)
    return "null"


def _translated(node: ast.expr, scope: Scope) -> str:
    match node:
        case ast.Name(name) if (owner := scope.owner(name)) and name in owner.locals:
            code = scope.local(name)
            code = scope.use("defined", code) if name in owner.doubtful else code
            return scope.boxed(code) if owner.locals[name] == "float" else code
        case ast.Name() | ast.Attribute() if known := scope.known(node):
            name = node.id if isinstance(node, ast.Name) else node.attr
            return scope.program.values.write(known.value, name, scope.place(node))
        case ast.Name():
            return scope.variable(node)
        case ast.Constant(str() as value):
            return constant(value)
        case ast.Constant(value) if value is UNSEEN:
            return "undefined"
        case ast.Constant(value):
            return scope.program.values.write(value, repr(value), scope.place(node))
        case ast.Call():
            return calls.call(node, scope)
        case ast.Attribute():
            return calls.read_attribute(node, scope)
        case ast.BinOp():
            return operators.binary(node, scope)
        case ast.Subscript(container, ast.Slice() as part):
            return scope.use("slice", expression(container, scope), *_bounds(part, scope))
        case ast.Subscript() if parts := twice_indexed(node, scope):
            return scope.use("deepAt", *parts)
        case ast.Subscript(container, index):
            found = indices(index, scope)
            return scope.use("arrayAt" if found[1:] else "at", expression(container, scope), *found)
        case ast.List(items):
            return f"[{listed(items, scope)}]"
        case ast.Tuple(items):
            return scope.use("fixed", f"[{listed(items, scope)}]")
        case ast.JoinedStr(parts):
            return "`" + "".join(_text_part(part, scope) for part in parts) + "`"
        case ast.IfExp(test, yes, no):
            branches = [expression(yes, scope), expression(no, scope)]
            is_float = kind(node, scope) == "float"
            first, second = map(bare, map(scope.unboxed, branches) if is_float else branches)
            code = group(f"{operand(operators.condition(test, scope), '?')}?{first}:{second}")
            return scope.boxed(code) if is_float else code
        case ast.UnaryOp():
            return operators.unary(node, scope)
        case ast.Compare():
            return operators.comparison(node, scope, is_condition=False)
        case ast.BoolOp(operator, values):
            return operators.logical(operator, values, scope)
        case ast.ListComp() | ast.GeneratorExp() | ast.DictComp():
            return comprehensions.comprehension(node, scope)
        case ast.Dict(keys, values):
            return _dict(keys, values, scope)
        case ast.Lambda():
            return functions.nested(node, scope, functions.is_anyones(scope.function))
        case ast.Yield(result):
            scope.is_generator = True
            return group(f"(yield {bare(expression(result, scope)) if result else 'null'})??null")
        case ast.YieldFrom(source):
            scope.is_generator = True
            return group(f"(yield*{scope.use('iter', expression(source, scope))})??null")
    raise scope.refusal(node)


def listed(nodes: Iterable[ast.expr], scope: Scope) -> str:
    """Translate the items of a list, or the positional arguments of a call."""
    return ",".join(
        "..." + scope.use("items", consumed(node.value, scope))
        if isinstance(node, ast.Starred)
        else bare(expression(node, scope))
        for node in nodes
    )


def consumed(node: ast.expr, scope: Scope) -> str:
    """Translate something that is read to its end at once, so that any Array will do."""
    if isinstance(node, ast.GeneratorExp):
        return comprehensions.as_list(node.elt, node, scope)
    return looped(node, scope)


def looped(node: ast.expr, scope: Scope) -> str:
    """Translate something that is only looped over, so that a tuple may as well be a list."""
    if isinstance(node, ast.Call) and scope.callee(node) is range and 0 < len(node.args) < 4:
        return scope.use("counting", listed(node.args, scope))
    return expression(ast.List(node.elts) if isinstance(node, ast.Tuple) else node, scope)


def indices(node: ast.expr, scope: Scope) -> list[str]:
    """Translate what is between square brackets: one index, or a matrix's two."""
    parts = node.elts if isinstance(node, ast.Tuple) else [node]
    if not 1 <= len(parts) <= 2:
        raise scope.refusal(node, "an array of more than two dimensions")
    return [
        "new " + scope.use("Slice", *_bounds(part, scope))
        if isinstance(part, ast.Slice)
        else expression(part, scope)
        for part in parts
    ]


def twice_indexed(node: ast.expr, scope: Scope) -> list[str]:
    """Translate the three parts of `x[i][j]`, if nothing could tell that j is computed early."""
    match node:
        case ast.Subscript(ast.Subscript(x, i), j) if (
            not isinstance(i, ast.Slice | ast.Tuple)
            and all(isinstance(part, INERT) for part in ast.walk(j))
            and not scope.program.trims(scope.function)
        ):
            return [expression(part, scope) for part in (x, i, j)]
    return []


def _bounds(node: ast.Slice, scope: Scope) -> list[str]:
    bounds = [node.lower, node.upper, node.step]
    while bounds and bounds[-1] is None:
        bounds.pop()
    return [expression(bound, scope) if bound else "null" for bound in bounds]


def _text_part(node: ast.expr, scope: Scope) -> str:
    if isinstance(node, ast.Constant):
        # A "$" at the end cannot start a field: the "${" of a real one follows it.
        return escaped(str(node.value), "`")
    assert isinstance(node, ast.FormattedValue)
    return "${" + bare(_field(node, scope)) + "}"


def _field(node: ast.FormattedValue, scope: Scope) -> str:
    code, found = expression(node.value, scope), kind(node.value, scope)
    if node.conversion == ord("a"):
        raise scope.refusal(node, "the conversion !a")
    if node.conversion != -1:
        code, found = scope.use("repr" if node.conversion == ord("r") else "str", code), "text"
    match node.format_spec:
        case None:
            return code if found in ("text", "int") else scope.use("str", code)
        case ast.JoinedStr([ast.Constant(str(form))]) if re.fullmatch(r"\.[0-9]{1,2}f", form):
            return scope.use("decimals", code, str(int(form[1:-1])))
        case ast.JoinedStr([ast.Constant(str(form))]) if not re.fullmatch(SPECIFICATION, form):
            raise scope.refusal(node, f"the format {form!r}")
    function = scope.program.values.callee(format, "format", scope.place(node))[0]
    return f"{function}({bare(code)},{expression(node.format_spec, scope)})"


def _dict(keys: list[ast.expr | None], values: list[ast.expr], scope: Scope) -> str:
    pairs = ",".join(
        f"[{listed([key, value], scope)}]" if key else f"...{expression(value, scope)}"
        for key, value in zip(keys, values)
    )
    if all(kind(key, scope) == "text" for key in keys):
        return f"new Map([{pairs}])"
    return scope.use("dict", f"[{pairs}]")
