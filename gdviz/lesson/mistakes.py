"""What an author got wrong, and where."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Mistake:
    """One thing wrong in a lesson. The message may go on to list the author's frames."""

    line: int
    message: str


class LessonError(Exception):
    """A lesson that cannot be published. Its text has `file.md:line: cause` for each mistake."""

    def __init__(self, name: str, mistakes: Iterable[Mistake]) -> None:
        super().__init__("\n".join(f"{name}:{m.line}: {m.message}" for m in sorted(mistakes)))
