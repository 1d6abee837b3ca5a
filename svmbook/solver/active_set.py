"""From a guess at the roles to the exact α, by an active-set method on the dual.

The *basis* is a set of affinely independent points that are held on the margin. With every other
α fixed, the KKT conditions are a small linear system. If its solution takes an α out of [0, C],
that point leaves the basis; if another point is on the wrong side for its α, that point enters.
Each step raises Q, and from a good estimate few steps are needed, usually none.
"""

import numpy as np

from svmbook.solver import sums
from svmbook.solver.basis import Basis, independent
from svmbook.solver.matrices import dense
from svmbook.solver.problem import Estimate, Problem
from svmbook.solver.progress import Tick
from svmbook.solver.separability import refuse_if_hulls_meet
from svmbook.solver.sums import EPS

CROWD = 200  # points


class ActiveSet:
    """A feasible α, and the steps that improve it."""

    def __init__(self, problem: Problem, estimate: Estimate) -> None:
        excess = problem.A @ estimate.theta - 1
        alpha = _balanced(problem, estimate.alpha, excess)
        free = problem.is_free(alpha).nonzero()[0]
        self.problem, self.alpha, self.theta = problem, alpha, estimate.theta
        self._hold(_first_members(problem, alpha, free) or [int(np.abs(excess).argmin())])
        # A crowd on the margin is a tie, and stepping through it point by point gains nothing.
        self.crowded = len(free) > len(self.members) + CROWD
        outside = alpha.copy()
        outside[self.members] = 0
        # Three rows that add up to Σαᵢyᵢ(xᵢ, 1) over the points outside the basis.
        self.others = sums.combine_in_parts(outside, problem.A)

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.alpha, self.theta)

    def run(self, tick: Tick, most_steps: int | None = None) -> bool:
        """Step until no point is on the wrong side for its α, and say whether that was reached."""
        for _ in range(most_steps or 1_000 + 20 * min(len(self.alpha), 2_000)):
            self.settle()
            if not (worst := self.worst()):
                return True
            self.enter(*worst)
            tick()
        return False

    def settle(self) -> None:
        """Solve the basis's system, dropping each member whose α would leave [0, C].

        `worst` and `tied` then describe the line that this found.
        """
        while True:
            alpha, ceiling = self.alpha[self.members], self.problem.ceiling[self.members]
            self.theta, target = self._solve(self.others, 1.0, self.theta, alpha)
            if len(alpha) == 1 or ((target >= 0) & (target <= ceiling)).all():
                self.alpha[self.members] = np.minimum(np.maximum(target, 0), ceiling)
                self.excess, self.noise = self._excess()
                return
            step, blocker = self._room(target - alpha)
            self._move(step, target - alpha)
            self._leave(blocker, upwards=target[blocker] > alpha[blocker])
            self._hold(self.members)

    def _excess(self) -> tuple[np.ndarray, float]:
        """y·g(x) − 1 for every point, and the size of its rounding error."""
        problem, w = self.problem, self.theta[:-1]
        # Leaving w₀ out keeps the digits of a tiny w.
        from_anchor = self.theta.copy()
        from_anchor[-1] = -w @ self.basis.anchor
        excess = problem.A @ from_anchor + (problem.y * self.rows[0, -1] - 1)
        spread = problem.reach @ np.abs(w)
        noise = min(8 * EPS * (problem.magnitude @ np.abs(w)), 1e-13 * spread)
        noise += EPS**2 * self.alpha.sum() * (problem.reach @ problem.reach)
        return excess, noise + (1e-12 * (1 + spread) if self.crowded else 0)

    def worst(self) -> tuple[int, float] | None:
        """The point furthest on the wrong side for its α, with its excess; None at the optimum."""
        excess = self.excess
        wrong = np.where(excess < 0, self.alpha < self.problem.ceiling, self.alpha > 0)
        violation = np.abs(excess) * wrong
        violation[self.members] = 0
        i = int(violation.argmax())
        return (i, excess[i]) if violation[i] > self.noise else None

    def tied(self) -> np.ndarray:
        """The points on the margin, if there are more than the basis holds; otherwise none."""
        on_margin = np.abs(self.excess) <= 4 * self.noise
        tied = (on_margin | self.problem.is_free(self.alpha)).nonzero()[0]
        return tied if len(tied) > len(self.members) else tied[:0]

    def enter(self, i: int, excess: float) -> None:
        """Change α[i] until point i reaches the margin or a bound, with the basis held there."""
        problem, sign = self.problem, -np.sign(excess)
        self._count(i, -1.0)
        push = sign * dense(problem.A[i : i + 1])
        dtheta, dalpha = self._solve(push, 0.0, 0 * push[0], np.zeros(len(self.members)))
        dalpha[np.abs(dalpha) < 4 * EPS * np.abs(dalpha).max()] = 0
        curvature = dtheta[:-1] @ dtheta[:-1]
        to_margin = abs(excess) / curvature if curvature else np.inf
        to_bound = problem.ceiling[i] - self.alpha[i] if sign > 0 else self.alpha[i]
        to_blocker, blocker = self._room(dalpha)
        if problem.hard and sign > 0 and dalpha.min() > -1e-6 * dalpha.max():
            # If no α has to fall and w stays put, Q grows for ever.
            rows, weights = np.append(self.members, i), np.append(np.maximum(dalpha, 0), 1.0)
            refuse_if_hulls_meet(problem, rows, weights)
        step = min(to_margin, to_bound, to_blocker)
        self._move(step, dalpha)
        self.theta = self.theta + step * dtheta
        if step == to_bound:
            self.alpha[i] = problem.ceiling[i] if sign > 0 else 0.0
            self._count(i, 1.0)
            return
        self.alpha[i] += sign * step
        if step < to_margin:
            self._leave(blocker, upwards=dalpha[blocker] > 0)
        self._hold([*self.members, i])

    def _hold(self, members: list[int]) -> None:
        self.members, self.rows = members, dense(self.problem.A[members])
        self.basis = Basis(self.rows[:, :-1] * self.rows[:, -1:])

    def _solve(
        self, others: np.ndarray, level: float, theta: np.ndarray, alpha: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """θ and the members' α that put every member at y·g(x) = level.

        Correcting the guess (theta, alpha) by exact residuals recovers the digits that
        cancellation would lose.
        """
        k = len(alpha)
        # The terms of (Σαᵢyᵢxᵢ − w, Σαᵢyᵢ), with a row for −w, and those of y·g(x) − level.
        terms = np.concatenate([self.rows, np.zeros((1, len(theta))), others])
        columns = np.concatenate([self.rows.T, np.full((1, k), -level)])
        term_weights, column_weights = np.ones(len(terms)), np.ones(len(columns))
        for attempt in range(7):
            combine = sums.combine if attempt else np.matmul  # the first correction is rough anyway
            term_weights[:k], terms[k, :-1], column_weights[:-1] = alpha, -theta[:-1], theta
            dtheta, dalpha = self._correction(
                force=combine(term_weights, terms),
                excess=combine(column_weights, columns),
            )
            theta, alpha = theta + dtheta, alpha + dalpha
            if attempt and _is_slight(dalpha, alpha) and _is_slight(dtheta[:-1], theta[:-1]):
                break
        return theta, alpha

    def _correction(self, force: np.ndarray, excess: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The changes in θ and α that cancel `force`, (Σαᵢyᵢxᵢ − w, Σαᵢyᵢ), and each `excess`."""
        basis, y = self.basis, self.rows[:, -1]
        pull, dg = force[:-1] - force[-1] * basis.anchor, -y * excess
        w_along, alpha_y = basis.solve(dg, pull, surplus=force[-1])
        dw = w_along + basis.part_across(pull)
        return np.concatenate([dw, [dg[0] - dw @ basis.anchor]]), alpha_y * y

    def _room(self, direction: np.ndarray) -> tuple[float, int]:
        """How far the members' α can go this way, and which member then stops them."""
        alpha = self.alpha[self.members]
        distance = np.where(direction > 0, self.problem.ceiling[self.members] - alpha, alpha)
        steps = np.full(len(alpha), np.inf)
        np.divide(distance, np.abs(direction), out=steps, where=direction != 0)
        return steps.min(), int(steps.argmin())

    def _move(self, step: float, direction: np.ndarray) -> None:
        moved = self.alpha[self.members] + step * direction
        self.alpha[self.members] = moved.clip(0, self.problem.ceiling[self.members])

    def _leave(self, position: int, upwards: bool) -> None:
        i = self.members.pop(position)
        self.alpha[i] = self.problem.ceiling[i] if upwards else 0.0
        self._count(i, 1.0)

    def _count(self, i: int, sign: float) -> None:
        """Add point i to the sum over the points outside the basis, or take it away."""
        if self.alpha[i]:
            weights = np.array([1.0, 1.0, 1.0, sign * self.alpha[i]])
            rows = np.vstack([self.others, dense(self.problem.A[i : i + 1])])
            self.others = sums.combine_in_parts(weights, rows)


def _is_slight(change: np.ndarray, value: np.ndarray) -> bool:
    return change @ change <= 1e-18 * (value @ value)


def _balanced(problem: Problem, alpha: np.ndarray, excess: np.ndarray) -> np.ndarray:
    """α with Σαᵢyᵢ = 0 restored, by changing it at the points nearest the margin."""
    surplus = alpha @ problem.y
    if abs(surplus) <= 1e-14 * alpha.max():
        return alpha.copy()
    leeway = np.minimum(alpha, problem.ceiling - alpha)
    if leeway[freest := leeway.argmax()] > abs(surplus):  # the usual case: one point can do it
        alpha = alpha.copy()
        alpha[freest] -= surplus * problem.y[freest]
        return alpha
    room = np.where(problem.y * surplus > 0, alpha, problem.ceiling - alpha)
    room = np.minimum(room, abs(surplus))
    movable = np.flatnonzero(room)
    cost = np.where(problem.is_free(alpha), 0, np.abs(excess))
    order = movable[np.argsort(cost[movable], kind="stable")]
    change = np.zeros(len(alpha))
    change[order] = np.clip(abs(surplus) - (np.cumsum(room[order]) - room[order]), 0, room[order])
    return np.clip(alpha - np.sign(surplus) * problem.y * change, 0, problem.ceiling)


def _first_members(problem: Problem, alpha: np.ndarray, free: np.ndarray) -> list[int]:
    """Affinely independent free points, preferring those whose α has room to move."""
    if len(free) < 2:
        return free.tolist()
    room = np.minimum(alpha[free], problem.ceiling[free] - alpha[free])
    rows = dense(problem.A[free]) / problem.column_sizes
    return free[independent(rows * np.sqrt(room / room.max())[:, None])].tolist()
