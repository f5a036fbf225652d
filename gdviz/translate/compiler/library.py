"""The JavaScript runtime, minified when the package is built, and taken entry by entry."""

import json
import re
from collections.abc import Callable, Collection
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, cast

from gdviz.translate.compiler.spelling import quoted

if TYPE_CHECKING:
    from gdviz.translate.compiler.names import Names

BUNDLE = Path(__file__).parents[2] / "web" / "dist" / "runtime.json"


@cache
def entries() -> dict[str, list[str]]:
    """Return each entry's expression, as code that alternates with the names of other entries."""
    return cast("dict[str, list[str]]", json.loads(BUNDLE.read_text(encoding="utf-8")))


def declarations(wanted: Collection[str], names: "Names") -> str:
    """Return statements that declare these entries and all that they need."""
    needed = _reached(wanted, lambda name: True)
    # In the order of the source, like code sits together and so compresses best.
    inert = [name for name in entries() if name in needed and _is_inert(name)]
    others = [name for name in entries() if name in needed and not _is_inert(name)]
    ordered = [*inert, *_reached(others, lambda name: not _is_inert(name))]
    constants, statements = [], []
    for name in ordered:
        code = _code(name, names)
        if code.startswith("function("):
            statements.append(code.replace("(", f" {names.outer(name)}(", 1))
        elif name[-1] == "$":  # It installs a method, and nothing refers to it.
            statements.append(f"{code};")
        else:
            constants.append(f"{names.outer(name)}={code}")
    return f"const {','.join(constants)};" * bool(constants) + "".join(statements)


def _is_inert(name: str) -> bool:
    """Whether an entry can be declared before any other: it is a function, or needs nothing."""
    code, *rest = entries()[name]
    return not rest or bool(re.match(r"\(|\w+=>", code))


def _reached(starts: Collection[str], is_followed: Callable[[str], bool]) -> list[str]:
    seen: set[str] = set()
    finished: list[str] = []

    def visit(name: str) -> None:
        if name not in seen and is_followed(name):
            seen.add(name)
            for needed in entries()[name][1::2]:
                visit(needed)
            finished.append(name)

    for name in starts:
        visit(name)
    return finished


def _code(name: str, names: "Names") -> str:
    pieces = entries()[name].copy()
    pieces[1::2] = map(names.outer, pieces[1::2])
    code = "".join(pieces)
    # An entry such as `count$` installs a method, under the name that this program gives it.
    return (
        code.replace(quoted(name), quoted(names.attribute(name[:-1]))) if name[-1] == "$" else code
    )
