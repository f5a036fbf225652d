"""One course of notebooks, with habits from several fields, built as a site and as a handout."""

import json
import re
import subprocess
import sys
from html import unescape

import nbformat
import pytest

from tests.lesson.markup import formulas
from tests.lesson.notebooks import PNG, STALE, code, notebook, text

OTHER_PNG = PNG.replace("60e6", "60e7")
OUTPUTS = notebook(
    text("Licence: CC BY", kind="raw"),
    text("\\usepackage{bm}", kind="raw", metadata={"raw_mimetype": "text/latex"}),
    text("Heat flow\n====\n## Steady state"),
    code("""
        %matplotlib inline
        %config InlineBackend.figure_format = "retina"
        %load_ext autoreload
        %autoreload 2
        %pip install -q no-such-package
        !pip install no-such-package
        import sys, warnings
        import numpy as np, matplotlib.pyplot as plt
        from IPython.display import *
        if "google.colab" in sys.modules:
            !wget data.csv
    """),
    code("pip install no-such-package"),
    code("%%time\nprint(np.eye(2), '*stars* <b>')\nnp.arange(3) / 2"),
    code("total = %time sum(_)\n%time total + 40"),
    code("'quiet';  # as Jupyter allows"),
    code("print('first'); warnings.warn('careful'); print('\\x1b[31mlast\\x1b[0m')"),
    code("for share in (1, 50, 100):\n    print(f'\\r{share}% done', end='')"),
    code("for epoch in range(3):\n    clear_output(wait=True)\n    print('epoch', epoch)"),
    code("status = display('early', display_id=True)"),
    code("status.update('late')"),
    code("def flux(k=1):\n    'Fourier says so.'\n\nflux?"),
    code("print('before'); [][0]", "raises-exception"),
    code("print 'old'", "raises-exception"),
    code("for k in (1, 2):\n    plt.title(f'Rod {k}')\n    plt.show()\nplt.title('Left open')"),
    code("figure, axes = plt.subplots()\naxes.set_title('Named')\nfigure"),
    code("plt.figure();"),
    code("""
        from matplotlib.animation import FuncAnimation
        figure = plt.figure(figsize=(1, 1))
        film = FuncAnimation(figure, lambda k: figure.suptitle(k), frames=3)
        plt.close()
        HTML(film.to_jshtml())
    """),
    code(f"""
        display(Markdown("**Strong** $m^2$"), Math(r"\\frac12"), Latex(r"Then $q$ flows"))
        display(HTML("<div><i>open $h$"), Image(data=__import__("base64").b64decode("{PNG}")))
        display(SVG('<svg><circle r="9"/></svg>'), Audio(np.sin(np.arange(80)), rate=8000))
    """),
    code("print('set-up ran'); secret = 41", "remove_cell"),
    code("secret + 1  # the input goes", "remove-input"),
    code("secret + 2  # the input folds", "hide-input"),
    code("secret + 3", "remove-output"),
    code("%%bash\nls", "skip-execution"),
    code("#| echo: false\nsecret + 4"),
    code("""
        import ipywidgets
        label = ipywidgets.Label()
        ipywidgets.interact(lambda n: setattr(label, "value", f"n is {n}"), n=4)
        ipywidgets.Button()
    """, "remove-output"),
    code("ipywidgets.HBox([label, ipywidgets.IntProgress()])"),
    code("get_ipython().ast_node_interactivity = 'all'\nlabel.value\n46"),
    code("%config InteractiveShell.ast_node_interactivity = 'last_expr_or_assign'\n1\nk = 47"),
    code("k += 1;"),
    code("%%capture\n!pip install no-such-package\nprint('noise'); k += 1"),
    code("%pylab inline\n%precision 2\nk + float(sqrt(2))"),
    code("def trial(n):\n    took = %timeit -q -o -n1 n + 1\n    return took.repeat\ntrial(1)"),
    code("%%timeit -q -n1 -r2\nprint('lap', k)"),
    code("%%html\n<u>Underlined</u>"),
    text("A note to self", "remove-cell"),
    text("The secret is `{python} secret`."),
)  # fmt: skip
TABLES = notebook(
    code("import pandas as pd\npd.DataFrame({'mass': [1.5, 2.25]}, index=['H', 'He'])"),
    code(
        "import sympy\nsympy.init_printing()\nt = sympy.Symbol('t')\nt / 2\nsympy.solve(t**2 - 2)"
    ),
)
EXERCISES = notebook(
    text("---\ntitle: Problem set\n---", kind="raw"),
    text("Find it. <!-- a remark --> ![given](attachment:a%20b.png)",
         attachments={"a b.png": {"image/png": PNG}}),
    text("By symmetry. ![](attachment:b.png)", "solution",
         attachments={"b.png": {"image/png": OTHER_PNG}}),
    code("worked = 6 * 7\nworked", "solution"),
    code("import gdviz as gd\ngd.ask('How many?', 1729, solution='Taxicab')"),
    text("Mark scheme: two for the method", "remove-cell"),
    code("tolerance = 0.01", "remove-cell"),
    code("worked > 0"),
    metadata={"widgets": {"state": STALE}},
)  # fmt: skip
VERSION_3 = {
    "nbformat": 3,
    "nbformat_minor": 0,
    "metadata": {"name": ""},
    "worksheets": [
        {
            "metadata": {},
            "cells": [
                {"cell_type": "heading", "level": 1, "metadata": {}, "source": ["Old days"]},
                {"cell_type": "code", "input": ["2 ** 10"], "language": "python", "outputs": []},
            ],
        }
    ],
}
FILES = {
    "index.md": "[Heat](week/heat.ipynb#Steady-state) <a href='old.ipynb'>Old</a>\n\n"
    "[The set](set.ipynb){download} [Download it](old.ipynb) [In R](r.ipynb) [Pair](pair.ipynb)",
    "week/heat.ipynb": OUTPUTS,
    "week/.ipynb_checkpoints/heat-checkpoint.ipynb": "{",
    "set.ipynb": EXERCISES,
    "old.ipynb": json.dumps(VERSION_3),
    "pair.md": "Written in Markdown.",
    "pair.ipynb": notebook(code("blank = ...")),
    "r.ipynb": notebook(
        text("---\nlesson: false\n---", kind="raw"), metadata={"kernelspec": {"language": "R"}}
    ),
}


