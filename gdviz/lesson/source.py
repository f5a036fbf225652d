"""A lesson's file: where it is, and the front matter above its Markdown."""

import re
from bisect import bisect_right
from collections.abc import MutableMapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

_RULED = re.compile(r"---[ \t]*\n(?P<yaml>.*?\n)(?:---|\.\.\.)[ \t]*\n", re.DOTALL)
# MkDocs also takes `key: value` lines at the top, with no rules round them.
_BARE = re.compile(r" {0,3}(?P<key>[\w-]+):(?P<value>.*\n(?:(?: {4}|\t)[ \t]*\S.*\n)*)", re.ASCII)


@dataclass(frozen=True)
class FrontMatter:
    """The top of a file, which Markdown is never shown, with the blank lines under it."""

    text: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    #: Generators take such a page to have none, and would publish it with the wrong options.
    is_invalid: bool = False

    def line_of(self, key: str) -> int:
        """Return the line that sets `key`."""
        return re.split(rf"(?m)^[^\w\n]*{re.escape(key)}\b", self.text)[0].count("\n") + 1


@dataclass(frozen=True)
class Source:
    """Where a lesson's Markdown comes from."""

    path: Path
    #: The folder of the site's configuration.
    root: Path
    front_matter: FrontMatter = field(default_factory=FrontMatter)
    #: The generator's record of the page: its settings from every source, and notes for the theme.
    meta: MutableMapping[str, Any] = field(default_factory=dict)
    #: The theme's.
    language: str = "en"
    #: In a notebook: each line of its Markdown where a cell starts, with the cell's number.
    cells: Sequence[Sequence[int]] = ()

    @property
    def is_notebook(self) -> bool:
        return self.path.suffix == ".ipynb"

    @property
    def name(self) -> str:
        """The path as messages give it."""
        inside = self.path.is_relative_to(self.root)
        return self.path.relative_to(self.root).as_posix() if inside else self.path.name

    def located(self, message: str) -> str:
        """Return a message with a notebook's lines, which its author never sees, named by cell."""

        def place(found: re.Match[str]) -> str:
            line = int(found["line"])
            index = bisect_right(self.cells, line, key=lambda cell: cell[0])
            start, number = self.cells[max(index - 1, 0)]
            return f"{found['name']}, cell {number}, line {max(line - start + 1, 1)}"

        names = "|".join(map(re.escape, (self.name, self.path.name)))
        pattern = rf"(?<![\w/.-])(?P<name>{names})(?::|, line )(?P<line>\d+)"
        return re.sub(pattern, place, message) if self.cells else message


def read_front_matter(text: str, allow_bare: bool) -> FrontMatter:
    """Return the front matter of a file that holds `text`."""
    settings: Any = {}
    end = 0
    if ruled := _RULED.match(text):
        try:
            settings, end = yaml.safe_load(ruled["yaml"]), ruled.end()
        except (yaml.YAMLError, ValueError):  # the second is for a date such as 2025-13-01
            settings = None
        if not isinstance(settings, dict):
            return FrontMatter(is_invalid=bool(re.match(r"\w+:", ruled["yaml"])))
    while allow_bare and not ruled and (bare := _BARE.match(text, end)):
        settings[bare["key"].lower()], end = " ".join(bare["value"].split()), bare.end()
    body = text[end:].lstrip()
    return FrontMatter(text[: text.rfind("\n", 0, len(text) - len(body)) + 1], settings)
