"""Time the live figures in real JupyterLab and on the web edition, and print Markdown.

    python benchmarks/live.py [headline] [phone] [start] [chapters] [memory] [--site DIR]

A time runs from the moment the page receives a real key press or mouse event to the change in
the page. "Painted" runs on to the end of the browser's next rendering of it.
"""

import argparse
import shutil
import sys
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import expect

ROOT = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(ROOT), str(ROOT / "tests")]

from browser.lab import WINDOW, chromium, command, evaluate, jupyterlab, run_cell  # noqa: E402
from browser.reader import Reader  # noqa: E402
from browser.recipes import RECIPES, opening  # noqa: E402
from browser.site import served  # noqa: E402
from browser.web import WebReader, arrive  # noqa: E402
from in_a_page import NOTHING_AHEAD, phone, start  # noqa: E402
from stopwatch import TIMES, drag_steps, key_steps, sooner, summary, table, verdict  # noqa: E402

from svmbook.commands.cli import main as svmbook  # noqa: E402

ROUNDS, STEPS = 8, 20
RISING = ["ArrowRight"] * (STEPS + 1)  # from C = 0.1 to 12.5; the first step only warms up
REFERENCES = {
    "`interact` + `SVC` + matplotlib": ("with_interact", "image"),
    "bqplot + `SVC`": ("with_bqplot", "marks"),
    "empty round trip": ("empty_round_trip", "marks"),
}
SET_UP = """from live_references import *
from svmbook import data
from svmbook.live import session
from svmbook.widgets import show
limit = session.AHEAD_POINTS"""


def headline(lab, page, site):
    """Sliding C and dragging a point in Figure 4.2, beside three references"""
    shutil.copy(ROOT / "benchmarks" / "live_references.py", lab.folder)
    lab.open(page, lab.write("headline.ipynb", ""))
    run_cell(page, SET_UP)
    output, laps = page.locator(".jp-Cell-outputArea"), defaultdict(list)
    web = WebReader(arrive(page.context.new_page(), f"{site}04_slack_variables.html"), "slide_c")
    # As for any reader, the page first fetches ahead, which warms Python up. Those frames then go.
    web.box.locator(".svm-canvas[data-ready]").wait_for()
    web.page.evaluate(NOTHING_AHEAD)
    dragged = int(RECIPES["slide_c"]().solution.support[0])
    for turn in range(ROUNDS):  # taking turns shares out whatever else the machine is doing
        page.bring_to_front()
        for name, (function, kind) in REFERENCES.items():
            run_cell(page, f"slider = {function}()\nslider.value = 0.1")
            output.get_by_role("slider").wait_for()
            page.wait_for_timeout(1000)
            laps[name] += key_steps(output, kind, output.get_by_role("slider"), RISING)[1:]
            evaluate(page, "slider.close()")

        def show(points, ahead, turn=turn):
            cell = f"session.AHEAD_POINTS = {ahead}\nfig = show(slide_c({points}))\nfig.set(C=0.1)"
            run_cell(page, f"{cell}  # {turn}")
            reader = Reader(page)
            reader.fetched_ahead() if ahead else page.wait_for_timeout(1000)
            return reader

        reader = show("", "limit")
        laps["JupyterLab: step of C, fetched ahead"] += key_steps(
            output, "picture", reader.slider, RISING
        )[1:]
        for size, points in (("", ""), (", 1,000 points", "*data.overlapping(1000)")):
            reader = show(points, 0)
            laps[f"JupyterLab: step of C{size}"] += key_steps(
                output, "picture", reader.slider, RISING
            )[1:]
            reader.python("fig.set(C=1)")
            reader.settle()
            point = reader.points.nth(reader.python("int(fig.solution.support[0])"))
            laps[f"JupyterLab: drag{size}"] += drag_steps(reader, "answer", point, STEPS)

        web.page.bring_to_front()
        web.slider("C").fill("20")
        web.page.evaluate(NOTHING_AHEAD)
        laps["Web: step of C"] += key_steps(web.box, "answer", web.slider("C"), RISING)[1:]
        web.press("Reset")
        web.seen()
        laps["Web: drag"] += drag_steps(web, "answer", web.points.nth(dragged), STEPS)
        web.press("Reset")
    table(["Action", *TIMES], [[name, *summary(times)] for name, times in laps.items()])

    median = {name: np.median(times, axis=0)[0] for name, times in laps.items()}
    interact, bqplot, _ = REFERENCES
    targets = [
        *((f"JupyterLab: {move}", bqplot, 1) for move in ("step of C", "drag")),
        *((f"Web: {move}", interact, 12) for move in ("step of C", "drag")),
        *((f"Web: {move}", "JupyterLab: drag", 2) for move in ("step of C", "drag")),
    ]
    rows = [
        [
            ours,
            theirs,
            sooner(ratio := median[theirs] / median[ours]),
            f"{goal}×",
            verdict(ratio >= goal),
        ]
        for ours, theirs, goal in targets
    ]
    table(["Action", "Against", "Medians", "Target", ""], rows)


