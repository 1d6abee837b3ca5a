"""A guess at the roles, from which the active-set method has few steps left to take."""

from dataclasses import replace

import numpy as np

from svmbook.solver import shortcuts
from svmbook.solver.active_set import ActiveSet
from svmbook.solver.problem import Estimate, Problem
from svmbook.solver.progress import Tick
from svmbook.solver.screening import nearest_margin, screen, sharpen, smoothed


def guess(problem: Problem, tick: Tick) -> Estimate:
    """An estimate, from cold. A poor one costs only time."""

    def exact(easier: Problem, first: Estimate) -> Estimate:
        state = ActiveSet(easier, first)
        state.run(tick)
        return state.estimate

    if not problem.hard:
        return shortcuts.at_a_workable_c(problem, lambda raised: _soft(raised, tick))
    if _is_long(problem):
        return shortcuts.in_rounds(problem, lambda part: exact(part, _hard(part, tick)))
    return _hard(problem, tick)


def guess_from(problem: Problem, theta: np.ndarray, tick: Tick) -> Estimate:
    """An estimate for a finite C, from a hyperplane that is nearly right already."""
    slope = 100 * problem.ceiling
    newton = smoothed(problem.A, problem.ceiling, slope, problem.column_sizes, theta)
    sharpen(newton, few=len(theta), tick=tick, least_width=1e-5)
    return Estimate(newton.alpha, newton.theta)


def _is_long(problem: Problem) -> bool:
    """Whether it pays to set most of the points aside."""
    return len(problem.y) > max(1_000, 2 * shortcuts.handful(problem))


def _soft(problem: Problem, tick: Tick) -> Estimate:
    """Sharpen the hinge's corner until no more points are on it than a basis can hold."""
    A, ceiling, reach = problem.A, problem.ceiling, problem.column_sizes
    if not _is_long(problem):
        newton = screen(A, ceiling, reach, few=A.shape[1], tick=tick)
        return Estimate(newton.alpha, newton.theta)
    size = shortcuts.handful(problem)
    rough = screen(A, ceiling, reach, few=size * 3 // 4, tick=tick)
    alpha = rough.alpha
    if len(rough.sloping) > size:  # they are tied, and sharpening has gone as far as it can
        return Estimate(alpha, rough.theta)
    rows = nearest_margin(rough, 2 * size)
    alpha[rows] = 0
    near = replace(
        rough,
        A=A[rows],
        ceiling=ceiling[rows],
        slope=rough.slope[rows],
        u=rough.u[rows],
        target=-alpha @ A,
    )
    sharpen(near, few=A.shape[1], tick=tick)
    alpha[rows] = near.alpha
    return Estimate(alpha, near.theta)


def _hard(problem: Problem, tick: Tick) -> Estimate:
    """Charge for the square of each shortfall, ever more steeply, until the same points pay."""
    slope = np.full(len(problem.y), 10 / (problem.column_sizes[:-1] ** 2).sum())
    theta = Estimate.blank(problem).theta
    newton = smoothed(problem.A, problem.ceiling, slope, problem.column_sizes, theta)
    steepen, paying, length_before = 1.0, -1, 0.0
    for _ in range(300):
        changed = newton.step(steepen)
        tick()
        steepen = 1.0
        if changed:
            continue
        if newton.u.max() < 0.1 and len(newton.sloping) == paying:
            return Estimate(newton.alpha, newton.theta)
        length = float(np.linalg.norm(newton.theta[:-1]))
        if newton.u.max() >= 1 and length <= 1.001 * length_before:
            break  # w has stopped growing and still errs: the classes may well be inseparable
        steepen, paying, length_before = 20.0, len(newton.sloping), length
    return Estimate.blank(problem)
