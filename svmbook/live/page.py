"""Python's side of a web page: its figures and its checks. Each request names a method here."""

import json
import math
from functools import partial
from importlib import import_module
from typing import Any

import numpy.random  # noqa: F401  # it is slow to load, and would hold up a reader's first change

from svmbook.exercises import Verdict, check
from svmbook.exercises.kit.typed import check_typed
from svmbook.figures.kit.as_code import as_code
from svmbook.figures.kit.figure import Figure
from svmbook.figures.kit.saving import INFINITY
from svmbook.live import keeping, links
from svmbook.live.session import Message, Session, encode

FROM_A_LINK = "Opened from a link. Undo goes back to the figure as it was here."
LINK_DAMAGED = "That link is damaged or cut short, so the figure is as it was."
LINK_FOREIGN = "That link is for another version of the book, so the figure is as it was."


class PageFigure:
    """A figure that knows when the browser's copy of it is out of date."""

    def __init__(self, module: str, name: str, settings: dict[str, Any], narrow: bool) -> None:
        values = {n: math.inf if value == INFINITY else value for n, value in settings.items()}
        self.figure: Figure = getattr(import_module(module), name)(**values, narrow=narrow)
        self.session = Session(self.figure)
        self.opening = keeping.fingerprint(name, json.dumps(settings, sort_keys=True))
        self.stored = self.figure.state

    def with_controls(self, frame: Message) -> Message:
        figure = self.figure
        frame["controls"] = {name: figure.stop(name) for name in figure.choices}
        frame["labels"] = {  # only those of a slider that has gained a stop
            name: figure.labels(name)
            for name, choice in figure.choices.items()
            if len(figure.options[name]) > len(choice.options)
        }
        return frame

    def restore(self, stored: Any) -> str:
        """Go to a stored state, which is no change of the reader's."""
        notice = keeping.restore(self.figure, stored, self.opening)
        self.stored = self.figure.state
        return notice


class Page:
    def __init__(self) -> None:
        self.figures: dict[str, PageFigure] = {}

    def handle(self, request: str) -> str:
        method, arguments = json.loads(request)
        return encode(getattr(self, method)(**arguments))

    def open(self, key: str, recipe: dict[str, Any], narrow: bool, stored: Any) -> Message:
        shown = self.figures[key] = PageFigure(**recipe, narrow=narrow)
        notice = shown.restore(stored)
        if notice != keeping.RESTORED:
            return {"notice": notice}
        return {"notice": notice, "restored": shown.with_controls(shown.session.frame())}

    def edit(self, key: str, token: float, edits: list[Message]) -> Message:
        shown = self.figures[key]
        frame = shown.session.answer(partial(shown.session.carry_out, edits), token)
        state = shown.figure.state
        asked_to_reset = any(edit["action"] == "reset" for edit in edits)
        if asked_to_reset or (state is not shown.stored and not state.dragging):
            frame["entry"], shown.stored = keeping.entry(shown.figure, shown.opening), state
        return shown.with_controls(frame)

    def ahead(self, key: str, **request: Any) -> Message:
        return self.figures[key].session.ahead(request)

    def code(self, key: str) -> Message:
        return {"text": as_code(self.figures[key].figure)}

    def link(self, key: str) -> Message:
        shown = self.figures[key]
        entry = {"version": keeping.VERSION, "opening": shown.opening}
        return {"text": links.pack(entry | {"state": shown.figure.saved()})}

    def follow(self, key: str, link: str) -> Message:
        shown = self.figures[key]
        outcome = shown.restore(links.unpack(link))
        if outcome != keeping.RESTORED:
            return {"notice": LINK_DAMAGED if outcome == keeping.DAMAGED else LINK_FOREIGN}
        return {"notice": FROM_A_LINK, "restored": shown.with_controls(shown.session.frame())}

    def check_fields(self, exercise: str, fields: dict[str, str]) -> Message:
        return _told(check_typed(exercise, fields))

    def check_figure(self, exercise: str, key: str) -> Message:
        return _told(check(exercise, self.figures[key].figure))

    def check_code(self, exercise: str, code: str, names: list[str]) -> Message:
        from svmbook.live.editor import check_code

        verdict, printed = check_code(exercise, code, names)
        return _told(verdict) | {"printed": printed}


def _told(verdict: Verdict) -> Message:
    return {"right": verdict.right, "message": repr(Verdict(verdict.right, verdict.message))}
