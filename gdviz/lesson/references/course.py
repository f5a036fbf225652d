"""The labels of a whole course.

A build converts every page, and then links them. Where only some are converted, as for an export
or under Zensical, a reference has the lesson with its label converted as well.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from gdviz.lesson.mistakes import Mistake
from gdviz.lesson.references.draft import Draft, Listing
from gdviz.lesson.references.places import definition_of
from gdviz.lesson.references.targets import Target
from gdviz.widgets.suggestions import closest

Found = tuple[Draft, Target]


class Course:
    """`convert` is given the path of a lesson that has not been seen, and must `add` it."""

    def __init__(
        self, listings: Mapping[Path, Listing], convert: Callable[[Path], None] = lambda _: None
    ) -> None:
        self.listings = listings
        self.convert = convert
        #: None stands for a page that has no label and no reference.
        self.drafts: dict[Path, Draft | None] = {}
        self.faulty: set[Path] = set()
        self._labels: dict[str, list[Found]] = defaultdict(list)
        self._ranks = {path: rank for rank, path in enumerate(listings)}

    def add(self, path: Path, draft: Draft | None) -> None:
        """Take in a page, in place of what was known of it."""
        self.forget(path)
        self.drafts[path] = draft
        for target in draft.targets if draft else ():
            if draft and target.label:
                found = self._labels[target.label]
                found.append((draft, target))
                # Pages may be converted in any order.
                found.sort(key=lambda each: self._ranks.get(each[0].source.path, 0))

    def forget(self, path: Path) -> None:
        """Have a page converted again when it is next needed."""
        self.faulty.discard(path)
        if old := self.drafts.pop(path, None):
            for label in {target.label for target in old.targets}:
                self._labels[label] = [each for each in self._labels[label] if each[0] is not old]

    def find(self, label: str) -> Found | None:
        """Return what has this label, and its page."""
        if not self._labels[label]:
            unseen = [path for path in self.listings if path not in self.drafts]
            # A label that code or a snippet gives is not in its lesson's file.
            for path in sorted(unseen, key=lambda path: not _gives(path, label)):
                if not self._labels[label] and not self.is_lost(label):
                    self.convert(path)
        return next(iter(self._labels[label]), None)

    def is_lost(self, label: str) -> bool:
        """Say whether a label is on a page that has been reported as faulty."""
        return any(_gives(path, label) for path in self.faulty)

    def advice(self, label: str) -> str:
        """Return a sentence about a label that does not exist."""
        known = [name for name, found in self._labels.items() if found]
        if guess := closest(label, known):
            return f'Did you mean "{guess}"?'
        return f"Give something the label {{#{label}}}, or write \\@ for a plain @."

    def repeats(self, draft: Draft) -> Iterator[Mistake]:
        """Yield a mistake for each label of a page that something before it has too."""
        for label in dict.fromkeys(target.label for target in draft.targets if target.label):
            found = self._labels[label]
            may_repeat = all(target.may_repeat for _, target in found)
            if len(found) < 2 or (may_repeat and not self._has_references()):
                continue
            first = found[0][0]
            lines = draft.places.lines_with(definition_of(label))
            place = f"{first.source.name}:{first.places.lines_with(definition_of(label))[0]}"
            cause = f'the label "{label}" is already used at {place}. Try "{self._free(label)}".'
            if first is draft:
                lines = (lines[1:] or lines) if found[1][0] is draft else []
            yield from (Mistake(line, cause) for line in lines)

    def _has_references(self) -> bool:
        return any(draft and draft.has_references for draft in self.drafts.values())

    def _free(self, label: str) -> str:
        count = 2
        while self._labels.get(f"{label}-{count}"):
            count += 1
        return f"{label}-{count}"


def _gives(path: Path, label: str) -> bool:
    with suppress(OSError):
        text = path.read_text("utf-8", errors="replace")
        return label in text and re.search(definition_of(label), text) is not None
    return False
