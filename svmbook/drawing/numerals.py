"""Numbers as a figure writes them."""

import math

import numpy as np
from numpy.typing import ArrayLike


def number(value: float) -> str:
    """Three significant digits, or a whole number up to a million."""
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    value = float(f"{value:.10g}")  # or rounding error would decide which way 1.125 goes
    text = f"{value:.0f}" if 999 <= abs(value) < 1e6 else f"{value + 0.0:.3g}"
    return text.replace("-", "−")


def column(values: ArrayLike, digits: int = 3) -> list[str]:
    """Many numbers, quickly."""
    numbers = (np.asarray(values, dtype=float) + 0.0).tolist()  # adding 0.0 turns −0 into 0
    return (f"%.{digits}g " * len(numbers) % tuple(numbers)).replace("-", "−").split()


def vector(values: ArrayLike) -> str:
    """Entries in brackets, or a lone one without."""
    entries = [number(value) for value in np.ravel(values)]
    return entries[0] if len(entries) == 1 else f"({', '.join(entries)})"


def written(value: ArrayLike) -> str:
    """Text as it is, and a number or a vector in the form above."""
    if isinstance(value, str):
        return value
    return number(value) if isinstance(value, int | float) else vector(value)


def count(n: int, noun: str) -> str:
    return f"{n} {noun}{'' if n == 1 else 's'}"
