"""The short way, for a guess with few wrong roles or none, as after most of a reader's moves.

Each guess gives one linear system. It is solved once, in ordinary precision, so the answer is
taken only where rounding cannot have decided anything. The active-set method does the rest.
"""

import numpy as np

from svmbook.solver.basis import CentredBasis
from svmbook.solver.problem import Estimate, Problem
from svmbook.solver.sums import EPS

NOISE = 1e-10  # the most by which rounding may move g
CLEAR = 1e-6  # anything nearer to 0 than this may really be 0
TRIES = 5
FEW = 8  # with more points in the wrong, mending them one at a time will not pay


def with_near_roles(problem: Problem, guessed: np.ndarray) -> Estimate | None:
    """The optimum, if its α are 0, free and C much where the `guessed` α are; otherwise None."""
    reach, ceiling, size = problem.reach, problem.ceiling, guessed.max()
    free, bound = problem.is_free(guessed), guessed == ceiling
    for _ in range(TRIES):
        if not free.any():
            return None
        alpha, theta = _solve(problem, free.nonzero()[0], np.where(bound, ceiling, 0))
        excess = problem.A @ theta - 1
        room = np.where(bound, -excess, excess)  # how far each point is from a change of role
        room[free] = np.minimum(alpha, ceiling - alpha)[free] / size
        least = room.min()
        if least > -CLEAR or np.count_nonzero(room < 0) > FEW:
            break
        worst = room < least + CLEAR  # with any that tie
        bound = np.where(worst, free & (alpha > ceiling), bound)
        free = free ^ worst
    w, w0 = problem.hyperplane(theta)
    clear = min(least, (np.abs(w) * reach).min(), abs(w0)) > CLEAR
    accurate = EPS * alpha.sum() * (reach @ reach) < NOISE and (np.abs(excess[free]) < 1e-13).all()
    return Estimate(alpha, theta) if clear and accurate else None


def _solve(problem: Problem, free: np.ndarray, alpha: np.ndarray) -> Estimate:
    """Fill in the α of the free points, so that they are on the margin."""
    y, others = problem.y[free], alpha @ problem.A
    basis = CentredBasis(problem.X[free] - problem.origin, thinnest=1e-3 * problem.reach.max())
    pull, g_at_centre = others[:-1] - others[-1] * basis.anchor, y.sum() / len(y)
    w_along, alpha_y = basis.solve(np.concatenate([[g_at_centre], y]), pull, surplus=others[-1])
    alpha[free] = y * (alpha_y[1:] + alpha_y[0] / len(y))  # the centre's α is shared evenly
    w = w_along + basis.part_across(pull)
    return Estimate(alpha, np.concatenate([w, [g_at_centre - w @ basis.anchor]]))
