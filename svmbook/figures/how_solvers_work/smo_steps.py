"""Chapter 9: SMO, one step at a time."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from svmbook import data
from svmbook.drawing import geometry
from svmbook.drawing.marks import Area, Lines, Mark, Panel, Points, Scene, Text
from svmbook.drawing.numerals import column, count, number
from svmbook.drawing.ticks import TICK_LETTERS
from svmbook.drawing.windows import HALF, Window
from svmbook.figures.kit import parts
from svmbook.figures.kit.controls import Slider, State, c_slider
from svmbook.figures.kit.datasets import DATA_SETS, data_menu, on_grid, placed
from svmbook.figures.kit.figure import figure
from svmbook.figures.kit.tips import point_tips
from svmbook.methods import descent, smo

MOST_STEPS = 200  # more would make a drag lag
STOPS = [*range(41), *range(50, MOST_STEPS + 1, 10)]
PLANE, BOX, GAP = (370, 330), (250, 330), (240, 330)  # panel sizes
SETS = {"ten points": lambda: placed(*data.overlapping(10, seed=135)), **DATA_SETS}
NUMBERED = 12  # with more points than this, only the pair is numbered
HINT = "Play or slide the steps, slide C, or drag a point."


@dataclass(frozen=True)
class Moment:
    """A run of SMO, paused after k steps."""

    run: smo.Run
    k: int
    J: NDArray  # after each step of the run

    @property
    def alpha(self) -> NDArray:
        return self.run.alpha[self.k]

    @property
    def pair(self) -> NDArray:
        """The next pair. Once SMO has stopped, there is none."""
        stopped = self.run.finished and self.k == self.run.steps
        return self.run.pairs[self.k, :0] if stopped else self.run.pairs[self.k]

    @property
    def overlap(self) -> float:
        low, high = self.run.ends[self.k]
        return round(low - high, smo.DIGITS)


def moment(state: State) -> Moment | None:
    """The run for the state's points, at its step. There is none while a class is missing."""
    X, y, C = state.X, state.y, state.C
    if len(set(y.tolist())) < 2:
        return None

    def work() -> tuple[smo.Run, NDArray]:
        run = smo.run(X, y, C, MOST_STEPS)
        return run, _objectives(X, y, C, run.lines)

    run, J = state.solver.recall(("smo", X.tobytes(), y.tobytes(), C), work)
    return Moment(run, min(int(state.step), run.steps), J)


def _objectives(X: NDArray, y: NDArray, C: float, lines: NDArray) -> NDArray:
    """J for each line. At C = ∞ it is that of the canonical form, if the line separates."""
    if math.isfinite(C):
        return descent.objectives(X, y, C, lines)
    w, w0 = lines[:, :-1], lines[:, -1:]
    nearest = (y * (w @ X.T + w0)).min(axis=1)
    J = np.full(len(lines), np.inf)
    return np.divide((w**2).sum(axis=1) / 2, nearest**2, out=J, where=nearest > 1e-9)


def _step_slider(step: int) -> Slider:
    return Slider("step", "Steps", STOPS, step, plays=True)


@figure(_step_slider(2), c_slider(1), data_menu("ten points", SETS), hint=HINT, editable=True)
def crossed_ends(state: State) -> Scene:
    """The line after some steps of SMO, beside an arrow from each point's b towards the values of
    w₀ that it allows. A shaded strip shows by how much the strictest demands overlap.
    """
    now = moment(state)
    readouts = dict.fromkeys(["low", "high", "overlap"], "–")
    demands = Panel(Window((-1, 1), (0, 1), HALF), [])
    if now:
        readouts = dict(
            zip(readouts, map(number, [*now.run.ends[now.k], now.overlap]), strict=True)
        )
        demands = _demands(state, now)
    key = parts.class_legend(
        state, "boundary", broken="next pair", ceiling="low and high", **parts.ROLES
    )
    return _scene(state, now, [_plane(state, now, HALF), demands], key, readouts)


