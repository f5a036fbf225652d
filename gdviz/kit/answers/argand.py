"""A formula's complex values, as pairs of arrays. Logarithms, roots and powers are principal."""

import math
from collections.abc import Callable

import numpy as np

from gdviz.kit.answers.sampling import ROUNDING, UNDERFLOW, Sample
from gdviz.kit.formulas.graph import Graph
from gdviz.kit.formulas.operations import operation
from gdviz.kit.text.values import Array

#: The real and the imaginary part.
Pair = tuple[Array, Array]


def sample_complex(
    graph: Graph, root: int, variables: list[str], points: list[Array], units: list[str]
) -> Sample:
    """Return the real parts and then the imaginary ones. The variables in `units` stand for i."""
    zero = np.zeros(len(points[0]))
    values: dict[int, Pair] = {}
    noises: dict[int, Array] = {}
    lost = zero > 0
    for place in graph.needed([root]):
        node = graph.nodes[place]
        noise = zero
        if node.operands:
            operands = [values[operand] for operand in node.operands]
            value = _computed(node.symbol, operands)
            for side, operand in enumerate(node.operands):
                nudged = (operands[side][0] + noises[operand], operands[side][1])
                other = _computed(node.symbol, [*operands[:side], nudged, *operands[side + 1 :]])
                change = np.hypot(other[0] - value[0], other[1] - value[1])
                noise = noise + np.where(np.isnan(change), 0.0, change)
        elif node.symbol in units:
            value = (zero, zero + 1)
        else:
            real = points[variables.index(node.symbol)] if node.value is None else zero + node.value
            value = (real, zero)
        size = np.hypot(value[0], value[1])
        lost = lost | np.isinf(size)
        values[place], noises[place] = value, noise + ROUNDING * size + UNDERFLOW
    noise = np.where(lost, math.inf, noises[root])
    return Sample(np.concatenate(list(values[root])), np.concatenate([noise, noise]))


def _computed(name: str, operands: list[Pair]) -> Pair:
    if name in _RULES:
        return _RULES[name](operands[0], operands[-1])
    # Any other function is known on the real line only.
    real = operation(name)[0](*[operand[0] for operand in operands])
    off_line = np.where((operands[0][1] == 0) & (operands[-1][1] == 0), 0.0, math.nan)
    return real + off_line, off_line


def _times(u: Pair, v: Pair) -> Pair:
    return u[0] * v[0] - u[1] * v[1], u[0] * v[1] + u[1] * v[0]


def _over(u: Pair, v: Pair) -> Pair:
    size = np.hypot(v[0], v[1])
    real, imaginary = _times(u, (v[0] / size, -v[1] / size))
    return np.where(size == 0, math.inf, real / size), imaginary / size


def _polar(size: Array, angle: Array) -> Pair:
    """Leave no rounding error across an axis, where it would choose the side of a branch cut."""
    cosine, sine = [
        np.where(np.abs(each) < 1e-15 * np.abs(angle), 0.0, each)
        for each in [np.cos(angle), np.sin(angle)]
    ]
    return size * cosine, np.where(sine == 0, 0.0, size * sine)


def _ln(u: Pair) -> Pair:
    return np.log(np.hypot(u[0], u[1])), np.arctan2(u[1] + 0.0, u[0])  # −4 − 0i is above the cut.


def _power(u: Pair, v: Pair) -> Pair:
    angle, size = _ln(u)[1], np.hypot(u[0], u[1])
    spiral = np.where(v[1] == 0, 0.0, v[1] * np.log(size))
    return _polar(size ** v[0] * np.exp(-angle * v[1]), angle * v[0] + spiral)


def _sin(u: Pair) -> Pair:
    return np.sin(u[0]) * np.cosh(u[1]), np.cos(u[0]) * np.sinh(u[1])


def _cos(u: Pair) -> Pair:
    return np.cos(u[0]) * np.cosh(u[1]), -np.sin(u[0]) * np.sinh(u[1])


def _turned(u: Pair, quarters: int) -> Pair:
    """Multiply by i, or with −1 divide by it."""
    return -quarters * u[1], quarters * u[0]


_RULES: dict[str, Callable[[Pair, Pair], Pair]] = {
    "+": lambda u, v: (u[0] + v[0], u[1] + v[1]),
    "-": lambda u, v: (u[0] - v[0], u[1] - v[1]),
    "*": _times,
    "/": _over,
    "^": _power,
    "negate": lambda u, _: (-u[0], -u[1]),
    "abs": lambda u, _: (np.hypot(u[0], u[1]), 0 * u[1]),
    "exp": lambda u, _: _polar(np.exp(u[0]), u[1]),
    "ln": lambda u, _: _ln(u),
    "sqrt": lambda u, _: _polar(np.sqrt(np.hypot(u[0], u[1])), _ln(u)[1] / 2),
    "sin": lambda u, _: _sin(u),
    "cos": lambda u, _: _cos(u),
    "tan": lambda u, _: _over(_sin(u), _cos(u)),
    "sinh": lambda u, _: _turned(_sin(_turned(u, 1)), -1),
    "cosh": lambda u, _: _cos(_turned(u, 1)),
    "tanh": lambda u, _: _turned(_over(_sin(_turned(u, 1)), _cos(_turned(u, 1))), -1),
}
