"""Markdown cells, against a CommonMark parser's reading of each cell alone."""

import re
from pathlib import Path

import pytest
from markdown import Markdown
from markdown_it import MarkdownIt

from gdviz.lesson.extension import GdvizExtension
from gdviz.lesson.notebook.conversion import as_lesson
from gdviz.lesson.notebook.magics import as_python
from gdviz.lesson.options import Options
from gdviz.lesson.source import Source
from tests.lesson.markup import formulas
from tests.lesson.notebooks import notebook, text

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def converted(*cells):
    data = notebook(*(text("") | {"source": cell} for cell in cells)).encode()
    extension = GdvizExtension()
    extension.source = Source(Path.cwd() / "a.ipynb", Path.cwd())
    md = Markdown(extensions=["tables", extension])
    return md.convert(as_lesson(data, "", Options())["markdown"])


def shape(html):
    """Return the elements and the words, without what highlighting and paragraphs add."""
    html = re.sub(r'(?s)<div class="highlight">(.*?)</div>', r"\1", html)
    html = re.sub(r"</?(?:span|p|thead|tbody)\b[^>]*>", "", html).replace("del>", "s>")
    html = html.replace("&#8203;", "")
    return "".join(re.sub(r"<(\w+)[^>]*>", r"<\1>", html).replace("&quot;", '"').split())


@pytest.mark.parametrize(
    "cell",
    [
        "Steps:\n- mix\n  - slowly\n  - well\n- heat\n1. then\n2. cool",
        "  ## Indented heading\ntext",
        "Title\n---\n***\nAuthor: Ada",
        "## The set {1, 2, 3}\n*x*{a} and {{ name }} and `{x}`\n{see below}",
        "~~wrong~~ right, ~5 to ~7",
        '<div class="alert alert-info">\n    <b>Tip</b>\n\nUse **this**:\n- a\n\n</div>',
        "<details>\n<summary>Hint</summary>\n\n```python\nx = '<div>'\n```\n\n</details>",
        "<center>\n\n*Figure*\n\n</center>",
        "<table>\n  <tr><td>a</td></tr>\n\n  <tr><td>b</td></tr>\n</table>",
        "A `<div>` in code, and a<b in prose.",
        "```python\nx = 1\n`````",
        " ```\nless indented\n```",
        "1. Run:\n   ```bash\n   ls\n   ```\n2. Look",
        "Results\n| a | b |\n|---|---|\n| 1 | 2 |",
        "```\nnever closed",
        "- ```python\n  x\n  ```\n- next",
        "- item\n\n  <div>x</div>\n\n  more *words*\n- next",
        "#1 rule",
        "> Quoted\n> - item\n\n    indented code",
    ],
)
def test_a_cell_reads_as_in_commonmark(cell):
    commonmark = MarkdownIt().enable(["table", "strikethrough"])
    expected = commonmark.render(cell + "\n") + commonmark.render("*Next*")
    assert shape(converted(cell, "*Next*")) == shape(expected)


@pytest.mark.parametrize(
    ("cell", "closed"),
    [
        ('<div class="alert">\nOpen', "<div>Open</div>"),
        ("<font color=red>Red", "<font>Red</font>"),
        ("Stray</div>", "Stray"),
        ("<center><b>Two", "<center><b>Two</b></center>"),
    ],
)
def test_html_stays_within_its_cell(cell, closed):
    assert shape(converted(cell, "*Next*")) == f"{closed}<em>Next</em>"


def test_maths_is_not_taken_for_html():
    cell = "If $a<b$ and $c>d$ or $<x>$:\n\\begin{align}\nx &<y \\\\\nz &> 0\n\\end{align}"
    assert formulas(converted(cell))[:3] == ["a<b", "c>d", "<x>"]
    assert r"x &<y \\ z &> 0" in formulas(converted(cell))[3]


@pytest.mark.parametrize(
    "cell",
    ["![badge](a.svg)\n# R&D `now` {#sec-a}", "<center><h1><b>R&amp;D</b>\nnow</h1></center>"],
)
def test_a_title_is_found_wherever_it_is(cell):
    markdown = as_lesson(notebook(text(cell)).encode(), "", Options())["markdown"]
    assert markdown.startswith('---\ntitle: "R&D now"\n---')


def test_later_main_headings_become_sections():
    html = converted("# Title\n## Aims", "# Method\n## Setup")
    assert shape(html) == "<h1>Title</h1><h2>Aims</h2><h2>Method</h2><h3>Setup</h3>"


def test_a_bare_address_is_a_link():
    assert '<a href="https://example.org/a_b_c">' in converted("See https://example.org/a_b_c.")


@pytest.mark.parametrize(
    ("cell", "python"),
    [
        ("\n\n%time y = f(1)\nz", "\n\ny = f(1)\nz"),
        ("for k in x:\n    y = %time f('a')", "for k in x:\n    y = f('a')"),
        ("%%time\nx", "\nx"),
        ("s = '''\n%time\n'''\nr = (7\n% 2)", "s = '''\n%time\n'''\nr = (7\n% 2)"),
    ],
)
def test_code_keeps_its_lines(cell, python):
    assert as_python(cell) == python
