"""What one cell of a table holds: a number, a word, or nothing."""

import math

from gdviz.kit.text.numbers import DIGITS, respell

#: A dict, for quick looking up: the subset has no sets.
MISSING = dict.fromkeys(["", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—", "?", "."])
CURRENCIES = "$€£¥₹₩₪₽₺"
GROUPERS = " \u00a0\u202f\u2009'’"


def cell_value(cell: str, decimal: str) -> float | None:
    """Read a cell whose decimal mark is "." or ",": NaN if it is missing, None if it is text."""
    plain = cell
    if cell.strip(DIGITS + "+-eE" + decimal):
        plain = _ungrouped(respell(cell, "−–", "--"), decimal)
    if plain.rstrip(".")[-1:].isdigit():
        try:
            return float(plain.replace(",", "."))
        except ValueError:
            return None
    if cell.lower() in ["inf", "-inf"]:
        return float(cell)
    return math.nan if is_missing(cell) else None


def _ungrouped(cell: str, decimal: str) -> str:
    """Return a number without its thousands separators, or "" if it is not one."""
    whole = cell.split(decimal)[0]
    other = "," if decimal == "." else "."
    groups = respell(whole, GROUPERS, other * len(GROUPERS)).split(other)
    head = groups[0].lstrip("+-")
    in_threes = all(len(group) == 3 and group.isdigit() for group in groups[1:])
    if len(groups) > 1 and not (in_threes and 0 < len(head) <= 3 and head[0] != "0"):
        return ""
    plain = "".join(groups) + cell[len(whole) :]
    return "" if plain.strip(DIGITS + "+-eE" + decimal) else plain


def is_missing(cell: str) -> bool:
    """Say whether a cell is empty, or holds a usual sign for no value."""
    return cell.lower() in MISSING


def without_missing(cells: list[str]) -> list[str]:
    """Return the cells that hold something, quickly."""
    return [cell for cell in cells if cell.lower() not in MISSING]


def is_number(cell: str) -> bool:
    """Say whether a cell is a number, with either decimal mark and with or without a unit."""
    figures = bare(cell)
    return not is_missing(figures) and any(cell_value(figures, mark) is not None for mark in ".,")


def is_word(cell: str) -> bool:
    """Say whether a cell could name a column."""
    return not (is_missing(cell) or cell[0] in DIGITS or is_number(cell))


def bare(cell: str) -> str:
    """Return a cell without its unit or currency."""
    cell = currency_last(cell)
    return cell[: len(cell) - len(unit_of(cell))]


def currency_last(cell: str) -> str:
    """Write $200 as "200 $", like any other unit, and both -$200 and ($200) as "-200 $"."""
    if not cell or cell[0] in DIGITS:
        return cell
    amount = cell.lstrip("+-−(")
    figures = amount.lstrip("ACHKNRSUZ")  # as in US$ and R$
    if not figures or figures[0] not in CURRENCIES:
        return cell
    currency = amount[: len(amount) - len(figures) + 1]
    number = cell[: len(cell) - len(amount)] + figures[1:].strip()
    if number[:1] + number[-1:] == "()":
        number = "-" + number[1:-1]
    return number + " " + currency


def unit_of(cell: str) -> str:
    """Return the " mm" of "39.1 mm" or the "%" of "25%". The k of "10k" is not a unit."""
    figures = cell[: len(cell) - len(cell.lstrip(DIGITS + "+-−.," + GROUPERS))].strip()
    unit = cell[len(figures) :]
    # What follows a tab is the next cell.
    set_apart = (unit[:1].isspace() and "\t" not in unit) or unit[:1] in "%°" + CURRENCIES
    return unit if figures and set_apart and len(unit.split()) == 1 else ""
