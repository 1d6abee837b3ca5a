"""Every figure, with every control driven to its ends and its points put in awkward places."""

import itertools
import json
from dataclasses import replace

import numpy as np
import pytest
from browser.recipes import RECIPES

from svmbook import NotSeparableError, data, solve_primal
from svmbook.drawing.frames import frame
from svmbook.drawing.looks import CORNERS, LOOKS
from svmbook.drawing.marks import Lines, Panel, Points, each, rows
from svmbook.figures import algorithm, beyond_lines, choosing_c, kkt, margin, slack_variables
from svmbook.figures.kit import parts, path_chart
from svmbook.figures.kit.controls import Button, Slider
from svmbook.plotting import picture
from svmbook.widgets.view import View

EDITABLE = [name for name, recipe in RECIPES.items() if recipe.editable]
AWKWARD = {
    "vertical": ([[1, 0], [1, 2], [3, 0], [3, 2]], [-1, -1, 1, 1]),
    "xor": ([[0, 0], [1, 1], [0, 1], [1, 0]], [-1, -1, 1, 1]),
    "one place": ([[1, 2]] * 9, [-1] * 4 + [1] * 5),
    "in a row": ([[k, k] for k in range(10)], [-1, 1] * 5),
    "one class": ([[0, 0], [1, 1]], [1, 1]),
    "far away": ([[1e6, 1e6], [1e6 + 1, 1e6 + 1], [1e6 + 3, 1e6]], [-1, 1, 1]),
}


def marks(figure, kind, look=None):
    panel = figure.scene.panels[0]
    return [m for m in panel.marks if isinstance(m, kind) and (look is None or m.look == look)]


def assert_complete(node):
    """Each of many like elements has a value for every attribute."""
    for values in node.get("each", {"attrs": {}})["attrs"].values():
        listed = values["places"] if isinstance(values, dict) else values
        assert not isinstance(listed, list) or len(listed) == node["each"]["n"]
    for child in node.get("children", ()):
        assert_complete(child)


def assert_sound(view):
    assert_complete(frame(view.figure.scene)["nodes"][0])
    """The page has been sent a whole frame, and each panel is the right shape for it."""
    assert not json.loads(view.canvas.frame).get("problem")
    sent = view.canvas.base + view.canvas.frame
    assert "nan" not in sent.lower().replace("malignant", "")
    assert len(view.figure.scene.note) <= 125
    for panel in view.figure.scene.panels:
        if isinstance(panel, Panel):
            assert np.isfinite(panel.window.pixel).all() and panel.window.pixel.all()


def assert_all_in_view(scene, setting):
    """No frame cuts a marker."""
    for panel in scene.panels:
        for mark in getattr(panel, "marks", []):
            if isinstance(mark, Points):
                pixels = panel.window.to_pixels(rows(mark.xy))
                room = np.minimum(pixels, panel.window.box[2:] - pixels).min(axis=1)
                looks = [LOOKS[name] for name in each(mark.look, len(pixels))]
                radii = [look.radius * np.max(CORNERS.get(look.shape, 1)) for look in looks]
                assert (room >= np.multiply(radii, mark.scale)).all(), setting


@pytest.fixture
def viewed():
    views = []
    yield lambda figure: views.append(View(figure)) or views[-1]
    for view in views:
        view.close()


@pytest.mark.parametrize("name", RECIPES)
def test_every_control_reaches_its_ends(name, viewed):
    figure = RECIPES[name]()
    view, opening = viewed(figure), figure.scene.dials()
    assert len(figure.description) > 40
    assert picture(figure.scene).startswith(b"\x89PNG")
    sliders = [n for n, choice in figure.choices.items() if isinstance(choice, Slider)]

    def choose(control, index):
        view.inputs[control].index = index % len(figure.options[control])
        assert getattr(figure.state, control) == view.inputs[control].value
        assert_sound(view)
        assert len(figure.scene.dials()) == len(opening)

    menus = [
        (n, k) for n in figure.choices if n not in sliders for k in range(len(figure.options[n]))
    ]
    for menu in menus or [None]:
        if menu:
            choose(*menu)
        for ends in itertools.product((0, -1), repeat=len(sliders)):
            for slider, end in zip(sliders, ends, strict=True):
                choose(slider, end)
    for control in figure.recipe.controls:
        if isinstance(control, Button):
            view.buttons[control.label].click()
            assert_sound(view)
    view.buttons["Reset"].click()
    assert figure.scene.dials() == opening


