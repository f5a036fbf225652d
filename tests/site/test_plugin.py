"""The plugin beside an author's own settings, and under `mkdocs serve`."""

import json
import os
import re
import signal
import socket
import sys
import time
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest
from markdown import markdown

from gdviz.lesson.mistakes import LessonError
from gdviz.site.search import searchable
from tests.course import CONFIG
from tests.lesson.markup import block
from tests.lesson.notebooks import code, notebook, text

WINDOWS = sys.platform == "win32"
OWN_SETTINGS = """
markdown_extensions:
  - def_list
  - footnotes: {BACKLINK_TEXT: mine}
  - pymdownx.snippets
  - pymdownx.superfences:
      custom_fences: [{name: diagram, class: own-diagram}]
plugins:
  - search: {separator: '[;]+'}
  - gdviz
  - markdown-exec: {languages: [md]}
hooks: [hook.py]
"""
HOOK = """
import sys
def on_page_markdown(markdown, **_):
    return markdown.replace("REPLACED", "3")
def on_post_build(config):
    assert "numpy" not in sys.modules
"""


def test_the_authors_own_settings_add_to_ours(new_course):
    lesson = (
        "Term\n: Meaning[^1]\n\n[^1]: Note\n\n```diagram\na\n```\n\n!!! note\n\n"
        '--8<-- "shared.md"\n\n`{python} x * REPLACED` and $y$\n\n```md exec="on"\n**bold**\n```'
    )
    files = {"index.md": lesson, "../shared.md": block("x = 2"), "../hook.py": HOOK}
    course = new_course(files | {"../site/stale/old.html": "", "../site/.git": ""}, OWN_SETTINGS)
    course.build()
    expected = ["<dt>Term", ">mine<", "own-diagram", "admonition note", "6 and", "<strong>bold"]
    assert [html for html in expected if html not in course.html()] == []
    site = course.published()
    assert b'"separator":"[;]+"' in site["search/search_index.js"]
    assert b'class="md-search"' in site["index.html"]
    assert ".git" in site and not (course.site / "stale").exists()


def test_maths_in_titles_is_given_as_plain_text(new_course):
    page = "---\ntitle: On $x^2 < \\n$\ndescription: $\\beta$ for $5\nmacros: {n: '7'}\n---\nText"
    nav = "nav:\n  - index.md\n  - Part $\\alpha$:\n    - The $x_k$: b.md\n"
    course = new_course({"index.md": page, "b.md": "b"}, nav)
    course.build()
    html = course.published()["index.html"].decode()
    assert all(words in html for words in ("On x² &lt; 7", '"β for $5"', "Part α", "The xₖ"))
    course.write({"../mkdocs.yml": CONFIG + nav.replace("alpha", "alhpa")})
    assert 'the title "Part $\\alhpa$" in nav: bad TeX' in course.build(status=1)


def test_a_file_that_another_plugin_withholds_stays_out_though_a_page_reads_it(new_course):
    hook = "def on_files(files, config):\n    files.remove(files.get_file_from_path('marks.csv'))"
    files = {"index.md": block("len(open('marks.csv').read())"), "marks.csv": "a,1"}
    course = new_course(files | {"../hook.py": hook}, "hooks: [hook.py]\n")
    course.build()
    assert course.text() == "3" and "marks.csv" not in course.published()


@pytest.mark.skipif(WINDOWS, reason="uses POSIX groups")
def test_published_files_get_the_access_that_the_sites_folder_gives(new_course):
    groups = {1} if os.geteuid() == 0 else set(os.getgroups()) - {os.getegid()}
    if not groups:
        pytest.skip("needs a second group")
    course = new_course({"index.md": "a"})
    course.site.mkdir()
    os.chown(course.site, -1, min(groups))
    course.site.chmod(0o2775)
    course.build()
    assert (course.site / "index.html").stat().st_gid == min(groups)


