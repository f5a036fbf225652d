"""Cutting lines off at the sides of a square."""

import math

from gdviz.kit.figures.plane import FAR, Plane, Position


def cut_short(plane: Plane, xs: list[float], ys: list[float]) -> list[Position | None]:
    """Return the way of a line through data points, with any far side cut and not bent."""
    placed = [(float(plane.x.place(x)), float(plane.y.place(y))) for x, y in zip(xs, ys)]
    points: list[Position | None] = []
    last = None
    for here in placed:
        reach = abs(here[0]) + abs(here[1])
        if not math.isfinite(reach):
            points.append(None)
        elif last is not None and max(reach, abs(last[0]) + abs(last[1])) > FAR:
            points.append(None)
            points.extend([end for part in inside(last, here, -FAR, FAR) for end in part])
        elif reach <= FAR:
            points.append(here)
        last = here if math.isfinite(reach) else None
    return points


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
