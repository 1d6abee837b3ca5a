"""Solving from the previous answer, as a figure does, against solving from cold."""

import math
from fractions import Fraction

import numpy as np
import pytest

from svmbook import NotSeparableError, data, solve
from svmbook.solver import sums
from svmbook.solver.checks import read_problem
from svmbook.solver.near_roles import with_near_roles
from svmbook.solving import solve_near

SETS = {
    "iris": data.iris_petals,
    "separable": data.separable,
    "on a grid": lambda: (np.random.default_rng(1).integers(-2, 3, (9, 2)), np.arange(9) % 2),
    "mirrored": lambda: ([[-1, 1], [-1, -1], [1, 1], [1, -1], [3, 0], [-3, 0]], [0, 0, 1, 1, 1, 0]),
    "one feature": lambda: ([[0], [1], [2], [3], [5], [5]], [0, 1, 0, 1, 1, 1]),
    "unlike units": lambda: (data.overlapping()[0] * [1e4, 1], data.overlapping()[1]),
    "far away": lambda: (data.overlapping()[0] + 1e4, data.overlapping()[1]),
    "five features": lambda: (np.random.default_rng(2).normal(size=(40, 5)), np.arange(40) % 2),
}


def assert_same(s, fresh, X):
    assert s.roles.tolist() == fresh.roles.tolist()
    assert s.kkt.gap <= max(1e-12, 100 * fresh.kkt.gap)
    assert ((s.w == 0).tolist(), s.w0 == 0) == ((fresh.w == 0).tolist(), fresh.w0 == 0)
    np.testing.assert_allclose(s.decision_function(X), fresh.decision_function(X), 1e-9, 1e-9)
    np.testing.assert_allclose(s.alpha, fresh.alpha, atol=1e-9 * fresh.alpha.max())


@pytest.mark.parametrize("name", SETS)
@pytest.mark.parametrize("first", [0.01, 1, 300, 1e9, math.inf])
def test_a_start_from_the_previous_answer_changes_nothing(name, first):
    (X, y), rng = SETS[name](), np.random.default_rng(0)
    X = np.array(X, dtype=float)
    try:
        s = solve(X, y, first)
    except NotSeparableError:
        s = solve(X, y, 30)
    for _ in range(25):
        C, moved = s.C * rng.choice([1, 1, 1, 0.8, 1.25, 0.1, 10]), X.copy()
        if C == s.C:
            moved[rng.choice(s.support)] += rng.normal(0, 0.1, X.shape[1]).round(1)
        s = solve_near(read_problem(moved, y, C, None), s)
        assert_same(s, solve(moved, y, C), moved)


def test_the_right_roles_are_enough_even_among_tied_points():
    X, y = data.iris_petals()
    s = solve(X, y, 1)
    optimum = with_near_roles(
        read_problem(X, y, 1, None), np.where(s.roles == "free", 0.5, s.alpha)
    )
    assert len(s.free) > 3
    np.testing.assert_allclose(optimum.alpha, s.alpha, atol=1e-12)


def test_a_wrong_role_is_mended_or_gives_no_answer():
    X, y = data.overlapping()
    s, problem = solve(X, y, 1), read_problem(X, y, 1, None)
    guesses = [np.where(np.arange(40) == i, a, s.alpha) for i in range(40) for a in (0, 0.5, 1)]
    found = [optimum for alpha in guesses if (optimum := with_near_roles(problem, alpha))]
    assert len(y) < len(found) < len(guesses)  # only one guess in three had every role right
    for optimum in found:
        np.testing.assert_allclose(optimum.alpha, s.alpha, atol=1e-12)


def test_the_short_way_is_refused_where_a_large_c_magnifies_rounding():
    X = np.array([[2, 5], [1, 4], [1, 7], [6, 3], [7, 5], [5, 2], [1, 0]]) / 10
    y = np.arange(7) % 2
    for C, taken in (1e3, True), (1e10, False):  # at the second, w would be wrong by 1e-7
        assert bool(with_near_roles(read_problem(X, y, C, None), solve(X, y, C).alpha)) == taken


@pytest.mark.parametrize("terms", [4, 400])
def test_a_sum_of_products_keeps_the_digits_that_cancel(terms):
    rng = np.random.default_rng(0)
    weights, rows = rng.normal(size=terms), rng.normal(size=(terms, 3))
    rows[-1] -= weights @ rows / weights[-1]
    exact = [sum(map(lambda a, b: Fraction(a) * Fraction(b), weights, x)) for x in rows.T]
    np.testing.assert_allclose(sums.combine(weights, rows), np.array(exact, float), rtol=1e-12)
