"""Ordinary writing, as one course with a page for each case."""

import json
import re
import sys

import pytest

from tests.lesson.markup import block

NEVER = block("raise ValueError('ran')")
WIDGET = """
from gdviz.kit.text.markup import markdown
class Widget:
    def _repr_html_(self):
        label, body = markdown("*a* < $b$", inline=True), markdown("- [c](index.md)\\n- d")
        return f"<gd-thing data-search-exclude><label>{label}</label>{body}unsought</gd-thing>"
Widget()"""

# name: (lesson, its words once built)
READS_AS = {
    "one-namespace": (block("x = 2") + block("x * 1.5"), "3"),
    "sessions": (
        block("x = 1") + block("x = 2", 'session="b"') + block("print(x)") + "`{python} x`",
        "1 1",
    ),
    "nothing-passes-1": (block("import numpy, builtins\nnumpy.mark = builtins.mark = 1"), ""),
    "nothing-passes-2": (
        block("import numpy, builtins\nprint(hasattr(numpy, 'mark'), hasattr(builtins, 'mark'))"),
        "False False",
    ),
    "order": (block("import gdviz as gd\nprint('a')\ngd.show('b')\nprint('c')\n'd'"), "a b c d"),
    "text-stays-text": (block("'</script><b>*a*'"), "</script><b>*a*"),
    "discarded-on-purpose": (
        block("import gdviz as gd\ngd.minimize('x^2', 1, gd.newton())\n2\ngd.table([]);"),
        "",
    ),
    "escapes-beside-maths": (block(r"print('$a$\nup\tto'[:6], '$5\nor $6')"), "$a$ up $5 or $6"),
    "dollars": ("From $5, x^2 and ${A} or ${B}; $ x $.", "From $5, x^2 and ${A} or ${B}; $x$."),
    "numbers": (block("-1.2000000000000002"), "−1.2"),
    "none-and-semicolon": (block("None") + block("'é'; 5;  # hush") + block(""), ""),
    "print": (
        block(
            "import sys, io\nprint(1, 2, sep='-', end='!')\nprint('lost', file=io.StringIO())\n"
            "print('lost', file=sys.stderr)\nsys.stdout.write('é')\nprint(flush=True)"
        ),
        "1-2!é",
    ),
    "imported-print": (block("import chatty\nchatty.speak()"), "loaded spoke"),
    "child-print": (
        block("import subprocess, sys\nsubprocess.run([sys.executable, '-c', 'print(7)']);"),
        "7",
    ),
    "dataclass": (
        block(
            "from __future__ import annotations\nimport dataclasses, pickle\n"
            "@dataclasses.dataclass\nclass P:\n    x: int = 1\n"
            "print(pickle.loads(pickle.dumps(P())))"
        ),
        "P(x=1)",
    ),
    "getsource": (
        "!!! note\n\n"
        + block("def f(x):\n    return -x\nclass C:\n    y = 1", margin="    ")
        + block("import inspect\nprint(inspect.getsource(f), inspect.getsource(C))", 'result="py"'),
        "Note def f(x): return -x class C: y = 1",
    ),
    "main": (block("if __name__ == '__main__':\n    print('yes')"), "yes"),
    "tabs-in-code": (block("if True:\n\tprint(len('a\tb'))"), "3"),
    "part/folder": (block("print(open('data.txt').read())"), "beside"),
    "workdir": (block("print(open('data.txt').read())", 'workdir="part"'), "beside"),
    "width": (block("import shutil\nprint(shutil.get_terminal_size()[0])", 'width="33"'), "33"),
    "source-above": (block("print(1 + 1)", 'source="above" title="t.py"'), "t.pyprint(1 + 1) 2"),
    "source-below": (block("1.5 + 1", 'source="below"'), "2.5 1.5 + 1"),
    "source-block": (block("1.5 + 1", 'source="material-block"'), "1.5 + 1 2.5"),
    "source-console": (block("print('*a*')\n0.5", 'source="console"'), "print('*a*') 0.5 *a* 0.5"),
    "source-tabs": (block("0.5 + 1", 'source="tabbed-right" tabs="In|Out"'), "OutIn 1.5 0.5 + 1"),
    "source-hide": (block("x = 1  # markdown-exec: hide\ny = 2", 'source="above"'), "y = 2"),
    "result": (block("print('*a* <b>\\n```')", 'result="text"'), "*a* <b> ```"),
    "html": (block("print('<i>*a*</i>')", 'html="on"'), "*a*"),
    "other-headers": (
        "```{.python exec=\"on\"}\nprint(1)\n```\n\n~~~py exec='yes'\nprint(2)\n~~~\n\n"
        "```python exec\nprint(3)\n```",
        "1 2 3",
    ),
    "exec-off": ('```python exec="off" source="above"\n1 / 0\n```', "1 / 0"),
    "comment": (f"a\n\n<!--\n\n{NEVER}`{{python}} 1 / 0`\n-->\n\n```\nb\n```", "a b"),
    "comment-on-a-line": ("a <!-- `{python} 1 / 0` --> b", "a b"),
    "comment-in-code": ("`<!--`\n\n" + block("print(1)") + "`-->`", "<!-- 1 -->"),
    "longer-fence": (f"````md\n{NEVER}````", " ".join(NEVER.split())),
    "indented-code": ("a\n\n    `{python} 1 / 0`", "a `{python} 1 / 0`"),
    "double-backticks": ("``{python} x``", "{python} x"),
    "quoted-syntax": ("`` `{python} x` `` `{python}` `\\py{x}`", "`{python} x` {python} \\py{x}"),
    "after-a-quote": ("!!! note\n\n    > a\n\n" + block("print('b')", margin="    "), "Note a b"),
    "quote-as-code": ("a\n\n    > `{python} 1 / 0`", "a > `{python} 1 / 0`"),
    "spill": (block("print('<div>\\n```')") + "*b*\n\n```\nc\n```", "``` b c"),
    "raw-html": ("<details>\n\n" + block("print('*a*')") + "</details>", "a"),
    "values": (
        block("import numpy as np, datetime")
        + "`{python} 0.1 + 0.2`, `{python} np.array([1, -2.5])`, `{python} np.int64(1234567)`, "
        "`{python} 1 > 2`, `{python} datetime.date(2020, 1, 2)`, `{python} 1 +\n1`",
        "0.3, (1, −2.5), 1234567, False, 2020-01-02, 2",
    ),
    "large-values": (
        r"`{python} 23315081.0`, `{python} -1234567.89`, `{python} 1e10 / 3`, $\py{2e7 / 3}$",
        "23315081, −1234568, 3.33333×10⁹, ${6666667}$",
    ),
    "huge-integers": (
        r"`{python} -(2**64)`, $\py{10**10 + 1}$",
        "−18446744073709551616, ${10000000001}$",
    ),
    "numbers-in-arrays": (
        r"`{python} __import__('numpy').array(7654321)`, `{python} [12345678, 1234567.8, 1 / 3]`",
        "7654321, (12345678, 1234568, 0.333333)",
    ),
    "complex": (r"`{python} 3 - 2j`, $\py{3 - 2j}^2$", r"3 − 2i, ${\left(3 - 2i\right)}^2$"),
    "value-stays-text": ("`{python} '<b>*a*</b> $x$ [l](u) &amp;'`", "<b>*a*</b> $x$ [l](u) &amp;"),
    "value-starts-no-list": ("`{python} 7`. Next", "7. Next"),
    "value-in-table": ("| a | b |\n|-|-|\n| `{python} 'x|y'` | `{python} 1 | 2` |", "a b x|y 3"),
    "value-in-maths": (
        block("x = -2") + r"$\py{x}^2 = \py{ {'}': 4}['}'] }$ $\py{r'\alpha'}$",
        r"${\left(-2\right)}^2 = {4}$ $\alpha$",
    ),
    "formula-value": (
        block("import gdviz as gd\nf = gd.formula('x + 1')") + r"`{python} f` and $2\py{f}$",
        r"$x + 1$ and $2{\left(x + 1\right)}$",
    ),
    "macros": ("---\nmacros: {B: b}\n---\n$\\A\\B$", r"$\A\B$"),
    "labels": ("---\nlabels: {Solution: Lösung}\n---\n??? solution\n    a", "Lösung a"),
    "other-front-matter": ("---\nlabel: mine\ntimeline: 3\n---\na", "a"),
    "windows": (b"\xef\xbb\xbf" + block("print('é')").replace("\n", "\r\n").encode(), "é"),
    "un été/leçon 1": (block("import voisin\nprint(voisin.mot, open('é.txt').read())"), "où à"),
}
PAGES = {
    "index": "# Home\n\n[program](part/linked%20é.py)",
    "list": "1. a\n\n" + block("print('b')", margin="    ") + "2. c",
    "tight-list": "- a\n" + block("0.5", margin="  ").rstrip() + "\n- c",
    "nested": '=== "Tab"\n\n    !!! note\n\n' + block("print('b')", margin=" " * 8),
    "quote": "> a\n>\n" + block("x = 1\n>\nprint('b')", margin="> ").replace("> >", ">"),
    "headings": "# T `{python} 1 + 1`\n\n## A\n\n" + block("print('## B $x^2$')") + "## C",
    "part/printed-link": block("print('[home](../index.md)')"),
    "widget": "before\n" + block(WIDGET) + "after",
    "made": block("open('made.svg', 'w').write('<svg/>');") + "![made](made.svg)",
    "left-open": block("text = open('open.txt', 'w')\ndata = open('open.bin', 'wb')")
    + block("text.write('a'), data.write(b'b');"),
    "plot-in-parts": block("import matplotlib.pyplot as plt\nplt.plot([1]);")
    + block("plt.show()")
    + block("import io\nplt.plot([2])\nplt.savefig(io.BytesIO())"),
    "lab-in-maths": block(
        "import gdviz as gd\nk = 1\n@gd.lab('<b>')\n"
        "def lab(a=gd.toggle(label='*Use* $y_0$')):\n    return k\nlab"
    )
    + block("k, a = 1, 2"),
    "sets": block("print({'alpha', 'beta', 'gamma', 'delta', 'epsilon'})"),
}
FILES = {
    "chatty.py": "print('loaded')\ndef speak(): print('spoke')",
    "part/data.txt": "beside",
    "part/linked é.py": "",
    "part/__pycache__/old.cpython-311.pyc": "",
    "un été/voisin.py": "mot = 'où'",
    "un été/é.txt": "à",
}


