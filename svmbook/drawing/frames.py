"""Marks to a tree of SVG and HTML elements, as plain data that painter.js puts on the page.

A node is {"tag", "attrs"} with "text", "children" or "each". "each" stands for n like children
at once: an attribute is a list with a value for each child, one value for all, or a palette of the
few values that occur with each child's place in it.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmbook.drawing.looks import CORNERS, LOOKS
from svmbook.drawing.marks import Bars, Listing, Mark, Panel, Points, Scene, Text, rows
from svmbook.drawing.windows import Window

Node = dict[str, Any]
Brief = Sequence[str] | str | dict[str, list]
NUDGE = 4  # pixels that an arrow key moves a point


def frame(scene: Scene, keys: NDArray | None = None) -> dict[str, Any]:
    """All that the browser needs to show a scene. `keys` names the rows of X."""
    panels = [
        _listing(panel) if isinstance(panel, Listing) else _panel(panel, first=k == 0)
        for k, panel in enumerate(scene.panels)
    ]
    dials = [
        _node("div", children=[_fitted("dt", "", label), _fitted("dd", f"ink-{look}", value)])
        for label, value, look in scene.dials()
    ]
    return {
        "nodes": [
            _node("div", "svm-panels", children=panels),
            _node("div", "svm-legend", children=[_key(*entry) for entry in scene.legend.items()]),
            _node("dl", "svm-readouts", children=dials),
            _node("p", "svm-note", text=scene.note),
        ],
        "targets": [
            _target(k, panel, mark, keys)
            for k, panel in enumerate(scene.panels)
            if isinstance(panel, Panel)
            for mark in panel.marks
            if isinstance(mark, Points) and (mark.drags or _is_data(mark))
        ],
        "tips": dict(scene.tips),
    }


def _node(tag: str, css: str = "", attrs: dict[str, Any] | None = None, **content: Any) -> Node:
    return {"tag": tag, "attrs": ({"class": css} if css else {}) | (attrs or {}), **content}


def _many(tag: str, n: int, attrs: dict[str, Any], text: list[str] | None = None) -> Node:
    return {"tag": tag, "n": n, "attrs": attrs, "text": text}


def _fitted(tag: str, css: str, text: str) -> Node:
    """Text that figure.css shrinks if its column is too narrow for it."""
    return _node(tag, css, {"style": f"--letters:{max(len(text), 12)}"}, text=text)


def _sized(size: tuple[int, int]) -> dict[str, str]:
    return {"style": f"--width:{size[0]};--height:{size[1]}"}


def _panel(panel: Panel, first: bool) -> Node:
    left, top, width, height = panel.window.box
    marks = [_mark(mark, panel.window) for mark in panel.marks if not isinstance(mark, Text)]
    seen: dict[str, int] = {}
    for node in marks:  # keys let a mark keep its elements when others come and go
        seen[node["key"]] = seen.get(node["key"], 0) + 1
        node["key"] += str(seen[node["key"]])
    labels = [
        _node("text", f"svm-label ink-{look}", {"x": round(x, 1), "y": round(y, 1)}, text=text)
        for x, y, text, look in panel.labels()
    ]
    box = {"x": left, "y": top, "width": width, "height": height}
    inside = _node("svg", "svm-plot", box, children=[*marks, _node("g", children=labels)])
    attrs = {"viewBox": "0 0 {} {}".format(*panel.size)} | _sized(panel.size)
    css = "svm-panel svm-figure" if first else "svm-panel"
    ticks = (tuple(axis.items()) for axis in panel.ticks())
    return _node(
        "svg", css, attrs, children=[_axes(panel.window, panel.captions(), *ticks), inside]
    )


@lru_cache(maxsize=64)  # they hold still from frame to frame
def _axes(window: Window, captions: tuple, across_ticks: tuple, up_ticks: tuple) -> Node:
    left, top, width, height = window.box
    across, up = dict(across_ticks), dict(up_ticks)
    title, xlabel, ylabel = captions
    x = (left + window.to_pixels(rows([(v, 0) for v in across]))[:, 0]).round(1).tolist()
    y = (top + window.to_pixels(rows([(0, v) for v in up]))[:, 1]).round(1).tolist()
    bottom = top + height
    lines = f"M{left} {top}h{width}v{height}h{-width}z"
    lines += "".join([f"M{at} {bottom}v4" for at in x] + [f"M{left} {at}h-4" for at in y])
    below = _many("text", len(x), {"x": x, "y": bottom + 13}, list(across.values()))
    beside = _many("text", len(y), {"x": left - 6, "y": y}, list(up.values()))
    turned = {"transform": f"translate(9 {top + height / 2})rotate(-90)"}
    children = [
        _node("path", "svm-frame", {"d": lines}),
        _node("g", "svm-ticks", each=below),
        _node("g", "svm-ticks svm-beside", each=beside),
        _node("text", "svm-title", {"x": left, "y": top - 12}, text=title),
        _node("text", "", {"x": left + width / 2, "y": bottom + 30}, text=xlabel),
        _node("text", "", turned, text=ylabel),
    ]
    return _node("g", attrs={"aria-hidden": "true"}, children=children)


def _mark(mark: Mark, window: Window) -> Node:
    assert not isinstance(mark, Text)
    if isinstance(mark, Points):
        return _points(mark, window)
    if isinstance(mark, Bars):
        return _bars(mark, window)
    outline = _outline(mark.paths, window)
    css = f"svm-{mark.look}" if outline else "svm-absent"
    return _node("path", css, {"d": outline}, key=mark.look)


def _outline(paths: Any, window: Window) -> str:
    if not len(paths):
        return ""
    if isinstance(paths, np.ndarray):
        template, corners = ("M" + "%.1f %.1f " * paths.shape[1]) * len(paths), paths
    else:
        template = "".join(["M" + "%.1f %.1f " * len(path) for path in paths])
        corners = np.concatenate(paths)
    outline = template % tuple(window.to_pixels(corners).ravel().tolist())
    return outline.replace("-0.0 ", "0.0 ")  # on the edge, rounding error would choose the sign


def _points(mark: Points, window: Window) -> Node:
    xy = window.to_pixels(rows(mark.xy))
    looks = mark.look if isinstance(mark.look, str) else tuple(mark.look)
    scales = tuple(np.asarray(mark.scale, dtype=float).ravel().tolist())
    attrs = {
        "transform": _places(xy.tobytes()),
        "class": _classes("svm-point svm-" if _is_data(mark) else "svm-", looks),
        "d": _shapes(looks, scales),
    }
    key = mark.look if isinstance(mark.look, str) else "points"
    group = {"data-drags": mark.drags} if mark.drags else {}
    return _node("g", attrs=group, key=key, each=_many("path", len(xy), attrs | _ids(mark)))


def _bars(mark: Bars, window: Window) -> Node:
    template = _bar_outlines(window, tuple(np.asarray(mark.x).tolist()), mark.width)
    tops = np.subtract(mark.height, window.ylim[1]) / window.pixel[1]
    attrs = {
        "d": (template % tuple(tops.tolist())).split(),
        "class": _classes("svm-", mark.look if isinstance(mark.look, str) else tuple(mark.look)),
    }
    return _node("g", "svm-bars", key="bars", each=_many("path", len(tops), attrs | _ids(mark)))


# Most of what is written for each point holds still from frame to frame, so it is remembered.
@lru_cache(maxsize=16)
def _places(pixels: bytes) -> list[str]:
    numbers = np.frombuffer(pixels).tolist()
    return ("translate(%.1f,%.1f) " * (len(numbers) // 2) % tuple(numbers)).split()


@lru_cache(maxsize=64)
def _classes(prefix: str, looks: str | tuple[str, ...]) -> Brief:
    return prefix + looks if isinstance(looks, str) else _briefly([prefix + k for k in looks])


@lru_cache(maxsize=64)
def _shapes(looks: str | tuple[str, ...], scales: tuple[float, ...]) -> Brief:
    """There may be one look, or one scale, for all."""
    names, sizes = np.broadcast_arrays(looks, np.round(scales, 2))
    return _briefly(list(map(_shape, names.tolist(), sizes.tolist())))


@lru_cache(maxsize=16)
def _bar_outlines(window: Window, x: tuple[float, ...], width: float) -> str:
    """An outline for each bar, with a blank for its top."""
    lefts = (np.subtract(x, width / 2) - window.xlim[0]) / window.pixel[0]
    zero, wide = window.to_pixels((0, 0))[1], width / window.pixel[0]
    return "".join([f"M{left:.1f},{zero:.1f}V%.1fh{wide:.2f}V{zero:.1f}z " for left in lefts])


def _briefly(values: Sequence[str]) -> Brief:
    """A value for each of many things, in the shortest of the three forms."""
    places = {value: k for k, value in enumerate(dict.fromkeys(values))}
    if len(places) == 1:
        return values[0]
    if 2 * len(places) > len(values):
        return values
    return {"palette": list(places), "places": list(map(places.get, values))}


def _ids(mark: Points | Bars) -> dict[str, list[int]]:
    return {} if mark.ids is None else {"data-id": np.asarray(mark.ids).tolist()}


def _is_data(mark: Points) -> bool:
    """Data points are solid and have ids; the rings round them are hollow."""
    return mark.ids is not None and not (isinstance(mark.look, str) and not LOOKS[mark.look].fill)


@lru_cache(maxsize=1024)
def _shape(name: str, scale: float) -> str:
    look = LOOKS[name]
    r = look.radius * scale
    if look.shape == "circle":
        return f"M{r:.3g} 0A1 1 0 0 0 {-r:.3g} 0 1 1 0 0 0 {r:.3g} 0"
    return "M" + " ".join(f"{r * x:.2g} {r * y:.2g}" for x, y in CORNERS[look.shape]) + "z"


def _target(k: int, panel: Panel, mark: Points, keys: NDArray | None) -> dict[str, Any]:
    """Where the points that a reader can point at or pick up are."""
    x, y = panel.window.to_pixels(rows(mark.xy)).round(1).T.tolist()
    named = keys.tolist() if mark.drags == "X" and keys is not None else list(range(len(x)))
    nudge = panel.snap / panel.window.pixel[0] or NUDGE
    ids = _ids(mark).get("data-id")
    target = dict(panel=k, drags=mark.drags, x=x, y=y, keys=named, ids=ids, nudge=nudge)
    return target | {"level": True} if panel.number_line else target


def _listing(listing: Listing) -> Node:
    header, *lines = listing.lines()
    attrs = {"class": [f"ink-{look}" for look in listing.looks], "data-id": list(range(len(lines)))}
    children = [
        _node("div", "svm-header", text=header),
        _node("div", each=_many("div", len(lines), attrs, lines)),
    ]
    return _node("div", "svm-panel svm-listing", _sized(listing.size), children=children)


@lru_cache(maxsize=256)
def _key(name: str, label: str) -> Node:
    look = LOOKS[name]
    if look.shape:
        outline = _shape(name, min(1, 5.8 / look.radius))
    else:
        outline = "M-9 -6h18v12h-18z" if look.fill else "M-10 0h20"
    swatch = _node("path", f"key-{name}", {"d": outline})
    picture = _node("svg", "", {"viewBox": "-10 -9 20 18"}, children=[swatch])
    return _node("span", children=[picture, _node("span", text=label)])
