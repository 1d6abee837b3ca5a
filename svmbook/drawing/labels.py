"""How wide a piece of text is, and where on a panel there is room for it."""

from collections.abc import Iterable, Iterator

from numpy.typing import NDArray

from svmbook.drawing.looks import FONT_SIZE
from svmbook.drawing.windows import Window

SIDES = [(1, -0.7), (-1, -0.7), (1, 0.7), (-1, 0.7), (0, -1), (0, 1)]  # for a label, best first


def text_width(text: str) -> float:
    """A slightly generous estimate, since the reader's font is not known."""
    return 0.6 * FONT_SIZE * len(text)


def shorten(text: str, pixels: float) -> str:
    room = int(pixels / text_width("x") * 1.15)  # long text averages narrower letters
    return text if len(text) <= room else text[: room - 1] + "…"


def place_labels(
    window: Window, wanted: Iterable[tuple[NDArray, str, float]]
) -> Iterator[tuple[float, float] | None]:
    """For each (place, text, distance), the centre of a free spot beside it, or None."""
    _, _, width, height = window.box
    taken: list[tuple[float, float, float]] = []
    labels = [(window.to_pixels(xy).tolist(), text, distance) for xy, text, distance in wanted]
    for (x0, y0), text, distance in labels:
        a, b = text_width(text) / 2, 0.6 * FONT_SIZE  # half the label's width and height
        spots = [(x0 + u * (a + 0.8 * distance), y0 + v * (b + distance)) for u, v in SIDES]
        spot = None
        for x, y in spots:
            inside = a <= x <= width - a and b <= y <= height - b
            if inside and all(abs(x - u) > a + c or abs(y - v) > 2 * b for u, v, c in taken):
                spot = spot or (x, y)  # it will do, unless one is clear of the labelled places too
                if all(abs(x - u) > a + 4 or abs(y - v) > b + 4 for (u, v), _, _ in labels):
                    spot = x, y
                    break
        if spot:
            taken.append((*spot, a))
        yield spot