@pytest.fixture(scope="module")
def course(new_course):
    nav = "nav: [index.md, week/heat.ipynb, tables.ipynb, set.ipynb, old.ipynb, pair.md]\n"
    course = new_course(FILES | {"tables.ipynb": TABLES}, nav)
    course.build()
    return course


@pytest.fixture(scope="module")
def printed(course):
    """Each piece of plain text that the cells of one notebook show."""
    found = re.findall(r'(?s)<pre class="gd-text[^>]*>\n(.*?)</pre>', course.html("week/heat"))
    return list(map(unescape, found))


def test_text_is_as_jupyter_leaves_it(printed):
    assert printed == [
        "[[1. 0.]\n [0. 1.]] *stars* <b>",
        "array([0. , 0.5, 1. ])",
        "np.float64(41.5)",
        "first",
        "UserWarning: careful",
        "last",
        "100% done",
        "epoch 2",
        "'late'",
        "flux(k=1)\n\nFourier says so.",
        "before",
        "IndexError: list index out of range",
        "SyntaxError: Missing parentheses in call to 'print'. Did you mean print(...)?",
        "42",
        "43",
        "45",
        "'n is 4'",
        "46",
        "47",
        "50.41",
        "3",
        "lap 49\nlap 49",
    ]


def test_code_is_shown_as_its_tags_say(course):
    words, html = course.text("week/heat"), course.html("week/heat")
    for shown in ("%matplotlib inline", "%%time", "secret + 3", "%%bash", "The secret is 41."):
        assert shown in words
    for gone in ("set-up ran", "the input goes", "note to self", "secret + 4", "usepackage"):
        assert gone not in words
    assert re.search(r"(?s)<summary>Show code</summary>((?!</details>).)*the input folds", html)
    assert "Licence: CC BY" in words


def test_each_figure_is_shown_once(course):
    html = course.html("week/heat")
    titles = re.findall(r"<text[^>]*>(Rod \d|Left open|Named)</text>", html)
    assert titles == ["Rod 1", "Rod 2", "Left open", "Named"]
    assert html.count('role="img"') == 4


