"""What the page calls in the browser's Python, where each lab has an interpreter to itself."""

import json
import os
import pickle
from base64 import b64decode
from pathlib import Path

from gdviz.kit.primitives import progress_listeners
from gdviz.labs.live import Live
from gdviz.labs.versions import follow
from gdviz.runtimes.reports import report

_labs: list[Live] = []


def load(packed: str) -> str:
    """Take in the lab, and the files that it reads."""
    os.environ["MPLBACKEND"] = "module://gdviz.widgets.plots.backend"
    progress_listeners[:] = [report]
    live, files, ways = pickle.loads(b64decode(packed))
    follow(ways)
    _labs[:] = [live]
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)
    return ""


def answer(request: str) -> str:
    """Reply to a request, as JSON."""
    return json.dumps(_labs[0](json.loads(request)), default=lambda values: values.tolist())
