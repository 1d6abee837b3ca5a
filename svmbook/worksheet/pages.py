"""Write the sheets, their key and the questions for Moodle."""

import base64
import os
from collections.abc import Sequence
from itertools import accumulate, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import Environment, PackageLoader, StrictUndefined

from svmbook.drawing.looks import COLOURS
from svmbook.pencil import typeset
from svmbook.worksheet import moodle, plots
from svmbook.worksheet.kinds import Kind
from svmbook.worksheet.progress import counter
from svmbook.worksheet.question import Part, Question
from svmbook.worksheet.variants import series

FILES = ("sheets.html", "key.html", "moodle.xml")
ROOM_ON_FRONT = 100  # millimetres for working, under the plot
# In rows of answers: what a page of the key holds, and what a table's heading and top row take.
PAGE, HEADING = 29, 3


def sides(question: Question) -> tuple[list[Part], list[Part]]:
    """The parts on the front of the leaf, and those on the back."""
    rooms = accumulate(part.room for part in question.parts)
    front = sum(room <= ROOM_ON_FRONT for room in rooms)
    return question.parts[:front], question.parts[front:]


def blank(question: Question) -> typeset.Table:
    """The table for the student to fill in."""
    empty = {heading: [""] * len(question.y) for heading in question.filled.columns}
    return typeset.Table(empty | question.table.columns)


def glances(kinds: int, variants: int) -> list[list[tuple[int, range]]]:
    """The key's tables of answers, page by page: each is a kind, and a run of its variants."""
    pages: list[list[tuple[int, range]]] = []
    room = 0
    for kind in range(kinds):
        left = range(variants)
        while left:
            if room < HEADING + min(len(left), PAGE // 3):  # too little to be worth a table
                pages.append([])
                room = PAGE
            shown, left = left[: room - HEADING], left[room - HEADING :]
            pages[-1].append((kind, shown))
            room -= HEADING + len(shown)
    return pages


TEMPLATES = Environment(
    loader=PackageLoader("svmbook.worksheet"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters.update(
    inline=typeset.inline,
    blocks=typeset.as_html,
    base64=lambda data: base64.b64encode(data).decode(),
)
TEMPLATES.globals.update(
    paper=plots.paper,
    plot=plots.plot,
    png=plots.png,
    plot_width=plots.SIDE,
    moodle=moodle,
    sides=sides,
    blank=blank,
    glances=glances,
    colours=COLOURS,
    typeset_style=typeset.STYLE,
)


def write(
    folder: Path, kinds: Sequence[Kind], count: int, seed: int, title: str, overwrite: bool = False
) -> list[Path]:
    """Write `count` variants of these kinds of problem to the folder, and return the files."""
    paths = [folder / name for name in FILES]
    for path in paths:
        if os.path.lexists(path) and not overwrite:
            raise FileExistsError(f"{path} exists. Name another folder, or add --overwrite.")
    folder.mkdir(parents=True, exist_ok=True)

    # Every file is made before any is put in place, so an interruption leaves no mismatched set.
    with TemporaryDirectory(dir=folder) as scratch, counter(count) as counted:
        drawn = zip(*(series(kind, seed) for kind in kinds), strict=True)
        variants = list(counted(islice(drawn, count), "Drawing problems"))
        for name in FILES:
            secret = {"seed": seed} if name == "key.html" else {}
            page = TEMPLATES.get_template(name).stream(
                title=title, kinds=kinds, variants=variants, counted=counted, **secret
            )
            page.dump(str(Path(scratch, name)), encoding="utf-8", errors="replace")
            if name != "sheets.html":
                Path(scratch, name).chmod(0o600)  # Students may share this machine.
        for path in paths:
            Path(scratch, path.name).replace(path)
    return paths
