"""The same problems for Moodle's question bank, as Cloze questions that it marks itself.

A Cloze question is HTML with a field wherever an answer goes. This one is worth 6 marks:

    {6:NUMERICAL:=0.333333:0.000505~0.666667:0.000505#That is the whole width.}

The right answer follows =, a tolerance follows each number, and ~ begins a wrong answer.
"""

import html
import math
import re

import numpy as np
from markupsafe import Markup

from svmbook.pencil.notation import symbol
from svmbook.pencil.typeset import Block, as_html, inline
from svmbook.worksheet.kinds import Kind
from svmbook.worksheet.question import Answer, Number, entries

MARKS = 6  # for each answer; a field's share must be whole, and a vector has 2 or 6 entries
# Moodle makes a field as wide as its longest answer, which would show where the zeros are.
WIDE_AND_WRONG = "100000000000"
ENTRIES = {"w": ("w", 1), "alpha": ("α", 0)}  # each vector's letter and first subscript
LONGEST_NAME = 255  # of a category
TABLE = '<table class="table table-bordered" style="width: auto; text-align: center">'


def category(title: str, kind: Kind) -> str:
    """The path of the kind's category. Moodle reads a name as HTML, and a lone / as a separator."""
    # XML cannot hold control characters.
    title = re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", title).strip() or "Worksheets"
    name = html.escape(title, quote=False)
    if name == "top":  # Moodle keeps this name for the root, and would make no category.
        name = "Top"
    if len(name) > LONGEST_NAME:
        name = re.sub(r"&\w*$", "", name[: LONGEST_NAME - 1]) + "…"
    return f"top/ {name.replace('/', '//')} /{kind.title}"


def blocks(content: list[Block]) -> Markup:
    """A question has no stylesheet of its own, so its tables take their look from Moodle's."""
    return as_html(content).replace(Markup("<table>"), Markup(TABLE))


def fields(answer: Answer, points: int) -> Markup:
    """The answer's label, and a field for each of its entries."""
    label = inline(answer.label)
    if answer.is_point:
        return Markup("{}: {}").format(label, _choice(answer, points))
    if not isinstance(answer.value, tuple):
        return Markup("{} = {}").format(label, _numerical(answer, 0))
    letter, first = ENTRIES[answer.name]
    boxes = [
        Markup('<span style="white-space: nowrap">{} = {}</span>').format(
            inline(symbol(letter, first + k)), _numerical(answer, k)
        )
        for k in range(len(answer.value))
    ]
    if answer.label != letter:
        boxes.insert(0, label + ":")
    return Markup("&emsp; ").join(boxes)


def tolerance(value: Number) -> float:
    """Half a unit in the third significant digit, and a little for the rounding of the key."""
    size = abs(float(value)) or 0.01
    return 0.505 * 10 ** (math.floor(math.log10(size)) - 2)


def _numerical(answer: Answer, k: int) -> Markup:
    right = entries(answer.value)[k]
    options = [f"={_within(right)}"]
    for value, sentence in answer.mistakes:
        wrong = entries(value)[k]
        if abs(float(wrong) - float(right)) > tolerance(right):
            options.append(f"{_within(wrong)}#{inline(sentence)}")
    return _field(MARKS // len(entries(answer.value)), "NUMERICAL", [*options, WIDE_AND_WRONG])


def _choice(answer: Answer, points: int) -> Markup:
    """A menu for one point. For several, boxes to tick, so that their order does not matter."""
    options = []
    for i in range(points):
        sentences = [sentence for value, sentence in answer.mistakes if i in entries(value)]
        if i in entries(answer.value):
            options.append(f"=point {i}")
        else:
            options.append(f"point {i}#{inline(sentences[0])}" if sentences else f"point {i}")
    several = isinstance(answer.value, tuple)
    return _field(MARKS, "MULTIRESPONSE_H" if several else "MULTICHOICE", options)


def _within(value: Number) -> str:
    return ":".join(
        np.format_float_positional(x, precision=6, fractional=False, trim="-")
        for x in (float(value), tolerance(value))
    )


def _field(marks: int, kind: str, options: list[str]) -> Markup:
    return Markup(f"{{{marks}:{kind}:{'~'.join(options)}}}")
