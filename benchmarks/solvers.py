"""Time the solvers beside their rivals, and print a Markdown table.

Times are CPU time on one thread. The contestants take turns, and each one's median counts.
"""

import argparse
import math
import statistics
import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import cvxpy as cp
import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC, LinearSVC
from solver_problems import KINDS, categories, documents, points, read_table, read_text
from threadpoolctl import threadpool_limits

from svmbook import solve, solve_dual, solve_primal
from svmbook.estimator import ExactSVC
from svmbook.solver import progress

Row = tuple[str, str, str]  # the input, our time, and how it compares
ROUTES = [solve, solve_primal, solve_dual]
ENOUGH = 1.0  # seconds; a call that has had this long is not repeated


def race(calls: dict[str, Callable[[], Any]], turns: int = 3) -> dict[str, float]:
    """Each call's median time in seconds."""
    times: dict[str, list[float]] = {name: [] for name in calls}
    for _ in range(turns):
        for name, call in calls.items():
            if sum(times[name]) < ENOUGH:
                start = time.process_time()
                call()
                times[name].append(time.process_time() - start)
    return {name: statistics.median(seconds) for name, seconds in times.items()}


def show(seconds: float) -> str:
    return f"{seconds * 1e3:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def ratio(ours: float, theirs: float) -> str:
    return f"{theirs / ours:.3g}× faster" if theirs >= ours else f"{ours / theirs:.3g}× slower"


def size(X: Any) -> str:
    return f"{X.shape[0]:,} × {X.shape[1]:,}"


def one_off_cvxpy(X: np.ndarray, y: np.ndarray, C: float) -> None:
    w, w0, xi = cp.Variable(X.shape[1]), cp.Variable(), cp.Variable(len(y))
    objective = cp.Minimize(cp.sum_squares(w) / 2 + C * cp.sum(xi))
    cp.Problem(objective, [cp.multiply(y, X @ w + w0) >= 1 - xi, xi >= 0]).solve(cp.CLARABEL)


def rivals(C: float) -> dict[str, Any]:
    """Each with its default tolerance."""
    models = {
        "`SVC`": SVC(kernel="linear", C=C),
        "`LinearSVC`": LinearSVC(loss="hinge", C=C, random_state=0),
    }
    if find_spec("sklearnex"):  # it has wheels only for x86-64 Linux and Windows
        import sklearnex.svm

        models["intelex"] = sklearnex.svm.SVC(kernel="linear", C=C, n_jobs=1)
    return models


def against(name: str, X: Any, y: np.ndarray, C: float = 1.0, only: str = "") -> Row:
    """ExactSVC beside each rival, or beside only one."""
    ours, theirs = ExactSVC(C), {only: rivals(C)[only]} if only else rivals(C)
    times = race({key: partial(m.fit, X, y) for key, m in ({"ours": ours} | theirs).items()})
    verdicts = [f"{ratio(times['ours'], times[key])} than {key}" for key in theirs]
    if "`LinearSVC`" in theirs:
        w, w0 = theirs["`LinearSVC`"].coef_[0], theirs["`LinearSVC`"].intercept_[0]
        J = w @ w / 2 + C * np.maximum(1 - y * (X @ w + w0), 0).sum()
        excess = J / ours.solution_.objective - 1
        verdicts[list(theirs).index("`LinearSVC`")] += f" (its J is {excess:.0e} too high)"
    return f"{size(X)}, {name}, C = {C:g}", f"`ExactSVC` {show(times['ours'])}", "; ".join(verdicts)


def beside(name: str, times: dict[str, float], rival: str) -> Row:
    """The three routes beside one rival."""
    routes = [route.__name__ for route in ROUTES]
    ratios = ", ".join(ratio(times[route], times[rival]) for route in routes)
    return name, ", ".join(f"`{r}` {show(times[r])}" for r in routes), f"{ratios} than {rival}"


def every_route(*problem: Any) -> dict[str, Callable[[], Any]]:
    return {route.__name__: partial(route, *problem) for route in ROUTES}


def small(_: argparse.Namespace) -> Iterator[Row]:
    """From cold, at each of a slider's values of C."""
    for kind in KINDS:
        X, y = points(kind, 100, 2)
        runs = [
            race(every_route(X, y, C) | {"one-off cvxpy": partial(one_off_cvxpy, X, y, C)}, 1)
            for C in np.logspace(-3, 3, 61)
        ]
        times = {name: statistics.median(run[name] for run in runs) for name in runs[0]}
        yield beside(f"{size(X)}, {kind}", times, "one-off cvxpy")


def long(_: argparse.Namespace) -> Iterator[Row]:
    for N, rival in (20_000, "`SVC`"), (100_000, "`LinearSVC`"):
        for kind in KINDS:
            X, y = points(kind, N, 20)
            times = race(every_route(X, y, 1.0) | {rival: partial(rivals(1.0)[rival].fit, X, y)})
            yield beside(f"{size(X)}, {kind}", times, rival)


def million(_: argparse.Namespace) -> Iterator[Row]:
    X, y = points(KINDS[0], 1_000_000, 20)
    for route in ROUTES:
        # Tracing is slow, so it has a run of its own. That run also claims the memory from the
        # system, which would otherwise be charged to the first route alone.
        tracemalloc.start()
        route(X, y, 1.0)
        peak = tracemalloc.get_traced_memory()[1] + X.nbytes
        tracemalloc.stop()
        times = race({N: partial(route, X[:N], y[:N], 1.0) for N in (100_000, len(y))})
        tenth, whole = times.values()
        ours = f"`{route.__name__}` {show(whole)}, {peak / 1e9:.2f} GB of arrays"
        yield f"{size(X)}, {KINDS[0]}", ours, f"{whole / tenth:.1f}× its time on 100,000 rows"


def wide(_: argparse.Namespace) -> Iterator[Row]:
    yield against(KINDS[0], *points(KINDS[0], 200, 5_000), only="`SVC`")
    yield against(KINDS[0], *points(KINDS[0], 5_000, 1_000), only="`LinearSVC`")


def text(options: argparse.Namespace) -> Iterator[Row]:
    real = {path.name: read_text(path) for path in options.text}
    for name, problem in (real or {"made-up text": documents(5_000, 10_000, 20)}).items():
        for C in (1, 100):
            yield against(name, *problem, C)
    yield against("made-up text", *documents(20_000, 50_000, 100), only="`LinearSVC`")


def tables(options: argparse.Namespace) -> Iterator[Row]:
    real = {Path(path).name: read_table(path, int(label)) for path, label in options.table}
    made_up = {"one-hot, separable": categories(8_000, 0), "one-hot, noisy": categories(8_000, 0.5)}
    for name, problem in (real or made_up).items():
        for C in (0.01, 1):
            yield against(name, *problem, C)


def main() -> None:
    parts = {part.__name__: part for part in (small, long, million, wide, text, tables)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="part", help=f"{', '.join(parts)}; or all")
    add_file = partial(parser.add_argument, action="append", default=[])
    add_file("--text", type=Path, metavar="FILE", help="lines of a label, a tab and a document")
    add_file(
        "--table",
        nargs=2,
        metavar=("FILE", "LABEL"),
        help="a CSV file with a header, and the number of its label's column, counting from 0",
    )
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    progress.PATIENCE = math.inf
    warnings.simplefilter("ignore", ConvergenceWarning)  # the table says how far off it ends
    print("| Input | svmbook | Comparison |\n|---|---|---|")
    with threadpool_limits(1):
        for name in options.parts or parts:
            for row in parts[name](options):
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
