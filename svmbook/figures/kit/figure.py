"""A figure's state and everything that can change it. Nothing here needs a browser."""

import inspect
import itertools
import threading
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmbook.drawing.frames import frame
from svmbook.drawing.marks import Scene
from svmbook.figures.kit import saving
from svmbook.figures.kit.controls import Changes, Choice, Control, Slider, State
from svmbook.figures.kit.datasets import MAX_POINTS, no_points, placed
from svmbook.figures.kit.solving import Solver

UNDO_STEPS = 200


@dataclass(frozen=True)
class Recipe:
    """A drawing function with its controls. Calling it makes a new, independent Figure."""

    draw: Callable[[State], Scene]
    controls: Sequence[Control] = ()
    hint: str = ""  # how to work the figure, in one short line
    editable: bool = False  # whether the reader may add, remove and relabel points
    start: Changes = field(default_factory=dict)  # state that no control sets

    def __call__(self, X: Any = None, y: Any = None, **settings: Any) -> "Figure":
        """Open the figure, on points of your own if given, with any control set by its name."""
        own = {name: value for name, value in (("X", X), ("y", y)) if value is not None}
        if len(own) == 1 and self.editable:
            raise ValueError("Give both the points X and their labels y.")
        return Figure(self, own | settings)


def figure(
    *controls: Control, hint: str, editable: bool = False, **start: Any
) -> Callable[[Callable[[State], Scene]], Recipe]:
    """Make a figure of a function from state to Scene. Its docstring describes the picture."""
    return lambda draw: Recipe(draw, controls, hint, editable, start)


