"""`gd.random`: seeded random numbers that are the same at build time and in the browser.

The number at place i of block b is the fractional part of s[i]·A + t[i]·B + C. The whole numbers
s[i] and t[i] hash the place, and the 32-bit fractions A, B and C hash the seed and the block. So a
block costs three array operations, each of them exact in float64.
"""

import math
from typing import Any

import numpy as np

from gdviz.kit.text.arguments import as_number, check_not_negative, check_whole, require
from gdviz.kit.text.labels import say
from gdviz.kit.text.values import Array, entries, is_vector

WORD = 2**32
BLOCK = 2048
MOST_NUMBERS = 10_000_000


def _times(word: Any, factor: int) -> Any:
    """Multiply modulo 2³², in halves so that no product passes 2⁵³."""
    return (word * (factor % 65536) + word * (factor // 65536) % 65536 * 65536) % WORD


def _hash(word: Any) -> Any:
    """Scramble 32-bit words, with MurmurHash3's finaliser."""
    word = _times(word ^ (word >> 16), 0x85EBCA6B)
    word = _times(word ^ (word >> 13), 0xC2B2AE35)
    return word ^ (word >> 16)


class Random:
    """A stream of random numbers. Drawing them singly or together gives the same values."""

    def __init__(self, seed: int) -> None:
        check_whole("seed", seed, 0, WORD - 1)
        self._key = _hash((int(seed) + 0x9E3779B9) % WORD)
        places = np.arange(BLOCK) + 1
        s, t = _hash(places) >> 13, _hash(places + BLOCK) >> 13
        self._table = np.column_stack([s, t, np.ones(BLOCK)])
        self._blocks = 0
        self._block: Array = np.zeros(0)
        self._used = 0

    def uniform(self, low: float = 0.0, high: float = 1.0, size: int | None = None) -> Any:
        """Return a number from [low, high), or an array of `size` of them."""
        width = as_number(high) - as_number(low)
        require(0 <= width < math.inf, "high", high, say("a number no less than low"))
        values = low + width * self._fractions(_count(size))
        return float(values[0]) if size is None else values

    def normal(self, loc: float = 0.0, scale: float = 1.0, size: int | None = None) -> Any:
        """Return a number with mean `loc` and standard deviation `scale`, or `size` of them."""
        check_not_negative("scale", scale)
        pairs = self._fractions(2 * _count(size))
        # Box and Muller's transform.
        radii = np.sqrt(-2 * np.log(1 - pairs[::2]))
        values = loc + scale * radii * np.cos(2 * math.pi * pairs[1::2])
        return float(values[0]) if size is None else values

    def integers(self, low: int, high: int | None = None, size: int | None = None) -> Any:
        """Return a whole number from [low, high), or `size` of them. `integers(n)` is from 0."""
        if high is None:
            low, high = 0, low
        check_whole("low", low, -WORD, WORD)
        check_whole("high", high, low + 1, low + WORD)
        values: Any = np.int64((high - low) * self._fractions(_count(size))) + int(low)
        return int(values[0]) if size is None else values

    def choice(self, values: Any, size: int | None = None) -> Any:
        """Return one of `values`, or `size` of them with replacement. Numbers come as an array."""
        options = entries(values) if is_vector(values) else []
        if len(options) == 0:
            raise ValueError("choice needs a list or an array with something in it")
        places = self.integers(len(options), size=_count(size)).tolist()
        chosen = [options[place] for place in places]
        if size is None:
            return chosen[0]
        return chosen if isinstance(options[0], str) else np.array(chosen)

    def _fractions(self, count: int) -> Array:
        pieces = [np.zeros(0)]
        while count > 0:
            if self._used == len(self._block):
                self._next_block()
            whole = self._used == 0 and count >= BLOCK
            piece = self._block if whole else self._block[self._used : self._used + count]
            pieces.append(piece)
            self._used += len(piece)
            count -= len(piece)
        return np.concatenate(pieces)

    def _next_block(self) -> None:
        words = [_hash(_hash(3 * self._blocks + j) ^ self._key) for j in (1, 2, 3)]
        mixed = self._table @ (np.array(words) / WORD)
        self._block = mixed - np.floor(mixed)
        self._blocks += 1
        self._used = 0


def _count(size: int | None) -> int:
    if size is None:
        return 1
    check_whole("size", size, 0, MOST_NUMBERS)
    return int(size)


def random(seed: int = 0) -> Random:
    """Return a generator with `uniform`, `normal`, `integers` and `choice`, like NumPy's."""
    return Random(seed)
