"""The table of what is allowed. It drives the refusals, the manual's list and the tests."""

import ast
import builtins
import math
from dataclasses import dataclass
from functools import reduce
from typing import Literal

import numpy as np

from gdviz.translate.compiler.signatures import Signature
from gdviz.translate.stand_ins import STAND_INS, support

#: Python's own types, never NumPy's.
Kind = Literal["int", "float", "bool", "text"] | None

#: The bits by which the runtime knows each type of number.
NUMBER_TYPES: dict[type, int] = {bool: 0, int: 1, float: 3, np.bool_: 4, np.int64: 5, np.float64: 7}

#: These always make a new array.
ELEMENTWISE = """np.abs np.sign np.rint np.floor np.ceil np.sqrt np.cbrt np.exp np.expm1
    np.log np.log1p np.log2 np.log10 np.isfinite np.isinf np.isnan
    np.sin np.cos np.tan np.arcsin np.arccos np.arctan np.sinh np.cosh np.tanh"""
#: The functions that the runtime has: their parameters ("=" if optional), the kind of value that
#: they are sure to return, and their names. The entry for `np.sum` is `np_sum`.
FUNCTIONS: list[tuple[str, Kind, str]] = [
    ("x", None, "abs iter reversed"),
    ("x", "int", "len ord"),
    ("x", "text", "chr repr"),
    ("x", "bool", "all any callable"),
    ("x=", "float", "float"),
    ("x=", "int", "int"),
    ("x=", "bool", "bool"),
    ("x=", "text", "str"),
    ("x=", None, "list tuple"),
    ("source= **entries", None, "dict"),
    ("start stop= step=", None, "range"),
    ("iterable start=", None, "enumerate sum"),
    ("*iterables", None, "zip"),
    ("*values key= default=", None, "max min"),
    ("iterable key= reverse=", None, "sorted"),
    ("iterator default=", None, "next"),
    ("x", "int", "math.ceil math.floor math.trunc"),
    ("x", "float", "math.sqrt math.exp math.log math.log2 math.log10"),
    ("x", "float", "math.sin math.cos math.tan math.asin math.acos math.atan"),
    ("x", "float", "math.sinh math.cosh math.tanh"),
    ("y x", "float", "math.atan2"),
    ("*sides", "float", "math.hypot"),
    ("x", "bool", "math.isfinite math.isinf math.isnan"),
    ("a dtype=", None, "np.array np.asarray"),
    ("shape fill_value dtype=", None, "np.full"),
    ("start stop= step= dtype=", None, "np.arange"),
    ("arrays axis=", None, "np.concatenate"),
    ("a shape", None, "np.reshape"),
    ("a", None, "np.atleast_1d np.diagonal np.transpose np.float64 np.int64 np.shape"),
    ("a", "int", "np.ndim np.size"),
    ("a", None, ELEMENTWISE),
    ("a b", None, "np.arctan2 np.hypot np.logaddexp np.maximum np.minimum"),
    ("condition x y", None, "np.where"),
    ("a axis=", None, "np.sum np.min np.max np.argmin np.argmax np.any np.all"),
    ("a kind=", None, "np.sort"),
    ("a kind", None, "np.argsort"),
    ("a", None, "np.cumsum"),
    ("x weights= minlength=", None, "np.bincount"),
]
#: Exceptions that may be raised and caught.
EXCEPTIONS = ["ValueError", "TypeError", "IndexError", "KeyError", "OverflowError", "StopIteration"]
EXCEPTIONS += ["ZeroDivisionError", "AssertionError", "RuntimeError", "np.linalg.LinAlgError"]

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
        **dict.fromkeys(["clear", "copy", "reverse"], ""),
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
        **dict.fromkeys(["copy", "sort", "tolist"], ""),
        "astype": "dtype",
    },
}

#: Each operator's entry in the runtime, and JavaScript's own where it is the same on floats.
OPERATORS: dict[type[ast.AST], tuple[str, str | None]] = {
    ast.Add: ("add", "+"),
    ast.Sub: ("sub", "-"),
    ast.Mult: ("mul", "*"),
    ast.Div: ("div", "/"),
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
    ast.Eq: ("eq", "equal", "=="),
    ast.NotEq: ("ne", "unequal", "!="),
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
    ast.With: "'with'",
}


def resolve(name: str) -> object:
    """Return what a name in the table stands for."""
    first, *rest = name.split(".")
    return reduce(getattr, rest, {"math": math, "np": np, **vars(builtins)}[first])


@dataclass(frozen=True)
class Allowed:
    """A function or an exception that the runtime has."""

    name: str
    signature: Signature
    kind: Kind = None

    @property
    def code(self) -> str:
        """Its entry's name."""
        return "Python_TypeError" if self.name == "TypeError" else self.name.replace(".", "_")


#: These two are by `id`, since what a program refers to need not be hashable.
ALLOWED = {
    id(resolve(name)): Allowed(name, Signature(parameters.split()), kind)
    for parameters, kind, names in [*FUNCTIONS, ("message=", None, " ".join(EXCEPTIONS))]
    for name in names.split()
} | {
    id(function): Allowed(function.__name__, Signature.of_function(function))
    for function in support.IN_THE_RUNTIME
}
REPLACED = {id(resolve(name)): STAND_INS[name] for name in STAND_INS if name[0] != "."}

#: The methods of arrays that are functions whose first argument is the array.
ARRAY_METHODS = {name[1:]: STAND_INS[name] for name in STAND_INS if name[0] == "."} | {
    name: getattr(np, name)
    for name in "sum min max argmin argmax any all cumsum diagonal transpose".split()  # noqa: SIM905
}
ATTRIBUTES["np.ndarray"] |= {
    name: " ".join(
        ALLOWED[id(function)].signature[1:]
        if id(function) in ALLOWED
        else Signature.of_function(function, is_method=True)
    )
    for name, function in ARRAY_METHODS.items()
}
