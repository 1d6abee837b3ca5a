"""Find the few points near the soft margin, without solving the whole problem.

Round the corner of the hinge loss over a width h, and Newton's method minimises J in a few passes
over the data. Only points on the rounded part have an α strictly between 0 and C. Shrink h until
they are few, or until those that remain must be tied on the margin.
"""

import numpy as np

from svmbook.solver.newton import Newton
from svmbook.solver.progress import Tick
from svmbook.solver.shortcuts import smallest

NARROWEST = 1e-12  # any narrower, and the rounding in the data would break real ties
SAMPLE_ABOVE = 20_000


def screen(A: np.ndarray, ceiling: np.ndarray, reach: np.ndarray, few: int, tick: Tick) -> Newton:
    """The smoothed problem, solved with at most `few` points on its slope unless they are tied."""
    N, columns = A.shape
    theta, width = np.zeros(columns), 2.0
    if max(SAMPLE_ABOVE, 64 * few) < N:  # a sample gets through the first steps more cheaply
        rows = _sample(A[:, -1])
        share = np.bincount(A[:, -1] > 0) / np.bincount(A[rows, -1] > 0)
        weights = share[(A[rows, -1] > 0).astype(int)]
        error = min(1.0, (12_500 / len(rows)) ** 0.5)  # a larger sample can be trusted further
        enough = max(few, int(error * len(rows) / 8))
        rough = screen(A[rows], ceiling[rows] * weights, reach, enough, tick)
        theta, width = rough.theta, max(rough.ceiling[0] / rough.slope[0], 0.1 * error)
    newton = smoothed(A, ceiling, ceiling / width, reach, theta)
    sharpen(newton, few, tick)
    return newton


def smoothed(
    A: np.ndarray, ceiling: np.ndarray, slope: np.ndarray, reach: np.ndarray, theta: np.ndarray
) -> Newton:
    """The problem in which each α rises from 0 at this slope, as its point enters the band."""
    ridge = np.ones(len(theta))
    ridge[-1] = 0  # J charges for w but not for w₀
    return Newton(
        A, ceiling, slope, ridge=ridge, target=0 * ridge, reach=reach, theta=theta, u=1 - A @ theta
    )


def sharpen(newton: Newton, few: int, tick: Tick, least_width: float = NARROWEST) -> None:
    """Solve, and narrow the rounded corner, until at most `few` points are on it or they tie."""
    width, reach = float(newton.ceiling[0] / newton.slope[0]), newton.reach
    steepen, previous, patience = 1.0, np.inf, 30
    for _ in range(500):
        changed = newton.step(steepen)
        tick()
        width, steepen = width / steepen, 1.0
        sloping, narrowest = len(newton.sloping), width < 2 * least_width
        # The active-set method can absorb a residual that is a small part of one point's pull.
        solved = changed == 0 or (
            changed <= 2 + sloping / 10
            and np.abs(newton.residual / reach).max() < 1e-3 * newton.alpha.max()
        )
        nearly = changed <= sloping and width > 1e-3
        patience -= width < 1e-6  # down here, slow progress means that rounding has taken over
        if patience == 0 or (solved and (sloping <= few or narrowest)):
            break
        if sloping > few and (solved or nearly):
            tied = sloping > 0.98 * previous
            steepen = min(100.0 if tied else min(8.0, 3 * sloping / few), width / least_width)
            previous, patience = sloping, 30


def nearest_margin(newton: Newton, count: int) -> np.ndarray:
    """The rows of the `count` points nearest the middle of the rounded corner."""
    return smallest(np.abs(newton.slope * newton.u / newton.ceiling - 0.5), count)


def _sample(y: np.ndarray) -> np.ndarray:
    """An eighth of each class, but all of a small one; the same rows every time."""
    rng = np.random.default_rng(0)
    classes = [np.flatnonzero(y == label) for label in (-1, 1)]
    drawn = [rng.permutation(rows)[: max(len(rows) // 8, 1_000)] for rows in classes]
    return np.sort(np.concatenate(drawn))
