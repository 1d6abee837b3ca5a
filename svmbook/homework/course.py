"""The assignments, and writing them out as an nbgrader course."""

import hashlib
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import nbformat

from svmbook.homework import cells
from svmbook.homework.problems import problem_cells
from svmbook.homework.tasks import TEMPLATES, task_cells
from svmbook.worksheet.kinds import KINDS

CONFIG = "nbgrader_config.py"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


class Assignment(NamedTuple):
    title: str
    reading: str
    kinds: list[str]  # of the worksheets' problems
    tasks: list[str]  # in templates/


ASSIGNMENTS = {
    "hard_margin": Assignment(
        "The hard margin", "chapters 1 to 3", ["distance", "hard"], ["canonical", "breaches"]
    ),
    "soft_margin": Assignment(
        "The soft margin", "chapter 4", ["roles", "soft", "interval"], ["gap", "bias_interval"]
    ),
    "smo": Assignment("Your own SMO", "chapter 9", ["smo"], ["violating_pair", "move_pair", "smo"]),
}


def seed_for(part: str, seed: int) -> int:
    """One part's seed tells nothing of the others, nor of a worksheet with the course's seed."""
    return int.from_bytes(hashlib.sha256(f"homework {seed} {part}".encode()).digest()[:12])


def notebook(assignment: Assignment, seed: int) -> nbformat.NotebookNode:
    """The lecturer's copy, with the solutions and the hidden tests."""
    body = []
    for number, kind in enumerate(assignment.kinds, start=1):
        body += problem_cells(number, KINDS[kind], seed_for(f"problem {kind}", seed))
    for number, task in enumerate(assignment.tasks, start=len(assignment.kinds) + 1):
        body += task_cells(number, task, seed_for(f"task {task}", seed))
    points = sum(cell.metadata.nbgrader.get("points", 0) for cell in body)
    opening = (TEMPLATES / "opening.md").read_text("utf-8").rstrip()
    head = [
        cells.text("opening", opening.format(points=points, **assignment._asdict())),
        cells.given("imports", "import numpy as np"),
    ]
    return nbformat.v4.new_notebook(cells=head + body, metadata={"kernelspec": KERNEL})


def write(folder: Path, seed: int) -> None:
    if not TEMPLATES.is_dir():
        raise FileNotFoundError(
            "This copy of the book came from a web edition, which leaves out the homework and its "
            "solutions. Use a clone of the book's repository."
        )
    for name in (CONFIG, "source", "gradebook.db"):
        if os.path.lexists(folder / name):
            raise FileExistsError(f"{folder / name} exists. Name another folder.")
    notebooks = {name: notebook(assignment, seed) for name, assignment in ASSIGNMENTS.items()}
    config = (TEMPLATES / "nbgrader_config.txt").read_text("utf-8").replace("SEED", str(seed))

    # Students may share this machine, and a folder that exists already may be open to them.
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder) as scratch:
        Path(scratch, "source").mkdir(mode=0o700)
        Path(scratch, CONFIG).touch(mode=0o600)
        for name, content in notebooks.items():
            Path(scratch, "source", name).mkdir()
            nbformat.write(content, Path(scratch, "source", name, f"{name}.ipynb"))
        Path(scratch, CONFIG).write_text(config, "utf-8")
        Path(scratch, "source").rename(folder / "source")
        try:
            Path(scratch, CONFIG).rename(folder / CONFIG)
        except BaseException:
            shutil.rmtree(folder / "source")
            raise
