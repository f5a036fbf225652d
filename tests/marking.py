"""Marking against any key. A page picks between these two in its script."""

from gdviz.kit.answers.keys import shape_of
from gdviz.kit.answers.markers import MARKER
from gdviz.kit.answers.ticks import mark_ticks


def mark(typed, key):
    return mark_ticks(typed, key) if shape_of(key) == "ticks" else MARKER.mark(typed, key)
