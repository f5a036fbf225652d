"""Racing paths differ in their dashes as well as their colours."""

DASHES = ["", "44 26", "2 24", "60 24 2 24", "20 24", "90 28", "44 22 2 22 2 22"]


def dash_legs(index: int, lengths: list[float]) -> list[str]:
    """Return the attributes of each leg of a path, whose dashes carry on from the leg before."""
    pattern, travelled, found = DASHES[index % len(DASHES)], 0.0, []
    for length in lengths:
        offset = str(round(travelled))
        found.append(
            f' stroke-dasharray="{pattern}" stroke-dashoffset="{offset}"' if pattern else ""
        )
        travelled += length
    return found
