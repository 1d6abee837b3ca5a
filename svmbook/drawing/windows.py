"""The part of the plane that a panel shows, and its pixels, so that both painters agree."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

MAIN, SIDE, HALF, WIDE = (500, 330), (360, 330), (430, 330), (860, 330)  # panel sizes
BROAD, NARROW = (570, 330), (290, 330)
LEFT, TOP, RIGHT, BOTTOM = 58, 24, 18, 40  # room for ticks, axis names and the title

Limits = tuple[float, float]


@dataclass(frozen=True)
class Window:
    """The part of the plane that a panel shows, and the panel's size."""

    xlim: Limits
    ylim: Limits
    size: tuple[int, int] = SIDE

    @classmethod
    def equal(cls, extent: ArrayLike, size: tuple[int, int] = MAIN) -> "Window":
        """The smallest window round these points in which a unit is as long across as up."""
        across, up = np.asarray(extent, dtype=float).T.tolist()
        return _equal((min(across), max(across)), (min(up), max(up)), size)

    @property
    def box(self) -> tuple[int, int, int, int]:
        """Left, top, width and height of the area inside the axes."""
        return LEFT, TOP, self.size[0] - LEFT - RIGHT, self.size[1] - TOP - BOTTOM

    @cached_property
    def corners(self) -> NDArray:
        (x0, x1), (y0, y1) = self.xlim, self.ylim
        return np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1)], dtype=float)

    @cached_property
    def pixel(self) -> NDArray:
        """The step in the data for one pixel right and one pixel down."""
        (x0, x1), (y0, y1) = self.xlim, self.ylim
        return np.array([(x1 - x0) / self.box[2], (y0 - y1) / self.box[3]])

    @cached_property
    def top_left(self) -> NDArray:
        return np.array([self.xlim[0], self.ylim[1]], dtype=float)

    def to_pixels(self, xy: ArrayLike) -> NDArray:
        """Pixels from the box's top left corner."""
        return (xy - self.top_left) / self.pixel

    def to_data(self, pixels: ArrayLike) -> NDArray:
        return np.asarray(pixels) * self.pixel + self.top_left


@lru_cache(maxsize=64)  # a figure asks for the same window in every frame
def _equal(across: Limits, up: Limits, size: tuple[int, int]) -> Window:
    low, high = np.array([across, up]).T
    box = np.array(Window(across, up, size).box[2:])
    half = box * ((high - low) / box).max() / 2
    (x0, y0), (x1, y1) = ((low + high) / 2 - half).tolist(), ((low + high) / 2 + half).tolist()
    return Window((x0, x1), (y0, y1), size)
