"""A long player without its middle frames, for a page that can compute them."""

from gdviz.kit.playback.table import Table

#: The frames that are kept, besides the last. They cover those that paper shows.
FIRST_FRAMES = 12


def briefly(texts: list[str], frames: int) -> list[str]:
    """Return what there is for each frame, with the middle ones blank."""
    return ["" if FIRST_FRAMES <= at < frames - 1 else text for at, text in enumerate(texts)]


def brief_table(steps: Table, frames: int) -> Table:
    """Return the table of steps, with the middle rows blank. Its last row is the last frame's."""
    late = frames - len(steps.rows)
    rows = [
        ["" for _ in row] if FIRST_FRAMES <= late + at < frames - 1 else row
        for at, row in enumerate(steps.rows)
    ]
    return Table(steps.header, rows, steps.digits)
