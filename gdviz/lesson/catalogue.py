"""The interface text that the `labels` option can replace."""

import re
from ast import literal_eval
from functools import cache

from gdviz.lesson.running.jobs import package_sources

_STRING = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
# Parsing the whole package instead would add a quarter to each build of a translated course.
_CALL = re.compile(rf"(?:say\(|@method\(\s*name=)((?:\s*(?:{_STRING}))+)\s*[,)]")


@cache
def catalogue() -> list[str]:
    """Return the English of every `say()` in the package, and its methods' names, sorted."""
    sources = (path.read_text(encoding="utf-8") for path in package_sources())
    return sorted({literal_eval(f"({text})") for each in sources for text in _CALL.findall(each)})
