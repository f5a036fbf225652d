"""The random numbers of `random` and `np.random`, made the same for each run of one setting."""

import random
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.random import mtrand


class Chance:
    """Python's and NumPy's own generators as they stand, where the page has seeded them.

    `unseeded` is the state that `random` had when the page began.
    """

    def __init__(self, unseeded: object) -> None:
        self._python = None if random.getstate() == unseeded else random.getstate()
        # np.random.seed discards the sequence that NumPy began with.
        is_seeded = mtrand.get_bit_generator().seed_seq is None
        self._numpy = np.random.get_state() if is_seeded else None

    @contextmanager
    def fixed(self, counts: Iterable[object]) -> Iterator[None]:
        """Inside, draw from those states, or afresh for these `counts` of buttons' presses."""
        presses = " ".join(map(str, counts))
        presses = presses if presses.strip("0 ") else ""
        module: Any = np.random.bit_generator
        before = random.getstate(), mtrand.get_bit_generator(), module.randbits
        # A generator that is made with no seed gets one here, and NumPy has no public hook.
        entropy = module.randbits = random.Random(presses).getrandbits
        random.seed(entropy(64))
        mtrand.set_bit_generator(np.random.MT19937(entropy(64)))
        if self._python and not presses:
            random.setstate(self._python)
        if self._numpy and not presses:
            np.random.set_state(self._numpy)
        try:
            yield
        finally:
            random.setstate(before[0])
            mtrand.set_bit_generator(before[1])
            module.randbits = before[2]
