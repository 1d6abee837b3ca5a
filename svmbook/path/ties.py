"""Roles that belong to the problem, whichever of several optimal α the walk happens to hold."""

import numpy as np

from svmbook.path.piece import BOUND, FREE, ZERO, Family, Piece


def true_roles(family: Family, piece: Piece) -> np.ndarray:
    """ZERO or BOUND where every optimal α agrees on that, and FREE for all other points."""
    roles = np.where(piece.alpha.any(axis=0), np.where(piece.room.any(axis=0), FREE, BOUND), ZERO)
    tied = ((roles != FREE) & ~piece.excess.any(axis=0)).nonzero()[0]
    if not tied.size:
        return roles
    # A tied point is on the margin with α at 0 or C. Its α can move inwards if the others can
    # cancel the effect: free points by moving either way, tied ones by moving inwards too.
    y = family.y
    terms = np.column_stack([y[:, None] * family.X / family.spread, y])  # in w and in Σαy
    inwards = np.where(roles[tied] == ZERO, 1.0, -1.0)[:, None] * terms[tied]
    uncancelled = family.snap(inwards @ null_space(terms[roles == FREE], family.rounding), 1.0)
    for point, effect in zip(tied, uncancelled, strict=True):
        if not effect.any() or _cancels(uncancelled, effect, family.rounding):
            roles[point] = FREE
    return roles


def _cancels(effects: np.ndarray, effect: np.ndarray, rounding: float) -> bool:
    """Whether some mixture of `effects`, with weights ≥ 0, is the opposite of `effect`."""
    # The last row charges for the weights, so that huge ones cannot exploit rounding error.
    charged = np.vstack([effects.T, np.full(len(effects), rounding)])
    return distance_to_cone(charged, np.append(-effect, 0.0)) < 1e3 * rounding


def null_space(rows: np.ndarray, rounding: float) -> np.ndarray:
    """Orthonormal columns that span the directions perpendicular to every row."""
    if not len(rows):
        return np.eye(rows.shape[1])
    _, singular, directions = np.linalg.svd(rows, full_matrices=len(rows) < rows.shape[1])
    rank = np.count_nonzero(singular > rounding * singular.max(initial=0))
    return directions[rank:].T


def distance_to_cone(columns: np.ndarray, target: np.ndarray) -> float:
    """The least ‖columns @ weights − target‖ over weights ≥ 0 (Lawson and Hanson's method)."""
    weights, residual = np.zeros(columns.shape[1]), target
    for _ in range(3 * len(weights)):
        gain = np.where(weights > 0, 0, residual @ columns)
        if gain.max() <= 0:
            break
        used = weights > 0
        used[gain.argmax()] = True
        while True:
            best = np.zeros(len(weights))
            best[used] = np.linalg.lstsq(columns[:, used], target)[0]
            if best.min() >= 0:
                break
            # Go towards `best` until a weight reaches 0, and stop using that column.
            falling = np.flatnonzero(best < 0)
            shares = weights[falling] / (weights - best)[falling]
            weights = np.maximum(weights + shares.min() * (best - weights), 0)
            used[falling[shares.argmin()]] = False
        if np.linalg.norm(closer := target - columns @ best) >= np.linalg.norm(residual):
            break  # only rounding error is left
        weights, residual = best, closer
    return float(np.linalg.norm(residual))
