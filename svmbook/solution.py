"""What every solver returns."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmbook.certificate import Certificate
from svmbook.solver.checks import read_points


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """The optimal hyperplane, its multipliers and their proof, in the caller's order and units."""

    w: np.ndarray
    w0: float  # the midpoint of w0_interval
    w0_interval: tuple[float, float]  # every optimal w₀; the ends are equal when it is unique
    alpha: np.ndarray
    xi: np.ndarray
    C: float
    ceiling: np.ndarray  # each point's own C: C times its weight and that of its class
    classes: np.ndarray  # the caller's labels for −1 and +1
    objective: float  # J
    dual_objective: float  # Q
    kkt: Certificate
    method: str  # what found this answer; it starts with "cvxpy" only if cvxpy did
    columns: Sequence[Any] = field(default=(), kw_only=True)  # if X was a data frame
    names: Sequence[str] = field(default=(), kw_only=True)  # shown in place of `classes`

    def __post_init__(self) -> None:
        for array in (self.w, self.alpha, self.xi, self.ceiling, self.classes):
            array.setflags(write=False)

    @property
    def margin(self) -> float:
        """1/‖w‖, which is infinite when w = 0."""
        return 1 / math.hypot(*self.w[self.w != 0]) if self.w.any() else math.inf

    @property
    def support(self) -> np.ndarray:
        """Indices of the points with α > 0."""
        return (self.alpha > 0).nonzero()[0]

    @property
    def free(self) -> np.ndarray:
        """Indices of the points with 0 < α < C, which lie on the margin."""
        return ((self.alpha > 0) & (self.alpha < self.ceiling)).nonzero()[0]

    @property
    def bound(self) -> np.ndarray:
        """Indices of the points with α = C."""
        return ((self.alpha > 0) & (self.alpha == self.ceiling)).nonzero()[0]

    @property
    def roles(self) -> np.ndarray:
        """Each point's role, in words."""
        names = np.full(len(self.alpha), "α = 0", dtype=object)
        names[self.free], names[self.bound] = "free", "at bound"
        return names

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """g(x) = wᵀx + w₀ for each row of X."""
        return read_points(X, len(self.w), self.columns) @ self.w + self.w0

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The caller's label for each row of X: the later class where g(x) ≥ 0."""
        return self.classes[(self.decision_function(X) >= 0).astype(int)]

    def _summary(self) -> dict[str, str]:
        low, high = self.w0_interval
        negative, positive = self.classes.tolist()
        w = ", ".join(f"{value:.6g}" for value in self.w[:6])
        return {
            "classes": ", ".join(self.names) or f"{negative} (−1), {positive} (+1)",
            "C": "∞ (hard margin)" if math.isinf(self.C) else f"{self.C:.6g}",
            "w": f"({w})" if len(self.w) <= 6 else f"({w}, … {len(self.w)} in all)",
            "w₀": f"{self.w0:.6g}" + (f" (any from {low:.6g} to {high:.6g})" if low < high else ""),
            "margin": f"{self.margin:.6g}" if self.w.any() else "∞ (w = 0)",
            "support vectors": f"{len(self.support)} of {len(self.alpha)} "
            f"({len(self.free)} free, {len(self.bound)} at C)",
            "objective J": f"{self.objective:.6g}",
            "dual objective Q": f"{self.dual_objective:.6g}",
        }

    def _proof(self) -> dict[str, str]:
        return {name.replace("_", " "): text for name, text in self.kkt.rounded().items()}

    def __repr__(self) -> str:
        rows = self._summary() | self._proof()
        return "\n".join(["Solution", *(f"  {name:<25}{text}" for name, text in rows.items())])

    def _repr_html_(self) -> str:
        tables = [_table("Solution", self._summary()), _table("Certificate", self._proof())]
        style = "display:flex;flex-wrap:wrap;gap:0 2em;align-items:flex-start"
        return f'<div style="{style}">{"".join(tables)}</div>'


def _table(title: str, rows: dict[str, str]) -> str:
    left = 'style="text-align:left"'
    body = "".join(
        f"<tr><td {left}>{name}</td><td {left}>{_plain(text)}</td></tr>"
        for name, text in rows.items()
    )
    head = f'<thead><tr><th colspan="2" {left}>{title}</th></tr></thead>'
    return f'<table style="margin:0">{head}<tbody>{body}</tbody></table>'


def _plain(text: str) -> str:
    """Text that neither the browser nor MathJax will interpret; a span breaks up $x$ and \\(x."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", escape(text))
