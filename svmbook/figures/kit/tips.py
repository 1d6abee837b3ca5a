"""What pointing at a point shows."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmbook import Solution
from svmbook.drawing.numerals import column

ROLES = np.array(
    ["not a support vector", "free support vector", "support vector at its bound"], dtype=object
)


def point_tips(
    X: NDArray, y: NDArray, s: Solution | None = None, held: int | None = None
) -> dict[str, Any]:
    """Each point's tip. While one is `held` no other can be pointed at, so it alone gets one."""
    rows = slice(None) if held is None else [held]
    tips = {
        "i": _row_numbers(len(y)) if held is None else [str(held)],
        "x": _coordinates(np.asarray(X[rows], dtype=float).tobytes(), X.shape[1], _digits(X)),
        "y": ["+1" if label > 0 else "−1" for label in y[rows].tolist()],
    }
    if s is not None and len(X):
        tips["g(x)"] = column(s.decision_function(X[rows]).round(9))
        tips["α"], tips["ξ"] = column(s.alpha[rows]), column(s.xi[rows])
        tips["role"] = role_tips(s.alpha[rows], s.ceiling[rows])
    return tips if held is None else {name: {held: text} for name, (text,) in tips.items()}


def role_tips(alpha: NDArray, ceiling: ArrayLike) -> list[str]:
    return ROLES[np.where(alpha < ceiling, alpha > 0, 2)].tolist()


def _digits(X: NDArray) -> int:
    """Points far from the origin need more digits before they differ."""
    if not len(X):
        return 4
    low, high = X.min(axis=0).tolist(), X.max(axis=0).tolist()
    spread = max(b - a for a, b in zip(low, high, strict=True))
    return 4 + int(math.log10(max(*map(abs, low + high), spread) / spread)) if spread else 4


@lru_cache(maxsize=8)
def _row_numbers(n: int) -> list[str]:
    return [str(i) for i in range(n)]


@lru_cache(maxsize=8)  # they hold still while a slider moves
def _coordinates(points: bytes, features: int, digits: int) -> list[str]:
    X = np.frombuffer(points).reshape(-1, features)
    if features == 1:
        return column(X[:, 0], digits)
    pairs = zip(column(X[:, 0], digits), column(X[:, 1], digits), strict=True)
    return [f"({a}, {b})" for a, b in pairs]
