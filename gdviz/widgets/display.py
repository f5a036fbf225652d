"""Whatever a block shows, as HTML."""

import re
import sys
from numbers import Real
from typing import Any

import numpy as np

from gdviz.kit.figures.stage import Stage
from gdviz.kit.formulas import Formula
from gdviz.kit.playback.display import is_drawn, render
from gdviz.kit.text.markup import escape
from gdviz.kit.text.numbers import number, number_tex
from gdviz.optimisation.runs.prediction import Prediction
from gdviz.widgets.page import current_page, markdown
from gdviz.widgets.prediction import prediction_html

MOST_MATRIX_ROWS = 12
MOST_VECTOR_ENTRIES = 100


def to_html(thing: Any) -> str:
    """Return the HTML for `thing`. What has no richer form is shown as its `repr`."""
    if isinstance(thing, type):
        return _as_text(thing)  # it has its instances' methods, unbound
    if is_drawn(thing) or isinstance(thing, str):
        return drawn(thing)
    if figure := _plot(thing):
        return figure
    if _is_numeric(thing):
        return _numbers(np.asarray(thing, dtype=float))
    if isinstance(thing, list | tuple) and _holds_displays(thing):
        return "".join(to_html(each) for each in thing if each is not None)
    if _is_instance(thing, "pandas", "DataFrame", "Series"):
        from gdviz.widgets.dataframes import frame_table

        return drawn(frame_table(thing))
    if isinstance(thing, Formula):
        return _maths(thing.tex)
    if isinstance(thing, Prediction):
        return prediction_html(thing, drawn)
    # As in a notebook, a method may return None to decline.
    if hasattr(thing, "_repr_html_") and (html := thing._repr_html_()) is not None:
        return str(html)
    if hasattr(thing, "_repr_latex_") and (latex := thing._repr_latex_()) is not None:
        tex = latex.strip().strip("$")
        return markdown(latex) if "$" in tex else _maths(tex)
    return _as_text(thing)


def drawn(thing: object) -> str:
    """Return the HTML of something that the kit draws, and have the page bring what it needs."""
    stage = Stage(foreign=to_html)
    html = render(thing, stage)
    current_page().need(*stage.assets)
    return html


def _plot(thing: object) -> str | None:
    if "matplotlib.artist" not in sys.modules:  # importing it would cost every page half a second
        return None
    from gdviz.widgets.plots import plot_html

    return plot_html(thing, drawn)


def _is_instance(thing: object, module: str, *names: str) -> bool:
    """Test a type without importing its module: nothing can be of it until something else has."""
    loaded = sys.modules.get(module)
    return loaded is not None and isinstance(thing, tuple(getattr(loaded, name) for name in names))


def _is_number(thing: object) -> bool:
    # A whole number is exact, and is shown in full.
    return isinstance(thing, float | np.floating)


def _is_numeric(thing: object) -> bool:
    """Say whether `thing` is a float, or a vector or matrix small enough to write out."""
    if isinstance(thing, list | tuple):
        real = all(isinstance(each, Real) and not isinstance(each, bool) for each in thing)
        return real and len(thing) <= MOST_VECTOR_ENTRIES and any(map(_is_number, thing))
    if type(thing) is np.ndarray and thing.dtype.kind in "fiu" and thing.size:
        if thing.ndim == 2:
            return int(max(thing.shape)) <= MOST_MATRIX_ROWS
        return thing.ndim < 2 and thing.dtype.kind == "f" and thing.size <= MOST_VECTOR_ENTRIES
    return _is_number(thing)


def _holds_displays(thing: object, depth: int = 3) -> bool:
    """Tell a list of things to show from a list of plain data, which reads best as Python."""
    if isinstance(thing, list | tuple):
        return depth > 0 and any(_holds_displays(each, depth - 1) for each in thing)
    return (
        is_drawn(thing)
        or isinstance(thing, np.ndarray | Formula)
        or _is_instance(thing, "matplotlib.artist", "Artist")
        or hasattr(thing, "_repr_html_")
        or hasattr(thing, "_repr_latex_")
    )


def _numbers(values: np.ndarray[Any, Any]) -> str:
    if values.ndim < 2:
        return drawn(number(values))
    rows = r" \\ ".join(" & ".join(map(number_tex, row)) for row in values)
    return _maths(rf"\begin{{bmatrix}} {rows} \end{{bmatrix}}")


def _maths(tex: str) -> str:
    return markdown("$$" + "\n".join(filter(str.strip, tex.splitlines())) + "\n$$")


def _as_text(thing: object) -> str:
    with np.printoptions(legacy="1.25"):  # 3, not np.int64(3)
        text = repr(thing)
    text = re.sub(r" at 0x[0-9a-fA-F]+(?=>)", "", text)  # an address would change on every build
    return f"<pre><code>{escape(text)}</code></pre>"
