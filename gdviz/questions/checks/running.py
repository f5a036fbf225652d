"""The function in real Python: at build time, or in the browser, which calls this module."""

import io
import json
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache

import numpy as np

from gdviz.kit.answers.judging import Verdict
from gdviz.labs.chance import Chance
from gdviz.labs.copies.frozen import Copies, borrowed
from gdviz.labs.parcel import unwrap
from gdviz.questions.checks.arguments import Rows

_unwrapped = cache(unwrap)


@dataclass
class Running:
    """Judges each answer with a new copy of the function, so that one answer has one verdict."""

    judge: Copies[Callable[[Rows], Verdict]]
    chance: Chance

    def __call__(self, rows: Rows) -> Verdict:
        with (
            self.chance.fixed([]),
            redirect_stdout(io.StringIO()),
            np.errstate(all="ignore"),
            borrowed(self.judge) as judge,
        ):
            try:
                return judge(rows)
            except AttributeError:  # as for 2.5.bit_length(). The subset cannot catch it.
                return False


def answer(request: str) -> str:
    """Return the verdict on some rows, given with the packed function, as JSON."""
    packed, rows = json.loads(request)
    return json.dumps(_unwrapped(packed)(rows))
