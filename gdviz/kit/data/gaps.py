"""Where a table's gaps were. A column is a plain array, which carries no row numbers."""

#: By the length of a table's columns, then by an index into them: the row that a person sees.
_ROWS: dict[int, dict[int, int]] = {}


def note_gaps(length: int, rows: dict[int, int]) -> None:
    """Record the rows of a table that has just been read in which a column has its first gap."""
    _ROWS[length] = rows


def row_of_gap(length: int, index: int) -> int | None:
    """Return the row, in its file or box, of a column's first gap, if it came from a table."""
    return _ROWS.get(length, {}).get(index)
