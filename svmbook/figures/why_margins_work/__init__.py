"""Chapter 10, sections 1 and 2: the perceptron, and shattering."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from svmbook.drawing import geometry
from svmbook.drawing.looks import legend
from svmbook.drawing.marks import Area, Lines, Mark, Panel, Points, Scene
from svmbook.drawing.numerals import count, number
from svmbook.drawing.windows import BROAD, NARROW, Window
from svmbook.figures.kit import parts
from svmbook.figures.kit.controls import Changes, Choice, Slider, State, steps
from svmbook.figures.kit.figure import figure
from svmbook.figures.kit.tips import point_tips
from svmbook.methods.perceptron import corrections, with_ones
from svmbook.methods.shattering import Band, widest_bands

MARGINS = [0.05, 0.08, 0.12, 0.18, 0.25, 0.35, 0.5, 0.7, 1.0]
ACROSS = np.array([0.8, 0.6])  # the direction of the widest band's w
MISTAKES = [*range(13), 15, 20, 30, 40, 60, 90, math.inf]  # few enough for a finger to pick


def two_rows(margin: float, order: int = 1) -> tuple[NDArray, NDArray]:
    """Twenty shuffled points whose widest band has this margin, and passes through the origin."""
    rng, y = np.random.default_rng(70), np.resize([1, -1], 20)
    along, depth = rng.uniform(-2, 2, 20), rng.uniform(0, 1, 20) ** 2
    along[:3], depth[:3] = (-1.7, 0.2, 1.8), 0  # the three support vectors
    X = np.outer(y * (margin + depth), ACROSS) + np.outer(along, [-ACROSS[1], ACROSS[0]])
    shuffled = np.random.default_rng(order).permutation(20)
    return X[shuffled], y[shuffled]


def _run(margin: float, order: int) -> tuple[list[tuple[int, NDArray]], float]:
    """The perceptron's corrections, and the bound of Theorem 10.1 on their number."""
    X, y = two_rows(margin, order)
    X = with_ones(X)
    return list(corrections(X, y)), (X**2).sum(axis=1).max() / margin**2


def _mistakes_panel(state: State, made: int, bound: float) -> Panel:
    """The number of mistakes and its bound against the margin, on logarithmic axes."""
    runs = state.solver.recall(state.order, lambda: [_run(m, state.order) for m in MARGINS])
    x = np.log10(MARGINS)
    marks: list[Mark] = [
        Lines(geometry.graph(x, np.log10([bound for _, bound in runs])), "ceiling"),
        Lines(geometry.graph(x, np.log10([len(run) for run, _ in runs])), "curve"),
        Points(np.log10([(state.margin, made), (state.margin, bound)]), "spot"),
    ]
    across = {math.log10(m): number(m) for m in (0.05, 0.1, 0.2, 0.5, 1)}
    up = {float(k): str(10**k) for k in range(4)}
    window = Window((-1.38, 0.08), (-0.15, 3.6))
    return Panel(window, marks, "Mistakes in all", "margin γ", "", across, up)


@figure(
    Slider("margin", "margin γ", MARGINS, 0.5),
    Slider("order", "order", list(range(1, 11)), 1),
    Slider(
        "mistakes",
        "mistakes",
        MISTAKES,
        math.inf,
        text=lambda k: "all" if math.isinf(k) else number(k),
        plays=True,
    ),
    hint="Narrow the margin, shuffle the order, or step through the mistakes from 0.",
)
def perceptron(state: State) -> Scene:
    """The line at which the perceptron stops, close to some of the points, and the widest band.
    A graph shows that its mistakes rise as the margin narrows, and stay under their bound.
    """
    margin, order = state.margin, int(state.order)
    X, y = two_rows(margin, order)
    run, bound = _run(margin, order)
    made = int(min(state.mistakes, len(run)))
    v = run[made - 1][1] if made else np.zeros(3)
    w, w0, window = v[:2], v[2], Window.equal([(-2.9, -2.9), (2.9, 2.9)])
    upcoming = [i for i, _ in run[made : made + 1]]
    marks: list[Mark] = [
        *(parts.sides(window, w, w0) if made else []),
        Area(geometry.strip(window, ACROSS, 0, -margin, margin), "band"),
        Lines(geometry.level_lines(window, w, w0, 0), "boundary"),
        parts.dots(X, y, drags=""),
        Points(X[upcoming], "broken"),
    ]
    if upcoming:
        own_margin, note = "–", f"The next mistake is on point {upcoming[0]}, which is ringed."
    else:
        own_margin = number((y * (X @ w + w0)).min() / np.hypot(*w))
        note = f"After {count(made, 'mistake')} every point is on its own side, and it stops."
    key = legend(
        "negative",
        "positive",
        boundary="perceptron",
        band="widest band",
        broken="next mistake",
        ceiling="bound (R/γ)²",
    )
    return Scene(
        [
            Panel(window, marks, "", "first feature", "second feature"),
            _mistakes_panel(state, len(run), bound),
        ],
        key,
        {
            "mistakes": f"{made} of {len(run)}",
            "bound (R/γ)²": number(bound),
            "its margin": own_margin,
            "the best margin": number(margin),
        },
        note=note,
        tips=point_tips(X, y),
    )