@pytest.mark.parametrize("name", RECIPES)
def test_whatever_can_be_dragged_can_go_anywhere(name, viewed):
    figure = RECIPES[name]()
    view = viewed(figure)
    for panel in figure.scene.panels:
        for mark in getattr(panel, "marks", []):
            if isinstance(mark, Points) and mark.drags:
                for place in [*panel.window.corners, (0, 0), rows(mark.xy)[-1]]:
                    figure.move(0, place, mark.drags)
                    assert (getattr(figure.state, mark.drags)[0] == place).all()
                    assert_sound(view)


@pytest.mark.parametrize("name", RECIPES)
def test_no_frame_cuts_a_point_for_any_data_set_or_end_of_a_slider(name):
    figure = RECIPES[name]()
    stops = [
        (c.options[0], c.value, c.options[-1]) if isinstance(c, Slider) else c.options
        for c in figure.choices.values()
    ]
    for values in itertools.product(*stops):
        setting = dict(zip(figure.choices, values, strict=True))
        assert_all_in_view(figure.preview(**setting), setting)


@pytest.mark.parametrize("recipe", [algorithm.separable_example, algorithm.moons_example])
def test_no_frame_cuts_a_point_of_any_noisy_draw(recipe):
    figure = recipe()
    for seed in figure.options["seed"]:
        assert_all_in_view(figure.preview(seed=seed, noise=figure.options["noise"][-1]), seed)


@pytest.mark.parametrize("third", beyond_lines.THIRD_FEATURES)
def test_a_point_dragged_to_a_corner_is_still_in_view_when_lifted(third):
    figure = beyond_lines.lift(third=third)
    for corner in figure.scene.panels[0].window.corners:
        figure.move(0, corner)
        for turn in (-90, -45, 0, 45, 90):
            scene = figure.preview(turn=turn)
            assert_all_in_view(replace(scene, panels=scene.panels[1:]), (corner, turn))


def test_a_projection_out_of_view_is_said_to_be_so():
    assert "beyond the edge" in margin.distance(w0=8).scene.note
    assert marks(margin.distance(w0=0), Points, "spot")


def test_show_me_the_best_leaves_both_handles_in_view():
    figure = margin.beat_the_machine()
    for ends in itertools.product(figure.scene.panels[0].window.corners, repeat=2):
        figure.set(ends=np.array(ends))
        figure.set(**figure.recipe.controls[0].then(figure.state))
        assert_all_in_view(figure.scene, ends)
        assert figure.scene.readouts["your score"] == "100%"


@pytest.mark.parametrize("C", [0.05, np.inf])
def test_a_tips_role_goes_with_its_alpha(C):
    def roles(multipliers):
        return kkt.conditions(C=C, multipliers=multipliers).scene.tips["role"]

    optimum = kkt.conditions(C=C).solution
    words = {"α = 0": "not a", "free": "free", "at bound": "at its bound"}
    assert all(words[a] in b for a, b in zip(optimum.roles, roles("optimal"), strict=True))
    assert set(roles("all zero")) == {"not a support vector"}
    assert ["negative" in role for role in roles("negated")] == list(optimum.alpha > 0)


def test_sliding_c_or_turning_the_view_repeats_no_work(monkeypatch):
    path, outlier, lift = choosing_c.whole_path(), choosing_c.outlier(), beyond_lines.lift()
    monkeypatch.delattr(path_chart, "solution_path")
    monkeypatch.delattr(path_chart, "_PathChart")
    monkeypatch.delattr(beyond_lines, "curved_separator")
    for k in range(20):
        for figure, slider in ((path, "C"), (outlier, "C"), (lift, "turn")):
            figure.set(**{slider: figure.options[slider][k]})
            assert figure.solution


