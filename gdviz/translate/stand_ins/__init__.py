"""Functions of Python and NumPy, written again in the subset and translated like any other code.

A stand-in takes its original's parameters in the same order, or only the first few: a call that
uses another is an obstacle. It gives the same types, and shares or copies as the original does.
"""

from gdviz.translate.stand_ins import arrays, formats, linalg, python, summaries
from gdviz.translate.stand_ins.support import STAND_INS

__all__ = ["STAND_INS", "arrays", "formats", "linalg", "python", "summaries"]
