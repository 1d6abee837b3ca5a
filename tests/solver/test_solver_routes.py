"""Each route does its own work, and says so."""

import inspect
import math

import cvxpy as cp
import numpy as np
import pytest
from scipy.linalg import qr

from svmbook import NotSeparableError, data, dual, primal, solve, solve_dual, solve_primal
from svmbook.cvxpy_route import clarabel
from svmbook.solver.active_set import ActiveSet
from svmbook.solver.basis import independent

ROUTES = {primal: "solve_primal", dual: "solve_dual"}
BOOK = {
    "three points": data.three_points(),
    "setosa": data.iris_petals("setosa", "versicolor"),
    "separable example": data.worked_separable()[:2],
    "moons example": data.worked_moons()[:2],
} | {
    name: getattr(data, name)()
    for name in ["separable", "overlapping", "unequal", "outlier", "moons", "circles", "xor"]
    + ["iris", "iris_petals", "wine", "breast_cancer"]
}


def spoilt(module, right, wrong):
    """The names of a copy of the module, with one piece of its source replaced."""
    source, names = inspect.getsource(module), {}
    assert source.count(right) == 1
    exec(source.replace(right, wrong), names)
    return names


def unrefined(formulation, C):
    """Whether cvxpy's own answer is the SVM's, with nothing of the package in between."""
    X, y = data.separable() if math.isinf(C) else data.overlapping()
    s = solve(X, y, C)
    assert math.isinf(C) or s.xi.any()  # without slack, a wrong C would pass
    model = formulation(y[:, None] * X, y, *([] if math.isinf(C) else [np.full(len(y), C)]))
    model.problem.solve(cp.CLARABEL)
    return np.allclose(np.hstack(model.answer()), np.r_[s.w, s.w0, s.alpha], atol=1e-4)


@pytest.mark.parametrize("module", ROUTES)
def test_each_formulation_by_itself_gives_the_svm(module):
    assert unrefined(module.hard_margin, math.inf)
    assert unrefined(module.soft_margin, 1.0)


@pytest.mark.parametrize(
    "module, C, right, wrong",
    [
        (primal, math.inf, "sum_squares(w) / 2)", "sum_squares(w - 42) / 2)"),
        (primal, 1.0, "sum_squares(w) / 2 + C", "sum_squares(w - 42) / 2 + 1000 * C"),
        (primal, 1.0, "C @ xi", "1000 * C @ xi"),
        (dual, math.inf, "sum_squares(w) / 2", "sum_squares(w)"),
        (dual, 1.0, "alpha <= C", "alpha <= 1000 * C"),
        (dual, 1.0, "alpha <= C", "alpha <= 1.2 * C"),
    ],
)
def test_a_spoilt_formulation_is_noticed(module, C, right, wrong):
    names = spoilt(module, right, wrong)
    assert not unrefined(names["hard_margin" if math.isinf(C) else "soft_margin"], C)
    for X, y in (data.separable(), data.separable(3000)) if math.isinf(C) else [BOOK["iris"]]:
        with pytest.warns(RuntimeWarning, match=r"off by up to [\d.]+%, and its Σα is \S+ times"):
            s = names[ROUTES[module]](X, y, C)
        assert s.method.endswith("cvxpy's answer was wrong") and s.kkt.gap < 1e-12


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", BOOK)
def test_cvxpy_solves_the_books_own_data_with_no_step_of_ours(name, monkeypatch):
    for C in (1e-3, 0.1, 1, 10, 1e3, math.inf):
        try:
            own = solve(*BOOK[name], C)
        except NotSeparableError:
            continue
        assert not own.method.startswith("cvxpy")
        with monkeypatch.context() as patch:
            patch.delattr(ActiveSet, "enter")
            patch.delattr("svmbook.solving.guess")
            for s in (route(*BOOK[name], C) for route in (solve_primal, solve_dual)):
                assert s.method.startswith("cvxpy")
                np.testing.assert_allclose(s.w, own.w, rtol=1e-7, atol=1e-12)
                assert s.support.tolist() == own.support.tolist()


@pytest.mark.parametrize("N, given", [(2000, range(2000, 2001)), (5000, range(10, 500))])
@pytest.mark.parametrize("make, C", [(data.overlapping, 1), (data.separable, math.inf)])
def test_cvxpy_gets_the_whole_problem_up_to_2000_points(N, given, make, C, monkeypatch):
    sizes, name = [], "hard_margin" if math.isinf(C) else "soft_margin"
    real = getattr(primal, name)
    monkeypatch.setattr(primal, name, lambda yX, *rest: sizes.append(len(yX)) or real(yX, *rest))
    assert solve_primal(*make(N), C).method.startswith("cvxpy")
    assert sizes and all(size in given for size in sizes)


@pytest.mark.parametrize("C", [1, math.inf])
def test_when_clarabel_gives_up_the_solution_says_who_finished(C, monkeypatch):
    monkeypatch.setitem(clarabel.OPTIONS, "max_iter", 1)
    s = solve_dual(*data.separable(), C)
    assert s.method == "the active-set method, since Clarabel gave up" and s.kkt.gap < 1e-13


@pytest.mark.parametrize("seed", range(10))
def test_independent_rows_are_those_that_lapack_would_choose(seed):
    rng = np.random.default_rng(seed)
    rank = 1 + seed % 4
    rows = rng.normal(size=(5 + seed, rank)) @ rng.normal(size=(rank, 7))
    assert independent(rows) == qr(rows.T, pivoting=True)[2][:rank].tolist()
