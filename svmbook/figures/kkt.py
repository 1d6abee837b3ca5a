"""Chapter 3: the KKT conditions and what they say about support vectors."""

from dataclasses import replace

import numpy as np

from svmbook import certify
from svmbook.drawing import geometry
from svmbook.drawing.marks import Lines, Listing, Mark, Points, Scene, Text
from svmbook.drawing.numerals import column, number, vector
from svmbook.drawing.windows import HALF, WIDE
from svmbook.figures.kit import parts
from svmbook.figures.kit.controls import Choice, Slider, State, c_slider, steps
from svmbook.figures.kit.datasets import data_menu, on_grid
from svmbook.figures.kit.figure import figure
from svmbook.figures.kit.tips import point_tips, role_tips

GROUPS = {
    "stationarity": "stationarity",
    "primal feasibility": "primal_feasibility",
    "dual feasibility": "dual_feasibility",
    "compl. slackness": "complementary_slackness",
}
MULTIPLIERS = {"optimal": 1, "all zero": 0, "negated": -1}
NO_ROLE = "none, as α may not be negative"
TOLERANCE = 1e-7  # on the certificate's relative residuals


@figure(
    c_slider(np.inf),
    Slider("shift", "shift w₀", steps(-1, 1, 0.05), 0),
    Slider("turn", "turn (°)", steps(-20, 20, 1), 0),
    Choice("multipliers", "α", list(MULTIPLIERS), "optimal"),
    data_menu("a dozen points"),
    hint="Shift or turn the line, or drag a point.",
    editable=True,
)
def conditions(state: State) -> Scene:
    """A line that can be pushed off the optimum, beside a row for each point with α, y g − 1 and
    their product. Four lamps show which groups of KKT conditions hold.
    """
    X, y, C = state.X, state.y, state.C
    window, result = parts.view(state), state.solver.attempt(X, y, C)
    key = parts.class_legend(state, "boundary", "margin", "broken", **parts.ROLES)
    if not (s := result.solution):
        marks = parts.solved(state, window, result)
        panels = [parts.plane(state, window, marks), Listing({"i": []}, [])]
        return parts.scene(state, result, panels, key, dict.fromkeys(GROUPS, "–"))

    pivot = np.average(X, axis=0, weights=s.alpha)
    w = parts.turned(window, s.w, state.turn)
    w0 = s.w0 + (s.w - w) @ pivot + state.shift
    alpha = MULTIPLIERS[state.multipliers] * s.alpha
    kkt = certify(X, y, w, w0, alpha, C)

    room = (y * (X @ w + w0) - 1).round(9)
    xi = np.maximum(-room, 0) if np.isfinite(C) else np.zeros(len(y))
    broken = (room + xi < 0) | (alpha * (room + xi) != 0) | (alpha < 0) | ((xi > 0) & (alpha < C))
    table = Listing(
        {
            "i": [str(i) for i in range(len(y))],
            "α": column(alpha),
            "yg−1+ξ" if np.isfinite(C) else "yg−1": column(room + xi),
            "product": column(alpha * (room + xi)),
        },
        np.where(broken, "fails", np.where(alpha != 0, "curve", "guide")).tolist(),
    )
    marks = [*parts.separator(window, w, w0), parts.dots(X, y), Points(X[broken], "broken")]
    if state.multipliers == "optimal":
        marks += parts.rings(X, s)
    if len(y) <= 30:
        marks.append(Text(X, [str(i) for i in range(len(y))], "guide", 11))
    lamps = {name: getattr(kkt, group) <= TOLERANCE for name, group in GROUPS.items()}
    if all(lamps.values()):
        note = parts.preview(result) or "All four groups hold, which proves this line optimal."
    else:
        note = "A group fails, so this line and these multipliers prove nothing."
    scene = parts.scene(state, result, [parts.plane(state, window, marks), table], key, {}, note)
    shown = {  # the tips describe the candidate on the screen, not the optimum
        "g(x)": column(y * (room + 1)),
        "α": column(alpha),
        "ξ": column(np.maximum(-room, 0)),
        "role": np.where(alpha < 0, NO_ROLE, role_tips(alpha, C)).tolist(),
    }
    return replace(scene, lamps=lamps, tips={**scene.tips, **shown})


