import math

import pytest

from gdviz.kit.data.cells import read_columns
from gdviz.optimisation.losses.data import column_of
from gdviz.optimisation.losses.logistic import logistic
from tests.portable import refusal

pytestmark = pytest.mark.portable


def plain(text, decimal=None):
    columns = read_columns(text, decimal)
    return {name: list(cells) for name, cells in columns.items()}


SAME_TABLE = [
    "t,h\n1.5,-2\n3,4000\n",
    "\ufefft,h\r\n1.5,-2\r\n3,4000",
    "t,h\r1.5,-2\r3,4000",
    "t;h\n1,5;-2\n3;4000",
    "t;h\n1.5;-2\n3;4000",
    "t;h\n1,5;−2\n3;4.000",
    "t;h\n1,5;-2\n3;4\u00a0000",
    "t\th\n1,5\t-2\n3\t4000",
    "t\th\n1.5\t-2\n3\t4,000",
    't,h\n"1,5",-2\n3,4000',
    '"t", "h"\n1.5, -2\n3, "4,000"',
    "t   h\n 1.5  -2\n 3  4e3",
    "t h\n1,5 -2\n3 4000",
    "# t h\n1.5 -2\n3 4000",
    "| t | h |\n|---|--:|\n| 1.5 | -2 |\n| 3 | 4000 |",
    "```csv\nt,h\n1.5,-2\n3,4000\n```",
    "sep=;\nt;h\n1,5;-2\n3;4000",
    "\n\nt,h\n\n1.5,-2\n,\n  \n3,4000\n,\n",
    "Heights, by time; measured\n\nt;h\n1,5;-2\n3;4000",
    "Heights,\n,\nt,h\n1.5,-2\n3,4000",
    "Operator,Ann\nPoints,2\nt,h\n1.5,-2\n3,4000",
    "t,h\ns,m\n1.5,-2\n3,4000",
    "t,h\n-,-\n1.5,-2\n3,4000",
    "t,h\n(s),(m)\n1.5,-2\n3,4000",
    "t,h\n1.5 s,-2 m\n3 s,4000 m",
    "t,h\n150%,-2\n300%,4000",
    ",t,h,\n,1.5,-2,\n,3,4000,",
    "t,h\n1.5,-2\n3,4000\nTotal,3998\n\nSimulated, not measured",
    "t,h\n1.5,-2\n3,4000\nSource: a simulation",
    't,h\n$1.50,-$2\n$3,"$4,000"',
    "t\th\n£1.5\t($2)\n£3\t$ 4,000",
    "t;h\nR$ 1,50;-2€\nR$ 3,00;4.000€",
    "t,h\n1.5,-2\n3,4000\nTotal,",
]


def test_every_form_gives_the_clean_table():
    for text in SAME_TABLE:
        assert plain(text) == {"t": [1.5, 3], "h": [-2, 4000]}, text


def test_columns_without_headings_are_named():
    for text in [
        "1,2\n3,4",
        "1 2\n3 4",
        "1, 2\n3, 4",
        "x, y\n1, 2\n3, 4",
        "(1, 2)\n(3, 4)\n",
        "1\t2\n3\t4",
        "My data\n1;2\n3;4",
    ]:
        assert plain(text) == {"x": [1, 3], "y": [2, 4]}, text
    assert plain("1,5;2,5\n3,5;4,5") == {"x": [1.5, 3.5], "y": [2.5, 4.5]}
    assert plain("1 2 3 4") == {"x": [1], "y": [2], "z": [3], "column4": [4]}
    assert plain(",a\n0,5\n1,6") == {"column1": [0, 1], "a": [5, 6]}
    assert plain("cat,1\ndog,2") == {"x": ["cat", "dog"], "y": [1, 2]}


def test_one_column():
    assert plain("h\n1.5\n2") == {"h": [1.5, 2]}
    assert plain("1\n2") == {"x": [1, 2]}
    assert plain("sep=;\nh\n1,5\n2,5") == {"h": [1.5, 2.5]}
    assert plain("home town\nNew York\nSan José") == {"home town": ["New York", "San José"]}


