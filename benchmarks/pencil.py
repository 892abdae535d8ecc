"""Times Gridwright beside cspuz_core, noqx and puzzlekit on puzz.link puzzles, and shows how it grows with the grid.

    python -m venv PEERS && PEERS/bin/pip install puzzlekit clingo
    git clone https://github.com/T0nyX1ang/noqx NOQX
    git clone --recursive https://github.com/semiexp/cspuz_core CSPUZ && (cd CSPUZ && cargo build --release)
    python benchmarks/pencil.py --peers PEERS/bin/python --noqx NOQX --cspuz CSPUZ/target/release/run_solver [--quick]

Each tool runs one puzzle at a time, with one thread, in a warm process of its own; cspuz_core starts afresh, in about
2 ms. Times are CPU seconds. puzzlekit only finds a solution, and the others prove it unique. Running out of
time counts as the limit. A peer that refuses a puzzle, or gives another verdict than ours, is left out for that puzzle.
With no peer named, it prints the table of growth instead.
"""

import argparse
import json
import math
import os
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import geometric_mean
from typing import Any, NamedTuple

from pencil_inputs import Job, for_noqx, for_puzzlekit, signs_at

from gridwright.formats.genres import find_genre
from gridwright.formats.puzzlink.layouts import LAYOUTS
from gridwright.formats.read import read

HERE = Path(__file__).resolve().parent
CORPUS = [HERE.parents[1] / f"shared/corpus/{name}.jsonl" for name in ("puzzlink", "genres")]
SIDES = (10, 15, 20, 25, 30)
WARM_UP = {"genre": "cave", "url": "https://puzz.link/p?cave/3/3/2j5j"}

Puzzle = dict[str, Any]


class Run(NamedTuple):
    status: str
    seconds: float
    megabytes: float = 0

    @property
    def finished(self) -> bool:
        return self.status in ("unique", "multiple", "found")


