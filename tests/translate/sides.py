"""Running one piece of source in Python and in Node, and comparing what comes out."""

import linecache
import math
from hashlib import sha256
from textwrap import dedent, indent
from warnings import catch_warnings

import numpy as np

from gdviz.translate import evaluate, translate
from gdviz.translate.compiler.subset import EXCEPTIONS
from gdviz.widgets.natives import natives

PRELUDE = "import math; import numpy as np; from dataclasses import dataclass, field"
ERRORS = {"Exception", *(name.rpartition(".")[2] for name in EXCEPTIONS)}
RUN_TWICE = """(roots, calls) =>
Object.values(roots).flatMap((root) => calls.map((call) => [1, 2].map(() => {
  try {
    return ["returned", root(...call)];
  } catch (error) {
    const isPythons = error.constructor === Error && error.name !== "Error";
    return isPythons ? ["raised", error.name] : ["stopped", error.message];
  }
})))"""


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


def described(value):
    """Return plain data that keep what the boundary loses: types, large ints and zero's sign."""
    if isinstance(value, np.ndarray):
        return ["array", value.shape, repr(np.zeros_like(value).sum()), described(value.tolist())]
    if isinstance(value, np.generic):
        return ["numpy", described(value.tolist())]
    if isinstance(value, (list, tuple)):
        return [isinstance(value, list), [described(item) for item in value]]
    if isinstance(value, dict):
        return ["dict", [described(item) for item in value.items()]]
    if isinstance(value, float):
        return [value, repr(value) == "-0.0"]
    return ["text", value] if isinstance(value, str) else repr(value)


def alike(a, b, rel):
    if isinstance(a, list | tuple):
        return isinstance(b, list) and len(a) == len(b) and all(map(alike, a, b, [rel] * len(a)))
    if type(a) in (int, float) and type(b) in (int, float):
        return math.isclose(a, b, rel_tol=rel, abs_tol=rel) or (math.isnan(a) and math.isnan(b))
    return type(a) is type(b) and a == b


def _in_python(function, call):
    try:
        with np.errstate(all="ignore"), catch_warnings(action="ignore"):
            return ["returned", function(*call)]
    except Exception as error:
        public = next(cls for cls in type(error).__mro__ if cls.__name__ in ERRORS)
        return ["raised", public.__name__]


def _describing(function):
    return lambda *call: described(function(*call))


def outcomes(functions, compact=True, calls=([],)):
    """Return what each function gives in Python and in Node, where it may also be "stopped".

    Node calls each twice, and the first call must leave no trace.
    """
    roots = {str(i): _describing(f) for i, f in enumerate(functions)}
    twice = evaluate(f"({RUN_TWICE})({translate(roots, compact=compact)}, {list(calls)})")
    assert all(repr(first) == repr(second) for first, second in twice)
    pythons = [_in_python(root, call) for root in roots.values() for call in calls]
    return [(python, script) for python, (script, _) in zip(pythons, twice)]


def agree(source, rel=0.0):
    """Check that `main()` does the same on both sides, and return what that is."""
    for compact in (False, True):
        ((python, script),) = outcomes([load(source)["main"]], compact)
        assert alike(python, script, rel), (python, script)
    return tuple(python)


def compare(bodies, rel=0.0, setting=""):
    """Check that no function body gives another answer in Node. Return each one's ending there."""
    source = dedent(setting) + "".join(
        f"\ndef case{i}():\n{indent(body, '    ')}" for i, body in enumerate(bodies)
    )
    namespace = load(source)
    found = dict(zip(bodies, outcomes([namespace[f"case{i}"] for i in range(len(bodies))])))
    wrong = [
        f"{body}\n  {python}\n  {script}"
        for body, (python, script) in found.items()
        if script[0] != "stopped" and not alike(python, script, rel)
    ]
    assert not wrong, "\n".join(wrong)
    # To stop where Python raises an error loses the learner nothing.
    return {
        body: "raised" if python[0] == "raised" else script[0]
        for body, (python, script) in found.items()
    }


def returning(expression):
    return f"def main():\n    return {expression}\n"


def program(source, twins=None):
    namespace = load(source)
    twins = {namespace[name]: code for name, code in (twins or {}).items()}
    return translate({"main": namespace["main"]}, natives() | twins)
