"""What a function reads from outside itself, and its source."""

import ast
import copy
import dis
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.util import resolve_name
from itertools import pairwise
from types import CodeType, FunctionType, ModuleType

from gdviz.runtimes.installed import is_authors

#: In place of an attribute: the thing itself is passed on, so any part of it may be read.
WHOLE = ""
_ATTRIBUTE_STEPS = ("LOAD_ATTR", "LOAD_METHOD", "STORE_ATTR")


def is_authors_module(module: ModuleType) -> bool:
    """Say whether a module is a lesson or lies beside one, and so has to travel."""
    places = [vars(module).get("__file__") or "<", *vars(module).get("__path__", ())]
    return ("__builtins__" in vars(module) and not module.__spec__) or any(map(is_authors, places))


@cache
def global_names(code: CodeType) -> list[str]:
    """Return the names that `code`, and what is nested in it, looks for in its module."""
    steps = (step for each in nested(code) for step in dis.get_instructions(each))
    loads = ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS")
    return list(dict.fromkeys(step.argval for step in steps if step.opname in loads))


@cache
def all_names(code: CodeType) -> list[str]:
    """Return every global, attribute and import that `code` names."""
    return list(dict.fromkeys(name for each in nested(code) for name in each.co_names))


@cache
def attributes_read(code: CodeType) -> dict[str, list[str]]:
    """Return, for each variable or attribute that `code` loads, the attributes then read of it."""
    found = defaultdict(list)
    for each in nested(code):
        for step, after in pairwise(_steps(each)):
            if step.opname in ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_DEREF", *_ATTRIBUTE_STEPS):
                found[step.argval].append(
                    after.argval if after.opname in _ATTRIBUTE_STEPS else WHOLE
                )
    return dict(found)


def imported(function: FunctionType) -> Iterator[str]:
    """Yield the modules that a function imports as it runs. An author's own are imported now."""
    for each in nested(function.__code__):
        steps = _steps(each)
        for level, _, step in zip(steps, steps[1:], steps[2:]):
            if step.opname == "IMPORT_NAME":
                package = function.__globals__.get("__package__")
                name = resolve_name("." * level.argval + step.argval, package)
                _import_if_there(name)
                steps_of_name = name.split(".")
                yield from (".".join(steps_of_name[: end + 1]) for end in range(len(steps_of_name)))


def source_of(code: CodeType) -> str | None:
    """Return a function's definition alone: no comments, decorators, annotations or defaults."""
    from gdviz.translate.compiler.source import read

    node = read(code.co_filename).find(code)
    if node is None:
        return None
    node = copy.deepcopy(node)
    node.args.defaults, node.args.kw_defaults = [], [None] * len(node.args.kwonlyargs)
    for parameter in ast.walk(node.args):
        if isinstance(parameter, ast.arg):
            parameter.annotation = None
    if isinstance(node, ast.FunctionDef):
        node.decorator_list, node.returns = [], None
        vars(node)["type_params"] = []
    return ast.unparse(node)


def owner_of(code: CodeType) -> str:
    """Return the innermost class round `code`, whose name is part of its private names."""
    steps = code.co_qualname.split(".")
    classes = [step for step, inner in zip(steps, steps[1:]) if "<" not in step + inner[0]]
    return classes[-1] if classes else ""


def nested(code: CodeType) -> Iterator[CodeType]:
    """Yield `code`, and all the code that is written inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


def _steps(code: CodeType) -> list[dis.Instruction]:
    return [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]


def _import_if_there(name: str) -> None:
    if name not in sys.modules:
        try:
            import_module(name)
        except ImportError:
            return  # the function may not reach that line, or may catch this
