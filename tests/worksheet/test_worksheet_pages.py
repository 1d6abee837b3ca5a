import html
import os
import re
from dataclasses import replace

import pytest

from svmbook.commands.cli import main
from svmbook.worksheet import grid, pages, progress
from svmbook.worksheet.kinds import KINDS


def written(folder, *options):
    main(["worksheet", str(folder), *options])
    return {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}


def sections(page):
    return re.findall(r"<section.*?</section>", page, re.S)


def test_the_pages_stand_alone_and_keep_the_title_as_text(tmp_path):
    title = "<script>Zadanie {{ 1 }} & żółć 1/2 **x**"
    files = written(tmp_path, "-n", "2", "--title", title)
    sheets, key = files["sheets.html"], files["key.html"]
    assert (len(sections(sheets)), len(sections(key))) == (8, 5)
    assert sheets.count("<td></td>") == 2 * (6 * 2 + 6 * 3)
    assert "<td></td>" not in key
    for page in sheets, key:
        assert "<script>" not in page
        assert f"<h1>{html.escape(title)}</h1>" in page
        assert set(re.findall(r'(?:src|href)="(\w+)', page)) == {"data"}
        assert re.findall(r"<tr><td>(\d)</td>", page)[:6] == list("012345")


def test_a_secret_seed_is_in_the_key_alone_and_gives_the_same_files_again(tmp_path, capsys):
    files = written(tmp_path / "a")
    (seed,) = set(re.findall(r"The seed is (\d+)", files["key.html"]))
    assert [name for name in files if seed in files[name]] == ["key.html"]
    assert seed not in "".join(capsys.readouterr())
    assert written(tmp_path / "b", "--seed", seed) == files
    assert written(tmp_path / "c")["sheets.html"] != files["sheets.html"]


def test_more_variants_or_more_kinds_leave_the_earlier_problems_alone(tmp_path):
    few = written(tmp_path / "a", "--seed", "-5", "--kinds", "hard")
    more = written(tmp_path / "b", "--seed", "-5", "-n", "2")
    assert sections(more["sheets.html"])[:2] == sections(few["sheets.html"])


@pytest.mark.parametrize(
    ("options", "names"),
    [
        (["--chapters", "9", "1"], ["distance", "smo"]),
        (["--chapters", "4", "4"], ["soft", "roles", "interval"]),
        (["--kinds", "interval", "hard"], ["hard", "interval"]),
    ],
)
def test_problems_are_chosen_by_chapter_or_by_kind(tmp_path, options, names):
    sheets = written(tmp_path, *options)["sheets.html"]
    titles = [f"{k}. {KINDS[name].title}" for k, name in enumerate(names, start=1)]
    assert re.findall("<h2>(.*)</h2>", sheets)[::2] == titles


def test_existing_files_are_replaced_only_on_request(tmp_path):
    for name in pages.FILES:
        folder = tmp_path / name
        folder.mkdir()
        (folder / name).write_text("mine")
        with pytest.raises(SystemExit, match=f"{name} exists.*--overwrite"):
            written(folder)
        assert [path.read_text() for path in folder.iterdir()] == ["mine"]
    assert "mine" not in written(folder, "--overwrite").values()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-n", "0"], "from 1 to 2000, not 0"),
        (["-n", "2001"], "from 1 to 2000, not 2001"),
        (["--chapters", "3", "2"], "any of 1, 3, 4, 9, but not 2"),
        (["--kinds", "hrad"], "any of distance, hard, .* but not hrad"),
    ],
)
def test_an_impossible_option_is_refused(tmp_path, options, message):
    with pytest.raises(SystemExit, match=message):
        written(tmp_path, *options)


def test_a_wrong_key_is_never_written(tmp_path, monkeypatch):
    right = grid.Exact
    monkeypatch.setattr(grid, "Exact", lambda *given: replace(right(*given), alpha=given[3] * 2))
    with pytest.raises(ArithmeticError, match="complementary slackness"):
        written(tmp_path)
    assert not list(tmp_path.iterdir())


def test_an_interrupted_run_leaves_the_earlier_files(tmp_path, monkeypatch):
    before = written(tmp_path)

    def plot(question, answered):
        if answered:
            raise KeyboardInterrupt

    monkeypatch.setitem(pages.TEMPLATES.globals, "plot", plot)
    monkeypatch.setattr(pages.TEMPLATES, "cache", None)
    with pytest.raises(SystemExit, match="interrupted"):
        written(tmp_path, "--overwrite")
    assert {path.name: path.read_text("utf-8") for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(("patience", "shown"), [(0, True), (1000, False)])
def test_only_a_long_run_shows_its_progress(tmp_path, monkeypatch, capsys, patience, shown):
    monkeypatch.setattr(progress, "PATIENCE", patience)
    monkeypatch.setattr(progress, "PAUSE", 0)
    written(tmp_path, "-n", "2", "--kinds", "distance")
    assert ("Writing the key: variant 2 of 2" in capsys.readouterr().err) == shown


@pytest.mark.parametrize(
    ("kinds", "variants", "needed"), [(6, 1, 1), (2, 10, 1), (1, 26, 1), (3, 30, 4), (6, 100, 24)]
)
def test_the_tables_of_answers_share_their_pages(kinds, variants, needed):
    found = pages.glances(kinds, variants)
    assert len(found) == needed
    rows = [(kind, v) for page in found for kind, shown in page for v in shown]
    assert rows == [(kind, v) for kind in range(kinds) for v in range(variants)]
    assert all(sum(pages.HEADING + len(shown) for _, shown in page) <= pages.PAGE for page in found)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_other_accounts_cannot_read_the_answers(tmp_path):
    written(tmp_path, "--kinds", "distance")
    assert not any((tmp_path / name).stat().st_mode & 0o077 for name in ("key.html", "moodle.xml"))
