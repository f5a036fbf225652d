"""The table of what is allowed. It drives the refusals, the manual's list and the tests."""

import ast
import builtins
import math
from dataclasses import dataclass
from functools import reduce
from typing import Literal

import numpy as np

from gdviz.translate.compiler.signatures import Signature

Kind = Literal["number", "bool", "text"] | None

#: These always make a new array.
ELEMENTWISE = """np.abs np.sign np.round np.floor np.ceil np.sqrt np.cbrt np.exp np.expm1
    np.log np.log1p np.log2 np.log10 np.isfinite np.isinf np.isnan
    np.sin np.cos np.tan np.arcsin np.arccos np.arctan np.sinh np.cosh np.tanh"""
#: Rows of functions: their parameters ("=" if optional), the kind of value that they are sure to
#: return, and their names. The runtime's entry for `np.sum` is `np_sum`.
FUNCTIONS: list[tuple[str, Kind, str]] = [
    ("x", None, "abs iter reversed"),
    ("x", "number", "len ord"),
    ("x", "text", "chr repr"),
    ("x", "bool", "all any callable"),
    ("x=", "number", "float int"),
    ("x=", "bool", "bool"),
    ("x=", "text", "str"),
    ("x=", None, "list tuple"),
    ("source= **entries", None, "dict"),
    ("number ndigits=", "number", "round"),
    ("start stop= step=", None, "range"),
    ("iterable start=", None, "enumerate sum"),
    ("*iterables", None, "zip"),
    ("*values key= default=", None, "max min"),
    ("iterable key= reverse=", None, "sorted"),
    ("iterator default=", None, "next"),
    ("x", "number", "math.ceil math.floor math.sqrt math.exp math.log math.log2 math.log10"),
    ("x", "number", "math.sin math.cos math.tan math.atan math.tanh"),
    ("y x", "number", "math.atan2"),
    ("*sides", "number", "math.hypot"),
    ("x", "bool", "math.isfinite math.isinf math.isnan"),
    ("a dtype=", None, "np.array np.asarray"),
    ("shape dtype=", None, "np.ones np.zeros"),
    ("shape fill_value dtype=", None, "np.full"),
    ("start stop= step= dtype=", None, "np.arange"),
    ("start stop num=", None, "np.linspace"),
    ("n", None, "np.eye"),
    ("arrays", None, "np.column_stack np.concatenate"),
    ("a", None, "np.atleast_1d np.diag np.zeros_like np.float64 np.int64 np.shape"),
    ("a", "number", "np.ndim"),
    ("a", None, ELEMENTWISE),
    ("a b", None, "np.divide np.power np.hypot np.logaddexp np.maximum np.minimum"),
    ("a a_min a_max", None, "np.clip"),
    ("condition x y", None, "np.where"),
    ("a axis=", None, "np.sum np.mean np.median np.min np.max np.argmin np.argmax np.any np.all"),
    ("a axis= ddof=", None, "np.std np.var"),
    ("a kind=", None, "np.sort np.argsort"),
    ("a", None, "np.cumsum"),
    ("x weights= minlength=", None, "np.bincount"),
    ("a b", None, "np.dot np.outer np.linalg.solve"),
    ("a", None, "np.linalg.eigvalsh"),
    ("x", "number", "np.linalg.norm"),
]
#: Exceptions that may be raised and caught.
EXCEPTIONS = ["ValueError", "TypeError", "IndexError", "KeyError", "OverflowError", "StopIteration"]
EXCEPTIONS += ["AssertionError", "np.linalg.LinAlgError"]

#: Attributes of built-in values, by type. A method has its parameters, as above.
ATTRIBUTES: dict[str, dict[str, str | None]] = {
    "str": {
        **dict.fromkeys(["isalpha", "isdigit", "isspace", "lower", "upper"], ""),
        **dict.fromkeys(["strip", "lstrip", "rstrip"], "chars="),
        **dict.fromkeys(["count", "index", "endswith"], "part"),
        **dict.fromkeys(["find", "startswith"], "part start="),
        "join": "parts",
        "replace": "old new count=",
        "split": "sep= maxsplit=",
    },
    "list": {
        **dict.fromkeys(["append", "count", "index"], "item"),
        **dict.fromkeys(["clear", "copy"], ""),
        "extend": "items",
        "insert": "index item",
        "pop": "index=",
        "sort": "key= reverse=",
    },
    "dict": {
        **dict.fromkeys(["clear", "copy", "items", "keys", "values"], ""),
        **dict.fromkeys(["get", "pop"], "key default="),
        "update": "other",
    },
    "np.ndarray": {
        **dict.fromkeys(["T", "ndim", "shape", "size"]),
        **dict.fromkeys(["copy", "tolist"], ""),
        **dict.fromkeys(["sum", "mean", "min", "max", "argmin", "argmax", "any", "all"], "axis="),
        **dict.fromkeys(["std", "var"], "axis= ddof="),
        "astype": "dtype",
    },
}

#: Each operator's entry in the runtime, and JavaScript's own where it is the same on numbers.
OPERATORS: dict[type[ast.AST], tuple[str, str | None]] = {
    ast.Add: ("add", "+"),
    ast.Sub: ("sub", "-"),
    ast.Mult: ("mul", "*"),
    ast.Div: ("div", None),
    ast.FloorDiv: ("floordiv", None),
    ast.Mod: ("mod", None),
    ast.Pow: ("pow", None),
    ast.MatMult: ("matmul", None),
    ast.BitAnd: ("and", None),
    ast.BitOr: ("or", None),
    ast.BitXor: ("xor", None),
    ast.LShift: ("lshift", None),
    ast.RShift: ("rshift", None),
}
#: Each comparison as a condition, as a value (which may be a mask), and on numbers.
COMPARISONS: dict[type[ast.AST], tuple[str, str, str]] = {
    ast.Eq: ("eq", "equal", "==="),
    ast.NotEq: ("ne", "unequal", "!=="),
    ast.Lt: ("lt", "less", "<"),
    ast.LtE: ("le", "lessEqual", "<="),
    ast.Gt: ("gt", "greater", ">"),
    ast.GtE: ("ge", "greaterEqual", ">="),
}

#: The special methods that a record may define, and those that only Python ever calls.
SPECIAL_METHODS = ["__init__", "__post_init__", "__call__", "__getitem__", "__len__", "__iter__"]
BUILD_TIME_METHODS = ["__repr__", "__str__", "__format__", "__hash__", "__annotate_func__"]

#: What to call the syntax that is outside the subset.
REFUSED: dict[type[ast.AST], str] = {
    ast.Set: "a set",
    ast.SetComp: "a set",
    ast.NamedExpr: "':='",
    ast.Match: "'match'",
    ast.Global: "'global'",
    ast.Delete: "'del'",
    ast.ClassDef: "a class inside a function",
    ast.With: "'with', except for np.errstate,",
}


def resolve(name: str) -> object:
    """Return what a name in the table stands for."""
    first, *rest = name.split(".")
    return reduce(getattr, rest, {"math": math, "np": np, **vars(builtins)}[first])


@dataclass(frozen=True)
class Allowed:
    """A function or exception in the table."""

    name: str
    signature: Signature
    kind: Kind

    @property
    def code(self) -> str:
        """Its name in JavaScript."""
        return self.name.replace(".", "_")


#: By `id`, since what a program refers to need not be hashable.
ALLOWED = {
    id(resolve(name)): Allowed(name, Signature(parameters.split()), kind)
    for parameters, kind, names in [*FUNCTIONS, ("message=", None, " ".join(EXCEPTIONS))]
    for name in names.split()
}
