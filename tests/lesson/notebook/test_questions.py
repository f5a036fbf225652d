"""Which cells hold an answer, and so are not shown."""

import pytest

from gdviz.lesson.notebook.cells import Cell, Document
from gdviz.lesson.notebook.questions import question_cells


@pytest.mark.parametrize(
    ("imports", "source", "asks"),
    [
        ("from course import *", "gd.ask('Q', 1)", True),
        ("import gdviz", "%%time\ngdviz.practice(drills)", True),
        ("%matplotlib inline\nimport numpy, gdviz as viz", "viz.ask('Q', 1)", True),
        ("from gdviz import ask as quiz", "quiz('Q', 1)", True),
        ("from gdviz import *", "list(map(ask, questions, answers))", True),
        ("from gdviz import figure", "ask(bid)", False),
        ("import gdviz as gd", "book.ask(1)  # unlike gd.ask(…)", False),
    ],
)
def test_a_question_is_known_under_any_name(imports, source, asks):
    document = Document([Cell(1, "code", imports), Cell(2, "code", source)], {})
    assert question_cells(document) == ({2} if asks else set())
