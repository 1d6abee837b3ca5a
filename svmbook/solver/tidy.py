"""Make zeros exact, and choose one α where several are optimal."""

import math

import numpy as np

from svmbook.solver import sums
from svmbook.solver.active_set import CROWD
from svmbook.solver.matrices import dense, is_sparse
from svmbook.solver.newton import Newton
from svmbook.solver.problem import Estimate, Problem
from svmbook.solver.sums import EPS

MOST_WRITTEN_OUT = 3_000_000  # numbers of a sparse matrix; more tied rows keep the α that they have


def tidy(problem: Problem, estimate: Estimate, tied: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The final w and α. The `tied` points, which are on the margin, may trade their α."""
    alpha = estimate.alpha.copy()
    w = _without_noise(problem, estimate.theta[:-1], alpha)
    if len(tied) and not (is_sparse(problem.X) and len(tied) * len(w) > MOST_WRITTEN_OUT):
        alpha[tied] = _share(problem, tied, alpha)
    at_bound = alpha >= problem.ceiling * (1 - 1e-12)
    # An α this close to a bound moves w by no more than rounding the data does.
    negligible = 1e-12 * alpha.max()
    if w.any():
        negligible = min(negligible, 1e-10 * np.sqrt((w @ w) / (problem.reach @ problem.reach)))
    alpha[alpha <= negligible] = 0
    return w, np.where(at_bound, problem.ceiling, alpha)


def _without_noise(problem: Problem, w: np.ndarray, alpha: np.ndarray) -> np.ndarray:
    """w, with 0 for each entry that is lost in rounding and that J does not feel."""
    lost = np.abs(w) <= 4 * EPS * alpha.sum() * problem.magnitude
    faint = lost
    if len(alpha) > CROWD:  # a crowd on the margin is settled less finely
        faint = lost | (np.abs(w) <= 1e-10 * alpha.sum() * problem.reach)
    if not faint.any():
        return w
    # At w = 0 the best J is `most_alpha`, so this asks whether w = 0 closes the gap.
    if faint.all() and alpha.sum() - w @ w / 2 >= problem.most_alpha * (1 - 1e-13):
        return np.zeros_like(w)
    effect = np.abs(w) * problem.reach
    return np.where(lost & (effect <= 4 * EPS * effect.sum()), 0.0, w)


def _share(problem: Problem, tied: np.ndarray, alpha: np.ndarray) -> np.ndarray:
    """The most even α for the points on the margin that leaves Σαᵢyᵢxᵢ and Σαᵢyᵢ as they are."""
    rows = np.ascontiguousarray(
        np.column_stack([dense(problem.A[tied]), problem.ceiling[tied]]) + 0.0
    )
    as_bytes = rows.view(np.dtype((np.void, rows[0].nbytes))).ravel()
    _, first, group, copies = np.unique(
        as_bytes, return_index=True, return_inverse=True, return_counts=True
    )
    rows, ceiling = rows[first, :-1], rows[first, -1] * copies
    totals = np.bincount(group, alpha[tied])
    evenest = _least_squares(rows / problem.column_sizes, totals, ceiling, copies)
    if evenest is totals:
        return (totals / copies)[group]
    drift = sums.combine(evenest - totals, rows)
    if (np.abs(drift) <= 1e-13 * totals.sum() * problem.column_sizes).all() and (
        drift[:-1] @ drift[:-1] <= 1e-14 * alpha.sum()
    ):
        totals = evenest
    return (totals / copies)[group]


def _least_squares(
    rows: np.ndarray, alpha: np.ndarray, ceiling: np.ndarray, copies: np.ndarray
) -> np.ndarray:
    """The α in [0, ceiling] with the least Σα²/copies and the same α @ rows."""
    U, singular, _ = np.linalg.svd(rows, full_matrices=False)
    U = U[:, singular > 1e-12 * singular[0]]
    if U.shape[1] == len(rows) or not alpha.any():
        return alpha  # independent points leave no choice
    zeros, target = np.zeros(U.shape[1]), alpha @ U
    newton = Newton(
        A=U,
        ceiling=ceiling,
        slope=1.0 * copies,
        ridge=zeros,
        target=target,
        reach=zeros + 1,
        theta=zeros,
        u=U @ target / copies.mean(),
    )
    for _ in range(50):
        if np.abs(newton.residual).max() <= 16 * EPS * math.sqrt(alpha @ alpha):
            break
        newton.step()
    return np.where(newton.alpha > 1e-13 * newton.alpha.max(), newton.alpha, 0.0)
