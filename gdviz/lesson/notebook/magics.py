"""A code cell as plain Python, line for line. IPython turns its own syntax into calls."""

import ast
import re
import warnings

_TIMED_CELL = re.compile(r"\A(\s*)%%time\b.*")
#: It keeps the cell's output from view. With a name, it would keep it in a variable.
CAPTURED = re.compile(r"\A(\s*)%%capture *$", re.MULTILINE)
_TIMED_LINE = re.compile(r"(?m)get_ipython\(\)\.run_line_magic\('time', (?P<code>.*)\)$")
# IPython takes a magic without its % in a cell of one line.
_BARE_PIP = re.compile(r"\A(\s*)(?=pip3? +install\b.*\s*\Z)")


def as_python(source: str) -> str:
    """Return what to run. A timed statement is just run, since no two builds would agree."""
    if parses(source):
        return source
    from IPython.core.inputtransformer2 import TransformerManager  # slow, and seldom needed

    source = _BARE_PIP.sub(r"\1!", _TIMED_CELL.sub(r"\1", CAPTURED.sub(r"\1", source)))
    blank_lines = source[: len(source) - len(source.lstrip())].count("\n")  # which IPython drops
    try:
        python: str = TransformerManager().transform_cell(source)
    except SyntaxError:
        return source  # compiling it will say where
    return "\n" * blank_lines + _TIMED_LINE.sub(_untimed, python.removesuffix("\n"))


def parses(source: str) -> bool:
    """Say whether this is plain Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "cell", "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return False
    return True


def _untimed(call: re.Match[str]) -> str:
    return ast.literal_eval(call["code"]).strip() or "None"
