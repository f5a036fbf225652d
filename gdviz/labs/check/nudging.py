"""Nudging the last digit of all of Python's arithmetic, by having it round another way."""

import ctypes
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

_TO_NEAREST = 0
#: Up, down and towards zero, as <fenv.h> numbers them: on x86, on Arm, and on Windows.
_OTHERS = (0x800, 0x400, 0xC00, 0x400000, 0x800000, 0xC00000, 0x200, 0x100, 0x300)


@cache
def other_roundings() -> list[int]:
    """Return the other ways of rounding that this machine knows."""
    with rounding() as set_rounding:
        return [way for way in _OTHERS if set_rounding(way) == 0]


@contextmanager
def rounding() -> Iterator[Callable[[int], int]]:
    """Give C's `fesetround`, whose effect ends with the block."""
    fesetround = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).fesetround
    try:
        yield fesetround
    finally:
        fesetround(_TO_NEAREST)
