"""Whether a typed formula is the key's: exactly, once any rounded decimals are restored."""

import math

import numpy as np

from gdviz.kit.answers.decimals import decimals_in, unround
from gdviz.kit.answers.keys import DEFAULT_TOLERANCE, MEETS, MISSES, PARTIAL, Part
from gdviz.kit.answers.sampling import Sample, sample, sample_points
from gdviz.kit.formulas import Formula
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

    def values(self, points: list[Array]) -> Array:
        """Return its values alone, which is quicker than `sample`."""
        graph, root = self._read()
        return np.asarray(Formula(graph, root, self.variables, "", "").evaluate(points))

    def sample(self, points: list[Array]) -> Sample:
        """Return its values and their noise."""
        graph, root = self._read()
        return sample(graph, root, self.variables, points)

    def _read(self) -> tuple[Graph, int]:
        graph = Graph()
        return graph, Parser(self.scanner, graph).read()


def compare_formulas(given: Formula, part: Part) -> str:
    """Say how `given`, whose variables include the key's, stands to a part that is a formula."""
    tolerance = part.get("tolerance", 0 if "within" in part else DEFAULT_TOLERANCE)
    with np.errstate(all="ignore"):
        verdicts = [_compare(given, part, 0, (0.0, 0.0))]
        for shares in SHARES if tolerance else []:
            if MEETS not in verdicts:
                verdicts.append(_compare(given, part, tolerance, shares))
    return MEETS if MEETS in verdicts else PARTIAL if PARTIAL in verdicts else MISSES


def _compare(given: Formula, part: Part, tolerance: float, shares: tuple[float, float]) -> str:
    mine, theirs = [Side(text, given.variables) for text in [given.text, part["formula"]]]
    learners = mine.decimals if shares[0] else []
    authors = [each for each in theirs.decimals if shares[1] and not each.is_round()]
    decimals = learners + authors
    if (shares[0] and not learners) or (shares[1] and not authors) or len(decimals) > MOST_DECIMALS:
        return MISSES
    constants = [1.0, *mine.constants(), *theirs.constants()]
    points = sample_points(max(1, len(given.variables)), constants)
    slack = np.zeros(len(points[0])) + part.get("within", 0)
    if decimals:
        leeways = [each.leeway(tolerance, shares[0]) for each in learners]
        leeways += [each.leeway(tolerance, shares[1]) for each in authors]
        noise = mine.sample(points).noise + theirs.sample(points).noise
        sway = unround(
            decimals, leeways, lambda: mine.values(points) - theirs.values(points), noise
        )
        slack = slack + UNEXPLAINED * sway
    else:
        slack = slack + part.get("tolerance", 0) * np.abs(theirs.values(points))
    return _verdict(mine.sample(points), theirs.sample(points), slack)


def _verdict(given: Sample, wanted: Sample, slack: Array) -> str:
    asked = np.isfinite(wanted.values) & ~np.isinf(wanted.noise) & ~np.isinf(given.noise)
    answered = asked & np.isfinite(given.values)
    agrees = np.abs(given.values - wanted.values) <= slack + given.noise + wanted.noise
    # Noise excuses a point, so enough of them must have little of it.
    telling = answered & (given.noise <= 1e-6 * np.maximum(1, np.abs(wanted.values)))
    if np.sum(telling) < max(FEWEST_SAMPLES, 0.4 * np.sum(answered)) or np.any(answered & ~agrees):
        return MISSES
    return PARTIAL if np.any(asked & ~answered) else MEETS
