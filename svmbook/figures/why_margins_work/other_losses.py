"""Chapter 10, sections 5 and 6: three losses, a moving threshold, and Platt's scaling."""

import math

import numpy as np
from numpy.typing import NDArray

from svmbook import data
from svmbook.drawing import geometry
from svmbook.drawing.labels import text_width
from svmbook.drawing.looks import legend
from svmbook.drawing.marks import Lines, Mark, Panel, Points, Scene, Text
from svmbook.drawing.numerals import column, number, vector
from svmbook.drawing.windows import MAIN, Window
from svmbook.figures.kit import parts
from svmbook.figures.kit.controls import Changes, Slider, State, decades, steps
from svmbook.figures.kit.datasets import DATA_SETS, data_menu, extent, placed
from svmbook.figures.kit.figure import figure
from svmbook.figures.kit.solving import TOO_FINE
from svmbook.figures.kit.tips import point_tips
from svmbook.methods import scores
from svmbook.methods.losses import LOGISTIC, SQUARED_HINGE, Line, fit, sigmoid

LOOKS = {"hinge": "boundary", "squared hinge": "ceiling", "logistic": "measure"}
SMOOTH = {"squared hinge": SQUARED_HINGE, "logistic": LOGISTIC}


def _with_a_far_point() -> Changes:
    X, y = data.overlapping(10, seed=8)
    return placed(np.vstack([X.round(1), [7, 0]]), np.append(y, 1))


LOSS_SETS = {"a far point": _with_a_far_point, **DATA_SETS}


def three_lines(state: State, X: NDArray, y: NDArray) -> dict[str, Line]:
    """The best line under each loss that has one."""
    if len(set(y.tolist())) < 2:
        return {}
    s = state.solver.attempt(X, y, state.C).solution
    smooth = state.solver.recall(
        ("smooth", X.tobytes(), y.tobytes(), state.C),
        lambda: {name: fit(X, y, state.C, loss) for name, loss in SMOOTH.items()},
    )
    lines = {"hinge": Line(s.w, s.w0, s.alpha) if s else None, **smooth}
    return {name: line for name, line in lines.items() if line}


def _loss_panel(state: State, lines: dict[str, Line]) -> Panel:
    """The three losses, with a spot on each for the last point, or else a word on where it lies."""
    window, m = Window((-1.5, 5), (-0.15, 3)), np.linspace(-1.5, 5, 66)
    values = {"hinge": lambda m: np.maximum(0, 1 - m)} | {n: f.value for n, f in SMOOTH.items()}
    marks: list[Mark] = [Lines(geometry.graph(m, f(m)), LOOKS[name]) for name, f in values.items()]
    unseen = []
    for name, line in lines.items():
        last = state.y[-1] * (state.X[-1] @ line.w + line.w0)
        spot = np.array([last, values[name](last)])
        if geometry.in_view(window, spot, room=5):
            marks.append(Points(spot, "spot"))
        else:
            unseen.append(f"{name}: {number(last)}")
    if unseen:
        texts = ["y g(x) is off the graph", *unseen]
        starts = [2.5 - text_width(text) / 2 * window.pixel[0] for text in texts]  # to centre them
        places = [(start, 2.6 - 0.3 * k) for k, start in enumerate(starts)]
        marks.append(Text(places, texts, distance=0))
    return Panel(window, marks, "The loss of the ringed point", "y g(x)", "loss")


@figure(
    Slider("C", "C", decades(-2, 2), 1),
    data_menu("a far point", LOSS_SETS),
    hint="Drag the ringed point or any other, or slide C.",
    editable=True,
)
def change_the_loss(state: State) -> Scene:
    """The lines that the hinge, squared hinge and logistic losses give for the same points, beside
    graphs of the losses. Taking away a distant, ringed point moves the logistic line only.
    """
    X, y, window = state.X, state.y, parts.view(state)
    result = state.solver.attempt(X, y, state.C)
    lines, without = three_lines(state, X, y), three_lines(state, X[:-1], y[:-1])

    def boundary(line: Line) -> list[NDArray]:
        if parts.one_feature(state):  # each boundary is where its graph crosses the axis
            return geometry.linear_graph(window, line.w, line.w0)
        return geometry.level_lines(window, line.w, line.w0, 0)

    marks: list[Mark] = [
        Lines([ends for line in without.values() for ends in boundary(line)], "guide"),
        *(Lines(boundary(line), LOOKS[name]) for name, line in lines.items()),
        parts.dots(X, y),
        Points(X[-1:], "broken"),  # a solid ring would call it a support vector
    ]
    readouts = {"C": number(state.C)}
    for name in LOOKS:
        readouts[f"w, {name}"] = vector(lines[name].w.round(12)) if name in lines else "–"
    if len(lines) == len(LOOKS):
        pulls = [f"{number(line.alpha[-1])} ({name})" for name, line in lines.items()]
        note = f"The ringed point's α is {', '.join(pulls)}."
    elif math.isinf(state.C):
        note = "The smooth losses need a finite C."
    else:
        note = TOO_FINE
    key = parts.class_legend(
        state, **{look: name for name, look in LOOKS.items()}, guide="without the ringed point"
    )
    key.pop("graph", None)  # here each graph of g has the look of its loss
    return Scene(
        [parts.plane(state, window, marks), _loss_panel(state, lines)],
        key,
        readouts,
        note=result.note or note,
        tips=point_tips(X, y) | {f"α, {n}": column(v.alpha) for n, v in lines.items()},
        solution=parts.named(state, result.solution),
    )


