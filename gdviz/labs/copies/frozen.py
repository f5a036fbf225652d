"""A thing as it stood, with all that it reaches."""

import pickle
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType
from typing import Any, Generic, Protocol, TypeVar

from gdviz.labs.copies.freezer import Freezer, Immovable
from gdviz.labs.copies.functions import all_names

Thing = TypeVar("Thing", covariant=True)


class Copies(Protocol[Thing]):
    def copy(self) -> tuple[Thing, dict[str, Any]]:
        """Return a new copy, and the author's modules that it imports as it runs."""


class Packed:
    """Source and data, which any Python with these `libraries` can load."""

    def __init__(self, data: bytes, libraries: set[str]) -> None:
        self.data, self.libraries = data, libraries

    def copy(self) -> Any:
        return pickle.loads(self.data)


class Frozen(Generic[Thing]):
    """Gives copies of `thing` as it is now, whatever later runs and later blocks change."""

    def __init__(self, thing: Thing, travels: bool = True) -> None:
        self._thing, self._data = thing, b""
        #: The author's code and global variables that it reaches.
        self.codes: list[CodeType] = []
        self.globals: list[tuple[str, object]] = []
        #: It, ready to travel; or else why it cannot.
        self.packed: Packed | None = None
        self.obstacle = ""
        try:
            local = Freezer(thing, travels=False)
            shared = frozenset(base for base, views in local.arrays.items() if views > 1)
            local = Freezer(thing, False, shared) if shared else local
            pickle.loads(local.data)
            self._data, self.codes, self.globals = local.data, local.codes, local.globals
            if travels:
                far = Freezer(thing, True, shared)
                self.packed = Packed(far.data, far.libraries)
        except Immovable as error:
            self.obstacle = f"it uses {error} and that cannot go to the browser"
        except Exception as error:  # pickling runs other libraries' code
            self.obstacle = f"what it uses cannot be copied ({type(error).__name__}: {error})"

    @property
    def is_copied(self) -> bool:
        """Whether `copy` gives a new thing each time, rather than the original."""
        return bool(self._data)

    def copy(self) -> tuple[Thing, dict[str, Any]]:
        return pickle.loads(self._data) if self._data else (self._thing, {})

    def mentions(self, name: str) -> bool:
        """Say whether the author's code names this global or attribute."""
        return any(name in all_names(code) for code in self.codes)

    def __reduce__(self) -> tuple[Any, ...]:
        if self.packed is None:
            raise pickle.PicklingError(self.obstacle)
        return Packed, (self.packed.data, set())


@contextmanager
def borrowed(copies: Copies[Thing]) -> Iterator[Thing]:
    """Give a new copy, whose imports find its own copies of the author's modules."""
    thing, modules = copies.copy()
    originals = {name: sys.modules.pop(name) for name in modules if name in sys.modules}
    sys.modules.update(modules)
    try:
        yield thing
    finally:
        for name in modules:
            del sys.modules[name]
        sys.modules.update(originals)
