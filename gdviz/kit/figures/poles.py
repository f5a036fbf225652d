"""The range of a function of a pair, which a pole must not be allowed to stretch."""

import math
from collections.abc import Callable

import numpy as np

from gdviz.kit.text.values import Array


def usual_range(
    f: Callable[[Array, Array], Array], us: Array, vs: Array, values: Array
) -> list[float]:
    """Return the lowest and highest of the `values` that `f` takes at points of the unit square.

    The flanks of a pole are left out. There, the extreme keeps growing as samples close in.
    """
    ordered: list[float] = np.sort(values[np.isfinite(values)]).tolist()
    ends = ordered[:1] + ordered[-1:]
    for side, sign in enumerate([-1, 1] if ordered else []):
        at = _highest(sign * values)
        u, v, peaks = us[at], vs[at], []
        for reach in (1 / 30, 1 / 200, 1 / 1500):
            steps = np.linspace(-reach, reach, 10)
            across, up = (
                np.clip(u + np.tile(steps, 10), 0, 1),
                np.clip(v + np.repeat(steps, 10), 0, 1),
            )
            near = sign * f(across, up)
            at = _highest(near)
            u, v = across[at], up[at]
            peaks.append(near[at])
        if peaks[-1] - min(peaks[0], sign * ends[side]) > (ordered[-1] - ordered[0]) / 3:
            ends[side] = ordered[round((len(ordered) - 1) * (0.5 + 0.48 * sign))]
    return ends


def _highest(values: Array) -> int:
    return int(np.argmax(np.where(np.isfinite(values), values, -math.inf)))
