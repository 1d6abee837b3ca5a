"""The notebooks and the wheel that the site offers."""

import shutil
import subprocess
import sys

from svmbook.commands.chapters import CLONE, chapters_in
from svmbook.site.handouts import write_handouts
from svmbook.site.publish import publish

CHAPTERS = chapters_in(CLONE / "notebooks")


def files_in(folder):
    files = [file for file in folder.rglob("*") if file.is_file() and file.suffix != ".pyc"]
    return {file.relative_to(folder) for file in files if not file.name.startswith(".")}


def test_the_wheel_installs_the_whole_book_but_the_homework_s_solutions(tmp_path):
    (notebooks := tmp_path / "handouts" / "notebooks").mkdir(parents=True)
    for chapter in CHAPTERS:
        shutil.copy(chapter, notebooks)
    write_handouts(tmp_path)
    [wheel] = (tmp_path / "handouts").glob("*.whl")
    assert f"pip install --prefer-binary {wheel.name}" in (tmp_path / "running.md").read_text(
        "utf-8"
    )
    options = ["--no-index", "--no-deps", "--no-compile", "--target", target := tmp_path / "target"]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, wheel], check=True)
    ours = files_in(CLONE / "svmbook")
    solutions = {file for file in ours if file.is_relative_to("homework/templates")}
    assert solutions and files_in(target / "svmbook") == ours - solutions
    assert list(target.glob("*/svmbook*")) and list(target.glob("etc/jupyter/*/svmbook.json"))
    for chapter in CHAPTERS:
        assert (target / "share" / "svmbook" / chapter.name).read_bytes() == chapter.read_bytes()


def test_a_site_built_round_its_own_notebooks_leaves_them_alone(tmp_path):
    for folder in ("pages", "out"):
        (chapter := tmp_path / folder / "notebooks" / "01_a.ipynb").parent.mkdir(parents=True)
        chapter.write_text(folder)
    for _ in range(2):
        publish(tmp_path / "pages", tmp_path / "out", originals=[chapter])
        assert chapter.read_text() == "out"


def test_a_rebuild_leaves_no_empty_folder(tmp_path):
    (old := tmp_path / "old" / "_static" / "frames" / "1.js").parent.mkdir(parents=True)
    old.touch()
    (tmp_path / "new").mkdir()
    for pages in ("old", "new"):
        publish(tmp_path / pages, tmp_path / "out")
    assert [file.name for file in (tmp_path / "out").iterdir()] == [".svmbook-site"]
