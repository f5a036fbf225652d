"""What the page calls in the browser's Python, where each lab has an interpreter to itself."""

import json
import os

from gdviz.kit.primitives import progress_listeners
from gdviz.labs.live import Live
from gdviz.labs.parcel import unwrap
from gdviz.runtimes.reports import report

_labs: list[Live] = []


def load(packed: str) -> str:
    """Take in the lab, and the files that it reads."""
    os.environ["MPLBACKEND"] = "module://gdviz.widgets.plots.backend"
    progress_listeners[:] = [report]
    _labs[:] = [unwrap(packed)]
    return ""


def answer(request: str) -> str:
    """Reply to a request, as JSON."""
    return json.dumps(_labs[0](json.loads(request)), default=lambda values: values.tolist())
