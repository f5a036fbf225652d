"""Live values as JavaScript: what a function's globals, defaults and captured names hold."""

import re
from collections import Counter, defaultdict
from types import CellType, FunctionType, MethodType, ModuleType
from typing import TYPE_CHECKING

import numpy as np

from gdviz.translate.compiler import functions
from gdviz.translate.compiler.obstacles import Place
from gdviz.translate.compiler.signatures import Signature
from gdviz.translate.compiler.spelling import bare, constant
from gdviz.translate.compiler.subset import ALLOWED

if TYPE_CHECKING:
    from gdviz.translate.compiler.program import Program

MAX_DEPTH = 50
MAX_NUMBERS = 1_000_000
#: Text up to this length is written where it is used; longer text is named.
SHORT_TEXT = 20


class Values:
    """Declares each value once, so that what is shared in Python is shared in JavaScript."""

    def __init__(self, program: "Program") -> None:
        self.program = program
        self.natives: list[str] = []
        #: By file, since like code that sits together compresses best.
        self.functions: defaultdict[str, list[str]] = defaultdict(list)
        self.signatures: dict[str, Signature] = {}
        #: Code by name. In it, an item's name is between NULs.
        self._data: dict[str, str] = {}
        self._uses: Counter[str] = Counter()
        #: Each value is kept with its name, so that its `id` cannot pass to another.
        self._names: dict[int, tuple[str, object]] = {}
        self._depth = 0

    def write(self, value: object, hint: str, place: Place) -> str:
        """Return an expression for `value`, which the code at `place` calls `hint`."""
        value = self.program.stand_ins.get(id(value), value)
        if isinstance(value, np.generic) or (isinstance(value, np.ndarray) and not value.ndim):
            value = value.item()
        if isinstance(value, int) and abs(value) > 2**53:
            raise place.refusal("a whole number past 2**53")
        if value is None or type(value) in (bool, int, float):
            return constant(value)  # type: ignore[arg-type]
        if type(value) is str and len(value) <= SHORT_TEXT:
            return constant(value)
        if id(value) in ALLOWED or isinstance(value, FunctionType):
            code, signature = self.callee(value, hint, place)
            if signature and _takes_keywords(value, signature) and code != "TypeError":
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

    def callee(self, value: object, hint: str, place: Place) -> tuple[str, Signature | None]:
        """Return what to write before a call's brackets, and the parameters if they are known."""
        value = self.program.stand_ins.get(id(value), value)
        if allowed := ALLOWED.get(id(value)):
            # JavaScript's own TypeError serves, so it is the one name without an entry.
            code = allowed.code if value is TypeError else self.program.need(allowed.code)
            return code, allowed.signature
        if isinstance(value, type):
            records = self.program.records
            return f"new {records.name(value, place)}", records.signature(value)
        if not isinstance(value, FunctionType):
            return self.write(value, hint, place), None
        if id(value) not in self._names:
            self._function(value, hint, place)
        return self._names[id(value)][0], Signature.of_function(value)

    def variable(self, cell: CellType, hint: str, place: Place) -> str:
        """Return the variable for a closure cell that functions share and change."""
        if id(cell) not in self._names:
            self._declare(cell, hint, self.write(cell.cell_contents, hint, place))
        return self._names[id(cell)][0]

    def declarations(self) -> tuple[list[str], list[str]]:
        """Return the data's variables, and the statements that fill them.

        What only one container holds is written inside it, without a name.
        """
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
            self.natives.append(f"{name}={program.use('native', program.natives[function])}")
            return

        def define() -> None:
            code, star = functions.live(function, name, program, place)
            self.functions[function.__code__.co_filename].append(f"function{star} {code}")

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
        if type(value) is tuple or type(value) is range:
            return use("fixed", f"[{','.join(map(inner, value))}]")
        if type(value) is dict:
            if not all(type(key) in (str, int, float) for key in value):
                raise place.refusal(f"{hint}, with keys other than text and numbers,")
            return f"new Map([{','.join(f'[{inner(k)},{inner(v)}]' for k, v in value.items())}])"
        if type(value) is np.ndarray:
            if value.ndim > 2 or value.dtype not in (bool, int, float) or value.size > MAX_NUMBERS:
                raise place.refusal(f"the {value.dtype} array {hint}, of shape {value.shape},")
            data = ",".join(bare(constant(x)) for x in value.astype(float).ravel().tolist())
            rows, cols = (*value.shape, -1)[:2]
            is_mask = constant(value.dtype.kind == "b")
            return use("fromValues", f"[{data}]", str(rows), str(cols), is_mask)
        if isinstance(value, MethodType):
            name = records.mention(value.__name__)
            records.note_read(value.__name__, place)
            return f"{inner(value.__self__)}.{name}"
        if isinstance(value, type):
            maker = f"(...args)=>new {records.name(value, place)}(...args)"
            return use("sign", maker, constant(" ".join(records.signature(value))))
        if isinstance(value, ModuleType):
            raise place.refusal(f"the module {hint} as a value")
        return records.instance(value, hint, place)


def _takes_keywords(function: object, signature: Signature) -> bool:
    """Whether a function that is passed around as a value might then be called with keywords."""
    is_written = isinstance(function, FunctionType) and id(function) not in ALLOWED
    return is_written or signature.is_variadic or "=" in "".join(signature)
