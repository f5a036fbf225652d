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


def reined_in(corners: list[Position]) -> list[Position | None]:
    """Return an outline that goes no further than `FAR`, and is unchanged within that."""
    points = corners[:1]
    for a, b in zip(corners, corners[1:]):
        # A side gets a corner wherever it passes the limit, so that it is only bent beyond.
        shares = [
            (limit - start) / (end - start)
            for start, end in zip(a, b)
            for limit in (-FAR, FAR)
            if min(start, end) < limit < max(start, end)
        ]
        points.extend(
            [(a[0] + s * (b[0] - a[0]), a[1] + s * (b[1] - a[1])) for s in sorted(shares)]
        )
        points.append(b)
    return [(min(max(x, -FAR), FAR), min(max(y, -FAR), FAR)) for x, y in points]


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
