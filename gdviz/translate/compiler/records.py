"""Classes and their live instances, with only the members that the program mentions."""

import ast
import dataclasses
from functools import partial
from types import FunctionType, MemberDescriptorType
from typing import TYPE_CHECKING, Any, Generic

from gdviz.translate.compiler import functions
from gdviz.translate.compiler.library import entries
from gdviz.translate.compiler.obstacles import Cause, Place, is_installed
from gdviz.translate.compiler.signatures import Signature
from gdviz.translate.compiler.spelling import bare, constant, indented, quoted
from gdviz.translate.compiler.subset import (
    ATTRIBUTES,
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
    """Since a receiver's class is unknown, a member is kept if its name is used on anything."""

    def __init__(self, program: "Program") -> None:
        self.program = program
        self._spell = program.names.attribute
        self.classes: dict[type, Record] = {}
        #: Statements that give prototypes their constants and instances their fields.
        self.assignments: list[str] = []
        self._mentioned = set(SPECIAL_METHODS)
        self._defined: set[str] = set()
        self._read: set[str] = set()
        self._given_keywords = {"__call__"}
        #: What to do once an attribute is mentioned, by its name.
        self._waiting: dict[str, list[partial[None]]] = {}
        #: Uses that are faults unless some record turns out to have an attribute of that name.
        self._doubts: list[tuple[str, str, Place, Cause]] = []

    def mention(self, name: str) -> str:
        """Note that an attribute is used, and return its name in JavaScript."""
        if name not in self._mentioned:
            self._mentioned.add(name)
            if f"{name}$" in entries():
                self.program.need(f"{name}$")
            for schedule in self._waiting.pop(name, []):
                schedule()
        return self._spell(name)

    def store(self, name: str) -> str:
        """Note that an attribute is assigned, and return its name in JavaScript."""
        self._defined.add(name)
        return self._spell(name)

    def note_read(self, name: str, place: Place) -> None:
        """Note that an attribute is read without being called."""
        self._read.add(name)
        self._doubt_unlisted(name, place)

    def note_call(self, node: ast.Call, place: Place) -> None:
        """Note that a method is called, and check the call if it may be a built-in type's."""
        assert isinstance(node.func, ast.Attribute)
        name, keywords = node.func.attr, [keyword.arg or "" for keyword in node.keywords]
        if keywords:
            self._given_keywords.add(name)
        self._doubt_unlisted(name, place)
        forms = [table[name] or "" for table in ATTRIBUTES.values() if name in table]
        if forms and all(Signature(f.split()).complaint(len(node.args), keywords) for f in forms):
            self._doubt(name, f"this form of .{name}()", place)

    def _doubt_unlisted(self, name: str, place: Place) -> None:
        # A library may ask about kinds of record that this program never makes.
        if f"{name}$" not in entries() and name != "value" and not is_installed(place.filename):
            self._doubt(name, f".{name}", place)

    def _doubt(self, name: str, what: str, place: Place) -> None:
        self._doubts.append((name, what, place, self.program.cause(what, place)))

    def name(self, cls: type, place: Place) -> str:
        """Return a class's name in JavaScript."""
        if cls not in self.classes:
            _check(cls, place)
            record = self.classes[cls] = Record(self.program.names.fresh(cls.__name__))
            self._defined.update(vars(cls), _fields(cls))
            members = {"__init__": None, **vars(cls)}
            for name, member in members.items():
                if name in SPECIAL_METHODS or not name.startswith("__"):
                    job = partial(self._member, cls, record, name, member, place)
                    self._once_mentioned(name, job, f"{cls.__name__}.{name}", place)
        return self.classes[cls].name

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

        def assign(name: str) -> None:
            write = self.program.values.write
            held = bare(write(getattr(value, name), name, place))
            self.assignments.append(f"{write(value, hint, place)}.{self._spell(name)}={held};")

        for name in [*getattr(value, "__dict__", ()), *getattr(cls, "__slots__", ())]:
            # Equality reads every field of a dataclass.
            when = "__init__" if name in _fields(cls) else name
            self._defined.add(name)
            self._once_mentioned(when, partial(assign, name), f"{hint}.{name}", place)
        return code

    def check(self) -> None:
        """Queue the refusal of attributes that no record turned out to have."""
        for name, what, place, cause in self._doubts:
            if name not in self._defined:
                self.program.later(partial(self.program.note, place.refusal(what)), cause)

    def declarations(self) -> list[str]:
        """Return the classes, once everything that the program reaches is translated."""
        use, lines = self.program.use, []
        for cls, record in self.classes.items():
            base = f" extends {self.program.need('Callable')}" if "__call__" in vars(cls) else ""
            lines.append(f"class {record.name}{base}{indented(list(record.members.values()))}")
            for name, signature in record.methods.items():
                member = self._spell(name)
                if signature and (name in self._given_keywords or name in self._read):
                    method = f"{record.name}.prototype.{member}"
                    lines.append(use("sign", method, constant(" ".join(signature))) + ";")
                if name in self._read:
                    lines.append(use("bindOnRead", record.name, quoted(member)) + ";")
        return lines

    def _once_mentioned(self, name: str, job: "partial[None]", hint: str, place: Place) -> None:
        schedule = partial(self.program.later, job, self.program.cause(hint, place))
        if name in self._mentioned:
            schedule()
        else:
            self._waiting.setdefault(name, []).append(schedule)

    def _member(self, cls: type, record: Record, name: str, member: Any, place: Place) -> None:
        program, spelled = self.program, self._spell(name)
        if name == "__init__":
            first = ["super();"] if "__call__" in vars(cls) else []
            if member and _is_written(member):
                record.members[name], _ = functions.live(
                    member, "constructor", program, place, first
                )
            elif member:
                record.members[name] = self._dataclass_constructor(cls, first, place)
            if "__eq__" in vars(cls):
                record.members["__eq__"] = "static $dataclass=true;"
        elif isinstance(member, FunctionType):
            code, star = functions.live(member, spelled, program, place, [])
            record.members[name] = star + code
            record.methods[name] = Signature.of_function(member, is_method=True)
        elif isinstance(member, property) and isinstance(member.fget, FunctionType):
            code, star = functions.live(member.fget, spelled, program, place, [])
            if star or member.fset:
                raise place.refusal(f"the setter or generator {cls.__name__}.{name}")
            record.members[name] = f"get {code}"
        elif name not in _fields(cls) and not isinstance(member, MemberDescriptorType):
            value = member.__func__ if isinstance(member, staticmethod) else member
            code = bare(program.values.write(value, f"{cls.__name__}.{name}", place))
            self.assignments.append(f"{record.name}.prototype.{spelled}={code};")

    def _dataclass_constructor(self, cls: type, first: list[str], place: Place) -> str:
        values, signature = self.program.values, self.signature(cls)
        optional, lines = {}, [*first]

        def local(name: str) -> str:
            return self.program.names.local(name, signature.names.index(name))

        for field in dataclasses.fields(cls):
            if not field.compare:
                raise place.refusal(f"compare=False in {cls.__name__}")
            if field.default is not dataclasses.MISSING:
                optional[field.name] = values.write(field.default, field.name, place)
            elif field.default_factory is not dataclasses.MISSING:
                optional[field.name] = (
                    values.callee(field.default_factory, field.name, place)[0] + "()"
                )
            if value := local(field.name) if field.init else optional.get(field.name):
                lines.append(f"this.{self._spell(field.name)}={value};")
        if len(signature) > sum(field.init for field in dataclasses.fields(cls)):
            raise place.refusal(f"InitVar in {cls.__name__}")
        if "__post_init__" in vars(cls):
            lines.append("this.__post_init__();")
        heading, _ = functions.parameters(signature, optional, local, self.program)
        return f"constructor({heading}){indented(lines)}"


def _fields(cls: type) -> dict[str, object]:
    return dict(getattr(cls, "__dataclass_fields__", {}))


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
