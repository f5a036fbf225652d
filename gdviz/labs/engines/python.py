"""The lab's own source and data, in the browser's Python."""

import json
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from importlib.metadata import packages_distributions

from gdviz.labs.copies.frozen import Packed
from gdviz.labs.engines.engine import TEX, Candidate, Declined, Plan
from gdviz.labs.engines.hints import remedies
from gdviz.labs.experiment import Reply, Request
from gdviz.labs.parcel import wrap
from gdviz.runtimes.pyodide import MissingModules, Pyodide, PyodideError, parts_for
from gdviz.widgets.page import current_page
from gdviz.widgets.pythons import python_with

MOST_BYTES = 50_000_000

_GUEST = "gdviz.labs.guest"


def plan(lab: Candidate) -> Plan:
    """Pack the lab, and check it in Pyodide."""
    page, packed = current_page(), lab.frozen.packed
    if lab.withheld or packed is None:
        raise Declined(lab.withheld or lab.frozen.obstacle)
    parts = parts_to_run(packed)
    # The translator is exact, but only the check can tell what WebAssembly changes.
    lab.trials.run_costly()
    lab.trials.finish()
    if others := sorted(lab.trials.stray_files):
        raise Declined(f"its settings choose among files, such as {others[0]}")
    files = sorted(lab.trials.files)
    sent = wrap(lab.live, files)
    if (size := len(sent) * 3 // 4) > MOST_BYTES:
        raise Declined(f"its data takes {size // 10**6} MB, and the limit is {MOST_BYTES // 10**6}")

    def answer(python: Pyodide, requests: Iterable[Request]) -> Iterator[Reply]:
        python.call(f"{_GUEST}:load", sent)
        for request in requests:
            text, seconds = json.dumps(request), lab.trials.patience
            yield json.loads(python.call(f"{_GUEST}:answer", text, seconds=seconds))

    try:
        with python_with(parts) as python:
            fault = lab.trials.fault(partial(answer, python))
    except PyodideError as error:
        fault = str(error).splitlines()[0]
    if fault:
        raise Declined(fault, remedy=remedies(lab.frozen.codes))
    own = page.add_part(sent)
    data, parts = {"parts": parts, "lab": own}, [*parts, own]
    tex = lab.trials.shows(TEX)
    return Plan(engine="python", data=data, parts=parts, positions=None, shows_tex=tex, files=files)


def parts_to_run(packed: Packed) -> list[str]:
    """Return the parts of the browser's Python that some packed code needs, or decline."""
    try:
        return parts_for({*packed.libraries, "gdviz"}, current_page().python_packages)
    except MissingModules as error:
        raise _lacking(sorted({module.partition(".")[0] for module in error.modules})) from None


def _lacking(modules: list[str]) -> Declined:
    cause = f"the browser's Python cannot use {', '.join(modules)}"
    if not sys.stdlib_module_names.isdisjoint(modules):
        return Declined(cause)
    # What is imported as sklearn is installed as scikit-learn.
    installed = packages_distributions()
    names = [*current_page().python_packages, *(installed.get(at, [at])[0] for at in modules)]
    remedy = f"set `python_packages: [{', '.join(names)}]` among gdviz's options in mkdocs.yml"
    return Declined(cause, remedy=remedy)
