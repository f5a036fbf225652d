"""Statements. Each becomes a list of JavaScript statements."""

import ast
from collections.abc import Sequence
from itertools import zip_longest
from typing import cast

import numpy as np

from gdviz.translate.compiler import expressions, functions, operators, settled
from gdviz.translate.compiler.following import FOLLOWED, OPEN
from gdviz.translate.compiler.kinds import bindings, kind, pairs_up
from gdviz.translate.compiler.obstacles import SubsetError
from gdviz.translate.compiler.scope import Scope
from gdviz.translate.compiler.source import mentions
from gdviz.translate.compiler.spelling import bare, constant, indented, tightened
from gdviz.translate.compiler.subset import ALLOWED, EXCEPTIONS, OPERATORS


def body(nodes: list[ast.stmt], scope: Scope) -> list[str]:
    """Translate a run of statements, or note their obstacles."""
    lines = []
    for node in settled.reached(nodes, scope):
        try:
            lines += _statement(node, scope)
        except SubsetError as error:
            scope.program.note(error)
            if isinstance(node, ast.For | ast.While | ast.With | ast.Try):
                body(node.body, scope)
    return tightened(lines)


def _block(nodes: list[ast.stmt], scope: Scope, first: list[str] | None = None) -> str:
    lines = (first or []) + body(nodes, scope)
    # Without braces, an inner `if` would take the outer one's `else`.
    is_simple = len(lines) == 1 and not lines[0].startswith(("if(", "for(", "while(", "try{"))
    return lines[0] if is_simple else indented(lines)


def _value(node: ast.expr, scope: Scope) -> str:
    return bare(expressions.expression(node, scope))


def _statement(node: ast.stmt, scope: Scope) -> list[str]:
    match node:
        case ast.Assign([ast.Tuple(parts)], ast.Tuple(values)) if pairs_up(parts, values):
            return _parallel(parts, values, scope)
        case ast.Assign([target], value) | ast.AnnAssign(target, value=ast.expr() as value):
            return _assign(target, expressions.expression(value, scope), scope)
        case ast.Return(result):
            return [f"return {_value(result, scope) if result else scope.nothing};"]
        case ast.If(test, yes, no):
            condition = bare(operators.condition(test, scope))
            # As when it tests for a complex number, which no translated value is.
            if condition == "false" and isinstance(test, ast.Call):
                return body(no, scope)
            code = f"if({condition}){_block(yes, scope)}"
            rest = body(no, scope)
            if not rest:
                return [code]
            return [f"{code}\nelse {rest[0] if len(rest) == 1 else indented(rest)}"]
        case ast.Expr(ast.Constant()) | ast.AnnAssign() | ast.Pass() | ast.Nonlocal():
            return []
        case ast.Import() | ast.ImportFrom():
            return []
        case ast.Expr(ast.Yield(ast.expr() as result)):
            scope.is_generator = True
            return [f"yield {_value(result, scope)};"]
        case ast.Expr(value):
            return [f"{expressions.expression(value, scope)};"]
        case ast.Assign(targets, value):
            held = scope.temporary()
            lines = [f"{held}={_value(value, scope)};"]
            return lines + [line for target in targets for line in _assign(target, held, scope)]
        case ast.AugAssign():
            return _augmented(node, scope)
        case ast.For(orelse=[_, *_]) | ast.While(orelse=[_, *_]):
            raise scope.refusal(node, "'else' on a loop")
        case ast.For():
            return [_for(node, scope)]
        case ast.While(test, inside):
            return [f"while({bare(operators.condition(test, scope))}){_block(inside, scope)}"]
        case ast.Break():
            return ["break;"]
        case ast.Continue():
            return ["continue;"]
        case ast.Raise(ast.Call(args=[ast.Constant() | ast.JoinedStr() | ast.BinOp()])) if (
            scope.program.trims(scope.function)
        ):
            return [f"throw {scope.use('leftOut')};"]
        case ast.Raise(error):
            if error is None:
                return ["throw $0;"]
            return [f"throw {_value(error, scope)}{'()' if scope.known(error) else ''};"]
        case ast.Assert(test, message):
            # The claim stands in for the traceback that the browser lacks.
            text = _value(message, scope) if message else constant(ast.unparse(test))
            failure = scope.use("AssertionError", text)
            return [f"if(!{operators.condition(test, scope)})throw {failure};"]
        case ast.FunctionDef(name, decorator_list=decorators):
            is_plain = not (decorators or node.args.defaults or node.args.vararg or node.args.kwarg)
            code = functions.nested(
                node, scope, not is_plain or functions.is_anyones(scope.function)
            )
            for decorator in reversed(decorators):
                code = f"{expressions.expression(decorator, scope)}({bare(code)})"
            return _assign(ast.copy_location(ast.Name(name), node), code, scope)
        case ast.Try():
            return _try(node, scope)
        case ast.With([ast.withitem(manager, None)], inside) if _only_quietens(manager, scope):
            return body(inside, scope)
    raise scope.refusal(node)