def test_the_extension_needs_no_plugin(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lesson = block("x = 2") + "??? solution\n    `{python} x`"
    html = markdown(
        lesson, extensions=["gdviz"], extension_configs={"gdviz": {"solutions": "open"}}
    )
    assert 'open="open">\n<summary>Solution</summary>\n<p>2</p>' in html
    with pytest.raises(LessonError, match=r"lesson\.md:2: ZeroDivisionError"):
        markdown("\n`{python} 1 / 0`", extensions=["gdviz"])


@pytest.mark.parametrize(
    ("html", "kept"),
    [
        ("a<gd-x b='>' data-search-exclude><gd-x>c</gd-x><gd-xy>d</gd-xy></gd-x>e", "ae"),
        ("<bdi data-search-exclude>a</bdi><bdi data-search-exclude>b</bdi>c", "c"),
        ("<h2 data-search-exclude>a</h2>", None),
        ('<div class="a">write data-search-exclude here</div>', None),
        ("<div data-search-exclude>never closed", None),
    ],
)
def test_search_is_spared_only_whole_excluded_elements(html, kept):
    assert searchable(html) == (kept or html)


def test_the_server_shows_mistakes_and_follows_modules_data_notebooks_and_numbers(new_course):
    reading = "import sys\nsys.path.append('../lib')\nimport tool\nprint(tool.read())"
    tool = "def read(): return 'got ' + open('../data/a.txt').read()"
    theorem = text("::: {#thm-a}\nOld words\n:::")
    draw = code("import random\nprint('Drawn', random.SystemRandom().random())")
    files = {"index.md": block(reading), "../lib/tool.py": tool, "../data/b.txt": ""}
    files |= {"n.ipynb": notebook(theorem, draw), "refers.md": "By @thm-a."}
    course = new_course(files, "strict: true\n")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    opener = build_opener(ProxyHandler({}))

    def after(changes, expected, path=""):
        """Save, as often as it takes the watcher to start, until the page has the text."""
        page = ""
        for attempt in range(600):
            if attempt % 30 == 0:
                course.write(changes)
            try:
                page = opener.open(f"http://{address}/{path}").read().decode()
            except URLError:
                assert server.poll() is None, server.stdout.read()
            if expected in page:
                return page
            time.sleep(0.1)
        pytest.fail(f"{expected} never came: {page}")

    with course.start("serve", "--livereload", "--dev-addr", address) as server:
        try:
            assert str(course.root) not in after({}, "docs/index.md:5: FileNotFoundError")
            after({"../data/a.txt": "one"}, "got one")
            after({"../lib/tool.py": tool.replace("got", "has")}, "has one")

            # A theorem more renumbers another lesson, and runs no code.
            assert "Old words" in after({}, "Theorem\xa01", "refers.html")
            (drawn,) = re.findall(r"Drawn 0\.\d+", after({}, "Drawn", "n.html"))
            theorems = text("::: {#thm-new}\nA\n:::\n\n::: {#thm-a}\nNew words\n:::")
            edit = {"n.ipynb": notebook(theorems, draw | {"outputs": []})}
            assert "New words" in after(edit, "Theorem\xa02", "refers.html")
            assert drawn in after({}, "New words", "n.html")
            cause = "docs/n.ipynb, cell 2, line 1: ZeroDivisionError"
            after({"n.ipynb": notebook(theorem, code("1 / 0"))}, cause, "n.html")
            started = psutil.Process(server.pid).children(recursive=True)
        finally:
            # Windows has no Ctrl+C for one process. There it is killed, and its own must follow.
            server.send_signal(signal.SIGTERM if WINDOWS else signal.SIGINT)
            log = server.communicate(timeout=30)[0]
    assert "docs/index.md:5: FileNotFoundError" in log
    _, left = psutil.wait_procs(started, timeout=30 if WINDOWS else 0)
    assert left == []


def test_pages_are_converted_while_an_earlier_one_runs_and_can_link_to_what_it_makes(new_course):
    files = {
        "a.md": "Text.\n\n" + block("open('made.csv', 'w').write('1');"),
        "b.md": "[Data](made.csv)",
        "c.md": "[Next](b.md)",
    }
    course = new_course(files)
    assert re.findall(r"Reading: (\w)\.md", course.build("--verbose")) == ["c", "a", "b"]
    index = json.loads(course.published()["search/search_index.json"])
    assert [entry["location"] for entry in index["docs"]] == ["a.html", "b.html", "c.html"]


def test_pages_and_their_cache_see_a_variable_that_a_hook_sets(new_course):
    hook = "import os\ndef on_config(config): os.environ['YEAR'] = 'first'"
    page = "`{python} __import__('os').getenv('YEAR', 'no')` year"
    course = new_course({"index.md": page, "../hook.py": hook}, "hooks: [hook.py]\n")
    course.build()
    assert b"first year" in course.published()["index.html"]
    course.write({"../hook.py": hook.replace("first", "second")})
    course.build()
    assert b"second year" in course.published()["index.html"]