@pytest.mark.parametrize(
    ("recipe", "settings"), [(choosing_c.whole_path, {"data": "wine"}), (choosing_c.outlier, {})]
)
def test_a_long_path_waits_until_the_point_is_let_go(recipe, settings, monkeypatch):
    def words(figure):
        return json.dumps(frame(figure.scene)["nodes"])

    figure, undragged = recipe(**settings), recipe(**settings)
    place = figure.X[0] + 0.5
    undragged.move(0, place)
    with monkeypatch.context() as patch:
        patch.delattr(path_chart, "solution_path")
        figure.move(0, place, dragging=True)
    assert path_chart.PAUSED in words(figure)
    assert np.allclose(figure.solution.w, undragged.solution.w)
    figure.move(0, place)
    assert words(figure) == words(undragged)


@pytest.mark.parametrize("name", [name for name in RECIPES if "X" in vars(RECIPES[name]().state)])
def test_the_held_point_keeps_its_tip_and_all_return_when_it_is_let_go(name):
    figure, undragged = RECIPES[name](), RECIPES[name]()
    place = figure.X[1] + 0.01
    undragged.move(1, place)
    figure.move(1, place, dragging=True)
    assert all(figure.scene.tips[row][1] == texts[1] for row, texts in undragged.scene.tips.items())
    figure.move(1, place)
    assert figure.scene.tips == undragged.scene.tips


def test_a_path_traced_by_the_build_serves_only_its_own_points(tmp_path, monkeypatch):
    X, y = data.overlapping()
    traced = path_chart.path_of(X, y)
    path_chart.write_copy(X, y, tmp_path)
    monkeypatch.setattr("svmbook.real_data.COPIES", tmp_path)
    monkeypatch.setattr(path_chart, "solution_path", lambda *_: "traced")
    np.testing.assert_equal(vars(path_chart.path_of(X, y)), vars(traced))
    assert path_chart.path_of(X + 1e-8, y) == path_chart.path_of(X, -y) == "traced"


@pytest.mark.parametrize("noise", [-1e-14, 1e-14])
def test_rounding_does_not_decide_the_class_of_a_point_on_the_boundary(noise):
    figure = slack_variables.slide_c([-1, 0, 1], [-1, 1, 1])
    line = replace(figure.solution, w=np.ones(1), w0=noise)
    assert parts.errors(figure.X, figure.y, line) == 0
    assert parts.errors(figure.X, np.array([-1, -1, 1]), line) == 1


def test_a_short_path_follows_the_hand():
    figure = choosing_c.whole_path()
    opening, i = figure.scene.note, figure.solution.free[0]
    figure.move(i, figure.X[i] + 0.1, dragging=True)
    assert figure.scene.note.startswith("No point changes role") and figure.scene.note != opening


@pytest.mark.parametrize("name", EDITABLE)
def test_awkward_points_draw_and_can_all_be_removed(name, viewed):
    for X, y in AWKWARD.values():
        figure = RECIPES[name](X, y)
        view = viewed(figure)
        for C in figure.options.get("C", [])[::20] + figure.options.get("C", [])[-1:]:
            figure.set(C=C)
            assert_sound(view)
    while len(figure.y):
        figure.remove(0)
        assert_sound(view)
    assert figure.solution is None and "no point of class" in figure.scene.note
    assert picture(figure.scene, "svg").startswith(b"<?xml")


@pytest.mark.parametrize(
    ("points", "C", "sentence"),
    [
        ("xor", np.inf, "No line separates these classes"),
        ("xor", 1, "The best w is 0"),
        ("one class", 1, "There is no point of class −1"),
    ],
)
def test_no_line_gets_a_sentence_and_leaves_no_stale_line(points, C, sentence):
    figure = slack_variables.slide_c()
    figure.set(X=AWKWARD[points][0], y=AWKWARD[points][1], C=C)
    assert figure.scene.note.startswith(sentence)
    assert not marks(figure, Lines, "boundary") and not marks(figure, Lines, "margin")


