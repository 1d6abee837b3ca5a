"""What a homework's test cells call. Students import this, so it holds no answers."""

import io
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import partial
from html import escape
from types import FrameType
from typing import Any

import numpy as np

from svmbook.exercises.kit.functions import expect_function
from svmbook.exercises.kit.judging import TRY_THE_HINT, Mistakes, expect, numbers
from svmbook.exercises.kit.verdict import Mistake, Unanswered, Verdict

# A student's function may not leave its work to these. The tests themselves use the exceptions.
SOLVERS = ("svmbook.", "sklearn.", "cvxpy.", "scipy.optimize.")
NOT_SOLVERS = ("svmbook.exercises.kit.", "svmbook.homework.", "svmbook.data.")


@dataclass(frozen=True, repr=False)
class Report:
    """As the value of a test cell, its text is the score for nbgrader, and its HTML is feedback."""

    score: int
    verdicts: list[Verdict]
    working: str = ""

    def __repr__(self) -> str:
        return str(self.score)

    def _repr_html_(self) -> str:
        page = "".join(verdict._repr_html_() for verdict in self.verdicts)
        if self.working:
            page += f'<p><b>The working</b></p><pre style="margin:0">{escape(self.working)}</pre>'
        return page


def check_form(problem: str, lengths: dict[str, int]) -> Report:
    """Say whether each answer has as many numbers as it should, and not whether it is right."""

    def test() -> None:
        for name, length in lengths.items():
            numbers(_answer(problem, name), name, (length,))

    verdict = _verdict(test)
    if not verdict:
        return Report(0, [verdict])
    ready = Verdict(None, "Every answer has the right form. Its value is marked after you hand in.")
    return Report(len(lengths), [ready])


def mark_answers(problem: str, working: str, **key: tuple[str, Any, Mistakes]) -> Report:
    """One mark for each answer. The key gives its label, its value and the usual mistakes."""
    parts = [
        (label, 1, partial(_expect_answer, problem, name, label, right, mistakes))
        for name, (label, right, mistakes) in key.items()
    ]
    return _report(parts, working)


def check_example(name: str, wanted: Any, marks: int, **arguments: Any) -> Report:
    """Try a function on the one case that the student can see."""
    case = dict(arguments)
    for key, value in arguments.items():
        if isinstance(value, list):
            case[key] = np.array(value, dtype=int if key == "y" else float)

    def test(function: Callable) -> None:
        expect_function(function, "the result", [case], lambda **_: (wanted, {}))

    verdict = _verdict(partial(_try_function, name, test))
    if not verdict:
        return Report(0, [verdict])
    return Report(marks, [Verdict(True, "That is one example. The marks depend on others.")])


def mark_function(name: str, *tests: tuple[str, int, Callable[[Callable], None]]) -> Report:
    """Each test has a label and marks, which it awards unless it raises a Mistake."""
    return _report(
        [(label, marks, partial(_try_function, name, test)) for label, marks, test in tests]
    )


def _report(parts: Sequence[tuple[str, int, Callable[[], None]]], working: str = "") -> Report:
    score, verdicts = 0, []
    for label, marks, test in parts:
        verdict = _verdict(test)
        earned = marks if verdict else 0
        score += earned
        message = f"{earned} of {marks} for {label}. {verdict.message}"
        verdicts.append(Verdict(verdict.right, message))
    return Report(score, verdicts, "" if all(verdicts) else working.strip("\n"))


def _verdict(test: Callable[[], None]) -> Verdict:
    try:
        test()
    except Unanswered as what:
        return Verdict(None, f"Unanswered: {what}.")
    except Mistake as mistake:
        return Verdict(False, str(mistake).removesuffix(TRY_THE_HINT))  # a homework has none
    return Verdict(True, "")


def _from_notebook(name: str) -> Any:
    """Looked up by name, since a cell that failed has defined nothing."""
    names = vars(sys.modules["__main__"])
    if name not in names:
        raise Unanswered(f"the cell that defines {name} must run without an error")
    return names[name]


def _answer(problem: str, name: str) -> Any:
    answers = _from_notebook(problem)
    if not isinstance(answers, dict):
        raise Mistake(f"{problem} must stay a dict, with an entry for {name}.")
    if answers.get(name, ...) is ...:
        raise Unanswered(f"{name} is still blank")
    return answers[name]


def _expect_answer(problem: str, name: str, label: str, right: Any, mistakes: Mistakes) -> None:
    value = numbers(_answer(problem, name), label, np.shape(right))
    if value.ndim and np.asarray(right).dtype.kind == "i":  # several points, in any order
        value = np.sort(value)
    expect(value, right, label, mistakes)


def _try_function(name: str, test: Callable[[Callable], None]) -> None:
    function = _from_notebook(name)
    # nbgrader gives 0 to a cell that prints a warning, and a print in a loop would bury the report.
    with redirect_stdout(_Discard()), redirect_stderr(_Discard()), _no_solvers():
        test(function)


class _Discard(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


@contextmanager
def _no_solvers() -> Iterator[None]:
    called: list[str] = []

    def watch(frame: FrameType, event: str, _: Any) -> None:
        if event == "call":
            module = f"{frame.f_globals.get('__name__')}."
            if not called and module.startswith(SOLVERS) and not module.startswith(NOT_SOLVERS):
                called.append(module.partition(".")[0])

    previous = sys.getprofile()
    sys.setprofile(watch)
    try:
        yield
    finally:
        sys.setprofile(previous)
    if called:
        raise Mistake(f"Your function calls {called[0]}. Write this one yourself, with NumPy.")
