"""What import-linter, whose contracts are in pyproject.toml, cannot see."""

import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import grimp
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import gdviz

ROOT = Path(__file__).parents[1]


def test_the_course_uses_public_names_only():
    lessons = [path for path in (ROOT / "lessons_src").rglob("*") if path.suffix in (".md", ".py")]
    text = "\n".join(path.read_text(encoding="utf-8") for path in lessons)
    assert re.findall(r"from gdviz|import gdviz\.", text) == []
    used = set(re.findall(r"(?<![\w/])gd\.(\w+)", text))
    assert "minimize" in used
    assert used <= set(dir(gdviz))


def test_every_imported_package_is_declared_with_a_lower_bound():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    bounded = [Requirement(line).name for line in project["dependencies"] if ">=" in line]
    graph = grimp.build_graph("gdviz", include_external_packages=True, cache_dir=None)
    imported = {module.split(".")[0] for module in graph.modules} - sys.stdlib_module_names
    installed = packages_distributions()
    undeclared = {
        module
        for module in imported - {"gdviz"}
        if set(bounded).isdisjoint(map(canonicalize_name, installed.get(module, ())))
    }
    # Only the browser has the first. The others are imported only where they are already in use.
    assert undeclared == {"gdviz_page", "pandas", "zensical"}
