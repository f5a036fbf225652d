"""Function definitions: live ones, and those nested in them."""

import ast
from collections.abc import Callable, Mapping
from types import FunctionType
from typing import TYPE_CHECKING

from gdviz.runtimes.installed import is_authors, owner
from gdviz.translate.compiler import expressions, settled, statements
from gdviz.translate.compiler.kinds import declare_locals
from gdviz.translate.compiler.obstacles import Place
from gdviz.translate.compiler.scope import Scope
from gdviz.translate.compiler.signatures import Signature, defaults
from gdviz.translate.compiler.source import Function
from gdviz.translate.compiler.spelling import bare, constant, group, indented

if TYPE_CHECKING:
    from gdviz.translate.compiler.program import Program


def live(
    function: FunctionType,
    name: str,
    program: "Program",
    place: Place,
    uses: "settled.Uses",
    cls: type | None = None,
) -> tuple[str, str]:
    """Return a live function as a method would be written, and "*" if it is a generator.

    A method belongs to `cls`, and its receiver is `this`.
    """
    code = function.__code__
    if program.leaves_out(function, cls):
        return f"{name}(){indented([program.use('leftOut') + ';'])}", ""
    module = program.module(code.co_filename)
    node = module.find(code)
    if node is None:
        raise place.refusal(f"{function.__name__}, which is async or has no source,")
    scope = Scope(program, function, module)
    scope.nothing = "" if name == "constructor" else "null"
    signature = Signature.of_function(function)
    scope.locals = dict.fromkeys(signature.names)
    receiver = signature.pop(0) if cls else None
    scope.receiver = receiver, cls
    declare_locals(_statements(node), scope)
    # An author hears of every obstacle, in whatever branch.
    if not is_authors(code.co_filename):
        settled.settle(node, signature, uses, scope)
    optional = {
        parameter: program.values.write(value, parameter, scope.place(node))
        for parameter, value in defaults(function).items()
        if parameter not in (scope.settled or {})  # Then nothing reads it.
    }
    heading, unpacking = parameters(signature, optional, scope.local, program)
    lines = opening(cls) if cls and name == "constructor" else []
    if receiver and scope.receiver[0]:
        scope.spelled[receiver] = "this"
    elif receiver:  # It is assigned, as `this` cannot be.
        lines.append(f"let {scope.local(receiver)}=this;")
    lines += unpacking + _body(node, scope)
    return f"{name}({heading}){indented(lines)}", "*" * scope.is_generator


def opening(cls: type) -> list[str]:
    """Return the statements with which a constructor must begin."""
    return ["super();"] if "__call__" in vars(cls) else []


def is_anyones(function: FunctionType) -> bool:
    """Whether any code may call the unnamed or private functions here. Only gdviz calls its own."""
    return owner(function.__code__.co_filename) != "gdviz"


def nested(node: Function, scope: Scope, takes_keywords: bool = True) -> str:
    """Translate a lambda, or a `def` inside a function, as an expression."""
    signature, optional = Signature.of_syntax(node.args)
    codes = {name: expressions.expression(value, scope) for name, value in optional.items()}
    # Python computes a default once, where the function is defined.
    computed = {
        f"{name}$$": codes[name] for name in codes if not isinstance(optional[name], ast.Constant)
    }
    codes |= {held[:-2]: held for held in computed}

    inner = scope.child(node)
    inner.locals = dict.fromkeys(signature.names)
    declare_locals(_statements(node), inner)
    heading, lines = parameters(signature, codes, inner.local, scope.program)
    lines += _body(node, inner)
    if takes_keywords or inner.is_generator:
        code = f"function{'*' * inner.is_generator}({heading}){indented(lines)}"
        code = scope.program.guarded(code, signature) + ".bind(this)" * ("this" in code)
    else:
        is_lambda = len(lines) == 1 and lines[0].startswith("return ")
        body = lines[0].removeprefix("return ")[:-1] if is_lambda else indented(lines)
        code = f"{heading if heading.isalnum() else f'({heading})'}=>{body}"
    if computed:
        code = f"(({','.join(computed)})=>{code})({','.join(map(bare, computed.values()))})"
    if signature and takes_keywords:
        return scope.use("sign", code, constant(" ".join(signature)))
    return group(code)


def parameters(
    signature: Signature,
    optional: Mapping[str, str],
    local: Callable[[str], str],
    program: "Program",
) -> tuple[str, list[str]]:
    """Return a parameter list, and the statements that finish receiving the arguments."""
    written = []
    for word, name in zip(signature, signature.names):
        default = "new Map" if word.startswith("**") else optional.get(name)
        written.append(local(name) + (f"={bare(default)}" if default else ""))
    if (star := signature.star) is None:
        return ",".join(written), []
    rest, last = written[star], written[star + 1 :]
    lines = [f"let [{','.join(last)}]={program.use('named', rest)};"] if last else []
    return ",".join([*written[:star], f"...{rest}"]), [*lines, program.use("fixed", rest) + ";"]


def _statements(node: Function) -> list[ast.stmt]:
    return node.body if isinstance(node.body, list) else [ast.Return(node.body)]


def _body(node: Function, scope: Scope) -> list[str]:
    given = len(scope.spelled)
    lines = statements.body(_statements(node), scope)
    # Running off the end gives None, where JavaScript's undefined would ask for a default.
    has_left = lines and lines[-1].startswith(("return ", "throw "))
    if scope.nothing and not scope.is_generator and not has_left:
        lines.append("return null;")
    variables = [*scope.spelled.values()][given:]
    return [f"let {','.join(variables)};", *lines] if variables else lines
