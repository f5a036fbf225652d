"""`gd.logistic`: the mean log loss of a linear classifier."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import number
from gdviz.kit.text.values import Array, entries
from gdviz.optimisation.losses.data import check_lengths, column_of, gap_at, named_columns, numeric
from gdviz.optimisation.losses.summary import Summary, summarise
from gdviz.optimisation.objective import coordinates_in
from gdviz.optimisation.vectors import Point

BINS = 32
# Up to this many rows, a loop is quicker than making arrays.
FEW_ROWS = 24


class Logistic:
    """The mean of −log(probability of the true class), where P(second class) = σ(w·x + b).

    `y` is 0 for `classes[0]` and 1 for `classes[1]`. The parameters are the weights, then the bias.
    """

    def __init__(self, features: list[Array], y: Array, classes: list[str]) -> None:
        self.features = features
        self.x = features[0] if len(features) == 1 else np.column_stack(features)
        self.y = y
        self.classes = classes
        self.size = len(y)
        numbered = ["w" + str(j + 1) for j in range(len(features))]
        self.variables = ["w", "b"] if len(features) == 1 else [*numbered, "b"]
        self._summary: Summary | None = None

    @property
    def _key_(self) -> str | None:
        """Text that equal losses share."""
        return "logistic " + self._summarised().fingerprint() if self.x.ndim == 1 else None

    def __call__(self, parameters: Point) -> float:
        with np.errstate(all="ignore"):
            scores = _scores(coordinates_in(parameters, self.variables), self.features)
            return float(np.mean(_log_losses(scores, self.y)))

    def predict(self, parameters: Point, x: Any) -> Any:
        """Return the probability of the second class, for one example or many."""
        x = np.asarray(x)
        features = [x] if self.x.ndim == 1 else list(x.T)
        with np.errstate(all="ignore"):
            return _sigmoid(_scores(coordinates_in(parameters, self.variables), features))

    def gradient(self, parameters: Point, rows: Any = None) -> Array:
        """Return the mean of (probability − y)·(x, 1), over all the examples or those in `rows`."""
        if rows is not None and len(rows) <= FEW_ROWS and len(self.features) == 1:
            return self._gradient_of_few(parameters, rows)
        values = coordinates_in(parameters, self.variables)
        features, y = self.features, self.y
        if rows is not None:
            rows = np.asarray(rows)
            features, y = [feature[rows] for feature in features], y[rows]
        with np.errstate(all="ignore"):
            errors = _sigmoid(_scores(values, features)) - y
            totals = [*[errors @ feature for feature in features], np.sum(errors)]
        return np.array([total / len(y) for total in totals])

    def hessian(self, parameters: Point) -> Array:
        """Return the second derivatives."""
        with np.errstate(all="ignore"):
            # The square root of p(1 − p), in a form that keeps its digits when p is near 0 or 1.
            scores = _scores(coordinates_in(parameters, self.variables), self.features)
            roots = 0.5 / np.cosh(scores / 2)
            scaled = [*[roots * feature for feature in self.features], roots]
            return np.array([[row @ column / self.size for column in scaled] for row in scaled])

    def evaluate(self, values: Sequence[Array]) -> Array:
        """Return the loss at many points. Large data with one feature are summarised first."""
        if self.x.ndim > 1:
            return np.array([self(parameters) for parameters in zip(*values)])
        return self._summarised().mean(values, lambda at, x, y: _log_losses(_scores(at, [x]), y))

    def no_minimum(self, parameters: Point) -> str:
        """Say so if the classes are separated, for then there is no minimum."""
        if self.x.ndim > 1:
            separated = np.all(_scores(entries(parameters), self.features) * (2 * self.y - 1) > 0)
        else:  # Where even the summary's classes overlap, large data need not be read.
            summary = self._summarised()
            separated = _apart(summary.x, summary.y) and _apart(self.x, self.y)
        if not separated:
            return ""
        return say(
            "The classes are perfectly separated, so there is no minimum: larger weights always "
            "lower the loss, and they grow without end."
        )

    def axis_titles(self) -> list[str]:
        """Return what to call the input and the output, or nothing if there are several inputs."""
        title = say("Probability of class {label}", label=self.classes[1])
        return ["x", title] if self.x.ndim == 1 else []

    def _gradient_of_few(self, parameters: Point, rows: Any) -> Array:
        """The same for one feature, without arrays: small batches come by the million."""
        w, b = float(parameters[0]), float(parameters[1])
        along_w, along_b, count = 0.0, 0.0, len(rows)
        for row in rows:
            x, y = float(self.x[row]), float(self.y[row])
            score = w * x + b
            error = (0.0 if score < -700 else 1 / (1 + math.exp(-score))) - y
            along_w += error * x
            along_b += error
        return np.array([along_w / count, along_b / count])

    def _summarised(self) -> Summary:
        if self._summary is None:
            self._summary = summarise(self.x, self.y, BINS, True)
        return self._summary


def _scores(values: list[Any], features: list[Any]) -> Any:
    """Return w·x + b."""
    scores = values[-1]
    for weight, feature in zip(values, features):
        scores = scores + weight * feature
    return scores


def _sigmoid(scores: Any) -> Any:
    return 1 / (1 + np.exp(-scores))


def _log_losses(scores: Array, y: Array) -> Array:
    return np.logaddexp(0, scores * (1 - 2 * y))


def _apart(x: Array, y: Array) -> Any:
    """Whether one threshold on x has each class to one side."""
    first, second = x[y == 0], x[y == 1]
    apart = np.max(first) <= np.min(second) or np.max(second) <= np.min(first)
    return apart and np.min(x) < np.max(x)


def logistic(x: Any, y: Any) -> Logistic:
    """Return the mean log loss of logistic regression on the examples (x, y).

    x is one feature, a matrix with a row for each example, or a dict of columns. y holds any two
    labels: `loss.classes` has them in sorted order, and the model gives the probability of the
    second. Its parameters are `w` or `w1`, `w2`, … for the features, and then the bias `b`.

        loss = gd.logistic([1, 2, 3, 4], ["fail", "pass", "fail", "pass"])
        loss.predict(gd.minimize(loss, (0, 0), gd.newton()).x, 2.5)
    """
    labels, classes = _two_classes(y)
    if isinstance(x, dict):
        return Logistic(list(named_columns(x, len(labels)).values()), labels, classes)
    matrix = numeric("x", x)
    check_lengths(len(matrix), len(labels))
    features = [matrix] if matrix.ndim == 1 else [column.copy() for column in matrix.T]
    return Logistic(features, labels, classes)


def _two_classes(y: Any) -> tuple[Array, list[str]]:
    """Return the labels as 0 and 1, and their names."""
    if not isinstance(y, np.ndarray):
        y = [] if y is None or isinstance(y, (str, int, float)) else list(y)
    if len(y) > 0 and isinstance(y[0], str):
        for index, label in enumerate(y):
            if not (isinstance(label, str) and label):
                raise ValueError(gap_at("y", y, index, True))
        names = sorted(_distinct([str(label) for label in y]))
        if len(names) == 2:
            return np.array([label == names[1] for label in y]) * 1.0, names
    else:
        values = column_of("y", y)
        low, high = np.min(values), np.max(values)
        if low < high:
            second = (values - low) / (high - low)
            if second @ (1 - second) == 0:
                return second, [number(low), number(high)]
        names = [number(value) for value in sorted(_distinct(values.tolist()))[:5]]
    found = ", ".join([*names[:4], "…"] if len(names) > 4 else names)
    raise ValueError(
        say("y must hold exactly two classes, such as 0 and 1, but it holds {found}.", found=found)
    )


def _distinct(labels: list[Any]) -> list[Any]:
    return list({label: True for label in labels}.keys())  # noqa: C420 (the subset has no sets)
