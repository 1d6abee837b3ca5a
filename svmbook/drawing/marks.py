"""What a picture is made of. Figures produce these; the two painters consume them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmbook.drawing.labels import place_labels, shorten
from svmbook.drawing.ticks import round_ticks, with_unit
from svmbook.drawing.windows import SIDE, Window

Paths = Sequence[ArrayLike] | NDArray  # each path is an (m, 2) array of corners
Tips = Sequence[str] | Mapping[int, str]  # a text for each id, or for some


@dataclass(frozen=True)
class Points:
    """Markers. `look` and `scale` are given once for all, or once for each."""

    xy: ArrayLike
    look: str | Sequence[str]
    scale: ArrayLike = 1.0
    ids: ArrayLike | None = None  # marks with the same id light up together
    drags: str = ""  # the array in the figure's state whose rows these points move


@dataclass(frozen=True)
class Lines:
    """Segments or curves."""

    paths: Paths
    look: str


@dataclass(frozen=True)
class Area:
    """Filled polygons. One that runs the other way round, inside another, is a hole."""

    paths: Paths
    look: str


@dataclass(frozen=True)
class Bars:
    """Upright bars that start at zero."""

    x: ArrayLike
    height: ArrayLike
    look: str | Sequence[str]
    width: float = 0.8
    ids: ArrayLike | None = None


@dataclass(frozen=True)
class Text:
    """Labels, each set beside its place wherever there is room."""

    xy: ArrayLike
    labels: Sequence[str]
    look: str = "curve"
    distance: float = 9  # pixels between the place and its label


Mark = Points | Lines | Area | Bars | Text


@dataclass(frozen=True)
class Panel:
    """One pair of axes. Marks are painted in order; ticks are round numbers unless given."""

    window: Window
    marks: Sequence[Mark]
    title: str = ""
    xlabel: str = ""
    ylabel: str = ""
    xticks: Mapping[float, str] | None = None
    yticks: Mapping[float, str] | None = None
    snap: float = 0  # dragged points land on multiples of this
    number_line: bool = False  # whether points have one coordinate, and so move only across

    @property
    def size(self) -> tuple[int, int]:
        return self.window.size

    def ticks(self) -> tuple[Mapping[float, str], Mapping[float, str]]:
        """The ticks across and up, as {value: label}."""
        _, _, width, height = self.window.box
        return (
            round_ticks(self.window.xlim, width) if self.xticks is None else self.xticks,
            round_ticks(self.window.ylim, height) if self.yticks is None else self.yticks,
        )

    def captions(self) -> tuple[str, str, str]:
        """The title and the two axis names with their units, cut to fit."""
        _, _, width, height = self.window.box
        across, up = self.ticks()
        names = with_unit(self.xlabel, across, width), with_unit(self.ylabel, up, height)
        return shorten(self.title, width), *names

    def labels(self) -> list[tuple[float, float, str, str]]:
        """The Text marks as (x, y, text, look), in pixels, none overlapping or cut off."""
        wanted = [
            (xy, text, mark)
            for mark in self.marks
            if isinstance(mark, Text)
            for xy, text in zip(rows(mark.xy), mark.labels, strict=True)
        ]
        spots = place_labels(self.window, ((xy, text, m.distance) for xy, text, m in wanted))
        return [(*at, text, m.look) for at, (_, text, m) in zip(spots, wanted, strict=True) if at]


@dataclass(frozen=True)
class Listing:
    """A table in place of a panel. Row i lights up with the point whose id is i."""

    columns: Mapping[str, Sequence[str]]
    looks: Sequence[str]  # the colour of each row
    size: tuple[int, int] = SIDE

    def lines(self) -> list[str]:
        """The header, then the rows, aligned for a fixed-width font."""
        cells = [[name, *column] for name, column in self.columns.items()]
        template = "{:>4}" + "{:>10}" * (len(cells) - 1)
        return [template.format(*row) for row in zip(*cells, strict=True)]


@dataclass(frozen=True)
class Scene:
    """Everything that a figure shows in one state."""

    panels: Sequence[Panel | Listing]
    legend: Mapping[str, str] = field(default_factory=dict)  # look: label
    readouts: Mapping[str, str] = field(default_factory=dict)
    lamps: Mapping[str, bool] = field(default_factory=dict)
    note: str = ""  # one plain sentence
    tips: Mapping[str, Tips] = field(default_factory=dict)
    solution: Any = None  # not painted: kept for the reader's next cell

    def dials(self) -> list[tuple[str, str, str]]:
        """The read-outs and lamps as (label, value, look)."""
        lamps = {True: ("✓ holds", "holds"), False: ("✗ fails", "fails")}
        return [(label, value, "curve") for label, value in self.readouts.items()] + [
            (label, *lamps[bool(holds)]) for label, holds in self.lamps.items()
        ]


def rows(xy: ArrayLike) -> NDArray:
    """Any number of points as an (n, 2) array. Those with one coordinate stand at height 0."""
    points = np.asarray(xy, dtype=float)
    if points.shape[-1:] == (1,):
        points = np.concatenate([points, np.zeros_like(points)], axis=-1)
    return points.reshape(-1, 2)


def each(look: str | Sequence[str], n: int) -> Sequence[str]:
    """A look for each of n marks."""
    return [look] * n if isinstance(look, str) else look
