"""Taking an author's class apart, into what means the same in any version of Python."""

import dataclasses
import inspect
from abc import ABCMeta
from enum import Enum, EnumType
from functools import cached_property
from types import FunctionType, GetSetDescriptorType, MemberDescriptorType
from typing import Any, Generic

from gdviz.labs.copies import rebuild
from gdviz.runtimes.installed import is_authors

#: What Python adds to a class, and will add again.
_MACHINERY = (
    *("__abstractmethods__", "_abc_impl", "__annotat", "__dataclass_", "__firstlineno__"),
    *("__orig_bases__", "__parameters__", "__slot", "__static_attributes__", "__type_params__"),
)
_FIELD_OPTIONS = ("default", "default_factory", "init", "repr", "hash", "compare", "kw_only")
_DATACLASS_OPTIONS = ("init", "repr", "eq", "order", "unsafe_hash", "frozen")


def is_plain(cls: type) -> bool:
    """Say whether making the class again runs none of the author's code."""
    hooks = [vars(base).get("__init_subclass__") for base in cls.__mro__[1:]]
    return type(cls) in (type, ABCMeta, EnumType) and not any(map(_is_written, hooks))


def reduced(cls: Any) -> tuple[Any, ...]:
    """Return how a pickle makes the class again."""
    members = {
        name: member
        for name, member in vars(cls).items()
        if not name.startswith(_MACHINERY)
        and not isinstance(member, GetSetDescriptorType | MemberDescriptorType)
    }
    written = {name: member for name, member in members.items() if _is_written(member)}
    bases = tuple(base for base in cls.__bases__ if base is not Generic) or (object,)
    body = {"__module__": cls.__module__, "__qualname__": cls.__qualname__}
    maker: tuple[Any, ...] = rebuild.skeleton, (cls.__name__, bases, type(cls), body)
    as_dataclass, of_members = None, {}
    if issubclass(cls, Enum):
        members = {name: written[name] for name in written if name != "__new_member__"}
        for name, member in cls.__members__.items():
            body[name] = member.value
            of_members[name] = {key: at for key, at in vars(member).items() if key[0] != "_"}
    elif issubclass(cls, tuple) and "_fields" in members:
        members = written
        maker = rebuild.named_tuple, (cls.__name__, cls._fields, [*cls._field_defaults.values()])
    elif "__dataclass_fields__" in vars(cls):
        as_dataclass = _as_dataclass(cls)
        generated = [name for name in members if _is_generated(name, members[name])]
        members = {name: members[name] for name in members if name not in generated}
    return *maker, (members, as_dataclass, of_members), None, None, rebuild.fill_class


def _as_dataclass(cls: Any) -> tuple[dict[str, bool], dict[str, Any]]:
    """Return the decorator's options, and the annotation and options of each field of its own."""
    stored = {field.name for field in dataclasses.fields(cls)}
    passed = inspect.signature(cls).parameters
    fields = {}
    # `fields` leaves out an InitVar, and nothing public gives the decorator's options.
    for name, field in cls.__dataclass_fields__.items():
        if name in inspect.get_annotations(cls) and (name in stored or name in passed):
            options = {option: getattr(field, option) for option in _FIELD_OPTIONS}
            fields[name] = object if name in stored else dataclasses.InitVar, options
    return {name: getattr(cls.__dataclass_params__, name) for name in _DATACLASS_OPTIONS}, fields


def _is_generated(name: str, member: object) -> bool:
    made_by_decorator = isinstance(member, FunctionType) or (name == "__hash__" and member is None)
    # Its instances were pickled with the state that it defines.
    is_special = name.startswith("__") and not name.endswith("etstate__")
    return is_special and made_by_decorator and not _is_written(member)


def _is_written(member: Any) -> bool:
    """Say whether a member is a method, of any kind, that the author wrote."""
    if isinstance(member, property | cached_property):
        member = member.fget if isinstance(member, property) else member.func
    function = inspect.unwrap(member) if callable(member) or type(member) is classmethod else None
    return isinstance(function, FunctionType) and is_authors(function.__code__.co_filename)
