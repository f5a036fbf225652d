"""What a widget may ask of the build, for work that is too slow to do plainly."""

import json
import logging
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol, TypeVar

Item = TypeVar("Item")
Value = TypeVar("Value")


class Builder(Protocol):
    def cached(self, inputs: bytes, compute: Callable[[], object]) -> Any:
        """Return what `compute` gives, as JSON reads it back, or what it gave in an earlier build.

        That lasts while `inputs`, the software, the page's options and all that the page had read
        by the end of `compute` are unchanged. The parts that it carried are carried again, and
        if one is lost it runs again. Nothing else that it does is repeated.
        """

    def map(
        self, function: Callable[[Item], Value], items: Iterable[Item], doing: str
    ) -> Iterator[Value]:
        """Yield `function` of each item, in order, using all cores. Values must pickle.

        What it prints or shows is dropped, and its failure is the page's. The page's timeout
        applies to each item. `doing`, such as "computing the lab filter", goes in the build's log.
        Where there is no fork, only a function and items that pickle get more than one core.
        """

    def inform(self, filename: str, line: int, message: str) -> None:
        """Put a line of information in the log of every build of this page."""

    def fresh_time(self) -> None:
        """Start the page's timeout again."""


class PlainBuilder:
    """For use outside a build: one process, no cache and no timeout."""

    def cached(self, inputs: bytes, compute: Callable[[], object]) -> Any:
        return json.loads(json.dumps(compute()))

    def map(
        self, function: Callable[[Item], Value], items: Iterable[Item], doing: str
    ) -> Iterator[Value]:
        return (function(item) for item in items)

    def inform(self, filename: str, line: int, message: str) -> None:
        logging.getLogger("gdviz").info("%s:%d: %s", filename, line, message)

    def fresh_time(self) -> None:
        pass
