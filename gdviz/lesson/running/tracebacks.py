"""Turning the end of a page into a mistake, with the author's frames and none of ours."""

import linecache
import os
import re
import signal
import traceback
from itertools import groupby
from pathlib import Path

from gdviz.lesson.mistakes import Mistake
from gdviz.lesson.running.jobs import Job
from gdviz.runtimes.installed import is_authors
from gdviz.widgets.suggestions import closest

MAX_FRAMES = 12
MAX_MESSAGE = 2_000


class Refusal(BaseException):
    """Something that a page may not do. An author's `except Exception` does not swallow it."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


def explain(error: BaseException, job: Job, cell_line: int) -> Mistake:
    """Describe an exception, at the last line of the lesson that it passed through."""
    if isinstance(error, Refusal) and error.line:
        return Mistake(error.line, str(error))
    frames = [
        (frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        frames.append((error.filename, error.lineno, "<module>"))
    frames = [frame for frame in frames if is_authors(frame[0]) and os.sep in frame[0]]
    line = next((line for path, line, _ in reversed(frames) if path == job.path), cell_line)
    distinct = [frame for frame, _ in groupby(frames)][-MAX_FRAMES:]
    trace = "".join(_describe(job, *frame) for frame in distinct)
    cause = _cause(error)[:MAX_MESSAGE]
    if isinstance(error, SyntaxError) and job.is_notebook:  # Python's own count is not by cell
        cause = re.sub(r" on line \d+| \(detected at line \d+\)", "", cause)
    return Mistake(line, _without_root(cause + trace, job))


def last_words(job: Job, log: str, status: int, cause: str | None) -> Mistake:
    """Describe a process that left no outcome, from the log that it and `faulthandler` kept."""
    cells = re.findall(r"^cell (\d+)", log, re.MULTILINE)
    name = Path(job.path).name.encode("ascii", "backslashreplace").decode()
    last_dump = re.split(r"(?m)^(?:cell \d|Timeout \(|Fatal Python error)", log)[-1]
    innermost = re.search(rf'{re.escape(name)}", line ([1-9]\d*)', last_dump)
    line = innermost[1] if innermost else cells[-1] if cells else job.cells[0].line
    if cause is None:
        reason = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        cause = f"Python crashed or was ended here ({reason})"
    return Mistake(int(line), cause)


def _cause(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, SystemExit):
        return "sys.exit() would end the page here, with the rest of it not run"
    if isinstance(error, SyntaxError):
        if re.match(r"\s*(%+|!)[a-z]", error.text or ""):
            return "a block is plain Python, without a notebook's % and ! commands"
        # Our own refusals are whole sentences.
        return error.msg if type(error).__module__.startswith("gdviz.") else f"{name}: {error.msg}"
    if isinstance(error, AssertionError) and not error.args:
        return f"{name}: this claim is false"
    summary = traceback.TracebackException.from_exception(error, lookup_lines=False)
    text = "".join(summary.format_exception_only()).strip()
    text = text[text.find(name) :]  # without the module of its class
    # Python suggests names itself only from 3.12.
    if isinstance(error, NameError | AttributeError) and "Did you mean" not in text:
        guess = closest(error.name, _names_at(error), cutoff=0.75) if error.name else None
        return f"{text}. Did you mean: {guess!r}?" if guess else text
    return text


def _names_at(error: NameError | AttributeError) -> list[str]:
    if isinstance(error, AttributeError):
        return dir(error.obj)
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    return [*frame.f_locals, *frame.f_globals, *frame.f_builtins]


def _describe(job: Job, path: str, line: int, function: str) -> str:
    code = linecache.getline(path, line).strip()[:200]
    if "get_ipython()." in code:  # what IPython has made of a magic
        return ""
    if Path(path).is_relative_to(job.root):  # as the report's first line has it, on Windows too
        path = Path(path).relative_to(job.root).as_posix()
    inside = "" if function == "<module>" else f", in {function}"
    return f"\n    {path}, line {line}{inside}\n        {code}" if code else ""


def _without_root(text: str, job: Job) -> str:
    return text.replace(job.root.rstrip(os.sep) + os.sep, "")
