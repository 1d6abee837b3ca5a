"""The book's own solver: guess each point's role, solve the linear system, and mend the guess.

With few columns, few points can be free, and roles are mended one at a time (solver/active_set.py).
With many columns they are mended many at once (solver/multipliers.py).

Dense data need only NumPy. The figures, the exercises' checks, ExactSVC and the kernels all use it.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from svmbook.certificate import audit
from svmbook.solution import Solution
from svmbook.solver import rounding
from svmbook.solver.active_set import ActiveSet
from svmbook.solver.checks import ClassWeight, read_problem
from svmbook.solver.errors import NotSeparableError, PrecisionError
from svmbook.solver.guess import guess, guess_from
from svmbook.solver.limits import MAX_NUMBERS
from svmbook.solver.matrices import is_sparse, spread, used_columns
from svmbook.solver.multipliers import converge
from svmbook.solver.near_roles import with_near_roles
from svmbook.solver.problem import Estimate, Problem
from svmbook.solver.progress import Tick, progress
from svmbook.solver.separability import refuse_if_hulls_meet
from svmbook.solver.tidy import tidy

ACTIVE_SET = "the active-set method"
MULTIPLIERS = "the method of multipliers"
SLIGHT_WORK = 1e7  # multiplications, to factorise the points on the margin


def solve(
    X: ArrayLike,
    y: ArrayLike,
    C: float = math.inf,
    *,
    class_weight: ClassWeight = None,
    sample_weight: ArrayLike | None = None,
) -> Solution:
    """The same solution as solve_primal and solve_dual, from the same arguments, without cvxpy.

    X may be a SciPy sparse matrix, which is not made dense.
    """
    return solve_problem(read_problem(X, y, C, class_weight, sample_weight))


def solve_problem(problem: Problem, remark: str = "") -> Solution:
    """The remark is added to the name of the method."""
    with progress() as tick:
        if is_sparse(problem.X):
            return _without_empty_columns(problem, remark, tick)
        N, p = problem.X.shape
        if p >= 10 and N <= 4 * p**2:  # then a good share of the points may be free
            return _many_at_once(problem, remark, tick)
        return _one_at_a_time(problem, guess(problem, tick), remark, tick)


def _one_at_a_time(problem: Problem, start: Estimate, remark: str, tick: Tick) -> Solution:
    state = ActiveSet(problem, start)
    state.run(tick)
    return certified(problem, state.estimate, state.tied(), ACTIVE_SET + remark)


def _many_at_once(problem: Problem, remark: str, tick: Tick) -> Solution:
    """The method of multipliers, with the active-set method behind it."""
    estimate, converged = converge(problem, tick)
    if not converged and not is_sparse(problem.X):
        return _one_at_a_time(problem, guess(problem, tick), remark, tick)
    on_margin = problem.is_free(estimate.alpha) | (np.abs(problem.A @ estimate.theta - 1) < 1e-9)
    k, p = int(on_margin.sum()), problem.X.shape[1]
    # The active-set method copies those k rows in full. If they are few, let it have the last word.
    if k * p * min(k, p) > SLIGHT_WORK:
        try:
            return certified(problem, estimate, np.empty(0, dtype=int), MULTIPLIERS + remark)
        except PrecisionError:
            if k * p > MAX_NUMBERS:
                raise
    return _one_at_a_time(problem, estimate, remark, tick)


def _without_empty_columns(problem: Problem, remark: str, tick: Tick) -> Solution:
    """A word that no document uses has no weight, and hashing leaves a million such columns."""
    used, X = used_columns(problem.X)
    try:
        solution = _many_at_once(replace(problem, X=X), remark, tick)
    except NotSeparableError as error:
        raise NotSeparableError(spread(error.point, used)) from None
    return replace(solution, w=spread(solution.w, used))


def solve_near(problem: Problem, previous: Solution) -> Solution:
    """Solve sooner, from the answer to much the same problem: before a drag, or at the last C."""
    with progress() as tick, suppress(PrecisionError):
        for estimate in _guesses(problem, previous, tick):
            if optimum := with_near_roles(problem, estimate.alpha):
                return _proved(problem, optimum.theta[:-1], optimum.alpha, ACTIVE_SET)
        state = ActiveSet(problem, estimate)
        if state.run(tick, most_steps=4):
            return certified(problem, state.estimate, state.tied(), ACTIVE_SET)
    return solve_problem(problem)


def _guesses(problem: Problem, previous: Solution, tick: Tick) -> Iterator[Estimate]:
    """One or two, the cheaper first."""
    theta = problem.theta(previous.w, previous.w0)
    if problem.hard and math.isinf(previous.C):
        yield Estimate(previous.alpha, theta)
    elif 0.5 <= problem.C / previous.C <= 2:
        yield Estimate(previous.alpha / previous.ceiling * problem.ceiling, theta)  # the same roles
        yield guess_from(problem, theta, tick)
    else:
        yield guess(problem, tick)


def certified(problem: Problem, estimate: Estimate, tied: np.ndarray, method: str) -> Solution:
    """The answer in the caller's units, or an error that says why it cannot be proved."""
    return _proved(problem, *tidy(problem, estimate, tied), method)


def _proved(problem: Problem, w: np.ndarray, alpha: np.ndarray, method: str) -> Solution:
    solution = _solution(problem, rounding.rounded(problem, w, alpha), alpha, method)
    if solution.kkt.gap > rounding.LARGEST_GAP and len(solution.free):
        solution = _solution(problem, rounding.best_rounded(problem, w, alpha), alpha, method)
    if solution.kkt.gap <= rounding.LARGEST_GAP:
        return solution
    if problem.hard:
        support = np.flatnonzero(alpha)
        refuse_if_hulls_meet(problem, support, alpha[support], tolerance=1e-13)
    cause = rounding.why_imprecise(problem, w)
    raise PrecisionError(f"No answer can be certified in floating point: {cause}.")


def _solution(problem: Problem, line: rounding.Rounded, alpha: np.ndarray, method: str) -> Solution:
    kkt, J, Q = audit(problem, line.w, alpha, line.excess)
    return Solution(
        w=line.w,
        w0=line.w0,
        w0_interval=line.w0_interval,
        alpha=spread(alpha + 0.0, problem.kept),
        xi=spread(line.xi, problem.kept),
        C=problem.C,
        ceiling=spread(problem.ceiling, problem.kept),
        classes=problem.classes,
        columns=problem.columns,
        objective=J,
        dual_objective=Q,
        kkt=kkt,
        method=method,
    )
