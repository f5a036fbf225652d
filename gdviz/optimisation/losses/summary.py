"""A few weighted examples that stand for many, so that maps and loss curves are quick to draw."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from gdviz.kit.text.values import Array

# Losses are computed in blocks of about this many terms, to bound the memory.
BLOCK_TERMS = 32768


@dataclass
class Summary:
    """Weighted examples. `scatter` is the mean square of what they leave out of y.

    `probes` has an example from some of the bins for its x, and those bins' centres for its y.
    """

    x: Array
    y: Array
    weights: Array
    scatter: float
    probes: "Summary | None" = None

    def mean(self, values: Sequence[Array], losses: Callable[..., Array]) -> Array:
        """Average `losses(parameters, x, y)` over the examples, at many points.

        `values` has one array for each parameter. `losses` gets them as columns, and broadcasts.
        """
        count = max(1, BLOCK_TERMS // len(self.x))
        means = []
        with np.errstate(all="ignore"):
            for first in range(0, len(values[0]), count):
                block = [np.asarray(column)[first : first + count][:, None] for column in values]
                means.append(losses(block, self.x, self.y) @ self.weights)
        return np.concatenate(means)

    def fingerprint(self) -> str:
        """Return text that only equal summaries share."""
        numbers = [self.scatter, *self.x.tolist(), *self.y.tolist(), *self.weights.tolist()]
        return " ".join([repr(float(value)) for value in numbers])


def some_of(x: Array, y: Array, most: int) -> Summary:
    """Return the examples or, if there are more than `most`, that many from all through them."""
    if len(x) > most:
        # Steps of the golden ratio never fall in with a rhythm of the data.
        rows: Any = np.int64(np.arange(most) * 0.6180339887498949 % 1 * len(x))
        x, y = x[rows], y[rows]
    return Summary(x, y, np.full(len(x), 1 / len(x)), 0.0)


def summarise(x: Array, y: Array, bins: int, classes: bool) -> Summary:
    """Replace the examples in each bin of x by two, unless there are too few to be worth it.

    The two keep the bin's mean and variance of x and lie on its regression line, so the squared
    error of a straight line is unchanged, and any smooth loss very nearly. With `classes`, y is 0
    or 1 and each class has its own bins.
    """
    size = len(x)
    if size <= 12 * bins:
        return some_of(x, y, size)
    # Bins widen away from the bulk of the data, so that an outlier cannot take them all.
    sample = np.sort(x[np.arange(1001) * (size - 1) // 1000])
    middle, bulk = sample[500], sample[950] - sample[50] or 1.0
    offsets = x - middle
    squashed = offsets / (np.abs(offsets) + bulk)
    low = np.min(squashed)
    places = (squashed - low) * ((bins - 0.001) / (np.max(squashed) - low or 1.0))
    index: Any = np.int64(places + bins * y if classes else places)
    counts = np.bincount(index)
    used = counts > 0

    def means(values: Array) -> Array:
        averages: Array = np.bincount(index, values)[used] / counts[used]
        return averages

    weights = counts[used] / size
    centre, height = means(offsets), means(y)
    spread = np.sqrt(np.maximum(means(offsets * offsets) - centre * centre, 0))
    tilt, scatter = 0 * spread, 0.0
    if not classes:
        # Measured from each bin's own mean, or a large y would swamp its small scatter.
        rises = y - (np.bincount(index, y) / np.maximum(counts, 1))[index]
        tilt = means(offsets * rises) / np.where(spread > 1e-7 * np.abs(centre), spread, np.inf)
        scatter = max(0.0, float(weights @ (means(rises * rises) - tilt * tilt)))
    return Summary(
        np.concatenate([centre - spread, centre + spread]) + middle,
        np.concatenate([height - tilt, height + tilt]),
        np.concatenate([weights, weights]) / 2,
        scatter,
        Summary((centre - spread + middle)[::4], (centre + middle)[::4], 4 * weights[::4], 0.0),
    )
