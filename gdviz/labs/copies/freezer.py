"""Pickling a lab with what it reaches, and nothing else.

Installed code goes by name. An author's functions, classes and modules go by value, each module
with only the names that are used. For this process, code and whatever cannot be pickled are kept
as they are. For another, code goes as source, since bytecode does not cross versions of Python.
"""

import copyreg
import functools
import io
import os
import pickle
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path, PurePath
from types import (
    BuiltinFunctionType,
    CellType,
    CodeType,
    FunctionType,
    MappingProxyType,
    ModuleType,
)
from typing import Any

import numpy as np

from gdviz.labs.copies import classes, rebuild
from gdviz.labs.copies.functions import (
    WHOLE,
    all_names,
    attributes_read,
    global_names,
    imported,
    is_authors_module,
    owner_of,
    source_of,
)

Reduced = Any

_ATTRIBUTES = (
    "__name__",
    "__qualname__",
    "__module__",
    "__defaults__",
    "__kwdefaults__",
    "__dict__",
)
#: These find a variable by a name that is computed.
_LOOKUPS = ("eval", "exec", "globals")
_CACHED = type(functools.cache(len))
#: What `singledispatch` returns has no type of its own, so it is known by its code.
_DISPATCHER = functools.singledispatch(len).__code__  # type: ignore[attr-defined]

#: What pickles that stay in this process hold by their place in this list.
_KEPT: list[object] = []


class Immovable(Exception):
    """Something that a lab reaches cannot go to another Python."""


def kept(place: int) -> object:
    return _KEPT[place]


