"""The KKT equations of the points that are held on the margin. The solver and the path share them.

Call those points the *basis*, and the first of them the *anchor*. Measuring from the anchor removes
w₀. The margin then fixes the part of w *along* the flat through the basis. The part *across* that
flat is whatever the other points' terms in w = Σαᵢyᵢxᵢ make it, and the basis's α supply the rest.
"""

import math

import numpy as np


class Basis:
    """Affinely independent points, factorised once for any number of right-hand sides."""

    def __init__(self, points: np.ndarray, complete: bool = False) -> None:
        """With `complete`, the columns of `across` span all directions across the flat."""
        self.anchor = points[0]
        edges = (points[1:] - self.anchor).T
        count = edges.shape[1]
        axes, self.R_inverse = _factors(edges, complete)
        self.along, self.across = axes[:, :count], axes[:, count:]

    def solve(
        self, g: np.ndarray, pull: np.ndarray, surplus: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The part of w along the flat, and each member's αᵢyᵢ, that give the members this g.

        `pull` is Σαᵢyᵢ(xᵢ − anchor) and `surplus` is Σαᵢyᵢ, over the other points. Each argument
        may have a row for each of several systems.
        """
        coordinates = (g[..., 1:] - g[..., :1]) @ self.R_inverse
        alpha_y = np.empty(g.shape)
        alpha_y[..., 1:] = (coordinates - pull @ self.along) @ self.R_inverse.T
        alpha_y[..., 0] = -surplus - alpha_y[..., 1:].sum(axis=-1)
        return coordinates @ self.along.T, alpha_y

    def part_across(self, vector: np.ndarray) -> np.ndarray:
        if self.along.shape[1] == len(vector):
            return np.zeros(len(vector))
        for _ in range(2):  # the second pass removes what rounding left of a large part along
            vector = vector - self.along @ (vector @ self.along)
        return vector


class CentredBasis(Basis):
    """Any points, even dependent ones. Their centre goes before them, as the anchor.

    Where several α would do, `solve` gives the most even.
    """

    def __init__(self, points: np.ndarray, thinnest: float) -> None:
        """The flat has only those directions in which the points spread by more than `thinnest`."""
        self.anchor = points.sum(axis=0) / len(points)
        U, spreads, directions = np.linalg.svd(points - self.anchor, full_matrices=False)
        rank = np.count_nonzero(spreads > thinnest)
        self.along, self.R_inverse = directions[:rank].T, U[:, :rank] / spreads[:rank]


def _factors(edges: np.ndarray, complete: bool) -> tuple[np.ndarray, np.ndarray]:
    """Q and R⁻¹, where edges = QR and Q's columns are perpendicular unit vectors."""
    features, count = edges.shape
    # The simple cases are the usual ones in a figure, and LAPACK is slow to start.
    if count == 0:
        return np.eye(features, features if complete else 0), np.empty((0, 0))
    if count == features:
        return np.eye(features), np.linalg.inv(edges)
    if features == 2:
        a, b = edges[:, 0].tolist()
        length = math.hypot(a, b)
        return np.array([[a, -b], [b, a]]) / length, np.array([[1 / length]])
    # Householder's QR keeps small features accurate if the large ones come first.
    order = (-np.abs(edges).max(axis=1)).argsort(kind="stable")
    sorted_Q, R = np.linalg.qr(edges[order], mode="complete" if complete else "reduced")
    Q = np.empty(sorted_Q.shape)
    Q[order] = sorted_Q
    return Q, np.linalg.inv(R[:count])


def independent(rows: np.ndarray) -> list[int]:
    """A largest set of linearly independent rows, preferring long ones."""
    count, width = rows.shape
    remaining = np.einsum("ij,ij->i", rows, rows)  # the squared length outside the span so far
    negligible = 1e-9 * np.sqrt(remaining.max())
    if count <= width:
        heights = np.linalg.qr(rows.T, mode="raw")[0].diagonal()
        if np.abs(heights).min() > 1e3 * negligible:
            return list(range(count))
    chosen: list[int] = []
    axes = np.zeros((min(count, width), width))
    for k in range(len(axes)):
        best = int(remaining.argmax())
        outside = rows[best]
        for _ in range(2):
            outside = outside - (axes[:k] @ outside) @ axes[:k]
        if (height := np.sqrt(outside @ outside)) <= negligible:
            break
        chosen.append(best)
        axes[k] = outside / height
        remaining -= (rows @ axes[k]) ** 2
        remaining[best] = -np.inf
    return chosen
