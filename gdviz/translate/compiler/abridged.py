"""A lighter program, without the code that its roots were seen to pass by.

A lab in two variables reaches the code that draws a curve, by a branch that no setting takes. So a
method that never ran is left out, as is a function of a module in which nothing ran. What is named
by code that never ran stays, as nothing is known of that code's branches. A library's complaints
to an author go too. A call that comes to any of it stops with the message "abridged", and needs the
whole program.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import is_dataclass
from types import FunctionType

from gdviz.runtimes.installed import is_authors
from gdviz.translate.compiler.names import ShortNames
from gdviz.translate.compiler.program import Program
from gdviz.translate.compiler.spelling import for_inline_script

Called = Mapping[str, Iterable[tuple[str, int]]]
StandIns = Mapping[object, Callable[..., object]]


def abridge(
    roots: Mapping[str, object], called: Called, natives: Mapping[object, str], stand_ins: StandIns
) -> str:
    """Return a compact program, for roots that `translate` accepts.

    `called` has, for some roots, the file and first line of each function that Python ran. The
    other roots keep all that they reach.
    """
    return for_inline_script(_Abridged(called, natives, stand_ins).write(roots))


class _Abridged(Program):
    def __init__(self, called: Called, natives: Mapping[object, str], stand_ins: StandIns) -> None:
        super().__init__(natives, stand_ins, ShortNames())
        self._watched = called.keys()
        self._ran = {(file, line) for places in called.values() for file, line in places}
        self._modules = {file for file, _ in self._ran}
        #: Python runs the originals instead of these, and so says nothing of them.
        self._unseen = {each.__code__.co_filename for each in self.stand_ins.values()}
        self._whole: set[FunctionType] = set()
        #: What `refer_to` has heard of that must stay.
        self._named: set[object] = set()
        self._keeps_all = self._is_untried = True

    def leaves_out(self, function: FunctionType, cls: type | None) -> bool:
        file, name = function.__code__.co_filename, function.__name__
        names = {cls} if name == "__init__" else {(cls, name), (None, name)} if cls else {function}
        if self._keeps_all or is_authors(file) or file in self._unseen:
            self._whole.add(function)
        self._is_untried = (file, function.__code__.co_firstlineno) not in self._ran
        is_passed_by = self._is_untried and (cls is not None or file not in self._modules)
        is_spare = is_passed_by and self.trims(function)
        return is_spare and self.assume(lambda: not names & self._named or self._is_unmade(cls))

    def _is_unmade(self, cls: type | None) -> bool:
        """Whether the program can have no instance of this class, whose constructor is left out."""
        init = vars(cls).get("__init__") if cls else None
        if cls is None or not isinstance(init, FunctionType) or is_dataclass(cls):
            return False
        has_run = (init.__code__.co_filename, init.__code__.co_firstlineno) in self._ran
        is_kept = has_run or init in self._whole or cls in self._named
        return not (is_kept or cls in self.records.given)

    def trims(self, function: FunctionType) -> bool:
        return function not in self._whole

    def refer_to(self, thing: object, is_own: bool = False) -> None:
        if self._is_untried or is_own or self._keeps_all:
            self._named.add(thing)

    def _reach(self, roots: Mapping[str, object]) -> dict[str, str]:
        codes = self._follow({name: roots[name] for name in roots if name not in self._watched})
        self._keeps_all = self._is_untried = False
        return codes | self._follow({name: roots[name] for name in self._watched})
