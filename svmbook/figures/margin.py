"""Chapter 1: separating lines, distances and the widest band."""

import numpy as np
from numpy.typing import NDArray

from svmbook.drawing import geometry
from svmbook.drawing.looks import legend
from svmbook.drawing.marks import Area, Bars, Lines, Mark, Panel, Points, Scene, Text
from svmbook.drawing.numerals import number, vector
from svmbook.drawing.windows import WIDE, Window
from svmbook.figures.kit import parts
from svmbook.figures.kit.controls import Button, Changes, Slider, State, c_slider, steps
from svmbook.figures.kit.datasets import DATA_SETS, data_menu
from svmbook.figures.kit.figure import figure
from svmbook.figures.kit.tips import point_tips

CLOUDS = DATA_SETS["separable"]()
HANDLE_KEYS = "Keys: N, P pick a point; arrows move it."


@figure(hint=f"Drag the green point. {HANDLE_KEYS}", new=np.array([[5.1, 1.2]]), **CLOUDS)
def many_lines(state: State) -> Scene:
    """Three numbered lines each separate the same two classes, yet they do not agree on the
    class of a new point between the classes.
    """
    X, y, window = state.X, state.y, parts.view(state, WIDE)
    directions = geometry.unit(np.radians(np.arange(360)))
    heights = directions @ X.T
    low, high = heights[:, y < 0].max(axis=1), heights[:, y > 0].min(axis=1)
    separating = np.flatnonzero(low < high)
    marks: list[Mark] = []
    verdicts = {}
    for name, k in zip("123", separating[[5, len(separating) // 2, -6]], strict=True):
        w, w0 = directions[k], -(low[k] + high[k]) / 2
        line = geometry.level_lines(window, w, w0, 0)
        bottom, top = line[0][np.argsort(line[0][:, 1])]
        marks += [Lines(line, "boundary"), Text(top + 0.08 * (bottom - top), [name], distance=3)]
        verdicts[f"line {name} says"] = "class +1" if state.new[0] @ w + w0 >= 0 else "class −1"
    marks += [parts.dots(X, y, drags=""), Points(state.new, "handle", drags="new")]
    outcome = "agree" if len(set(verdicts.values())) == 1 else "disagree"
    return Scene(
        [parts.plane(state, window, marks)],
        parts.class_legend(state, boundary="separating line", handle="new point"),
        verdicts,
        note=f"All three lines fit the training set, and here they {outcome}.",
        tips=point_tips(X, y),
    )


def line_through(ends: NDArray, X: NDArray, y: NDArray) -> tuple[NDArray, float]:
    """The unit w and the w₀ of the line through two points, facing the way that errs less."""
    along = ends[1] - ends[0]
    w = geometry.unit(np.arctan2(along[0], -along[1]))
    if np.sign(y * ((X - ends[0]) @ w)).sum() < 0:
        w = -w
    return w, -float(w @ ends[0])


def _jump_to_best(state: State) -> Changes:
    """Put the handles on the best line, near the ends of the part that is in view."""
    best = state.solver.attempt(state.X, state.y).solution
    assert best is not None
    ((start, end),) = geometry.level_lines(parts.view(state), best.w, best.w0, 0)
    return {"ends": np.array([0.9 * start + 0.1 * end, 0.1 * start + 0.9 * end])}


@figure(
    Button("Show me the best", _jump_to_best),
    hint=f"Drag the two green handles to move and turn your line. {HANDLE_KEYS}",
    ends=np.array([[2.2, 4.7], [5.6, 1.0]]),
    **CLOUDS,
)
def beat_the_machine(state: State) -> Scene:
    """A line set by two handles, with the empty band round it that reaches to the nearest point.
    Two bars compare its margin with the largest margin that any line has.
    """
    X, y, window = state.X, state.y, parts.view(state)
    best = state.solver.attempt(X, y).solution
    assert best is not None
    w, w0 = line_through(np.array(state.ends), X, y)
    distances = y * (X @ w + w0)
    margin, wrong = max(distances.min(), 0), distances < 0
    nearest = X[np.isclose(distances, margin)]
    marks: list[Mark] = [
        Area(geometry.strip(window, w, w0, -margin, margin), "band"),
        Lines(geometry.level_lines(window, w, w0, 0), "boundary"),
        Lines(geometry.onto_level(nearest, w, w0), "measure"),
        parts.dots(X, y, drags=""),
        Points(X[wrong], "broken"),
        Points(state.ends, "handle", drags="ends"),
    ]
    score = Panel(
        Window((-0.7, 1.7), (0, 1.15 * best.margin)),
        [Bars([0, 1], [margin, best.margin], ["measure-bar", "plain-bar"], 0.6)],
        "Margin",
        xticks={0: "your line", 1: "the best line"},
    )
    share = margin / best.margin
    if wrong.any():
        note = "Your line has points on the wrong side, so it has no margin."
    elif share > 1 - 1e-9:
        note = "This is the best line: it has nearest points on both sides, and no turn helps."
    elif abs(distances[y > 0].min() - distances[y < 0].min()) < 0.1 * best.margin:
        note = "Both classes are about as near, so shifting gains little. Turn the line."
    else:
        note = "Move the line away from its nearest point, until the other class is as near."
    return Scene(
        [parts.plane(state, window, marks), score],
        parts.class_legend(state, boundary="your line", measure="margin", broken="wrong side"),
        {
            "your margin": number(margin),
            "the best margin": number(best.margin),
            "your score": f"{np.floor(100 * share + 1e-6):.0f}%",
        },
        note=note,
        tips=point_tips(X, y),
        solution=parts.named(state, best),
    )


@figure(
    Slider("w0", "w₀", steps(-8, 8, 0.25), -3.75),
    hint=f"Drag x or the tip of w, or slide w₀. {HANDLE_KEYS}",
    x=np.array([[5.0, 2.5]]),
    w=np.array([[0.75, 1.0]]),
)
def distance(state: State) -> Scene:
    """A line g = 0, the vector w perpendicular to it, and a point x joined to its projection on
    the line by a segment parallel to w, whose length is the absolute value of g(x) over ‖w‖.
    """
    window = Window.equal([[-2, -1.8], [7, 3.9]], parts.wide(state))
    (x,), (w,), w0 = np.array(state.x), np.array(state.w), state.w0
    g, norm = w @ x + w0, np.hypot(*w)
    marks: list[Mark] = [
        Lines([*geometry.level(window, 0), *geometry.upright(window, 0)], "guide"),
        Text([x, w], ["x", "w"], distance=11),
    ]
    readouts = {"w": vector(w), "x": vector(x), "g(x)": number(g), "‖w‖": number(norm)}
    note = "With w = 0, g(x) is the same everywhere and there is no line."
    if norm:
        drop = geometry.onto_level(x[None], w, w0)
        projection = drop[0, 1]
        marks += [
            *parts.sides(window, w, w0),
            Lines(geometry.level_lines(window, w, w0, 0), "boundary"),
            Lines(geometry.arrows(window, (0, 0), w), "curve"),
            Lines(drop, "measure"),
        ]
        if geometry.in_view(window, projection, room=5):
            marks += [Points(projection, "spot"), Text(projection - (0.6, 0.7), ["x′"], distance=3)]
            note = ""
        else:
            note = "The projection x′ is beyond the edge of the picture."
    marks += [Points(x, "handle", drags="x"), Points(w, "handle", 0.7, drags="w")]
    return Scene(
        [Panel(window, marks, "", "u", "v", snap=0.25)],
        legend("boundary", "positive-area", "negative-area", measure="x to its projection x′"),
        readouts | {"r = g(x)/‖w‖": number(g / norm) if norm else "–"},
        note=note,
    )


@figure(
    Slider("k", "scale k", steps(0.25, 3, 0.05), 0.5),
    hint="Slide k to multiply both w and w₀ by it.",
    **CLOUDS,
)
def why_one(state: State) -> Scene:
    """The best line with its parameters multiplied by k. The boundary stays where it is, while
    the lines g = ±1 move, and touch the nearest points at k = 1 only.
    """
    X, y, window = state.X, state.y, parts.view(state)
    best = state.solver.attempt(X, y).solution
    assert best is not None
    w, w0 = state.k * best.w, state.k * best.w0
    yg = y * (X @ w + w0)
    marks = [*parts.separator(window, w, w0), parts.dots(X, y, drags="")]
    marks.append(Points(X[yg < 1 - 1e-9], "broken"))
    bars = parts.bars(y, yg, 6, "y g(x) for each point", line=(1, "margin"))
    notes = {
        -1: "The scale is too small: some points have y g(x) < 1.",
        0: "Canonical form: the nearest points have y g(x) = 1, and 1/‖w‖ is the margin.",
        1: "Every point has y g(x) > 1, so a shorter w would do.",
    }
    return Scene(
        [parts.plane(state, window, marks), bars],
        parts.class_legend(state, "boundary", "margin", broken="y g(x) < 1"),
        {
            "w": vector(w),
            "w₀": number(w0),
            "least y g(x)": number(yg.min()),
            "1/‖w‖": number(1 / np.hypot(*w)),
            "margin": number(best.margin),
        },
        note=notes[int(np.sign(state.k - 1))],
        tips=point_tips(X, y) | {"y g(x)": [number(value) for value in yg]},
        solution=parts.named(state, best),
    )


@figure(c_slider(np.inf), data_menu("separable"), hint=parts.SLIDE_AND_DRAG, editable=True)
def widest_band(state: State) -> Scene:
    """The optimal separating line with the widest empty band round it. The support vectors are
    ringed and lie on the band's edges.
    """
    window, result = parts.view(state, WIDE), state.solver.attempt(state.X, state.y, state.C)
    readouts = parts.read(
        result,
        {
            "w": lambda s: s.w,
            "w₀": lambda s: s.w0,
            "1/‖w‖": lambda s: s.margin,
            "support vectors": lambda s: len(s.support),
        },
    )
    panel = parts.plane(state, window, parts.solved(state, window, result))
    key = parts.class_legend(state, "boundary", "margin", "support", bound="intruder (finite C)")
    return parts.scene(state, result, [panel], key, readouts, parts.preview(result))
