"""Chapter 8: a third feature, and kernels."""

from collections.abc import Callable
from functools import partial

import numpy as np
from contourpy import contour_generator
from numpy.typing import NDArray

from svmbook import NotSeparableError, PrecisionError, Solution, data
from svmbook.drawing import geometry
from svmbook.drawing.marks import Area, Lines, Mark, Panel, Scene
from svmbook.drawing.numerals import number, vector
from svmbook.drawing.windows import BROAD, HALF, NARROW, Limits, Window
from svmbook.figures.kit import parts
from svmbook.figures.kit.controls import Changes, Choice, Slider, State, c_slider, decades, steps
from svmbook.figures.kit.datasets import data_menu, placed
from svmbook.figures.kit.figure import figure
from svmbook.figures.kit.kernel_functions import polynomial, rbf
from svmbook.figures.kit.solving import NO_DIRECTION, Attempt
from svmbook.kernels import solve_kernel

CELL = 7  # pixels between the places at which a curved g is sampled


def curved_separator(window: Window, g: Callable[[NDArray], NDArray]) -> list[Mark]:
    """Each class's side, the band, its edges and the boundary, for any function g of points."""
    across, up = (
        np.linspace(*limits, pixels // CELL)
        for limits, pixels in zip((window.xlim, window.ylim), window.box[2:], strict=True)
    )
    grid = np.stack(np.meshgrid(across, up), axis=-1)
    values = g(grid.reshape(-1, 2)).reshape(grid.shape[:2])
    contours = contour_generator(across, up, values, line_type="Separate", fill_type="OuterOffset")

    def between(low: float, high: float) -> list[NDArray]:
        polygons = zip(*contours.filled(low, high), strict=True)
        return [ring for corners, starts in polygons for ring in np.split(corners, starts[1:-1])]

    def levels(*heights: float) -> list[NDArray]:
        return [np.asarray(line) for height in heights for line in contours.lines(height)]

    return [
        Area(between(-np.inf, 0), "negative-area"),
        Area(between(0, np.inf), "positive-area"),
        Area(between(-1, 1), "band"),
        Lines(levels(-1, 1), "margin"),
        Lines(levels(0), "boundary"),
    ]


FLOOR = Window((-1.3, 1.3), (-1.3, 1.3))
TILT = np.radians(8)  # how far above the floor the eye is
THIRD_FEATURES = {"u² + v²": lambda X: (X**2).sum(axis=1), "uv": lambda X: X.prod(axis=1)}


def _centred(points: data.Labelled) -> Changes:
    return placed(*points, ("u", "v")) | {"extent": FLOOR.corners[::2]}


LIFT_SETS = {"circles": lambda: _centred(data.circles()), "XOR": lambda: _centred(data.xor())}


def _sheet(w: NDArray, w0: float, heights: Limits) -> list[NDArray]:
    """The part of the plane g = 0 that lies above or below the floor, within these heights."""
    if abs(w[2]) <= 1e-9 * np.abs(w).max():  # an upright plane is no graph over the floor
        lines = geometry.level_lines(FLOOR, w[:2], w0, 0)
        return [np.column_stack([ends[[0, 1, 1, 0]], np.repeat(heights, 2)]) for ends in lines]
    slope, offset = -w[:2] / w[2], -w0 / w[2]
    shadows = geometry.strip(FLOOR, slope, offset, *heights)
    return [np.column_stack([shadow, shadow @ slope + offset]) for shadow in shadows]


def _room(state: State, Z: NDArray, s: Solution | None) -> Panel:
    """The lifted points and their plane, seen from a little above the floor."""
    # Leave room for the full lift and for every turn, so that neither slider moves the window.
    raised, reach = THIRD_FEATURES[state.third](state.X), np.hypot(*state.X.T).max()
    spare = 0.2 + reach * np.sin(TILT)
    heights = min(-1.2, raised.min() - spare), max(1.6, raised.max() + spare)
    width = max(2, 1.05 * reach)
    window = Window((-width, width), (heights[0], heights[1] + 0.2), HALF)
    cos, sin = geometry.unit(np.radians(state.turn))
    eye = np.array([[cos, -sin, 0], [sin * np.sin(TILT), cos * np.sin(TILT), np.cos(TILT)]]).T
    floor = FLOOR.corners[[0, 1, 2, 3, 0]] @ eye[:2]
    marks: list[Mark] = [
        Lines([floor], "guide"),
        Lines(geometry.segments(Z[:, :2] @ eye[:2], Z @ eye), "breakpoint"),
    ]
    if s and s.w.any():
        sheet = [np.vstack([corners, corners[0]]) @ eye for corners in _sheet(s.w, s.w0, heights)]
        marks += [Area(sheet, "band"), Lines(sheet, "boundary")]
    marks.append(parts.dots(Z @ eye, state.y, drags=""))
    return Panel(window, marks, "Lifted: the boundary is a plane", "", "third feature", {}, {})


@figure(
    Slider("lift", "lift", steps(0, 1, 0.02), 1),
    c_slider(10),
    Slider("turn", "turn", steps(-90, 90, 5), 25, text=lambda turn: f"{number(turn)}°"),
    data_menu("circles", LIFT_SETS),
    Choice("third", "Feature", list(THIRD_FEATURES), "u² + v²"),
    hint="Slide the lift down to 0 and back, turn the view, or drag a point on the floor.",
)
def lift(state: State) -> Scene:
    """Points that no line separates. In the second panel a third feature lifts them off the floor,
    and a plane passes between the classes. The first shows the curve that this plane makes.
    """

    def phi(X: NDArray) -> NDArray:
        return np.column_stack([X, state.lift * THIRD_FEATURES[state.third](X)])

    X, y, Z, window = state.X, state.y, phi(state.X), parts.view(state, HALF)
    result = state.solver.attempt(Z, y, state.C)
    readouts = parts.read(
        result,
        {
            "errors": lambda s: f"{parts.errors(Z, y, s)} of {len(y)}",
            "margin": lambda s: s.margin,
            "w₀": lambda s: s.w0,
            "w": lambda s: vector(s.w.round(9)),
        },
    )
    marks: list[Mark] = [parts.dots(X, y)]
    if s := result.solution:
        if s.w.any():
            curves = state.solver.recall(  # turning the view leaves them as they are
                ("curves", s, state.lift, state.third, window),
                lambda: curved_separator(window, lambda grid: s.decision_function(phi(grid))),
            )
            marks = [*curves, *marks, *parts.rings(X, s)]
    else:
        result = Attempt(note="No plane separates the lifted points. Lower C.")
    panels = [
        parts.plane(state, window, marks, "On the floor: the boundary is a curve"),
        _room(state, Z, s),
    ]
    key = parts.class_legend(state, "boundary", "margin", **parts.ROLES)
    return parts.scene(State(**vars(state) | {"X": Z}), result, panels, key, readouts)


KERNELS: dict[str, Callable[..., NDArray]] = {
    "RBF": rbf,
    "polynomial, degree 2": partial(polynomial, degree=2),
    "polynomial, degree 3": partial(polynomial, degree=3),
}
MOONS, FRESH = data.worked_moons(), data.moons(1000, seed=1)


def _attempt(state: State) -> Attempt:
    kernel = partial(KERNELS[state.kernel], gamma=state.gamma)
    try:
        s = solve_kernel(state.X, state.y, state.C, kernel)
    except NotSeparableError:
        note = "This kernel does not separate the classes by more than rounding error. Lower C."
    except PrecisionError:
        note = "At so large a C, rounding in the kernel's values hides the optimum. Lower C."
    else:
        return Attempt(s, "" if s.w.any() else NO_DIRECTION)
    return Attempt(note=note)


def _accuracy(s: Solution, X: NDArray, y: NDArray) -> str:
    return f"{np.mean(s.predict(X) == y):.0%}"


def _profile(state: State) -> Panel:
    """The kernel as a graph of the one number on which it depends."""
    if state.kernel == "RBF":
        window, z, name = Window((0, 3), (-0.05, 1.05), NARROW), 0, "distance ‖x − z‖"
    else:
        window, z, name = Window((-3, 3), (-4, 12), NARROW), 1, "inner product xᵀz"
    x = np.linspace(*window.xlim, 150)
    k = KERNELS[state.kernel](x[:, None], np.array([[z]]), gamma=state.gamma)[:, 0]
    curve = Lines(geometry.graph(x, np.clip(k, -100, 100)), "measure")
    return Panel(window, [curve], "The kernel k(x, z)", name)


@figure(
    c_slider(10),
    Slider("gamma", "γ", decades(-2, 2), 1),
    Choice("kernel", "Kernel", list(KERNELS), "RBF"),
    hint="Slide C or γ, change the kernel, or drag a point.",
    **placed(MOONS.X_train, MOONS.y_train, class_names=("class −1", "class +1")),
)
def kernel_moons(state: State) -> Scene:
    """Fifty points of the moons. With a kernel, the boundary and its band wind between the two
    classes. Beside them is a graph of the kernel.
    """
    problem = state.X.tobytes(), state.y.tobytes(), state.C, state.gamma, state.kernel
    result, panels, readouts = state.solver.recall(problem, lambda: _kernel_picture(state))
    key = parts.class_legend(state, "boundary", "margin", **parts.ROLES)
    return parts.scene(state, result, panels, key, readouts)


def _kernel_picture(state: State) -> tuple[Attempt, list[Panel], dict[str, str]]:
    X, y = state.X, state.y
    window, result = Window.equal([(-1.5, -1.15), (2.5, 1.6)], BROAD), _attempt(state)
    readouts = {"γ": number(state.gamma)} | parts.read(
        result,
        {
            "support vectors": lambda s: f"{len(s.support)} of {len(y)}",
            "training accuracy": lambda s: _accuracy(s, X, y),
            "test accuracy": lambda s: _accuracy(s, *FRESH),
        },
    )
    marks: list[Mark] = [parts.dots(X, y)]
    if (s := result.solution) and s.w.any():
        marks = [*curved_separator(window, s.decision_function), *marks, *parts.rings(X, s)]
    return result, [parts.plane(state, window, marks), _profile(state)], readouts
