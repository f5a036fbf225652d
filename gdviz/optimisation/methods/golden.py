"""Golden-section search, which narrows a bracket using only values of the function."""

import math

from gdviz.kit.figures.marks import dots, line, rect
from gdviz.kit.figures.scales import around
from gdviz.kit.text.labels import say
from gdviz.optimisation.methods.meter import Meter
from gdviz.optimisation.methods.method import Update, Updates, method, step

Interval = tuple[float, float]

#: The window waits until the bracket is this share of it, so that the bracket is seen to shrink.
CLOSE_IN = 0.25


@method(name="Golden section", region="bracket")
def golden_section(f: Meter, bracket: Interval) -> Updates:
    """Probe [a, b] at c = b − g(b − a) and d = a + g(b − a), and drop the end past the higher.

    The ratio g = (√5 − 1)/2 has g² = 1 − g, so one old probe serves again and each step needs one
    new value of f. x is the bracket's midpoint, and the error is its width.

    It draws its probes and the discarded part, in a window that closes in every third step.
    """
    g = (math.sqrt(5) - 1) / 2
    a, b = bracket
    c, d = b - g * (b - a), a + g * (b - a)
    fc, fd = f(c), f(d)
    window = around([a, b], 0.08)
    while True:
        # Any closer, and the curve would be rounding error.
        if 1e-8 * abs(a) + 1e-90 < b - a < CLOSE_IN * (window[1] - window[0]):
            window = around([a, b], 0.08)
        update = with_probes(bracket, a, b, c, d, fc, fd)
        update.zoom = window
        yield update
        if fc < fd:
            b, d, fd = d, c, fc
            c = b - g * (b - a)
            fc = f(c)
        else:
            a, c, fc = c, d, fd
            d = a + g * (b - a)
            fd = f(d)


def with_probes(
    bracket: Interval, a: float, b: float, c: float, d: float, fc: float, fd: float
) -> Update:
    """Show both probes, what has been thrown away, and what they say to throw away next."""
    top, bottom = math.inf, -math.inf
    gone = [(bracket[0], a), (b, bracket[1])]
    marks = [rect(low, bottom, high, top) for low, high in gone if high > low]
    marks.append(rect(d, bottom, b, top, "red") if fc < fd else rect(a, bottom, c, top, "red"))
    for name, at, height in (("c", c, fc), ("d", d, fd)):
        marks.append(line(at, [bottom, height], "purple", dashed=True))
        marks.append(dots(at, height, "purple", name))
    columns = {"a": a, "c": c, "d": d, "b": b, "f(c)": fc, "f(d)": fd, say("Width"): b - a}
    return step((a + b) / 2, b - a, columns, marks)
