"""A whole program: everything that its roots reach, and nothing else."""

import ast
import re
from collections import deque
from collections.abc import Callable, Mapping
from functools import cache
from types import FunctionType, MappingProxyType
from typing import TypeVar

from gdviz.runtimes.installed import is_authors
from gdviz.translate.compiler import library, source
from gdviz.translate.compiler.attributes import Attributes
from gdviz.translate.compiler.names import Names, ShortNames
from gdviz.translate.compiler.obstacles import Cause, Obstacle, Place, SubsetError
from gdviz.translate.compiler.records import Records
from gdviz.translate.compiler.signatures import Signature
from gdviz.translate.compiler.spelling import (
    Boxed,
    bare,
    constant,
    for_inline_script,
    indented,
    is_numeral,
)
from gdviz.translate.compiler.subset import REPLACED
from gdviz.translate.compiler.values import Values

NOWHERE = Place(__file__, ast.Constant(None))
MARKUP, PROSE = re.compile("</|gd-"), re.compile("[a-z] [a-z]+ [a-z]")
Answer = TypeVar("Answer")


def translate(
    roots: Mapping[str, object],
    natives: Mapping[object, str] = MappingProxyType({}),
    compact: bool = False,
    stand_ins: Mapping[object, Callable[..., object]] = MappingProxyType({}),
) -> str:
    """Return a JavaScript expression for an object that holds `roots`, safe in a <script>.

    A root is anything callable. Each call starts from the data as they stand now, and only natives
    keep any state.

    `natives` gives JavaScript to use in place of Python functions. Like the callers of the roots,
    it sees None as null, dicts as plain objects, and lists, tuples and arrays as Arrays.
    `stand_ins` gives functions in the subset to translate in place of others, such as `print`.
    `compact` gives up Python's names and the layout, for a smaller page.
    Raises `SubsetError`, with every obstacle, if anything reachable is outside the subset.
    """
    program = Program(natives, stand_ins, ShortNames() if compact else Names())
    return for_inline_script(program.write(roots))


def _likeness(definition: tuple[str, str]) -> tuple[bool, bool, bool, str]:
    """Order a module's definition, since like text that sits together compresses best.

    What writes markup comes straight after the page's own, and the runtime will be last.
    """
    module, code = definition
    return not MARKUP.search(code), not PROSE.search(code), not code.startswith("class"), module


