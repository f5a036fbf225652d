"""A long player without its middle frames, for a page that can compute them."""

from typing import Any

from gdviz.kit.playback.table import Table

#: The frames that are kept, besides the last. They cover those that paper shows.
FIRST_FRAMES = 12


def briefly(data: dict[str, Any], steps: Table, frames: int) -> tuple[dict[str, Any], Table]:
    """Return a player's data and its table, blank in the middle. The last row is the last frame."""

    def blanked(texts: list[str]) -> list[str]:
        return ["" if FIRST_FRAMES <= at < frames - 1 else text for at, text in enumerate(texts)]

    panels = [it and {**it, "tails": blanked(it["tails"])} for it in data["panels"]]
    readouts = [(blanked(texts), column) for texts, column in data["readouts"]]
    late = frames - len(steps.rows)
    rows = [
        ["" for _ in row] if FIRST_FRAMES <= late + at < frames - 1 else row
        for at, row in enumerate(steps.rows)
    ]
    return {**data, "panels": panels, "readouts": readouts}, Table(steps.header, rows, steps.digits)
