"""Methods that scale each coordinate's step by its past gradients. α is the rate, g = ∇f(x)."""

import numpy as np

from gdviz.optimisation.methods.meter import Meter
from gdviz.optimisation.methods.method import Fraction, NotNegative, Updates, method
from gdviz.optimisation.vectors import Point


@method(name="AdaGrad")
def adagrad(f: Meter, x: Point, rate: float, epsilon: NotNegative = 1e-6) -> Updates:
    """Divide by all the gradients so far: s ← s + g², then x ← x − αg/√(s + ε)."""
    squares = 0 * x
    while True:
        g = f.gradient(x)
        squares = squares + g * g
        x = x - rate * g / np.sqrt(squares + epsilon)
        yield x


@method(name="RMSProp")
def rmsprop(
    f: Meter, x: Point, rate: float, beta: Fraction = 0.9, epsilon: NotNegative = 1e-6
) -> Updates:
    """Divide by the recent gradients: s ← βs + (1 − β)g², then x ← x − αg/√(s + ε)."""
    squares = 0 * x
    while True:
        g = f.gradient(x)
        squares = beta * squares + (1 - beta) * g * g
        x = x - rate * g / np.sqrt(squares + epsilon)
        yield x


@method(name="Adam")
def adam(
    f: Meter,
    x: Point,
    rate: float,
    beta1: Fraction = 0.9,
    beta2: Fraction = 0.999,
    epsilon: NotNegative = 1e-8,
) -> Updates:
    """Momentum and RMSProp together, corrected for starting from zero (Kingma and Ba).

    m ← β₁m + (1 − β₁)g and s ← β₂s + (1 − β₂)g². At update k,
    x ← x − αm̂/(√ŝ + ε), where m̂ = m/(1 − β₁ᵏ) and ŝ = s/(1 − β₂ᵏ).
    """
    mean, squares, k = 0 * x, 0 * x, 0
    while True:
        k += 1
        g = f.gradient(x)
        mean = beta1 * mean + (1 - beta1) * g
        squares = beta2 * squares + (1 - beta2) * g * g
        x = x - rate * (mean / (1 - beta1**k)) / (np.sqrt(squares / (1 - beta2**k)) + epsilon)
        yield x
