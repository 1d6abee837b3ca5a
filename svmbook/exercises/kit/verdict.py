"""Finding an exercise's check, running it, and saying how it went."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from importlib import import_module
from importlib.util import find_spec
from typing import Any


class Mistake(Exception):
    """Raised by a check, with a sentence on what is wrong. Any further lines are shown as code."""

    def __init__(self, message: str) -> None:
        if message.startswith("the "):  # a name such as "the margin"; a symbol keeps its case
            message = "The " + message.removeprefix("the ")
        super().__init__(message)


class Unanswered(Exception):
    """Raised by a check that has nothing to judge yet, with what the reader should do."""

    prompt = "Then run this cell."


class Blank(Unanswered):
    """Raised, with the names of the answers, where `...` stands in their place."""

    prompt = "Replace the dots, then run this cell."

    def __init__(self, *names: str) -> None:
        super().__init__(f"give your answer for {', '.join(names)}")


@dataclass(frozen=True, repr=False)
class Verdict:
    """How an answer fared. It counts as true only if the answer is right."""

    right: bool | None  # None until there is an answer to judge
    message: str  # true in a notebook and on a web page alike
    prompt: str = ""  # what to do next in a notebook; a web page leaves it out

    def __bool__(self) -> bool:
        return self.right is True

    def __repr__(self) -> str:
        opening = {True: "✓ Right. ", False: "✗ Not yet. ", None: ""}[self.right]
        return f"{opening}{self.message} {self.prompt}".rstrip()

    def _repr_html_(self) -> str:
        colour = {True: "#009e73", False: "#cc79a7", None: "#999999"}[self.right]
        style = f"border-left:4px solid {colour};padding:2px 10px"
        sentence, _, code = escape(repr(self)).partition("\n")
        if code:
            code = f'<pre style="margin:6px 0;white-space:pre-wrap">{code}</pre>'
        return f'<div style="{style}">{sentence}{code}</div>'


def check(exercise: str, /, *answer: Any, **answers: Any) -> Verdict:
    """Judge an answer, as in `check("1.1", r=2.5)`."""
    judge = _judge_of(exercise)
    signature = inspect.signature(judge)
    try:
        given = signature.bind(*answer, **answers).arguments
    except TypeError:
        raise TypeError(f"Exercise {exercise} takes {', '.join(signature.parameters)}.") from None
    blank = [name for name, value in given.items() if value is ...]
    try:
        if blank:
            raise Blank(*blank)
        return Verdict(True, judge(**given))
    except Unanswered as what:
        return Verdict(None, f"Exercise {exercise} is waiting: {what}.", what.prompt)
    except Mistake as mistake:
        return Verdict(False, str(mistake))


def _judge_of(exercise: str) -> Callable[..., str]:
    chapter, _, number = str(exercise).partition(".")
    module, name = f"svmbook.exercises.chapter{chapter}", f"exercise_{number}"
    if not find_spec(module) or not hasattr(import_module(module), name):
        raise ValueError(f"There is no exercise {exercise}.")
    return getattr(import_module(module), name)
