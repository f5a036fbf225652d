"""What gdviz relies on that other libraries do not promise, with the file that relies on it.

A failure here names the cause of many others. KaTeX and Pyodide are pinned, and the tests of the
question bank and of editable code run what reaches into them.
"""

import functools
import linecache
import os
import pickle
import re
import runpy
import sys
from dataclasses import dataclass
from pathlib import Path

import ipywidgets
import material
import numpy as np
import pytest
import sympy
from IPython.core.interactiveshell import InteractiveShell
from ipywidgets.widgets import interaction
from markdown import Markdown
from markdown.extensions.attr_list import AttrListTreeprocessor
from markdown.inlinepatterns import InlineProcessor
from markdown_exec._internal.rendering import _mimic
from material.plugins.search.plugin import SearchPlugin
from matplotlib import _pylab_helpers, pyplot
from matplotlib.animation import FuncAnimation
from mkdocs.config import load_config
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import get_navigation
from mkdocstrings import IdPrependingTreeprocessor
from pybtex.database.input.bibtex import LowLevelParser

from gdviz.widgets.plots.backend import _animation_of
from gdviz.widgets.plots.describe import describe

MATERIAL = Path(material.__file__).parent / "templates"


def test_numpy(monkeypatch):
    # labs/chance.py
    monkeypatch.setattr(np.random.bit_generator, "randbits", lambda bits: 7)
    assert np.random.default_rng().random() == np.random.default_rng(7).random()
    # labs/versions.py
    monkeypatch.setattr(np._core.arrayprint, "_typelessdata", [np.int16])
    assert repr(np.ones(1, np.int16)) == "array([1])"
    # labs/copies/freezer.py
    (doubled := np.vectorize(lambda x: 2 * x, otypes=[float]))([1])
    assert [type(each) for each in doubled._ufunc.values()] == [np.ufunc]


def test_python(monkeypatch):
    # labs/copies/freezer.py
    assert functools.singledispatch(abs).__code__ is functools.singledispatch(len).__code__
    assert pickle.whichmodule(np.prod, "prod") == "numpy"

    # labs/copies/classes.py
    @dataclass(frozen=True)
    class Point:
        x: int

    assert Point.__dataclass_params__.frozen and list(Point.__dataclass_fields__) == ["x"]
    # lesson/running/cells.py and jupyter/interact.py
    monkeypatch.setitem(linecache.cache, __file__, (4, None, ["new\n"], __file__))
    linecache.checkcache(__file__)
    assert linecache.getlines(__file__) == ["new\n"]


def test_functools_has_caches_in_python(monkeypatch):
    # widgets/standalone/stack.py
    monkeypatch.setitem(sys.modules, "_functools", None)
    assert hasattr(runpy.run_module("functools", run_name="functools")["cache"](abs), "__code__")


def test_getenv_asks_the_mapping():
    # lesson/running/hooks.py
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(type(os.environ), "__getitem__", lambda _, name: name)
        assert os.getenv("UNSET") == "UNSET"


def test_matplotlib(monkeypatch):
    # widgets/pyplot.py
    monkeypatch.setattr(_pylab_helpers.Gcf, "figs", type(_pylab_helpers.Gcf.figs)())
    figure, axes = pyplot.subplots()
    assert [each.canvas.figure for each in _pylab_helpers.Gcf.figs.values()] == [figure]
    # widgets/plots/describe.py
    figure.colorbar(axes.imshow([[0, 1]]), label="Heat")
    assert describe(figure) == "A plot."
    # widgets/plots/backend.py
    animation = FuncAnimation(figure, lambda _: [], frames=1)
    assert _animation_of(figure) is animation
    figure.canvas.draw()  # or the animation warns that it was never shown


def test_sympy_prints_every_part_through_one_method():
    # questions/symbolic.py
    class Printer(sympy.StrPrinter):
        def _print(self, part, **options):
            return "#" if part.is_Symbol else super()._print(part, **options)

    assert Printer().doprint(sympy.sympify("2*x + y**z")) == "2*# + #**#"


