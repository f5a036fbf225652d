"""What may lie behind a difference between two Pythons, since Python does not define it."""

import dis
from types import CodeType

from gdviz.labs.copies.functions import all_names, nested

#: By the names and instructions that suggest each.
_REMEDIES = {
    ("set", "frozenset", "BUILD_SET"): "use `sorted` on a set, whose order varies by machine",
    ("hash",): "use `hashlib` in place of `hash`, which varies by machine",
    ("argsort", "argpartition"): 'use `argsort(kind="stable")`, or ties vary by machine',
    ("eig", "eigh", "svd"): (
        "fix the sign of each eigenvector or singular vector, which varies by machine, "
        "as in `V * np.where(V[0] < 0, -1, 1)`"
    ),
    ("perf_counter", "process_time", "timeit"): "count steps in place of timing them",
}


def remedies(codes: list[CodeType]) -> str:
    """Say how to make definite each thing of that kind that this code uses."""
    used = {name for code in codes for name in all_names(code)}
    used |= {step.opname for code in codes for at in nested(code) for step in dis.Bytecode(at)}
    return ", or ".join(remedy for signs, remedy in _REMEDIES.items() if used.intersection(signs))
