"""A figure's state, its copy as code, and its ticks. No browser is needed."""

import re

import numpy as np
import pytest
from browser.recipes import RECIPES, work_everything

from svmbook import solve_dual
from svmbook.drawing import frames
from svmbook.drawing.differences import difference
from svmbook.drawing.ticks import TICK_LETTERS, round_ticks
from svmbook.figures.kit.as_code import as_code
from svmbook.figures.margin import why_one
from svmbook.figures.slack_variables import hinge, slide_c
from svmbook.live.session import Session, encode
from svmbook.widgets.view import View


def reopened(figure, monkeypatch):
    monkeypatch.setattr("svmbook.widgets.show", lambda figure: figure)
    names = {}
    exec(as_code(figure), names)
    return names[f"my_{figure.name}"]


@pytest.mark.parametrize("name", RECIPES)
def test_copied_code_reopens_the_same_picture(name, monkeypatch):
    figure = RECIPES[name]()
    assert frames.frame(reopened(figure, monkeypatch).scene) == frames.frame(figure.scene)
    work_everything(figure)
    assert frames.frame(reopened(figure, monkeypatch).scene) == frames.frame(figure.scene)


def test_copied_code_keeps_a_readers_names_as_text(monkeypatch):
    awkward = 'a "b"\n\'); raise SystemExit #'
    figure = slide_c([[0, 0], [1 / 3, 1e-9]], [awkward, "z"], C=np.inf, axis_names=(awkward, "v"))
    again = reopened(figure, monkeypatch)
    assert again.state.axis_names == (awkward, "v")
    assert again.state.class_names == figure.state.class_names
    assert (again.X.tolist(), again.C) == (figure.X.tolist(), np.inf)


@pytest.mark.parametrize(
    "C", [0.37, 324.21177870315194, 1.0001, 1e-7, 1e7, 10, np.float32(2), np.inf]
)
def test_the_slider_follows_any_c(C):
    figure = slide_c()
    view = View(figure)
    figure.set(C=C)
    assert figure.C == view.inputs["C"].value == C
    assert len(view.inputs["C"].label) <= 6
    view.inputs["C"].index = 3
    assert view.inputs["C"].value == figure.C
    figure.undo()
    assert figure.C == view.inputs["C"].value == C


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda f: f.set(C=0), "greater than 0"),
        (lambda f: f.set(C=np.nan), "greater than 0"),
        (lambda f: f.set(C="10"), "must be a number"),
        (lambda f: f.set(C=[1, 2]), "must be a number"),
        (lambda f: f.set(c=1), "no setting 'c'"),
        (lambda f: f.set(C=2, data="irises"), "must be one of"),
        (lambda f: f.set(X=[[0, 1]]), "a label for each row"),
        (lambda f: f.set(X=np.zeros((5001, 2)), y=np.ones(5001)), "at most 5,000"),
        (lambda f: f.set(extent=[1, 2]), "must be shaped like"),
        (lambda f: f.move(0, (np.nan, 1)), "two finite numbers"),
        (lambda f: f.add((1, 2, 3), 1), "two finite numbers"),
        (lambda f: f.add((1, 2), 0), "-1 or 1"),
        (lambda f: hinge(f.X, f.y), "does not take points"),
        (lambda f: slide_c(f.X), "both the points"),
    ],
)
def test_a_bad_change_is_named_and_changes_nothing(change, message):
    figure = slide_c()
    state, scene = figure.state, figure.scene
    with pytest.raises(ValueError, match=message):
        change(figure)
    figure.undo()
    assert figure.state is state and figure.scene is scene


def test_a_gesture_is_undone_whole_and_so_is_a_reset():
    figure = slide_c()
    start = figure.X
    for x in (4, 5, 6):
        figure.move(0, (x, 2), gesture="drag")
    figure.reset()
    figure.undo()
    assert figure.X[0].tolist() == [6, 2]
    assert figure.solution.w == pytest.approx(solve_dual(figure.X, figure.y, figure.C).w)
    figure.undo()
    assert np.array_equal(figure.X, start)


def test_a_callers_arrays_are_neither_frozen_nor_shared():
    X, extent = np.array([[0.0, 0], [1, 1]]), np.array([[-1.0, -1], [2, 2]])
    figure = slide_c(X, [0, 1], extent=extent)
    X[0], extent[0] = 9, 9
    assert figure.X[0, 0] == 0 and figure.state.extent[0, 0] == -1


def test_new_labels_keep_the_window_and_new_places_keep_the_class_names():
    figure = slide_c()
    before = figure.state
    figure.set(y=-figure.y)
    assert figure.state.axis_names == before.axis_names
    figure.undo()
    figure.set(X=10 * figure.X)
    assert figure.state.class_names == before.class_names


def test_ticks_are_short_and_say_their_values_in_any_units():
    rng = np.random.default_rng(0)
    lowered = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-")
    for _ in range(300):
        span = 10 ** rng.uniform(-12, 12)
        low = span * rng.choice([-1, 1]) * 10 ** rng.uniform(-2, 9)
        ticks = round_ticks((low, low + span), 266)
        unit = ticks.unit.translate(lowered).split()
        factor = 10.0 ** int(unit[1][2:]) if "×" in unit else 1
        offset = float(unit[-1]) if len(unit) % 2 else 0
        assert ticks and max(map(len, ticks.values())) <= TICK_LETTERS
        read = [float(label.translate(lowered)) * factor + offset for label in ticks.values()]
        assert read == pytest.approx(list(ticks), rel=0, abs=1e-5 * span)


def test_copied_code_has_a_name_of_its_own_and_may_have_no_points(monkeypatch):
    figure = slide_c([[0, 0]], [1])
    figure.remove(0)
    assert not re.search(r"\bfigure\b", as_code(figure))
    again = reopened(figure, monkeypatch)
    again.add((0.5, 0.5), -1)
    assert again.y.tolist() == [-1]


def test_two_frames_of_one_state_differ_so_that_both_are_sent():
    session = Session(slide_c())
    assert encode(session.frame()) != encode(session.frame())


def test_a_difference_holds_only_what_changed():
    old = {"same": [1, 2], "few": [1, 2, 3], "most": [1, 2, 3], "longer": [1]}
    new = {"same": [1, 2], "few": [1, 5, 3], "most": [4, 5, 3], "longer": [1, 2]}
    assert difference(old, new) == {
        "~": {"few": {"~": {1: 5}}, "most": [4, 5, 3], "longer": [1, 2]}
    }


def test_a_frame_brings_its_base_only_with_new_points():
    session = Session(slide_c())
    whole = session.frame()
    session.figure.set(C=2)
    step = session.frame()
    assert "base" not in step and len(encode(step)) < len(encode(whole)) / 2
    session.figure.move(0, (5, 1.5), dragging=True)
    assert "base" not in session.frame()
    session.figure.remove(0)
    assert "base" in session.frame()


def test_a_fixed_problem_is_solved_once(monkeypatch):
    figure = why_one()
    monkeypatch.delattr("svmbook.solving.certified")
    figure.set(k=2)
    assert figure.solution is not None
