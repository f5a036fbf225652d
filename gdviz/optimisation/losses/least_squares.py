"""`gd.least_squares`: the mean squared error of a model."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gdviz.kit.data.random import random
from gdviz.kit.formulas import Formula, read_formula
from gdviz.kit.formulas.names import is_name
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import number
from gdviz.kit.text.values import Array, entries, has_columns
from gdviz.optimisation.losses.data import column_of, named_columns
from gdviz.optimisation.losses.summary import Summary, some_of, summarise
from gdviz.optimisation.objective import coordinates_in
from gdviz.optimisation.vectors import Point, point

BINS = 256
#: Where the summary will not do, the examples read for each point, and for all of them together.
FEWEST_ROWS, MOST_TERMS = 2048, 100_000
#: Where the model is undefined at this many starts of all signs and sizes, the start is not why.
STARTS = 1000


class LeastSquares:
    """The mean of (y − model)² over the examples, as a function of the model's parameters."""

    def __init__(self, model: Formula, inputs: dict[str, Array], y: Array) -> None:
        self.model = model
        self.inputs = inputs
        self.x: Any = next(iter(inputs.values())) if len(inputs) == 1 else inputs
        self.y = y
        self.size = len(y)
        self.variables = [name for name in model.variables if name not in inputs]
        self._slopes = [model.partial(name) for name in self.variables]
        self._bends: list[list[Formula]] = []
        self._summary: Summary | None = None

    @property
    def _key_(self) -> str | None:
        """Text that equal losses share."""
        if len(self.inputs) > 1:
            return None
        return " ".join([self.model.text, *self.variables, self._summarised().fingerprint()])

    def __call__(self, parameters: Point) -> float:
        residuals = self.residuals(parameters)
        with np.errstate(all="ignore"):
            return float(residuals @ residuals) / self.size

    def predict(self, parameters: Point, x: Any) -> Any:
        """Return the model's value at x, which may be an array, or a dict of several inputs."""
        inputs = {name: np.asarray(values) * 1.0 for name, values in self._named(x).items()}
        return self._columns([self.model], parameters, inputs)[0]

    def residuals(self, parameters: Point, rows: Any = None) -> Array:
        """Return y − model for each example, or for those in `rows`."""
        fitted = self._columns([self.model], parameters, self._rows(rows))[0]
        residuals: Array = (self.y if rows is None else self.y[rows]) - fitted
        return residuals

    def jacobian(self, parameters: Point, rows: Any = None) -> Array:
        """Return the model's derivatives: a row for each example, a column for each parameter."""
        return np.column_stack(self._columns(self._slopes, parameters, self._rows(rows)))

    def gradient(self, parameters: Point, rows: Any = None) -> Point:
        """Return −2Jᵀr/n, over all the examples or only those in `rows`."""
        residuals = self.residuals(parameters, rows)
        with np.errstate(all="ignore"):
            pull = residuals @ self.jacobian(parameters, rows)
            return point(entries(pull * (-2 / len(residuals))))

    def hessian(self, parameters: Point) -> Point:
        """Return the exact second derivatives, including the term that Gauss–Newton drops."""
        if len(self._bends) == 0:
            self._bends = [[s.partial(name) for name in self.variables] for s in self._slopes]
        residuals, jacobian = self.residuals(parameters), self.jacobian(parameters)
        with np.errstate(all="ignore"):
            bending = [
                [residuals @ bend for bend in self._columns(row, parameters, self.inputs)]
                for row in self._bends
            ]
            matrix = (jacobian.T @ jacobian - np.array(bending)) * (2 / self.size)
        return float(matrix[0, 0]) if len(matrix) == 1 else matrix

    def evaluate(self, values: Sequence[Array]) -> Array:
        """Return the loss at many points. Large data with one input are summarised first."""
        if len(self.inputs) > 1:
            return np.array([self(parameters) for parameters in zip(*values)])

        def model(parameters: list[Array], x: Array) -> Any:
            return self._apply(self.model, parameters, self._named(x))

        def squares(parameters: list[Array], x: Array, y: Array) -> Array:
            errors: Array = y - model(parameters, x)
            return errors * errors

        summary = self._summarised()
        losses = summary.mean(values, squares) + summary.scatter
        if summary.probes is None:
            return losses

        def bends(parameters: list[Array], side: Array, centre: Array) -> Array:
            low, middle, high = [model(parameters, x) for x in (side, centre, 2 * centre - side)]
            bend: Array = (low + high) / 2 - middle
            return bend * bend

        # The summary cannot stand for the data where the model bends within a bin.
        rough = summary.probes.mean(values, bends) > 1e-4 * losses
        count = int(np.sum(rough))
        if count > 0:
            examples = some_of(self.x, self.y, max(FEWEST_ROWS, MOST_TERMS // count))
            losses[rough] = examples.mean([np.asarray(each)[rough] for each in values], squares)
        return losses

    def why_undefined(self, parameters: Point) -> str:
        """Name an example at which the model has no value or no slope, and say what would help."""
        parts = [self.model, *self._slopes]
        usable = np.isfinite(sum(self._columns(parts, parameters, self.inputs)))
        if np.all(usable):
            return ""
        chance = random(0)
        guesses = [np.sinh(chance.normal(0, 5, STARTS)) ** 3 for _ in self.variables]
        # The first example that no start can help, among a few, or else the first of all.
        rows = [row for row, fine in enumerate(usable.tolist()) if not fine]
        for row in [*rows[:20], rows[-1]]:
            inputs = self._rows(row)
            # A narrow domain, as of asin(x − b), is met only by a start beside the input.
            beside = [0, 0, *inputs.values(), *[-at for at in inputs.values()]]
            starts = [guess + chance.choice(beside, STARTS) for guess in guesses]
            values = sum([self._apply(part, starts, inputs) for part in parts])
            if not np.any(np.isfinite(values)):
                return say(
                    "The model or its slope is undefined at {example}, wherever you start. Remove "
                    "that row of the data, or change the model.",
                    example=self._example(row),
                )
        return say(
            "From this start, the model or its slope is undefined at {example}. Start somewhere "
            "else.",
            example=self._example(rows[0]),
        )

    def _example(self, row: int) -> str:
        return ", ".join([f"{name} = {number(at[row])}" for name, at in self.inputs.items()])

    def axis_titles(self) -> list[str]:
        """Return what to call the input and the output, or nothing if there are several inputs."""
        return [*self.inputs, "y"] if len(self.inputs) == 1 else []

    def _named(self, x: Any) -> dict[str, Any]:
        return {name: x[name] for name in x} if has_columns(x) else {next(iter(self.inputs)): x}

    def _summarised(self) -> Summary:
        if self._summary is None:
            self._summary = summarise(self.x, self.y, BINS, False)
        return self._summary

    def _rows(self, rows: Any) -> dict[str, Array]:
        return self.inputs if rows is None else {k: v[rows] for k, v in self.inputs.items()}

    def _columns(self, parts: list[Formula], parameters: Point, inputs: dict[str, Array]) -> Any:
        """Evaluate the model or its derivatives: each for every example, even if constant."""
        at = coordinates_in(parameters, self.variables)
        columns = [self._apply(part, at, inputs) for part in parts]
        return [it if np.ndim(it) > 0 else it + 0 * next(iter(inputs.values())) for it in columns]

    def _apply(self, part: Formula, parameters: list[Any], inputs: dict[str, Array]) -> Any:
        return part.evaluate(
            [
                inputs[name] if name in inputs else parameters[self.variables.index(name)]
                for name in part.variables
            ]
        )


def least_squares(model: str | Formula, x: Any, y: Any) -> LeastSquares:
    """Return the mean of (y − model)² over the examples (x, y), for a model such as "a*x + b".

    The model's variables other than x are its parameters. For inputs with other names, such as
    `hours`, or several, give x as a dict of columns or a pandas table.

        loss = gd.least_squares("a*x + b", [1, 2, 3], [2, 4, 5])
        loss.predict(gd.minimize(loss, {"a": 0, "b": 0}, gd.gauss_newton()).x, 10)

    `loss.residuals(p)` is y − model, and `loss.jacobian(p)` the model's derivatives.
    """
    outputs = column_of("y", y)
    inputs = named_columns(x, len(outputs))
    if isinstance(model, str):
        model = read_formula(model, None, [name for name in inputs if is_name(name)])
    if not isinstance(model, Formula):
        raise ValueError(say('model must be a formula, such as "a*x + b".'))
    loss = LeastSquares(model, inputs, outputs)
    used = [name for name in model.variables if name not in model.unused]
    count = len([name for name in used if name not in inputs])
    # With no input at all, anything but a lone constant has taken the input for a parameter.
    if count == 0 or 1 < count == len(used):
        raise ValueError(
            say(
                "The model must use {inputs} and at least one parameter to fit, as in a*x + b.",
                inputs=", ".join(list(inputs.keys())),
            )
        )
    return loss
