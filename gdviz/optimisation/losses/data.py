"""Checking the columns of data that a loss is given."""

import math
from typing import Any

import numpy as np

from gdviz.kit.data.gaps import row_of_gap
from gdviz.kit.text.labels import say
from gdviz.kit.text.values import Array, has_columns


def numeric(name: str, values: Any) -> Array:
    """Return a copy of `values` as a vector or matrix of finite numbers."""
    try:
        data: Array = np.asarray(values, dtype=float).copy()
        usable = 0 < np.ndim(data) < 3 and data.size > 0
    except (TypeError, ValueError):
        usable = False
    if not usable:
        raise ValueError(say("{name} must be a list of numbers, one for each example.", name=name))
    if not (math.isfinite(np.min(data)) and math.isfinite(np.max(data))):
        first, width = int(np.argmin(np.isfinite(data))), data.size // len(data)
        column = data if data.ndim == 1 else data[:, first % width]
        raise ValueError(gap_at(name, column, first // width, False))
    return data


def gap_at(name: str, column: Any, index: int, is_label: bool) -> str:
    """Say where a value is missing. A row is always one of a file or box, with its header."""
    row = row_of_gap(column, index)
    if row is None:
        return say(
            "Value {count} of the {all} in {name} is missing or not finite.",
            count=str(index + 1),
            all=str(len(column)),
            name=name,
        )
    if is_label:
        return say("y has no label in row {row}. Remove that row.", row=str(row))
    return say(
        "{name} has no finite number in row {row}. Remove that row.", name=name, row=str(row)
    )


def column_of(name: str, values: Any) -> Array:
    """Return a copy of `values` as a vector of finite numbers."""
    data = numeric(name, values)
    if data.ndim > 1:
        raise ValueError(say("{name} must be a single column of numbers.", name=name))
    return data


def named_columns(x: Any, size: int) -> dict[str, Array]:
    """Return a dict of columns, or else one column called x, each with `size` rows."""
    given = x if has_columns(x) and len(x) > 0 else {"x": x}
    columns = {name: column_of(name, given[name]) for name in given}
    for column in columns.values():
        check_lengths(len(column), size)
    return columns


def check_lengths(x_length: int, y_length: int) -> None:
    """Refuse inputs and outputs that do not pair up."""
    if x_length != y_length:
        raise ValueError(
            say(
                "x has {x} rows and y has {y}, but they must have the same length: one for each "
                "example.",
                x=str(x_length),
                y=str(y_length),
            )
        )
