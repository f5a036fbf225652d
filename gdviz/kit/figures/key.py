"""A key under a figure, for the labels that found no room in it."""

from gdviz.kit.figures.placing import LINE
from gdviz.kit.figures.plane import SWATCH, WIDTH, Label, lettering, pair, width_of


def in_key(words: str, color: str, swatch: str) -> Label:
    """Return a label that asks for no room in the figure."""
    return Label(words, color, [], swatch, False)


def key(labels: list[Label], top: int) -> tuple[str, int]:
    """List labels from `top` down, each after a piece of its mark, and say where they end."""
    svg = ""
    widest = max([0.0] + [width_of(label.words) for label in labels])
    columns = max(1, int(WIDTH / (SWATCH + 90 + widest)))
    for index, label in enumerate(labels):
        top += 0 if index % columns else LINE + 12
        corner = pair(20 + index % columns * WIDTH / columns, top - LINE / 2)
        words = lettering((SWATCH + 24, 0), label.words, "gd-label gd-y gd-" + label.color)
        svg += f'<g transform="translate({corner})">{label.swatch}{words}</g>'
    return svg, top
