"""The files through which a page's process answers its supervisor and the build."""

import pickle
from pathlib import Path

from gdviz.lesson.running.jobs import Outcome


class PageFiles:
    """Where the job of this index leaves what it printed, how far it got, and its outcome."""

    def __init__(self, folder: Path, index: int) -> None:
        self.printed = folder / f"{index}.printed"
        self.log = folder / f"{index}.log"
        self.progress = folder / f"{index}.progress"
        self.outcome = folder / f"{index}.outcome"

    def printed_size(self) -> int:
        """Return the number of bytes printed so far."""
        return self.printed.stat().st_size if self.printed.exists() else 0

    def write(self, outcome: Outcome) -> None:
        """Leave the outcome, whole or not at all."""
        draft = self.outcome.with_suffix(".draft")
        draft.write_bytes(pickle.dumps(outcome))
        draft.replace(self.outcome)

    def read(self) -> Outcome:
        """Return the outcome."""
        outcome: Outcome = pickle.loads(self.outcome.read_bytes())
        return outcome
