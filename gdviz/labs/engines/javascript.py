"""The lab translated, which is small and starts at once."""

from base64 import b64decode
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

from gdviz.labs.engines.engine import TEX, Candidate, Declined, Plan
from gdviz.labs.experiment import Reply, Request, server
from gdviz.labs.live import only_sampling
from gdviz.labs.screen import print_in_lab, show_in_lab
from gdviz.runtimes.node import JavaScriptError
from gdviz.translate import SubsetError, evaluate_each, start_node, translate
from gdviz.widgets.natives import natives
from gdviz.widgets.output import show

STAND_INS: dict[object, Callable[..., object]] = {print: print_in_lab, show: show_in_lab}

#: A lab that opens with no more work than this takes a blink in the browser.
BLINK_WORK = 1_000_000

# As the worker does in gdviz/web/lib/lab/worker.js.
_ANSWER = """((serve) => (request) => {
  try {
    const reply = serve(request);
    return { ...reply, samples: reply.samples?.map((values) => new Float64Array(values)) };
  } catch (error) { return { fault: error.message } }
})"""


def plan(lab: Candidate) -> Plan:
    """Translate the lab and check it."""
    if lab.withheld or not lab.frozen.is_copied:
        raise Declined(lab.withheld or lab.frozen.obstacle)
    start_node()
    try:
        roots = {"serve": server(lab.frozen.copy()[0])}
        with only_sampling():
            program = translate(roots, natives(), compact=True, stand_ins=STAND_INS)
    except SubsetError as error:
        listed = [
            f"\n    {Path(filename).name}, line {line}: {source}\n        {cause}"
            for filename, line, source, cause in error.obstacles
        ]
        raise Declined(error.obstacles[0][3], "".join(listed)) from None

    replies: list[Reply] = []

    def answer(requests: Iterable[Request]) -> list[Reply]:
        serve = f"{_ANSWER}(({program}).serve)"
        for reply in evaluate_each(serve, requests, lambda: lab.trials.patience):
            samples = [np.frombuffer(b64decode(values)) for values in reply.get("samples") or ()]
            replies.append({**reply, "samples": samples})
        return replies

    try:
        fault = lab.trials.fault(answer)
    except JavaScriptError as error:
        fault = str(error).splitlines()[0]
    if fault:
        raise Declined(fault)
    is_quick = lab.trials.work < BLINK_WORK
    return Plan(
        engine="javascript",
        data={},
        parts=[],
        positions=None,
        shows_tex=lab.trials.shows(TEX),
        called=lab.trials.called(),
        repeats_opening=is_quick and _rows(replies[0].get("html", "")) == _rows(lab.opening),
    )


def _rows(html: str) -> list[str]:
    return [rest.partition("</tbody>")[0] for rest in html.split("<tbody>")[1:]]