@pytest.fixture(scope="module")
def course(new_course):
    pages = PAGES | {name: lesson for name, (lesson, _) in READS_AS.items()}
    files = {f"{name}.md": lesson for name, lesson in pages.items()}
    course = new_course(files | FILES, "plugins:\n  - gdviz: {macros: {A: a}}\n")
    course.build(LC_ALL="C")
    return course


@pytest.mark.parametrize("name", READS_AS)
def test_page_reads_as(course, name):
    assert course.text(name) == READS_AS[name][1]


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("list", r"<ol>\s*<li>\s*<p>a</p>\s*<p>b</p>\s*</li>\s*<li>\s*<p>c"),
        ("tight-list", r"<li>a\s*<div>.*0\.5.*</div></li>\s*<li>c"),
        ("nested", r'tabbed-block">\s*<div class="admonition note">.*<p>b</p>\s*</div>'),
        ("quote", r"<blockquote>\s*<p>a</p>\s*<p>b</p>\s*</blockquote>"),
        ("spill", r"<em>b</em>"),
        ("plot-in-parts", "<svg"),
        ("lab-in-maths", r'&lt;b&gt;</p>.*data-words="\*Use\* y 0">\*Use\* <span><bdi'),
        ("html", r"<i>\*a\*</i>"),
        ("part/printed-link", r'href="\.\./index\.html"'),
        ("widget", r'<div><gd-thing[^>]*><label><em>a</em> &lt; <span>.*<li><a href="index.html"'),
    ],
)
def test_output_sits_where_its_block_was(course, name, pattern):
    assert re.search(pattern, course.html(name), re.DOTALL), course.html(name)


