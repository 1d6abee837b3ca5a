"""A figure on the page: its ipywidgets controls above its canvas."""

from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import uuid4

import ipywidgets as widgets
import traitlets
from IPython import get_ipython

from svmbook.figures.kit.as_code import as_code
from svmbook.figures.kit.controls import Choice, Slider
from svmbook.figures.kit.figure import Figure
from svmbook.live.session import Session
from svmbook.plotting import picture
from svmbook.widgets.canvas import Canvas

CHALLENGE = "bench"  # what the chapters call a challenge's figure, and pass to its check


class PromptSlider(widgets.SelectionSlider):
    """ipywidgets echoes each step to every open page. This slider lets the frame go first."""

    index = traitlets.Int().tag(sync=True, echo_update=False)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        super().set_state(sync_data)
        if self.comm:
            echo = {"method": "echo_update", "state": {"index": self.index}, "buffer_paths": []}
            self.comm.send(echo)


class View(widgets.VBox):
    def __init__(self, figure: Figure) -> None:
        self.figure, session = figure, Session(figure)
        self._following = False
        self._placed: dict[str, tuple[int, list]] = {}  # each control's last stop, and its stops
        self.inputs = {name: self._input(choice) for name, choice in figure.choices.items()}
        setup = session.setup()
        tools = setup["tools"]
        toolbar = [widgets.ToggleButtons(options=tools)] if tools else []
        own_id = uuid4().hex
        ids = {
            "viewId": own_id,
            "inputIds": {name: control.model_id for name, control in self.inputs.items()},
            "toolId": toolbar[0].model_id if tools else None,
        }
        self.canvas = Canvas(session, setup | ids)
        edits = {label: {"action": "press", "label": label} for label in session.buttons}
        edits |= {"Undo": {"action": "undo"}, "Reset": {"action": "reset"}}
        exports: dict[str, Callable[[], None]] = {
            "Save PNG": partial(self._save, "png"),
            "Save SVG": partial(self._save, "svg"),
            "Copy code": self._copy,
        }
        self.buttons = {
            label: _button(label, partial(self.canvas.carry_out, edit))
            for label, edit in edits.items()
        } | {
            label: _button(label, partial(self.canvas.answer, export)).add_class("svm-export")
            for label, export in exports.items()
        }
        self.buttons["Present"] = widgets.Button(description="Present").add_class("svm-present")
        rows = [list(self.inputs.values()), [*toolbar, *self.buttons.values()]]
        boxes = [widgets.HBox(row).add_class("svm-row") for row in rows if row]
        super().__init__([*boxes, self.canvas], model_id=own_id)
        self.add_class("svm-box")
        # Controls move after their frame is sent, or the page would paint old data at the new stop.
        # That includes moving back, when a change is refused.
        self.canvas.observe(self._move_controls, "frame")
        figure.watchers.append(self.canvas.refresh)

    def close(self) -> None:
        """Free this view in the kernel and in the page. The figure itself stays usable."""
        if self.canvas.refresh in self.figure.watchers:
            self.figure.watchers.remove(self.canvas.refresh)
            close_parts(self)
        super().close()

    def _input(self, choice: Choice) -> widgets.Widget:
        kind = PromptSlider if isinstance(choice, Slider) else widgets.Dropdown
        options, stop = self._options(choice.name), self.figure.stop(choice.name)
        control = kind(options=options, index=stop, description=choice.label)
        control.observe(partial(self._chosen, choice), "index")
        return control

    def _options(self, name: str) -> tuple[tuple[str, Any], ...]:
        """ipywidgets tells stops apart by their text, so an extra one ends in an unseen mark."""
        usual = self.figure.choices[name].options
        pairs = zip(self.figure.labels(name), self.figure.options[name], strict=True)
        return tuple((text if value in usual else f"{text}\u2060", value) for text, value in pairs)

    def _chosen(self, choice: Choice, change: Any) -> None:
        with self.figure.lock:
            if not self._following:
                self._placed.pop(choice.name, None)
                self.canvas.carry_out({"action": "choose", "name": choice.name, "stop": change.new})

    def _save(self, kind: str) -> None:
        filename = f"{self.figure.name}.{kind}"
        self.canvas.send({"filename": filename}, [picture(self.figure.scene, kind)])

    def _copy(self) -> None:
        """A challenge keeps its name, so that its check finds it if the code replaces its cell."""
        is_challenge = getattr(get_ipython(), "user_ns", {}).get(CHALLENGE) is self.figure
        self.canvas.send({"code": as_code(self.figure, CHALLENGE if is_challenge else "")})

    def _move_controls(self, _: Any) -> None:
        self._following = True
        for name, control in self.inputs.items():
            options, index = self.figure.options[name], self.figure.stop(name)
            if self._placed.get(name) == (index, options):
                continue  # on another thread, the reader may be moving it right now
            self._placed[name] = index, options
            if [value for _, value in control.options] != options:
                # The page must have the new stops before it is sent to one, or it stops short.
                with control.hold_sync():
                    before = control.index  # new options alone would jump to the first stop
                    control.options = self._options(name)
                    control.index = before
            if control.index != index:
                control.index = index
                control.send_state("index")  # even if it is what the page last sent
        self._following = False


def _button(label: str, action: Callable[[], None]) -> widgets.Button:
    button = widgets.Button(description=label)
    button.on_click(lambda _: action())
    return button


def close_parts(widget: widgets.Widget) -> None:
    """Close all that a widget is made of, which ipywidgets would otherwise keep for ever."""
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*getattr(widget, "children", ()), *filter(None, parts)]:
        close_parts(part)
        part.close()
