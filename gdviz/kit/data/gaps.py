"""Where a table's gaps were. A column is a plain array, which carries no row numbers."""

from typing import Any

from gdviz.kit.text.values import entries

#: By a column's length and its first gap, then by its values: the row that a person sees.
_ROWS: dict[str, dict[str, int]] = {}


def note_gap(column: Any, index: int, row: int) -> None:
    """Record the row in which a column that has just been read has its first gap."""
    shape = _key([len(column), index])
    _ROWS[shape] = _ROWS.get(shape, {})
    _ROWS[shape][_key(column)] = row


def row_of_gap(column: Any, index: int) -> int | None:
    """Return the row, in its file or box, of a column's first gap, if that is known."""
    alike = _ROWS.get(_key([len(column), index]), {})
    rows = list(alike.values())
    # A column that was computed from a table's has its gaps, but could be from any that is alike.
    return alike.get(_key(column), rows[0] if rows and min(rows) == max(rows) else None)


def _key(values: Any) -> str:
    return "\n".join([str(value) for value in entries(values)])