def _only_quietens(manager: ast.expr, scope: Scope) -> bool:
    """Whether this is an `np.errstate` that changes NumPy's warnings, which are not shown."""
    return scope.callee(manager) is np.errstate and all(
        isinstance(option.value, ast.Constant) and option.value.value in ("ignore", "warn")
        for option in cast("ast.Call", manager).keywords
    )


def loop_head(target: ast.expr, source: ast.expr, scope: Scope) -> tuple[str, str, list[str]]:
    """Return a loop's variables, its items, and any statements that finish assigning each item."""
    if isinstance(target, ast.Tuple) and _are_names(target.elts):
        return f"[{variables(target.elts, scope)}]", rows(target, source, scope), []
    items = scope.use("each", expressions.looped(source, scope))
    if isinstance(target, ast.Name):
        return scope.variable(target), items, []
    held = scope.temporary()
    return held, items, _assign(target, held, scope)


def rows(target: ast.Tuple, source: ast.expr, scope: Scope) -> str:
    """Translate what a loop reads, so that each item is an Array as long as `target`."""
    if isinstance(source, ast.Call) and not source.keywords:
        if scope.callee(source) is zip and pairs_up(target.elts, source.args):
            return scope.use("abreast", *(expressions.looped(arg, scope) for arg in source.args))
        if scope.callee(source) is enumerate and len(target.elts) == 2:
            return expressions.expression(source, scope)
    return scope.use("unpacked", expressions.looped(source, scope), str(len(target.elts)))


def variables(targets: list[ast.expr], scope: Scope) -> str:
    """Translate names that are being assigned."""
    return ",".join(scope.variable(name) for name in targets if isinstance(name, ast.Name))


def _stored(target: ast.expr, value: str, scope: Scope) -> str:
    """Return `value` as a variable keeps it."""
    return bare(scope.unboxed(value) if kind(target, scope) == "float" else value)


def _are_names(nodes: list[ast.expr]) -> bool:
    return all(isinstance(node, ast.Name) for node in nodes)


def _parallel(targets: list[ast.expr], values: list[ast.expr], scope: Scope) -> list[str]:
    codes = [expressions.expression(value, scope) for value in values]
    if _may_take_turns(targets, values, scope):
        return [line for pair in zip(targets, codes) for line in _assign(*pair, scope)]
    if _are_names(targets):
        stored = ",".join(_stored(*pair, scope) for pair in zip(targets, codes))
        return [f"[{variables(targets, scope)}]=[{stored}];"]
    return _destructure(targets, f"[{','.join(map(bare, codes))}]", scope, codes)


def _may_take_turns(targets: list[ast.expr], values: list[ast.expr], scope: Scope) -> bool:
    """Whether nothing could tell if each target were assigned before the next value is computed."""
    changed = {name for target in targets for name, _ in bindings(target, None)}
    if any(changed.intersection(mentions(value)) for value in values[1:]):
        return False
    code = scope.function.__code__
    is_watched = (
        scope.parent or code.co_exceptiontable or changed & {*code.co_cellvars, *code.co_freevars}
    )
    is_inert = all(isinstance(value, ast.Constant | ast.Name) for value in values[1:])
    return is_inert or (_are_names(targets) and not is_watched)


def _destructure(
    targets: list[ast.expr], array: str, scope: Scope, items: Sequence[str] = ()
) -> list[str]:
    places = [_place(target, item, scope) for target, item in zip_longest(targets, items)]
    if all(places) and all(kind(target, scope) != "float" for target in targets):
        return [f"[{','.join(places)}]={array};"]
    # Once one target needs a statement of its own, all do, to keep Python's order.
    held = [scope.temporary() for _ in targets]
    rest = [line for pair in zip(targets, held) for line in _assign(*pair, scope)]
    return [f"[{','.join(held)}]={array};", *rest]


def _place(target: ast.expr, value: str, scope: Scope) -> str:
    """Translate a target that JavaScript can assign as it stands. Any other gives nothing."""
    match target:
        case ast.Name():
            return scope.variable(target)
        case ast.Attribute(ast.Name() as record, name) if not scope.known(target):
            member = scope.program.attributes.store(name, FOLLOWED.get(value, OPEN))
            return f"{_value(record, scope)}.{member}"
    return ""


