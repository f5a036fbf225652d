"""Translation of a small subset of Python and NumPy to JavaScript that gives the same answers."""

from gdviz.translate.compiler.abridged import abridge
from gdviz.translate.compiler.obstacles import Obstacle, SubsetError
from gdviz.translate.compiler.program import translate
from gdviz.translate.engine import evaluate, evaluate_each, start_node

__all__ = [
    "Obstacle",
    "SubsetError",
    "abridge",
    "evaluate",
    "evaluate_each",
    "start_node",
    "translate",
]
