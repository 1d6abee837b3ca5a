"""Sums of products in twice the usual precision, for the places where terms cancel."""

import math
import sys
from collections.abc import Callable

import numpy as np

from svmbook.solver.matrices import Matrix, is_sparse

EPS = float(np.finfo(float).eps)
BLOCK = 2**14  # numbers handled at a time, so that temporaries stay in the processor's cache
WIDEST = 256  # columns in a block
FEW = 300  # numbers, up to which NumPy's calls cost more than their arithmetic


def _halves(a: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Split each number into two of 26 bits, whose products need no rounding (Dekker)."""
    stretched = a * (2.0**27 + 1)
    high = stretched - (stretched - a)
    return high, a - high


def combine_in_parts(weights: np.ndarray, rows: Matrix) -> np.ndarray:
    """Three rows that add up to weights @ rows, with an error near EPS² of the largest term."""
    if is_sparse(rows):
        used = weights.nonzero()[0]
        entries = (rows if len(used) == len(weights) else rows[used]).tocoo()
        return _add_products(
            weights[used][entries.row],
            entries.data,
            count=len(weights),
            total=lambda terms: np.bincount(entries.col, terms, minlength=rows.shape[1]),
            column=entries.col,
        )
    if rows.size > BLOCK and rows.shape[1] > WIDEST:
        strips = np.array_split(rows, rows.shape[1] // WIDEST + 1, axis=1)
        return np.hstack([combine_in_parts(weights, strip) for strip in strips])
    step = max(BLOCK // max(rows.shape[1], 1), 64)
    if len(rows) > step:
        used = weights.nonzero()[0]
        blocks = np.array_split(used, len(used) // step + 1)
        # Not rows.take(k), which would copy the whole of a strip for each block.
        parts = np.vstack([combine_in_parts(weights[k], rows[k]) for k in blocks])
        return combine_in_parts(np.ones(len(parts)), parts)
    ones = np.ones(len(rows))  # a product with these is a quick sum

    return _add_products(weights[:, None], rows, count=len(rows), total=ones.dot)


def _add_products(
    weights: np.ndarray,
    values: np.ndarray,
    count: int,
    total: Callable[[np.ndarray], np.ndarray],
    column: np.ndarray | slice = slice(None),
) -> np.ndarray:
    """`total` adds up to `count` terms in each column, and `column` says where each term lies."""
    products = weights * values
    (a, b), (c, d) = _halves(weights), _halves(values)
    errors = ((a * c - products) + a * d + b * c) + b * d
    # Adding and removing a large number rounds the terms to one grid, on which sums are exact.
    grid = 4.0 * total(np.abs(products))[column]
    coarse = (products + grid) - grid
    products -= coarse
    grid *= 4 * EPS * count
    fine = (products + grid) - grid
    errors += products - fine
    return np.array([total(coarse), total(fine), total(errors)])


def combine(weights: np.ndarray, rows: Matrix) -> np.ndarray:
    """weights @ rows, rounded only at the end."""
    if sys.version_info >= (3, 12) and not is_sparse(rows) and rows.size <= FEW:
        listed = weights.tolist()  # Python's own sum of products keeps the extra digits too
        return np.array([math.sumprod(listed, column) for column in rows.T.tolist()], dtype=float)
    parts = combine_in_parts(weights, rows)
    return (parts[0] + parts[1]) + parts[2]


def excess(X: Matrix, y: np.ndarray, w: np.ndarray, w0: float) -> np.ndarray:
    """y·g(x) − 1 for each point, however much of g cancels."""
    per_row = X.size // max(len(y), 1) + 2
    step = max(BLOCK // per_row, 64)
    if len(y) > step:
        blocks = [slice(start, start + step) for start in range(0, len(y), step)]
        return np.concatenate([excess(X[block], y[block], w, w0) for block in blocks])
    if is_sparse(X):  # the three parts of wᵀx stand in for its many terms
        X, w = combine_in_parts(w, X.T).T, np.ones(3)
    terms = np.empty((len(w) + 2, len(y)))
    terms[:-2], terms[-2], terms[-1] = X.T, 1.0, y
    return y * combine(np.concatenate([w, [w0, -1.0]]), terms)
