"""A figure's state as JSON data, and back again with every value checked."""

import math
from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np

from svmbook.figures.kit.controls import Changes, Choice, State
from svmbook.figures.kit.datasets import no_points, placed
from svmbook.solver.problem import LARGEST

INFINITY = "Infinity"  # JSON has no number for it
UNSAVED = {"solver", "keys", "dragging", "held", "narrow"}
POINTS = {"X", "y", "extent", "axis_names", "class_names"}  # saved together, or not at all

After = Callable[[Changes, State], State]  # the state that some changes lead to, from a start


def as_data(state: State, opening: State, choices: dict[str, Choice], after: After) -> Changes:
    """Each control's value, and whatever else does not follow from those; {} at the opening."""
    if not _differences(state, opening):
        return {}
    values = vars(state)
    chosen = {name: values[name] for name in choices}
    others = _differences(state, after(chosen, opening))
    if others & POINTS:
        others |= POINTS & values.keys()
    return {name: to_plain(values[name]) for name in [*chosen, *sorted(others)]}


def from_data(
    data: Changes, opening: State, choices: dict[str, Choice], after: After, *, editable: bool
) -> State:
    """The state that `as_data` described, if a reader could have reached it."""
    chosen = {
        name: choice.checked(from_plain(data[name], like=choice.value))
        for name, choice in choices.items()
        if name in data
    }
    base = after(chosen, opening)
    known = {name: value for name, value in vars(base).items() if name not in UNSAVED}
    if editable and data.keys() >= POINTS:  # their number of features may differ
        known |= placed(no_points(data["extent"]), [])
    others = {n: from_plain(value, like=known[n]) for n, value in data.items() if n not in chosen}
    state = after(others, base)
    if editable:
        placed(state.X, state.y)
        if not set(state.y) <= {-1, 1}:
            raise ValueError("Its labels are not ±1.")
    elif ("X" in others and state.X.shape != base.X.shape) or "y" in _differences(state, base):
        raise ValueError("Its points can be moved, and no more.")
    return state


def _differences(state: State, other: State) -> set[str]:
    """The names of the values that differ."""
    return {
        name
        for name, value in vars(state).items()
        if name not in UNSAVED and value is not getattr(other, name)
        if not np.array_equal(value, getattr(other, name))
    }


def to_plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, tuple):
        return list(value)
    return INFINITY if value == math.inf else value


def from_plain(data: Any, like: Any) -> Any:
    """A value of the same kind as `like`, or a ValueError."""
    if isinstance(like, np.ndarray):
        return _array(data, like)
    if isinstance(like, tuple | list) and isinstance(data, list) and len(data) == len(like):
        return tuple(map(from_plain, data, like))
    if isinstance(like, str) and isinstance(data, str):
        return data
    if isinstance(like, Real) and data == INFINITY:
        return math.inf
    if isinstance(like, Real) and isinstance(data, int | float) and abs(data) <= LARGEST:
        return data
    raise ValueError("A value is of the wrong kind.")


def _array(data: Any, like: np.ndarray) -> np.ndarray:
    array = np.array(data) if data != [] else like[:0]
    if (
        array.dtype.kind not in "bif"
        or array.ndim != like.ndim
        or array.shape[1:] != like.shape[1:]
    ):
        raise ValueError("An array is of the wrong kind or shape.")
    if not (np.abs(array) <= LARGEST).all():
        raise ValueError("An array holds a number that is not finite.")
    whole = like.dtype.kind != "f" and (array == array.round()).all()
    return array.astype(like.dtype if whole else float)
