"""Running a page's cells from top to bottom, as a notebook would."""

import ast
import linecache
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, nullcontext
from numbers import Complex, Integral, Real
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, BinaryIO

import numpy as np

from gdviz.kit.playback.table import value_text
from gdviz.kit.text.numbers import as_tex
from gdviz.kit.text.values import is_numeric, plain
from gdviz.lesson.running.jobs import (
    CACHE_FOLDER,
    MAX_OUTPUT,
    TOO_MUCH_OUTPUT,
    Cell,
    Job,
    Outcome,
    Result,
)
from gdviz.lesson.running.oversights import (
    Oversights,
    refuse_discarded,
    refuse_printed_widget,
    refuse_spoilt_tex,
)
from gdviz.lesson.running.tracebacks import Refusal
from gdviz.lesson.running.tracking import Tracker
from gdviz.widgets.builder import Builder
from gdviz.widgets.code import editable
from gdviz.widgets.display import HasLatex, to_html
from gdviz.widgets.output import display_with
from gdviz.widgets.page import Page, begin_page

MAX_INLINE_VALUE = 10_000


class Cells:
    """A page's namespaces and output. `printed` reads standard output back."""

    def __init__(
        self,
        tracker: Tracker,
        builder: Builder,
        printed: BinaryIO,
        announce: Callable[[int], object],
    ) -> None:
        #: Where the cell in hand starts.
        self.line = 1
        self._job = tracker.job
        self._tracker = tracker
        self._builder = builder
        self._printed = printed
        self._announce = announce
        self._stdout = sys.stdout
        self._sessions: dict[str, ModuleType] = {}
        self._result: Result = []
        self._silent = False
        self._size = 0

    def run(self) -> Outcome:
        """Run every cell. The first exception ends the page."""
        job = self._job
        folder = Path(job.path).parent
        os.chdir(folder if folder.is_dir() else job.root)
        sys.path.insert(0, str(folder))
        sys.argv = [job.path]
        display_with(self._show)
        sys.displayhook = self._meet_expression
        oversights = Oversights(job)
        page = open_page(self._tracker, self._builder)
        # All of it first: inspect and the translator need the whole source to parse.
        compiled = [self._compile(cell) for cell in job.cells]
        results = []
        for cell, (body, last) in zip(job.cells, compiled):
            self.line, self._silent, self._result = cell.line, cell.silent, []
            self._announce(cell.line)
            with _unseen(page, self._namespace(cell.session)) if cell.silent else nullcontext():
                self._run_cell(cell, body, last)
            results.append(self._result)
            if cell.kind == "block":
                oversights.after_block(cell)
        oversights.after_page()
        program = page.program(abridged=True)
        parts = sorted(page.parts)
        return Outcome(results, page.progress(), program, page.assets, parts, page.withheld)

    def _compile(self, cell: Cell) -> tuple[CodeType | None, CodeType | None]:
        """Return a cell's statements, and the expression that it ends on."""
        self.line = cell.line
        path = self._job.path
        is_block = cell.kind in ("block", "editable")
        if not is_block and not cell.source:
            raise Refusal("this inline value is empty")
        source = "\n" * (cell.line - 1) + cell.source
        if not is_block:
            return None, compile(source, path, "eval", dont_inherit=True)
        tree = ast.parse(source, path)
        if "$" in cell.source:
            refuse_spoilt_tex(tree)
        last = None
        if tree.body and isinstance(final := tree.body[-1], ast.Expr):
            tree.body.pop()
            ending = final.value
            line = source.split("\n")[(final.end_lineno or 0) - 1].encode()
            if line[final.end_col_offset :].lstrip().startswith(b";"):
                ending = _as_none(ending)
            last = compile(ast.Expression(ending), path, "eval", dont_inherit=True)
        # As at Python's prompt, the value of any other expression goes to sys.displayhook.
        statements = ast.Interactive(tree.body)
        # Assertions are a lesson's claims, so PYTHONOPTIMIZE must not drop them.
        return compile(statements, path, "single", dont_inherit=True, optimize=0), last

    def _run_cell(self, cell: Cell, body: CodeType | None, last: CodeType | None) -> None:
        if cell.kind == "editable":
            if not cell.silent:
                self._add("html", editable(cell.source, self._job.path, cell.line, cell.title))
            return
        if cell.workdir and not Path(cell.workdir).is_dir():
            raise Refusal(
                f'there is no folder "{cell.workdir}" to work in; it starts at the page\'s'
            )
        os.environ["COLUMNS"] = str(cell.width or 80)
        namespace = self._namespace(cell.session)
        with chdir(cell.workdir) if cell.workdir else nullcontext():
            if body:
                exec(body, namespace)
            value = eval(last, namespace) if last else None
            if last:
                self.line = _first_line(last)
            if cell.kind != "block":
                self._take_printed()
                self._result = [_inline(value, cell)]
            elif value is not None:
                self._show_last(value)
        self._take_printed()

    def _namespace(self, session: str) -> dict[str, object]:
        """Return a real `__main__`, since dataclasses and inspect look up a class's module."""
        if session not in self._sessions:
            self._sessions[session] = ModuleType("__main__")
            self._sessions[session].__file__ = self._job.path
        sys.modules["__main__"] = self._sessions[session]
        return vars(self._sessions[session])

    def _meet_expression(self, value: object) -> None:
        """Take the value of an expression that is not the cell's last."""
        refuse_discarded(value)

    def _show_last(self, value: object) -> None:
        self._show(value)

    def _show(self, thing: object) -> None:
        self._take_printed()
        if not self._silent:
            self._add("html", to_html(thing))

    def _take_printed(self) -> None:
        if not self._stdout.closed:
            self._stdout.flush()
        if data := self._printed.read(MAX_OUTPUT + 1):
            text = data.decode(errors="replace").replace("\r\n", "\n")
            refuse_printed_widget(text)
            self._add("printed", text)

    def _add(self, kind: str, text: str) -> None:
        self._size += len(text)
        if self._size > MAX_OUTPUT:
            raise Refusal(TOO_MUCH_OUTPUT)
        self._result.append((kind, text))


