"""The option `python_packages`: each package made into a part, once, in the course's cache."""

import json
import logging
import re
from base64 import b64decode
from collections.abc import Iterable, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from gdviz.runtimes.interpreter import Pyodide, PyodideError
from gdviz.runtimes.parts import BUNDLED, Store, about_pyodide, write_whole
from gdviz.runtimes.repack import archive
from gdviz.runtimes.wheels import PackageError, Wheel, gather

log = logging.getLogger("mkdocs.plugins.gdviz")

_UNUSED = re.compile(r"/tests/|\.pyi$|\.data/(?!purelib/|platlib/)")
_LIBRARY_FOLDER = re.compile(r"^[^/]+\.data/\w+/")
_MODULE = re.compile(r"([A-Za-z_]\w*)(?:/.*)?(?:\.py|\.[\w-]+\.so)")


def package_parts(names: Sequence[str], store: Store) -> dict[str, list[str]]:
    """Return the parts for each module that these packages bring. Raises `PackageError`."""
    if not names:
        return {}
    folder = store.cache_folder / "packages" / about_pyodide()["version"]
    record = folder / f"{sha256(repr(sorted(names)).encode()).hexdigest()[:16]}.json"
    with suppress(OSError, ValueError):
        known: dict[str, list[str]] = json.loads(record.read_bytes())
        if all(map(store.has, {part for parts in known.values() for part in parts})):
            return known
    log.info(f"gdviz: preparing {', '.join(names)} for the browser, which is done once")
    wheels = gather(names, BUNDLED, folder)
    made = {name: [store.add("package", zipped)] for name, zipped in _compiled(wheels).items()}
    modules = {
        module: [part for need in _closure(name, wheels) for part in (BUNDLED | made)[need]]
        for name, wheel in wheels.items()
        for module in _modules(wheel.files)
    }
    write_whole(record, json.dumps(modules).encode())
    return modules


def _compiled(wheels: dict[str, Wheel]) -> dict[str, bytes]:
    """Import each package in Pyodide, and return it zipped, with what that loaded as bytecode."""
    files = {
        name: {
            _LIBRARY_FOLDER.sub("", path): content
            for path, content in wheel.files.items()
            if not _UNUSED.search(path)
        }
        for name, wheel in wheels.items()
    }
    with TemporaryDirectory() as folder:
        drafts = Store(Path(folder))
        sources = [drafts.add("package", archive(each)) for each in files.values()]
        python = Pyodide(["numpy", "kit", *sources], drafts)
    with python:
        for name in files:
            try:
                python.call("gdviz.runtimes.repack:import_any", " ".join(_modules(files[name])))
            except PyodideError as error:
                raise PackageError(f"{name} does not import in the browser: {error}") from None
        target = "gdviz.runtimes.repack:repack_installed"
        return {name: b64decode(python.call(target, "\n".join(files[name]))) for name in files}


def _modules(paths: Iterable[str]) -> list[str]:
    """Return the top-level modules among these files."""
    matches = (_MODULE.fullmatch(_LIBRARY_FOLDER.sub("", path)) for path in paths)
    return sorted({match[1] for match in matches if match})


def _closure(name: str, wheels: dict[str, Wheel]) -> list[str]:
    """Return a package, and all that it needs."""
    found = [name]
    for each in found:
        needs = wheels[each].needs if each in wheels else []
        found += [need for need in dict.fromkeys(needs) if need not in found]
    return found
