"""Making functions and classes again from their parts. A pickle calls these, in any Python."""

import abc
import ast
import builtins
import dataclasses
import functools
from collections import namedtuple
from collections.abc import Callable
from types import CellType, CodeType, FunctionType, ModuleType, new_class
from typing import Any

from gdviz.labs.copies.widening import widen


def same(thing: object) -> object:
    return thing


def module(name: str) -> ModuleType:
    """Return an empty stand-in for an author's module."""
    made = ModuleType(name)
    vars(made).update(__builtins__=builtins, __package__=name.rpartition(".")[0], __path__=[])
    return made


@functools.cache
def code(source: str, free: tuple[str, ...], owner: str) -> CodeType:
    """Compile a `def` or a lambda as it was: within these variables, and in the class `owner`."""
    tree = ast.parse(f"def _({', '.join(free)}):\n class {owner or '_'}: pass")
    outer: Any = tree.body[0]
    (outer.body[0] if owner else outer).body = ast.parse(source).body
    # Its own name, or its class's, means what it meant, and not this new definition.
    name = getattr(outer.body[0], "name", None)
    if name and name not in free:
        outer.body[:0] = ast.parse(f"global {name}").body
    widen(tree)
    compiled = compile(tree, "<lab>", "exec", dont_inherit=True, optimize=0)
    for _ in range(3 if owner else 2):
        compiled = next(each for each in compiled.co_consts if isinstance(each, CodeType))
    return compiled


def cell() -> CellType:
    return CellType()


def fill_cell(cell: CellType, contents: tuple[object]) -> None:
    (cell.cell_contents,) = contents


def function(code: CodeType, home: ModuleType, cells: dict[str, CellType]) -> FunctionType:
    # Versions of Python differ in the order of free variables.
    closure = tuple(cells.get(name, CellType()) for name in code.co_freevars)
    return FunctionType(code, vars(home), closure=closure)


def fill_function(
    function: FunctionType, state: tuple[dict[str, Any], list[tuple[object, dict[str, Any]]]]
) -> None:
    """Give a function its attributes, and the modules that it reads the names that it needs."""
    attributes, needs = state
    for name, value in attributes.items():
        setattr(function, name, value)
    for home, names in needs:
        vars(home).update(names)


def cached(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    return functools.lru_cache(**options)(function)


def fill_dispatcher(dispatcher: Any, registry: dict[type, Callable[..., Any]]) -> None:
    for kind, function in registry.items():
        dispatcher.register(kind, function)


def skeleton(name: str, bases: tuple[type, ...], metaclass: type, body: dict[str, Any]) -> type:
    return new_class(name, bases, {"metaclass": metaclass}, lambda space: space.update(body))


def named_tuple(name: str, fields: list[str], defaults: list[Any]) -> type:
    return namedtuple(name, fields, defaults=defaults)


def fill_class(cls: type, state: tuple[dict[str, Any], Any, dict[str, Any]]) -> None:
    """Give a class its members, its fields if it is a dataclass, and an enum's members theirs."""
    members, as_dataclass, of_members = state
    for name, member in members.items():
        setattr(cls, name, member)
        if isinstance(member, functools.cached_property):
            member.__set_name__(cls, name)
    if as_dataclass:
        options, fields = as_dataclass
        cls.__annotations__ = {name: kind for name, (kind, _) in fields.items()}
        for name, (_, field) in fields.items():
            setattr(cls, name, dataclasses.field(**field))
        dataclasses.dataclass(cls, **options)
    for name, attributes in of_members.items():
        vars(getattr(cls, name)).update(attributes)
    abc.update_abstractmethods(cls)


def view(base: Any, shape: tuple[int, ...], dtype: Any, offset: int, strides: Any) -> Any:
    """Return an array that shares the entries of `base`."""
    return type(base)(shape, dtype, base.ravel("K"), offset, strides)
