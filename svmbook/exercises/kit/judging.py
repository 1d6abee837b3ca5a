"""Comparing a number or a list with the truth, and naming the usual mistakes."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmbook.exercises.kit.digits import agrees
from svmbook.exercises.kit.verdict import Blank, Mistake

CLOSE = 0.05  # an answer within this share of the truth is probably a slip of arithmetic
TRY_THE_HINT = " The hint may help."

Mistakes = Mapping[str, Any]  # what to say: the answer that this mistake leads to


def numbers(answer: Any, name: str, shape: tuple[int, ...] = ()) -> NDArray:
    """The answer as floats of the given shape. Fractions, lists and arrays all serve."""
    wanted = f"{name} should be {_shape_in_words(shape)}"
    try:
        entries = np.array(answer, dtype=object)
        if any(entry is ... for entry in entries.ravel()):
            raise Blank(name)
        values = entries.astype(complex)
    except (TypeError, ValueError, OverflowError):
        raise Mistake(f"{wanted}.") from None
    if values.imag.any() or not np.isfinite(values).all():
        raise Mistake(f"{wanted}, real and finite.")
    # A list may come as a row or a column, but a matrix must have its own shape.
    if shape not in (values.shape, values.squeeze().shape) and (shape, values.size) != ((1,), 1):
        raise Mistake(f"{wanted}, not {_shape_in_words(values.shape)}.")
    return values.real.reshape(shape)


def _shape_in_words(shape: tuple[int, ...]) -> str:
    if shape in ((), (1,)):
        return "one number"
    if len(shape) == 1:
        return f"a list of {shape[0]} numbers"
    size = " × ".join(map(str, shape))
    return f"a {size} matrix" if len(shape) == 2 else f"a {size} array"


def expect(answer: Any, right: Any, name: str, mistakes: Mistakes | None = None) -> None:
    """Pass if every entry is right; otherwise name the first known mistake that explains it."""
    value = numbers(answer, name, np.shape(right))
    correct = agrees(value, right)
    if correct.all():
        return
    name_mistake(value, {**(mistakes or {}), **sign_mistake(name, right)})
    if np.asarray(right).dtype.kind == "i":
        if (value != value.round()).any():
            raise Mistake(f"{name} must be a whole number.")
    elif np.allclose(value, right, rtol=CLOSE):
        raise Mistake(f"{name} is close. Check the arithmetic, and give three significant digits.")
    if value.ndim == 1 and len(value) > 2:
        raise Mistake(f"{name} is wrong at entry {np.flatnonzero(~correct)[0]}, counting from 0.")
    raise Mistake(f"That is not the value of {name}.{TRY_THE_HINT}")


def name_mistake(value: NDArray, mistakes: Mistakes) -> None:
    """Raise the first of these mistakes that leads to the value, if any does."""
    for message, wrong in mistakes.items():
        if agrees(value, wrong).all():
            raise Mistake(message)


def sign_mistake(name: str, right: Any) -> Mistakes:
    return {f"The sign of {name} is wrong.": np.negative(right)}


def margin_mistakes(margin: float) -> Mistakes:
    return {
        "That is 2/‖w‖, the width of the whole band. The margin is half of it.": 2 * margin,
        "That is ‖w‖. The margin is its reciprocal.": 1 / margin,
        "That is 1/‖w‖². Take the square root.": margin**2,
    }
