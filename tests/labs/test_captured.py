import pytest

from gdviz.labs.captured import Captured

PAGE = """
import numpy as np
rate, spare, x, gap = 0.5, 1, 1, float("nan")
data, names = np.zeros(3), {"a": [1]}
in_class = in_closure = in_option = 1
class Point:
    @property
    def x(self): return in_class
def wrap():
    inner = lambda: in_closure
    return lambda: inner()
helper, point = wrap(), Point()
def lab(options={"One": lambda: in_option}):
    return [rate * each for each in data], names, helper(), point.x, gap, np.pi
"""


@pytest.mark.parametrize(
    ("later", "changed"),
    [
        ("rate = 1", ["rate"]),
        ("del rate", ["rate"]),
        ("data[1] = 2", ["data"]),
        ("names['a'].append(2)", ["names"]),
        ("def helper(): pass", ["helper"]),
        ("in_class = 2", ["in_class"]),
        ("in_closure = 2", ["in_closure"]),
        ("in_option = 2", ["in_option"]),
        ("spare = x = each = 2", []),
        ("import numpy as np; rate = 1 / 2; data = np.zeros(3); lab()", []),
    ],
)
def test_a_later_change_is_noticed_only_if_the_lab_would_see_it(later, changed):
    page = {"__name__": "__main__"}
    exec(PAGE, page)
    captured = Captured(page["lab"], page)
    exec(later, page)
    assert captured.changed() == changed
