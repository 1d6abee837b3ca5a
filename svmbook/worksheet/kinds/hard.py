"""The hard margin from start to finish, with three support vectors."""

import math
from random import Random

from svmbook.pencil import steps
from svmbook.pencil.exact import Exact
from svmbook.pencil.linear import solution
from svmbook.pencil.notation import chain, number, points, signed, total, vector
from svmbook.worksheet import grid, marks
from svmbook.worksheet.grid import FREE, OUTSIDE
from svmbook.worksheet.kinds import common
from svmbook.worksheet.question import Answer, Part, Question


def attempt(rng: Random) -> Exact | None:
    """Two support vectors of one class, and one of the other."""
    support = [(1, FREE), (1, FREE), (-1, FREE)]
    layout = grid.lay_out(rng, [*support, (1, OUTSIDE), (-1, OUTSIDE), (-1, OUTSIDE)])
    if layout is None:
        return None
    X, y, w, _ = layout
    pair = solution(y[0] * (X[:2] - X[2]).T, w)
    if pair is None or pair.min() < pair.sum() / 5:  # A point that barely pushes is hard to spot.
        return None
    return grid.proved(rng, X, y, math.inf, [*pair, pair.sum(), 0, 0, 0])


def draw(rng: Random) -> Question:
    p = grid.first(attempt, rng)
    places = grid.clear_places(p.X)
    size = abs(p.g(places))
    z = rng.choice(list(places[(size > 0) & (size != 1) & (size < 2)]))
    gz = p.g(z)
    side, compared = ("inside", "<") if abs(gz) < 1 else ("outside", ">")
    pair = p.free[p.free != p.alpha.argmax()]

    parts = [
        Part(
            "Draw the widest empty band between the classes, and its centre line. Ring the three "
            "support vectors.",
            0,
            [f"{steps.roles(p)[0]} The band runs parallel to the line through {points(pair)}."],
        ),
        Part(
            "Write g(xᵢ) = yᵢ for each of the three. Subtract one equation from the others to "
            "find w = (w₁, w₂), then find w₀ and the margin 1/‖w‖.",
            90,
            [*steps.w_from_edges(p), *steps.bias(p), *steps.margin(p.w)],
        ),
        Part("Find every αᵢ from stationarity. Start with Σαᵢyᵢ = 0.", 90, steps.alpha_from_w(p)),
        Part(
            "Complete the table, check the other KKT conditions, and show that J = Q.",
            60,
            [*steps.kkt(p), *steps.objectives(p)],
        ),
        Part(
            f"Classify z = {vector(z)}. Is it inside the band?",
            25,
            [
                f"{chain('g(z)', total([*(p.w * z), p.w0]), number(gz))}, so z goes to "
                f"**class {signed(1 if gz > 0 else -1)}**. It is **{side} the band**, "
                f"as |g(z)| {compared} 1."
            ],
        ),
    ]
    signs = tuple(p.alpha * p.y), "That is αᵢyᵢ. A multiplier is never negative."
    return Question(
        X=p.X,
        y=p.y,
        statement="With g(x) = wᵀx + w₀, the hard margin minimises J = ½‖w‖² subject to "
        "yᵢg(xᵢ) ≥ 1 for every point. Exactly three of these points touch the widest band. "
        f"A new point is z = {vector(z)}.",
        table=steps.table(p.X, p.y),
        filled=steps.results(p),
        reminders=[
            "**The KKT conditions**",
            common.STATIONARITY,
            "yᵢg(xᵢ) ≥ 1 and αᵢ ≥ 0",
            "αᵢ[yᵢg(xᵢ) − 1] = 0",
            "**The dual objective**",
            common.DUAL,
        ],
        parts=parts,
        answers=[
            common.weights(p),
            common.bias(p),
            common.margin(p.w),
            Answer("alpha", "α", tuple(p.alpha), [signs]),
            common.objective(p),
            Answer("gz", "g(z)", gz, [(gz - p.w0, "That is wᵀz. Add the bias w₀.")]),
        ],
        solved=marks.optimum(p),
        legend=[marks.BAND, "◯ support vector"],
        fingerprint=(*p.w, p.w0),
    )
