"""Notebooks that cannot be built."""

import pytest

from tests.lesson.notebooks import code, notebook, text

NEEDS_A_KERNEL = {
    "this Button needs a running kernel": "b = w.Button()\ndisplay(w.VBox([b]))",
    "c is a ColorPicker": "\nw.interact(lambda c: c, c=w.ColorPicker())",
    "x is watched": "s = w.IntSlider(); s.observe(print)\nw.interact(lambda x: x, x=s)",
    "this function changes": "def f(x): t.value = 'y'\nt = w.Label(); w.interact(f, x=1)",
    "this function shows nothing": "\nw.interact(lambda x: None, x=1)",
    "ZeroDivisionError": "def f(x):\n    return 1 / x\nw.interact(f, x=0)",
}


@pytest.fixture(scope="module")
def log(new_course):
    """What one build says of many faulty notebooks."""
    intro = text("# Title\n\nSome words.")
    faulty = {
        "raises": [code("def f(x):\n    return 1 / x"), code("\n\n%time f(0)")],
        "magic": [code("x = 1\n%load_ext cython")],
        "cell-magic": [code("%%bash\nls")],
        "shell": [code("!wget data.csv")],
        "syntax": [code("%%time\nx = = 1")],
        "tex": [text("Fine.\n\nNot $\\nosuch$.")],
        "script": [code("from IPython.display import Javascript\nJavascript('1')")],
        "leaky": [text("??? solution\n    It is 3.\n\n[Download](leaky.ipynb)")],
    }
    files = {f"{name}.ipynb": notebook(intro, *cells) for name, cells in faulty.items()}
    files["broken.ipynb"] = '{\n "cells": [\n<<<<<<< HEAD\n'
    files["list.ipynb"] = "[1]"
    files["bare.ipynb"] = '{"nbformat": 4}'
    files["julia.ipynb"] = notebook(metadata={"kernelspec": {"language": "julia"}})
    for at, source in enumerate(NEEDS_A_KERNEL.values()):
        files[f"{at}.ipynb"] = notebook(
            code("import ipywidgets as w"), code("") | {"source": source}
        )
    return new_course(files).build(status=1, GDVIZ_SOLUTIONS="removed")


def test_what_needs_a_kernel_is_refused_at_its_line(log):
    for at, cause in enumerate(NEEDS_A_KERNEL):
        assert f"docs/{at}.ipynb, cell 2, line 2: {cause}" in log


def test_mistakes_name_the_cell_and_the_line(log):
    for expected in (
        "docs/raises.ipynb, cell 2, line 2: ZeroDivisionError",
        "    docs/raises.ipynb, cell 3, line 2\n        f(0)",
        "docs/magic.ipynb, cell 2, line 2: %load_ext cannot run in a lesson",
        "docs/cell-magic.ipynb, cell 2, line 1: %%bash cannot run",
        "docs/shell.ipynb, cell 2, line 1: a lesson runs no shell command, such as !wget",
        "docs/syntax.ipynb, cell 2, line 2: SyntaxError",
        "docs/tex.ipynb, cell 2, line 3: bad TeX",
        "docs/script.ipynb, cell 2, line 2: this output (application/javascript) works only",
        "docs/leaky.ipynb, cell 2, line 1: a page links to this file, and the solution in cell 2",
        "docs/broken.ipynb:3: this is not valid JSON",
        "docs/list.ipynb:1: this is not a notebook",
        "docs/bare.ipynb:1: this is not a notebook that Jupyter can open (it lacks 'cells')",
        "docs/julia.ipynb:1: this notebook is in julia",
    ):
        assert expected in log
    assert "Traceback" not in log and "get_ipython" not in log
