"""Downloading packages for the browser's Python: Pyodide's own builds, or else PyPI's wheels."""

import os
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Container, Iterable
from contextlib import suppress
from dataclasses import dataclass
from email import message_from_bytes
from email.message import Message
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from gdviz.runtimes.parts import about_pyodide, write_whole
from gdviz.runtimes.repack import files_of

PYODIDE_URL = "https://cdn.jsdelivr.net/pyodide/v{version}/full/"
#: How long a server may say nothing.
PATIENCE_SECONDS = 30


class PackageError(Exception):
    """A package that cannot be had, with the cause."""

    def __str__(self) -> str:
        return f"python_packages: {super().__str__()}"


@dataclass
class Wheel:
    """What to unpack among the browser's modules, and the packages that it needs there."""

    files: dict[str, bytes]
    version: str
    needs: list[str]


def gather(names: Iterable[str], bundled: Container[str], cache: Path) -> dict[str, Wheel]:
    """Return these packages and all that they need, but for the `bundled`, by canonical name."""
    wheels: dict[str, Wheel] = {}
    wanted = list(map(Requirement, names))
    seen = set()
    for requirement in wanted:
        name = canonicalize_name(requirement.name)
        if name in bundled or requirement in seen:
            continue
        seen.add(requirement)
        locked = about_pyodide()["lock"]["packages"].get(name)
        if name not in wheels:
            files = _files(requirement, locked, cache)
            wheels[name] = Wheel(files, (locked or _metadata(files))["version"], [])
        wheel = wheels[name]
        if not requirement.specifier.contains(wheel.version, prereleases=True):
            raise PackageError(f"one needs {requirement}, but the browser's is {wheel.version}")
        needs = map(Requirement, locked["depends"]) if locked else _needs(wheel, requirement.extras)
        for need in needs:
            wheel.needs.append(canonicalize_name(need.name))
            wanted.append(need)
    return wheels


def _files(requirement: Requirement, locked: Any, cache: Path) -> dict[str, bytes]:
    """Unzip a package, downloading it unless it is in the cache, under the name of its hash."""
    name = canonicalize_name(requirement.name)
    folder = cache / name
    for path in sorted(folder.glob("*.zip")):
        if sha256(path.read_bytes()).hexdigest() == path.stem:
            files = files_of(path)
            if locked or requirement.specifier.contains(_metadata(files)["version"]):
                return files
    content = _from_pyodide(locked) if locked else _from_pypi(f"{name}{requirement.specifier}")
    try:
        files = files_of(content)
    except (zipfile.BadZipFile, zlib.error):
        raise PackageError(f"the download of {name} is corrupt; try again") from None
    write_whole(folder / f"{sha256(content).hexdigest()}.zip", content)
    return files


def _from_pyodide(locked: Any) -> bytes:
    import requests  # slow to import, and most builds download nothing

    base = os.environ.get("GDVIZ_PYODIDE_URL") or PYODIDE_URL.format_map(about_pyodide())
    url = f"{base.removesuffix('/')}/{locked['file_name']}"
    try:
        response = requests.get(url, timeout=PATIENCE_SECONDS)
        response.raise_for_status()
    except requests.RequestException as error:
        # Many networks admit only a mirror of PyPI, which may have the same release.
        with suppress(PackageError):
            return _from_pypi(f"{locked['name']}=={locked['version']}")
        cause = error.response.reason if error.response is not None else type(error).__name__
        raise PackageError(
            f"{url} could not be downloaded ({cause}), and pip found no wheel to use instead. "
            "Check the connection, or set GDVIZ_PYODIDE_URL to a copy of that folder"
        ) from None
    if sha256(response.content).hexdigest() != locked["sha256"]:
        raise PackageError(f"{url} is corrupt: its hash is not the one in Pyodide's lock file")
    return response.content


def _from_pypi(requirement: str) -> bytes:
    """pip checks the index's hash. Dependencies it would choose for this machine, so we do."""
    info = about_pyodide()["lock"]["info"]
    options = [
        *("--no-deps", "--only-binary=:all:", "--no-input", "--disable-pip-version-check"),
        f"--platform=pyemscripten_{info['abi_version']}_wasm32",
        f"--python-version={info['python']}",
    ]
    with TemporaryDirectory() as folder:
        done = subprocess.run(
            [sys.executable, "-P", "-m", "pip", "download", *options, "-d", folder, requirement],
            # Constraints are meant for this machine's packages, not for the browser's.
            env={name: value for name, value in os.environ.items() if name != "PIP_CONSTRAINT"},
            capture_output=True,
            text=True,
            errors="replace",
        )
        if done.returncode == 0:
            return next(Path(folder).iterdir()).read_bytes()
    said = "\n".join(done.stderr.strip().splitlines()[-6:])
    raise PackageError(
        f"{requirement} could not be downloaded. The browser takes Pyodide's packages, and wheels "
        f"on PyPI that are pure Python or built for WebAssembly. pip said:\n{said}"
    )


def _metadata(files: dict[str, bytes]) -> Message:
    path = min((path for path in files if path.endswith(".dist-info/METADATA")), key=len)
    return message_from_bytes(files[path])


def _needs(wheel: Wheel, extras: Iterable[str]) -> list[Requirement]:
    """Return what a wheel requires in the browser."""
    python = about_pyodide()["lock"]["info"]["python"]
    browser = {
        "implementation_name": "cpython",
        "implementation_version": python,
        "os_name": "posix",
        "platform_machine": "wasm32",
        "platform_python_implementation": "CPython",
        "platform_system": "Emscripten",
        "python_full_version": python,
        "python_version": python.rpartition(".")[0],
        "sys_platform": "emscripten",
    }
    return [
        need
        for need in map(Requirement, _metadata(wheel.files).get_all("Requires-Dist", []))
        if not need.marker
        or any(need.marker.evaluate(browser | {"extra": extra}) for extra in ("", *extras))
    ]