class Tool:
    """A worker process, which is replaced when it overruns."""

    def __init__(self, name: str, python: str, home: str = "") -> None:
        self.name = name
        self.is_there = bool(python) and (bool(home) or name not in ("cspuz", "noqx"))
        self.command = [python, str(HERE / "pencil_worker.py"), name, home]
        self.process: subprocess.Popen[str] | None = None

    def run(self, puzzle: Puzzle, seconds: float) -> Run | None:
        writers = {"noqx": for_noqx, "puzzlekit": for_puzzlekit}
        job = writers.get(self.name, lambda _, address: {"text": address})(puzzle["genre"], puzzle["url"])
        if job is None or not self.is_there:
            return None
        if self.process is None:
            one_thread = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
            pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
            self.process = subprocess.Popen(self.command, text=True, env=one_thread, **pipes)
            warm = self.run(WARM_UP, 60)
            if not (warm and warm.finished):
                sys.exit(f"{self.name} does not run. Try: {' '.join(self.command)}")
        run = self._ask(job | {"seconds": seconds})
        return run._replace(seconds=seconds) if run.status == "unknown" else run

    def _ask(self, job: Job) -> Run:
        assert self.process and self.process.stdin and self.process.stdout
        print(json.dumps(job), file=self.process.stdin, flush=True)
        if line := self.process.stdout.readline():
            return Run(**json.loads(line))
        self.close()
        return Run("unknown", job["seconds"])

    def close(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()
        self.process = None


def table(head: list[str], rows: list[list[str]]) -> None:
    for row in (head, ["---"] * len(head), *rows):
        print(f"| {' | '.join(row)} |")
    print(flush=True)


def counted(run: Run | None) -> bool:
    return run is not None and (run.finished or run.status == "unknown")


def ratio(results: list[list[Run | None]], first_peer: int) -> str:
    """The geometric mean of our time over that of the fastest of some peers."""
    ratios = [
        runs[0].seconds / min(timed)
        for runs in results
        if runs[0] and (timed := [run.seconds for run in runs[first_peer:] if run and counted(run)])
    ]
    return f"{geometric_mean(ratios):.2f}" if ratios else "-"


def summary(name: str, largest: str, results: list[list[Run | None]]) -> list[str]:
    """One row: for each tool its mean time and how many it finished, then how we compare."""
    cells = [name, str(len(results)), largest]
    for runs in zip(*results, strict=True):
        timed = [run for run in runs if run and counted(run)]
        mean = geometric_mean(run.seconds for run in timed) if timed else 0
        cells.append(f"{1000 * mean:.0f} ({sum(run.finished for run in timed)})" if timed else "-")
    return [*cells, ratio(results, 1), ratio(results, 2)]


def compare(puzzles: dict[str, list[Puzzle]], args: argparse.Namespace) -> None:
    with ExitStack() as stack:
        starts = {
            "gridwright": (sys.executable, ""),
            "cspuz": (sys.executable, args.cspuz),
            "noqx": (args.peers, args.noqx),
            "puzzlekit": (args.peers, ""),
        }
        tools = [stack.enter_context(closing(Tool(name, *start))) for name, start in starts.items()]
        results: dict[str, list[list[Run | None]]] = {}
        largest: dict[str, str] = {}
        for genre, some in puzzles.items():
            for tool in tools:
                tool.run(some[0], 1)  # each tool loads a genre when it first meets it
            for puzzle in some[::-1][(len(some) - 1) // (2 * args.each) :: math.ceil(len(some) / args.each)]:
                ours, *peers = (tool.run(puzzle, args.seconds) for tool in tools)
                agreeing = ("found", "unknown", ours.status if ours and ours.finished else "unique")
                runs = [ours, *(run if run and run.status in agreeing else None for run in peers)]
                results.setdefault(genre, []).append(runs)
                largest.setdefault(genre, str(signs_at(puzzle["url"])[0]))
                words = (f"{run.status[:40]} {run.seconds:.3f}" if run else "-" for run in runs)
                print(puzzle["id"], signs_at(puzzle["url"])[0], *words, sep="\t", file=sys.stderr)
    print(f"Geometric mean of CPU milliseconds (puzzles finished), with a limit of {args.seconds:g} s:\n")
    rows = [summary(genre, largest[genre], runs) for genre, runs in results.items()]
    rows.append(summary("**all**", "", [runs for some in results.values() for runs in some]))
    head = ["genre", "puzzles", "largest", "Gridwright", "cspuz_core", "noqx", "puzzlekit"]
    table([*head, "ours / fastest peer", "ours / faster of noqx and puzzlekit"], rows)


def area(puzzle: Puzzle) -> int:
    return len(signs_at(puzzle["url"])[0].cells)


def alone(puzzle: Puzzle, seconds: float) -> str:
    with closing(Tool("gridwright", sys.executable)) as tool:
        run = tool.run(puzzle, seconds)
    assert run is not None
    return f"{'' if run.finished else '>'}{run.seconds:.2f} s, {run.megabytes:.0f} MB"


def growth(puzzles: dict[str, list[Puzzle]], args: argparse.Namespace) -> None:
    rows = []
    for genre, some in puzzles.items():
        row = [genre]
        for side in SIDES[: 2 if args.quick else None]:
            nearest = min(some, key=lambda puzzle: abs(area(puzzle) - side**2))
            row.append(alone(nearest, args.seconds) if abs(math.sqrt(area(nearest)) - side) < 2.5 else "-")
        largest = some[-1]
        size = signs_at(largest["url"])[0]
        rows.append(row if args.quick else [*row, f"{size}: {alone(largest, args.seconds)}"])
    print("CPU time and peak memory of a fresh process, on the genre's puzzle nearest in area to each size:\n")
    table(["genre", *(f"{side}x{side}" for side in SIDES), "largest"][: len(rows[0])], rows)


def readable(files: list[Path]) -> list[Puzzle]:
    """The puzzles of genres that we have, if all of the address is understood."""
    found = []
    for puzzle in (json.loads(line) for file in files for line in file.read_text().splitlines()):
        address, genre = puzzle.get("url") or puzzle["input"], find_genre(puzzle["genre"])
        if genre and genre.name in LAYOUTS and not read(address).unread:
            found.append({"id": puzzle["id"], "genre": genre.name, "url": address})
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--peers", default="", help="a Python that has puzzlekit and clingo")
    parser.add_argument("--noqx", default="", help="a checkout of noqx")
    parser.add_argument("--cspuz", default="", help="cspuz_core's program run_solver")
    parser.add_argument("--corpus", type=Path, nargs="+", default=CORPUS, help="JSON lines, each with an address")
    parser.add_argument("--genre", action="append", help="only this genre; may be repeated")
    parser.add_argument("--each", type=int, default=1000, help="at most this many of a genre, evenly spread by size")
    parser.add_argument("--seconds", type=float, default=30, help="time limit for each puzzle")
    parser.add_argument("--quick", action="store_true", help="two puzzles of each genre, and 5 seconds")
    args = parser.parse_args()
    if args.quick:
        args.each, args.seconds = 2, 5
    if missing := [path for path in args.corpus if not path.is_file()]:
        parser.error(f"there is no corpus at {missing[0]}")
    puzzles: dict[str, list[Puzzle]] = {}
    for puzzle in sorted(readable(args.corpus), key=lambda puzzle: (puzzle["genre"], area(puzzle))):
        if puzzle["genre"] in (args.genre or [puzzle["genre"]]):
            puzzles.setdefault(puzzle["genre"], []).append(puzzle)
    (compare if args.peers or args.cspuz else growth)(puzzles, args)


if __name__ == "__main__":
    main()
