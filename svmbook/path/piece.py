"""With every point's role fixed, the KKT conditions are linear in C. Solve them once for all C."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from svmbook.solver.basis import Basis


class Role(IntEnum):
    """Where a multiplier lies between 0 and C."""

    ZERO = 0
    FREE = 1
    BOUND = 2


# Plain integers: NumPy compares with these several times faster than with enum members.
ZERO, FREE, BOUND = map(int, Role)


@dataclass(frozen=True)
class Family:
    """A problem for each C: the distinct labelled points, and ceilings on α that grow with C."""

    X: np.ndarray
    y: np.ndarray
    spread: np.ndarray  # of each feature; positive
    ceiling: np.ndarray  # two rows (a, b) that stand for a + b·C
    rounding: float  # a sum this much smaller than its terms is really zero
    level: float = 1.0  # the value of y·g(x) on the margin

    def snap(self, values: np.ndarray, size: np.ndarray | float) -> np.ndarray:
        """Zero whatever is only rounding error in terms of this size, so that ties are exact."""
        return values * (np.abs(values) > self.rounding * size)


@dataclass(frozen=True)
class Piece:
    """The solution for fixed roles. Each quantity is two rows (a, b) that stand for a + b·C."""

    roles: np.ndarray
    w: np.ndarray
    alpha: np.ndarray
    room: np.ndarray  # the ceiling less alpha
    excess: np.ndarray  # y·g(x) − 1

    def conditions(self) -> np.ndarray:
        """What must stay ≥ 0 for the roles to be optimal: 2N lines, two for each point."""
        free = self.roles == FREE
        right_side = np.where(self.roles == ZERO, self.excess, -self.excess)
        return np.concatenate([np.where(free, self.alpha, right_side), self.room * free], axis=1)


def at(C: float, line: np.ndarray) -> np.ndarray:
    """a + b·C, from the two rows (a, b)."""
    return line[0] + C * line[1]


def solve_piece(family: Family, roles: np.ndarray) -> Piece:
    """Solve the KKT equations. There must be free points, and affinely independent ones."""
    y, snap = family.y, family.snap
    free = (roles == FREE).nonzero()[0]
    X = family.X - family.X[free[0]]
    target = family.level * (y - y[free[0]])  # wᵀx on the margin, with the anchor as the origin
    basis = Basis(X[free], complete=True)

    alpha_y = y * family.ceiling * (roles == BOUND)
    w_along, alpha_y_free = basis.solve(
        g=np.array([[1.0], [0.0]]) * target[free], pull=alpha_y @ X, surplus=alpha_y.sum(axis=1)
    )
    w, excess = w_along, np.zeros(alpha_y.shape)
    if basis.across.size:  # keeping this part apart avoids cancellation when C is large
        width = family.spread @ np.abs(basis.across)
        X_across = snap(X @ basis.across, width)
        w_across = snap(alpha_y @ X_across, width)
        w = w_along + w_across @ basis.across.T
        excess = snap(w_across @ X_across.T, (np.abs(w_across) * width) @ (X_across != 0).T)
    excess[0] += snap(X @ w_along[0] - target, 1 + family.spread @ np.abs(w_along[0]))
    excess[:, free] = 0

    alpha_y[:, free] = alpha_y_free
    size = np.array([[np.abs(alpha_y[0]).max()], [family.ceiling[1].max()]])
    alpha = snap(alpha_y * y, size)
    return Piece(roles, w, alpha, room=snap(family.ceiling - alpha, size), excess=y * excess)
