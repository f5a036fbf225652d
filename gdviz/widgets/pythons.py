"""The Pyodides that a page's code runs in at build time. Starting one takes seconds."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from gdviz.runtimes.pyodide import Pyodide
from gdviz.widgets.page import current_page

#: They end with the page's process.
_idle: dict[frozenset[str], Pyodide] = {}


@contextmanager
def python_with(parts: Sequence[str], must_be_new: bool = False) -> Iterator[Pyodide]:
    """Lend a Python that has these parts, and keep it for the next unless it fails."""
    # Programs undo what they change, so they all share one. Labs and checks, which have the kit,
    # change theirs for good, and must find no library there that they would lack in a browser.
    group = frozenset(parts if "kit" in parts else ())
    python = _idle.pop(group, None)
    if python and must_be_new:
        python.close()
    python = Pyodide([]) if must_be_new or not python else python
    try:
        python.install(parts)
        current_page().builder.fresh_time()  # or a page of many short programs would run out of it
        yield python
    except BaseException:
        python.close()
        raise
    current_page().builder.fresh_time()
    _idle[group] = python
