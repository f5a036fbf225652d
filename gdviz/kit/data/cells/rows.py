"""Splitting a table's text into rows, with whichever separator it uses."""

from dataclasses import dataclass

from gdviz.kit.data.cells.values import is_number
from gdviz.kit.primitives import split_cells
from gdviz.kit.text.labels import say

# How many rows are looked at to learn a table's shape.
SAMPLE = 200


@dataclass
class Row:
    """A row that is not blank, and its number as a spreadsheet shows it."""

    number: int
    cells: list[str]
    #: Whether the table's last row starts with a quotation mark, as all of R's do.
    quoted: bool


def cell_at(row: Row, column: int) -> str:
    """Return a row's cell, which is empty past its end."""
    return row.cells[column] if column < len(row.cells) else ""


def split_rows(text: str) -> tuple[list[Row], str]:
    """Return the rows that hold something, and their separator."""
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    lines = _without_brackets(text.split("\n"))
    directive = lines[0].strip('"')
    if directive.lower().startswith("sep=") and len(directive) > 4:
        separator, lines[0] = directive[4], ""
    else:
        separator = _separator([line for line in lines if line.strip()][:SAMPLE])
    return _split(lines, separator), separator


def _without_brackets(lines: list[str]) -> list[str]:
    """Take a list of points, one (1, 2) or [1, 2] to a line, for the table that it is."""
    points = []
    for line in lines:
        point = line.strip().rstrip(",")
        if point and not (point[0] + point[-1] in ["()", "[]"] and point.count(point[0]) == 1):
            return lines
        points.append(point[1:-1])
    return points


def _separator(lines: list[str]) -> str:
    """Choose, of the separators that most rows have, the one that leaves most of them numbers."""
    masked = _masked("\n".join(lines)).split("\n")
    lower_half = masked[len(masked) // 2 :]
    chosen, best = "", -1
    for separator in "\t;|, ":
        rows = _split(lower_half, separator)
        wide = [row.cells for row in rows if len(row.cells) > 1]
        if separator == " ":  # text has spaces too, so they need better evidence
            best = max(best, 0)
            wide = [cells for cells in wide if not chosen or all(is_number(cell) for cell in cells)]
        score = sum(len(cell) for cells in wide for cell in cells if is_number(cell))
        if wide and 2 * len(wide) >= len(rows) and score > best:
            chosen, best = separator, score
    return chosen or "\t"


def _masked(text: str) -> str:
    """Replace each quotation by a number or a word that holds no separator."""
    parts = text.split('"')
    for i in range(1, len(parts) - 1, 2):
        parts[i] = "0" if is_number(parts[i]) else "a"
    return "".join(parts)


def _split(lines: list[str], separator: str) -> list[Row]:
    if separator == " ":
        # numpy.savetxt writes its header after a #.
        lines = [" ".join(line.lstrip("#").split()) for line in lines]
    # A quotation mark counts only when it touches the separator. Doubled ones are inside a cell.
    pieces = "\n".join(lines).split(separator + ' ""')
    text = (separator + ' ""').join(
        [piece.replace(separator + ' "', separator + '"') for piece in pieces]
    )
    text = text.replace('" ' + separator, '"' + separator).replace('" \n', '"\n')
    _check_quotes(text, separator)
    rows = []
    quoted = text.rstrip().split("\n")[-1].startswith('"')
    for i, raw in enumerate(split_cells(text, separator)):
        cells = [cell.strip() for cell in raw]
        joined = "".join(cells)
        is_rule = "---" in joined and not joined.strip("-:+ ")
        if joined and not is_rule:
            rows.append(Row(i + 1, cells, quoted))
    return rows


def _check_quotes(text: str, separator: str) -> None:
    """Refuse a quotation that does not end with its cell: it would swallow or garble others."""
    parts = ("\n" + text + "\n").split('"')
    edges = [separator, "\n"]
    row, i = 0, 0
    while i < len(parts) - 1:
        row += parts[i].count("\n")
        opens = parts[i][-1:] in edges  # elsewhere, as in 5", it is only a character
        i += 1
        if opens:
            while i + 1 < len(parts) and not parts[i + 1]:  # "" stands for one mark
                i += 2
            i += 1
            if i >= len(parts) or parts[i][0] not in edges:
                raise ValueError(
                    say(
                        "Row {row} has a quotation mark that is not closed where its cell ends.",
                        row=str(row),
                    )
                )
