"""Chapter 4: slack, the price C, and the three roles of a point."""

import numpy as np
from numpy.typing import NDArray

from svmbook import Solution, data
from svmbook.drawing import geometry
from svmbook.drawing.looks import legend
from svmbook.drawing.marks import Lines, Mark, Panel, Points, Scene, Text
from svmbook.drawing.numerals import count, number
from svmbook.drawing.windows import BROAD, NARROW, WIDE, Window
from svmbook.figures.kit import parts
from svmbook.figures.kit.controls import State, c_slider
from svmbook.figures.kit.datasets import DATA_SETS, data_menu, on_grid, placed
from svmbook.figures.kit.figure import figure
from svmbook.figures.kit.tips import point_tips

IRIS = "iris: versicolor, virginica"


@figure(data_menu(IRIS, {IRIS: DATA_SETS[IRIS]}), hint="")  # a menu loads its data only when opened
def overlap(state: State) -> Scene:
    """Petal length and width of two species of iris. Their convex hulls overlap, and a star
    marks a point that lies in both.
    """
    window, result = parts.view(state, WIDE), state.solver.attempt(state.X, state.y)
    panel = parts.plane(state, window, parts.solved(state, window, result))
    return Scene([panel], parts.class_legend(state, "witness"))


@figure(c_slider(1), data_menu(IRIS), hint=parts.SLIDE_AND_DRAG, editable=True)
def slide_c(state: State) -> Scene:
    """The soft-margin line and its band. Each point that violates the margin is joined to its own
    edge of the band by a segment. Beside it, bars show each α as a share of its ceiling C.
    """
    X, y, C = state.X, state.y, state.C
    window, result = parts.view(state, BROAD), state.solver.attempt(X, y, C)
    readouts = parts.read(
        result,
        {
            "margin 1/‖w‖": lambda s: s.margin,
            "errors": lambda s: f"{parts.errors(X, y, s)} of {len(y)}",
            "free + bound": parts.free_and_bound,
            "½‖w‖²": lambda s: s.w @ s.w / 2,
            "C Σξ": lambda s: C * s.xi.sum() if s.xi.any() else 0,
            "J": lambda s: s.objective,
        },
    )
    s = result.solution
    if s and s.xi.any():
        note = f"{count((s.xi > 0).sum(), 'point')} with slack; Σξ = {number(s.xi.sum())}."
    else:
        note = "No point needs slack, so this is the hard margin, and a larger C changes nothing."
    shares, name = _shares(state, s)
    panels = [
        parts.plane(state, window, parts.solved(state, window, result, *parts.slacks(X, y, s))),
        parts.bars(y, shares, 1.1, name, (1, "ceiling") if np.isfinite(C) else None, NARROW),
    ]
    key = parts.class_legend(state, "boundary", "margin", "slack", "ceiling", **parts.ROLES)
    return parts.scene(state, result, panels, key, readouts, note)


@figure(
    hint="Drag any of the four points. Keys: N, P pick a point; arrows move it.",
    snap=0.1,
    **on_grid([[5.5, 3.5], [3.8, 2.5], [3, 1.5], [1.8, 0.5]], [1, 1, 1, 1]),
)
def hinge(state: State) -> Scene:
    """Four points of class +1 beside a fixed line: outside the band, inside it, on the boundary
    and on the wrong side. A graph places each on the hinge loss, above the 0-1 loss.
    """
    X, y, window = state.X, state.y, parts.view(state)
    w, w0, names = np.array([2 / 3, 0]), -2.0, ["0", "1", "2", "3"]
    yg = (y * (X @ w + w0)).round(9)
    xi = np.maximum(0, 1 - yg)
    marks = [
        *parts.separator(window, w, w0),
        Lines(geometry.onto_level(X[xi > 0], w, w0, 1), "slack"),
        parts.dots(X, y),
        Text(X, names),
    ]
    on_curve = np.column_stack([yg, xi])
    losses: list[Mark] = [
        Lines(geometry.graph([-3, 0, 0, 3], [1, 1, 0, 0]), "rival"),
        Lines(geometry.graph([-3, 1, 3], [4, 0, 0]), "slack"),
        Points(on_curve, "positive", ids=range(4)),
        Text(on_curve, names),
    ]
    places = np.select(
        [xi == 0, xi < 1, xi == 1], ["no slack", "in the band", "boundary"], "wrong side"
    )
    return Scene(
        [
            parts.plane(state, window, marks),
            Panel(Window((-2.9, 2.9), (-0.2, 4)), losses, "The cost of a point", "y g(x)", "loss"),
        ],
        legend("positive", "boundary", "margin", slack="slack ξ (hinge loss)", rival="0-1 loss"),
        {f"ξ of point {i}": f"{number(xi[i])}, {places[i]}" for i in range(4)},
        tips=point_tips(X, y) | {"y g(x)": list(map(number, yg)), "ξ": list(map(number, xi))},
    )


# Among few points, one that meets the band pushes it a long way before its α reaches C.
ROLE_SETS = {"ten points": lambda: placed(*data.overlapping(10, seed=307)), **DATA_SETS}


