"""Leaves the indentation of the theme's templates out of every page that they write."""

import re
from pathlib import Path

import material
from jinja2.ext import Extension

_FOLDERS = (Path(material.__file__).parent, Path(__file__).parent)


class Compact(Extension):
    """An author's own templates are left alone, since they may hold a `<pre>`."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        if not any(Path(filename or "").is_relative_to(folder) for folder in _FOLDERS):
            return source
        # A line that ends in a statement writes nothing of its own.
        return re.sub(r"(?m)^[ \t]+", "", source).replace("%}\n", "%}")