def open_page(tracker: Tracker, builder: Builder) -> Page:
    """Make the tracker's page the current one of this process."""
    job = tracker.job
    _publish_source(job)
    return begin_page(
        job.labels,
        solutions=job.solutions,
        language=job.language,
        python_packages=job.python_packages,
        cache_folder=Path(job.root, CACHE_FOLDER),
        builder=builder,
        removed={job.path: {line for cell in job.cells if cell.silent for line in _lines(cell)}},
    )


@contextmanager
def _unseen(page: Page, names: dict[str, object]) -> Iterator[None]:
    """Keep from the page what a removed solution asks for, and note the variables that it sets."""
    before = dict(names)
    with page.parts_apart():
        yield
    page.solved |= {name: at for name, at in names.items() if before.get(name, before) is not at}


def _lines(cell: Cell) -> range:
    return range(cell.line, cell.line + cell.source.count("\n") + 1)


def _publish_source(job: Job) -> None:
    """Make the lesson read as a module: its blocks on their own lines, amid blank ones."""
    lines: list[str] = []
    for cell in job.cells:
        if cell.kind in ("block", "editable"):
            lines += ["\n"] * (cell.line - 1 - len(lines))
            lines += [f"{line}\n" for line in cell.source.split("\n")]
    # linecache has no public way to be given lines. With no time of change, it keeps to these.
    linecache.cache[job.path] = (sum(map(len, lines)), None, lines, job.path)


def _as_none(expression: ast.expr) -> ast.expr:
    """Return `(expression, None)[1]`."""
    pair = ast.Tuple([expression, ast.Constant(None)], ast.Load())
    second = ast.Subscript(pair, ast.Constant(1), ast.Load())
    return ast.fix_missing_locations(ast.copy_location(second, expression))


def _first_line(code: CodeType) -> int:
    return min(line for *_, line in code.co_lines() if line)


def _inline(value: Any, cell: Cell) -> tuple[str, str]:
    """Return an inline value as text or TeX."""
    in_maths = cell.kind == "maths"
    if isinstance(value, bool | np.bool_):
        kind, text = ("tex", f"\\text{{{value}}}") if in_maths else ("text", str(value))
    elif isinstance(value, str):
        kind, text = "tex" if in_maths else "text", value
    elif (
        isinstance(value, HasLatex)
        and not isinstance(value, type)
        and (tex := value._repr_latex_())
    ):
        kind, text = "operand", tex.strip("$").removeprefix("\\displaystyle ")
    elif is_numeric(value) or isinstance(value, Complex):
        kind, text = "operand" if in_maths else "text", _numbers(plain(value), in_maths)
    elif _has_own_str(value) and not in_maths:
        kind, text = "text", str(value)
    else:
        what = "None" if value is None else f"a {type(value).__name__}"
        raise Refusal(f"{cell.source} is {what}; an inline value is a number, text or a formula")
    if len(text) > MAX_INLINE_VALUE:
        raise Refusal(
            f"{cell.source} is over {MAX_INLINE_VALUE:,} characters, too long to be inline"
        )
    return kind, text if kind == "text" else " ".join(text.split("\n"))


def _numbers(value: Any, in_maths: bool) -> str:
    """Write a number, or each of a vector's, as a table does."""
    if isinstance(value, list | tuple):
        return f"({', '.join(_numbers(plain(entry), in_maths) for entry in value)})"
    kind = int if isinstance(value, Integral) else float if isinstance(value, Real) else complex
    text = value_text(kind(value), 6)
    return as_tex(text) if in_maths else text


def _has_own_str(value: object) -> bool:
    return type(value).__str__ is not object.__str__ and not callable(value)