@figure(
    Slider("a", "a", steps(0, 0.5, 0.025), 0.125),
    hint="Slide a to move the load between the lower pair and the upper pair.",
    **on_grid([[2, 1], [2, 3], [4, 1], [4, 3]], [-1, -1, 1, 1]),
)
def shared_load(state: State) -> Scene:
    """Four points at the corners of a square. Multipliers (a, ½ − a, a, ½ − a) give the same
    vertical boundary, and satisfy the KKT conditions, for every a from 0 to ½.
    """
    X, y, window = state.X, state.y, parts.view(state)
    alpha = np.array([state.a, 0.5 - state.a] * 2)
    w = ((alpha * y) @ X).round(12)
    w0 = y[0] - w @ X[0]
    kkt = certify(X, y, w, w0, alpha)
    marks = [
        *parts.separator(window, w, w0),
        parts.dots(X, y, drags=""),
        Points(X[alpha > 0], "support"),
        Text(X, ["x₀", "x₁", "x₂", "x₃"], distance=11),
    ]
    return Scene(
        [parts.plane(state, window, marks), parts.bars(y, alpha, 0.55, "α for each point")],
        parts.class_legend(state, "boundary", "margin", support="α > 0"),
        {"w = Σ αyx": vector(w), "Σ α": number(alpha.sum())},
        {name: getattr(kkt, group) <= TOLERANCE for name, group in GROUPS.items()},
        tips=point_tips(X, y) | {"α": column(alpha)},
        solution=parts.named(state, state.solver.attempt(X, y).solution),
    )


@figure(c_slider(np.inf), data_menu("separable"), hint=parts.SLIDE_AND_DRAG, editable=True)
def only_support(state: State) -> Scene:
    """The machine trained on all the points, beside a second machine trained on the first
    one's support vectors alone. Their lines are the same.
    """
    X, y, window = state.X, state.y, parts.view(state, HALF)
    result = state.solver.attempt(X, y, state.C)
    rows = result.solution.support if result.solution else np.arange(0)
    second = state.solver.attempt(X[rows], y[rows], state.C)
    marks: list[Mark] = []
    note = ""
    if again := second.solution:
        marks = [
            *parts.separator(window, again.w, again.w0),
            parts.dots(X[rows], y[rows], drags="", ids=rows),
            *(replace(ring, ids=None) for ring in parts.rings(X[rows], again)),
        ]
        if again.w0_interval[0] < again.w0_interval[1]:
            note = "w is the same, but at this C the support vectors leave w₀ open: see chapter 4."
    readouts: dict[str, str] = {}
    for which, machine in (("first", result), ("second", second)):
        shown = parts.read(machine, {"w": lambda s: s.w, "w₀": lambda s: s.w0})
        readouts |= {f"{which} {name}": value for name, value in shown.items()}
    panels = [
        parts.plane(state, window, parts.solved(state, window, result), f"All {len(y)} points"),
        parts.plane(state, window, marks, f"Trained again on {len(rows)} of them"),
    ]
    key = parts.class_legend(state, "boundary", "margin", "support", "bound")
    return parts.scene(state, result, panels, key, readouts, note)


@figure(c_slider(np.inf), data_menu("separable"), hint=parts.SLIDE_AND_DRAG, editable=True)
def forces(state: State) -> Scene:
    """Each support vector pushes on the band, at a right angle, with a force of size α. The
    forces of the two classes cancel, and so do their turning effects.
    """
    X, y = state.X, state.y
    window, result = parts.view(state, WIDE), state.solver.attempt(X, y, state.C)
    readouts = parts.read(
        result,
        {
            "push of class −1": lambda s: s.alpha[y < 0].sum(),
            "push of class +1": lambda s: s.alpha[y > 0].sum(),
            "Σ α": lambda s: s.alpha.sum(),
            "‖w‖²": lambda s: s.w @ s.w,
        },
    )
    under = []
    if (s := result.solution) and s.w.any():
        longest = min(70, 500 / len(s.support) + 15) * window.pixel[0]
        push = np.outer(-y * s.alpha / s.alpha.max() * longest, s.w * s.margin)[s.support]
        under = [Lines(geometry.arrows(window, X[s.support], X[s.support] + push), "measure")]
    panel = parts.plane(state, window, parts.solved(state, window, result, *under))
    key = parts.class_legend(state, "boundary", "margin", "support", "bound", measure="force α")
    return parts.scene(state, result, [panel], key, readouts, parts.preview(result))