def test_text_columns():
    text = 'name,day,n\n"Smith, J; ""Jo""",2024-01-02,1\n"two\nlines",2024-01-03,2\n</b>,NA,3'
    assert plain(text) == {
        "name": ['Smith, J; "Jo"', "two\nlines", "</b>"],
        "day": ["2024-01-02", "2024-01-03", "NA"],
        "n": [1, 2, 3],
    }
    assert plain('a,b\n5" nail,""\n"""",x') == {"a": ['5" nail', '"'], "b": ["", "x"]}
    assert plain(',b\nu,"v, ""w"""') == {"column1": ["u"], "b": ['v, "w"']}
    assert plain("a,b\nyes,no\nno,no") == {"a": ["yes", "no"], "b": ["no", "no"]}
    assert plain("__proto__,b\n1_000,1")["__proto__"] == ["1_000"]


def test_a_row_called_total_is_kept_where_it_is_data():
    assert plain("kind,n\ntotal,1\npart,2\ntotal,3")["n"] == [1, 2, 3]


def test_a_total_is_left_out_only_if_it_is_the_sum():
    firms = "firm,rank,sales\nShell,1,$380\nBP,2,$240\n"
    for last in ["Total,3,$620", "SUM:,,620", "Total sales,,$620", "Total,,$620\nGrand total,,620"]:
        assert plain(firms + last)["sales"] == [380, 240], last
    assert plain("a;n\nx;33,3\ny;33,3\nz;33,3\nTotal;100")["a"] == ["x", "y", "z"]
    assert plain("a,n\nx,1\ny,NA\nz,2\nTotal,3")["a"] == ["x", "y", "z"]
    assert plain(firms + "TotalEnergies,3,$260")["sales"] == [380, 240, 260]
    assert plain("a,n\nx,1\ny,2\nz,3")["n"] == [1, 2, 3]
    assert plain("n\n1\n2\n3\n4\n10")["n"] == [1, 2, 3, 4, 10]
    assert plain("n\n-2\n-1\n1\n2\n0")["n"] == [-2, -1, 1, 2, 0]
    assert "summary" in refusal(lambda: read_columns("n\n1.1\n2.2\n5\n4\n12.3"))
    for last in ["Total,3,$260", "Total,,$621"]:
        assert "Row 4 is called Total" in refusal(lambda last=last: read_columns(firms + last))
    for label in ["Razem", ""]:
        text = "a,n\nw,1.1\nx,2.2\ny,5\nz,4\n" + label + ",12.3"
        assert "Row 6 looks like a summary" in refusal(lambda text=text: read_columns(text))


def test_rs_row_names_are_a_column_with_no_heading():
    for text, names in [
        ('"t" "h"\n"1" 1.5 -2\n"2" 3 4\n', [1, 2]),
        ('"t","h"\n"7",1.5,-2\n"3",3,4', [7, 3]),
        ('"t";"h"\n"Fiat 128";1,5;-2\n"Volvo";3;4', ["Fiat 128", "Volvo"]),
        ('"","t","h"\n"1",1.5,-2\n"2",3,4', [1, 2]),
        ("A title\nt\th\na\t1.5\t-2\nb\t3\t4", ["a", "b"]),
        ("    t  h\n1 1.5 -2\n2 3.0  4", [1, 2]),
        ("     t  h\n0  1.5 -2\n1  3.0  4", [0, 1]),
    ]:
        assert plain(text) == {"column1": names, "t": [1.5, 3], "h": [-2, 4]}, text
    assert plain('"x"\n"1" 5\n"2" 6') == {"column1": [1, 2], "x": [5, 6]}
    assert plain('"a" "b"\n"1" "u" "v"\n"2" "w" "x"')["b"] == ["v", "x"]
    assert plain("Results\n1;5\n2;6") == {"x": [1, 2], "y": [5, 6]}
    assert "should have 2" in refusal(lambda: read_columns("t,h\n1,5,2\n2,5,4"))


def test_tables_of_one_length_keep_their_own_rows():
    plain = read_columns("x,y\n1,5\n2,NA\n3,7\n4,8\n5,9\n6,9\n7,9")["y"]
    titled = read_columns("Trial\n\nx,y\n1,6\n2,NA\n3,7\n4,8\n5,9\n6,9\n7,9")["y"]
    assert "in row 3." in refusal(lambda: column_of("y", plain))
    assert "in row 5." in refusal(lambda: column_of("y", titled))
    assert "Value 2 of the 7" in refusal(lambda: column_of("y", plain * 10))


