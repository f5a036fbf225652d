"""Generated tables are read right or refused, and alike in Python and Node."""

import csv
import io

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gdviz.kit.data.cells import read_columns
from gdviz.kit.text.numbers import number
from gdviz.translate import evaluate, translate
from gdviz.widgets.natives import natives

VALUES = st.builds(lambda n, places: n / 10**places, st.integers(-99999, 99999), st.integers(0, 4))
ROWS = st.integers(2, 3).flatmap(lambda n: st.lists(st.tuples(*[VALUES] * n), min_size=1))
SCRAPS = [*"12.,,;\t \n\n\n-%", "a", "b c", "234", "NA", "Total", "|", '"x, y",', '"', "é"]


@settings(max_examples=400)
@example([(1, 2.5, 100)], "\t", ",", "", False)
@example([(180.79, 157)], " ", ",", "", True)
@example([(180.79, 157)], " ", ",", "", False)
@example([(2766.7, 7.9), (35.4, 517)], " ", ",", "", False)
@given(
    ROWS,
    st.sampled_from(",;\t "),
    st.sampled_from(".,"),
    st.sampled_from(["", "Results\n", "Run 2, by Ann; final\n\n"]),
    st.booleans(),
)
def test_a_table_is_read_right_or_is_truly_ambiguous(rows, separator, mark, title, headed):
    names = ["x", "y", "z"][: len(rows[0])]
    cells = [[f"{value:.10g}".replace(".", mark) for value in row] for row in rows]
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([names, *cells] if headed else cells)
    try:
        table = read_columns((title if headed else "") + file.getvalue())
    except ValueError as error:
        if "Commas or spaces" in str(error):
            assert (separator, mark, headed) == (" ", ",", False)
            return
        assert "thousands" in str(error)
        assert all(len(cell.partition(mark)[2]) in (0, 3) for row in cells for cell in row)
    else:
        assert list(table) == names
        assert list(zip(*table.values())) == rows


@pytest.mark.parametrize(
    ("text", "row"), [("a,b\n180,79 157", [180, 79157]), ("1 ,2", [1, 2]), ("x ,y\n3 ,41", [3, 41])]
)
def test_commas_may_part_cells_that_have_spaces(text, row):
    assert [column[0] for column in read_columns(text).values()] == row


def outcomes(texts):
    results = []
    for text in texts:
        try:
            columns = read_columns(text).items()
            results.append([[k, v if isinstance(v, list) else number(v, 17)] for k, v in columns])
        except ValueError as error:
            results.append(str(error))
    return results


def test_the_browser_gives_the_same_columns_and_messages():
    drawn = []
    texts = st.lists(st.sampled_from(SCRAPS), min_size=2, max_size=20).map("".join)
    settings(max_examples=500)(given(texts)(lambda text: drawn.append(text)))()
    theirs = evaluate(translate({"run": lambda: outcomes(drawn)}, natives()) + ".run()")
    assert dict(zip(drawn, theirs)) == dict(zip(drawn, outcomes(drawn)))
