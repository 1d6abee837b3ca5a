"""Lines, bands and arrows in the plane, cut to a window."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmbook.drawing.marks import rows
from svmbook.drawing.windows import Window

Corners = list[list[float]]  # for so few numbers, lists are quicker than arrays


def clip(polygon: Corners, w: NDArray, w0: float) -> tuple[Corners, Corners]:
    """The part of a convex polygon where wᵀx + w₀ ≥ 0, and the points where it was cut.

    If w has one entry, the height plays no part.
    """
    w1, w2, w0 = float(w[0]), float(w[1]) if len(w) > 1 else 0.0, float(w0)
    kept, cuts = [], []
    for a, b in zip(polygon, polygon[1:] + polygon[:1], strict=True):
        here, there = w1 * a[0] + w2 * a[1] + w0, w1 * b[0] + w2 * b[1] + w0
        if here >= 0:
            kept.append(a)
        if (here >= 0) != (there >= 0):
            t = here / (here - there)
            cuts.append([a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1])])
            kept.append(cuts[-1])
    return kept, cuts


def level_lines(window: Window, w: NDArray, w0: float, *levels: float) -> list[NDArray]:
    """The visible part of the line g = level, for each level. No slope is formed."""
    cuts = [clip(window.corners.tolist(), w, w0 - level)[1] for level in levels]
    return [np.array(ends) for ends in cuts if ends]


def strip(window: Window, w: NDArray, w0: float, low: float, high: float = np.inf) -> list[NDArray]:
    """The visible part of the region low ≤ g ≤ high."""
    polygon = clip(window.corners.tolist(), w, w0 - low)[0]
    if high < np.inf:
        polygon = clip(polygon, -w, high - w0)[0]
    return [np.array(polygon)] if polygon else []


def linear_graph(window: Window, w: NDArray, w0: float) -> list[NDArray]:
    """The visible part of the graph of g(x) = wx + w₀, for a w with one entry."""
    return level_lines(window, np.append(w, -1), w0, 0)


def in_view(window: Window, point: NDArray, room: float) -> bool:
    """Whether a point is inside the window, with this many pixels to spare."""
    across, down = window.to_pixels(point)
    _, _, width, height = window.box
    return bool(room <= across <= width - room and room <= down <= height - room)


def unit(angle: ArrayLike) -> NDArray:
    """Unit vectors at these angles, in radians."""
    return np.stack([np.cos(angle), np.sin(angle)], axis=-1)


def segments(starts: ArrayLike, ends: ArrayLike) -> NDArray:
    starts, ends = rows(starts), rows(ends)
    paths = np.empty((np.broadcast(starts, ends).shape[0], 2, 2))
    paths[:, 0], paths[:, 1] = starts, ends
    return paths


def onto_level(X: NDArray, w: NDArray, w0: float, level: ArrayLike = 0.0) -> NDArray:
    """Segments from each point, along w, to the line g = level."""
    return segments(X, X + (level - (X @ w + w0))[:, None] * w / (w @ w))


def arrows(window: Window, starts: ArrayLike, ends: ArrayLike) -> list[NDArray]:
    """Shafts with open heads, which keep their size on the screen."""
    paths = []
    for start, end in segments(starts, ends):
        back = (start - end) / window.pixel
        if (length := np.hypot(*back)) > 1:
            back *= min(9 / length, 0.6)
            side = 0.5 * np.array([-back[1], back[0]])
            barbs = end + np.array([back + side, [0, 0], back - side]) * window.pixel
            paths += [np.array([start, end]), barbs]
    return paths


def hull(X: NDArray) -> NDArray:
    """The convex hull's outline, closed: along the bottom from the left, and back along the top."""
    points = sorted(rows(X).tolist())
    bottom, top = _left_turns(points), _left_turns(points[::-1])
    return rows(bottom + top[1:])


def _left_turns(points: list[list[float]]) -> list[list[float]]:
    """Walk through the points in order, dropping each corner at which we do not turn left."""
    chain: list[list[float]] = []
    for x, y in points:
        while len(chain) >= 2:
            (ax, ay), (bx, by) = chain[-2:]
            if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                break
            chain.pop()
        chain.append([x, y])
    return chain


def upright(window: Window, x: float) -> NDArray:
    return np.array([[(x, window.ylim[0]), (x, window.ylim[1])]], dtype=float)


def level(window: Window, y: float) -> NDArray:
    return np.array([[(window.xlim[0], y), (window.xlim[1], y)]], dtype=float)


def grid(window: Window) -> list[NDArray]:
    """The lines through all whole coordinates."""
    (x0, y0), (x1, y1) = np.ceil(window.corners[[0, 2]])
    uprights = [upright(window, x) for x in np.arange(x0, x1)]
    return [line[0] for line in uprights + [level(window, y) for y in np.arange(y0, y1)]]


def graph(x: ArrayLike, y: ArrayLike) -> list[NDArray]:
    """The curve through the points (x, y)."""
    return [np.column_stack([x, y])]
