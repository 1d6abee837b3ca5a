"""How far any candidate (w, w₀, α) is from optimal: the KKT residuals and the duality gap."""

import math
from dataclasses import asdict, dataclass

import numpy as np
from numpy.typing import ArrayLike

from svmbook.solver import sums
from svmbook.solver.checks import ClassWeight, read_numbers, read_problem
from svmbook.solver.problem import Problem

NEGLIGIBLE = 1e-10  # below this, the digits are rounding and differ between machines


@dataclass(frozen=True, repr=False)
class Certificate:
    """Five numbers without units, each 0 at the optimum."""

    stationarity: float  # w = Σαᵢyᵢxᵢ and Σαᵢyᵢ = 0
    primal_feasibility: float  # yᵢg(xᵢ) ≥ 1 − ξᵢ
    dual_feasibility: float  # 0 ≤ αᵢ ≤ C
    complementary_slackness: float  # αᵢ[yᵢg(xᵢ) − 1 + ξᵢ] = 0 and (C − αᵢ)ξᵢ = 0
    gap: float  # (J − Q) / J

    def rounded(self) -> dict[str, str]:
        """Each number as text that reads the same on every machine."""
        return {
            name: f"< {NEGLIGIBLE:g}" if value < NEGLIGIBLE else f"{value:.2g}"
            for name, value in asdict(self).items()
        }

    def __repr__(self) -> str:
        return f"Certificate({', '.join(f'{k}: {v}' for k, v in self.rounded().items())})"


def certify(
    X: ArrayLike,
    y: ArrayLike,
    w: ArrayLike,
    w0: float,
    alpha: ArrayLike,
    C: float = math.inf,
    *,
    class_weight: ClassWeight = None,
    sample_weight: ArrayLike | None = None,
) -> Certificate:
    """Audit a candidate from anywhere; it need not even be feasible."""
    problem = read_problem(X, y, C, class_weight, sample_weight)
    kept = np.ones(len(problem.y), dtype=bool) if problem.kept is None else problem.kept
    w, alpha = read_numbers("w", w, problem.X.shape[1]), read_numbers("alpha", alpha, len(kept))
    excess = problem.excess(w, read_numbers("w0", w0, 1)[0])
    return audit(problem, w, alpha[kept], excess, stray=np.abs(alpha[~kept]).sum())[0]


def audit(
    problem: Problem, w: np.ndarray, alpha: np.ndarray, excess: np.ndarray, stray: float = 0.0
) -> tuple[Certificate, float, float]:
    """The certificate, J and Q, given excess = y·g(x) − 1 and any α on rows without weight."""
    shortfall = np.maximum(-excess, 0)
    xi = np.zeros_like(excess) if problem.hard else shortfall
    total = sums.combine(alpha, problem.A)  # Σαᵢyᵢxᵢ, followed by Σαᵢyᵢ
    allowed = np.minimum(np.maximum(alpha, 0), problem.ceiling)
    beyond = np.abs(alpha - allowed)
    Q = _lower_bound(problem, allowed, sums.combine(allowed, problem.A) if beyond.any() else total)
    J = upper = float(w @ w / 2 + (0 if problem.hard else problem.ceiling @ xi))
    if problem.hard:  # only a feasible w bounds the optimum, so stretch it until it is one
        nearest = 1 - float(shortfall.max())
        upper = J / nearest**2 if nearest > 0 else math.inf

    size, largest = np.abs(alpha).sum(), np.abs(alpha).max()
    # Q belongs to a repaired α. Charging for the repair keeps an infeasible α from looking good.
    lower = min(J, Q) - abs(total[-1]) - beyond.sum() - stray
    terms = max(_length(w), size * _length(problem.reach))
    certificate = Certificate(
        stationarity=max(_ratio(_length(w - total[:-1]), terms), _ratio(abs(total[-1]), size)),
        primal_feasibility=float((shortfall - xi).max()) + 0.0,
        dual_feasibility=_ratio(max(beyond.max(), stray), max(largest, stray)),
        complementary_slackness=max(
            _ratio(np.abs(alpha * (excess + xi)).max(), largest),
            float(np.abs((1 - alpha / problem.ceiling) * xi).max()),
        ),
        gap=_ratio(upper - lower, upper) if upper < math.inf else math.inf,
    )
    return certificate, J, Q


def _lower_bound(problem: Problem, alpha: np.ndarray, total: np.ndarray) -> float:
    """Q, once the heavier class is scaled down so that Σαᵢyᵢ = 0, as weak duality needs."""
    surplus = abs(total[-1])
    heavier = alpha * (problem.y * total[-1] > 0)
    if surplus:
        total = total - surplus / heavier.sum() * (heavier @ problem.A)
    return float(alpha.sum() - surplus - total[:-1] @ total[:-1] / 2)


def _length(vector: np.ndarray) -> float:
    return math.sqrt(vector @ vector)


def _ratio(part: float | np.floating, whole: float | np.floating) -> float:
    return (float(part / whole) if whole else math.inf) if part else 0.0
