"""Check the caller's input, and say in one sentence what is wrong with it."""

import math
import reprlib
import sys
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmbook.solver.errors import TooManyClassesError
from svmbook.solver.limits import refuse_if_too_large
from svmbook.solver.matrices import Matrix, compressed, dense, is_sparse, with_data
from svmbook.solver.problem import LARGEST, Problem

ClassWeight = Mapping[Any, float] | str | None


def read_problem(
    X: ArrayLike,
    y: ArrayLike,
    C: float,
    class_weight: ClassWeight,
    sample_weight: ArrayLike | None = None,
) -> Problem:
    """The checked problem, or a ValueError that says in one sentence what is wrong."""
    if not isinstance(C, Real) or not C > 0:
        shown = as_float(C) if isinstance(C, Real) else repr(C)
        raise ValueError(f"C must be a positive number (math.inf for a hard margin), not {shown}.")
    if as_float(C) != math.inf and not 1 / LARGEST <= as_float(C) <= LARGEST:
        raise ValueError(f"C must lie between {1 / LARGEST:g} and {LARGEST:g}, or be math.inf.")
    table = _table(X)
    if 0 in table.shape:
        raise ValueError(f"X has no {'columns' if table.shape[0] else 'rows'}.")
    weights = None if sample_weight is None else _weights(sample_weight, table.shape[0])
    kept = None if weights is None or weights.all() else weights > 0
    refuse_if_too_large(table, kept)
    columns = _names(X)
    points = _numbers(table, columns, kept)
    classes, positive = _labels(y, table.shape[0], kept)
    weights = np.ones(len(positive)) if weights is None else weights[weights > 0]
    factors = _factors(class_weight, classes, positive, weights)
    ceiling = float(C) * np.where(positive, factors[1], factors[0]) * weights
    signs = np.where(positive, 1.0, -1.0)
    problem = Problem(points, signs, float(C), ceiling, classes, columns, kept)
    if 0 < problem.reach.max() < 1 / LARGEST:
        raise ValueError(f"The points of X are all within {1 / LARGEST:g}; use smaller units.")
    return problem


def read_points(X: ArrayLike, features: int, columns: Sequence[Any] = ()) -> Matrix:
    """Points to classify, checked like the training points; one point may come as a flat list."""
    table, names = _table(X, single_point=True), _names(X)
    if table.shape[-1] != features:
        raise ValueError(f"X has {table.shape[-1]} columns, but the model has {features} features.")
    if names != list(columns) and set(names) & set(columns):
        raise ValueError(f"X has the columns {names}, but the model was trained on {columns}.")
    points = _numbers(table.reshape(1, -1) if table.ndim == 1 else table, names)
    return dense(points)[0] if table.ndim == 1 else points


def read_numbers(name: str, values: ArrayLike, length: int) -> np.ndarray:
    """A flat list of this many finite numbers."""
    numbers = _floats(_unmasked(values).ravel())
    if len(numbers) != length:
        raise ValueError(f"{name} must have length {length}, not {len(numbers)}.")
    if not (np.abs(numbers) < sys.float_info.max).all():
        raise ValueError(f"{name} must hold only finite numbers.")
    return numbers


def as_float(value: Any) -> float:
    """float(value). A whole number too large for a float becomes one that every limit refuses."""
    try:
        return float(value)
    except OverflowError:
        return sys.float_info.max if value > 0 else -sys.float_info.max


def _names(X: Any) -> list[Any]:
    """The names of the features, if X is a data frame or one row of one."""
    return list(X.axes[-1]) if hasattr(X, "axes") else []


def masked_as_nan(values: Any) -> Any:
    """The values, with NaN for any that a mask hides. NumPy and scikit-learn would uncover them."""
    rows = values if isinstance(values, list | tuple) else [values]
    if any(isinstance(row, np.ndarray) and hasattr(row, "mask") for row in rows):
        masked: Any = np.ma.asarray(values)
        if masked.mask.any():
            return masked.astype(object).filled(np.nan)
    return values


def _unmasked(values: ArrayLike) -> np.ndarray:
    return np.asarray(masked_as_nan(values))


def _is_missing(value: Any) -> bool:
    try:
        return value is None or bool(value != value)
    except TypeError:  # pandas' NA cannot say whether it equals itself
        return True


def _floats(cells: np.ndarray) -> np.ndarray:
    """The cells as floats, with NaN for any that is no number."""
    try:
        return cells.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError):
        return np.fromiter(map(_number_or_nan, cells.flat), float).reshape(cells.shape)


def _number_or_nan(cell: Any) -> float:
    try:
        return as_float(cell)
    except (TypeError, ValueError):
        return math.nan


def _table(X: ArrayLike, single_point: bool = False) -> Matrix:
    try:
        table: Matrix = X if is_sparse(X) else _unmasked(X)
    except ValueError:
        raise ValueError("The rows of X do not all have the same length.") from None
    if table.shape == (0,):
        raise ValueError("X has no rows.")
    if table.ndim != 2 and not (single_point and table.ndim == 1):
        raise ValueError(
            f"X must have a row for each point and a column for each feature, but its shape is "
            f"{table.shape}; for a single feature, write [[1], [2], [3]]."
        )
    return table


