"""Predictions for a new file."""

import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

from svmbook.study import FormState, example
from svmbook.widgets.form import Form

TABLE = example("journeys")[["late", "id", "distance", "transport", "report"]]
NEW = TABLE[:12].copy()
NEW.loc[3, "distance"] = np.nan


@pytest.fixture
def saved(tmp_path):
    def saved(content, name="new.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return saved


@pytest.fixture(scope="module")
def form():
    return Form(TABLE, label="late")


@pytest.fixture(scope="module")
def right(form):
    names = np.where(form.model.predict(NEW.iloc[:, 2:].to_numpy()) > 0, "yes", "no").tolist()
    assert len(set(names)) == 2
    return names


WAYS = {
    "as it is": lambda t: t.to_csv(index=False),
    "no label": lambda t: t.drop(columns="late").to_csv(index=False),
    "an empty label": lambda t: t.assign(late="").to_csv(index=False),
    "reordered, with more": lambda t: t[t.columns[::-1]].assign(more=1).to_csv(),
    "in capitals": lambda t: t.to_csv(index=False).upper(),
    "semicolons": lambda t: "Today\n" + t.to_csv(index=False, sep=";", decimal=","),
    "no names": lambda t: t.to_csv(index=False, header=False),
    "no names or label": lambda t: t.drop(columns="late").to_csv(index=False, header=False),
    "only the features": lambda t: t.iloc[:, 2:].to_csv(index=False, header=False),
}


@pytest.mark.parametrize("n", [1, 12])
@pytest.mark.parametrize("way", WAYS)
def test_columns_are_matched(form, right, saved, way, n):
    assert form.predict(saved(WAYS[way](NEW[:n]))).tolist() == right[:n]


def test_a_data_frame_is_matched_by_name_also_by_the_model(form, right):
    swapped = NEW[NEW.columns[::-1]]
    assert form.predict(swapped).tolist() == right
    assert form.predict(pd.DataFrame(NEW.to_numpy())).tolist() == right
    assert (form.model.predict(swapped) == form.model.predict(NEW.iloc[:, 2:].to_numpy())).all()
    with pytest.raises(ValueError, match='lacks "distance"'):
        form.model.predict(NEW.rename(columns={"distance": "km"}))


def test_gaps_unseen_categories_and_unseen_words_add_nothing_to_g(form, saved):
    path = saved("distance,transport,report\nNA,boat,zebras everywhere\n?,,\n")
    assert len(form.predict(path)) == 2
    g = form.model.decision_function(pd.read_csv(path))
    assert g == pytest.approx([form.solution.w0] * 2)


@pytest.mark.parametrize(
    "text, message",
    [
        ("km,by,news\n3,bus,all clear\n4,car,queues\n", 'lacks "distance", "transport", "report"'),
        ("3,bus\n4,bus\n", "needs 5, or 4 without the label; it has 2"),
        ("distance,transport,report\n3,bus,x\nfar,bus,y\n", 'Row 3, column "distance"'),
    ],
)
def test_what_cannot_be_matched_is_an_error(form, saved, text, message):
    with pytest.raises(ValueError, match=message):
        form.predict(saved(text))


@pytest.mark.parametrize("header", ["report\n", ""])
def test_a_lone_column_of_text(saved, header):
    form = FormState(TABLE[["late", "report"]])
    rows = "an accident has closed one lane\nthe road is clear at 8 today\n"
    assert form.predict(saved(header + rows)).tolist() == ["yes", "no"]


def test_words_alone_without_names(saved):
    form = FormState(
        saved("ok,cap,smell\n" + "y,flat,none\nn,bell,foul\n" * 2, "t.csv"), label="ok"
    )
    assert form.predict(saved("bell,foul\nflat,none\n")).tolist() == ["n", "y"]


def test_a_training_file_without_names(saved):
    form = FormState(saved("a,1.5,10.5\nb,5.5,2.5\na,2.5,11.5\nb,6.5,1.5\n", "t.csv"))
    for header in ("", "first,second\n"):
        assert form.predict(saved(header + "6.5,2.5\n1.5,12.5\n")).tolist() == ["b", "a"]


def test_names_that_are_numbers(saved):
    form = FormState(saved("kind,9,3\na,1.5,9.5\nb,9.5,1.5\na,2,8\nb,8,2\n", "t.csv"), header=1)
    assert form.predict(saved("3,9\n1,9\n9,1\n")).tolist() == ["b", "a"]


def test_a_libsvm_file_may_have_fewer_or_more_features(saved):
    form = FormState(saved("+1 1:1 3:1\n-1 2:1\n+1 1:2 3:1\n-1 2:2\n", "t.svm"))
    assert form.predict(saved("0 2:2\n")).tolist() == ["-1"]
    assert form.predict(saved("0 1:2 3:1 7:9\n0 2:1\n")).tolist() == ["1", "-1"]


def test_doubts_are_settled_as_in_the_training_file(saved):
    text = "x;teren;kind\n" + "0,5;łąka;a\n1,5;las;b\n" * 2
    form = FormState(saved(text.encode("cp1250"), "t.csv"), label="kind", encoding="cp1250")
    _, X = form.study.matcher.read(form.source.of(saved("x;teren\n1,250;łąka\n".encode("cp1250"))))
    assert X.tolist() == [[1.25, "łąka"]]


def test_every_class_is_named_unless_one_stands_against_the_rest():
    flowers = example("iris")[::50]
    assert FormState("iris").predict(flowers).tolist() == ["setosa", "versicolor", "virginica"]
    assert FormState("iris", positive="setosa").predict(flowers)[1] == "not setosa"


def test_the_button_gives_back_each_row_with_its_class(form, right, monkeypatch):
    files = {}
    monkeypatch.setattr(form.controls.upload, "offer", files.__setitem__)
    content = NEW.to_csv(index=False).encode()
    message = {"token": 1, "start": 0, "name": "new.csv", "size": len(content)}
    form.controls.predict._receive(None, message, [content])
    names, *rows = openpyxl.load_workbook(io.BytesIO(files["new_predicted.xlsx"])).active.values
    assert names == (*NEW.columns, "predicted") and [row[-1] for row in rows] == right
    assert form.controls.outcome.text.splitlines()[1].split() == ["2", right[0]]
    assert form.saved() == {}


@pytest.mark.parametrize("values", ["- + x", "1,500 2,25 x", "€5 $5 x", "- a b", "Na NA K"])
def test_a_category_does_not_depend_on_the_other_new_rows(values):
    values = values.split()
    table = pd.DataFrame({"c": values[::-1] * 10 + ["x"] * 20, "kind": [*"ab"] * 25})
    form = FormState(table, label="kind", kinds={"c": "category"})
    for others in ([], ["+"], values):
        for row in range(3):
            new = pd.DataFrame({"c": [table.c[row], *others]})
            assert form.study.matcher(new)[0, 0] == form.data.X[row, 0]