TRAINING = data.overlapping(40)
HELD_OUT = data.overlapping(300, seed=3)
FRESH = data.overlapping(4000, seed=2)


@figure(
    Slider("t", "threshold t", steps(-6, 6, 0.25), -1),
    hint="Slide the threshold.",
)
def threshold(state: State) -> Scene:
    """Held-out points with the line g = t, which is parallel to the boundary. Beside them is the
    ROC curve of recall against false alarm rate, with a spot for this threshold.
    """
    s, (X, y) = state.solver.attempt(*TRAINING, 1).solution, HELD_OUT
    g, window = s.decision_function(X), Window.equal(extent(X), MAIN)
    curve = state.solver.recall("roc", lambda: scores.roc_curve(g, y))
    ((false_alarms, recall),) = scores.rates(g, y, np.array([state.t]))
    marks: list[Mark] = [
        *parts.sides(window, s.w, s.w0 - state.t),
        Lines(geometry.level_lines(window, s.w, s.w0, 0), "margin"),
        Lines(geometry.level_lines(window, s.w, s.w0, state.t), "measure"),
        Points(X, parts.by_class(y), 0.7),
    ]
    graph: list[Mark] = [
        Lines(geometry.graph([0, 1], [0, 1]), "guide"),
        Lines([curve], "curve"),
        Points([(false_alarms, recall)], "handle"),
    ]
    return Scene(
        [
            Panel(window, marks, "Held-out points", "first feature", "second feature"),
            Panel(Window((-0.05, 1.05), (-0.05, 1.05)), graph, "ROC", "false alarm rate", "recall"),
        ],
        legend("negative", "positive", margin="g = 0", measure="g = t", guide="guessing"),
        {
            "recall": f"{recall:.0%}",
            "false alarm rate": f"{false_alarms:.0%}",
            "area under the curve": number(scores.area_under(curve)),
        },
    )


@figure(Slider("C", "C", decades(-2, 2), 0.02), hint="Slide C.")
def probabilities(state: State) -> Scene:
    """The share of class +1 among fresh points with nearly the same g. Platt's curve, fitted on
    other points, passes through these shares, and the sigmoid of g itself need not.
    """
    result, window = (
        state.solver.attempt(*TRAINING, state.C),
        Window((-8, 8), (-0.05, 1.05), parts.wide(state)),
    )
    marks: list[Mark] = []
    readouts = dict.fromkeys(["a", "b"], "–")
    if (s := result.solution) and s.w.any():
        a, b = scores.platt(s.decision_function(HELD_OUT[0]), HELD_OUT[1])
        g = s.decision_function(FRESH[0])
        groups = np.argsort(g).reshape(20, -1)
        shares = np.column_stack([g[groups].mean(axis=1), (FRESH[1][groups] > 0).mean(axis=1)])
        reach = 1.1 * np.abs(shares[:, 0]).max()
        window, grid = (
            Window((-reach, reach), window.ylim, window.size),
            np.linspace(-reach, reach, 81),
        )
        marks += [
            Lines(geometry.graph(grid, sigmoid(grid)), "ceiling"),
            Lines(geometry.graph(grid, sigmoid(a * grid + b)), "measure"),
            Points(shares, "spot"),
        ]
        readouts = {"a": number(a), "b": number(b)}
    return Scene(
        [Panel(window, marks, "", "g(x)", "chance of class +1")],
        legend(spot="share among fresh points", measure="Platt's σ(a g + b)", ceiling="σ(g)"),
        {"C": number(state.C)} | readouts,
        note=result.note,
    )
