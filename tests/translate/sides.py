"""Running one piece of source in Python and in Node, and comparing what comes out."""

import linecache
import math
from hashlib import sha256
from textwrap import dedent
from warnings import catch_warnings

import numpy as np

from gdviz.runtimes.node import JavaScriptError
from gdviz.translate import evaluate, translate

PRELUDE = "import math; import numpy as np; from dataclasses import dataclass, field"


def load(source):
    """Run `source` as a lesson's block is run, and return its namespace."""
    source = dedent(source)
    filename = f"lesson-{sha256(source.encode()).hexdigest()[:8]}.md"
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    namespace = {}
    exec(PRELUDE, namespace)
    with catch_warnings(action="ignore", category=SyntaxWarning):
        exec(compile(source, filename, "exec"), namespace)
    return namespace


def plain(value):
    """Return a Python value as it crosses the boundary."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return value


def alike(a, b, rel):
    if isinstance(a, list):
        return isinstance(b, list) and len(a) == len(b) and all(map(alike, a, b, [rel] * len(a)))
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(alike(a[key], b[key], rel) for key in a)
    if type(a) in (int, float) and type(b) in (int, float):
        return math.isclose(a, b, rel_tol=rel, abs_tol=rel) or (math.isnan(a) and math.isnan(b))
    return type(a) is type(b) and a == b


def outcomes(source):
    """Return what `main()` gives on each side: a value, or the name of what it raises."""
    main = load(source)["main"]
    programs = [translate({"main": main}, compact=compact) for compact in (False, True)]
    try:
        with np.errstate(all="ignore"), catch_warnings(action="ignore"):
            python = "returned", plain(main())
    except Exception as error:
        python = "raised", type(error).__name__
    readable, compact = map(_in_node, programs)
    assert repr(readable) == repr(compact)
    return python, compact


def _in_node(program):
    try:
        return "returned", evaluate(program + ".main()")
    except JavaScriptError as error:
        return "raised", str(error).splitlines()[0].partition(":")[0]


def agree(source, rel=0.0):
    """Check that both sides do the same, and return what that is."""
    python, script = outcomes(source)
    assert python[0] == script[0] and alike(python[1], script[1], rel), (python, script)
    return python


def returning(expression):
    return f"def main():\n    return {expression}\n"