@figure(c_slider(1), data_menu("ten points", ROLE_SETS), hint=parts.SLIDE_AND_DRAG, editable=True)
def three_roles(state: State) -> Scene:
    """The soft-margin line, beside a graph of α / C against y g(x) on which every point lies on
    one step: α = C inside the band, any α on its edge, and α = 0 beyond it.
    """
    X, y, C = state.X, state.y, state.C
    window, result = parts.view(state), state.solver.attempt(X, y, C)
    step: list[Mark] = [Lines(geometry.graph([-2, 1, 1, 4], [1, 1, 0, 0]), "guide")]
    readouts = parts.read(
        result,
        {
            "α = 0": lambda s: count(len(y) - len(s.support), "point"),
            "0 < α < C": lambda s: count(len(s.free), "point"),
            "α = C": lambda s: count(len(s.bound), "point"),
            "misclassified": lambda s: count(parts.errors(X, y, s), "point"),
        },
    )
    shares, share = _shares(state, result.solution)
    if s := result.solution:
        yg = np.clip(y * s.decision_function(X), -2, 4)
        step.append(parts.dots(np.column_stack([yg, shares]), y, drags=""))
    ticks = {-2.0: "≤ −2", 0.0: "0", 1.0: "1", 2.0: "2", 4.0: "≥ 4"}
    panels = [
        parts.plane(state, window, parts.solved(state, window, result)),
        Panel(Window((-2.3, 4.3), (-0.1, 1.1)), step, "Place and role", "y g(x)", share, ticks),
    ]
    key = parts.class_legend(state, "boundary", "margin", **parts.ROLES)
    return parts.scene(state, result, panels, key, readouts)


FLAT_SETS = {
    "five points": lambda: on_grid([[2, 2], [4, 2], [0, 1], [6, 3], [6, 1]], [-1, 1, -1, 1, 1]),
    "moons, seed 49": lambda: placed(*data.worked_moons(seed=49)[:2]),
    **DATA_SETS,
}


@figure(
    c_slider(0.25), data_menu("five points", FLAT_SETS), hint=parts.SLIDE_AND_DRAG, editable=True
)
def flat_bottom(state: State) -> Scene:
    """The objective J against w₀, with w held at its optimum. With no free support vector the
    graph has a flat bottom, and every boundary between two dotted lines is optimal.
    """
    X, y, C = state.X, state.y, state.C
    window, result = parts.view(state), state.solver.attempt(X, y, C)
    readouts = parts.read(
        result,
        {
            "free + bound": parts.free_and_bound,
            "least w₀": lambda s: s.w0_interval[0],
            "greatest w₀": lambda s: s.w0_interval[1],
            "least J": lambda s: s.objective,
        },
    )
    s, under = result.solution, []
    if s and s.w0_interval[0] < s.w0_interval[1]:
        under = [Lines(geometry.level_lines(window, s.w, w0, 0), "rival") for w0 in s.w0_interval]
        note = "No support vector is free, and every w₀ along the flat bottom is optimal."
    elif np.isfinite(C):
        note = "The graph has a corner at its lowest point, so w₀ is unique."
    else:
        note = "At C = ∞ every other w₀ breaks a constraint, so the graph is a single point."
    panels = [
        parts.plane(state, window, parts.solved(state, window, result, *under)),
        Panel(*_objective_graph(X, y, s), "J with w held", "w₀", "J"),
    ]
    key = parts.class_legend(state, "boundary", "margin", rival="also optimal", **parts.ROLES)
    return parts.scene(state, result, panels, key, readouts, note)


def _objective_graph(X: NDArray, y: NDArray, s: Solution | None) -> tuple[Window, list[Mark]]:
    if s is None:
        return Window((-1, 1), (0, 1)), []
    (low, high), least = s.w0_interval, s.objective
    reach = max(2.5 * (high - low), 0.3) if low < high else 1.0
    marks: list[Mark] = [Points([(low, least), (high, least)], "spot")]
    rise = least
    if np.isfinite(s.C):
        b = y - X @ s.w  # J is straight between these values of w₀
        corners = b[np.argsort(abs(b - s.w0))[:60]]
        evenly = s.w0 + reach * np.linspace(-1, 1, 21)
        w0 = np.sort(np.concatenate([evenly, corners[abs(corners - s.w0) < reach]]))
        J = s.w @ s.w / 2 + s.C * np.maximum(0, y * (b - w0[:, None])).sum(axis=1)
        marks.insert(0, Lines(geometry.graph(w0, J), "curve"))
        rise = min(J.max() - least, 4 * least)
    return Window((s.w0 - reach, s.w0 + reach), (least - rise / 4, least + 1.05 * rise)), marks


def _shares(state: State, s: Solution | None) -> tuple[NDArray, str]:
    """Each α on a scale from 0 to 1, and the name of that scale."""
    name = "α / C" if np.isfinite(state.C) else "α / (largest α)"
    if s is None:
        return np.zeros(len(state.y)), name
    return s.alpha / (state.C if np.isfinite(state.C) else s.alpha.max()), name
