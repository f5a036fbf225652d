"""The things on a page that have a number or a label, and where their HTML ends up."""

from collections import Counter
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from gdviz.lesson.references.tokens import EDGE


@dataclass
class Target:
    """What a reference may lead to."""

    kind: str
    label: str
    #: As HTML. A heading that has none goes by its `title`.
    number: str
    title: str = ""
    #: The number starts with its lesson's, and so says where it is.
    is_qualified: bool = False
    #: It came from code, which in a removed solution gives nothing.
    is_made: bool = False
    #: Its label is also an id or a `\label`, which a course without references is free to repeat.
    may_repeat: bool = False
    #: Its place in the page's HTML. It has none if it was in a solution that was removed.
    place: slice | None = None


class Targets(list[Target]):
    """One page's. `prefix` is the lesson's number, if it has one."""

    def __init__(self, prefix: str) -> None:
        super().__init__()
        self.prefix = prefix
        #: The numbers that the author has typed, each after its kind.
        self.taken: set[tuple[str, str]] = set()
        self._counts: Counter[str] = Counter()
        self._elements: list[tuple[int, Element, Element]] = []

    def next_number(self, kind: str) -> str:
        """Count one more of a kind."""
        self._counts[kind] += 1
        number = self.qualified(str(self._counts[kind]))
        return self.next_number(kind) if (kind, number) in self.taken else number

    def qualified(self, number: str) -> str:
        """Return a number after the lesson's."""
        return f"{self.prefix}.{number}" if self.prefix else number

    def add_elements(self, target: Target, first: Element, last: Element) -> None:
        """Add a target that runs from one element of the tree to another."""
        self._elements.append((len(self), first, last))
        self.append(target)

    def add_html(self, target: Target) -> str:
        """Add a target, and return its mark, for just inside its start tag and after its end."""
        self.append(target)
        return _mark(len(self) - 1)

    def mark(self, _: Element) -> None:
        """Put the marks in the tree, once nothing else will read its text."""
        for index, first, last in self._elements:
            first.text = _mark(index) + (first.text or "")
            last.tail = _mark(index) + (last.tail or "")

    def locate(self, html: str) -> str:
        """Note where each target is in the finished page, and return that without the marks."""
        pieces = html.split(EDGE)
        page = "".join(pieces[::2])
        position = 0
        starts: dict[str, int] = {}
        for text, index in zip(pieces[::2], pieces[1::2]):
            position += len(text)
            if index in starts:
                self[int(index)].place = slice(starts[index], position)
            else:
                starts[index] = page.rindex("<", 0, position)
        return page


def _mark(index: int) -> str:
    return f"{EDGE}{index}{EDGE}"
