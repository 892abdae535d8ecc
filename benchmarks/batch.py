"""Throughput, scaling and memory of `gridwright batch`, locally and on a Dask cluster on loopback; and start-up time.

    python benchmarks/batch.py [--quick] [--local]

The puzzles are classic sudoku, made here from a seed. Needs the `cluster` extra, unless it is `--local`.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

import gridwright

COMMAND = [sys.executable, "-m", "gridwright"]


def minimal_sudoku(rng: random.Random) -> str:
    """A puzzle with one solution and no spare given."""
    first_row = "".join(rng.sample("123456789", 9))
    solution = gridwright.load(first_row + "." * 72).solve().solution
    assert solution
    cells = " ".join(solution["digits"]).split()
    for at in rng.sample(range(81), 81):
        digit, cells[at] = cells[at], "."
        if gridwright.load("".join(cells)).count(2).count > 1:
            cells[at] = digit
    return "".join(cells)


def disguised(rng: random.Random, puzzle: str) -> str:
    """The puzzle with its digits, rows and columns shuffled, so that no two lines of a batch are alike."""
    rows, columns = ([3 * b + i for b in rng.sample(range(3), 3) for i in rng.sample(range(3), 3)] for _ in range(2))
    digits = str.maketrans("123456789", "".join(rng.sample("123456789", 9)))
    return "".join(puzzle[9 * r + k] for r in rows for k in columns).translate(digits)


def write_batch(path: Path, puzzles: list[str], count: int) -> Path:
    rng = random.Random(count)
    lines = (json.dumps({"id": n, "input": disguised(rng, rng.choice(puzzles))}) + "\n" for n in range(count))
    path.write_text("".join(lines), "utf-8")
    return path


def measure(batch: Path, count: int, options: list[str], others: list[int]) -> tuple[float, float, float]:
    """Puzzles a second, and the peak megabytes of the command itself and of its largest worker."""
    results = batch.with_suffix(".out")
    results.unlink(missing_ok=True)
    own = worker = 0
    started = time.perf_counter()
    process = psutil.Popen([*COMMAND, "batch", str(batch), "-o", str(results), *options], stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            own = max(own, process.memory_info().rss)
            children = [child for parent in (process, *map(psutil.Process, others)) for child in parent.children()]
            worker = max(worker, 0, *(child.memory_info().rss for child in children))
        with suppress(psutil.TimeoutExpired):
            process.wait(0.25)
    seconds = time.perf_counter() - started
    answers = [json.loads(line) for line in results.read_text("utf-8").splitlines()]
    assert sorted(answer["id"] for answer in answers if answer["status"] == "unique") == list(range(count))
    return count / seconds, own / 1e6, worker / 1e6


@contextmanager
def cluster(folder: Path, workers: int) -> Iterator[tuple[str, list[int]]]:
    """A scheduler's address, and the process ids of its one-thread workers."""
    from distributed import Client

    file = folder / f"scheduler-{workers}.json"
    shared = ["--scheduler-file", str(file), "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    with ExitStack() as stack:

        def start(*words: str) -> int:
            process = subprocess.Popen([sys.executable, "-m", "dask", *words, *shared], stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process.pid

        start("scheduler", "--port", "0")
        pids = [start("worker", "--nthreads=1", "--no-nanny", f"--local-directory={folder}") for _ in range(workers)]
        with Client(scheduler_file=str(file), timeout=60) as client:
            client.wait_for_workers(workers)
            address = client.scheduler.address
        yield address, pids


def start_up(puzzle: str, runs: int) -> Iterator[str]:
    commands = {
        "`python -c pass`": [sys.executable, "-c", "pass"],
        "`import gridwright`": [sys.executable, "-c", "import gridwright"],
        "`gridwright --version`": [*COMMAND, "--version"],
        "`gridwright solve`, a classic 9x9": [*COMMAND, "solve", puzzle],
    }
    yield "| command | median ms |\n| --- | --- |"
    for name, command in commands.items():
        times = []
        for _ in range(runs):
            started = time.perf_counter()
            subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
            times.append(time.perf_counter() - started)
        yield f"| {name} | {1000 * statistics.median(times):.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--quick", action="store_true", help="a tenth of the puzzles")
    parser.add_argument("--local", action="store_true", help="no cluster")
    args = parser.parse_args()
    quick = args.quick
    usual = 100 if quick else 1000
    rng = random.Random(1)
    puzzles = [minimal_sudoku(rng) for _ in range(2 if quick else 10)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # An installed package is compiled, so a checkout gets a cache of bytecode too.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
        print(*start_up(puzzles[0], 3 if quick else 15), sep="\n", end="\n\n")
        names = "where | workers | puzzles | a second | against one worker | command, MB | largest worker, MB"
        print(f"| {names} | CPU ms each |\n{'| --- ' * 8}|")
        measure(write_batch(folder / "batch.jsonl", puzzles, 2), 2, [], [])  # fills that cache
        for where in ("this machine",) if args.local else ("this machine", "Dask"):
            alone = 0.0
            for workers, count in ((1, usual), (2, usual), (2, 10 * usual)):
                batch = write_batch(folder / "batch.jsonl", puzzles, count)
                before = sum(os.times()[2:4])
                if where == "Dask":
                    (folder / f"scheduler-{workers}.json").unlink(missing_ok=True)
                    with cluster(folder, workers) as (address, pids):
                        rate, own, worker = measure(batch, count, ["--scheduler", address], pids)
                else:
                    rate, own, worker = measure(batch, count, ["--workers", str(workers)], [])
                alone = alone or rate
                figures = f"{count:,} | {rate:.0f} | {rate / alone:.2f}x | {own:.0f} | {worker:.0f}"
                each = "" if where == "Dask" else f"{1000 * (sum(os.times()[2:4]) - before) / count:.1f}"
                print(f"| {where} | {workers} | {figures} | {each} |", flush=True)


if __name__ == "__main__":
    main()
