"""Cutting lines off at the sides of a square."""

from gdviz.kit.figures.plane import Position


def inside(a: Position, b: Position, low: float, high: float) -> list[tuple[Position, Position]]:
    """Return the part of a line that has both coordinates from `low` to `high`, or no part."""
    first, last = 0.0, 1.0
    for start, end in zip(a, b):
        if start == end:
            last = last if low <= start <= high else -1.0
        else:
            shares = [(side - start) / (end - start) for side in (low, high)]
            first, last = max(first, min(shares)), min(last, max(shares))

    def at(share: float) -> Position:
        x, y = [min(max(p + share * (q - p), low), high) for p, q in zip(a, b)]
        return b if share == 1 else (x, y)

    return [(at(first), at(last))] if first <= last else []
