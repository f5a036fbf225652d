"""A page that has been converted, but whose references wait for the rest of the course."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from gdviz.lesson.boxes import Solutions
from gdviz.lesson.references.places import Places
from gdviz.lesson.references.previews import still
from gdviz.lesson.references.targets import Target, Targets
from gdviz.lesson.references.tokens import MENTIONS
from gdviz.lesson.source import Source

#: In a finished page, every solution has a title, or else the word in its class.
_SOLUTION_CLUES = ("<summary", "<SUMMARY", "<label", "admonition-title", "olution", "OLUTION")


@dataclass(frozen=True)
class Listing:
    """How the site has a lesson: the address that links to it use, and its title in `nav`."""

    address: str = ""
    title: str = ""


@dataclass(eq=False)
class Draft:
    """Its `html` has a token for each reference. Its `title` is HTML too."""

    source: Source
    address: str
    title: str
    html: str
    targets: Targets
    places: Places
    #: The page's wording of the interface, and the assets that its own content needs.
    labels: Mapping[str, str]
    assets: list[str]
    _previews: dict[str, str] = field(default_factory=dict)

    @cached_property
    def has_references(self) -> bool:
        return MENTIONS.search(self.html) is not None

    def preview(self, target: Target) -> str:
        """Return a target's HTML without any solution, which is nothing if it is inside one."""
        if target.label not in self._previews:
            shown = target.place and not self.is_in_solution(target)
            self._previews[target.label] = self._still(target) if shown else ""
        return self._previews[target.label]

    def is_in_solution(self, target: Target) -> bool:
        """Say whether a target is a solution, or inside one, its set of tabs or a hint."""
        start = target.place.start if target.place else 0
        if target.is_made and self._depth("template", start):
            return True
        return any(first <= start < last for first, last in self._concealed)

    def _depth(self, tag: str, position: int) -> int:
        return self.html.count(f"<{tag}", 0, position) - self.html.count(f"</{tag}>", 0, position)

    def _still(self, target: Target) -> str:
        assert target.place
        html, copied = "", target.place.start
        for first, last in self._concealed:
            if target.place.start <= first < target.place.stop:
                html, copied = html + self.html[copied:first], last
        html += self.html[copied : target.place.stop]
        return still(html, target.label, self.address)

    @cached_property
    def _concealed(self) -> list[tuple[int, int]]:
        """Where the solutions are. Finding them is slow, and most pages need not look."""
        found = Solutions(self.html if any(clue in self.html for clue in _SOLUTION_CLUES) else "")
        return found.spans(found.boxes + found.tab_sets)