FEW_POINTS = {
    "three points": [[-0.8, -0.3], [0.7, -0.5], [0.1, 0.5]],
    "four points": [[-0.8, -0.3], [0.6, -0.7], [0.7, 0.4], [-0.1, 0.5]],
}
REACH = 1.2  # of the picture, from the origin


def _few_points(state: State) -> Changes:
    return {"X": np.array(FEW_POINTS[state.data])}


def _labellings_panel(X: NDArray, bands: Sequence[Band], margin: float) -> Panel:
    """A small copy of the points for each labelling, with its line or a cross."""
    columns = 4 if len(bands) <= 8 else 6
    reach = max(REACH, 1.15 * np.abs(X).max())  # so that no point leaves its tile
    tile = Window((-reach, reach), (-reach, reach))
    rows, side = math.ceil(len(bands) / columns), 2.1 * reach
    window = Window.equal([(0, 0), (columns * side, -rows * side)], BROAD)
    places = np.array([(k % columns + 0.5, -(k // columns) - 0.5) for k in range(len(bands))])
    places *= side
    cross = geometry.segments(tile.corners[:2], tile.corners[2:])
    strips, lines, narrow, crosses = [], [], [], []
    for place, band in zip(places, bands, strict=True):
        if math.isinf(band.margin):
            continue
        line = [place + ends for ends in geometry.level_lines(tile, band.w, band.w0, 0)]
        if band.reaches(margin):
            lines += line
            strips += [place + s for s in geometry.strip(tile, band.w, band.w0, -margin, margin)]
        else:
            narrow += line if band.margin else []
            crosses += list(place + cross)
    marks: list[Mark] = [
        Lines(places[:, None] + tile.corners[[0, 1, 2, 3, 0]], "grid"),
        Area(strips, "band"),
        Lines(lines, "curve"),
        Lines(narrow, "margin"),
        Lines(crosses, "slack"),
        Points(places[:, None] + X, parts.by_class(np.concatenate([b.y for b in bands])), 0.8),
    ]
    return Panel(window, marks, "Every labelling", xticks={}, yticks={})


@figure(
    Slider("margin", "demand γ", steps(0, 1, 0.05), 0.3),
    Choice("data", "Points", list(FEW_POINTS), "four points", _few_points),
    hint="Drag the green points, and slide the margin that is demanded.",
)
def shatter(state: State) -> Scene:
    """A few points without labels, beside a small copy for each way of labelling them. A copy is
    crossed out if no line separates it with the margin that is demanded.
    """
    X, bands = state.X, widest_bands(state.X)
    circle = geometry.unit(np.linspace(0, 2 * np.pi, 61))
    marks: list[Mark] = [Lines([circle], "guide"), Points(X, "handle", drags="X")]
    window = Window.equal([(-REACH, -REACH), (REACH, REACH)], NARROW)
    separable = sum(band.reaches(0) for band in bands)
    wide = sum(band.reaches(state.margin) for band in bands)
    if separable < len(bands):
        note = "Some labellings cannot be separated by any line, so the points are not shattered."
    elif wide < len(bands):
        note = "Lines shatter these points, but not with this margin."
    else:
        note = "Lines give every labelling, with the margin demanded: the points are shattered."
    return Scene(
        [
            Panel(window, marks, "The points"),
            _labellings_panel(X, bands, state.margin),
        ],
        legend(
            "negative",
            "positive",
            band="band demanded",
            margin="too narrow",
            slack="not achieved",
            guide="unit circle",
        ),
        {
            "given by a line": f"{separable} of {len(bands)}",
            "with margin γ": f"{wide} of {len(bands)}",
            "the least margin": number(min(band.margin for band in bands)),
        },
        note=note,
    )