class Program:
    """The work still to do, and the runtime entries that the work so far needs."""

    def __init__(
        self,
        natives: Mapping[object, str],
        stand_ins: Mapping[object, Callable[..., object]],
        names: Names,
    ) -> None:
        self.natives, self.names = natives, names
        #: By `id`, since what a program refers to need not be hashable.
        self.stand_ins = REPLACED | {id(original): stand_ins[original] for original in stand_ins}
        self.module = cache(source.read)
        self.values = Values(self)
        self.attributes = Attributes(self)
        self.records = Records(self)
        self._needed: set[str] = set()
        self._jobs: deque[tuple[Callable[[], None], Cause]] = deque()
        self._job: Callable[[], None] = lambda: None
        self._cause = Cause("", NOWHERE)
        #: For each job, tests of whether what it assumed still holds.
        self._assumptions: dict[tuple[Callable[[], None], Cause], list[Callable[[], bool]]] = {}
        self._obstacles: list[Obstacle] = []
        self._lost_causes: set[Cause] = set()

    def need(self, entry: str) -> str:
        """Include a runtime entry, and return its name."""
        self._needed.add(entry)
        return self.names.outer(entry)

    def use(self, entry: str, *arguments: str) -> str:
        """Return a call to a runtime entry."""
        return f"{self.need(entry)}({','.join(map(bare, arguments))})"

    def boxed(self, value: str) -> str:
        """Return an expression for a float, given one for its value."""
        if is_numeral(value) and not float(bare(value)).is_integer():
            return value
        code = Boxed(self.use("boxed", value))
        code.value = value
        return code

    def unboxed(self, code: str) -> str:
        """Return an expression for the value of a number."""
        if isinstance(code, Boxed):
            return code.value
        return code if is_numeral(code) else self.use("real", code)

    def guarded(self, function: str, signature: Signature) -> str:
        """Make a function check its number of arguments, since not every call could be checked."""
        if function.endswith(indented([f"{self.names.outer('leftOut')}();"])):
            return function  # It stops whatever it is given.
        check = self.use("arity", *signature.check("arguments.length"))
        return function.replace("{\n", f"{{\n\t{check};\n", 1)

    def leaves_out(self, function: FunctionType, cls: type | None) -> bool:
        """Say whether a function, about to be translated, goes without its body. None does here."""
        return False

    def trims(self, function: FunctionType) -> bool:
        """Say whether a function goes without its own complaints and its hints for large arrays."""
        return False

    def refer_to(self, thing: object, is_own: bool = False) -> None:
        """Hear that the job in hand names a function, a class, or a (class or None, attribute)."""

    def cause(self, name: str, place: Place) -> Cause:
        """Return this use of `name`, or if it is in a library, the author's that led to it."""
        return Cause(name, place) if is_authors(place.filename) else self._cause

    def later(self, job: Callable[[], None], cause: Cause, is_urgent: bool = False) -> None:
        """Queue a piece of translation."""
        self._jobs.insert(0 if is_urgent else len(self._jobs), (job, cause))

    def assume(self, ask: Callable[[], Answer]) -> Answer:
        """Return what `ask` gives so far. Should that change, the job in hand is done again."""
        answer = ask()
        self._assumptions.setdefault((self._job, self._cause), []).append(lambda: ask() == answer)
        return answer

    def note(self, error: SubsetError) -> None:
        """Keep an obstacle, so that translation can go on and find the rest."""
        (obstacle,) = error.obstacles
        name, place = self._cause
        if not is_authors(obstacle.filename) and place != NOWHERE:
            # One obstacle settles it, and following every call could lead through all of SciPy.
            self._lost_causes.add(self._cause)
            (obstacle,) = place.refusal(name).obstacles
        if obstacle not in self._obstacles:
            self._obstacles.append(obstacle)

    def write(self, roots: Mapping[str, object]) -> str:
        """Return one expression for all that `roots` reach, with the runtime that it needs."""
        codes = self._reach(roots)
        variables, data = self.values.declarations()
        restore = self.names.fresh("restore")
        restoring = indented(data + self.records.assignments)
        entrances = [
            f"[{constant(name)}]:{self.use('entrance', f'()=>({restore}(),{code})')}"
            for name, code in codes.items()
        ]
        definitions = self.records.definitions() + self.values.definitions()
        definitions.append(("", f"let {','.join([*variables, restore])}=()=>{restoring};"))
        before = ['(()=>{"use strict";', *(code for _, code in sorted(definitions, key=_likeness))]
        after = [
            *self.records.completions,
            *self.attributes.installations.values(),
            *(
                self.use("sign", code, constant(" ".join(signature))) + ";"
                for code, signature in self.values.signatures.items()
            ),
            f"return{{{','.join(entrances)}}}",
            "})()",
        ]
        runtime = library.declarations(self._needed, self.names) + "".join(self.values.natives)
        return self.names.finish(before, runtime, after)

    def _reach(self, roots: Mapping[str, object]) -> dict[str, str]:
        """Translate all that `roots` reach, and return an expression for each."""
        codes = self._follow(roots)
        self.attributes.check()
        self._work()
        if self._obstacles:
            raise SubsetError(sorted(self._obstacles, key=lambda obstacle: obstacle[:2]))
        return codes

    def _follow(self, roots: Mapping[str, object]) -> dict[str, str]:
        codes = {name: self.values.write(root, name, NOWHERE) for name, root in roots.items()}
        self._work()
        return codes

    def _work(self) -> None:
        while self._jobs or self._reconsider():
            self._job, self._cause = self._jobs.popleft()
            if self._cause not in self._lost_causes:
                try:
                    self._job()
                except SubsetError as error:
                    self.note(error)

    def _reconsider(self) -> bool:
        """Queue the jobs that assumed too much, and say whether there were any."""
        stale = [job for job, tests in self._assumptions.items() if not all(t() for t in tests)]
        for job in stale:
            del self._assumptions[job]
        self._jobs += stale
        return bool(stale)
