"""Chapter 2: the saddle point, the dual and its geometry."""

from functools import cache

import numpy as np
from contourpy import contour_generator
from numpy.typing import ArrayLike, NDArray

from svmbook.drawing import geometry
from svmbook.drawing.looks import legend
from svmbook.drawing.marks import Lines, Mark, Panel, Points, Scene, Text
from svmbook.drawing.numerals import number, vector
from svmbook.drawing.windows import HALF, WIDE, Window
from svmbook.figures.kit import parts
from svmbook.figures.kit.controls import Slider, State, c_slider, steps
from svmbook.figures.kit.datasets import DATA_SETS, data_menu
from svmbook.figures.kit.figure import figure
from svmbook.figures.kit.tips import point_tips

W, ALPHA = np.linspace(0, 1.2, 49), np.linspace(0, 0.6, 49)


def _L(w: ArrayLike, alpha: ArrayLike) -> NDArray:
    """The Lagrangian of: minimise ½w² subject to 2w ≥ 1."""
    w = np.asarray(w)
    return w**2 / 2 - alpha * (2 * w - 1)


@cache
def _contours() -> list:
    generator = contour_generator(W, ALPHA, _L(W, ALPHA[:, None]))
    return [line for level in np.arange(-0.075, 0.7, 0.05) for line in generator.lines(level)]


@figure(
    Slider("w", "w", steps(0, 1.2, 0.025), 0.5),
    Slider("alpha", "α", steps(0, 0.6, 0.01), 0.25),
    hint="Slide w or α away from the saddle point, and watch the two slices.",
)
def saddle(state: State) -> Scene:
    """Level curves of L(w, α) = ½w² − α(2w − 1), and two slices through the chosen point. At the
    saddle point the slice along w is at its lowest and the slice along α is level.
    """
    w, alpha = state.w, state.alpha
    L, heights = float(_L(w, alpha)), (-0.2, 0.75)
    surface = Window((-0.05, 1.25), (-0.025, 0.625), (340, 330))
    top_view: list[Mark] = [
        Lines(_contours(), "guide"),
        Lines(geometry.level(surface, alpha), "measure"),
        Lines(geometry.upright(surface, w), "ceiling"),
        Points((w, alpha), "spot"),
    ]
    along_w: list[Mark] = [
        Lines(geometry.graph(W, _L(W, alpha)), "measure"),
        Points((w, L), "spot"),
    ]
    along_alpha: list[Mark] = [
        Lines(geometry.graph(ALPHA, _L(w, ALPHA)), "ceiling"),
        Points((alpha, L), "spot"),
    ]
    slope_w, slope_alpha = round(w - 2 * alpha, 9), round(1 - 2 * w, 9)
    if slope_alpha > 0:
        note = "This w breaks the constraint, so raising α raises L without limit."
    elif slope_alpha < 0:
        note = "This w has room to spare, so the largest L for it is at α = 0."
    elif slope_w:
        note = "No α can raise L here, but at this price another w would lower it."
    else:
        note = "The saddle point: no other w lowers L, and no other α raises it."
    return Scene(
        [
            Panel(surface, top_view, "Level curves of L", "w", "α"),
            Panel(Window(surface.xlim, heights, (260, 330)), along_w, "α held", "w", "L"),
            Panel(Window(surface.ylim, heights, (260, 330)), along_alpha, "w held", "α", "L"),
        ],
        legend(measure="slice along w", ceiling="slice along α", spot="your (w, α)"),
        {
            "L(w, α)": number(round(L, 9)),
            "slope along w": number(slope_w),
            "slope along α": number(slope_alpha),
            "Q(α), the least L": number(round(float(_L(2 * alpha, alpha)), 9)),
        },
        note=note,
    )


