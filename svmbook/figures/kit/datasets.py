"""Points as a figure holds them, and the menu of data sets."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmbook import data
from svmbook.figures.kit.controls import Changes, Choice

MAX_POINTS = 5_000
AXIS_NAMES = {1: ("x",), 2: ("first feature", "second feature")}  # for each number of features


def placed(
    X: ArrayLike,
    y: ArrayLike,
    axis_names: tuple[str, ...] | None = None,
    class_names: tuple[str, str] | None = None,
) -> Changes:
    """The state for a new set of points: labels as ±1, their names, and the extent to show."""
    X, y = np.array(X, dtype=float), np.asarray(y)
    if X.ndim == 1:
        X = X.reshape(-1, 1) if len(X) else np.empty((0, 2))
    if X.ndim != 2 or X.shape[1] not in AXIS_NAMES or y.shape != (len(X),):
        raise ValueError(
            f"A figure needs rows of one or two features and a label for each row, "
            f"but X has shape {X.shape} and y has shape {y.shape}."
        )
    if len(X) > MAX_POINTS:
        raise ValueError(f"A figure holds at most {MAX_POINTS:,} points, and X has {len(X):,}.")
    if not np.isfinite(X).all():
        row, column = np.argwhere(~np.isfinite(X))[0]
        raise ValueError(f"X has {X[row, column]} in row {row}, column {column}.")
    classes = np.unique(y).tolist()
    if set(classes) <= {-1, 1}:
        classes, names = [-1, 1], ("class −1", "class +1")
    elif len(classes) == 2:
        names = (f"{classes[0]} (−1)", f"{classes[1]} (+1)")
    else:
        raise ValueError(f"A figure needs two classes, and y has {len(classes)}.")
    return {
        "X": X,
        "y": np.where(y == classes[1], 1, -1),
        "extent": extent(X),
        "axis_names": axis_names or AXIS_NAMES[X.shape[1]],
        "class_names": class_names or names,
    }


def no_points(extent: ArrayLike) -> NDArray:
    """An empty X. A list without rows cannot say how many features it has, but its extent can."""
    return np.empty((0, np.atleast_2d(extent).shape[1]))


def extent(X: NDArray) -> NDArray:
    """Two corners of a box round the points, with some room to drag them outwards."""
    if not len(X):
        X = np.outer([0, 1], np.ones(X.shape[1]))
    low, high = X.min(axis=0), X.max(axis=0)
    room = 0.08 * (high - low).max() or 1.0
    return np.array([low - room, high + room])


def _petals(negative: str, positive: str) -> Changes:
    axes = "petal length (cm)", "petal width (cm)"
    classes = f"{negative} (−1)", f"{positive} (+1)"
    return placed(*data.iris_petals(negative, positive), axes, classes)


def _wine() -> Changes:
    X, y = data.wine("class_0", "class_1")
    return placed(X[:, [0, 6]], y, ("alcohol", "flavanoids"), ("wine 0 (−1)", "wine 1 (+1)"))


def on_grid(X: ArrayLike, y: ArrayLike) -> Changes:
    """A few points with whole coordinates, always seen through the same window."""
    return placed(X, y) | {"extent": np.array([[-0.6, -0.6], [6.6, 4.6]])}


DATA_SETS: dict[str, Callable[[], Changes]] = {
    "separable": lambda: placed(*data.separable(seed=1647)),
    "a dozen points": lambda: placed(*data.separable(12, seed=1489)),
    "three points": lambda: on_grid(*data.three_points()),
    "iris: setosa, versicolor": lambda: _petals("setosa", "versicolor"),
    "iris: versicolor, virginica": lambda: _petals("versicolor", "virginica"),
    "overlapping": lambda: placed(*data.overlapping()),
    "an outlier": lambda: placed(*data.outlier()),
    "unequal classes": lambda: placed(*data.unequal()),
    "moons": lambda: placed(*data.moons()),
    "wine": _wine,
}


def data_menu(first: str, sets: dict[str, Callable[[], Changes]] = DATA_SETS) -> Choice:
    """A menu of data sets that opens on `first`."""
    load = cache(lambda name: sets[name]())  # a state's arrays are read-only, so may be shared
    return Choice("data", "Data", list(sets), first, lambda state: load(state.data))
