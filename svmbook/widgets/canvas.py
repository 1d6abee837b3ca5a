"""The widget that shows a figure's frames, and passes the reader's edits to its Session."""

from collections.abc import Callable
from functools import partial
from typing import Any

import traitlets
from anywidget import AnyWidget

from svmbook.live.session import Message, Session, encode
from svmbook.widgets import assets

SCRIPTS = *assets.SHARED_SCRIPTS, "keys.js", "controls.js", "slides.js", "repairs.js", "canvas.js"


class Canvas(AnyWidget):
    _esm = assets.source("loader.js")
    _css = assets.style_sheet()
    script = traitlets.Unicode(assets.source(*SCRIPTS)).tag(sync=True)
    setup = traitlets.Dict().tag(sync=True)
    # These are state, not messages, so that they survive a reload.
    base = traitlets.Unicode().tag(sync=True)
    frame = traitlets.Unicode().tag(sync=True)

    def __init__(self, session: Session, setup: Message) -> None:
        self.session = session
        self._answering = False
        super().__init__(setup=setup, **_as_traits(session.frame()))
        self.on_msg(self._receive)

    def refresh(self) -> None:
        """Send the figure as it now is, unless `answer` is about to."""
        if not self._answering:
            self._show(self.session.frame())

    def answer(self, action: Callable[[], None], token: float | None = None) -> None:
        """Answer the reader's input with exactly one frame."""
        with self.session.figure.lock:
            self._answering = True
            try:
                frame = self.session.answer(action, token)
            finally:
                self._answering = False
            self._show(frame)

    def carry_out(self, *edits: Message, token: float | None = None) -> None:
        self.answer(partial(self.session.carry_out, list(edits)), token)

    def _show(self, frame: Message) -> None:
        for name, text in _as_traits(frame).items():
            setattr(self, name, text)

    def _receive(self, _: Any, message: Message, buffers: list) -> None:
        if "edits" in message:
            self.carry_out(*message["edits"], token=message["token"])
        else:
            with self.session.figure.lock:
                self.send({"ahead": encode(self.session.ahead(message))})


def _as_traits(frame: Message) -> dict[str, str]:
    base = {"base": encode(frame.pop("base"))} if "base" in frame else {}
    return base | {"frame": encode(frame)}
