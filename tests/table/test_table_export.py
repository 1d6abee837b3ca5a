"""The exported workbook, as an independent reader sees it."""

import io
from datetime import datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest
from openpyxl.utils import get_column_letter

from svmbook.study import FormState
from svmbook.table import read_table, to_xlsx

FILE = b"=A1;code;x;kind\n=1+1;007;-1,5;<b>&\n@x;008;NA;-a\n+b;009;2;-a\n"


def test_text_stays_text_and_numbers_stay_numbers():
    data = read_table(FILE).select("kind", ["x"])
    content = to_xlsx(data, {"α": np.array([-0.25, 1e-20]), "role": ["free", "=B2"]})
    sheet = openpyxl.load_workbook(io.BytesIO(content)).active
    assert list(sheet.values) == [
        ("=A1", "code", "x", "kind", "α", "role"),
        ("=1+1", "007", -1.5, "<b>&", -0.25, "free"),
        ("@x", "008", "NA", "-a", None, None),
        ("+b", "009", 2, "-a", 1e-20, "=B2"),
    ]
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n"}


def test_a_long_table_comes_back():
    frame = pd.DataFrame({"x": np.random.default_rng(0).normal(size=6000)})
    frame["kind"] = ["bell\x07", "_x0041_"] * 3000
    data = read_table(frame).select("kind")
    again = read_table(to_xlsx(data, {})).select("kind")
    np.testing.assert_allclose(again.X, data.X, rtol=1e-15)
    np.testing.assert_array_equal(again.labels, data.labels)


def test_infinity_and_an_overlong_text_are_kept_as_text():
    frame = pd.DataFrame({"x": [1, 2], "odd": [np.inf, "a" * 40_000], "kind": ["a", "b"]})
    saved = read_table(to_xlsx(read_table(frame).select("kind"), {}))
    assert saved.contents["odd"].cells.tolist() == ["inf", "a" * 32_767]


def test_text_that_looks_like_markup_stays_text():
    texts = ["<r><t>x</t></r>", "{=1+1}", "https://example.org", "mailto:a"]
    frame = pd.DataFrame({"x": range(4), "text": texts, "kind": [*"abab"]})
    sheet = openpyxl.load_workbook(io.BytesIO(to_xlsx(read_table(frame).select("kind"), {}))).active
    assert [(c.value, c.data_type, c.hyperlink) for c in sheet["B"][1:]] == [
        (text, "s", None) for text in texts
    ]


@pytest.mark.parametrize("top", ["Birds\n\nx,kind\n", ""])
def test_each_row_keeps_its_number(top):
    data = read_table(f"{top}1,a\n\n2,b\n3,a\n".encode()).select("kind" if top else "column B")
    sheet = openpyxl.load_workbook(io.BytesIO(to_xlsx(data, {"α": [0.5, np.nan, 1]})))["Table"]
    assert [sheet.cell(n, 1).value for n in data.rows] == [1, 2, 3]
    assert [sheet.cell(n, 3).value for n in data.rows] == [0.5, None, 1]


def test_an_extra_column_of_the_wrong_length():
    with pytest.raises(ValueError, match="needs 2 values"):
        to_xlsx(read_table(FILE).select("kind", ["x"]), {"α": [1.0]})


def test_dates_stay_dates_and_long_whole_numbers_keep_their_digits():
    days = [datetime(2020, 1, 2, 3, 4, 5), datetime(1899, 12, 31)]
    frame = pd.DataFrame({"x": [1, 2], "day": days, "card": [10**15 + 1, 2**62], "kind": [*"ab"]})
    content = to_xlsx(read_table(frame).select("kind", ["x"]), {})
    _, first, second = openpyxl.load_workbook(io.BytesIO(content)).active.values
    assert first == (1, days[0], str(10**15 + 1), "a")
    assert second[1].startswith("1899-12-31") and second[2] == str(2**62)


def test_the_names_stay_above_their_rows_or_get_a_sheet():
    table = read_table(b"Birds\n\nx,kind\n1,a\n2,b\n3,a\n")
    assert openpyxl.load_workbook(io.BytesIO(to_xlsx(table, {})))["Table"]["B3"].value == "kind"
    wide = read_table(b"1," * 702 + b"1\n", header=0)
    (names,) = openpyxl.load_workbook(io.BytesIO(to_xlsx(wide, {})))["Names"].values
    assert list(names) == [f"column {get_column_letter(j + 1)}" for j in range(703)]


@pytest.mark.parametrize("classes", [("01", "02"), ("1.0", "2.0", "other"), ("TRUE", "FALSE")])
def test_a_right_prediction_equals_its_label_in_the_saved_table(tmp_path, classes):
    rows = [f"{k},{k % 2},{name}\n" for k, name in enumerate(classes)] * 10
    (path := tmp_path / "table.csv").write_text("".join(["x,z,kind\n", *rows]))
    content = FormState(path, label="kind").workbook()
    _, *saved = openpyxl.load_workbook(io.BytesIO(content)).active.values
    assert [row[4] for row in saved] == [row[2] for row in saved]
