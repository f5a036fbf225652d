"""The attributes that a program uses, and how. Records keep only the members that these fit."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from gdviz.runtimes.installed import is_authors
from gdviz.translate.compiler.following import OPEN, UNSEEN, common
from gdviz.translate.compiler.names import BUILT_IN_ATTRIBUTES
from gdviz.translate.compiler.obstacles import Cause, Place
from gdviz.translate.compiler.signatures import Signature
from gdviz.translate.compiler.spelling import constant, quoted
from gdviz.translate.compiler.subset import ARRAY_METHODS, ATTRIBUTES, SPECIAL_METHODS

if TYPE_CHECKING:
    from gdviz.translate.compiler.program import Program

#: For each attribute of built-in values, its parameters in each type, or None if it is no method.
FORMS = {
    name: [
        None if (form := table[name]) is None else Signature(form.split())
        for table in ATTRIBUTES.values()
        if name in table
    ]
    for name in chain(*ATTRIBUTES.values())
}


class Use(NamedTuple):
    """One way in which an attribute or a function is used."""

    #: The receiver's class, where that is known.
    owner: type | None = None
    is_call: bool = False
    #: The number of positional arguments, where all the arguments are written out.
    given: int | None = None
    keywords: tuple[str, ...] = ()
    #: What is settled of each argument.
    values: tuple[object, ...] = ()

    def fits(self, signature: Signature) -> bool:
        """Whether this could be a correct use of a method with these parameters."""
        if self.given is None:
            return True
        return self != PROBE and not signature.complaint(self.given, list(self.keywords))


#: A test for an attribute keeps a field or a property, but needs no method's body.
PROBE = Use(None, True, -1)


class Attributes:
    """Uses by name, and the translation that waits for them."""

    def __init__(self, program: "Program") -> None:
        self.program = program
        #: The names that some record has or some code assigns, each with its one value or `OPEN`.
        self.defined: dict[str, object] = {}
        #: Those of them that some record computes.
        self.properties: set[str] = set()
        #: The names that `hasattr` or a protocol asks about.
        self.probed: set[str] = set()
        #: Statements that give arrays their methods.
        self.installations: dict[str, str] = {}
        self._uses: defaultdict[str, set[Use]] = defaultdict(set)
        self._uses.update({name: {Use(is_call=True)} for name in SPECIAL_METHODS})
        self._waiting: defaultdict[str, list[Callable[[Use], bool]]] = defaultdict(list)
        #: Uses that are obstacles unless some record turns out to have an attribute of that name.
        self._doubts: list[tuple[str, str, Place, Cause]] = []

    def use(self, name: str, use: Use, place: Place) -> str:
        """Note a use of an attribute, and return its name in JavaScript."""
        if name.startswith("__"):
            raise place.refusal(f".{name}")
        self.program.refer_to((use.owner, name), is_own=use.owner is not None)
        if use.owner is None and use != PROBE:
            self._on_built_ins(name, use, place)
        if use not in self._uses[name]:
            self._uses[name].add(use)
            self._waiting[name] = [woke for woke in self._waiting[name] if not woke(use)]
        return self.program.names.attribute(name)

    def store(self, name: str, value: object = OPEN) -> str:
        """Note that an attribute is given a value, and return its name in JavaScript."""
        self.defined[name] = common(self.defined.get(name, UNSEEN), value)
        return self.program.names.attribute(name)

    def varies(self, name: str) -> bool:
        """Whether attributes of this name are known to have no one value."""
        return self.defined.get(name) is OPEN

    def held(self, name: str, owner: type | None, place: Place) -> object:
        """Return the one value that records have under this name, or else `OPEN`."""
        # Values other than records have these too. `value` is StopIteration's.
        if name.startswith("__") or (owner is None and (name in FORMS or name == "value")):
            return OPEN
        if owner is None:
            self._on_built_ins(name, Use(), place)
        return self.program.assume(lambda: self.defined.get(name, UNSEEN))

    def reach(self, name: str, owner: type | None, place: Place) -> bool:
        """Include what fields of this name hold, or say no if reading one might run code."""
        if name.startswith("__") or self.program.assume(lambda: name in self.properties):
            return False
        self.use(name, Use(owner), place)
        return True

    def probe(self, name: str, place: Place) -> str:
        """Note that a test looks for an attribute, and return its name in JavaScript."""
        self.probed.add(name)
        return self.use(name, PROBE, place)

    def uses(self, cls: type, name: str) -> list[Use]:
        """Return the uses so far that may be of this class's attribute."""
        return [use for use in self._uses[name] if use.owner in (None, cls) and use != PROBE]

    def once_used(
        self, cls: type, name: str, method: Signature | None, job: Callable[[], None], cause: Cause
    ) -> None:
        """Queue `job` as soon as a use fits this member, which has parameters if it is a method."""

        def wakes(use: Use) -> bool:
            fits = use.owner in (None, cls) and (method is None or use.fits(method))
            if fits:
                # A constructor says what fields hold, so that less is assumed and then taken back.
                self.program.later(job, cause, is_urgent=name == "__init__")
            return fits

        if not any(map(wakes, self._uses[name])):
            self._waiting[name].append(wakes)

    def check(self) -> None:
        """Queue the refusal of attributes that no record turned out to have."""
        # What a test has looked for may be read once it is found.
        excused = self.defined.keys() | (self.probed - BUILT_IN_ATTRIBUTES)
        for name, what, place, cause in self._doubts:
            if name not in excused:
                self.program.later(partial(self.program.note, place.refusal(what)), cause)

    def _on_built_ins(self, name: str, use: Use, place: Place) -> None:
        program, forms = self.program, FORMS.get(name, ())
        if not any(form is None or use.fits(form) for form in forms):
            # A library may ask about kinds of record that this program never makes.
            if name != "value" and (name in BUILT_IN_ATTRIBUTES or is_authors(place.filename)):
                what = f"this form of .{name}()" if forms else f".{name}"
                self._doubts.append((name, what, place, program.cause(what, place)))
        elif name not in ARRAY_METHODS:
            program.need(f"{name}$")
        elif name not in self.installations:
            function, _ = program.values.callee(ARRAY_METHODS[name], f".{name}", place)
            member, types = quoted(program.names.attribute(name)), program.need("NUMERIC")
            form = constant(ATTRIBUTES["np.ndarray"][name])
            self.installations[name] = program.use("method", member, types, function, form) + ";"
