"""The settings that libraries keep for a whole process, which every run of a lab starts from."""

import decimal
import pickle
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from typing import Any

import numpy as np

from gdviz.labs.copies.frozen import Frozen


class Habits:
    """How NumPy prints, `decimal` rounds and Matplotlib draws, and how deep calls may go."""

    def __init__(self) -> None:
        self._printing = Frozen[Any](np.get_printoptions())
        self._decimals = decimal.getcontext().copy()
        self._decimals.clear_flags()
        self._depth = sys.getrecursionlimit()
        # As bytes, since they cannot be read where there is no Matplotlib.
        self._drawing = b""
        if matplotlib := sys.modules.get("matplotlib"):
            settings, usual = matplotlib.rcParams, matplotlib.rcParamsDefault
            names = [name for name in settings if name != "backend"]
            self._drawing = pickle.dumps({n: settings[n] for n in names if settings[n] != usual[n]})

    @contextmanager
    def kept(self) -> Iterator[None]:
        """Inside, they are in force. What changes there ends with the block."""
        printing, known = self._printing.copy()[0], np.get_printoptions()
        with ExitStack() as stack:
            stack.enter_context(np.printoptions(**{n: printing[n] for n in known if n in printing}))
            stack.enter_context(decimal.localcontext(self._decimals))
            stack.callback(sys.setrecursionlimit, sys.getrecursionlimit())
            sys.setrecursionlimit(self._depth)
            if self._drawing and find_spec("matplotlib"):
                import matplotlib

                stack.enter_context(matplotlib.rc_context(pickle.loads(self._drawing)))
            yield
