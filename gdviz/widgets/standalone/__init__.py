"""Run an editable program in Pyodide and report what it prints, for a learner or for the build.

The program has a new interpreter and an empty folder to itself, so nothing here is undone
afterwards. This folder becomes the package `gdviz_standalone`, which has none of gdviz to import.
"""

import ast
import io
import json
import os
import sys
import traceback
import types
import warnings
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from .stack import use_python_caches

FILENAME = "program.py"
MAX_OUTPUT_BYTES = 100_000


def send(report: dict[str, Any]) -> None:
    """Report {"running": True}, then {"output": text} any number of times, then an {"end": ...}.

    That is "finished", "flooded", or "failed" with an "error", its "line" and a "traceback".
    """
    from gdviz_page import post

    post(json.dumps(report))


class Output(io.RawIOBase):
    """Reports the first `MAX_OUTPUT_BYTES`, and ends the program once it has written `most`."""

    def __init__(self, most: int = MAX_OUTPUT_BYTES) -> None:
        self.size = 0
        self._most = most
        self._after_return = False

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if self.size < MAX_OUTPUT_BYTES:
            self._report(bytes(data[: MAX_OUTPUT_BYTES - self.size]).decode(errors="ignore"))
        self.size += len(data)
        if self.size > self._most:
            send({"end": "flooded"})
            os._exit(0)  # an exception could be caught
        return len(data)

    def _report(self, text: str) -> None:
        # As HTML will, when it reads the build's output. `print` writes its newline apart.
        rest = text.removeprefix("\n") if self._after_return else text
        self._after_return = text.endswith("\r")
        send({"output": rest.replace("\r\n", "\n").replace("\r", "\n")})


class _NoInput(io.TextIOBase):
    def __init__(self, reason: str) -> None:
        self._reason = reason

    def read(self, size: int | None = -1) -> Any:
        raise EOFError(self._reason)

    readline = read


def preload(modules: str) -> None:
    """Import the modules that the next program is likely to want."""
    for module in modules.split():
        import_module(module)


def run(request: str) -> None:
    """Run a script. `request` is JSON: its source, and the message should it call `input()`."""
    source, no_input = json.loads(request)
    send({"running": True})
    connect(Output(), no_input)
    send(run_as_main(source))


def connect(sink: io.RawIOBase, no_input: str) -> None:
    """Send all that is printed to `sink`, and leave nothing to read."""
    output = io.TextIOWrapper(
        sink,  # type: ignore[type-var]
        encoding="utf-8",
        errors="backslashreplace",
        newline="\n",
        write_through=True,  # Stop gives no chance to flush
    )
    sys.stdin, sys.stdout, sys.stderr = _NoInput(no_input), output, output
    warnings.formatwarning = warning_without_path


def run_as_main(source: str) -> dict[str, Any]:
    """Run a script, and return the report of its end."""
    try:
        _execute(source)
    except BaseException as error:
        if not (isinstance(error, SystemExit) and not error.code):
            return failure(error)
    finally:
        with suppress(Exception):  # it may have closed the stream, or put in one that buffers
            sys.stdout.flush()
    return {"end": "finished"}


def warning_without_path(message: object, category: type[Warning], *_: Any, **__: Any) -> str:
    """The usual form names a library's file, which means nothing to a learner."""
    return f"{category.__name__}: {message}\n"


def _execute(source: str) -> None:
    """Run `source` as `__main__`, and print its last expression as a notebook would."""
    Path(FILENAME).write_text(source, encoding="utf-8")  # tracebacks quote the file
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = FILENAME
    sys.argv = [FILENAME]
    if "functools" in source:  # otherwise libraries may as well keep the faster ones
        use_python_caches()
    body = ast.parse(source, FILENAME).body
    last = [body.pop()] if body and isinstance(body[-1], ast.Expr) else []
    exec(compile(ast.Module(body, []), FILENAME, "exec"), vars(main))
    if last:
        exec(compile(ast.Interactive(last), FILENAME, "single"), vars(main))


def failure(error: BaseException) -> dict[str, Any]:
    """Return the report of an error, with only the program's own lines."""
    report = traceback.TracebackException.from_exception(error)
    link: traceback.TracebackException | None = report
    while link:
        link.stack[:] = [frame for frame in link.stack if frame.filename == FILENAME]
        link = link.__cause__ or link.__context__
    if report.stack:
        line, cause = report.stack[-1].lineno, str(error)
    else:  # it did not compile
        line, cause = getattr(error, "lineno", None), getattr(error, "msg", str(error))
    return {
        "end": "failed",
        "error": f"{type(error).__name__}: {cause}".removesuffix(": "),
        "line": line or 1,
        "traceback": "".join(report.format()),
    }