def test_an_answer_that_cannot_be_certified_is_not_drawn():
    X, y = data.overlapping()
    figure = slack_variables.slide_c(X, y, C=1e40)
    assert figure.solution is None and figure.scene.note.startswith("Floating point cannot")


@pytest.mark.parametrize("C", [0.01, 1, 1000, np.inf])
@pytest.mark.parametrize("points", ["iris: versicolor, virginica", "separable", "three points"])
def test_a_dragged_figure_shows_what_a_fresh_solve_gives(points, C):
    figure, rng = slack_variables.slide_c(data=points, C=C), np.random.default_rng(0)
    for _ in range(40):
        i = rng.choice(figure.solution.support if figure.solution else len(figure.y))
        figure.move(i, (figure.X[i] + rng.normal(0, 0.4, 2)).round(1))  # which makes ties
        try:
            fresh = solve_primal(figure.X, figure.y, C)
        except NotSeparableError:
            assert figure.scene.note.startswith("No line separates")
            continue
        s = figure.solution
        assert np.allclose([*s.w, *s.w0_interval], [*fresh.w, *fresh.w0_interval], rtol=1e-9)
        assert np.array_equal(s.support, fresh.support) and np.allclose(s.alpha, fresh.alpha)


def test_points_far_from_the_origin_read_differently():
    tips = slack_variables.slide_c(*AWKWARD["far away"]).scene.tips
    assert tips["x"][1] == "(1000001, 1000001)"


def test_the_point_in_both_hulls_is_drawn():
    (star,) = marks(slack_variables.slide_c(*AWKWARD["xor"], C=np.inf), Points, "witness")
    assert np.allclose(star.xy, [0.5, 0.5])


def test_a_vertical_boundary_spans_the_window():
    figure = slack_variables.slide_c(*AWKWARD["vertical"], C=10)
    ((ends,),) = [mark.paths for mark in marks(figure, Lines, "boundary")]
    assert np.allclose(ends[:, 0], 2)
    assert np.allclose(sorted(ends[:, 1]), figure.scene.panels[0].window.ylim)


def test_the_picture_is_the_solution():
    figure = slack_variables.slide_c(C=2.5)
    window = figure.scene.panels[0].window
    figure.move(3, (6.0, 1.2))
    s = solve_primal(figure.X, figure.y, 2.5)
    assert figure.scene.panels[0].window == window
    assert np.isclose(*np.abs(window.pixel))

    def g(look):
        return np.vstack(marks(figure, Lines, look)[0].paths) @ s.w + s.w0

    assert np.allclose(g("boundary"), 0) and np.allclose(g("margin"), [-1, -1, 1, 1])
    segments = marks(figure, Lines, "slack")[0].paths
    lengths = np.linalg.norm(segments[:, 1] - segments[:, 0], axis=1)
    assert np.allclose(lengths, s.xi[s.xi > 0] * s.margin)
    assert np.array_equal(marks(figure, Points, "bound")[0].xy, figure.X[figure.solution.bound])


def test_an_impossible_edit_is_named():
    with pytest.raises(ValueError, match="no point 100: there are 100"):
        slack_variables.slide_c().remove(100)
    with pytest.raises(ValueError, match="does not take points of your own"):
        slack_variables.hinge().relabel(0)


def test_a_figures_solution_names_the_species_and_still_predicts_signs():
    figure = slack_variables.slide_c()
    assert "versicolor (−1), virginica (+1)" in repr(figure.solution)
    assert set(figure.solution.predict(figure.X)) == {-1, 1}
    for name, recipe in RECIPES.items():
        if (other := recipe()).solution and hasattr(other.state, "class_names"):
            assert ", ".join(other.state.class_names) in repr(other.solution), name