def _numbers(table: Matrix, names: list[Any], kept: np.ndarray | None = None) -> Matrix:
    """The kept rows, as floats."""
    if table.dtype.kind in "cmM":
        raise ValueError(f"X must hold real numbers, not {table.dtype}.")
    if is_sparse(table):
        table = compressed(table)
    if kept is not None:
        table = table[kept]
    cells = table.data if is_sparse(table) else table
    values = _floats(cells)
    if values.size and not -LARGEST <= values.min() <= values.max() <= LARGEST:
        first = int(np.argmin(np.abs(values) <= LARGEST))
        if is_sparse(table):
            row, column = table.tocoo().row[first], table.indices[first]
        else:
            row, column = divmod(first, table.shape[1])
        if kept is not None:
            row = np.flatnonzero(kept)[row]
        name = f" ({names[column]!r})" if names else ""
        value = "NaN" if _is_missing(cells.item(first)) else reprlib.repr(cells.item(first))
        raise ValueError(
            f"X has {value} in row {row}, column {column}{name}, counting from 0, but every "
            f"value must be a finite number no larger than {LARGEST:g}."
        )
    return with_data(table, values) if is_sparse(table) else values


def _weights(sample_weight: ArrayLike, rows: int) -> np.ndarray:
    given = _unmasked(sample_weight)
    if given.shape != (rows,):
        raise ValueError(
            f"sample_weight must be a flat list with a number for each of the {rows} rows of X, "
            f"but its shape is {given.shape}."
        )
    if given.dtype.kind in "cmM":
        raise ValueError(f"sample_weight must hold real numbers, not {given.dtype}.")
    weights = _floats(given)
    allowed = (weights == 0) | ((weights >= 1 / LARGEST) & (weights <= LARGEST))
    if not allowed.all():
        row = int(allowed.argmin())
        raise ValueError(
            f"sample_weight has {reprlib.repr(given.item(row))} in row {row}, counting from 0, but "
            f"a weight must be 0, or a positive number from {1 / LARGEST:g} to {LARGEST:g}."
        )
    if not weights.any():
        raise ValueError("Every weight in sample_weight is zero, so no row is left.")
    return weights


def _labels(y: ArrayLike, rows: int, kept: np.ndarray | None) -> tuple[np.ndarray, np.ndarray]:
    """The two classes in sort order, and which kept rows belong to the later one."""
    labels = _unmasked(y)
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise ValueError(f"y must be a flat list of labels, but its shape is {labels.shape}.")
    if len(labels) != rows:
        raise ValueError(f"X has {rows} rows, but y has {len(labels)} labels.")
    if labels.dtype.kind == "O":
        missing = np.fromiter(map(_is_missing, labels), bool)
    elif labels.dtype.kind == "U" and "nan" in labels:  # NumPy turns a NaN among words into one
        missing = np.fromiter(map(_is_missing, np.asarray(y, dtype=object).flat), bool)
    else:
        missing = labels != labels
    if kept is not None:
        labels, missing = labels[kept], missing & kept
    if missing.any():
        raise ValueError(f"y has no label in row {missing.argmax()}, counting from 0.")
    try:
        classes = np.unique(labels)
    except TypeError:
        raise ValueError("y mixes labels that cannot be sorted, like words and numbers.") from None
    if len(classes) != 2:
        count = "only one class" if len(classes) == 1 else f"{len(classes)} classes"
        shown = ", ".join(map(repr, classes[:5].tolist())) + (", …" if len(classes) > 5 else "")
        where = "" if kept is None else " in the rows that have weight"
        error = TooManyClassesError if len(classes) > 2 else ValueError
        raise error(f"y has {count} ({shown}){where}, but an SVM needs exactly two.")
    return classes, labels == classes[1]


def _factors(
    class_weight: ClassWeight, classes: np.ndarray, positive: np.ndarray, weights: np.ndarray
) -> list[float]:
    """What C is multiplied by in each class."""
    if class_weight is None:
        return [1.0, 1.0]
    if isinstance(class_weight, str) and class_weight == "balanced":
        return [weights.sum() / (2 * weights[members].sum()) for members in (~positive, positive)]
    if not isinstance(class_weight, Mapping):
        raise ValueError(
            f'class_weight must be None, "balanced" or {{label: factor}}, not {class_weight!r}.'
        )
    labels = classes.tolist()
    for label, factor in class_weight.items():
        if label not in labels:
            raise ValueError(f"class_weight names {label!r}, but the classes are {labels}.")
        if not isinstance(factor, Real) or not 1 / LARGEST <= as_float(factor) <= LARGEST:
            raise ValueError(
                f"The weight of class {label!r} must be a positive, finite number, not {factor}."
            )
    return [float(class_weight.get(label, 1.0)) for label in labels]
