"""Whatever a block shows, as HTML."""

import sys
from typing import Any, Protocol, runtime_checkable

import numpy as np

from gdviz.kit.figures.stage import Stage
from gdviz.kit.formulas import Formula
from gdviz.kit.playback.asking import AskingPlayer
from gdviz.kit.playback.display import Shown, render
from gdviz.kit.playback.maths import Tex
from gdviz.kit.text.markup import escape
from gdviz.kit.text.numbers import number, number_tex
from gdviz.kit.text.values import is_numeric
from gdviz.widgets.asking import asking_html
from gdviz.widgets.bundles import Bundle, without_addresses
from gdviz.widgets.page import current_page

MOST_MATRIX_ROWS = 12
MOST_VECTOR_ENTRIES = 100
_OTHER_FORMS = ("markdown", "svg", "png", "jpeg", "mimebundle")


@runtime_checkable
class HasHtml(Protocol):
    """What a notebook shows as HTML, as it does our questions and labs."""

    def _repr_html_(self) -> str | None:
        """Return the HTML, or None to decline."""


@runtime_checkable
class HasLatex(Protocol):
    """What a notebook shows as maths."""

    def _repr_latex_(self) -> str | None:
        """Return TeX between dollars, or None to decline."""


def to_html(thing: Any) -> str:
    """Return the HTML for `thing`. What has no richer form is shown as its `repr`."""
    if isinstance(thing, type):
        return _as_text(thing)  # it has its instances' methods, unbound
    if isinstance(thing, Shown | str):
        return drawn(thing)
    if figure := _plot(thing):
        return figure
    if _is_written_out(thing):
        return _numbers(np.asarray(thing, dtype=float))
    if isinstance(thing, list | tuple) and _holds_displays(thing):
        return "".join(to_html(each) for each in thing if each is not None)
    if _is_instance(thing, "pandas", "DataFrame", "Series"):
        from gdviz.widgets.dataframes import frame_table

        return drawn(frame_table(thing))
    if isinstance(thing, Formula):
        return _maths(thing.tex)
    if isinstance(thing, AskingPlayer):
        return asking_html(thing, drawn)
    if isinstance(thing, HasHtml) and (html := thing._repr_html_()) is not None:
        return str(html)
    if isinstance(thing, HasLatex) and (latex := thing._repr_latex_()) is not None:
        return Bundle({"text/latex": latex})._repr_html_()
    if any(hasattr(type(thing), f"_repr_{kind}_") for kind in _OTHER_FORMS):
        from IPython.core.formatters import DisplayFormatter

        bundle = Bundle(*DisplayFormatter().format(thing))
        if bundle.is_rich:
            return bundle._repr_html_()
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


def _is_written_out(thing: Any) -> bool:
    """Say whether `thing` is a float, or a vector or matrix small enough to write out."""
    if type(thing) is np.ndarray and thing.ndim == 2:
        return thing.size > 0 and max(thing.shape) <= MOST_MATRIX_ROWS and is_numeric(thing)
    is_vector = isinstance(thing, list | tuple) or (type(thing) is np.ndarray and thing.ndim > 0)
    entries = thing if is_vector else [thing[()] if type(thing) is np.ndarray else thing]
    # A whole number is exact, and is shown in full.
    return (
        len(entries) <= MOST_VECTOR_ENTRIES
        and any(isinstance(each, float | np.floating) for each in entries)
        and all(is_numeric(each) and np.ndim(each) == 0 for each in entries)
    )


def _holds_displays(thing: object, depth: int = 3) -> bool:
    """Tell a list of things to show from a list of plain data, which reads best as Python."""
    if isinstance(thing, list | tuple):
        return depth > 0 and any(_holds_displays(each, depth - 1) for each in thing)
    is_rich = isinstance(thing, Shown | AskingPlayer | np.ndarray | HasHtml | HasLatex)
    return is_rich or _is_instance(thing, "matplotlib.artist", "Artist")


def _numbers(values: np.ndarray[Any, Any]) -> str:
    if values.ndim < 2:
        return drawn(number(values))
    rows = r" \\ ".join(" & ".join(map(number_tex, row)) for row in values)
    return _maths(rf"\begin{{bmatrix}} {rows} \end{{bmatrix}}")


def _maths(tex: str) -> str:
    return drawn(Tex(tex))


def _as_text(thing: object) -> str:
    with np.printoptions(legacy="1.25"):  # 3, not np.int64(3)
        text = repr(thing)
    return f"<pre><code>{escape(without_addresses(text))}</code></pre>"
