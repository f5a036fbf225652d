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


def row_number(rows: list[Row], i: int) -> int:
    """Return the number of the row at place `i`, which may be in the bulk under `rows`."""
    return rows[i].number if i < len(rows) else rows[-1].number + 1 + i - len(rows)


def delimited(text: str) -> tuple[str, str]:
    """Return a table's text in the form that `split_rows` takes, and its separator."""
    text = text.replace("\ufeff", "")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = _without_brackets(text)
    first = text[: (text + "\n").find("\n")]
    directive = first.strip('"')
    if directive.lower().startswith("sep=") and len(directive) > 4:
        separator, text = directive[4], text[len(first) :]
    else:
        separator = _separator(_first_lines(text))
    return _tidied(text, separator), separator


def split_rows(text: str, separator: str) -> list[Row]:
    """Return the rows that hold something."""
    rows = []
    quoted = text.rstrip().split("\n")[-1].startswith('"')
    for i, raw in enumerate(split_cells(text, separator)):
        cells = [cell.strip() for cell in raw]
        joined = "".join(cells)
        is_rule = "---" in joined and not joined.strip("-:+ ")
        if joined and not is_rule:
            rows.append(Row(i + 1, cells, quoted))
    return rows


def _first_lines(text: str) -> list[str]:
    """Return a sample of the lines that are not blank, if possible without splitting the rest."""
    lines = [line for line in text.split("\n", 3 * SAMPLE)[:-1] if line.strip()]
    if len(lines) < SAMPLE:
        lines = [line for line in text.split("\n") if line.strip()]
    return lines[:SAMPLE]


def _without_brackets(text: str) -> str:
    """Take a list of points, one (1, 2) or [1, 2] to a line, for the table that it is."""
    if text.lstrip()[:1] not in "([,":
        return text
    points = []
    for line in text.split("\n"):
        point = line.strip().rstrip(",")
        if point and not (point[0] + point[-1] in ["()", "[]"] and point.count(point[0]) == 1):
            return text
        points.append(point[1:-1])
    return "\n".join(points)


def _separator(lines: list[str]) -> str:
    """Choose, of the separators that most rows have, the one that leaves most of them numbers."""
    masked = _masked("\n".join(lines)).split("\n")
    lower_half = "\n".join(masked[len(masked) // 2 :])
    chosen, best = "", -1
    for separator in "\t;|, ":
        rows = split_rows(_tidied(lower_half, separator), separator)
        wide = [row.cells for row in rows if len(row.cells) > 1]
        if separator == " ":  # text has spaces too, so they need better evidence
            best = max(best, 0)
            wide = [cells for cells in wide if not chosen or _is_spaced(" ".join(cells))]
        score = sum(len(cell) for cells in wide for cell in cells if is_number(cell))
        if wide and 2 * len(wide) >= len(rows) and score > best:
            chosen, best = separator, score
    if chosen == "," and all(_is_spaced(line) for line in lower_half.split("\n")):
        return _comma_or_space(masked)
    return chosen or "\t"


def _is_spaced(line: str) -> bool:
    """Say whether spaces could part a line into numbers. In "1 ,2" it is the comma that does."""
    cells = line.split()
    return len(cells) > 1 and " ," not in line and all(is_number(cell) for cell in cells)


def _comma_or_space(lines: list[str]) -> str:
    """Decide for rows like 180,79 157, where a space could group digits. A header shows which."""
    above = [line for line in lines if not _is_spaced(line)]
    if above:
        return "," if "," in above[-1] else " "
    if all(is_number(cell) for line in lines for cell in line.split(",")):
        raise ValueError(
            say("Commas or spaces could separate these numbers. Put a row of headings above them.")
        )
    return " "


def _masked(text: str) -> str:
    """Replace each quotation by a number or a word that holds no separator."""
    parts = text.split('"')
    for i in range(1, len(parts) - 1, 2):
        parts[i] = "0" if is_number(parts[i]) else "a"
    return "".join(parts)


def _tidied(text: str, separator: str) -> str:
    if separator == " ":
        # numpy.savetxt writes its header after a #.
        text = "\n".join([" ".join(line.lstrip("#").split()) for line in text.split("\n")])
    if '"' not in text:
        return text
    # A quotation mark counts only when it touches the separator. Doubled ones are inside a cell.
    pieces = text.split(separator + ' ""')
    text = (separator + ' ""').join(
        [piece.replace(separator + ' "', separator + '"') for piece in pieces]
    )
    text = text.replace('" ' + separator, '"' + separator).replace('" \n', '"\n')
    check_quotes(text, separator)
    return text


def check_quotes(text: str, separator: str) -> None:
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