class Figure:
    """One copy of a figure. `X`, `y`, `C` and `solution` are always what the picture shows."""

    def __init__(self, recipe: Recipe, settings: Changes) -> None:
        self.recipe, self.name = recipe, recipe.draw.__name__
        self.description = " ".join((inspect.getdoc(recipe.draw) or "").split())
        self.choices = {c.name: c for c in recipe.controls if isinstance(c, Choice)}
        self.options = {name: list(choice.options) for name, choice in self.choices.items()}
        self.edition = 0  # counts the changes that make frames for other slider stops stale
        self.watchers: list[Callable[[], None]] = []
        self.lock = threading.RLock()  # JupyterLab may call back on another thread
        self._history: deque[State] = deque(maxlen=UNDO_STEPS)
        self._gesture: Hashable = None
        self._new_keys = itertools.count()

        # `narrow` is set by a page on a phone, which has no room for a wide panel.
        self.state = State(solver=Solver(), dragging=False, held=None, narrow=False)
        self.state = self._after(recipe.start | {n: c.value for n, c in self.choices.items()})
        self._opening = self._after(self._checked(settings))
        self._adopt(self._opening)
        self.settings = {name: getattr(self.state, name) for name in settings}  # the caller's own
        if "X" in settings:
            self.choices.pop("data", None)  # the menu would only throw the reader's points away

    @property
    def X(self) -> NDArray:
        return self.state.X

    @property
    def y(self) -> NDArray:
        return self.state.y

    @property
    def C(self) -> float:
        return getattr(self.state, "C", np.inf)

    @property
    def solution(self) -> Any:
        """The Solution in the picture, or None while there is none."""
        return self.scene.solution

    @property
    def sliders(self) -> list[str]:
        """The sliders whose frames can be drawn ahead: they are quick, and change nothing else."""
        sliders = [c for c in self.choices.values() if isinstance(c, Slider)]
        return [slider.name for slider in sliders if slider.ahead and not slider.then]

    def stop(self, name: str) -> int:
        """Where a control stands among its options."""
        return self.options[name].index(getattr(self.state, name))

    def labels(self, name: str) -> list[str]:
        """A control's options as text."""
        return [self.choices[name].text(value) for value in self.options[name]]

    def set(self, gesture: Hashable = None, /, **changes: Any) -> None:
        """Change the state, as in `set(C=10)`. Changes in one gesture are undone together."""
        with self.lock:
            before, state = self.state, self._after(self._checked(changes))
            slid = all(n in self.sliders and v in self.options[n] for n, v in changes.items())
            self._adopt(state, stale=not slid)
            if gesture is None or gesture != self._gesture:
                self._history.append(before)
            self._gesture = gesture

    def preview(self, **changes: Any) -> Scene:
        """The scene that these changes would give. The figure stays as it is."""
        return self.recipe.draw(self._after(changes))

    def move(
        self,
        i: int,
        xy: ArrayLike,
        name: str = "X",
        gesture: Hashable = None,
        dragging: bool = False,
    ) -> None:
        """Move point i, or row i of the handles called `name`.

        `dragging` says that the point is still in the hand, so a costly chart may wait.
        """
        moved = np.array(getattr(self.state, name), dtype=float)
        moved[_row(i, moved)] = _place(xy, moved.shape[1])
        changes: Changes = {name: moved, "dragging": dragging}
        if name == "X":
            changes |= {"keys": self.state.keys, "held": i if dragging else None}
        self.set(gesture, **changes)

    def add(self, xy: ArrayLike, label: int) -> None:
        self._require_editable()
        if len(self.y) >= MAX_POINTS:
            raise ValueError(f"A figure holds at most {MAX_POINTS:,} points.")
        if label not in (-1, 1):
            raise ValueError(f"A new point's label must be -1 or 1, not {label!r}.")
        keys = np.append(self.state.keys, next(self._new_keys))
        X = np.vstack([self.X, _place(xy, self.X.shape[1])])
        self.set(X=X, y=np.append(self.y, label), keys=keys)

    def remove(self, i: int) -> None:
        self._require_editable()
        i = _row(i, self.y)
        self.set(**{n: np.delete(getattr(self.state, n), i, axis=0) for n in ("X", "y", "keys")})

    def relabel(self, i: int) -> None:
        self._require_editable()
        y = self.y.copy()
        y[_row(i, y)] *= -1
        self.set(y=y, keys=self.state.keys)

    def undo(self) -> None:
        with self.lock:
            if self._history:
                self._gesture = None
                self._adopt(self._history.pop())

    def reset(self) -> None:
        """Go back to the opening state. This too can be undone."""
        self._go_to(self._opening)

    def saved(self) -> dict[str, Any]:
        """The state as JSON data, for `restore`. It is empty while the figure is as it opened."""
        return saving.as_data(self.state, self._opening, self.choices, self._after)

    def restore(self, data: dict[str, Any]) -> None:
        """Go to a state that `saved` gave. Damaged data raises ValueError, and changes nothing."""
        try:
            state = saving.from_data(
                data, self._opening, self.choices, self._after, editable=self.recipe.editable
            )
            frame(self.recipe.draw(state))
        except Exception as error:  # it may be anything, since it comes from a file or a link
            raise ValueError(f"That is not a state of the figure {self.name}: {error}") from error
        self._go_to(state)

    def __repr__(self) -> str:
        return f"<figure: {self.name}>"

    def _go_to(self, state: State) -> None:
        with self.lock:
            self._history.append(self.state)
            self._gesture = None
            self._adopt(state)

    def _require_editable(self) -> None:
        if not self.recipe.editable:
            raise ValueError(f"The figure {self.name} does not take points of your own.")

    def _checked(self, changes: Changes) -> Changes:
        points: Changes = {}
        if changes.keys() & {"X", "y"} and "keys" not in changes:
            points = self._own_points(changes)
        present = vars(self.state) | points
        checked = {name: self._value(name, value, present) for name, value in changes.items()}
        return points | checked | {name: points[name] for name in ("X", "y") if points}

    def _own_points(self, changes: Changes) -> Changes:
        """The state for a reader's X, or y, or both."""
        self._require_editable()
        X = changes.get("X", self.X)
        if "extent" in changes and not np.size(X):
            X = no_points(changes["extent"])
        points = placed(X, changes.get("y", self.y))
        if "y" not in changes:
            del points["class_names"]
        if "X" not in changes:
            del points["axis_names"], points["extent"]
        return points

    def _value(self, name: str, value: Any, state: Changes) -> Any:
        """The value as the state will hold it, or an error that says why it cannot."""
        choice = self.choices.get(name)
        if name not in state or (name in self.options and not choice):
            known = ", ".join(self.choices) or "none"
            raise ValueError(f"This figure has no setting {name!r}. Its controls: {known}.")
        if choice:
            return choice.checked(value)
        present = state[name]
        if name == "axis_names":
            value = (value,) if isinstance(value, str) else tuple(value)
            if len(value) != len(present):
                raise ValueError(f"axis_names needs one name for each feature, not {value!r}.")
        if isinstance(present, np.ndarray) and name not in ("X", "y", "keys"):
            value = np.array(value)  # a copy, since the state's arrays are made read-only
            if value.ndim != present.ndim or value.shape[1:] != present.shape[1:]:
                raise ValueError(f"{name} must be shaped like {present.shape}, not {value.shape}.")
        return value

    def _after(self, changes: Changes, start: State | None = None) -> State:
        """The state that these changes, and all that follows from them, lead to."""
        before = vars(start or self.state)
        followed: Changes = {}
        for name, choice in self.choices.items():
            if name in changes and choice.then:
                followed |= choice.then(State(**before | followed | changes))
        changes = {"dragging": False, "held": None} | followed | changes
        if "X" in changes and "keys" not in changes:
            # A key names a point for good, so a late click never lands on its neighbour.
            changes["keys"] = np.fromiter(self._new_keys, int, len(changes["X"]))
        for value in changes.values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False  # the undo history shares these arrays
        return State(**before | changes)

    def _adopt(self, state: State, stale: bool = True) -> None:
        self.scene = self.recipe.draw(state)  # first, so that a failure changes nothing
        self.state = state
        self.edition += stale
        for name, choice in self.choices.items():
            if (value := getattr(state, name)) not in self.options[name]:
                self.options[name] = sorted([*choice.options, value])  # one extra slider stop
        for watcher in self.watchers:
            watcher()


def _row(i: int, rows: NDArray) -> int:
    if not -len(rows) <= i < len(rows):
        raise ValueError(f"There is no point {i}: there are {len(rows)}, counted from 0.")
    return i


def _place(xy: ArrayLike, features: int) -> NDArray:
    place = np.array(xy, dtype=float, ndmin=1)
    if place.shape != (features,) or not np.isfinite(place).all():
        wanted = "one finite number" if features == 1 else "two finite numbers"
        raise ValueError(f"A point's place must be {wanted}, not {xy!r}.")
    return place
