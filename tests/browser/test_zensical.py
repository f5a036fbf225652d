"""The manual's configuration for Zensical, on lessons that MkDocs builds too."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from gdviz.cli import STARTER, main
from tests.lesson.notebooks import code, notebook

pytestmark = pytest.mark.usefixtures("few_states")

MANUAL = (Path(__file__).parents[2] / "docs/publishing.md").read_text("utf-8")
CONFIG = re.search(r'```yaml title="mkdocs.yml"\n(.*?)```', MANUAL, re.S)[1]
SECOND = r"""---
macros: {half: '\frac12'}
---
# A quokka and $\half$

```python exec="on"
import gdviz as gd
from helper import WORDS
gd.player(WORDS)
```

```python exec="on" editable="yes"
print(6 * 7)
```
"""
LESSONS = {
    "index.md": (STARTER / "docs/index.md").read_text("utf-8"),
    "part/second.md": SECOND,
    "part/helper.py": 'WORDS = ["one", "two"]',
}


def zensical(project, lessons, **environment):
    for name, text in lessons.items():
        (project / "docs" / name).parent.mkdir(parents=True, exist_ok=True)
        (project / "docs" / name).write_text(text, "utf-8")
    (project / "mkdocs.yml").write_text(CONFIG, "utf-8")
    command = [sys.executable, "-m", "zensical", "build"]
    env = os.environ | environment
    return subprocess.run(command, cwd=project, env=env, capture_output=True, encoding="utf-8")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    project = tmp_path_factory.mktemp("zensical")
    done = zensical(project, LESSONS)
    assert done.returncode == 0, done.stderr
    assert CliRunner().invoke(main, ["add-python", str(project / "site")]).exit_code == 0
    return project / "site"


def test_the_site_has_the_notices_of_the_theme_and_of_python(site):
    notices = (site / "assets/gdviz/licences.txt").read_text("utf-8")
    assert "# katex\n" in notices and "# pyodide\n" in notices


def test_the_lessons_come_out_as_they_do_from_mkdocs(site, build):
    def lesson(folder, name):
        html = (folder / name).read_text("utf-8")
        html = re.sub(' data-search-exclude(="")?', "", html)  # Zensical removes it once used
        html = re.sub("(?s)<div hidden data-gd-parts=.*?(?=<script defer)", "", html)
        html = re.sub(r"(?s)<script>\(?window.gdProgram=.*?</script>", "", html)  # whole, or not
        return html[html.index("<h1") : html.index("<script defer")].strip()

    other = build(LESSONS)
    for name in ("index.html", "part/second.html"):
        assert lesson(site, name) == lesson(other, name)
    assert not list(site.rglob("helper.*"))


def test_a_lab_computes_without_the_files_that_add_python_copies(site, visit, page):
    page.route("**/parts/*", lambda route: route.abort())
    visit(site, over="http")
    page.get_by_role("button", name="Overshoot").click()
    expect(page.locator("gd-lab")).not_to_have_attribute("aria-busy", "true")
    page.get_by_role("button", name="Step").click()
    expect(page.locator("gd-player").get_by_role("status")).to_contain_text("−1.2")
    with page.expect_download():
        page.get_by_role("button", name="Save figure").click()
    with page.expect_download():
        page.get_by_role("button", name="Save table").click()


def test_editable_code_runs(site, visit):
    block = visit(site, "part/second.html").locator("gd-code")
    block.get_by_role("button", name="Run").click()
    expect(block.get_by_role("log")).to_contain_text("42")


def test_search_works_from_a_folder(site, visit):
    page = visit(site)
    page.get_by_role("button", name="Search").click()
    page.get_by_placeholder("Search").fill("quokka")
    expect(page.locator("mark", has_text="quokka").first).to_be_visible()


def test_a_handout_keeps_nothing_of_the_last_build_or_is_refused(tmp_path):
    lesson = (
        "---\ntitle: On $x^2$\n---\n??? solution\n    secret ![a](shown.svg)\n\n![a](shown.svg)"
    )
    assert zensical(tmp_path, {"index.md": lesson, "shown.svg": ""}).returncode == 0
    assert "On x²" in (tmp_path / "site/index.html").read_text("utf-8")
    assert zensical(tmp_path, {}, GDVIZ_SOLUTIONS="removed").returncode == 0
    for name in ("index.html", "search.json"):
        assert "secret" not in (tmp_path / "site" / name).read_text("utf-8")

    lessons = {"b.md": "??? solution\n    ![a](graph.svg)", "graph.svg": ""}
    done = zensical(tmp_path, lessons, GDVIZ_SOLUTIONS="removed")
    assert "docs/b.md:2: Zensical would publish a solution's graph.svg" in done.stderr


def test_a_fault_fails_the_build_with_its_line(tmp_path):
    done = zensical(tmp_path, {"index.md": '# Home\n\n```python exec="on"\n1 / 0\n```'})
    assert done.returncode != 0
    assert "docs/index.md:4: ZeroDivisionError" in done.stderr


def test_no_handout_is_made_beside_a_notebook_with_solutions(tmp_path):
    lessons = {"index.md": "Words.", "week/set.ipynb": notebook(code("42", "solution"))}
    done = zensical(tmp_path, lessons, GDVIZ_SOLUTIONS="removed")
    assert done.returncode != 0
    assert "week/set.ipynb: make this handout with MkDocs" in done.stdout + done.stderr
