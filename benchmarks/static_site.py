"""The static site, from a plain file server on loopback: its size, its speed, its memory, and its verdicts.

    site/build FOLDER && python benchmarks/static_site.py FOLDER [--browser firefox] [--only start edits memory cases]

Needs the `dev` extra and the browser. Wall times mean something only on a machine that is otherwise idle, so each
comes with the CPU time of all the browser's processes, which is an upper bound on it but for waits.
"""

import argparse
import gzip
import json
import random
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median, quantiles

import psutil
from playwright.sync_api import sync_playwright
from workbench import ready_to_type, timed_edits, variant_sudoku

import gridwright
from gridwright.formats.address import fragment

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))
from web_driver import Bench, Site, launch, new_profile  # noqa: E402

# The milliseconds from the start of the navigation to the first grid, and to the first verdict.
WATCH = """
window.first = {};
new MutationObserver(() => {
  if (document.querySelector("main:not([hidden]) .stand-in path")) first.grid ??= performance.now();
  if (document.querySelector(".verdict[data-state]:not([data-state=pending])")) first.verdict ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributes: true });
"""
ASK = """async ([job, text]) => {
  const { ask } = await import(new URL("../ask.js", document.querySelector("script[src]").src));
  return JSON.stringify(await ask(job, { text, patience: 10 }).catch(({ message }) => ({ status: "error", message })));
}"""
# Each worker tells the size of Python's memory with every answer.
HEAPS = """
window.heaps = new Map();
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => data.memory && heaps.set(this, data.memory));
  }
  terminate() {
    heaps.delete(this);
    super.terminate();
  }
};
"""


def new_page(browser):
    context = new_profile(browser)
    context.set_default_timeout(120_000)
    context.add_init_script(WATCH + HEAPS)
    return Bench(context.new_page())


def opened(browser, site, text):
    bench = new_page(browser)
    bench.page.goto(site.address + fragment("edit", text))
    bench.verdict()
    return bench


def cpu_seconds():
    """Of the browser so far."""
    total = 0.0
    for process in browser_processes():
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def timed_visit(bench, address):
    """The milliseconds to a grid and to a verdict, and those of CPU. It first lets the browser finish starting."""
    now = cpu_seconds()
    for _ in range(20):
        time.sleep(1)
        before, now = now, cpu_seconds()
        if now - before < 0.03:
            break
    bench.page.goto(address)
    bench.verdict()
    return {"cpu": 1000 * (cpu_seconds() - now)} | bench.page.evaluate("first")


def start(playwright, name, site, runs):
    """Each first visit is that of a new browser. The later visit is in a new tab, once the first has been closed."""
    text, firsts, laters = variant_sudoku(0)[0], [], []
    for _ in range(runs):
        with launch(playwright, name) as browser:
            site.asked.clear()
            bench = new_page(browser)
            firsts.append(timed_visit(bench, site.address + fragment("edit", text)))
            fetched = {path or "index.html" for path in site.asked if not path.startswith("manual/")}
            bench.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
            later = Bench(bench.page.context.new_page())
            bench.page.close()
            laters.append(timed_visit(later, site.address))
    files = [(site.folder / path).read_bytes() for path in fetched if (site.folder / path).is_file()]
    packed, plain = sum(len(gzip.compress(file, 6)) for file in files), sum(map(len, files))
    print(
        f"Before the first verdict: {packed / 1e6:.1f} MB compressed, {plain / 1e6:.1f} MB from a host that does not."
    )
    for visit, times in (("First", firsts), ("Later", laters)):
        grid, verdict, cpu = (median(one[key] for one in times) / 1000 for key in ("grid", "verdict", "cpu"))
        figures = f"a grid after {grid:.2f} s, and a verdict after {verdict:.2f} s, with {cpu:.2f} s of CPU"
        print(f"{visit} visit, median of {len(times)}: {figures}.")


def edits(browser, site, runs):
    bench = opened(browser, site, variant_sudoku(0)[0])
    times, spent = [], 0.0
    for seed in range(runs):
        ready_to_type(bench, seed)
        before = cpu_seconds()
        times += timed_edits(bench, seed)
        spent += cpu_seconds() - before
    for name, column in zip(("verdict", "candidates or clash"), zip(*times, strict=True), strict=True):
        figures = f"median {median(column):.0f} ms, 90th percentile {quantiles(column, n=10)[-1]:.0f} ms"
        print(f"Key to {name}, {len(times)} edits: {figures}.")
    print(f"CPU time for each, with its click, candidates and drawing: {1000 * spent / len(times):.0f} ms.")


def memory(browser, site):
    text, digits = variant_sudoku(0)
    bench, rng = opened(browser, site, text), random.Random(0)
    bench.press("Givens")
    for number in range(1, 401):
        bench.click(cell := rng.choice(sorted(digits)[::3]))
        bench.type(str(digits[cell]))
        if number % 2:  # the others are called off
            bench.verdict()
        if number % 100 == 0:
            bench.verdict()
            bench.page.wait_for_selector(".details .waiting", state="detached")
            heaps = [f"{size / 1e6:.0f}" for size in bench.page.evaluate("[...heaps.values()]")]
            whole = sum(process.memory_full_info().pss for process in browser_processes()) / 1e6
            print(
                f"After {number} edits: Python's memory in each worker {', '.join(heaps)} MB; browser {whole:.0f} MB."
            )


def browser_processes():
    """Those below Playwright's own."""
    return [process for driver in psutil.Process().children() for process in driver.children(recursive=True)]


def cases(browser, site, folders):
    """The status, and of a unique puzzle the answer and the code, beside those of the Python door."""
    bench = opened(browser, site, "size: 4x4\nrules: [sudoku]")
    paths = [path for folder in folders for path in sorted((ROOT / folder).rglob("*.yaml"))]
    differing = []
    for path in paths:
        text = path.read_text(encoding="utf-8")
        there = json.loads(bench.page.evaluate(ASK, ["verdict", text]))
        try:
            puzzle = gridwright.load(text, files=False)
            here, layers = puzzle.solve().as_json(), puzzle.model().answer
        except gridwright.PuzzleError as error:
            here = {"status": "error", "message": error.message}
        same = all(here.get(key) == there.get(key) for key in ("status", "code", "message"))
        if same and here["status"] == "unique":
            same = all(here["solution"].get(name) == there["solution"].get(name) for name in layers)
        if not same:
            differing.append(path)
            print(f"{path}: {here['status']}, but {there['status']} {there.get('message', '')}")
    print(f"The same verdict as the command line on {len(paths) - len(differing)} of {len(paths)} puzzles.")


def main():
    parts = ["start", "edits", "memory", "cases"]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder")
    parser.add_argument("--browser", choices=["chromium", "firefox"], default="chromium")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--runs", type=int, default=3, help="how many visits, and how many puzzles to edit")
    parser.add_argument("--cases", nargs="+", default=["tests/cases", "tests/faults", "examples"], metavar="FOLDER")
    args = parser.parse_args()
    print(f"Load on {psutil.cpu_count()} cores at the start: {psutil.getloadavg()[0]:.1f}.")
    with Site(args.folder) as site, sync_playwright() as playwright:
        if "start" in args.only:
            start(playwright, args.browser, site, args.runs)
        for name, part in {
            "edits": partial(edits, runs=args.runs),
            "memory": memory,
            "cases": partial(cases, folders=args.cases),
        }.items():
            if name in args.only:
                with launch(playwright, args.browser) as browser:
                    part(browser, site)


if __name__ == "__main__":
    main()
