"""Translation of a small subset of Python and NumPy to JavaScript that gives the same answers."""

from gdviz.translate.compiler.program import translate
from gdviz.translate.compiler.source import SubsetError
from gdviz.translate.engine import evaluate

__all__ = ["SubsetError", "evaluate", "translate"]
