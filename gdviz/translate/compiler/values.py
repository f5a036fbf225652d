"""Live values as JavaScript: what a function's globals, defaults and captured names hold."""

import re
from collections import Counter, defaultdict
from functools import cache
from types import CellType, FunctionType, MethodType, ModuleType
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from gdviz.translate.compiler import functions
from gdviz.translate.compiler.attributes import Use
from gdviz.translate.compiler.obstacles import Place
from gdviz.translate.compiler.signatures import Signature
from gdviz.translate.compiler.spelling import bare, constant
from gdviz.translate.compiler.subset import ALLOWED, NUMBER_TYPES

if TYPE_CHECKING:
    from gdviz.translate.compiler.program import Program

MAX_DEPTH = 50
MAX_NUMBERS = 1_000_000
#: Text up to this length is written where it is used; longer text is named.
SHORT_TEXT = 20
ANY_USE = Use()


class Values:
    """Declares each value once, so that what is shared in Python is shared in JavaScript."""

    def __init__(self, program: "Program") -> None:
        self.program = program
        self.natives: list[str] = []
        self._functions: dict[str, tuple[FunctionType, str]] = {}
        #: Of functions and of classes.
        self.calls: defaultdict[object, set[Use]] = defaultdict(set)
        #: Of the functions that are passed around as values.
        self.signatures: dict[str, Signature] = {}
        #: Code by name. In it, an item's name is between NULs.
        self._data: dict[str, str] = {}
        self._uses: Counter[str] = Counter()
        #: Each value is kept with its name, so that its `id` cannot pass to another.
        self._names: dict[int, tuple[str, object]] = {}
        self._arrays: list[NDArray[Any]] = []
        self._depth = 0
        self._signature_of = cache(Signature.of_function)

    def write(self, value: object, hint: str, place: Place) -> str:
        """Return an expression for `value`, which the code at `place` calls `hint`."""
        value = self.program.stand_ins.get(id(value), value)
        if type(value) is float:
            return self.program.boxed(constant(value))
        if value is None or type(value) in (bool, int):
            return constant(value)  # type: ignore[arg-type]
        if isinstance(value, np.generic) and type(value) in NUMBER_TYPES:
            (entry,) = _entries(np.array(value), hint, place)
            return self.program.use("scalar", entry, str(NUMBER_TYPES[type(value)]))
        if type(value) is str and len(value) <= SHORT_TEXT:
            return constant(value)
        if id(value) in ALLOWED or isinstance(value, FunctionType):
            code, signature = self.callee(value, hint, place)
            if signature is not None and _takes_keywords(value, signature):
                self.signatures[code] = signature
            return code
        if id(value) not in self._names:
            if self._depth == MAX_DEPTH:
                raise place.refusal(f"{hint}, which holds itself or is over {MAX_DEPTH} deep,")
            self._depth += 1
            try:
                self._declare(value, hint, self._literal(value, hint, place))
            finally:
                self._depth -= 1
        name = self._names[id(value)][0]
        self._uses[name] += 1
        return name

    def callee(
        self, value: object, hint: str, place: Place, use: Use = ANY_USE
    ) -> tuple[str, Signature | None]:
        """Return what to write before a call's brackets, and the parameters if they are known."""
        value = self.program.stand_ins.get(id(value), value)
        if allowed := ALLOWED.get(id(value)):
            return self.program.need(allowed.code), allowed.signature
        if isinstance(value, type | FunctionType):
            self.program.refer_to(value)
            self.calls[value].add(use)
        if isinstance(value, type):
            records = self.program.records
            return f"new {records.name(value, place)}", records.signature(value)
        if not isinstance(value, FunctionType):
            return self.write(value, hint, place), None
        if id(value) not in self._names:
            self._function(value, hint, place)
        return self._names[id(value)][0], self._signature_of(value)

    def variable(self, cell: CellType, hint: str, place: Place) -> str:
        """Return the variable for a closure cell that functions share and change."""
        if id(cell) not in self._names:
            self._declare(cell, hint, self.write(cell.cell_contents, hint, place))
        return self._names[id(cell)][0]

    def definitions(self) -> list[tuple[str, str]]:
        """Return each function after its module's name, in the order of their lines."""
        guarded, signatures = self.program.guarded, self.signatures
        found = sorted(self._functions.items(), key=lambda it: it[1][0].__code__.co_firstlineno)
        return [
            (f.__module__ or "", guarded(code, signatures[name]) if name in signatures else code)
            for name, (f, code) in found
        ]

    def declarations(self) -> tuple[list[str], list[str]]:
        """Return the data's variables, and the statements that fill them.

        What only one container holds is written inside it, without a name.
        """
        # Each array is written out alone, so a change to one would not show in another.
        for a in self._arrays:
            others = (
                b for b in self._arrays if b is not a and (a.base is not None or b.base is not None)
            )
            if not a.flags.writeable or any(np.shares_memory(a, b) for b in others):
                name = self._names[id(a)][0]
                self._data[name] = self.program.use("locked", self._data[name])
        waiting: dict[str, str] = {}

        def item(found: re.Match[str]) -> str:
            return waiting.pop(found[1]) if self._uses[found[1]] == 1 else found[1]

        for name, code in self._data.items():
            waiting[name] = re.sub("\0(.+?)\0", item, code)
        return list(waiting), [f"{name}={code};" for name, code in waiting.items()]

    def _declare(self, value: object, hint: str, code: str) -> None:
        name = self.program.names.fresh(hint)
        self._names[id(value)] = name, value
        self._data[name] = code

    def _function(self, function: FunctionType, hint: str, place: Place) -> None:
        program = self.program
        name = program.names.fresh(hint if function.__name__ == "<lambda>" else function.__name__)
        self._names[id(function)] = name, function
        if function in program.natives:
            self.natives.append(f"const {name}={program.use('native', program.natives[function])};")
            return

        def define() -> None:
            code, star = functions.live(function, name, program, place, self.calls[function].copy)
            self._functions[name] = function, f"function{star} {code}"

        program.later(define, program.cause(hint, place))

    def _literal(self, value: object, hint: str, place: Place) -> str:
        use, records = self.program.use, self.program.records

        def inner(item: object) -> str:
            code = bare(self.write(item, hint, place))
            return f"\0{code}\0" if code in self._data else code

        if type(value) is str:
            return constant(value)
        if type(value) is list:
            return f"[{','.join(map(inner, value))}]"
        if type(value) is tuple:
            return use("fixed", f"[{','.join(map(inner, value))}]")
        if type(value) is range:
            return use("range", *map(inner, (value.start, value.stop, value.step)))
        if type(value) is dict:
            pairs = f"[{','.join(f'[{inner(k)},{inner(v)}]' for k, v in value.items())}]"
            is_by_text = all(type(key) is str for key in value)
            return f"new Map({pairs})" if is_by_text else use("dict", pairs)
        if type(value) is np.ndarray and value.ndim in (1, 2):
            entries = f"[{','.join(_entries(value, hint, place))}]"
            self._arrays.append(value)
            return use(
                "literal", entries, *map(str, (NUMBER_TYPES[value.dtype.type], *value.shape))
            )
        if type(value) is np.ndarray:
            raise place.refusal(f"the array {hint}, of shape {value.shape},")
        if isinstance(value, MethodType):
            name = self.program.attributes.use(value.__name__, Use(type(value.__self__)), place)
            return f"{inner(value.__self__)}.{name}"
        if isinstance(value, type):
            self.calls[value].add(ANY_USE)
            name, signature = records.name(value, place), records.signature(value)
            check = use("arity", *signature.check("args.length"))
            maker = f"(...args)=>{check}??new {name}(...args)"
            return use("sign", maker, constant(" ".join(signature)))
        if isinstance(value, ModuleType):
            raise place.refusal(f"the module {hint} as a value")
        return records.instance(value, hint, place)


def _entries(array: NDArray[Any], hint: str, place: Place) -> list[str]:
    is_exact = array.dtype != np.int64 or bool(np.all((array > -(2**53)) & (array < 2**53)))
    if array.dtype.type not in NUMBER_TYPES or array.size > MAX_NUMBERS or not is_exact:
        raise place.refusal(f"{hint} ({array.dtype}, of shape {array.shape})")
    return [bare(constant(x)) for x in array.astype(float).ravel().tolist()]


def _takes_keywords(function: object, signature: Signature) -> bool:
    """Whether a function that is passed around as a value might then be called with keywords."""
    if isinstance(function, FunctionType) and id(function) not in ALLOWED:
        return not _is_unnamed(function) or functions.is_anyones(function)
    return signature.is_variadic or "=" in "".join(signature)


def _is_unnamed(function: FunctionType) -> bool:
    """Whether it is a lambda, or private to its module."""
    return function.__name__[0] in "<_"
