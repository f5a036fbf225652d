"""A formula's values at points of every scale, with how far rounding may have moved each."""

import math
from dataclasses import dataclass

import numpy as np

from gdviz.kit.formulas.graph import Graph
from gdviz.kit.formulas.operations import computation
from gdviz.kit.text.values import Array

#: There are this many points near zero, as many of all sizes, and as many near the constants.
SAMPLES = 170
#: A generous bound on the error of one operation: relative, and where it underflows.
ROUNDING, UNDERFLOW = 1e-14, 1e-300
PERIODIC = ["sin", "cos", "tan", "sec", "csc", "cot"]


@dataclass
class Sample:
    """Values and their `noise`, which is infinite where floats cannot tell what the value is."""

    values: Array
    noise: Array


def sample_points(axes: int, constants: list[float]) -> list[Array]:
    """Return each variable's values. A formula may begin or bend near any of its `constants`."""
    counts = np.arange(1.0, SAMPLES + 1)
    points = []
    for axis in range(axes):
        # Multiples of an irrational number spread evenly, and hit no simple fraction.
        turns = [counts**2 * math.sqrt(3 * axis + draw + 2.137) for draw in range(3)]
        a, b, c = [turn - np.floor(turn) for turn in turns]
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
                points[variables.index(node.name)] if node.value is None else noise + node.value
            )
            samples[place] = Sample(values, ROUNDING * np.abs(values))
            continue
        compute = computation(node.name, graph.nodes[node.operands[-1]].value)
        operands = [samples[operand].values for operand in node.operands]
        values = compute(*operands)
        for side, operand in enumerate(node.operands):
            blur = samples[operand].noise
            before, after = operands[:side], operands[side + 1 :]
            change = np.abs(compute(*before, operands[side] + blur, *after) - values)
            noise = noise + np.where(np.isnan(change), 0.0, change)
            # One nudge proves nothing where the error spans a pole, a domain's edge or a period.
            at_edge = np.isinf(compute(*before, 0 * blur, *after)) | np.isnan(values)
            lost = lost | (at_edge & (blur > np.abs(operands[side])))
            if node.name in PERIODIC:
                lost = lost | (blur > 1e-3)
        lost = lost | np.isinf(values)
        samples[place] = Sample(values, noise + ROUNDING * np.abs(values) + UNDERFLOW)
    return Sample(samples[root].values, np.where(lost, math.inf, samples[root].noise))
