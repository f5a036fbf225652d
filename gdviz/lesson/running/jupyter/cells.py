"""A notebook's cells, each with the output that it would have in Jupyter."""

import ast
import io
import sys
import warnings
from collections import defaultdict
from collections.abc import Callable
from contextlib import nullcontext
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from traceback import format_exception_only
from types import CodeType
from typing import Any

from IPython.display import display

from gdviz.labs.lab import Lab
from gdviz.labs.screen import SCREENS
from gdviz.lesson.running.cells import Cells
from gdviz.lesson.running.jobs import TAGS, Cell, Outcome, Result
from gdviz.lesson.running.jupyter.outputs import is_ours, showable
from gdviz.lesson.running.jupyter.shell import OBJECT, Shell
from gdviz.lesson.running.jupyter.widgets import Widgets
from gdviz.widgets import pyplot
from gdviz.widgets.bundles import plain_text
from gdviz.widgets.output import show
from gdviz.widgets.standalone import warning_without_path

_TEXT_CLASSES = {"printed": "gd-text", "stderr": "gd-text gd-stderr"}


class JupyterCells(Cells):
    """Until the page ends, a result may also hold "stderr"."""

    def run(self) -> Outcome:
        self._tags: list[str] = []
        self._clears_next = self._is_drawing = False
        #: Where each display with a name was put.
        self._named: defaultdict[str, list[tuple[Result, int]]] = defaultdict(list)
        self._widgets = Widgets(lambda: (self._job.path, self.line))
        with self._tracker.paused(), TemporaryDirectory() as folder:
            self._namespace("")
            self._shell = Shell.start(sys.modules["__main__"], self, self._is_ours, Path(folder))
        # By name, so that a lab which calls it is known to need IPython.
        self._namespace("")["display"] = display
        terminal, sys.stderr = sys.stderr, _Errors(self._write_error)
        self._terminal = terminal
        warnings.formatwarning = warning_without_path
        try:
            outcome = super().run()
        finally:
            sys.stderr = terminal
        self._widgets.refuse_idle()
        for cell, result in zip(self._job.cells, outcome.results):
            if cell.kind == "block":
                result[:] = _finished(result)
        return outcome

    def publish(self, data: dict[str, Any], metadata: Any, name: str | None, update: bool) -> None:
        """Show what `display` was given, on the page or in the lab that is running."""
        is_on_page = not (SCREENS or self._widgets.is_rehearsing)
        is_seen = not (is_on_page and self._is_unseen())
        if self._widgets.is_widget(data.get(OBJECT)):
            self._widgets.display(data[OBJECT], is_seen)
            return
        if not is_seen:
            return
        show(_kept_open(data[OBJECT]) if OBJECT in data else showable(data, metadata))
        if name and is_on_page and update:
            newest = self._result.pop()
            for result, index in self._named[name]:
                result[index : index + 1] = [newest] * (index < len(result))
        elif name and is_on_page:
            self._named[name].append((self._result, len(self._result) - 1))

    def clear(self, wait: bool) -> None:
        """Take away the cell's output. A lab's is replaced whole anyway."""
        if SCREENS:
            SCREENS[-1].markup = SCREENS[-1].printed = ""
        elif not self._widgets.is_rehearsing:
            self._take_printed()
            self._clears_next = True
            if not wait:
                self._forget()

    def _run_cell(self, cell: Cell, body: CodeType | None, last: CodeType | None) -> None:
        note = cell.source.partition("\n")[0]
        self._tags = note.split() if note.startswith(TAGS) else []
        self._clears_next = False
        self._shell.execution_count += cell.kind == "block"
        try:
            super()._run_cell(cell, body, last)
            shows_assigned = self._shell.ast_node_interactivity == "last_expr_or_assign"
            if shows_assigned and cell.kind == "block" and (name := _assigned(cell.source)):
                self._meet_value(self._namespace(cell.session)[name])
        except Exception as error:
            if "raises-exception" not in self._tags:
                raise
            self._write_error(format_exception_only(error)[-1])
        for figure in pyplot.open_figures():
            if len(figure.get_children()) > 1:  # more than its background
                self._show(figure)
            pyplot.close(figure)

    def _meet_expression(self, value: object) -> None:
        if self._shell.ast_node_interactivity == "all":
            self._meet_value(value)
        else:
            super()._meet_expression(value)

    def _meet_value(self, value: object) -> None:
        if value is not None:
            self._show_last(value)

    def _show_last(self, value: object) -> None:
        self._shell.displayhook.update_user_ns(value)
        if pyplot.is_open(value):
            self._show(value)
        elif not (_is_part_of_a_figure(value) or self._widgets.is_wrapped(value)):
            display(value)

    def _show(self, thing: object) -> None:
        if self._is_unseen():
            return
        was_drawing, self._is_drawing = self._is_drawing, True
        try:
            with pyplot.set_aside() if isinstance(thing, Lab) else nullcontext():
                super()._show(thing)
        finally:
            self._is_drawing = was_drawing

    def _add(self, kind: str, text: str) -> None:
        if not self._is_unseen():
            if self._clears_next:
                self._forget()
            super()._add(kind, text)

    def _forget(self) -> None:
        self._size -= sum(len(text) for _, text in self._result)
        self._result.clear()
        self._clears_next = False

    def _is_unseen(self) -> bool:
        return self._silent or "remove-output" in self._tags

    def _is_ours(self, thing: object) -> bool:
        return is_ours(thing) or self._widgets.is_widget(thing)

    def _write_error(self, text: str) -> None:
        if self._is_drawing or self._widgets.is_rehearsing or SCREENS:
            self._terminal.write(text)
        elif "remove-stderr" not in self._tags:
            self._take_printed()
            self._add("stderr", text)


class _Errors(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write

    def write(self, text: str) -> int:
        self._write(text)
        return len(text)

    def fileno(self) -> int:
        return 2


def _assigned(source: str) -> str | None:
    """Return the one name that a cell ends by setting, unless a semicolon silences it."""
    match ast.parse(source).body[-1:]:
        case [ast.Assign(targets=[ast.Name(name)])] | [
            ast.AugAssign(ast.Name(name)) | ast.AnnAssign(ast.Name(name), value=ast.expr())
        ] if not source.rstrip().endswith(";"):
            return name
    return None


def _finished(result: Result) -> Result:
    """Return a cell's output as one piece of HTML, in which what it printed is plain text."""
    html = ""
    for kind, group in groupby(result, lambda entry: entry[0]):
        texts = [text for _, text in group]
        if kind in _TEXT_CLASSES:
            html += plain_text("".join(texts), _TEXT_CLASSES[kind])
        else:
            html += "".join(f"<div>{text}</div>" for text in texts if text)
    return [("html", f'<div class="gd-outputs">{html}</div>')] if html else []


def _kept_open(thing: Any) -> object:
    """`display(figure)` shows it as it is now, and the cell may go on to draw more on it."""
    if not pyplot.is_open(thing):
        return thing
    from gdviz.widgets.plots.picture import Picture

    return Picture(thing, "tight")


def _is_part_of_a_figure(value: object) -> bool:
    """Jupyter prints `[<matplotlib.lines.Line2D>]` above the figure, which nobody wants."""
    figure = pyplot.figure_of(value)
    return figure is not None and figure is not value