def chapters(lab, page, site):
    """Run All in a fresh kernel, against importing numpy, cvxpy, pyplot and sklearn.svm"""

    def run_all(name):
        lab.open(page, name)
        start = time.perf_counter()
        command(page, "notebook:run-all-cells")
        seconds = time.perf_counter() - start
        if evaluate(page, "hasattr(__import__('sys'), 'last_value')"):
            raise SystemExit(f"A cell of {name} failed.")
        command(page, "docmanager:save")
        lab.stop_kernels()
        return seconds

    imports = lab.write("imports.ipynb", "import numpy, cvxpy, matplotlib.pyplot, sklearn.svm")
    seconds, baseline = {}, []
    for k, path in enumerate(sorted((ROOT / "notebooks").glob("*.ipynb"))):
        if k % 4 == 0:
            baseline.append(run_all(imports))
        seconds[path.stem] = run_all(Path(shutil.copy(path, lab.folder)).name)
    unit = np.median(baseline)
    rows = [[n, f"{t:.1f}", f"{t / unit:.1f}×", verdict(t <= 3 * unit)] for n, t in seconds.items()]
    table(
        ["Notebook", "Seconds", "Ratio", "Target 3×"], [["imports", f"{unit:.1f}", "", ""], *rows]
    )


MOVES = """async (picture, [x, y, moves]) => {
    const status = picture.parentNode.querySelector(".svm-status");
    for (let k = 0; k < moves; k++) {
        const at = { clientX: x + 60 * Math.cos(k / 9), clientY: y - 40 + 40 * Math.sin(k / 7) };
        picture.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, ...at }));
        await new Promise((resolve) => { // every move is solved: none is replaced by a newer one
            const observer = new MutationObserver(() => resolve(observer.disconnect()));
            observer.observe(status, { attributeFilter: ["data-owed"] });
        });
    }
}"""


def memory(lab, page, site):
    """Memory after garbage collection"""
    lab.open(page, lab.write("memory.ipynb", ""))
    browser, rows = page.context.new_cdp_session(page).send, []

    def measure(when):
        rss = "__import__('gc').collect() * 0 + __import__('psutil').Process().memory_info().rss"
        kernel = evaluate(page, rss)
        for _ in range(3):
            browser("HeapProfiler.collectGarbage")
        heap, nodes = browser("Runtime.getHeapUsage")["usedSize"], browser("Memory.getDOMCounters")
        rows.append([when, f"{kernel / 1e6:.1f}", f"{heap / 1e6:.1f}", nodes["nodes"]])

    for run in range(111):
        run_cell(page, opening(RECIPES["slide_c"]))
        expect(page.locator(".svm-figure")).to_be_visible()  # wait_for would keep it alive
        if run in (10, 60, 110):
            measure(f"{run - 10} cell runs" if run > 10 else "warmed up")
    reader = Reader(page)
    for drag in range(1, 11):
        place = reader.place(48)
        page.mouse.move(*place)
        page.mouse.down()
        reader.box.locator(".svm-picture").evaluate(MOVES, [*place, 1000])
        page.mouse.up()
        if drag in (1, 5, 10):
            measure(f"then {1000 * drag:,} moves")
        reader.python("fig.reset()")
        reader.settle()
    table(["After", "Kernel RSS (MB)", "Page's heap (MB)", "Page's nodes"], rows)


def main():
    sections = {section.__name__: section for section in (headline, phone, start, chapters, memory)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(sections)} (default: all)")
    parser.add_argument("--site", help="a built web edition; without it, one is built")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(sections):
        parser.error(f"there is no section called {unknown.pop()}")
    with ExitStack() as stack:
        if not (folder := arguments.site):
            svmbook(["site", folder := stack.enter_context(TemporaryDirectory())])
        site, lab, browser = map(stack.enter_context, (served(folder), jupyterlab(), chromium()))
        for name in arguments.sections or sections:
            print(f"### {sections[name].__doc__}\n")
            with browser.new_context(viewport=WINDOW) as context:
                context.set_default_timeout(120_000)
                sections[name](lab, context.new_page(), site)
            lab.stop_kernels()


if __name__ == "__main__":
    main()
