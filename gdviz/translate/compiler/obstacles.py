"""What keeps a program from being translated, and where it is."""

import ast
import linecache
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple


class Obstacle(NamedTuple):
    """An expression, or the first line of a statement, and why it is not translated."""

    filename: str
    lineno: int
    source: str
    cause: str


class SubsetError(SyntaxError):
    """A program is outside the portable subset. `obstacles` has every reason, line by line."""

    def __init__(self, obstacles: Sequence[Obstacle]) -> None:
        filename, lineno, *_ = obstacles[0]
        message = "\n".join(obstacle.cause for obstacle in obstacles)
        super().__init__(message, (filename, lineno, None, linecache.getline(filename, lineno)))
        self.obstacles = list(obstacles)


class Place(NamedTuple):
    """A piece of source."""

    filename: str
    node: ast.AST

    def fault(self, cause: str) -> SubsetError:
        """Return the error that puts an obstacle here."""
        source = ast.unparse(self.node).partition("\n")[0]
        return SubsetError(
            [Obstacle(self.filename, getattr(self.node, "lineno", 0), source, cause)]
        )

    def refusal(self, what: str) -> SubsetError:
        """Return the error which says that `what` is not translated."""
        return self.fault(f"{what} is not translated")


@cache
class Cause(NamedTuple):
    """The use of a name that brings something into a program."""

    name: str
    place: Place
