"""The JavaScript runtime, minified when the package is built, and taken entry by entry."""

import json
from collections.abc import Collection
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


def declarations(wanted: Collection[str], names: "Names") -> list[str]:
    """Return the code of these entries and all that they need, each after what it needs."""
    seen: set[str] = set()
    lines: list[str] = []

    def visit(name: str) -> None:
        if name not in seen:
            seen.add(name)
            pieces = entries()[name].copy()
            for needed in pieces[1::2]:
                visit(needed)
            pieces[1::2] = map(names.outer, pieces[1::2])
            code = "".join(pieces)
            if name.endswith("$"):  # it installs a method under this name
                code = code.replace(quoted(name), quoted(names.attribute(name[:-1])))
            lines.append(f"{names.outer(name)}={code}")

    # In the order of the source, where like code sits together and so compresses best.
    for name in entries():
        if name in wanted:
            visit(name)
    return lines