class Freezer(pickle.Pickler):
    """Pickles one thing, as `data`: the thing, and the author's modules that its code imports."""

    def __init__(self, thing: object, travels: bool, shared: frozenset[int] = frozenset()) -> None:
        """`shared` has the ids of arrays whose entries are reached through several views."""
        file = io.BytesIO()
        super().__init__(file, protocol=5)
        self._travels, self._shared = travels, shared
        #: The author's code, and the installed modules, that it reaches.
        self.codes: list[CodeType] = []
        self.libraries: set[str] = set()
        #: The global variables that the author's code reads.
        self.globals: list[tuple[str, object]] = []
        self.arrays: Counter[int] = Counter()
        self._homes: dict[int, _Home] = {}
        self._imports: dict[str, ModuleType] = {}
        self._exports = functools.cache(_exports)
        self.dump((thing, self._imports))
        self.data = file.getvalue()
        if travels and any(folder in self.data for folder in _own_folders()):
            raise Immovable("the path of a file")

    def reducer_override(self, thing: Any) -> Reduced:
        if isinstance(thing, ModuleType):
            return self._module(thing)
        if isinstance(thing, _Home):
            return rebuild.module, (thing.name,)
        if reducer := copyreg.dispatch_table.get(type(thing)):
            return self._reduced(thing, reducer)
        if isinstance(thing, FunctionType | type | _CACHED) and self._is_installed(thing):
            return NotImplemented
        match thing:
            case FunctionType() if thing.__code__ is _DISPATCHER:
                made = functools.singledispatch, (vars(thing)["__wrapped__"],)
                return *made, dict(vars(thing)["registry"]), None, None, rebuild.fill_dispatcher
            case FunctionType():
                return self._function(thing)
            case CodeType() if self._travels and (source := source_of(thing)):
                return rebuild.code, (source, thing.co_freevars, owner_of(thing))
            case CodeType():
                return self._keep(thing, f"the function {thing.co_name}, which has no source,")
            case CellType():
                contents = _contents(thing) or None
                return rebuild.cell, (), contents, None, None, rebuild.fill_cell
            case type() if thing.__module__ == "builtins":
                return NotImplemented if thing is type(None) else self._keep(thing)
            case type():
                return classes.reduced(thing) if classes.is_plain(thing) else self._keep(thing)
            case PurePath() if self._travels and thing.is_absolute():
                raise Immovable("the path of a file")
        return self._wrapper(thing) or self._instance(thing)

    def _keep(self, thing: object, what: str = "") -> Reduced:
        if self._travels:
            kind = f"the class {thing.__name__}" if isinstance(thing, type) else ""
            raise Immovable(what or kind or f"a {type(thing).__name__}")
        _KEPT.append(thing)
        return kept, (len(_KEPT) - 1,)

    def _is_installed(self, thing: Any, name: str = "") -> bool:
        """Say whether another Python finds `thing` under its name, and note where."""
        name = name or thing.__qualname__
        # It is undocumented, but only pickle's own search says where pickle will look.
        found = module = sys.modules.get(pickle.whichmodule(thing, name))  # type: ignore[attr-defined]
        for step in name.split("."):
            found = getattr(found, step, None)
        if module is None or found is not thing or is_authors_module(module):
            return False
        self.libraries.add(module.__name__)
        return True

    def _module(self, module: ModuleType) -> Reduced:
        if is_authors_module(module):
            return rebuild.same, (self._home(vars(module)),)
        self.libraries.add(module.__name__)
        return import_module, (module.__name__,)

    def _home(self, names: dict[str, Any]) -> "_Home":
        return self._homes.setdefault(id(names), _Home(names))

    def _function(self, function: FunctionType) -> Reduced:
        code, names = function.__code__, function.__globals__
        cells = dict(zip(code.co_freevars, function.__closure__ or ()))
        home: object = sys.modules.get(names.get("__name__", ""))
        needs: list[tuple[object, dict[str, Any]]] = []
        if not isinstance(home, ModuleType) or vars(home) is not names or is_authors_module(home):
            self.codes.append(code)
            used = self._globals(code, names)
            home, read = self._home(names), attributes_read(code)
            held = used | {name: at for name, cell in cells.items() for at in _contents(cell)}
            needs = [(home, used)]
            for name, thing in held.items():
                needs += self._members(thing, read.get(name, []), read)
            # These are local variables, which may go by any name.
            for thing in [*(function.__defaults__ or ()), *self._imported(function)]:
                needs += self._members(thing, all_names(code), read)
        attributes = {name: getattr(function, name) for name in _ATTRIBUTES}
        state = attributes, needs
        return rebuild.function, (code, home, cells), state, None, None, rebuild.fill_function

    def _imported(self, function: FunctionType) -> Iterator[ModuleType]:
        for name in imported(function):
            module = sys.modules.get(name)
            if module and is_authors_module(module):
                self._imports[name] = module
                yield module
            elif module:
                self.libraries.add(name)

    def _globals(self, code: CodeType, names: dict[str, Any]) -> dict[str, Any]:
        wanted = global_names(code)
        if lookup := next((at for at in _LOOKUPS if at in wanted and at not in names), None):
            if self._travels:
                raise Immovable(f"{lookup}(), which could reach the whole page,")
            wanted = _own_names(names)
        used = {name: names[name] for name in wanted if name in names}
        if self._travels and "__file__" in used:
            raise Immovable("the path of a file")
        self.globals += used.items()
        return used

    def _members(
        self, module: object, names: list[str], read: dict[str, list[str]], within: Any = ()
    ) -> Iterator[tuple[object, dict[str, Any]]]:
        """If this is a module, yield it with those of `names` that it must be given, and so on."""
        if isinstance(module, ModuleType) and module not in within:
            is_authors = is_authors_module(module)
            names = _own_names(vars(module)) if is_authors and WHOLE in names else names
            members = {name: vars(module)[name] for name in names if name in vars(module)}
            # An installed package may not import its submodules by itself.
            yield module, members if is_authors else {}
            for name, member in members.items():
                yield from self._members(member, read.get(name, []), read, (*within, module))

    def _wrapper(self, thing: Any) -> Reduced:
        """Reduce what wraps a function or a dict, which `pickle` will not."""
        match thing:
            case classmethod() | staticmethod():
                return type(thing), (thing.__func__,)
            case property():
                return property, (thing.fget, thing.fset, thing.fdel)
            case functools.cached_property():
                return functools.cached_property, (thing.func,)
            case MappingProxyType():
                return rebuild.same, (dict(thing),)
            case np.vectorize():  # its private cache holds ufuncs, which cannot be pickled
                return np.vectorize, (len,), vars(thing) | {"_ufunc": {}}
        if isinstance(thing, _CACHED):
            return rebuild.cached, (thing.__wrapped__, thing.cache_parameters())
        return None

    def _instance(self, thing: Any) -> Reduced:
        if type(thing) is np.ndarray and not thing.dtype.hasobject:
            base = thing.base if type(thing.base) is np.ndarray else thing
            self.arrays[id(base)] += 1
            if base is not thing and id(base) in self._shared and base.flags.forc:
                offset = thing.ctypes.data - base.ctypes.data
                return rebuild.view, (base, thing.shape, thing.dtype, offset, thing.strides)
        # A library's own instance, such as the generator behind `random.random`, must stay one.
        module = type(thing).__module__
        # And what is written in C goes by its public name, which other builds of Python share.
        if isinstance(thing, BuiltinFunctionType) and thing.__module__:
            module = thing.__module__.removeprefix("_")
        if name := self._exports(module).get(id(thing)):
            return getattr, (sys.modules[module], name)
        return self._reduced(thing, lambda thing: thing.__reduce_ex__(5))

    def _reduced(self, thing: Any, reducer: Callable[[Any], Reduced]) -> Reduced:
        try:
            reduced = reducer(thing)
        except Exception:
            return self._keep(thing)
        is_lost = isinstance(reduced, str) and not self._is_installed(thing, reduced)
        return self._keep(thing) if is_lost else reduced


class _Home:
    """The globals of some of the author's functions."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.names, self.name = names, str(names.get("__name__"))


def _own_names(names: dict[str, Any]) -> list[str]:
    return [name for name in names if not name.startswith("__")]


def _own_folders() -> list[bytes]:
    """Return how this machine's paths start."""
    folders = [Path.home(), Path(*Path.cwd().parts[:3])]
    return [os.fsencode(f"{folder}{os.sep}") for folder in folders if len(folder.parts) > 1]


def _contents(cell: CellType) -> tuple[object, ...]:
    try:
        return (cell.cell_contents,)
    except ValueError:  # an empty one
        return ()


def _exports(name: str) -> dict[int, str]:
    module = sys.modules.get(name)
    if module is None or name == "builtins" or is_authors_module(module):
        return {}
    return {id(value): key for key, value in vars(module).items()}
