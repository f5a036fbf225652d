"""Rewriting an author's code so that, in WebAssembly, its integers come from `wide`."""

import ast
import builtins
import sys
from functools import cache

import numpy as np

from gdviz.labs.copies import wide

#: The name that rewritten code has for the module `wide`.
_WIDE = "__wide__"
_OPERATORS = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Pow: "pow", ast.LShift: "lshift"}
_TYPES = {"int_": "int64", "intp": "int64", "uint": "uint64"}


def widen(tree: ast.AST) -> None:
    """Where integers are narrow, rewrite whatever in this code could make one."""
    if sys.maxsize < 2**32:
        setattr(builtins, _WIDE, wide)
        ast.fix_missing_locations(_Widening(tree).visit(tree))


class _Widening(ast.NodeTransformer):
    """Leaves all other calls and arithmetic at their full speed."""

    def __init__(self, tree: ast.AST) -> None:
        #: The variables that may hold truth values. Taking too many costs only time.
        self._masks: set[str] = set()
        for node in [*ast.walk(tree)] * 2:
            match node:
                case (
                    ast.Assign([target], value)
                    | ast.For(target, value)
                    | ast.comprehension(target, value)
                ):
                    self._note(target, value)

    def _note(self, target: ast.expr, value: ast.expr) -> None:
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            for pair in zip(target.elts, value.elts):
                self._note(*pair)
        elif isinstance(target, ast.Name) and self._is_mask(value):
            self._masks.add(target.id)

    def _is_mask(self, node: ast.expr) -> bool:
        match node:
            case ast.Name(name):
                return name in self._masks
            case ast.UnaryOp(ast.Invert(), inner) | ast.Subscript(inner):
                return self._is_mask(inner)
            case ast.BinOp(left, ast.BitAnd() | ast.BitOr() | ast.BitXor(), right):
                return self._is_mask(left) or self._is_mask(right)
            case ast.Call(ast.Attribute(_, name) | ast.Name(name), arguments, options):
                given = [*arguments, *(option.value for option in options)]
                is_typed = any(getattr(each, "id", "") == "bool" for each in given)
                return is_typed or name.startswith(("is", "logical_")) or name in ("any", "all")
        return isinstance(node, ast.Compare)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        name = _OPERATORS.get(type(node.op))
        counts = self._is_mask(node.left) or self._is_mask(node.right)
        self.generic_visit(node)
        if name and counts:
            return _call("operate", ast.Constant(name), node.left, node.right)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        name, counts = _OPERATORS.get(type(node.op)), self._is_mask(node.value)
        self.generic_visit(node)
        if name and counts and isinstance(node.target, ast.Name):
            operands = ast.Name(node.target.id, ast.Load()), node.value
            return ast.Assign([node.target], _call("operate", ast.Constant(f"i{name}"), *operands))
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        types = [each.value for each in node.keywords if each.arg == "dtype"]
        for each in node.args if getattr(node.func, "attr", "") == "astype" else types:
            if isinstance(each, ast.Constant) and each.value == "int":
                each.value = "int64"
        match node.func:
            case ast.Name(name) | ast.Attribute(_, name) if name in _inexact():
                pass
            case ast.Name(name) if name != "sum" and (
                hasattr(builtins, name) or name not in _numpys_names()
            ):
                # It may be NumPy's all the same, by an import or as an argument.
                source = f"{_WIDE}.widened({name}) if {name}.__class__ in {_WIDE}.KINDS else {name}"
                node.func = ast.parse(source, mode="eval").body
            case ast.Name(name) | ast.Attribute(_, name) if name in _numpys_names():
                node.func = _call("widened", node.func)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        match node:
            case ast.Attribute(ast.Name("sys"), "maxsize", ast.Load()):
                return ast.Constant(2**63 - 1)
            case ast.Attribute(ast.Name("np" | "numpy"), name):
                node.attr = _TYPES.get(name, name)
        return self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        is_grid = getattr(node.value, "attr", "") in ("r_", "c_", "mgrid", "ogrid")
        return _call("wide", node) if is_grid and isinstance(node.ctx, ast.Load) else node


def _call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Attribute(ast.Name(_WIDE, ast.Load()), name, ast.Load()), [*arguments], [])


@cache
def _inexact() -> set[str]:
    ufuncs = {name: each for name, each in vars(np).items() if isinstance(each, np.ufunc)}
    return {name for name, each in ufuncs.items() if not any(k[-1] == "l" for k in each.types)}


@cache
def _numpys_names() -> set[str]:
    """Return the names of what may give integers."""
    homes = (np, np.linalg, np.ndarray, np.ufunc, np.random.Generator, np.random.RandomState)
    # `shuffle` must get the author's own list.
    return {name for home in homes for name in dir(home)} - {"shuffle"}
