"""The workbench in Chromium: the time from an edit to its verdict on screen, and what a burst of edits leaves behind.

    python benchmarks/workbench.py [--quick]

Needs the `dev` extra and Chromium. There is no peer: other setting tools solve inside the page.
"""

import argparse
import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import psutil
from playwright.sync_api import sync_playwright

import gridwright

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from web_driver import Bench, Server, launch

# From the key's own time stamp to the first frame with a verdict, and to the first with nothing left to wait for.
WATCH = """() => {
  window.timed = [];
  const frame = () => new Promise(requestAnimationFrame);
  addEventListener("keydown", async ({ timeStamp }) => {
    do await frame(); while (document.querySelector(".verdict").dataset.state === "pending");
    const verdict = performance.now() - timeStamp;
    while (document.querySelector(".details .waiting")) await frame();
    timed.push([verdict, performance.now() - timeStamp]);
  });
}"""


def variant_sudoku(seed):
    """A 9x9 with cages, thermometers, whispers and dots read off a random grid, and that grid. It has no givens."""
    rng = random.Random(seed)
    starts = dict(
        zip(("r1c1", "r2c4", "r3c7", "r4c2", "r5c5", "r6c8", "r7c3", "r8c6"), rng.sample(range(1, 10), 8), strict=True)
    )
    rows = gridwright.load(f"size: 9x9\nrules: [sudoku]\ngivens: {starts}").solve().solution["digits"]
    digit = {(r, k): int(token) for r, row in enumerate(rows, 1) for k, token in enumerate(row.split(), 1)}
    free = set(digit)

    def walk(length, fits):
        for _ in range(10_000):
            path = [rng.choice(sorted(free))]
            for _ in range(length - 1):
                r, k = path[-1]
                beside = [c for c in ((r - 1, k), (r + 1, k), (r, k - 1), (r, k + 1)) if c in free and c not in path]
                if ways := [c for c in beside if fits([digit[p] for p in path], digit[c])]:
                    path.append(rng.choice(ways))
            if len(path) == length:
                free.difference_update(path)
                return " ".join(f"r{r}c{k}" for r, k in path), sum(digit[c] for c in path)
        raise RuntimeError(f"seed {seed} leaves no room for its clues")

    rules = {
        "thermo": [walk(4, lambda before, d: d > before[-1])[0] for _ in range(3)],
        "whisper": [walk(3, lambda before, d: abs(d - before[-1]) >= 5)[0] for _ in range(2)],
        "white-dot": [walk(2, lambda before, d: abs(d - before[-1]) == 1)[0] for _ in range(4)],
        "cage": dict(walk(3, lambda before, d: d not in before) for _ in range(6)),
    }
    text = "size: 9x9\nrules:\n  - sudoku\n" + "".join(f"  - {name}: {clues}\n" for name, clues in rules.items())
    return text, {f"r{r}c{k}": d for (r, k), d in digit.items()}


def ready_to_type(bench, seed):
    bench.page.reload()
    bench.write(variant_sudoku(seed)[0])
    bench.press("Givens")
    bench.page.evaluate(WATCH)


def timed_edits(bench, seed):
    """Givens typed one by one until the puzzle is unique. Each third is first typed wrongly."""
    digits = variant_sudoku(seed)[1]
    typed = 0
    for number, cell in enumerate(random.Random(seed).sample(sorted(digits), 81)):
        bench.click(cell)
        for digit in [digits[cell] % 9 + 1] * (number % 3 == 2) + [digits[cell]]:
            bench.type(str(digit))
            typed += 1
            bench.page.wait_for_function("n => timed.length === n", arg=typed, polling=100)
        if bench.verdict() == "unique":
            return bench.page.evaluate("timed")
    raise RuntimeError("a full grid was not unique")


def cpu_seconds(server):
    parent = psutil.Process(server.process.pid)
    return sum(sum(process.cpu_times()[:4]) for process in [parent, *parent.children()])


def burst(bench, server, seed, edits):
    """Quick edits. Whether the verdict left is right, and the processes and megabytes then held."""
    text, digits = variant_sudoku(seed)
    rng = random.Random(seed)
    bench.write(text)
    for number in range(edits):
        cell = rng.choice(sorted(digits)[::3])
        bench.click(cell)
        bench.type(str(digits[cell]))
        time.sleep(0.15 * (number % 2))  # so that questions are started, and must be called off
    shown = bench.verdict()
    bench.page.wait_for_selector(".details .waiting", state="detached")
    right = shown == gridwright.load(bench.text).solve().status
    time.sleep(1)
    processes = [parent := psutil.Process(server.process.pid), *parent.children(recursive=True)]
    tools = bench.page.context.new_cdp_session(bench.page)
    tools.send("HeapProfiler.collectGarbage")
    heap = tools.send("Runtime.getHeapUsage")["usedSize"] / 1e6
    return right, processes, sum(process.memory_info().rss for process in processes) / 1e6, heap


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--quick", action="store_true", help="one puzzle, and two bursts of 20 edits")
    quick = parser.parse_args().quick
    puzzles, bursts, edits = (1, 2, 20) if quick else (5, 3, 100)
    with tempfile.TemporaryDirectory() as folder, Server(folder, "size: 9x9\nrules: [sudoku]") as server:
        with sync_playwright() as playwright:
            browser = launch(playwright, "chromium")
            bench = Bench(browser.new_page(viewport={"width": 1440, "height": 900}))
            bench.page.set_default_timeout(120_000)
            bench.page.goto(server.address)
            bench.verdict()
            before = cpu_seconds(server)
            times = []
            for seed in range(puzzles):
                ready_to_type(bench, seed)
                times += timed_edits(bench, seed)
            spent = (cpu_seconds(server) - before) / len(times)
            bench.page.reload()
            bench.press("Givens")
            left = [burst(bench, server, seed, edits) for seed in range(bursts)]
            browser.close()
        server.stop()
    strays = psutil.wait_procs([process for _, processes, _, _ in left for process in processes[1:]], timeout=5)[1]

    print(f"| {len(times)} edits of {puzzles} 9x9 variant sudokus | median | 90th percentile | slowest |\n|-|-|-|-|")
    for name, column in zip(("key to verdict", "key to candidates or clash"), zip(*times, strict=True), strict=True):
        print(f"| {name} | {median(column):.0f} ms | {quantiles(column, n=10)[-1]:.0f} ms | {max(column):.0f} ms |")
    print(f"\nCPU time of the server and its workers: {spent * 1000:.0f} ms an edit, candidates or clash included.")
    print("\n| after quick edits | verdict | workers | server and workers | page's heap |\n|-|-|-|-|-|")
    for number, (right, processes, memory, heap) in enumerate(left, 1):
        verdict = "right" if right else "STALE"
        print(f"| {number * edits} | {verdict} | {len(processes) - 1} | {memory:.0f} MB | {heap:.1f} MB |")
    print(f"\nProcesses left after Ctrl-C: {len(strays)}. Errors in the page: {len(bench.faults)}.")


if __name__ == "__main__":
    main()
