"""The interface text that the `labels` option can replace."""

import ast
from collections.abc import Iterator
from functools import cache

from gdviz.lesson.running.jobs import package_sources


@cache
def catalogue() -> list[str]:
    """Return the English of every `say()` in the package, and its methods' names, sorted."""
    sources = (path.read_bytes() for path in package_sources())
    trees = (ast.parse(source) for source in sources if b"say(" in source or b"@method" in source)
    return sorted({text for tree in trees for text in _texts(tree)})


def _texts(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("say"), [ast.Constant(str(english)), *_]):
                yield english
            case ast.Call(
                ast.Name("method"), [], [ast.keyword("name", ast.Constant(str(name))), *_]
            ):
                yield name
