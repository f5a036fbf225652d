"""Racing paths differ in their dashes as well as their colours. CSS has the patterns."""


def dash_legs(lengths: list[float]) -> list[str]:
    """Return the attribute of each leg of a path, whose dashes carry on from the leg before."""
    travelled, found = 0.0, []
    for length in lengths:
        found.append(f' stroke-dashoffset="{str(round(travelled))}"')
        travelled += length
    return found