def test_an_animation_is_a_player_that_needs_no_network(course):
    html = course.html("week/heat")
    (player,) = re.findall(r"(?s)<gd-player.*?</gd-player>", html)
    assert len(set(re.findall(r"base64,([\w+/=]+)", player))) == 3
    assert "https://" not in html


def test_rich_outputs(course):
    html = course.html("week/heat")
    assert formulas(html) == ["m^2", r"$$\displaystyle \frac12", "q", "h"]
    for part in (
        "<strong>Strong</strong>",
        "</i></div>",
        f"image/png;base64,{PNG}",
        "<audio",
        "<u>Underlined",
    ):
        assert part in html
    assert "data:image/svg+xml" in html
    assert course.text("tables").count("mass H 1.50 He 2.25") == 1
    assert formulas(course.html("tables")) == [
        r"$$\displaystyle \left[ - \sqrt{2}, \ \sqrt{2}\right]"
    ]


def test_titles_navigation_and_search(course):
    page = (course.site / "index.html").read_text(encoding="utf-8")
    titles = re.findall(r'class="md-nav__link">\s*(?:<span[^>]*>)?\s*([^<]*?)\s*<', page)
    assert {"Heat flow", "Problem set", "Old days"} <= set(titles)
    assert course.text("old").endswith("1024")
    index = json.loads((course.site / "search/search_index.json").read_text(encoding="utf-8"))
    assert "week/heat.html#steady-state" in {entry["location"] for entry in index["docs"]}


def test_a_link_leads_to_the_lesson_unless_it_asks_for_the_file(course):
    assert re.findall(r'href="([^"]*)"', course.html()) == [
        *("week/heat.html#steady-state", "old.html"),
        *("set.ipynb", "old.ipynb", "r.ipynb", "pair.ipynb"),
    ]
    files = {name: data for name, data in course.published().items() if "ipynb" in name}
    assert sorted(files) == ["old.ipynb", "pair.ipynb", "r.ipynb", "set.ipynb"]
    for name in ("old.ipynb", "set.ipynb"):
        nbformat.validate(json.loads(files[name]))
    assert b"6 * 7" in files["set.ipynb"] and b"tolerance" in files["set.ipynb"]
    assert b"Mark scheme" not in files["set.ipynb"]


def test_stored_outputs_are_published_nowhere(course):
    assert [name for name, data in course.published().items() if STALE.encode() in data] == []


def test_only_notebooks_have_their_styles(course):
    pages = {name for name, data in course.published().items() if b"notebook.css" in data}
    assert pages == {"week/heat.html", "tables.html", "set.html", "old.html"}


def test_solutions_are_folded_together_and_a_question_keeps_its_answer(course):
    html = course.html("set")
    box = re.search(r'(?s)<details class="solution"[^>]*>.*?</details>', html)[0]
    assert "By symmetry" in box and "42" in box
    assert "gd.ask" not in course.text("set")
    pictures = re.findall(r'<img [^>]*src="([^"]*)"', html)
    assert [(course.site / name).read_bytes()[:4] for name in pictures] == [b"\x89PNG"] * 2


def test_a_handout_has_no_trace_of_a_solution(new_course):
    files = {"index.md": "[Download](set.ipynb)", "set.ipynb": EXERCISES}
    course = new_course(files, "use_directory_urls: true\n")
    course.build(GDVIZ_SOLUTIONS="removed")
    files = course.published()
    own = {name: data for name, data in files.items() if "assets/" not in name}
    for secret in ("By symmetry", "6 * 7", "Taxicab", "1729", "a remark", "Mark scheme", OTHER_PNG):
        assert [name for name, data in own.items() if secret.encode() in data] == []
    assert len([name for name in files if "attachments/" in name]) == 1
    assert course.text("set/index").endswith("True")
    assert 'src="../assets/attachments/' in course.html("set/index")
    assert b"worked > 0" in files["set.ipynb"]


def test_a_course_with_no_notebook_imports_nothing_for_them():
    modules = "gdviz.site.plugin, gdviz.site.build, gdviz.lesson.running.page, gdviz.public"
    script = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], encoding="utf-8").split()
    assert not {"IPython", "nbformat", "ipywidgets", "markdown_it"} & set(loaded)
