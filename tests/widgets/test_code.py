"""Editable blocks at build time: what they show, and what is refused."""

import html
import re
import subprocess
import sys

import numpy as np
import pytest

from gdviz.widgets.code import BlockError, editable
from gdviz.widgets.page import begin_page


@pytest.fixture(autouse=True)
def fresh_page():
    yield begin_page()
    begin_page()


def shown(source):
    """The source and the output, as a browser reads them."""
    page = editable(source, "lesson.md", 10)
    return [html.unescape(text) for text in re.findall(r"<pre[^>]*>\n(.*?)</pre>", page, re.S)]


SCRIPT = """\
print('\\n  θ <b>&amp; </pre>')
from dataclasses import dataclass
@dataclass
class P:
    x: int
print(P(1))
import inspect
def f():
    global late
    late = [y := 2 for _ in 'ab'], y
f()
print(late, inspect.getsource(f), __name__)
class A:
    n = 1
    m = n + 1
    def f(self):
        super()
print(A.m)
import sys
print(1, end='')
sys.stdout.buffer.write(b'')
sys.exit(0)
print(2)"""


@pytest.mark.parametrize(
    "source", [SCRIPT, "import code\nfrom math import *\nprint(code.InteractiveConsole, floor(pi))"]
)
def test_the_output_is_what_python_prints(source, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(source, encoding="utf-8")
    printed = subprocess.check_output([sys.executable, "-X", "utf8", script], encoding="utf-8")
    assert shown(source + "\n") == [source, printed]


def test_the_last_expression_is_shown():
    assert shown("1\nprint(2)\n'three'")[1] == "2\n'three'\n"


def test_a_warning_names_no_path():
    output = shown("import numpy as np\nprint(np.mean([]))")[1]
    assert output.replace(".\n", "\n") == "RuntimeWarning: Mean of empty slice\nnan\n"


def test_the_output_is_the_learners_and_not_this_machines():
    with np.printoptions(precision=1):
        output = shown("import numpy as np\nprint(np.array([0.125]), np.arange(2).dtype)")[1]
    assert output == "[0.125] int32\n"


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        ("x = 1\nimport pandas", 11, "cannot use pandas"),
        ("import gdviz as gd", 10, "cannot use gdviz"),
        ("def never():\n    from scipy.optimize import minimize", 11, "cannot use scipy.optimize"),
        ("import tkinter", 10, "cannot use tkinter"),
        ("import concurrent.futures", 10, "cannot use concurrent.futures"),
        ("from urllib import parse, request", 10, "cannot use urllib.request"),
        ("from . import helpers", 10, r"cannot use \."),
        ("x = 1\nprint(rate)", 11, "rate is not defined in this block. .* stands alone"),
        ("def never():\n    return run.loss", 11, "run is not defined"),
        ("from math import *\nrate", 11, "NameError.*rate.*stands alone"),
        ("n = 1\n\nopen('pyproject.toml')", 12, "FileNotFoundError.*stands alone"),
        ("def f():\n    return 1 / 0\nf()", 11, "ZeroDivisionError"),
        ("import json\njson.loads('{')", 11, "JSONDecodeError"),
        ("x = 1\nif x\n    pass", 11, "SyntaxError: expected ':'"),
        ("x = 1\nreturn x", 11, "SyntaxError: 'return' outside function"),
        ("x = 1\ninput('Name? ')", 11, r"input\(\) cannot ask"),
        ("import sys\nsys.exit(3)", 11, "SystemExit: 3"),
        ("while True:\n    try: print('é' * 99)\n    except: pass", 10, "may print 100 kB"),
        ("import os\nos.fork()", 11, "OSError|AttributeError"),
        ("import os\nos._exit(1)", 10, "crashed"),
    ],
)
def test_a_block_that_would_fail_a_learner_is_refused(source, line, cause):
    with pytest.raises(BlockError, match=cause) as refusal:
        editable(source, "lesson.md", 10)
    assert (refusal.value.filename, refusal.value.lineno) == ("lesson.md", line)


def test_titles_and_labels_stay_text():
    begin_page(labels={"Run": "<Lauf>", "Stopped": "l'arrêt"})
    page = editable("1", "lesson.md", 1, title="a < b")
    assert "a &lt; b" in page and "&lt;Lauf&gt;" in page and "l&#39;arr" in page
