"""Reading data files at build time."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NoReturn

from gdviz.kit.data.cells import MAX_SIZE, read_columns

# What Excel saves. Left to guess among all code pages, a short Western file is taken for another.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# How odd the text may look to charset-normalizer. Headings such as °C and m² fail its default.
ODDNESS = 0.5


class Columns(dict[str, Any]):
    """A table's columns by name."""

    def __missing__(self, name: str) -> NoReturn:
        raise KeyError(f"no column {name!r}: the columns are {', '.join(map(repr, self))}")


def read_table(
    path: str | PathLike[str],
    *,
    decimal: str | None = None,
    encoding: str | None = None,
    as_text: Sequence[str] = (),
) -> dict[str, Any]:
    """Return the columns of a CSV or TSV file by name: arrays of numbers, or lists of text.

    The separator, the decimal mark and the header's row are found from the file, and a gap among
    numbers is NaN. `decimal` ("." or ",") settles a file in which 1,234 could be either,
    `encoding` names any other than UTF-8, UTF-16 and Windows-1252, and `as_text` lists columns
    to leave as text. What cannot be read for certain raises a ValueError that names the row.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}')
    with Path(path).open("rb") as file:
        data = file.read(MAX_SIZE + 1)
    if len(data) > MAX_SIZE:
        raise ValueError(f"{path} is too large: the limit is {MAX_SIZE // 10**6} MB.")
    try:
        text = data.decode(encoding) if encoding else _decoded(data)
        return Columns(
            read_columns(text, decimal, [as_text] if isinstance(as_text, str) else as_text)
        )
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _decoded(data: bytes) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(data, threshold=ODDNESS, cp_isolation=ENCODINGS).best()
    if match is None or "\0" in str(match):
        raise ValueError(
            "This is not text in a usual encoding. Save it as CSV UTF-8, or give encoding=."
        )
    return str(match)
