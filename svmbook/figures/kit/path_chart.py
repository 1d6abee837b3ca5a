"""The solution path as a chart over log C, and stepping along its breakpoints."""

import hashlib
import math
from bisect import bisect_right
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmbook import PrecisionError, Solution, real_data
from svmbook.drawing import geometry
from svmbook.drawing.marks import Lines, Mark, Panel, Points, Text
from svmbook.drawing.numerals import number
from svmbook.drawing.windows import MAIN, Window
from svmbook.figures.kit import parts
from svmbook.figures.kit.controls import Button, Changes, State
from svmbook.figures.kit.solving import Solver
from svmbook.path import Role, SolutionPath, solution_path

C_MIN, C_MAX = 1e-3, 1e3
LOG_C, HARD = (-3.1, 3.55), 3.4  # the limits of an axis of log C, and where ∞ stands on it
C_TICKS = {float(k): f"{10.0**k:g}" for k in range(-3, 4)} | {HARD: "∞"}
NO_PATH = "Rounding hides the order of the breakpoints for these points. Move one of them."
LIVE_POINTS = 8  # with more, tracing the path at every move would make a drag lag on the web
PAUSED = "The graph returns when you let go."
ROLE_NAMES = {Role.ZERO: "α = 0", Role.FREE: "free", Role.BOUND: "α = C"}


def path_of(X: NDArray, y: NDArray) -> SolutionPath | None:
    """The path over the slider's range, if there is one."""
    if len(set(y.tolist())) < 2:
        return None
    if (copy := _copy_of(X, y)).exists():
        return SolutionPath(**np.load(copy))
    try:
        return solution_path(X, y, C_MIN, C_MAX)
    except PrecisionError:
        return None


def write_copy(X: NDArray, y: NDArray, folder: Path) -> None:
    """Trace a path while the web edition is built, since a phone would need up to a second."""
    arrays = vars(solution_path(X, y, C_MIN, C_MAX))
    np.savez(folder / _copy_of(X, y).name, **arrays)


def _copy_of(X: NDArray, y: NDArray) -> Path:
    """The file is named by the numbers, less the last digits, which differ between machines."""
    numbers = np.column_stack([X, y]).round(10) + 0.0
    name = hashlib.sha256(numbers.astype("<f8").tobytes()).hexdigest()[:32]
    return real_data.COPIES / f"path-{len(y)}-{name}.npz"


def recalled_path(solver: Solver, X: NDArray, y: NDArray) -> SolutionPath | None:
    """The same, from a figure's memory, so that sliding C does not trace it again."""
    return solver.recall(("path", X.tobytes(), y.tobytes()), lambda: path_of(X, y))


def paused(state: State) -> bool:
    """Whether the path must wait until the point in the reader's hand is let go."""
    return state.dragging and len(state.y) > LIVE_POINTS


def present_path(state: State) -> SolutionPath | None:
    """The path of the state's points, unless there is none or it must wait."""
    return None if paused(state) else recalled_path(state.solver, state.X, state.y)


def _breakpoints(state: State) -> list[float]:
    path = recalled_path(state.solver, state.X, state.y)
    knots = path.knots[1:-1].tolist() if path else []
    # A breakpoint that was saved on another machine may differ from ours in its last digits.
    return [state.C if math.isclose(knot, state.C, rel_tol=1e-11) else knot for knot in knots]


def _step_down(state: State) -> Changes:
    return {"C": max((C for C in _breakpoints(state) if C < state.C), default=state.C)}


def _step_up(state: State) -> Changes:
    return {"C": min((C for C in _breakpoints(state) if C > state.C), default=state.C)}


STEP_BUTTONS = Button("◀ Breakpoint", _step_down), Button("Breakpoint ▶", _step_up)


def path_note(state: State) -> str:
    """What happens at this C if it is a breakpoint, or else where it lies among them."""
    path, C = present_path(state), state.C
    if not path:
        return "" if paused(state) else NO_PATH
    if not C_MIN <= C <= C_MAX:
        return f"The path is traced for C from {C_MIN:g} to {C_MAX:g}."
    breakpoints = _breakpoints(state)
    passed = bisect_right(breakpoints, C)
    low, high = path.knots[passed : passed + 2]
    if C not in breakpoints:
        return f"No point changes role between C = {number(low)} and C = {number(high)}."
    changes = path.breakpoints[passed - 1].changes
    told = [f"point {i}, {ROLE_NAMES[old]} → {ROLE_NAMES[new]}" for i, old, new in changes[:2]]
    if len(changes) > 2:
        told.append(f"and {len(changes) - 2} more")
    return f"Breakpoint {passed} of {len(breakpoints)}, as C rises: {'; '.join(told)}."