def _assign(target: ast.expr, value: str, scope: Scope) -> list[str]:
    value = _stored(target, value, scope)
    if place := _place(target, value, scope):
        return [f"{place}={value};"]
    match target:
        case ast.Attribute(record, name) if not scope.known(target):
            held, member = scope.temporary(), scope.program.attributes.store(name)
            return [f"{held}={value};", f"{expressions.expression(record, scope)}.{member}={held};"]
        case ast.Subscript() if found := expressions.twice_indexed(target, scope):
            return [scope.use("deepPut", value, *found) + ";"]
        case ast.Subscript(container, index):
            holder, found = _value(container, scope), expressions.indices(index, scope)
            return [scope.use("arrayPut" if found[1:] else "put", value, holder, *found) + ";"]
        case ast.Tuple(parts) | ast.List(parts):
            star = [str(i) for i, part in enumerate(parts) if isinstance(part, ast.Starred)]
            inner = [part.value if isinstance(part, ast.Starred) else part for part in parts]
            return _destructure(inner, scope.use("unpack", value, str(len(parts)), *star), scope)
    raise scope.refusal(target, "changing a module or a class")


def _augmented(node: ast.AugAssign, scope: Scope) -> list[str]:
    target = node.target
    if kind(target, scope):
        result = ast.copy_location(ast.BinOp(target, node.op, node.value), node)
        return _assign(target, expressions.expression(result, scope), scope)

    lines: list[str] = []

    def once(part: ast.expr) -> ast.expr:
        """Return a stand-in for `part` that can be read twice."""
        if isinstance(part, ast.Name | ast.Constant):
            return part
        if isinstance(part, ast.Tuple):
            return ast.Tuple([once(index) for index in part.elts])
        if isinstance(part, ast.Slice):
            return ast.Slice(
                *[bound and once(bound) for bound in (part.lower, part.upper, part.step)]
            )
        held = scope.temporary()
        lines.append(f"{held}={_value(part, scope)};")
        return scope.holding(held)

    if isinstance(target, ast.Attribute) and not scope.known(target):
        target = ast.Attribute(once(target.value), target.attr)
    elif isinstance(target, ast.Subscript):
        target = ast.Subscript(once(target.value), once(target.slice))
    ast.copy_location(target, node)
    operator = scope.program.need(OPERATORS[type(node.op)][0])
    updated = scope.use("inPlace", operator, _value(target, scope), _value(node.value, scope))
    return lines + _assign(target, updated, scope)


def _for(node: ast.For, scope: Scope) -> str:
    source = node.iter
    if isinstance(source, ast.Call) and scope.callee(source) is range:
        bounds = source.args
        if len(bounds) in (1, 2) and pairs_up(bounds, bounds):
            codes = [_value(bound, scope) for bound in bounds]
            codes = [code if code.isdigit() else scope.use("whole", code) for code in codes]
            start, stop = ["0", *codes][-2:]
            count, end = scope.temporary(), scope.temporary()
            inside = _block(node.body, scope, _assign(node.target, f"{count}++", scope))
            return f"for({count}={start},{end}={stop};{count}<{end};){inside}"
    variable, items, unpacking = loop_head(node.target, source, scope)
    return f"for({variable} of {items}){_block(node.body, scope, unpacking)}"


def _try(node: ast.Try, scope: Scope) -> list[str]:
    lines = body(node.body, scope)
    if node.handlers:
        passed = scope.temporary() if node.orelse else ""
        handlers = "".join(f"{_handler(each, scope)}\nelse " for each in node.handlers)
        attempt = indented([f"{passed}=false;", *lines, f"{passed}=true;"] if passed else lines)
        lines = [f"try{attempt}catch($0){indented([handlers + 'throw $0;'])}"]
        lines += [f"if({passed}){_block(node.orelse, scope)}"] if passed else []
    if node.finalbody:
        lines = [f"try{indented(lines)}finally{indented(body(node.finalbody, scope))}"]
    return lines


def _handler(node: ast.ExceptHandler, scope: Scope) -> str:
    names = []
    for part in node.type.elts if isinstance(node.type, ast.Tuple) else [node.type]:
        known = part and scope.known(part)
        allowed = ALLOWED.get(id(known.value)) if known else None
        if not allowed or allowed.name not in EXCEPTIONS:
            what = f"catching {ast.unparse(part) if part else 'everything'}"
            raise scope.refusal(node, what)
        names.append(f'"{allowed.name.rpartition(".")[2]}"')
    first = [f"{scope.local(node.name)}=$0;"] if node.name else []
    return f"if({scope.use('caught', '$0', *names)}){_block(node.body, scope, first)}"
