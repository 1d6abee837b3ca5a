"""Chapter 7: two views of one model, one class against the rest, and a column of words."""

from functools import partial
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from svmbook import Solution, real_data
from svmbook.drawing import geometry
from svmbook.drawing.looks import legend
from svmbook.drawing.marks import Area, Lines, Mark, Panel, Points, Scene
from svmbook.drawing.numerals import column, count, number
from svmbook.drawing.windows import Window
from svmbook.figures.kit import edge_on, parts
from svmbook.figures.kit.controls import Choice, Slider, State, c_slider, decades
from svmbook.figures.kit.datasets import extent
from svmbook.figures.kit.figure import figure

TWO_FEATURES = ["worst area", "worst smoothness"]
LATE_BEYOND = {"bike": 6.5, "bus": 2.5, "car": 9.5}  # km
SPECIES_LOOKS = ["negative", "positive", "third"]


@figure(
    c_slider(1),
    Choice("features", "Features", ["standardised", "as measured"], "standardised"),
    hint="Slide C, or change the units.",
)
def two_features(state: State) -> Scene:
    """Tumours by worst area and worst smoothness, with the line and its band. Beside them, the
    same rows are placed by g(x) alone.
    """
    standardise = state.features == "standardised"
    rows = state.solver.recall(("tumours", standardise), lambda: _tumours(standardise))
    return edge_on.scene(rows, state.C, state.solver.attempt(rows.Z, rows.y, state.C))


def _tumours(standardise: bool) -> edge_on.TrainingRows:
    tumours, train = real_data.load("breast_cancer"), real_data.training_tumours()
    columns = [tumours.feature_names.tolist().index(name) for name in TWO_FEATURES]
    X, labels = tumours.data[train][:, columns], tumours.target_names[tumours.target[train]]
    return edge_on.TrainingRows(
        Z=(X - X.mean(axis=0)) / X.std(axis=0) if standardise else X,
        y=np.where(labels == "malignant", 1, -1),
        numbers=train + 2,  # as in a spreadsheet, below a row of names
        labels=labels.astype(object),
        negative="benign",
        positive="malignant",
        features=TWO_FEATURES,
        standardised=standardise,
    )


@figure(Slider("C", "C", decades(-2, 2), 10), hint="Slide C.")
def one_against_the_rest(state: State) -> Scene:
    """Three species of iris, and for each a line that tries to part it from the other two. The
    plane is tinted by the species whose g(x) is the largest.
    """
    iris = real_data.load("iris")
    petals, species, names = iris.data[:, 2:], iris.target, iris.target_names.tolist()
    window = Window.equal(extent(petals), parts.wide(state))
    results = [
        state.solver.attempt(petals, np.where(species == k, 1, -1), state.C) for k in range(3)
    ]
    if failed := [result for result in results if result.solution is None]:
        return Scene([Panel(window, [])], note=failed[0].note)
    W = np.array([result.solution.w for result in results])
    w0 = np.array([result.solution.w0 for result in results])
    g = (petals @ W.T + w0).round(9)  # so that rounding cannot break a tie
    areas: list[Mark] = []
    lines: list[Mark] = []
    for k, look in enumerate(SPECIES_LOOKS):
        region = window.corners.tolist()
        for j in {0, 1, 2} - {k}:
            region = geometry.clip(region, W[k] - W[j], w0[k] - w0[j])[0]
        areas.append(Area([region] if region else [], f"{look}-area"))
        lines.append(Lines(geometry.level_lines(window, W[k], w0[k], 0), f"{look}-line"))
    dots = Points(petals, [SPECIES_LOOKS[k] for k in species], 0.85, np.arange(len(species)))
    wrong = {f"{name} or not": (g[:, k] >= 0) != (k == species) for k, name in enumerate(names)}
    wrong["largest g"] = g.argmax(axis=1) != species
    named = list(zip(SPECIES_LOOKS, names, strict=True))
    return Scene(
        [Panel(window, [*areas, *lines, dots], "", "petal length (cm)", "petal width (cm)")],
        dict(named)
        | {f"{look}-line": f"g = 0 for {name}" for look, name in compress(named, map(np.any, W))},
        {"C": number(state.C)} | {name: count(rows.sum(), "error") for name, rows in wrong.items()},
        note=" ".join(
            f"The machine for {name} has w = 0 and no line: its g is {number(w0[k])} everywhere."
            for k, name in enumerate(names)
            if not W[k].any()
        ),
        tips={f"g for {name}": column(g[:, k]) for k, name in enumerate(names)},
    )


def journeys() -> tuple[NDArray, NDArray, NDArray]:
    """Made-up distances, means of transport (as places in LATE_BEYOND), and +1 for being late."""
    transport = np.repeat([0, 1, 2], 12)
    distance = np.tile(np.arange(1.0, 13), 3) + np.random.default_rng(3).uniform(-0.4, 0.2, 36)
    limits = np.array(list(LATE_BEYOND.values()))
    return distance.round(1), transport, np.where(distance > limits[transport], 1, -1)


@figure(
    c_slider(100),
    Choice("transport", "Transport", ["one-hot", "numbered 0, 1, 2"], "one-hot"),
    hint="Slide C, or change how the transport is written.",
)
def three_categories(state: State) -> Scene:
    """Journeys by distance, in a lane for each means of transport. Each lane shows where the
    boundary and its band cross it.
    """
    distance, transport, y = journeys()
    codes = np.eye(3) if state.transport == "one-hot" else np.arange(3.0)[:, None]
    X = np.column_stack([distance, codes[transport]])
    result = state.solver.attempt(X, y, state.C)
    window = Window((0, 13), (-0.55, 2.55), parts.wide(state))
    places = np.column_stack([distance, transport])
    marks: list[Mark] = [parts.dots(places, y, drags="")]
    tips = {"km": column(distance), "transport": [list(LATE_BEYOND)[k] for k in transport]}
    if s := result.solution:
        marks = [*_lanes(window, s.w[0], codes @ s.w[1:] + s.w0), *marks, *parts.rings(places, s)]
        tips["g(x)"] = column(s.decision_function(X).round(9))
    readouts = {"errors": lambda s: parts.errors(X, y, s), "w for km": lambda s: s.w[0]}
    for name, code in zip(LATE_BEYOND, codes, strict=True):
        readouts[f"{name} adds to g"] = partial(_added, code)
    return Scene(
        [Panel(window, marks, xlabel="distance (km)", yticks=dict(enumerate(LATE_BEYOND)))],
        legend("boundary", "margin", negative="on time (−1)", positive="late (+1)")
        | legend(support="free", bound="at bound"),
        {"C": number(state.C)} | parts.read(result, readouts),
        note=result.note if result.witness is None else edge_on.NO_HYPERPLANE,
        tips=tips,
        solution=s,
    )


def _added(code: NDArray, s: Solution) -> float:
    return round(code @ s.w[1:], 9) + 0.0


def _lanes(window: Window, slope: float, biases: NDArray) -> list[Mark]:
    """In lane k, g is slope × distance + biases[k]."""
    marks = []
    for k, w0 in enumerate(biases):
        lane = Window(window.xlim, (k - 0.4, k + 0.4), window.size)
        marks += parts.separator(lane, np.array([slope, 0]), w0)
    return marks
