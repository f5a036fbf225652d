"""Classes and their live instances, with only the members that the program uses."""

import dataclasses
from functools import partial
from types import FunctionType, MemberDescriptorType
from typing import TYPE_CHECKING, Any, Generic

from gdviz.translate.compiler import functions, settled
from gdviz.translate.compiler.following import OPEN, followed
from gdviz.translate.compiler.obstacles import Place
from gdviz.translate.compiler.signatures import Signature
from gdviz.translate.compiler.spelling import bare, constant, indented, quoted
from gdviz.translate.compiler.subset import (
    BUILD_TIME_METHODS,
    SPECIAL_METHODS,
)

if TYPE_CHECKING:
    from gdviz.translate.compiler.program import Program

#: CPython's flag for types that are written in C.
IMMUTABLE_TYPE = 1 << 8


@dataclasses.dataclass
class Record:
    """A class, and as much of it as has been translated."""

    name: str
    members: dict[str, str] = dataclasses.field(default_factory=dict)
    methods: dict[str, Signature] = dataclasses.field(default_factory=dict)


class Records:
    """The classes that a program reaches."""

    def __init__(self, program: "Program") -> None:
        self.program = program
        self._attributes, self._spell = program.attributes, program.names.attribute
        self._calls = program.values.calls
        self.classes: dict[type, Record] = {}
        #: Those that have instances among the program's data.
        self.given: set[type] = set()
        #: Statements that give prototypes their constants and instances their fields.
        self.assignments: list[str] = []
        #: Statements that finish the methods of the classes that have been defined.
        self.completions: list[str] = []

    def name(self, cls: type, place: Place) -> str:
        """Return a class's name in JavaScript."""
        if cls not in self.classes:
            _check(cls, place)
            record = self.classes[cls] = Record(self.program.names.fresh(cls.__name__))
            for name, member in vars(cls).items():
                if _is_shared(cls, name):
                    self._attributes.store(name)
                if isinstance(member, property):
                    self._attributes.properties.add(name)
            members: dict[str, Any] = {"__init__": None, **vars(cls)}
            for name, member in members.items():
                if name in SPECIAL_METHODS or not name.startswith("__"):
                    job = partial(self._member, cls, record, name, member, place)
                    is_method = isinstance(member, FunctionType)
                    method = Signature.of_function(member, is_method=True) if is_method else None
                    cause = self.program.cause(f"{cls.__name__}.{name}", place)
                    self._attributes.once_used(cls, name, method, job, cause)
        return self.classes[cls].name

    def is_never_made(self, cls: type) -> bool:
        """Whether this is a record's class that nothing calls, and that has no instance as data."""
        if type(cls) is not type or _is_built_in(cls):
            return False
        return self.program.assume(lambda: not (cls in self.given or self._calls[cls]))

    def signature(self, cls: type) -> Signature:
        """Return the parameters of a class's constructor."""
        init = vars(cls).get("__init__")
        return Signature.of_function(init, is_method=True) if init else Signature()

    def instance(self, value: object, hint: str, place: Place) -> str:
        """Return an empty record. Its fields are assigned later, so they may lead back to it."""
        cls = type(value)
        if _is_built_in(cls):
            raise place.refusal(hint if callable(value) else f"{hint} (of type {cls.__name__})")
        code = self.program.use("blank", self.name(cls, place))
        self.given.add(cls)

        def assign(name: str) -> None:
            write = self.program.values.write
            held = bare(write(getattr(value, name), name, place))
            self.assignments.append(f"{write(value, hint, place)}.{self._spell(name)}={held};")

        for name in [*getattr(value, "__dict__", ()), *getattr(cls, "__slots__", ())]:
            # Equality reads every field of a dataclass.
            when = "__init__" if name in _fields(cls) else name
            self._attributes.store(name, followed(getattr(value, name, OPEN)))
            cause = self.program.cause(f"{hint}.{name}", place)
            self._attributes.once_used(cls, when, None, partial(assign, name), cause)
        return code

    def definitions(self) -> list[tuple[str, str]]:
        """Return each class after its module's name, once all that is reached is translated."""
        return [(cls.__module__, self._declaration(cls, it)) for cls, it in self.classes.items()]

    def _declaration(self, cls: type, record: Record) -> str:
        program, members, after = self.program, record.members, self.completions
        for name, signature in record.methods.items():
            uses, member = self._attributes.uses(cls, name), self._spell(name)
            is_hidden = name not in SPECIAL_METHODS or name == "__call__"
            if is_hidden and any(use.given is None or not use.fits(signature) for use in uses):
                members[name] = program.guarded(members[name], signature)
            is_read = not all(use.is_call for use in uses)
            if signature and (is_read or name == "__call__" or any(use.keywords for use in uses)):
                method = f"{record.name}.prototype.{member}"
                after.append(program.use("sign", method, constant(" ".join(signature))) + ";")
            if is_read:
                after.append(program.use("bindOnRead", record.name, quoted(member)) + ";")
        # What is only asked about need only be there.
        for name in sorted(self._attributes.probed - members.keys()):
            if isinstance(vars(cls).get(name), FunctionType):
                members[name] = f"{self._spell(name)}(){{{program.use('arity', '1', '0')}}}"
        base = f" extends {program.need('Callable')}" if "__call__" in vars(cls) else ""
        # In the order of the source, like code sits together.
        body = [members[name] for name in vars(cls) if name in members]
        return f"class {record.name}{base}{indented(body)}"

    def _member(self, cls: type, record: Record, name: str, member: Any, place: Place) -> None:
        program, spelled = self.program, self._spell(name)
        uses: settled.Uses = partial(self._attributes.uses, cls, name)
        if name == "__init__":
            uses = self._calls[cls].copy
            if member and _is_written(member):
                record.members[name], _ = functions.live(
                    member, "constructor", program, place, uses, cls
                )
            elif member:
                record.members[name] = self._dataclass_constructor(cls, place)
            if "__eq__" in vars(cls):
                record.members["__eq__"] = "static $dataclass=true;"
        elif isinstance(member, FunctionType):
            code, star = functions.live(member, spelled, program, place, uses, cls)
            record.members[name] = star + code
            record.methods[name] = Signature.of_function(member, is_method=True)
        elif isinstance(member, property) and isinstance(member.fget, FunctionType):
            code, star = functions.live(member.fget, spelled, program, place, uses, cls)
            if star or member.fset:
                raise place.refusal(f"the setter or generator {cls.__name__}.{name}")
            record.members[name] = f"get {code}"
        elif _is_shared(cls, name):
            value = member.__func__ if isinstance(member, staticmethod) else member
            code = bare(program.values.write(value, f"{cls.__name__}.{name}", place))
            self.assignments.append(f"{record.name}.prototype.{spelled}={code};")

    def _dataclass_constructor(self, cls: type, place: Place) -> str:
        values, signature = self.program.values, self.signature(cls)
        optional, lines = {}, functions.opening(cls)
        init = vars(cls)["__init__"]
        given = settled.arguments(init, signature, self._calls[cls].copy, self.program)

        taken: set[str] = set()
        local = {name: self.program.names.local(name, taken) for name in signature.names}
        for field in dataclasses.fields(cls):
            if not field.compare:
                raise place.refusal(f"compare=False in {cls.__name__}")
            if field.default is not dataclasses.MISSING:
                optional[field.name] = values.write(field.default, field.name, place)
            elif field.default_factory is not dataclasses.MISSING:
                optional[field.name] = (
                    values.callee(field.default_factory, field.name, place)[0] + "()"
                )
            if value := local[field.name] if field.init else optional.get(field.name):
                member = self._attributes.store(field.name, given.get(field.name, OPEN))
                lines.append(f"this.{member}={value};")
        if len(signature) > sum(field.init for field in dataclasses.fields(cls)):
            raise place.refusal(f"InitVar in {cls.__name__}")
        if "__post_init__" in vars(cls):
            lines.append("this.__post_init__();")
        heading, _ = functions.parameters(signature, optional, local.__getitem__, self.program)
        return f"constructor({heading}){indented(lines)}"