def test_a_loss_counts_rows_as_the_table_does():
    table = read_columns("A title\n\nx,y,z\n1,2,a\n\n2,,b\n3,4,\ninf,5,a")
    assert "y has no finite number in row 6" in refusal(lambda: column_of("y", table["y"] * 10))
    assert "no label in row 7" in refusal(lambda: logistic([1, 2, 3, 4], table["z"]))
    assert "in row 8" in refusal(lambda: column_of("x", table["x"]))
    assert "Value 1 of the 4 in y" in refusal(lambda: column_of("y", [math.nan, 1, 2, 3]))


def test_gaps_are_nan_and_keep_rows_aligned():
    columns = read_columns("name,a,b\nAnn,NA,\nBob,1,2\nCy,,3\nDee,4,n/a")
    assert len(columns["name"]) == 4
    assert [math.isnan(value) for value in columns["a"]] == [True, False, True, False]
    assert [math.isnan(value) for value in columns["b"]] == [True, False, False, True]


def test_three_decimals():
    assert plain("a,b\n1.234,2")["a"] == [1.234]
    assert plain("a;b\n1,234;2")["a"] == [1.234]
    assert plain("a\tb\n1,234\t2", ",")["a"] == [1.234]
    assert plain("a\tb\n1,234\t2", ".")["a"] == [1234]


def test_doubt_is_refused_with_the_row_and_the_cause():
    for text, row, cause in [
        ("a\tb\n5\t1\n1,234\t2", 3, "thousands"),
        ("a;b\n1.234;2", 2, "thousands"),
        ("a;b\n1.5;1\n2,5;2\n3.5;3", 3, "decimal mark"),
        ("a,b\n1,2\n\n3,4O\n5,6", 4, "not a number"),
        ("a,b\n1,two\n3,4\n5,6", 2, "not a number"),
        ("a,b\none,two\n3,4\n5,6\n7,x", 5, "not a number"),
        ("1,two\n3,4\n5,6", 1, "not a number"),
        ("<0.1,2\n3,4\n5,6", 1, "not a number"),
        ("a,b\n1,2\n3,4\nfive,", 4, "not a number"),
        ("a,b\n1,2\na,b\n3,4", 3, "not a number"),
        ("a,b\n1 m,2\n3 cm,4\n5 cm,6", 2, "unit"),
        ("a,b\n1 m,2\n3 cm,4\n5 m,6", 3, "unit"),
        ("a,b\n$1,2\n$3,4\n$5,6\n€7,8", 5, "unit"),
        ("a,b\n$1,2\n$3,4\n5,6", 4, "unit"),
        ("a,b\n1 m,2\n3 m,4\nlost,6\n7 m,8", 4, "not a number"),
        ("a,b\n1,5,2,5\n3,5,4,5", 2, "should have 2 cells, but has 4"),
        ("a,b\n1,2\n3\n4,5", 3, "should have 2 cells, but has 1"),
        ("a,b\n1;2\n3,4\n4,5", 2, "should have 2 cells, but has 1"),
        ("1 2\n3 4 5\n6 7", 2, "should have 2 cells, but has 3"),
        ("who,n\nAnn,1\nBob,3\nMean,2", 4, "summary"),
        ("a,b\n1,2\n\nc,d,e\n1,2,3\n4,5,6", 2, "one table"),
        ('a,b\n"1\n",2\n"3"4,5', 3, "quotation mark"),
        ("h\n1,5\n2,5", 2, "decimal comma"),
        ("h\n1 000\n2 500", 2, "a space"),
        ("country,2019,2020\nChad,1,2", 1, "headings or data"),
        ("name,y\nann,absent\nbob,2", 2, "headings or data"),
        ("name,y\nann,absent\nbob,2\ncy,3\ndi,4", 2, "headings or data"),
        ("x\t1\t2\t3\ny\t4\t5\t6", 1, "headings or data"),
        ('a,b\n1,"x\n2,y\n3,z', 2, "quotation mark"),
    ]:
        message = refusal(lambda text=text: read_columns(text))
        assert f"Row {str(row)} " in message and cause in message, text + message


def test_tables_that_cannot_be_used():
    for text in ["", " \n", "a,b\n", "sep=;"]:
        assert "no rows" in refusal(lambda text=text: read_columns(text))
    assert "Two columns are called a" in refusal(lambda: read_columns("a,a\n1,2"))
    assert "20 MB" in refusal(lambda: read_columns("1" * 20_000_001))


def test_points_copied_from_code():
    assert plain("[1, 2],\n[3, 4]") == plain("(1, 2),\n(3, 4),") == {"x": [1, 3], "y": [2, 4]}