@figure(
    Slider("alpha0", "α₀", steps(0, 0.4, 0.01), 0.05),
    Slider("alpha1", "α₁", steps(0, 0.15, 0.01), 0.05),
    hint="Slide α₀ and α₁. The third multiplier follows, so that Σ αy = 0.",
    **DATA_SETS["three points"](),
)
def close_the_gap(state: State) -> Scene:
    """Three points with multipliers set by hand. Their dual objective Q lies on a curve that
    never rises above the least value of the primal objective, and can just touch it.
    """
    X, y, window = state.X, state.y, Window.equal([[0.4, 0.4], [4.6, 3.7]], HALF)
    best = state.solver.attempt(X, y).solution
    assert best is not None

    def multipliers(alpha0: ArrayLike) -> NDArray:
        return np.column_stack(np.broadcast_arrays(alpha0, state.alpha1, alpha0 + state.alpha1))

    def Q(alphas: NDArray) -> NDArray:
        return alphas.sum(axis=-1) - (((alphas * y) @ X) ** 2).sum(axis=-1) / 2

    (alpha,), across = multipliers(state.alpha0), np.linspace(0, 0.4, 41)
    w, value = (alpha * y) @ X, float(Q(alpha))
    gap = round(best.objective - value, 9)
    middle = X[best.support].mean(axis=0)  # on the best line
    points: list[Mark] = [
        Lines(geometry.level_lines(window, best.w, best.w0, 0), "boundary"),
        Lines(geometry.arrows(window, middle, middle + w), "measure"),
        parts.dots(X, y, 0.8 + 2.4 * np.sqrt(alpha), drags=""),
        Text(X, ["x₀", "x₁", "x₂"], distance=14),
    ]
    gauge = Window((-0.01, 0.41), (-0.32, 0.32), HALF)
    curves: list[Mark] = [
        Lines(geometry.level(gauge, best.objective), "ceiling"),
        Lines(geometry.graph(across, Q(multipliers(across))), "curve"),
        Lines(geometry.segments((alpha[0], value), (alpha[0], best.objective)), "rival"),
        Points((alpha[0], value), "spot"),
    ]
    return Scene(
        [parts.plane(state, window, points), Panel(gauge, curves, "Q for this α₁", "α₀", "Q")],
        parts.class_legend(
            state, boundary="best line", measure="w = Σ αyx", ceiling="least ½‖w‖²", rival="gap"
        ),
        {"α": vector(alpha), "w": vector(w), "Q(α)": number(value), "gap": number(gap)},
        note="Raise Q until it meets the dashed line." if gap else "No gap: this α is optimal.",
        tips=point_tips(X, y) | {"α": [number(a) for a in alpha]},
        solution=parts.named(state, best),
    )


@figure(c_slider(np.inf), data_menu("separable"), hint=parts.SLIDE_AND_DRAG, editable=True)
def multipliers(state: State) -> Scene:
    """The optimal line, with each point drawn larger the larger its multiplier α, beside a bar
    for each α. A finite C is a ceiling on the bars.
    """
    y, window, result = state.y, parts.view(state), state.solver.attempt(state.X, state.y, state.C)
    s = result.solution
    scale = 0.8 + 1.4 * np.sqrt(s.alpha / s.alpha.sum()) if s else 1.0
    readouts = parts.read(
        result,
        {
            "Σ α, class −1": lambda s: s.alpha[y < 0].sum(),
            "Σ α, class +1": lambda s: s.alpha[y > 0].sum(),
            "primal J": lambda s: s.objective,
            "dual Q": lambda s: s.dual_objective,
        },
    )
    panels = [
        parts.plane(state, window, parts.solved(state, window, result, scale=scale)),
        parts.alpha_bars(y, s, state.C),
    ]
    key = parts.class_legend(state, "boundary", "margin", "ceiling", **parts.ROLES)
    return parts.scene(state, result, panels, key, readouts, parts.preview(result))


@figure(data_menu("separable"), hint="Drag a point, or pick a tool and click.", editable=True)
def nearest_hulls(state: State) -> Scene:
    """The convex hulls of the two classes and the shortest segment between them. The optimal
    line cuts that segment in half, at a right angle.
    """
    X, y = state.X, state.y
    window, result = parts.view(state, WIDE), state.solver.attempt(X, y)
    under: list[Mark] = []
    if s := result.solution:
        ends = np.array([np.average(X[y == k], axis=0, weights=s.alpha[y == k]) for k in (-1, 1)])
        shortest = Lines(geometry.segments(*ends), "measure")
        under = [*parts.hulls(X, y), shortest, Points(ends, "spot", 0.7)]
    readouts = parts.read(
        result,
        {
            "distance of hulls": lambda _: np.linalg.norm(ends[1] - ends[0]),
            "2/‖w‖": lambda s: 2 * s.margin,
        },
    )
    panel = parts.plane(state, window, parts.solved(state, window, result, *under))
    key = parts.class_legend(state, "boundary", "margin", "support", measure="shortest segment")
    return parts.scene(state, result, [panel], key, readouts)
