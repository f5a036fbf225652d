"""The notices that the licences of third-party code ask to travel with it."""

import gzip
import json
import re
from base64 import b64decode
from collections.abc import Iterable
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from gdviz.runtimes.parts import DIST
from gdviz.runtimes.repack import files_of

#: Where a site has them.
SITE_FILE = "assets/gdviz/licences.txt"
_LICENCES = DIST / "licences"
#: Material's files, and the notice for what it has put in them.
_MATERIAL = {
    "assets/stylesheets/main.*.css": "mkdocs-material-icons",
    "assets/javascripts/bundle.*.js": "mkdocs-material-scripts",
}
_IN_WHEEL = re.compile(r"[^/]+\.dist-info/(licenses/|LICEN[CS]E|COPYING|NOTICE)")


def notices(files: Iterable[Path], pages: Iterable[str]) -> str:
    """Return those for these of gdviz's and Material's files, and for these pages' programs."""
    index = json.loads((_LICENCES / "index.json").read_bytes())
    twins = {path: path.read_text(encoding="utf-8") for path in (DIST / "primitives").iterdir()}
    paths = set(files)
    # A page's own program may lack what its whole one has.
    wholes = [path.read_text(encoding="utf-8") for path in paths if path.match("program-*.js")]
    paths |= {path for text in [*pages, *wholes] for path in twins if twins[path] in text}
    texts: dict[str, str] = {}
    for path in paths:
        texts |= {name: _licence(name) for name in index.get(path.name, ())}
        if path.name.startswith("package-"):
            texts |= _of_package(path)
        for pattern, borrowed in _MATERIAL.items():
            if path.match(pattern):
                texts |= {"mkdocs-material": _of_material(), borrowed: _licence(borrowed)}
    return "\n".join(f"# {name}\n\n{texts[name].strip()}\n" for name in sorted(texts))


def _licence(name: str) -> str:
    return (_LICENCES / f"{name}.txt").read_text(encoding="utf-8")


@cache
def _of_material() -> str:
    return distribution("mkdocs-material").read_text("licenses/LICENSE") or ""


@cache
def _of_package(part: Path) -> dict[str, str]:
    """Return the licence files of one of `python_packages`, which its part holds."""
    files = files_of(gzip.decompress(b64decode(part.read_bytes().split(b'"')[-2])))
    return {path: files[path].decode(errors="replace") for path in files if _IN_WHEEL.match(path)}
