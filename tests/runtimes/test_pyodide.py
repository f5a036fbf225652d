"""The browser's Python, under Node."""

import json
from importlib.resources import files

import numpy as np
import pytest

from gdviz.runtimes.parts import Store
from gdviz.runtimes.pyodide import (
    MissingModules,
    Pyodide,
    PyodideError,
    PythonError,
    parts_for,
    weight,
)
from gdviz.runtimes.repack import archive

TRIAL = b"""
import json
from gdviz.runtimes.reports import report

names = {"report": report}

def run(source):
    exec(source, names)

def value(expression):
    return json.dumps(eval(expression, names))
"""


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("cache"))
    trial = store.add("package", archive({"trial.py": TRIAL}))
    with Pyodide([*parts_for(["gdviz"]), trial], store) as python:
        yield python


def value(python, expression):
    return json.loads(python.call("trial:value", expression))


def test_text_crosses_whole_and_state_lasts(python):
    assert python.call("builtins:str", "θ😀\0\r\n") == "θ😀\0\r\n"
    assert python.call("trial:run", "import sys; kept = 3") == ""
    assert value(python, "[kept, sys.platform]") == [3, "emscripten"]


def test_numpys_lazy_submodules_work(python):
    python.call("trial:run", "import numpy as np")
    for expression in [
        "np.abs(np.fft.rfft([1, 2, 3, 5]))",
        "np.polynomial.Polynomial([6, -5, 1]).roots()",
        "np.random.default_rng(1).normal(size=3)",
        "np.ma.masked_less([1, 2, 3], 2).compressed()",
    ]:
        assert value(python, f"{expression}.tolist()") == pytest.approx(
            eval(expression, {"np": np})
        )


def test_the_kit_draws_contours_and_loads_as_bytecode(python):
    drawing = "to_html(gd.minimize('x^2 + 3y^2', [1, 2], gd.gradient_descent(0.1)).figure())"
    source = "import gdviz as gd; from gdviz.widgets.display import to_html; import sys"
    python.call("trial:run", source)
    exec(source, here := {})
    assert value(python, f"{drawing}.count('<path')") == eval(drawing, here).count("<path") > 5
    assert value(python, "sys.modules['gdviz.public'].__file__").endswith(".pyc")
    listed = "__import__('os').listdir(gd.__path__[0] + '/widgets/plots')"
    own = files("gdviz.widgets").joinpath("plots").glob("*.py")
    assert sorted(value(python, listed)) == sorted(f"{path.name}c" for path in own)


def test_an_exception_comes_back_after_the_reports(python):
    reports = []
    with pytest.raises(PythonError, match=r"^ValueError: two\n lines$") as error:
        python.call(
            "trial:run", "report({'a': 0.5}); raise ValueError('two\\n lines')", reports.append
        )
    assert reports == [{"a": 0.5}]
    assert "trial.py" in error.value.traceback


def test_it_has_no_more_of_the_machine_than_a_browser_gives(python):
    assert value(python, "__import__('os').system('exit 3')") == -1


def test_a_crash_is_not_taken_for_an_exception(python):  # last, since it ends the fixture's Python
    with pytest.raises(PyodideError, match="stopped") as error:
        python.call("trial:run", "import os; os._exit(1)")
    assert not isinstance(error.value, PythonError)


def test_only_the_parts_that_are_needed():
    core, numpy, kit = (parts_for(["math", *more]) for more in ([], ["numpy.fft"], ["gdviz"]))
    assert (set(numpy) - set(core), set(kit) - set(numpy)) == ({"numpy"}, {"kit"})
    assert 6e6 < weight(core) < weight(numpy) < weight(kit) < 12e6


def test_every_missing_module_is_named():
    with pytest.raises(MissingModules, match=r"scipy, threading, urllib\.request") as error:
        parts_for(["urllib.request", "urllib.parse", "scipy", "numpy", "threading"])
    assert error.value.modules == ["scipy", "threading", "urllib.request"]
