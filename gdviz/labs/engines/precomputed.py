"""Every state of the lab, worked out at build time with whatever libraries it likes."""

import json
import math
import zlib
from collections.abc import Iterable

from gdviz.labs.engines.engine import TEX, Candidate, Declined, Plan
from gdviz.labs.engines.grid import MOST_STATES, Grid
from gdviz.labs.engines.lookup import finder
from gdviz.labs.engines.sharing import files_of
from gdviz.labs.experiment import Reply, Request
from gdviz.labs.track import FEWEST_POSITIONS, MOST_POSITIONS
from gdviz.widgets.page import current_page

#: Compressed, for all of a lab's states.
MOST_BYTES = 50_000_000
#: Sliders without a step get fewer positions where more would pass this much work, a minute's.
COMFORTABLE_WORK = 300_000_000
#: The size is estimated each time that the states so far reach one of these counts.
SAMPLES = (4, 8, 16, 32, 64)

_FEWER = "give its sliders a larger `step` or a shorter range, or use choices, for fewer states"


def plan(lab: Candidate) -> Plan:
    """Compute the states and store them."""
    grid = _finest(lab)
    again = Request(settings=lab.panel.sent({}), held=None, csv=False)
    if lab.frozen.obstacle and lab.live(again).get("html") != lab.opening:
        raise Declined(
            "each run changes something that cannot be copied, so one setting has many answers",
            remedy="open the file or start the generator inside the lab",
        )
    find = finder(grid.dials())
    # Spread evenly from the first, so that any number of them is a fair sample.
    states = sorted(enumerate(grid.states()), key=lambda pair: f"{pair[0]:016b}"[::-1])
    requests = [Request(settings=each, held=None, csv=True) for _, each in states]
    answers = current_page().builder.map(lab.live, requests, f"computing the lab {lab.live.name}")
    replies: dict[int, Reply] = {}
    half = 0
    for request, reply in zip(requests, answers):
        reply = {name: value for name, value in reply.items() if value or name == "understood"}
        replies[find(request["settings"])["number"]] = reply
        if (done := len(replies)) in SAMPLES:
            # The first half has paid for what is shared, so only the second tells a state's cost.
            size = _size(files_of(replies)[0])
            if half:
                _refuse_past_limit(size + (size - half) / (done / 2) * (len(requests) - done))
            half = size
    files, firsts = files_of(replies)
    _refuse_past_limit(_size(files))
    parts = [current_page().add_part(file) for file in files]
    shows_tex = any(TEX in reply.get("html", "") for reply in replies.values())
    data = {"parts": parts, "firsts": firsts}
    return Plan(
        engine="precomputed", data=data, parts=parts, positions=grid.positions, shows_tex=shows_tex
    )


def _finest(lab: Candidate) -> Grid:
    """Return the grid with the most positions that the limits allow."""
    coarsest = Grid(lab.panel, FEWEST_POSITIONS)
    if coarsest.endless:
        raise Declined(
            f"{coarsest.endless[0]} is typed or dragged, so its states cannot be listed",
            remedy=f"use sliders or choices for {', '.join(coarsest.endless)}, for fewer states",
        )
    if (count := coarsest.count()) > MOST_STATES:
        states = f"{count:,}" if count < math.inf else "too many"
        cause = f"its controls have {states} states, and the limit is {MOST_STATES:,}"
        raise Declined(cause, remedy=_FEWER)
    most = min(
        MOST_STATES, COMFORTABLE_WORK / lab.trials.work, MOST_BYTES / 2 / _size([lab.opening])
    )
    grids = (Grid(lab.panel, count) for count in range(MOST_POSITIONS, FEWEST_POSITIONS, -1))
    return next((grid for grid in grids if grid.count() <= most), coarsest)


def _size(files: Iterable[object]) -> int:
    return sum(len(zlib.compress(json.dumps(file).encode(), 3)) for file in files)


def _refuse_past_limit(size: float) -> None:
    if size > MOST_BYTES:
        cause = f"its states would take about {size / 1e6:,.0f} MB"
        raise Declined(f"{cause}, and the limit is {MOST_BYTES // 10**6} MB", remedy=_FEWER)
