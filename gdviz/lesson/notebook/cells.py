"""A notebook's cells, and what their tags ask for."""

from dataclasses import dataclass, field
from typing import Any

from gdviz.lesson.source import FrontMatter, read_front_matter


class NotebookError(Exception):
    """A notebook that cannot be a lesson. The fault is at a `line` of the file, or in a `cell`."""

    def __init__(self, cause: str, line: int = 1, cell: int | None = None) -> None:
        super().__init__(cause)
        self.line, self.cell = line, cell


@dataclass(frozen=True)
class Cell:
    #: Its place among cells of every kind, from 1.
    number: int
    kind: str
    source: str
    metadata: dict[str, Any] = field(default_factory=dict)
    #: Each file's base64 by its type, by its name.
    attachments: dict[str, dict[str, str]] = field(default_factory=dict)

    @property
    def tags(self) -> set[str]:
        """Its tags, of which older tools wrote `remove_cell` for `remove-cell`."""
        return {tag.strip().lower().replace("_", "-") for tag in self.metadata.get("tags", ())}


@dataclass(frozen=True)
class Document:
    cells: list[Cell]
    metadata: dict[str, Any]

    @property
    def language(self) -> str:
        """That of its kernel. Old notebooks name none."""
        kernel, about = self.metadata.get("kernelspec", {}), self.metadata.get("language_info", {})
        return str(kernel.get("language") or about.get("name") or "python")

    @property
    def front_matter(self) -> FrontMatter:
        """The YAML with which its first cell starts, as in Quarto."""
        has_text = self.cells and self.cells[0].kind != "code"
        return read_front_matter(f"{self.cells[0].source}\n" if has_text else "", allow_bare=False)