def _demands(state: State, now: Moment) -> Panel:
    """Each point's bounds on w₀, from (4.9)."""
    y, (low, high) = state.y, now.run.ends[now.k]
    b, rows = y - state.X @ now.run.w[now.k], np.arange(len(y))
    reach = 0.16 * np.ptp(b) or 1.0
    spare = 0.07 * len(y) + 0.2
    xlim = b.min() - 1.2 * reach, b.max() + 1.2 * reach
    window = Window(xlim, (-spare, len(y) - 1 + spare), HALF)
    places = np.column_stack([b, rows])
    marks: list[Mark] = []
    if low > high:
        marks.append(Area(geometry.strip(window, np.array([1.0, 0]), 0, high, low), "band"))
    marks.append(Lines([geometry.upright(window, end)[0] for end in (low, high)], "ceiling"))
    for room, way in zip(smo.rooms(y, state.C, now.alpha), (reach, -reach), strict=True):
        starts = places[room > 0]
        tips = starts + [way, 0]
        barbs = tips[:, None] + np.sign(way) * window.pixel * [(-7, -3.5), (0, 0), (-7, 3.5)]
        marks += [Lines(geometry.segments(starts, tips), "guide"), Lines(barbs, "guide")]
    marks += [parts.dots(places, y, drags=""), Points(places[now.pair], "broken", 0.8)]
    ticks = {float(i): str(i) for i in rows} if len(y) <= NUMBERED else None
    return Panel(window, marks, "What each point demands of w₀", "b", "point", yticks=ticks)


@figure(_step_slider(2), c_slider(1), data_menu("ten points", SETS), hint=HINT, editable=True)
def step_through(state: State) -> Scene:
    """SMO after some steps: the line and the next pair; that pair's segment in its box, under the
    parabola that Q follows along it; and J and Q closing on each other as the steps go by.
    """
    return _three_views(state)


@figure(
    _step_slider(MOST_STEPS),
    c_slider(10),
    hint="Drag points, which snap to whole coordinates, and play the steps.",
    editable=True,
    snap=1,
    **on_grid([[1, 1], [0, 3], [4, 2], [6, 4]], [-1, -1, 1, 1]),
)
def smo_bench(state: State) -> Scene:
    """A few points with whole coordinates, and the steps that SMO takes on them."""
    return _three_views(state)


def _three_views(state: State) -> Scene:
    now = moment(state)
    readouts = dict.fromkeys(["overlap", "J", "Q", "J − Q"], "–")
    others = [Panel(Window((0, 1), (0, 1), size), []) for size in (BOX, GAP)]
    if now:
        J, Q = now.J[now.k], now.run.Q[now.k]
        values = [now.overlap, J, Q, J - Q if J - Q > 1e-12 * Q else 0]
        readouts = dict(zip(readouts, map(number, values), strict=True))
        others = [_box(state, now), _gap(now)]
    key = parts.class_legend(
        state, broken="next pair", witness="after the step", slack="J", measure="Q", **parts.ROLES
    )
    return _scene(state, now, [_plane(state, now, PLANE), *others], key, readouts)


def _plane(state: State, now: Moment | None, size: tuple[int, int]) -> Panel:
    X, window = state.X, parts.view(state, size)
    marks: list[Mark] = [parts.dots(X, state.y)]
    if now:
        line = now.run.lines[now.k]
        bound = np.flatnonzero(now.alpha >= state.C)
        free = np.flatnonzero((now.alpha > 0) & (now.alpha < state.C))
        marks = [
            *parts.separator(window, line[:-1], line[-1]),
            *marks,
            Points(X[bound], "bound", ids=bound),
            Points(X[free], "support", ids=free),
            Points(X[now.pair], "broken", ids=now.pair),
            Text(X[now.pair], [str(i) for i in now.pair], distance=16),
        ]
        if len(X) <= NUMBERED:
            others = np.setdiff1d(np.arange(len(X)), now.pair)
            marks.append(Text(X[others], [str(i) for i in others], distance=12))
    return parts.plane(state, window, marks)