def log_place(C: float) -> float:
    """Where C stands on an axis of log C."""
    return HARD if np.isinf(C) else float(np.log10(C))


def _class_curves(x: NDArray, heights: NDArray, y: NDArray, moving: NDArray) -> list[Mark]:
    """A curve for each column of heights, in its class's colour, over the rows where it moves."""
    curves: dict[int, list[NDArray]] = {-1: [], 1: []}
    for i in np.flatnonzero(moving.any(axis=0)):
        first, last = np.flatnonzero(moving[:, i])[[0, -1]]
        rows = slice(max(first - 1, 0), last + 2)
        curves[y[i]] += geometry.graph(x[rows], heights[rows, i])
    return [Lines(curves[-1], "negative-line"), Lines(curves[1], "positive-line")]


def _strip(bottom: float, top: float, low: float, high: float, values: ArrayLike) -> NDArray:
    """Heights in a strip of a panel whose own scale runs from low to high."""
    return np.interp(np.asarray(values), (low, high), (bottom, top))


class _PathChart:
    """Three graphs over one axis of log C. All but the marks for the present C is drawn once."""

    window = Window(LOG_C, (-0.03, 1.04), MAIN)
    share = staticmethod(partial(_strip, 0.6, 1, 0, 1))

    def __init__(self, path: SolutionPath, y: NDArray) -> None:
        Cs = path.grid(90)
        x, shares = np.log10(Cs), path.alpha(Cs) / Cs[:, None]
        sizes = np.log10(path.margin(Cs))
        finite = np.isfinite(sizes)
        low = np.floor(sizes[finite].min(initial=0))
        high = max(np.ceil(sizes[finite].max(initial=low)), low + 1)
        self.path, self.y = path, y
        self.size = partial(_strip, 0.3, 0.51, low, high)
        self.tally = partial(_strip, 0, 0.21, 0, len(y))
        self.ticks = {1.0: "1", 0.6: "0", 0.21: str(len(y)), 0.0: "0"}
        self.ticks |= {0.3: number(10**low), 0.51: number(10**high)}
        knots = np.log10(path.knots)
        stairs = self.tally(path.n_support(path.knots[:-1])).repeat(2)
        reach = 1.04 if len(knots) < 40 else 0.02  # a crowd of breakpoints would hide the curves
        self.marks = [
            Lines([[(at, -0.03), (at, reach)] for at in knots[1:-1]], "breakpoint"),
            Lines([geometry.level(self.window, at)[0] for at in (0.255, 0.555)], "guide"),
            Lines([[(-3, at), (3, at)] for at in (0.6, 1)], "guide"),
            *_class_curves(x, self.share(shares), y, (shares > 1e-9) & (shares < 1 - 1e-9)),
            Lines(geometry.graph(x, self.size(sizes)), "curve"),
            Lines(geometry.graph(knots.repeat(2)[1:-1], stairs), "curve"),
            Text([(-3.1, 0.74), (-3.1, 0.26), (-3.1, 0)], ["α / C", "margin", "support vectors"]),
        ]

    def panel(self, C: float, s: Solution | None) -> Panel:
        at = log_place(C)
        marks = [*self.marks, Lines(geometry.upright(self.window, at), "measure")]
        if s:
            alpha = self.path.alpha(C) if C_MIN <= C <= C_MAX else s.alpha
            twins = np.column_stack([np.full(len(alpha), at), self.share(alpha / C)])
            heights = self.size(np.log10(s.margin)), self.tally(len(s.support))
            spots = np.column_stack([(at, at), heights])
            marks += [parts.dots(twins, self.y, 0.8, drags=""), Points(spots, "spot")]
        return Panel(self.window, marks, "The path", "C", "", C_TICKS, self.ticks)


def path_panel(state: State, s: Solution | None) -> Panel:
    """The path of the state's points, with the present C marked on it."""
    if path := present_path(state):
        chart = state.solver.recall(("chart", path), lambda: _PathChart(path, state.y))
        return chart.panel(state.C, s)
    marks = [Text((LOG_C[0], 0.9), [PAUSED], "guide")] if paused(state) else []
    return Panel(_PathChart.window, marks, "The path", "C", "", C_TICKS, {})