def test_ipywidgets(monkeypatch):
    # lesson/running/jupyter/controls.py
    choice = ipywidgets.Dropdown(options={"one": 1})
    assert (choice._options_labels, choice._options_values) == (("one",), (1,))
    # interact.py
    choice.observe(print, "value")
    assert print in choice._trait_notifiers["value"]["change"]
    # rehearsal.py
    assert choice in ipywidgets.widgets.widget._instances.values()
    # widgets.py
    updated = []
    monkeypatch.setattr(interaction.interactive, "update", lambda box, *_: updated.append(box))
    box = ipywidgets.interactive(lambda rate: None, rate=ipywidgets.IntSlider(description="α"))
    box.kwargs_widgets[0].value = 1
    assert box.kwargs_widgets[0]._kwarg == "rate" and box in updated


def test_ipython():
    # lesson/running/jupyter/shell.py
    assert "_stack_depth" in InteractiveShell.run_line_magic.__code__.co_varnames
    assert {"builtin_trap", "display_formatter"} <= InteractiveShell.class_traits().keys()


def test_markdown():
    # lesson/references/mentions.py
    md, seen = Markdown(), []

    class Spy(InlineProcessor):
        def handleMatch(self, m, data):
            seen.extend(md.treeprocessors["inline"].stashed_nodes.values())
            return None, None, None

    md.inlinePatterns.register(Spy("@"), "spy", 85)
    md.convert("<b>@")
    assert md.htmlStash.get_placeholder(0) in seen
    # lesson/handout.py
    (md := Markdown(extensions=["footnotes", "pymdownx.superfences"])).convert("[^n]: Said.")
    assert list(md.treeprocessors["footnote"].footnotes.footnotes) == ["n"]
    # lesson/extension.py
    assert md.preprocessors["fenced_code_block"].extension.superfences[0]["name"] == "superfences"
    assert hasattr(_mimic(md, []), "_original_md")
    # lesson/notebook/syntax.py
    for name in ("HEADER_RE", "BLOCK_RE", "INLINE_RE"):
        assert getattr(AttrListTreeprocessor, name).pattern.count(r"\{") == 1


def test_mkdocstrings_marks_its_copies_of_the_parser():
    # lesson/extension.py
    assert IdPrependingTreeprocessor.name == "mkdocstrings_ids"


def test_pybtex_says_where_it_is():
    # lesson/references/bibtex.py
    parser = LowLevelParser("\n@book{key,\n  year = 1999}")
    assert next(iter(parser)) == ("book", ("key", [("year", ["1999"])]))
    assert (parser.command_start, parser.lineno, parser.current_entry_key) == (1, 3, "key")
    assert parser.current_field_name == "year"


@pytest.mark.parametrize(
    ("files", "clue"),
    [
        # The theme's palette.html
        ("partials/javascripts/base.html", "__md_scope=.*__md_get=.*__md_set="),
        # web/elements/theme.js, search-folder.js and search-found.js
        ("base.html", "workers/search"),
        ("assets/javascripts/workers/search.*.js", "IFrameWorker"),
        ("assets/javascripts/bundle.*.js", "data-md-scrolllock"),
        # The theme's gdviz.html
        ("../plugins/offline/plugin.py", "unpkg.com/iframe-worker"),
    ],
)
def test_material_has(files, clue):
    assert re.search(clue, next(MATERIAL.glob(files)).read_text(encoding="utf-8"))


def test_material_translates_for_its_search(new_course):
    # site/search.py
    config = load_config(str(new_course({}, "theme: material\nplugins: []\n").root / "mkdocs.yml"))
    assert SearchPlugin()._translate(config, "search.config.separator") == r"[\s\-]+"


@pytest.mark.parametrize("features", [[], ["navigation.tabs", "toc.integrate"]])
def test_the_copies_of_materials_templates_write_what_it_does(new_course, features):
    # The theme's nav.html and source.html
    def navigation(theme):
        settings = f"theme: {theme}\nplugins: []\nrepo_url: https://example.org/course\n"
        config = load_config(str(new_course({}, settings).root / "mkdocs.yml"))
        files = Files(File(name, "", "", False) for name in ("index.md", "b.md", "part/c.md"))
        nav = get_navigation(files, config)
        for page in nav.pages:
            page.title = page.file.name
        nav.pages[0].active = True
        environment = config.theme.get_env()
        start = '{% import "partials/language.html" as lang with context %}'
        html = environment.from_string(start + '{% include "partials/nav.html" %}').render(
            config=config, nav=nav, page=nav.pages[0], features=features, base_url="."
        )
        return re.sub(r"\s*([<>])\s*", r"\1", html).replace(' data-md-component="source"', "")

    assert navigation("gdviz") == navigation("material")
