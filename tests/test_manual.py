"""The manual's examples build, its links lead somewhere, and it covers every public name."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import gdviz

pytestmark = pytest.mark.usefixtures("few_states")

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("docs/*.md"))}
#: Lesson text that a page quotes, in a fence longer than the blocks inside it.
QUOTED = re.compile(r"^````markdown\n(.*?)^````$", re.MULTILINE | re.DOTALL)


def test_the_examples_build(tmp_path):
    docs = tmp_path / "docs"
    docs.mkdir()
    for name, text in PAGES.items():
        lesson = QUOTED.sub(r"\1", text)
        (docs / name).write_text(lesson, encoding="utf-8")
    config = "site_name: Manual\ntheme: gdviz\nplugins: [gdviz]\nvalidation: {anchors: warn}\n"
    (tmp_path / "mkdocs.yml").write_text(config, encoding="utf-8")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    tutorial = (tmp_path / "site" / "tutorial.html").read_text(encoding="utf-8")
    assert "<gd-lab" in tutorial
    assert "After the last it is 0.00390625" in tutorial


@pytest.mark.parametrize("name", dir(gdviz))
def test_every_public_name_is_in_the_manual(name):
    assert re.search(rf"(gd\.|`){name}\b", "".join(PAGES.values()))


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert set(re.findall(r"\(docs/([\w-]+\.md)", readme)) == set(PAGES)
