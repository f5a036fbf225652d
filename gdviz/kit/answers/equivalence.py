"""Whether a typed formula is the key's: exactly, once any rounded decimals are restored."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from gdviz.kit.answers.decimals import decimals_in, unround
from gdviz.kit.answers.keys import DEFAULT_TOLERANCE, MEETS, MISSES, PARTIAL, Part
from gdviz.kit.answers.sampling import Sample, sample, sample_points
from gdviz.kit.formulas import Formula
from gdviz.kit.formulas.expression import expression
from gdviz.kit.formulas.graph import Graph
from gdviz.kit.formulas.parser import Parser
from gdviz.kit.formulas.scanner import Scanner
from gdviz.kit.formulas.source import Source
from gdviz.kit.text.values import Array

FEWEST_SAMPLES = 5
#: Beyond this many, decimals are taken as exact, or marking would be slow.
MOST_DECIMALS = 24
#: By what share of their last place the learner's decimals and the author's may be off. In all it
#: is under one, so 0.666 passes for 2/3, but 2.01 never does for 2, nor 1.24 for 1.23.
SHARES = [(0.99, 0.0), (0.0, 0.99), (0.49, 0.49)]
#: How much of what the decimals could change may be left over after restoring them.
UNEXPLAINED = 1e-5


#: Evaluates a graph's root, given its variables and each one's values.
Sampler = Callable[[Graph, int, list[str], list[Array]], Sample]


@dataclass
class Probe:
    """Where two formulas are compared, and what of them. `quick` may leave out the noise."""

    #: Each variable's values, given the formulas' constants.
    points_for: Callable[[list[float]], list[Array]]
    sampler: Sampler
    quick: Sampler


class Side:
    """One of the two formulas. It is read afresh each time, since its decimals move."""

    def __init__(self, text: str, variables: list[str]) -> None:
        self.variables = variables
        self.scanner = Scanner(Source(text), variables, [])
        self.decimals = decimals_in(self.scanner.tokens)

    def constants(self) -> list[float]:
        """Return the numbers that are written in it, or worked out from those alone."""
        values = [node.value for node in self._read()[0].nodes]
        return [value for value in values if value and math.isfinite(value)]

    def sampled(self, sampler: Sampler, points: list[Array]) -> Sample:
        """Return its values and their noise."""
        graph, root = self._read()
        return sampler(graph, root, self.variables, points)

    def _read(self) -> tuple[Graph, int]:
        graph = Graph()
        return graph, Parser(self.scanner, graph).read()


def values_alone(graph: Graph, root: int, variables: list[str], points: list[Array]) -> Sample:
    """Evaluate a formula without its noise, which is quicker."""
    values = np.asarray(
        Formula(expression(graph, root, variables), variables, "", "").evaluate(points)
    )
    return Sample(values, values)


def everywhere(variables: list[str]) -> Probe:
    """Return the probe of real values at points of every scale."""
    axes = max(1, len(variables))
    return Probe(lambda constants: sample_points(axes, constants), sample, values_alone)


def compare_formulas(given: Formula, part: Part, probe: Probe) -> str:
    """Say how `given`, whose variables include the key's, stands to a part that is a formula."""
    tolerance = part.get("tolerance", 0 if "within" in part else DEFAULT_TOLERANCE)
    with np.errstate(all="ignore"):
        verdicts = [_compare(given, part, probe, 0, (0.0, 0.0))]
        for shares in SHARES if tolerance else []:
            if MEETS not in verdicts:
                verdicts.append(_compare(given, part, probe, tolerance, shares))
    return MEETS if MEETS in verdicts else PARTIAL if PARTIAL in verdicts else MISSES


def _compare(
    given: Formula, part: Part, probe: Probe, tolerance: float, shares: tuple[float, float]
) -> str:
    mine, theirs = [Side(text, given.variables) for text in [given.text, part["formula"]]]
    learners = mine.decimals if shares[0] else []
    authors = [each for each in theirs.decimals if shares[1] and not each.is_round()]
    decimals = learners + authors
    if (shares[0] and not learners) or (shares[1] and not authors) or len(decimals) > MOST_DECIMALS:
        return MISSES
    points = probe.points_for([1.0, *mine.constants(), *theirs.constants()])

    def both(sampler: Sampler) -> list[Sample]:
        return [side.sampled(sampler, points) for side in [mine, theirs]]

    def gap() -> Array:
        typed, wanted = both(probe.quick)
        return typed.values - wanted.values

    typed, wanted = both(probe.sampler)
    slack = part.get("tolerance", 0) * np.abs(wanted.values)
    if decimals:
        leeways = [each.leeway(tolerance, shares[0]) for each in learners]
        leeways += [each.leeway(tolerance, shares[1]) for each in authors]
        slack = UNEXPLAINED * unround(decimals, leeways, gap, typed.noise + wanted.noise)
        typed, wanted = both(probe.sampler)
    return _verdict(typed, wanted, slack + part.get("within", 0))


def _verdict(given: Sample, wanted: Sample, slack: Array) -> str:
    asked = np.isfinite(wanted.values) & ~np.isinf(wanted.noise) & ~np.isinf(given.noise)
    answered = asked & np.isfinite(given.values)
    agrees = np.abs(given.values - wanted.values) <= slack + given.noise + wanted.noise
    # Noise excuses a point, so enough of them must have little of it.
    telling = answered & (given.noise <= 1e-6 * np.maximum(1, np.abs(wanted.values)))
    if np.sum(telling) < max(FEWEST_SAMPLES, 0.4 * np.sum(answered)) or np.any(answered & ~agrees):
        return MISSES
    return PARTIAL if np.any(asked & ~answered) else MEETS
