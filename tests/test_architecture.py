"""What import-linter, whose contracts are in pyproject.toml, cannot see."""

import re
from pathlib import Path

import gdviz

ROOT = Path(__file__).parents[1]


def test_the_course_uses_public_names_only():
    lessons = [path for path in (ROOT / "lessons_src").rglob("*") if path.suffix in (".md", ".py")]
    text = "\n".join(path.read_text(encoding="utf-8") for path in lessons)
    assert re.findall(r"from gdviz|import gdviz\.", text) == []
    used = set(re.findall(r"(?<![\w/])gd\.(\w+)", text))
    assert "minimize" in used
    assert used <= set(dir(gdviz))
