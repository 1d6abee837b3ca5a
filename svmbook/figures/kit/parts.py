"""The pieces from which the chapters' figures are built."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmbook import Solution
from svmbook.drawing import geometry
from svmbook.drawing.looks import legend
from svmbook.drawing.marks import Area, Bars, Lines, Mark, Panel, Points, Scene
from svmbook.drawing.numerals import number, written
from svmbook.drawing.windows import HALF, MAIN, SIDE, WIDE, Window
from svmbook.figures.kit.controls import State
from svmbook.figures.kit.solving import Attempt
from svmbook.figures.kit.tips import point_tips

ROLES = {"support": "0 < α < C", "bound": "α = C"}  # for a legend
SLIDE_AND_DRAG = "Slide C, drag a point, or pick a tool and click."
G_LIMITS = -3.0, 3.0  # of the upright axis, when there is one feature
G_TICKS = {-2.0: "−2", -1.0: "−1", 0.0: "0", 1.0: "+1", 2.0: "+2"}


def one_feature(state: State) -> bool:
    """Whether the points lie on a number line. The axis that is left over then shows g(x)."""
    return state.X.shape[1] == 1


def view(state: State, size: tuple[int, int] = MAIN) -> Window:
    """The window on the points. It holds still while they move."""
    size = wide(state) if size == WIDE else size
    if one_feature(state):
        (low,), (high,) = state.extent.tolist()
        return Window((low, high), G_LIMITS, size)
    return Window.equal(state.extent, size)


def wide(state: State) -> tuple[int, int]:
    """The size of a panel that has the whole width to itself."""
    return HALF if state.narrow else WIDE


def plane(state: State, window: Window, marks: Sequence[Mark], title: str = "") -> Panel:
    """The panel that shows the points."""
    names, snap = state.axis_names, getattr(state, "snap", 0)
    if not one_feature(state):
        return Panel(window, marks, title, names[0], names[1], snap=snap)
    marks = [
        Lines([geometry.level(window, g)[0] for g in (-1, 1)], "grid"),
        Lines(geometry.level(window, 0), "guide"),
        *marks,
    ]
    return Panel(
        window, marks, title, names[0], "g(x)", yticks=G_TICKS, snap=snap, number_line=True
    )


def by_class(y: NDArray, kind: str = "") -> list[str]:
    """The look for each label; `kind` is "-bar" or "-faint" for those variants."""
    negative, positive = "negative" + kind, "positive" + kind
    return [positive if label > 0 else negative for label in y.tolist()]


def dots(
    X: NDArray, y: NDArray, scale: ArrayLike = 1.0, drags: str = "X", ids: NDArray | None = None
) -> Points:
    """The data points. They can be dragged unless `drags` is empty."""
    ids = np.arange(len(X)) if ids is None else ids
    return Points(X, by_class(y), np.multiply(scale, _crowding(X)), ids, drags)


def separator(window: Window, w: NDArray, w0: float) -> list[Mark]:
    """The band, its two edges g = ±1, and the boundary g = 0. With one feature, g's graph too."""
    graph: list[Mark] = []
    if len(w) == 1:
        graph.append(Lines(geometry.linear_graph(window, w, w0), "graph"))
    if not w.any():
        return graph
    return [
        Area(geometry.strip(window, w, w0, -1, 1), "band"),
        Lines(geometry.level_lines(window, w, w0, -1, 1), "margin"),
        Lines(geometry.level_lines(window, w, w0, 0), "boundary"),
        *graph,
    ]


def turned(window: Window, w: NDArray, degrees: float) -> NDArray:
    """The w of a line turned anticlockwise. With one feature, that line is the graph of g."""
    cos, sin = geometry.unit(np.radians(degrees))
    if len(w) == 2:
        return np.array([[cos, -sin], [sin, cos]]) @ w
    diagonal = -window.pixel[1] / window.pixel[0]  # the slope that is seen as 45°
    return (w * cos + diagonal * sin) / (cos - w / diagonal * sin)


def sides(window: Window, w: NDArray, w0: float, levels: Sequence[float] = (0,)) -> list[Mark]:
    """Each class's side of the boundary, tinted once more past each level of |g|."""
    return [
        Area(geometry.strip(window, sign * w, sign * w0, level), look)
        for level in levels
        for sign, look in ((1, "positive-area"), (-1, "negative-area"))
    ]


def rings(
    X: NDArray, s: Solution, scale: ArrayLike = 1.0, drawn: NDArray | None = None
) -> list[Points]:
    """A ring round each free support vector and a diamond round each one at its bound.

    If X holds only some of the solution's points, `drawn` says which.
    """
    scale = np.multiply(scale, _crowding(X))
    bound, free = s.bound, s.free
    if drawn is not None:
        roles = s.roles[drawn]
        bound, free = np.flatnonzero(roles == "at bound"), np.flatnonzero(roles == "free")
    return [
        Points(X[chosen], look, scale[chosen] if scale.ndim else scale, ids=chosen)
        for chosen, look in ((bound, "bound"), (free, "support"))
    ]


