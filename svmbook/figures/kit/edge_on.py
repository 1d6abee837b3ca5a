"""A model in any number of dimensions, seen edge on: each training row is placed by its g(x)."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from svmbook import Solution
from svmbook.drawing.labels import shorten, text_width
from svmbook.drawing.looks import FONT_SIZE, legend
from svmbook.drawing.marks import Area, Mark, Panel, Scene, Text
from svmbook.drawing.numerals import column, number
from svmbook.drawing.windows import MAIN, SIDE, Window
from svmbook.figures.kit import parts
from svmbook.figures.kit.datasets import extent
from svmbook.figures.kit.solving import Attempt

DRAWN = 600  # rows of each class, at most
BARS = 8
CROWD = 60  # free support vectors
G_TICKS = [-50, -10, -3, -1, 0, 1, 3, 10, 50]
ENDS = {-50: "≤ −50", 50: "≥ 50"}
NO_HYPERPLANE = "No hyperplane separates the training rows, so C = ∞ has no solution. Lower C."


@dataclass(frozen=True, eq=False)
class TrainingRows:
    Z: NDArray  # as the machine sees them
    y: NDArray
    numbers: NDArray  # of the rows, in the table
    labels: NDArray  # the name of each row's class
    negative: str
    positive: str
    features: list[str]
    standardised: bool
    only_numbers: bool = True  # False if some features stand for categories or words

    @cached_property
    def sample(self) -> tuple[NDArray, NDArray]:
        """The rows to draw, and a height for each, so that the dots do not cover each other."""
        rng = np.random.default_rng(0)
        members = [np.flatnonzero(self.y == label) for label in (-1, 1)]
        drawn = np.sort(np.concatenate([rng.permutation(rows)[:DRAWN] for rows in members]))
        return drawn, self.y[drawn] * rng.uniform(0.1, 0.9, len(drawn))

    @cached_property
    def tips(self) -> dict[str, list[str]]:
        drawn, _ = self.sample
        labels = self.labels[drawn].tolist()
        short = {name: shorten(name, 200) for name in set(labels)}
        return {
            "row": list(map(str, self.numbers[drawn].tolist())),
            "class": [short[name] for name in labels],
        }


def scene(rows: TrainingRows, C: float, result: Attempt) -> Scene:
    """The rows by g(x). Beside them is the plane for two features, and else the largest weights."""
    (drawn, heights), N = rows.sample, len(rows.y)
    y, s = rows.y[drawn], result.solution
    spread, tips = [], rows.tips
    if s:
        g = s.decision_function(rows.Z[drawn])
        places = np.column_stack([np.arcsinh(g.clip(G_TICKS[0], G_TICKS[-1])), heights])
        spread = _ringed(places, rows, s)
        found = {"g(x)": g.round(9), "α": s.alpha[drawn], "ξ": s.xi[drawn]}
        tips = tips | {name: column(values) for name, values in found.items()}
        tips["role"] = s.roles[drawn].tolist()
    if len(rows.features) == 2 and rows.only_numbers:
        panels = [_plane(rows, s), _spread(spread, SIDE)]
    else:
        panels = [_spread(spread, MAIN), _weights(rows, s)]
    key = legend(
        negative=f"{shorten(rows.negative, 160)} (−1)",
        positive=f"{shorten(rows.positive, 160)} (+1)",
    ) | legend("boundary", "margin", support="free", bound="at bound")
    readouts = {"C": number(C)} | parts.read(
        result,
        {
            "margin 1/‖w‖": lambda s: s.margin,
            "training errors": lambda s: f"{parts.errors(rows.Z, rows.y, s):,} of {N:,}",
            "free + bound": parts.free_and_bound,
            "gap (J − Q)/J": lambda s: s.kkt.rounded()["gap"],
        },
    )
    note = result.note if result.witness is None else NO_HYPERPLANE
    if not note and len(y) < N:
        note = (
            f"Trained on all {N:,} rows; the picture draws {(y < 0).sum()} of class −1 "
            f"and {(y > 0).sum()} of class +1 at random."
        )
    return Scene(panels, key, readouts, note=note, tips=tips, solution=s)


def _ringed(places: NDArray, rows: TrainingRows, s: Solution | None) -> list[Mark]:
    drawn, _ = rows.sample
    dots = parts.dots(places, rows.y[drawn], drags="")
    if s is None:
        return [dots]
    if len(s.free) > CROWD:  # at full size and on top, their rings would merge into a black bar
        return [*parts.rings(places, s, 0.7, drawn), dots]
    diamonds, rings = parts.rings(places, s, drawn=drawn)
    return [diamonds, dots, rings]  # the diamonds go underneath, since there may be hundreds


def _spread(dots: list[Mark], size: tuple[int, int]) -> Panel:
    """g across, on an axis that is even near 0 and logarithmic far out, so that it holds still."""
    window = Window((-4.9, 4.9), (-1, 1), size)
    ticks = {float(np.arcsinh(g)): ENDS.get(g, number(g)) for g in G_TICKS}
    band, *lines = parts.separator(window, np.array([1 / np.arcsinh(1), 0]), 0)
    names = {-0.5: "−1", 0.5: "+1"}
    xlabel = "g(x), squeezed towards the ends"
    return Panel(
        window, [band, *dots, *lines], "Training rows by g(x)", xlabel, "class", ticks, names
    )


def _plane(rows: TrainingRows, s: Solution | None) -> Panel:
    Z, names = rows.Z[rows.sample[0]], rows.features
    window, spans = Window.equal(extent(Z), MAIN), np.ptp(Z, axis=0)
    title = "In the table's units"
    if rows.standardised:
        title, names = "In standard deviations from the mean", [f"standardised {n}" for n in names]
    elif 0 < 5 * spans.min() < spans.max():
        across, up = np.column_stack([Z.min(axis=0) - spans / 20, Z.max(axis=0) + spans / 20])
        window, title = Window(tuple(across), tuple(up), MAIN), f"{title}; the two scales differ"
    marks = parts.separator(window, s.w, s.w0) if s else []
    marks[1:1] = _ringed(Z, rows, s)  # over the band, and under the lines
    return Panel(window, marks, title, xlabel=names[0], ylabel=names[1])


def _weights(rows: TrainingRows, s: Solution | None) -> Panel:
    """A level bar for each of the largest weights, beneath its feature's name."""
    names = rows.features
    w = s.w if s else np.zeros(0)
    largest = np.argsort(-abs(w), kind="stable")[:BARS]
    reach = 1.05 * 2 ** np.ceil(np.log2(abs(w).max(initial=0) or 1))  # it only doubles or halves
    window = Window((-reach, reach), (-BARS - 0.15, 0), SIDE)
    labels = [shorten(names[j], 220) for j in largest]
    middles = -0.35 - np.arange(len(labels))
    # A label is set above and to the right of its place, so step back to centre it on 0.
    back = np.array([(text_width(label) / 2, -0.42 * FONT_SIZE) for label in labels]).reshape(-1, 2)
    places = np.column_stack([0 * middles, middles]) - back * window.pixel
    bars: dict[str, list] = {"negative-bar": [], "positive-bar": []}
    for weight, look, top in zip(
        w[largest], parts.by_class(w[largest], "-bar"), middles - 0.23, strict=True
    ):
        bars[look].append([(0, top), (weight, top), (weight, top - 0.24), (0, top - 0.24)])
    marks: list[Mark] = [Area(paths, look) for look, paths in bars.items()]
    marks.append(Text(places, labels, distance=0))
    title = f"The {BARS} largest of {len(names):,} weights" if len(names) > BARS else "The weights"
    unit = "standard deviation" if rows.standardised else "unit of the table"
    return Panel(window, marks, title, f"w, per {unit}" if rows.only_numbers else "w", yticks={})
