import io
import zipfile

import pandas as pd
import pytest

import gdviz as gd
from gdviz.widgets.page import begin_page


@pytest.fixture
def read(tmp_path):
    def read(data, **options):
        path = tmp_path / "données.csv"
        path.write_bytes(data)
        return {name: list(cells) for name, cells in gd.read_table(path, **options).items()}

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    "name", ["x", "Größe", "durée", "µm", "°C", "año", "€", "m²", "Temp (°C) – “raw”", "Ø", "Zoë"]
)
def test_short_files_in_excels_encodings(read, name, encoding):
    assert read(f"{name};y\r\n1,5;2\r\n".encode(encoding)) == {name: [1.5], "y": [2]}


@pytest.mark.parametrize(
    ("language", "encoding", "name"),
    [
        ("pl", "cp1250", "prędkość"),
        ("tr", "cp1254", "sıcaklık değişimi"),
        ("ru", "cp1251", "время"),
        ("pt-BR", "cp1252", "duração"),
        ("zh-TW", "cp950", "溫度"),
        ("zh", "cp936", "温度"),
    ],
)
def test_a_file_that_is_not_unicode_is_in_the_courses_code_page(read, language, encoding, name):
    begin_page(language=language)
    try:
        for saved_as in (encoding, "utf-8", "utf-16"):
            assert read(f"{name};y\n1;2".encode(saved_as)) == {name: [1], "y": [2]}
    finally:
        begin_page()


def test_another_encoding_can_be_named(read):
    assert read("время;y\n1;2".encode("cp1251"), encoding="windows-1251")["время"] == [1]
    with pytest.raises(LookupError, match="nonsense"):
        read(b"x\n1", encoding="nonsense")


def test_real_files_match_pandas_however_they_are_saved(read, shared):
    paths = list((shared / "data").glob("*.csv"))
    assert paths
    for path in paths:
        frame = pd.read_csv(path)
        for sep, decimal in [(",", "."), (";", ","), ("\t", "."), ("\t", ","), (",", ",")]:
            text = frame.to_csv(index=False, sep=sep, decimal=decimal)
            assert read(f"A title\n\n{text}".encode()) == frame.to_dict("list")


def test_a_long_table_is_checked_to_its_end(read):
    text = "x,y\n" + "".join(f"{i},{i / 8}\n" for i in range(100_000))
    assert read(text.encode())["y"][-1] == 99_999 / 8
    with pytest.raises(ValueError, match=r"données.csv: Row 100002 has '1\.\.5' in column y"):
        read(f"{text}1,1..5".encode())


def test_options(read):
    assert read(b"id\tn\n007\t1,234", decimal=".", as_text=["id"]) == {"id": ["007"], "n": [1234]}
    with pytest.raises(ValueError, match="decimal must be"):
        read(b"x\n1", decimal=";")


def test_a_missing_column_lists_the_real_ones(tmp_path):
    (tmp_path / "a.csv").write_bytes(b"hours,passed\n1,0")
    with pytest.raises(KeyError, match="'hour': the columns are 'hours', 'passed'"):
        gd.read_table(tmp_path / "a.csv")["hour"]


def test_a_workbook_and_an_oversized_file_are_refused(read):
    workbook = io.BytesIO()
    with zipfile.ZipFile(workbook, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo("xl/workbook.xml"), bytes(range(256)) * 9)
    with pytest.raises(ValueError, match="Save it as CSV"):
        read(workbook.getvalue())
    with pytest.raises(ValueError, match="give encoding="):
        read("x,y\n1,2".encode("utf-16-le"))
    with pytest.raises(ValueError, match="20 MB"):
        read(b"1" * 20_000_001)
