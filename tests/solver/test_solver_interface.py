"""What goes in, what comes out, the audit of other candidates, and the estimator."""

import dataclasses
import math

import numpy as np
import pandas as pd
import pytest
import sklearn
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import parametrize_with_checks

from svmbook import certify, solve, solve_dual, solve_primal
from svmbook.estimator import ExactSVC

X, y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
W, W0, ALPHA = [0.5, 0.5], -2, [0.25, 0, 0.25]


@pytest.mark.parametrize(
    "change, message",
    [
        ({"X": [[3, 3], [4, math.nan], [1, 1]]}, "NaN in row 1, column 1"),
        ({"X": [[3, 3], [4, 3], [-math.inf, 1]]}, "-inf in row 2, column 0"),
        ({"X": [[3, 3], [4, "tall"], [1, 1]]}, "'tall' in row 1, column 1"),
        ({"X": [[3, None], [4, 3], [1, 1]]}, "NaN in row 0, column 1"),
        (
            {"X": pd.DataFrame({"a": [1, 2, 3], "mass": pd.array([1, None, 3])})},
            r"NaN in row 1, column 1 \('mass'\)",
        ),
        ({"X": [[3, 3], [4], [1, 1]]}, "same length"),
        ({"X": np.array(X) * 1e-200}, "smaller units"),
        ({"X": [1, 2, 3]}, "a row for each point"),
        ({"X": [], "y": []}, "no rows"),
        ({"X": [[], [], []]}, "no columns"),
        ({"X": np.array(X) * 1j}, "real numbers"),
        ({"X": np.broadcast_to(0.0, (10**8, 20))}, "the limit is"),
        ({"X": np.broadcast_to(0.0, (6000, 6000))}, "the limit is"),
        ({"y": [1, 1, 1]}, "only one class"),
        ({"y": [0, 1, 2]}, "3 classes"),
        ({"y": [1, -1]}, "3 rows, but y has 2"),
        ({"y": ["a", math.nan, "a"]}, "no label in row 1"),
        ({"y": pd.Series(["a", 1, "a"])}, "cannot be sorted"),
        *[({"C": C}, "C must be a positive number") for C in (0, -1, math.nan, None, "1")],
        ({"C": 1e300}, "C must lie between"),
        ({"C": 10**400}, "C must lie between"),
        ({"C": -(10**5000)}, "C must be a positive number"),
        ({"X": [[3, 3], [4, 3], [1, 10**400]]}, "in row 2, column 1"),
        ({"class_weight": {1: 10**400}}, "positive, finite"),
        ({"X": np.ma.masked_equal(X, 4)}, "NaN in row 1, column 0"),
        ({"X": list(np.ma.masked_equal(X, 4))}, "NaN in row 1, column 0"),
        ({"y": np.ma.masked_equal([1, -999, -1], -999)}, "no label in row 1"),
        ({"y": pd.array(["a", None, "b"], dtype="string")}, "no label in row 1"),
        ({"class_weight": "even"}, "class_weight must be"),
        ({"class_weight": {2: 1}}, "names 2"),
        ({"class_weight": {1: 0}}, "positive"),
    ],
)
@pytest.mark.parametrize("solve", [solve_primal, solve])
def test_bad_input_gets_a_sentence(solve, change, message):
    with pytest.raises(ValueError, match=message):
        solve(**{"X": X, "y": y, "C": 1} | change)


def test_input_is_never_modified_or_frozen():
    points, labels = np.array(X, dtype=float), np.array(y)
    s = solve_dual(points, labels, 1)
    assert (points.tolist(), labels.tolist()) == (X, y)
    assert points.flags.writeable and labels.flags.writeable
    with pytest.raises(ValueError, match="read-only"):
        s.alpha[0] = 1


def test_data_frames_and_the_callers_labels():
    frame = pd.DataFrame(X, columns=["length", "mass"])
    s = solve_primal(frame, pd.Series(["yes", "yes", "no"], dtype="category"))
    assert s.predict(frame).tolist() == ["yes", "yes", "no"]
    assert s.predict([2, 2]) == "yes"  # g = 0 counts as the later class
    assert s.decision_function(X).tolist() == [1, 1.5, -1]
    with pytest.raises(ValueError, match="was trained on"):
        s.predict(frame[["mass", "length"]])
    assert s.predict(frame.iloc[2]) == "no"
    with pytest.raises(ValueError, match="was trained on"):
        s.predict(frame.iloc[2][["mass", "length"]])
    with pytest.raises(ValueError, match="2 features"):
        s.predict([[1, 2, 3]])