def test_printed_headings_join_the_contents_in_order(course):
    page = course.published()["headings.html"].decode()
    assert re.findall(r'<a href="#(\w)[^"]*" class="md-nav__link"', page)[:3] == ["a", "b", "c"]
    assert "<title>T 2 - " in page


def test_search_has_prose_and_values_but_no_widgets(course):
    script = course.published()["search/search_index.js"].decode()
    entries = json.loads(script.removeprefix("var __index = "))["docs"]
    found = {entry["location"]: entry["text"] for entry in entries}
    assert "before" in found["widget.html"] and "after" in found["widget.html"]
    assert "unsought" not in script
    assert "2020-01-02" in found["values.html"]


def test_modules_stay_out_unless_linked(course):
    assert [name for name in course.published() if ".py" in name] == ["part/linked é.py"]
    assert not (course.root / "docs/__pycache__").exists()
    assert not any("cache" in path.name for path in course.site.rglob("*"))


def test_a_file_made_by_a_page_is_published_by_the_first_build(course):
    assert course.published()["made.svg"] == b"<svg/>"


def test_a_file_that_a_page_leaves_open_is_published_whole(course):
    assert [course.published()[name] for name in ("open.txt", "open.bin")] == [b"a", b"b"]


@pytest.mark.skipif(sys.platform == "win32", reason="calls the POSIX C library")
def test_what_c_prints_is_kept_in_its_place(new_course):
    code = "import ctypes\nctypes.CDLL(None).puts(b'a');"
    course = new_course({"index.md": block(code) + "b"})
    course.build(PYTHONUNBUFFERED="")
    assert course.text() == "a b"


def test_no_page_names_a_host_or_a_local_path(course):
    for name, content in course.published().items():
        if name.endswith(".html"):
            assert not re.search(rb'<(script|link)[^>]*="(https?:)?//', content), name
            assert str(course.root).encode() not in content, name


def test_spawned_pages_give_the_same_output_as_forked(course, new_course):
    names = ["sets", "dataclass", "imported-print", "getsource"]
    files = {f"{name}.md": (course.root / f"docs/{name}.md").read_bytes() for name in names}
    spawned = new_course(files | FILES)
    spawned.build(GDVIZ_START_METHOD="spawn", PYTHONHASHSEED="7")
    assert [spawned.html(name) for name in names] == [course.html(name) for name in names]
