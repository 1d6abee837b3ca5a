"""A whole chapter, and what becomes of a figure when the page or the kernel goes away."""

import re
import shutil
from pathlib import Path

import nbformat
import psutil
from browser.lab import KERNEL, PANEL, command, evaluate, run_cell
from browser.reader import Reader
from browser.recipes import RECIPES, opening
from playwright.sync_api import expect

CHAPTER = Path(__file__).parents[2] / "notebooks" / "04_slack_variables.ipynb"
SLIDE_C = opening(RECIPES["slide_c"])


def scroll_to_cell(page, index):
    page.evaluate(f"{PANEL}.content.scrollToItem({index}, 'center')")


def moves_with_c_and_a_drag(reader):
    boundaries = [reader.agreed()["boundary"]]
    reader.slide(-5)
    boundaries.append(reader.agreed()["boundary"])
    reader.drag(reader.python(f"int({reader.name}.solution.support[0])"), 60, -50)
    boundaries.append(reader.agreed()["boundary"])
    return len(set(boundaries)) == 3


def test_chapter_4_moves_and_loads_nothing_from_the_network(lab, page):
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    shutil.copy(CHAPTER, lab.folder)
    lab.open(page, CHAPTER.name)
    command(page, "notebook:run-all-cells")  # which leaves the figure scrolled far out of sight
    cells = nbformat.read(CHAPTER, 4).cells
    index, name = next(
        (k, found[1])
        for k, cell in enumerate(cells)
        if (found := re.search(r"(\w+) = show\((\w+\.)?slide_c\(", cell.source))
    )
    for _ in range(2):
        scroll_to_cell(page, index)
        cell = page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')
        assert moves_with_c_and_a_drag(Reader(page, name, within=cell))
        scroll_to_cell(page, len(cells) - 1)
    assert [url for url in addresses if not url.removeprefix("blob:").startswith(lab.url)] == []
    lab.stop_kernels()


def test_a_reload_brings_a_figure_back_live_and_the_next_day_shows_its_still(lab, notebook):
    page = notebook(SLIDE_C)
    command(page, "notebook:run-all-cells")
    reader, still = Reader(page), page.locator(".jp-RenderedImage img")
    reader.slide(3)
    before = reader.agreed()
    expect(still).to_be_hidden()
    command(page, "docmanager:save")
    page.reload()
    reader = Reader(page)
    assert reader.agreed() == before
    assert moves_with_c_and_a_drag(reader)
    expect(still).to_be_hidden()

    command(page, "docmanager:save")
    lab.stop_kernels()
    expect(reader.status).to_contain_text("The kernel has stopped")
    page.reload()
    expect(still).to_be_visible(timeout=90_000)
    expect(page.get_by_text("model not found")).to_be_hidden()


def test_a_second_window_follows_the_slider_of_the_first(lab, notebook, request):
    page = notebook(SLIDE_C)
    command(page, "notebook:run-all-cells")
    reader = Reader(page)
    before = reader.agreed()
    command(page, "docmanager:save")
    lab.open(other := page.context.new_page(), f"{request.node.originalname}.ipynb")
    watcher = Reader(other)
    reader.slide(3)
    assert reader.agreed() == watcher.agreed() != before


def test_a_point_that_snaps_back_is_painted_where_it_was(notebook):
    page = notebook(opening(RECIPES["hinge"]))
    command(page, "notebook:run-all-cells")
    reader = Reader(page)
    before = reader.agreed()
    reader.drag(0, 1, 1, steps=2)
    assert reader.agreed() == before


def test_a_figure_says_when_its_kernel_is_killed_or_restarted(notebook):
    page = notebook(SLIDE_C)
    for stop in (
        lambda: page.evaluate(f"{KERNEL}.restart()"),
        lambda: psutil.Process(evaluate(page, "__import__('os').getpid()")).kill(),
    ):
        run_cell(page, opening(RECIPES["slide_c"]))
        reader = Reader(page)
        before = reader.agreed()
        reader.fetched_ahead()
        stop()
        expect(reader.status).to_contain_text("The kernel has stopped")
        reader.slide(2)
        reader.drag(0, 50, 50)
        assert reader.seen() | {"controls": None} == before | {"controls": None}


def test_a_figure_outlives_a_frozen_page_and_a_dropped_connection(notebook):
    page = notebook("")
    page.evaluate(  # a slow computer, busy typesetting just as the figure's script is loaded
        """() => {
            const create = URL.createObjectURL;
            URL.createObjectURL = (blob) => {
                URL.createObjectURL = create;
                for (const end = Date.now() + 2500; Date.now() < end; );
                return create(blob);
            };
        }"""
    )
    run_cell(page, SLIDE_C + "\nfig.set(C=5)")
    reader = Reader(page)
    assert moves_with_c_and_a_drag(reader)
    page.evaluate(f"{KERNEL}.reconnect()")
    assert moves_with_c_and_a_drag(reader)
