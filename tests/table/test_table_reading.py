"""Files as people save them give the numbers of a clean file, or a sentence that says why not."""

import bz2
import datetime
import gzip
import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from matplotlib.image import imsave
from scipy.io import savemat
from sklearn.datasets import load_iris

from svmbook import load_table
from svmbook.table import files, read_table

CLEAN = "length,mass,kind\n1.5,1200.25,a\n-2,3400,b\n0.125,560.5,a\n"
POLISH = CLEAN.replace(",", ";").replace(".", ",")
ROWS = [["length", "mass", "kind"], [1.5, 1200.25, "a"], [-2, 3400, "b"], [0.125, 560.5, "a"]]
X = [row[:2] for row in ROWS[1:]]


def load(text, label="kind", **options):
    return load_table(text.encode(), label, **options)


def workbook(edit=None, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(sheet)
    book.save(file := io.BytesIO())
    return file.getvalue()


def with_first_column(name, values):
    lines = zip([name, *values], CLEAN.splitlines(), strict=True)
    return "".join(f"{cell},{line}\n" for cell, line in lines)


SAVED = {
    "clean": CLEAN,
    "decimal commas": POLISH,
    "tabs": POLISH.replace(";", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", "   "),
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "sep line": "sep=;\r\n" + POLISH,
    "title": "Birds, spring, 2024\nYear;2024\n\n" + POLISH,
    "group names": "size,,\n" + CLEAN,
    "units": CLEAN.replace("kind\n", "kind\ncm,g,\n"),
    "serial dates": with_first_column("Date", [45296, 45301, 45306]),
    "footer": CLEAN + "\nSource: our survey\n",
    "repeated header": CLEAN.replace("-2", "length,mass,kind\n-2"),
    "empty rows and columns": "\n" + CLEAN.replace(",", ",,").replace("\n", ",\n,,\n"),
    "spaces and case": ' Length , MASS,"Kind" \n1.5 ,1200.25, a\n-2,3400,B \n0.125,560.5,A\n',
    "thousands spaces": POLISH.replace("1200", "1\xa0200").replace("3400", "3 400"),
    "thousands commas": CLEAN.replace("1200.25", '"1,200.25"').replace("3400", '"3,400"'),
    "thousands points": POLISH.replace("1200", "1.200").replace("3400", "3.400"),
    "quoted decimal commas": '"' + POLISH.replace(";", '","').replace("\n", '"\n"')[:-1],
    "Unicode minus": CLEAN.replace("-", "−"),
    "brackets": CLEAN.replace("-2", "(2)"),
    "percent": CLEAN.replace("0.125", "12.5%"),
    "currency": POLISH.replace("3400", "3 400,00 zł"),
    "pandas index": with_first_column("", [7, 3, 5]),
    "named index": with_first_column("Lp.", [1, 2, 3]),
    "R row names": with_first_column("", [1, 2, 3])[1:],
    "text": with_first_column("who", ['"Lee, A"', '"two\nlines"', "1;2;3;4;5;6;7;8"]),
    "one long cell": with_first_column("essay", [f'"{"word " * 28_000}"', "b", "c"]),
    "a lone quotation mark between tabs": with_first_column("said", ['"no', "x", "y"]).replace(
        ",", "\t"
    ),
    "dates": with_first_column("day", ["2024-01-05", "05.01.2024", "2024_01"]),
}


@pytest.mark.filterwarnings("ignore:Not read as data")
@pytest.mark.parametrize("name", SAVED)
def test_text_files_give_the_clean_numbers(name):
    data = load(SAVED[name])
    assert (data.X.tolist(), data.y.tolist(), data.left_out) == (X, [-1, 1, -1], [])


@pytest.mark.parametrize(
    "encoding, word",
    [(name, "żółty") for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le")]
    + [("cp1250", "mężczyzna"), ("cp1251", "мужчина")]
    + [("cp1252", "crème brûlée"), ("cp1252", "niño"), ("cp1252", "µg"), ("utf-16", "男性")],
)
def test_encodings(encoding, word):
    assert load_table(POLISH.replace(";b", f";{word}").encode(encoding), "kind").positive == word


def test_an_accent_late_in_a_long_file_and_a_named_encoding():
    text = "x;kind\n" + "1;a\n" * 60_000 + "2;żółty\n"
    for encoding in ("utf-8", "utf-16"):
        assert load_table(text.encode(encoding), "kind").positive == "żółty"
    greek = POLISH.replace(";b", ";ναι").encode("cp1253")
    assert load_table(greek, "kind", encoding="cp1253").positive == "ναι"


@pytest.mark.parametrize("packer", [gzip, bz2])
def test_compressed_files(packer):
    content = packer.compress(CLEAN.encode())
    assert load_table(content, "kind").X.tolist() == X
    with pytest.raises(ValueError, match="Cannot read the file: Compressed file ended"):
        read_table(content[:-9])


def test_a_file_of_another_type_is_named_for_what_it_is():
    imsave(png := io.BytesIO(), np.eye(9))
    savemat(mat := io.BytesIO(), {"X": np.eye(9)})
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as opened:
        opened.writestr("birds.csv", CLEAN)
    for file, kind in ((png, "image/png"), (mat, "MATLAB"), (archive, "zip archive")):
        with pytest.raises(ValueError, match=kind):
            read_table(file.getvalue())


def test_libsvm_files():
    data = load("+1 1:0.5 3:1\n\n-1 2:0.25 3:-1 # why\n+1 1:1 2:0.5 3:1\n", "label")
    assert data.X.tolist() == [[0.5, 0, 1], [0, 0.25, -1], [1, 0.5, 1]]
    assert (data.y.tolist(), data.rows.tolist()) == ([1, -1, 1], [1, 3, 4])
    assert load("1 0:2\n0 1:3\n", "label").features == ["feature 0", "feature 1"]


@pytest.mark.parametrize("delimiter", [" ", ","])
def test_the_header_that_numpy_writes(delimiter):
    rows, names = [[1, 0, 60], [0, 1, 41], [1, 1, 55], [0, 0, 38]], ["sick", "smoker", "age"]
    np.savetxt(file := io.BytesIO(), rows, delimiter=delimiter, header=delimiter.join(names))
    data = load_table(file.getvalue(), "sick")
    assert (data.features, data.y.tolist()) == (names[1:], [1, -1, 1, -1])


@pytest.mark.parametrize(
    "text, names",
    [
        (
            '"kind","message"\n"ok","see you at 5"\n"junk","win 100 or 200"\n"ok","call me"',
            1,
        ),
        ("spam,message\nham,see you at 5 then\nspam,win 100 now\nham,call me soon\n", 1),
        ("ok\tsee you at 5, then\njunk\twin 100, or 200\nok\tcall me\n", 0),
    ],
)
def test_sentences_are_not_split(text, names):
    table = read_table(text.encode())
    assert (len(table.rows), len(table.columns), table.header) == (3, 2, names)


def test_words_alone_with_and_without_a_header():
    body = "low,2,small,no\nlow,2,big,no\nhigh,more,big,yes\nlow,4,small,no\nhigh,more,small,yes\n"
    assert read_table(body.encode()).rows.tolist() == [1, 2, 3, 4, 5]
    assert read_table(f"price,doors,boot,buy\n{body}".encode()).rows.tolist() == [2, 3, 4, 5, 6]


def test_true_and_false_are_numbers_and_keep_their_spelling_as_classes():
    frame = pd.get_dummies(pd.DataFrame({"x": [*"aba"]})).assign(kind=[True, False, True])
    text = frame.to_csv(index=False).upper().encode()
    rows = [list(frame), *frame.to_numpy().tolist()]
    for source, name in ((frame, "True"), (text, "TRUE"), (workbook(birds=rows), "True")):
        data = load_table(source, "kind", positive=True)
        assert (data.X.tolist(), data.positive) == ([[1, 0], [0, 1], [1, 0]], name)


def test_a_number_late_in_a_long_file_is_read_as_it_would_be_early():
    long = "x;z;kind\n" + "1;2;a\n" * 200
    with pytest.raises(ValueError, match='Row 202, column "x": "1.000" could have'):
        load(long + "1.000;2;b\n")
    assert load(long + "1,5;(2);b\n").X[-1].tolist() == [1.5, -2]


def test_sources(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / "t.csv").write_bytes(content := CLEAN.encode())
    for source in ("~/t.csv", tmp_path / "t.csv", io.BytesIO(content), memoryview(content)):
        assert load_table(source, "kind").X.tolist() == X
    with pytest.raises(ValueError, match="Cannot read .*absent.csv"):
        load_table("~/absent.csv", "kind")


def test_left_out_rows_are_listed_by_their_spreadsheet_number():
    text = "Title\n\n" + CLEAN + "NA,1,a\n\n1,#N/A,b\n1,2,?\n3,4,b\n"
    with pytest.warns(UserWarning, match='row 7 lacks "length", row 9 lacks "mass"'):
        data = load(text)
    assert data.left_out == [(7, "length"), (9, "mass"), (10, "kind")]
    assert data.rows.tolist() == [4, 5, 6, 11]
    assert 'row 10 lacks "kind"' in repr(data)


def test_totals_are_not_a_class_but_average_can_be():
    with pytest.warns(UserWarning, match=r"row 4 \(totals\)"):
        assert load("kind,x\na,1\nb,2\nTotal,3\n").X.tolist() == [[1], [2]]
    assert len(load("kind,x\naverage,1\ngood,2\naverage,3\n").y) == 3


@pytest.mark.parametrize(
    "text, options, message",
    [
        (CLEAN.replace("3400", "heavy"), {}, 'Row 3, column "mass": "heavy" is not a number'),
        (CLEAN.replace("3400", "inf"), {}, 'Row 3, column "mass"'),
        (CLEAN.replace("3400", '"3,4"'), {}, 'Row 3, column "mass"'),
        (CLEAN.replace("3400", "3400,5"), {}, "Row 3 has 4 cells but the header has 3"),
        (CLEAN.replace(",b", ',"b'), {}, "Row 3 has a quotation mark"),
        ("x,kind\n$1,a\n€2,b\n", {}, 'Row 3, column "x"'),
        ("x;kind\n1,234;a\n5;b\n", {}, 'Row 2, column "x": "1,234" .* decimal='),
        ("x;kind\n1,5;a\n1.234;b\n", {}, 'Row 3, column "x": "1.234" .* decimal='),
        (CLEAN, {"label": "type"}, 'no column "type"; choose from "length", "mass", "kind"'),
        (CLEAN, {"positive": "c"}, 'no class "c"; choose from "a", "b"'),
        (CLEAN, {"features": ["mass", "MASS"]}, "chosen twice"),
        (CLEAN, {"features": []}, "At least one number column"),
        (CLEAN, {"header": 9}, "Row 9 holds no names"),
        (CLEAN, {"encoding": "klingon"}, "name its encoding"),
        (CLEAN + "1,2,c\n", {}, "3 classes; set positive="),
        (CLEAN.replace(",b", ",a"), {}, "needs two classes"),
        (CLEAN.replace("length", "mass"), {"features": ["mass"]}, r'"mass \(A\)", "mass \(B\)"'),
        ("length,mass,kind\n", {}, "no row of data"),
        ("", {}, "empty"),
        ("% Weka\n@RELATION birds\n@attribute x real\n@data\n1\n", {}, "ARFF"),
        ("body mass kind\n1 a\n2 b\n3 a\n4 b\n", {}, "Row 2 has 2 cells but the header has 3"),
        ("1 2:1 1:1\n0 1:1\n", {}, "LIBSVM's format, but"),
        ("PK\x03\x04 cut short", {}, "cannot be opened as a workbook"),
    ],
)
def test_errors_name_the_cause(text, options, message):
    with pytest.raises(ValueError, match=message):
        load(text, **options)


def test_what_decides_an_ambiguous_number():
    assert load("x;kind\n1,234;a\n5;b\n", decimal=",").X[0, 0] == 1.234
    assert load("x;kind\n1,234;a\n5;b\n", decimal=".").X[0, 0] == 1234
    assert load("x;z;kind\n1,234;0,5;a\n5;1;b\n").X[0, 0] == 1.234
    assert load("x,kind\n1.234,a\n5,b\n").X[0, 0] == 1.234


def test_headers_that_are_absent_or_numbers():
    body = CLEAN.split("\n", 1)[1]
    assert load(body, "column C").X.tolist() == X
    assert len(load("1,2,a\n3,4,b\n5,6,b\n", "column C").y) == 3
    assert load("2019,2020,kind\n" + body).features == ["2019", "2020"]
    assert load("0,1,2\n" + body, "2").X.tolist() == X
    assert load("9,3,1\n" + body, "1", header=1).X.tolist() == X


def test_classes():
    numbers = "x,kind\n1,10\n2,9.0\n3,9\n"
    assert load(numbers).y.tolist() == [1, -1, -1]
    for positive in (9, 9.0, "9", "9.00"):
        assert load(numbers, positive=positive).y.tolist() == [-1, 1, 1]
    assert read_table(b"x,kind\n1,+\n2,-\n3,None\n").classes("kind") == ["+", "-", "None"]


def test_a_data_frame_one_against_the_rest():
    iris = load_iris(as_frame=True)
    data = read_table(iris.frame).select("target", positive=1)
    np.testing.assert_array_equal(data.X, iris.data)
    np.testing.assert_array_equal(data.y, np.where(iris.target == 1, 1, -1))
    assert (data.positive, data.negative) == ("1", "not 1")
    frame = pd.DataFrame({"x": [1, None, 3, 4], "kind": [True, True, None, False]}).convert_dtypes()
    assert read_table(frame).select("kind").left_out == [(3, "x"), (4, "kind")]


def test_a_column_that_is_not_chosen_may_hold_anything():
    odd = {"list": [[1], [2], None], "day": pd.to_datetime(["2024-01-05", None, "2024-01-06"])}
    assert load_table(pd.DataFrame(ROWS[1:], columns=ROWS[0]).assign(**odd), "kind").X.tolist() == X


def test_a_workbook_with_notes_a_title_dates_and_numbers_as_text():
    rows = [[None, *row, datetime.date(2024, 1, 5)] for row in ROWS]
    rows[0][-1], rows[1][1] = "day", "1,5"
    data = load_table(workbook(notes=[["Read me"]], birds=[["Birds"], [], *rows]), "kind")
    assert (data.X.tolist(), data.rows.tolist(), data.table.sheet) == (X, [4, 5, 6], "birds")


def test_two_sheets_with_the_label_need_a_choice():
    content = workbook(train=ROWS, test=ROWS[:3])
    with pytest.raises(ValueError, match='"train", "test" .* sheet='):
        load_table(content, "kind")
    assert len(load_table(content, "kind", sheet="Test").y) == 2


def test_a_merged_label_belongs_to_each_of_its_rows():
    content = workbook(lambda sheet: sheet.merge_cells("C3:C4"), birds=ROWS)
    assert load_table(content, "kind").y.tolist() == [-1, 1, 1]


def test_a_far_cell_is_refused_unless_it_is_only_formatted():
    def formatted(sheet):
        sheet["XFD1000000"].number_format = "0.0"

    assert load_table(workbook(formatted, birds=ROWS), "kind").X.tolist() == X
    with pytest.raises(ValueError, match="limit of 15,000,000 cells"):
        read_table(workbook(lambda sheet: sheet.cell(1_000_000, 20, "x"), birds=ROWS))


@pytest.mark.parametrize("limit", files.LIMITS)
def test_limits(limit, monkeypatch):
    monkeypatch.setitem(files.LIMITS, limit, 10)
    with pytest.raises(ValueError, match="over the limit of 10 "):
        read_table(workbook(birds=ROWS))


def test_a_name_that_only_begins_like_arff_is_a_name():
    assert read_table(b"@release,x\na,1\nb,2\n").columns == ["@release", "x"]
