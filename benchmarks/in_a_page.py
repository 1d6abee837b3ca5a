"""The sections of live.py that time the web edition by itself."""

import shutil
import time
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from browser.site import PAGES, served
from browser.web import WebReader, arrive
from stopwatch import drag_steps, key_steps, table, verdict

from svmbook.site import downloads, runtime

SLOWER = 4
VISITS = 3  # Python remembers its answers, so only a new visit can time a short menu again
NOTHING_AHEAD = """() => figures.forEach(({ frames }) => {
    frames.fetchAhead = () => {};
    frames.cache.clear();
})"""
# Chromium throttles only the page's own thread, so the worker is made to wait in proportion.
THROTTLED_WORKER = f"""
const [answer, post] = [onmessage, postMessage];
let began;
onmessage = (event) => ((began = performance.now()), answer(event));
postMessage = (reply) => {{
    const work = performance.now() - began;
    while (reply.id > 20 && performance.now() < began + {SLOWER} * work);  // not while it starts
    post(reply);
}};"""
BARE = """import { loadPyodide } from "./pyodide.mjs";
const python = await loadPyodide();
await python.loadPackage(new URL("%s", location).href);
python.runPython("import numpy");
postMessage("ready");"""


def control_laps(reader):
    """(name, laps) for each way to work a figure."""
    box, data = reader.box, reader.data
    if (handles := box.locator("[data-drags] > *")).count():
        yield "drag", drag_steps(reader, "answer", handles.last, 8)
    if data["tools"]:
        yield "add, relabel, remove", key_steps(box, "answer", reader.plot, [*"+-ll", "Delete"])
    for label in data["buttons"]:
        yield label, key_steps(box, "answer", box.get_by_role("button", name=label), ["Enter"] * 3)
    for choice in data["choices"]:
        reader.press("Reset")
        reader.page.evaluate(NOTHING_AHEAD)
        before, after = choice["start"], len(choice["labels"]) - 1 - choice["start"]
        keys = ["ArrowLeft", "ArrowRight"] if choice["slider"] else ["ArrowUp", "ArrowDown"]
        steps = [keys[after > before]] * min(8, max(before, after))
        control = box.locator(f'[data-choice="{choice["name"]}"] :is(input, select)')
        yield choice["label"], key_steps(box, "answer", control, steps)


def phone(lab, page, site):
    """The ten slowest controls on the web, with the CPU throttled 4× and nothing fetched ahead"""

    def throttled(route):
        route.fulfill(response=(usual := route.fetch()), body=usual.text() + THROTTLED_WORKER)

    page.context.route("**/worker.js*", throttled)
    throttle, laps_of = page.context.new_cdp_session(page).send, defaultdict(list)
    for name in [*PAGES] * VISITS:
        throttle("Emulation.setCPUThrottlingRate", {"rate": 1})
        arrive(page, f"{site}{name}.html").evaluate(f"({NOTHING_AHEAD})(), python.requests = 21")
        throttle("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        for key in page.locator("[data-live]").evaluate_all("all => all.map((f) => f.id)"):
            for control, laps in control_laps(WebReader(page, key)):
                laps_of[f"{name[:2]}, `{key}`", control] += [change for change, _ in laps]
        page.evaluate("localStorage.clear()")
    found = sorted(((np.median(t), max(t), *which) for which, t in laps_of.items()), reverse=True)
    rows = [[at, c, f"{t:.0f}", f"{most:.0f}", verdict(t < 100)] for t, most, at, c in found[:10]]
    table(["Chapter and figure", "Control", "Median (ms)", "Longest", "Target 100 ms"], rows)
    print(f"The median of all {len(found)} controls: {np.median([t for t, *_ in found]):.0f} ms.\n")


def start(lab, page, site):
    """From opening chapter 4 to Python answering, against bare Pyodide importing NumPy"""
    fetched, sizes, times = runtime.fetch(), {}, []

    def seconds(address):
        with page.context.browser.new_context() as context:  # with nothing cached
            context.on("response", lambda r: sizes.update({r.url: r.headers.get("content-length")}))
            fresh, began = context.new_page(), time.perf_counter()
            fresh.goto(address, wait_until="commit")
            fresh.wait_for_selector("html[data-python=ready]", state="attached", timeout=120_000)
            return time.perf_counter() - began

    with TemporaryDirectory() as scratch, served(scratch) as bare:
        folder = Path(scratch)
        runtime.write(runtime.pyodide_files(fetched), folder)
        shutil.copy(fetched / downloads.NUMPY, folder)
        (folder / "bare.js").write_text(BARE % downloads.NUMPY)
        (folder / "index.html").write_text(
            "<script>new Worker('bare.js', {type: 'module'}).onmessage = "
            "() => (document.documentElement.dataset.python = 'ready')</script>"
        )
        times = [(seconds(f"{site}04_slack_variables.html"), seconds(bare)) for _ in range(5)]
    ours, theirs = np.median(times, axis=0)
    python = [url for url in sizes if url.startswith(site) and ("python/" in url or ".bin" in url)]
    megabytes = sum(int(sizes[url]) for url in python) / 1e6
    started = f"{ours:.1f} s against {theirs:.1f} s: {ours / theirs:.2f}× the time"
    rows = [
        ["Start", started, "1.25×", verdict(ours <= 1.25 * theirs)],
        ["Download", f"{megabytes:.1f} MB", "12 MB", verdict(megabytes <= 12)],
    ]
    table(["", "Measured", "Target", ""], rows)
