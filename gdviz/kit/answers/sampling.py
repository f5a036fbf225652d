"""A formula's values at points of every scale, with how far rounding may have moved each."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gdviz.kit.formulas.graph import Graph
from gdviz.kit.formulas.operations import computation
from gdviz.kit.text.values import Array

#: There are this many points near zero, as many of all sizes, and as many near the constants.
SAMPLES = 170
#: A generous bound on the error of one operation: relative, and where it underflows.
ROUNDING, UNDERFLOW = 1e-14, 1e-300
PERIODIC = ["sin", "cos", "tan", "sec", "csc", "cot"]
#: From whole numbers, a whole result of these is exact. That matters to (−1)ⁿ and to ceil(n/2).
EXACT = ["+", "-", "*", "/", "^", "negate"]


@dataclass
class Sample:
    """Values and their `noise`, which is infinite where floats cannot tell what the value is."""

    values: Array
    noise: Array


def scattered(count: int, draw: int) -> Array:
    """Return numbers between 0 and 1, which are unrelated to those of another `draw`."""
    # Multiples of an irrational number spread evenly, and hit no simple fraction.
    turns = np.arange(1.0, count + 1) ** 2 * math.sqrt(draw + 2.137)
    return turns - np.floor(turns)


def sample_points(axes: int, constants: list[float]) -> list[Array]:
    """Return each variable's values. A formula may begin or bend near any of its `constants`."""
    points = []
    for axis in range(axes):
        a, b, c = [scattered(SAMPLES, 3 * axis + draw) for draw in range(3)]
        signs = np.sign(c - 0.5)
        centres = np.array([constants[int(share * len(constants))] for share in b.tolist()])
        near_constants = signs * centres * (1 + 2 * (2 * a - 1) ** 5)
        points.append(
            np.concatenate([10 * (2 * a - 1) ** 3, signs * 10 ** (12 * b - 6), near_constants])
        )
    return points


def sample(graph: Graph, root: int, variables: list[str], points: list[Array]) -> Sample:
    """Evaluate a formula, and carry each operation's rounding error through those that follow."""
    samples: dict[int, Sample] = {}
    lost = np.zeros(len(points[0])) > 0
    for place in graph.needed([root]):
        node = graph.nodes[place]
        noise = np.zeros(len(lost))
        if not node.operands:
            values = (
                points[variables.index(node.symbol)] if node.value is None else noise + node.value
            )
            samples[place] = Sample(
                values, np.where(_is_whole(values), 0.0, ROUNDING * np.abs(values))
            )
            continue
        compute = computation(node.symbol, graph.nodes[node.operands[-1]].value)
        operands = [samples[operand].values for operand in node.operands]
        values = compute(*operands)
        exact = _is_whole(values) & (node.symbol in EXACT)
        for side, operand in enumerate(node.operands):
            blur = samples[operand].noise
            exact = exact & (blur == 0)
            before, after = operands[:side], operands[side + 1 :]
            change = np.abs(compute(*before, operands[side] + blur, *after) - values)
            noise = noise + np.where(np.isnan(change), 0.0, change)
            # One nudge proves nothing where the error spans a pole, a domain's edge or a period.
            at_edge = np.isinf(compute(*before, 0 * blur, *after)) | np.isnan(values)
            lost = lost | (at_edge & (blur > np.abs(operands[side])))
            if node.symbol in PERIODIC:
                lost = lost | (blur > 1e-3)
        lost = lost | np.isinf(values)
        noise = noise + np.where(exact, 0.0, ROUNDING * np.abs(values))
        # A zero from a power may be an underflow.
        noise = noise + np.where(exact & (node.symbol != "^"), 0.0, UNDERFLOW)
        samples[place] = Sample(values, noise)
    return Sample(samples[root].values, np.where(lost, math.inf, samples[root].noise))


def _is_whole(values: Array) -> NDArray[np.bool_]:
    return np.asarray((values == np.floor(values)) & (np.abs(values) < 1e15))
