"""The manual builds strictly, with its examples live and a reference to every public name."""

import inspect
import re
import shutil
import subprocess
import sys
from html import unescape
from pathlib import Path

import pytest

import gdviz as gd
from gdviz.cli import STARTER
from gdviz.kit.answers.keys import kind_of
from gdviz.labs import controls
from gdviz.labs.engines.choice import ENGINES

ROOT = Path(__file__).parents[1]
GALLERY = {path.stem: path.read_text("utf-8") for path in ROOT.glob("docs/gallery/*.md")}


def build(root, config, site):
    """Return the HTML of each page, by name."""
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--config-file", config]
    done = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return {page.stem: page.read_text("utf-8") for page in (root / site).rglob("*.html")}


@pytest.fixture(scope="module")
def root(tmp_path_factory, few_states):
    """A copy of the manual's sources, so that no earlier cache takes part."""
    root = tmp_path_factory.mktemp("manual")
    shutil.copytree(ROOT / "docs", root / "docs")
    for name in ("README.md", "manual.yml"):
        shutil.copy(ROOT / name, root)
    return root


@pytest.fixture(scope="module")
def manual(root):
    return build(root, "manual.yml", "manual")


def words(html):
    return unescape(re.sub(r"<[^>]*>", "", html))


def test_lesson_text_is_shown_as_source_and_then_live(manual):
    text = words(manual["tutorial"])
    assert text.index("it is `{python} heat[-1]`") < text.index("it is 0.00390625")
    assert manual["tutorial"].count("<gd-lab ") == 1


def test_a_block_is_shown_above_its_result(manual):
    before, _ = manual["labs"].split("<gd-lab ", 1)
    assert "def limit(" in words(before)


def test_the_reference_has_every_public_name(manual):
    assert set(re.findall(r'<h3 id="gdviz\.(\w+)"', manual["reference"])) == set(dir(gd))


def test_a_run_offers_only_what_the_reference_describes(manual):
    run = gd.minimize("x^2", 2, gd.newton())
    for thing in (run, run[0]):
        entry = manual["reference"].split(f'<h3 id="gdviz.{type(thing).__name__}"')[1]
        described = re.findall(r"<code\b[^>]*>(.*?)</code>", entry.split("<h3")[0], re.DOTALL)
        offered = {name for name in dir(thing) if name[0] != "_"}
        assert offered <= {words(html).partition("(")[0] for html in described}


def test_a_method_is_shown_as_it_is_called(manual):
    assert "momentum(rate, beta=0.9)" in words(manual["reference"])


def test_the_readme_lists_every_page():
    listed = re.findall(r"\(docs/([\w/-]+\.md)", (ROOT / "README.md").read_text("utf-8"))
    assert {ROOT / "docs" / name for name in listed} == set(ROOT.glob("docs/**/*.md"))


def test_a_gallery_page_ends_with_its_whole_file(manual):
    for name, source in GALLERY.items():
        assert source.strip() in words(manual[name]).partition(f"{name}.md")[2]


def test_the_gallery_builds_in_a_new_course(root, manual):
    """The files stay where the cache knows them, and lose all else of the manual."""
    for path in (root / "docs").glob("*.*"):
        path.unlink()
    shutil.copy(STARTER / "mkdocs.yml", root)
    assert set(build(root, "mkdocs.yml", "site")) == {*GALLERY, "404"}
    assert not re.search(r"\]\(.*\.md|@\w+-", "".join(GALLERY.values())), "each must stand alone"


def test_the_gallery_uses_every_mark_and_control():
    functions = inspect.getmembers(gd, inspect.isfunction)
    marks = {name for name, f in functions if f.__annotations__.get("return") is gd.Mark}
    inputs = {name for name, f in functions if f.__module__ == controls.__name__}
    assert "heatmap" in marks and "slider" in inputs
    used = set(re.findall(r"gd\.(\w+)\(", "".join(GALLERY.values())))
    assert {*marks, *inputs, "surface", "player", "ask_code"} <= used


def test_the_gallery_uses_every_engine(manual):
    html = "".join(manual[name] for name in GALLERY)
    assert set(re.findall(r'<gd-lab [^>]*data-engine="(\w+)"', html)) == set(ENGINES)


def kind(question):
    key = question.key
    if question.judge:
        return "check"
    if question.choices or "shape" in key:
        return key.get("shape", "choice")
    name = "list" if key["right"][1:] else kind_of(key["right"][0])
    return {"huge": "number", "restricted": "formula", "complex formula": "formula"}.get(name, name)


def test_the_gallery_uses_every_kind_of_answer():
    questions = []
    for source in GALLERY.values():
        code = "".join(re.findall(r'```python exec="on"\n(.*?)```', source, re.DOTALL))
        if "gd.practice(" in code:
            exec(code.replace("gd.practice(", "keep("), {"keep": questions.extend})
    assert set(map(kind, questions)) == {
        *("number", "complex", "interval", "formula", "antiderivative", "choice", "ticks"),
        *("list", "matrix", "unordered", "multiple", "check"),
    }
    options = inspect.signature(gd.ask).parameters.values()
    named = {option.name for option in options if option.kind is option.KEYWORD_ONLY}
    assert named <= set(re.findall(r"(\w+)=", "".join(GALLERY.values())))