def _fields(cls: type) -> list[str]:
    return [it.name for it in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []


def _is_shared(cls: type, name: str) -> bool:
    """Whether an instance may read this member from its class, for want of one of its own."""
    init = vars(cls).get("__init__") if dataclasses.is_dataclass(cls) else None
    given = Signature.of_function(init).names if init and not _is_written(init) else []
    return not (name in given or isinstance(vars(cls)[name], MemberDescriptorType))


def _is_written(function: FunctionType) -> bool:
    """Whether a method comes from its class's source, and was not generated by @dataclass."""
    code = function.__code__
    return "__create_fn__" not in code.co_qualname and code.co_filename != dataclasses.__file__


def _is_built_in(cls: type) -> bool:
    return bool(cls.__flags__ & IMMUTABLE_TYPE) or cls.__module__.partition(".")[0] == "numpy"


def _check(cls: type, place: Place) -> None:
    if _is_built_in(cls):
        raise place.refusal(cls.__name__)
    if type(cls) is not type or any(base not in (object, Generic) for base in cls.__bases__):
        raise place.refusal(f"{cls.__name__}, which inherits,")
    for name, member in vars(cls).items():
        is_special = name.startswith("__") and name not in SPECIAL_METHODS + BUILD_TIME_METHODS
        if is_special and isinstance(member, FunctionType) and _is_written(member):
            raise place.refusal(f"{cls.__name__}.{name}")