def _box(state: State, now: Moment) -> Panel:
    """The pair's box, with the parabola over it. Both are drawn in units of the box's side."""
    window = Window((-0.2, 1.2), (-0.12, 2.02), BOX)
    if not len(now.pair):
        return parts.bars(state.y, now.alpha, 1.1 * now.alpha.max(), "The final α", size=BOX)
    (i, j), C = now.pair, state.C
    alpha, y = now.alpha[now.pair], state.y[now.pair]
    up, down = smo.rooms(y, C, alpha)
    peak = smo.peak(state.X, i, j, now.overlap)
    t, direction = min(peak, up[0], down[1]), y * [1, -1]
    if math.isinf(t):
        return Panel(window, [], "Q rises without end", xticks={}, yticks={})

    # A box far larger than the multipliers would hide them, so only its corner is shown.
    largest = max(now.run.alpha.max(), (alpha + t * direction).max())
    side = C if C <= 4 * largest else 2.0 ** math.ceil(math.log2(largest))
    far = C / side if side == C else 1.1
    walls = [(0, far), (0, 0), (far, 0)] + ([(far, far), (0, far)] if side == C else [])
    up, down = smo.rooms(y, far * side, alpha)
    back, forth = -min(down[0], up[1]), min(up[0], down[1])

    def place(ts: NDArray) -> NDArray:
        return (alpha + np.outer(ts, direction)) / side

    def gain(ts: NDArray) -> NDArray:
        return now.overlap * (ts - ts**2 / (2 * peak))

    allowed = np.linspace(back, forth, 41)
    whole = np.linspace(back - 0.2 * side, forth + 0.2 * side, 41)
    least, most = gain(whole).min(), max(gain(whole).max(), gain(np.array(t)))

    def over(ts: NDArray) -> NDArray:
        heights = np.interp(gain(ts), (least, most), (1.25, 1.9))
        return np.column_stack([place(ts)[:, 0], heights])

    move = np.array([0, t])
    marks: list[Mark] = [
        Area([[(0, 0), (far, 0), (far, far), (0, far)]], "band"),
        Lines([walls, over(whole)], "guide"),
        Lines(geometry.segments(place(move), over(move)), "breakpoint"),
        Lines([place(allowed[[0, -1]])], "curve"),
        Lines([over(allowed)], "measure"),
        Points([place(move)[1], over(move)[1]], "witness"),
        Points([place(move)[0], over(move)[0]], "spot"),
    ]
    ticks = {0.0: "0", 1.0: "C" if side == C else number(side)}
    if len(ticks[1.0]) > TICK_LETTERS:
        del ticks[1.0]
    names = "The next step", f"α of point {i}", f"α of point {j}"
    return Panel(window, marks, *names, xticks=ticks, yticks=ticks | {1.6: "Q"})


def _gap(now: Moment) -> Panel:
    """J and Q over the whole run, with the present step marked. A very large J is out of view."""
    J, Q, last = now.J, now.run.Q, max(now.run.steps, 1)
    finite = np.isfinite(J)
    top = 1.1 * min(J[finite].max(), 3 * J.min()) if finite.any() else 1.2 * Q.max() or 1.0
    window = Window((-0.05 * last, 1.05 * last), (-0.04 * top, top), GAP)
    k = np.arange(len(J))
    spots = [(now.k, value) for value in (J[now.k], Q[now.k]) if value <= 0.97 * top]
    marks: list[Mark] = [
        Lines(geometry.upright(window, now.k), "guide"),
        Lines(geometry.graph(k, np.minimum(J, 20 * top)), "slack"),
        Lines(geometry.graph(k, Q), "measure"),
        Points(spots, "spot"),
    ]
    ticks = {float(step): str(step) for step in (0, last // 2, last)}
    return Panel(window, marks, "The gap", "step", xticks=ticks)


def _note(state: State, now: Moment) -> str:
    """What the next step does, or why there is none."""
    run, k = now.run, now.k
    if k == run.steps and run.finished:
        return f"SMO stops after {count(k, 'step')}: the overlap is no more than {smo.TOL:g}."
    if k == MOST_STEPS:
        return f"The figure gives up after {k} steps, and SMO has not finished."
    i, j = now.pair
    if k == run.steps:
        return (
            f"Points {i} and {j} coincide, so no line separates them, and Q has no greatest value."
        )
    t = abs(run.alpha[k + 1, i] - now.alpha[i])
    cut = t < (1 - 1e-6) * smo.peak(state.X, i, j, now.overlap)
    where = "until it meets a wall of the box" if cut else "to the top of the parabola"
    return f"Step {k + 1} will move the pair i = {i}, j = {j} by t = {number(t)}, {where}."


def _scene(
    state: State,
    now: Moment | None,
    panels: list[Panel],
    key: dict[str, str],
    readouts: dict[str, str],
) -> Scene:
    X, y = state.X, state.y
    tips = point_tips(X, y)
    if now:
        tips |= {"α": column(now.alpha), "b": column(y - X @ now.run.w[now.k])}
        total = now.run.steps if now.run.finished else f"over {now.run.steps}"
        done, note = f"{now.k} of {total}", _note(state, now)
    else:
        done, note = "–", state.solver.attempt(X, y, state.C).note
    return Scene(
        panels, key, {"C": number(state.C), "steps": done} | readouts, note=note, tips=tips
    )
