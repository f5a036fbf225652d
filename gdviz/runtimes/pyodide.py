"""The browser's Python as a build meets it: which modules it has, in which parts, and a copy."""

from collections.abc import Iterable, Sequence

from gdviz.runtimes.interpreter import Pyodide, PyodideError, PythonError
from gdviz.runtimes.parts import BUNDLED, CORE, about_pyodide, current_store, weight

__all__ = [
    "MissingModules",
    "Pyodide",
    "PyodideError",
    "PythonError",
    "libraries",
    "parts_for",
    "weight",
]

#: These import in Pyodide, but need threads, processes or sockets to do anything.
_UNUSABLE = {
    *("asyncio", "concurrent", "multiprocessing", "subprocess", "threading", "webbrowser"),
    *("ftplib", "http", "imaplib", "poplib", "smtplib", "socket", "socketserver", "ssl"),
    *("urllib.request", "wsgiref", "xmlrpc"),
}


class MissingModules(Exception):
    """The browser's Python lacks these `modules`, or cannot use them."""

    def __init__(self, modules: list[str]) -> None:
        super().__init__(modules)
        self.modules = modules

    def __str__(self) -> str:
        return f"the browser's Python cannot use {', '.join(self.modules)}"


def parts_for(modules: Iterable[str], packages: Sequence[str] = ()) -> list[str]:
    """Return every part that it takes to import these modules, in a course with these packages.

    A name may be dotted. Raises `MissingModules`.
    """
    known = {name: list[str]() for name in about_pyodide()["stdlib"]} | libraries(packages)
    parts, missing = list(CORE), []
    for module in sorted(set(modules)):
        steps = module.split(".")
        if steps[0] in known and not {steps[0], ".".join(steps[:2])} & _UNUSABLE:
            parts += known[steps[0]]
        else:
            missing.append(module)
    if missing:
        raise MissingModules(missing)
    return list(dict.fromkeys(parts))


def libraries(packages: Sequence[str]) -> dict[str, list[str]]:
    """Return the parts, beyond Python's own, for each module outside the standard library."""
    bundled = {name.replace("-", "_"): parts for name, parts in BUNDLED.items()}
    if packages:
        from gdviz.runtimes.packages import package_parts  # most courses have none

        bundled |= package_parts(packages, current_store())
    return bundled | {"gdviz": ["numpy", "kit"]}
