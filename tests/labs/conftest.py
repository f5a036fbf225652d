import importlib
import sys
import textwrap

import pytest

from gdviz.widgets.page import begin_page


@pytest.fixture(autouse=True)
def page(tmp_path):
    return begin_page(cache_folder=tmp_path / "cache")


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    """`lesson(source, helper="…")` runs source as a page would, and returns its names."""
    monkeypatch.syspath_prepend(tmp_path)
    before = set(sys.modules)

    def run(source, **modules):
        for name, text in {
            "lesson": "import numpy as np\nimport gdviz as gd\n" + textwrap.dedent(source),
            **modules,
        }.items():
            (tmp_path / f"{name}.py").write_text(textwrap.dedent(text), encoding="utf-8")
        importlib.invalidate_caches()
        return importlib.import_module("lesson")

    yield run
    for name in set(sys.modules) - before:
        if str(tmp_path) in (getattr(sys.modules[name], "__file__", None) or ""):
            del sys.modules[name]
