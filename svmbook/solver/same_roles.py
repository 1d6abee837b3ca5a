"""The short way, for when a guess has every role right, as it has after most of a reader's moves.

One linear system then gives the optimum. It is solved once, in ordinary precision, so the answer
is taken only where rounding cannot have decided anything. The active-set method does the rest.
"""

import numpy as np

from svmbook.solver.basis import CentredBasis
from svmbook.solver.problem import Estimate, Problem
from svmbook.solver.sums import EPS

NOISE = 1e-10  # the most by which rounding may move g
CLEAR = 1e-6  # anything nearer to 0 than this may really be 0


def with_same_roles(problem: Problem, guessed: np.ndarray) -> Estimate | None:
    """The optimum, if its α are 0, free and C just where the `guessed` α are; otherwise None."""
    free, reach = problem.is_free(guessed).nonzero()[0], problem.reach
    if len(free) < 2 or EPS * guessed.sum() * (reach @ reach) > NOISE:
        return None
    y, alpha = problem.y[free], guessed.copy()
    basis = CentredBasis(problem.X[free] - problem.origin, thinnest=1e-3 * reach.max())
    alpha[free] = 0
    others = alpha @ problem.A
    pull, g_at_centre = others[:-1] - others[-1] * basis.anchor, y.sum() / len(y)
    w_along, alpha_y = basis.solve(np.concatenate([[g_at_centre], y]), pull, surplus=others[-1])
    alpha[free] = y * (alpha_y[1:] + alpha_y[0] / len(y))  # the centre's α is shared evenly
    w = w_along + basis.part_across(pull)
    theta = np.concatenate([w, [g_at_centre - w @ basis.anchor]])

    excess = problem.A @ theta - 1
    room = np.where(alpha > 0, -excess, excess)  # how far each point is from a change of role
    room[free] = np.minimum(alpha, problem.ceiling - alpha)[free] / guessed.max()
    terms_of_g = np.abs(w) * reach
    clear = min(room.min(), terms_of_g.min(), abs(problem.hyperplane(theta)[1])) > CLEAR
    return Estimate(alpha, theta) if clear and np.abs(excess[free]).max() < 1e-13 else None
