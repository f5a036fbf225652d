"""Repacking modules to start quickly. This runs in Pyodide, so it uses only the standard library.

Compiling source is most of the wait, so the modules that will be imported are replaced by
bytecode, which only this very Python can write.
"""

import io
import marshal
import site
import sys
import zipfile
from base64 import b64encode
from collections.abc import Container, Mapping
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

#: By PEP 552: the magic number, the flag for "no source to check against", and an unused hash.
_PYC_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def files_of(file: Path | bytes) -> dict[str, bytes]:
    """Return the content of each file in a zip file."""
    with zipfile.ZipFile(io.BytesIO(file) if isinstance(file, bytes) else file) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist() if not name.endswith("/")}


def imported_from(place: Path) -> set[str]:
    """Return the files in a folder or zip file that have been imported."""
    paths = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
    return {path.removeprefix(f"{place}/") for path in paths if isinstance(path, str)}


def archive(files: Mapping[str, bytes], compiled: Container[str] = ()) -> bytes:
    """Return a zip file, uncompressed since gzip does better, with some sources as bytecode."""
    result = io.BytesIO()
    with zipfile.ZipFile(result, "w") as zipped:
        for name, content in files.items():
            if name.endswith(".py") and name in compiled:
                code = compile(content, name, "exec", dont_inherit=True)
                name, content = name + "c", _PYC_HEADER + marshal.dumps(code)
            zipped.writestr(zipfile.ZipInfo(name), content)  # undated, so that builds are identical
    return result.getvalue()


def import_any(modules: str) -> None:
    """Import what will of a package's modules, which may include tools that need a desktop."""
    errors = []
    for module in modules.split():
        try:
            import_module(module)
        except Exception as error:
            errors.append(error)
    if errors and len(errors) == len(modules.split()):
        raise errors[0]


def repack_installed(names: str) -> str:
    """Return an archive of the installed files that `names` lists, a line each, in base 64."""
    folder = Path(site.getsitepackages()[0])
    files = {name: (folder / name).read_bytes() for name in names.splitlines()}
    return b64encode(archive(files, imported_from(folder))).decode()
