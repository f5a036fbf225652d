"""The package as an author gets it: built apart from this checkout, and installed on its own."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
STALE = ["gdviz/web/dist/stale.js", "gdviz/site/theme/assets/gdviz/stale.js"]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """The sdist and the wheel of a copy of the project that has old bundles lying in it."""
    copy = tmp_path_factory.mktemp("project")
    unbuilt = shutil.ignore_patterns("node_modules", "dist", "__pycache__")
    shutil.copytree(ROOT / "gdviz", copy / "gdviz", ignore=unbuilt)
    for file in filter(Path.is_file, ROOT.iterdir()):
        shutil.copy(file, copy)
    for name in [*STALE, "gdviz/web/node_modules/stale.js"]:
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).touch()
    run(sys.executable, "-m", "build", "--sdist", "--wheel", cwd=copy)
    return copy / "dist"


def test_the_sdist_holds_sources_only(dist):
    with tarfile.open(next(dist.glob("*.tar.gz"))) as sdist:
        names = {name.split("/", 1)[1] for name in sdist.getnames()}
    assert {"hatch_build.py", "gdviz/web/.npmrc", "gdviz/web/package-lock.json"} < names
    assert [name for name in names if "node_modules" in name or "/dist/" in name] == []
    assert not names & set(STALE)


def test_the_wheel_holds_fresh_bundles_and_their_licences(dist):
    with zipfile.ZipFile(next(dist.glob("*.whl"))) as wheel:
        names = set(wheel.namelist())
    bundled = json.loads((ROOT / "gdviz/web/package.json").read_bytes())["dependencies"]
    wheels = ["numpy", "contourpy", "typing_extensions"]
    assert {f"gdviz/web/dist/licences/{name}.txt" for name in [*bundled, *wheels]} < names
    assert "gdviz/py.typed" in names
    assert {name.split("/")[2] for name in names if name.startswith("gdviz/web/")} == {"dist"}
    assert not names & set(STALE)


def test_the_installed_wheel_builds_a_new_course(dist, tmp_path):
    venv.create(tmp_path / "venv")
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    install = ["install", "--no-compile", next(dist.glob("*.whl"))]
    run(sys.executable, "-m", "pip", "--python", tmp_path / "venv", *install, cwd=tmp_path)

    run(scripts / "gdviz", "new", "course", cwd=tmp_path)
    editable = '```python exec="on" editable="yes"\nprint(6 * 7)\n```\n'
    with next(tmp_path.glob("course/*/index.md")).open("a", encoding="utf-8") as lesson:
        lesson.write(f"\n{editable}")
    run(scripts / "mkdocs", "build", "--strict", cwd=tmp_path / "course")

    site = tmp_path / "course" / "site"
    assert any(b"<gd-lab" in page.read_bytes() for page in site.glob("*.html"))
    assert b"42\n</pre>" in (site / "index.html").read_bytes()
    assert (site / "assets/gdviz/parts/wasm.js").exists()


def test_the_lock_file_names_no_registry():
    packages = json.loads((ROOT / "gdviz/web/package-lock.json").read_bytes())["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []
    assert all("integrity" in package for name, package in packages.items() if name)