def slacks(X: NDArray, y: NDArray, s: Solution | None) -> list[Mark]:
    """A segment of length ξ/‖w‖ from each violator to its own edge of the band.

    With one feature these would hide each other, so each ξ stands upright, from g(x) to y.
    """
    if s is None or not s.w.any():
        return []
    short = s.xi > 0
    if len(s.w) == 1:
        starts, ends = np.column_stack([X, X @ s.w + s.w0]), np.column_stack([X, y])
        return [Lines(geometry.segments(starts[short], ends[short]), "slack")]
    return [Lines(geometry.onto_level(X[short], s.w, s.w0, y[short]), "slack")]


def hulls(X: NDArray, y: NDArray) -> list[Mark]:
    marks: list[Mark] = []
    for label, name in ((-1, "negative"), (1, "positive")):
        if label in y:
            outline = [geometry.hull(X[y == label])]
            marks += [Area(outline, f"{name}-area"), Lines(outline, f"{name}-line")]
    return marks


def solved(
    state: State,
    window: Window,
    result: Attempt,
    *under: Mark,
    scale: ArrayLike = 1.0,
    drags: str = "X",
) -> list[Mark]:
    """The usual picture: the points with their solution, or with the reason for its absence."""
    X, y, s = state.X, state.y, result.solution
    points = dots(X, y, scale, drags)
    if s is not None:
        return [*separator(window, s.w, s.w0), *under, points, *rings(X, s, np.sqrt(scale))]
    if result.witness is not None:
        return [*hulls(X, y), *under, points, Points(result.witness, "witness")]
    return [*under, points]


def bars(
    y: NDArray,
    heights: NDArray,
    top: float,
    title: str,
    line: tuple[float, str] | None = None,
    size: tuple[int, int] = SIDE,
) -> Panel:
    """One bar for each point, in the order of the rows, and a level line as (height, look)."""
    n = len(y)
    window = Window((-0.8, max(n, 1) - 0.2), (-0.02 * top, top), size)
    shown = np.minimum(heights, top)
    marks: list[Mark] = [Bars(np.arange(n), shown, by_class(y, "-bar"), ids=np.arange(n))]
    if line and line[0] <= top:
        marks.append(Lines(geometry.level(window, line[0]), line[1]))
    ticks = {float(i): str(i) for i in range(n)} if n <= 12 else None
    return Panel(window, marks, title, "point i", xticks=ticks)


def alpha_bars(y: NDArray, s: Solution | None, C: float) -> Panel:
    alpha = s.alpha if s else np.zeros(len(y))
    # The axis only ever doubles or halves, so that the ceiling is seen to come down.
    top = 1.4 * 2 ** np.ceil(np.log2(alpha.max(initial=1.25) / 1.25))
    return bars(y, alpha, top, "α for each point", line=(C, "ceiling"))


def preview(result: Attempt) -> str:
    """What chapters 1 to 3, which treat C = ∞ only, say once a finite C takes effect."""
    if result.solution is None or not result.solution.xi.any():
        return ""
    return "A preview of chapter 4: at this C, points may enter the band at a price."


def class_legend(state: State, *looks: str, **labels: str) -> dict[str, str]:
    negative, positive = state.class_names
    if one_feature(state):
        looks = ("graph", *looks)
    return legend(negative=negative, positive=positive) | legend(*looks, **labels)


def free_and_bound(s: Solution) -> str:
    return f"{len(s.free):,} + {len(s.bound):,}"


def errors(X: NDArray, y: NDArray, s: Solution) -> int:
    """A point on the boundary goes to class +1, whichever way rounding has moved it."""
    g = s.decision_function(X)
    return int(np.count_nonzero((g >= -1e-10 * np.abs(g).max(initial=0)) != (y > 0)))


def named(state: State, s: Solution | None) -> Solution | None:
    """The solution for a reader's next cell, which shows the classes as the legend does."""
    return None if s is None else replace(s, names=state.class_names)


def scene(
    state: State,
    result: Attempt,
    panels: Sequence,
    key: dict[str, str],
    readouts: dict[str, str],
    note: str = "",
) -> Scene:
    """A scene round a solve: C is read out first, and a reason for no solution comes first."""
    shown = {"C": number(state.C)} if hasattr(state, "C") else {}
    remedy = " Lower C." if shown and result.witness is not None else ""
    return Scene(
        panels,
        key,
        shown | readouts,
        note=result.note + remedy or note,
        tips=point_tips(state.X, state.y, result.solution, state.held),
        solution=named(state, result.solution),
    )


def read(result: Attempt, readouts: dict[str, Callable[[Solution], Any]]) -> dict[str, str]:
    """Read-outs of the solution. While there is none they keep their places, with a dash."""
    s = result.solution
    return {label: "–" if s is None else written(of(s)) for label, of in readouts.items()}


def _crowding(X: NDArray) -> float:
    return 1.0 if len(X) <= 60 else 0.85 if len(X) <= 300 else 0.55
