"""A whole program: everything that its roots reach, and nothing else."""

from collections import deque
from collections.abc import Callable, Mapping
from functools import cache
from itertools import chain
from pathlib import Path
from types import MappingProxyType

from gdviz.translate.compiler import library, source
from gdviz.translate.compiler.names import Names, ShortNames
from gdviz.translate.compiler.records import Records
from gdviz.translate.compiler.source import Cause, Place, SubsetError
from gdviz.translate.compiler.spelling import bare, constant, for_inline_script
from gdviz.translate.compiler.subset import outside
from gdviz.translate.compiler.values import Values

NOWHERE = Place(__file__, 0)


def translate(
    roots: Mapping[str, object],
    natives: Mapping[object, str] = MappingProxyType({}),
    compact: bool = False,
) -> str:
    """Return a JavaScript expression for an object that holds `roots`, safe in a <script>.

    `natives` gives JavaScript to use in place of Python functions. Like the callers of the roots,
    it sees None as null, dicts as plain objects, and lists, tuples and arrays as Arrays.
    `compact` gives up Python's names and the layout, for a smaller page.
    Raises `SubsetError` for anything reachable that is outside the subset.
    """
    program = Program(natives, ShortNames() if compact else Names())
    return for_inline_script(program.write(roots))


class Program:
    """The work still to do, and the runtime entries that the work so far needs."""

    def __init__(self, natives: Mapping[object, str], names: Names) -> None:
        self.natives, self.names = natives, names
        self.module = cache(source.read)
        self.values = Values(self)
        self.records = Records(self)
        self._needed: set[str] = set()
        self._jobs: deque[tuple[Callable[[], None], Cause]] = deque()
        self._cause = Cause("", NOWHERE)

    def need(self, entry: str) -> str:
        """Include a runtime entry, and return its name."""
        self._needed.add(entry)
        return self.names.outer(entry)

    def use(self, entry: str, *arguments: str) -> str:
        """Return a call to a runtime entry."""
        return f"{self.need(entry)}({','.join(map(bare, arguments))})"

    def cause(self, name: str, place: Place) -> Cause:
        """Return this use of `name`, or if it is in a library, the author's that led to it."""
        return self._cause if place.is_in_library() else Cause(name, place)

    def later(self, job: Callable[[], None], cause: Cause) -> None:
        """Queue a piece of translation."""
        self._jobs.append((job, cause))

    def write(self, roots: Mapping[str, object]) -> str:
        """Return one expression for all that `roots` reach, with the runtime that it needs."""
        pairs = [
            f"[{constant(name)},{bare(self.values.write(root, name, NOWHERE))}]"
            for name, root in roots.items()
        ]
        while self._jobs:
            self._run(*self._jobs.popleft())
        lines = [
            *self.records.declarations(),
            *chain(*self.values.functions.values()),
            *self.values.declarations(),
            *self.records.assignments,
            *(
                self.use("sign", code, constant(" ".join(signature))) + ";"
                for code, signature in self.values.signatures.items()
            ),
            "return " + self.use("toJs", f"new Map([{','.join(pairs)}])"),
            "})()",
        ]
        borrowed = library.declarations(self._needed, self.names) + self.values.natives
        return self.names.finish(f'(()=>{{"use strict";const {",".join(borrowed)};', lines)

    def _run(self, job: Callable[[], None], cause: Cause) -> None:
        self._cause = cause
        try:
            job()
        except SubsetError as error:
            place = Place(error.filename or "", error.lineno or 0)
            if cause.place == NOWHERE or not place.is_in_library():
                raise
            message = outside(f"this use of {cause.name}")
            detail = error.msg.partition(" is outside")[0]
            raise cause.place.refusal(
                f"{message} ({Path(place.filename).name}:{place.lineno}: {detail})"
            ) from error
