"""Marks that a lab draws once, for all the moves that leave them as they are."""

from typing import Any

from gdviz.kit.figures import sampling
from gdviz.kit.figures.functions import key_of
from gdviz.kit.figures.pens import Mark
from gdviz.kit.figures.plane import Plane
from gdviz.kit.primitives import reused


def reusing(mark: Mark, f: Any, choices: list[Any]) -> Mark:
    """Have the mark of `f` reuse its drawing, if `f` has a key. `choices` are all else it needs."""
    key, draw = key_of(f), mark.draw

    def again(plane: Plane) -> str:
        if sampling.taken is not None:
            return draw(plane)
        svg: str
        svg, labels, mark.legend = reused(
            [key, plane.key, choices], lambda: (draw(plane), plane.labels, mark.legend)
        )
        plane.labels[:] = labels
        return svg

    if key is not None:
        mark.draw = again
    return mark
