"""pandas frames and series, as the course's own tables."""

from typing import Any

import pandas  # type: ignore[import-untyped]

from gdviz.kit.playback.table import Table


def frame_table(frame: Any) -> Table:
    """Return a frame or a series as a table, with a gap where pandas' display options leave one."""
    if frame.ndim == 1:
        frame = frame.to_frame(name="" if frame.name is None else frame.name)
    header = [_title(tuple(frame.index.names)), *map(_title, frame.columns)]
    most = pandas.get_option("display.max_rows")
    if not most or len(frame) <= most:
        return Table(header, _rows(frame))
    half = max(1, (pandas.get_option("display.min_rows") or most) // 2)
    table = Table(header, [*_rows(frame.head(half)), ["…"] * len(header), *_rows(frame.tail(half))])
    table.every_row = lambda: _rows(frame)
    return table


def _rows(frame: Any) -> list[list[Any]]:
    return [[_title(index), *map(_cell, row)] for index, *row in frame.itertuples(name=None)]


def _title(label: object) -> str:
    levels = label if isinstance(label, tuple) else [label]
    return " ".join(str(level) for level in levels if level is not None)


def _cell(value: object) -> float | str:
    if pandas.isna(value) is True:
        return ""
    # Whole numbers are often counts or ids, which must not be rounded.
    return value if isinstance(value, float) else str(value).removesuffix(" 00:00:00")