def test_display_is_rounded_and_labels_stay_text():
    labels = ["<b>", "<b>", "$x$"]
    s = solve_dual(np.array(X) / 7, labels)
    assert repr(s) == repr(solve_primal(np.array(X) / 7, labels))
    assert "(3.5, 3.5)" in repr(s) and repr(s).count("< 1e-10") == 5
    html = s._repr_html_()
    assert "&lt;b&gt;" in html and "<b>" not in html and "$x$" not in html


def test_the_optimum_has_a_clean_certificate():
    assert dataclasses.astuple(certify(X, y, W, W0, ALPHA)) == (0, 0, 0, 0, 0)


@pytest.mark.parametrize(
    "w, w0, alpha, C, broken",
    [
        (W, W0, [0.5, 0, 0.5], math.inf, "stationarity"),
        (W, W0, [0.25, 0, 0.5], math.inf, "stationarity"),
        ([0.25, 0.25], -1, [0.125, 0, 0.125], math.inf, "primal_feasibility"),
        ([0, 0], 0, [0, 0, 0], math.inf, "primal_feasibility"),
        (W, W0, [0.5, -0.25, 0.25], math.inf, "dual_feasibility"),
        (W, W0, ALPHA, 0.1, "dual_feasibility"),
        ([1, 1], -4, [0.5, 0, 0.5], math.inf, "complementary_slackness"),
        ([0.25, 0.25], -1, [0.125, 0, 0.125], 1, "complementary_slackness"),
    ],
)
def test_each_fault_is_named_and_opens_the_gap(w, w0, alpha, C, broken):
    certificate = certify(X, y, w, w0, alpha, C)
    assert getattr(certificate, broken) > 0.05 and certificate.gap > 0.05


@pytest.mark.parametrize("C", [0.1, math.inf])
def test_the_gap_bounds_the_error_of_any_candidate(C):
    rng, best = np.random.default_rng(0), solve_primal(X, y, C)
    for _ in range(200):
        noise = rng.normal(size=6) * 10 ** rng.uniform(-4, 0)
        w, w0, alpha = best.w + noise[:2], best.w0 + noise[2], best.alpha + noise[3:]
        hinge = np.maximum(1 - y * (X @ w + w0), 0).sum()
        J = w @ w / 2 + (0 if math.isinf(C) else C * hinge)
        error = abs(J - best.objective) / max(J, best.objective)
        assert certify(X, y, w, w0, alpha, C).gap >= error - 1e-15


def test_certify_checks_the_candidate():
    with pytest.raises(ValueError, match="alpha must have length 3"):
        certify(X, y, W, W0, [0.25, 0.25])
    with pytest.raises(ValueError, match="finite"):
        certify(X, y, W, math.nan, ALPHA)
    with pytest.raises(ValueError, match="finite"):
        certify(X, y, W, 10**400, ALPHA)


@parametrize_with_checks([ExactSVC()])
def test_scikit_learn_checks(estimator, check):
    if sklearn.__version__.startswith("1.6.") and "weight_equivalence" in check.func.__name__:
        pytest.skip("In 1.6 this check gives its two fits different labels.")
    check(estimator)


def test_the_estimator_has_the_attributes_of_svc():
    points, labels = np.random.default_rng(0).normal(size=(30, 2)), np.resize(["a", "b"], 30)
    points[labels == "b"] += 1.5
    ours, svc = ExactSVC().fit(points, labels), SVC(kernel="linear", tol=1e-9).fit(points, labels)
    for name in ("coef_", "intercept_", "support_", "support_vectors_", "dual_coef_", "n_support_"):
        np.testing.assert_allclose(getattr(ours, name), getattr(svc, name), atol=1e-4, strict=False)


def test_the_estimator_in_a_search_over_three_classes():
    pipeline = make_pipeline(StandardScaler(), OneVsRestClassifier(ExactSVC()))
    search = GridSearchCV(pipeline, {"onevsrestclassifier__estimator__C": [1e-3, 10]}, cv=3)
    assert search.fit(*load_iris(return_X_y=True)).best_score_ > 0.9


@pytest.mark.parametrize(
    ("points", "labels", "message"),
    [
        (np.ma.masked_equal([[0], [1], [-999]], -999), [0, 1, 1], "NaN in row 2"),
        (list(np.ma.masked_equal([[0], [1], [-999]], -999)), [0, 1, 1], "NaN in row 2"),
        ([[0], [1], [2]], np.ma.masked_equal([0, 0, -999], -999), "NaN"),
        ([[0], [1], [10**400]], [0, 1, 1], "too large"),
    ],
)
def test_the_estimator_refuses_masked_and_enormous_values(points, labels, message):
    with pytest.raises(ValueError, match=message):
        ExactSVC().fit(points, labels)
    if not np.ma.is_masked(labels):
        with pytest.raises(ValueError, match=message):
            ExactSVC().fit([[0], [1]], [0, 1]).predict(points)
