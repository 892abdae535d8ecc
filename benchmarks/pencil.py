"""Times Gridwright beside noqx and puzzlekit on the puzz.link corpus, and shows how time and memory grow with the grid.

    python -m venv PEERS && PEERS/bin/pip install puzzlekit clingo
    git clone https://github.com/T0nyX1ang/noqx NOQX
    python benchmarks/pencil.py --peers PEERS/bin/python --noqx NOQX [--quick]

Each tool runs in a warm process of its own, one at a time, with one thread. Times are CPU seconds. Gridwright and noqx
solve and prove uniqueness; puzzlekit only finds a solution. Running out of time counts as the limit. A peer that
refuses a puzzle, or finds no solution, is left out for that puzzle.
"""

import argparse
import json
import math
import os
import select
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import geometric_mean
from typing import Any, NamedTuple

from pencil_inputs import Job, for_noqx, for_puzzlekit, signs_at

HERE = Path(__file__).resolve().parent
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

    def __init__(self, name: str, python: str, noqx: str = "") -> None:
        self.name = name
        self.command = [python, str(HERE / "pencil_worker.py"), name, noqx]
        self.process: subprocess.Popen[str] | None = None

    def run(self, puzzle: Puzzle, seconds: float) -> Run | None:
        writers = {"noqx": for_noqx, "puzzlekit": for_puzzlekit}
        job = writers.get(self.name, lambda _, address: {"text": address})(puzzle["genre"], puzzle["url"])
        if job is None:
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
        ready, _, _ = select.select([self.process.stdout], [], [], job["seconds"] + 2)
        if ready and (line := self.process.stdout.readline()):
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


def summary(name: str, results: list[list[Run | None]]) -> list[str]:
    """One row: for each tool its mean time and how many it finished, then our time over the faster peer's."""
    cells = [name, str(len(results))]
    for runs in zip(*results, strict=True):
        timed = [run for run in runs if run and counted(run)]
        mean = geometric_mean(run.seconds for run in timed) if timed else 0
        cells.append(f"{1000 * mean:.0f} ({sum(run.finished for run in timed)})" if timed else "-")
    ratios = [
        ours.seconds / min(run.seconds for run in peers if run and counted(run))
        for ours, *peers in results
        if ours and any(map(counted, peers))
    ]
    return [*cells, *((f"{geometric_mean(ratios):.2f}", str(sum(r > 1 for r in ratios))) if ratios else "--")]


def compare(puzzles: dict[str, list[Puzzle]], args: argparse.Namespace) -> None:
    with ExitStack() as stack:
        pythons = {"gridwright": sys.executable, "noqx": args.peers, "puzzlekit": args.peers}
        tools = [stack.enter_context(closing(Tool(name, python, args.noqx))) for name, python in pythons.items()]
        results: dict[str, list[list[Run | None]]] = {}
        for genre, some in puzzles.items():
            for tool in tools:
                tool.run(some[0], args.seconds)  # each tool loads a genre when it first meets it
            for puzzle in some[len(some) // (2 * args.each) :: math.ceil(len(some) / args.each)]:
                runs = [tool.run(puzzle, args.seconds) for tool in tools]
                results.setdefault(genre, []).append(runs)
                words = (f"{run.status[:40]} {run.seconds:.3f}" if run else "-" for run in runs)
                print(puzzle["id"], *words, sep="\t", file=sys.stderr)
    print(f"Geometric mean of CPU milliseconds (puzzles finished), with a limit of {args.seconds:g} s:\n")
    rows = [summary(genre, runs) for genre, runs in results.items()]
    rows.append(summary("**all**", [runs for some in results.values() for runs in some]))
    table(["genre", "puzzles", "Gridwright", "noqx", "puzzlekit", "ours / faster peer", "losses"], rows)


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--peers", help="a Python that has puzzlekit and clingo; without it, only the growth table")
    parser.add_argument("--noqx", default="", help="a checkout of noqx")
    parser.add_argument("--corpus", type=Path, default=HERE.parents[1] / "shared/corpus/puzzlink.jsonl")
    parser.add_argument("--genre", action="append", help="only this genre; may be repeated")
    parser.add_argument("--each", type=int, default=1000, help="at most this many of a genre, evenly spread by size")
    parser.add_argument("--seconds", type=float, default=30, help="time limit for each puzzle")
    parser.add_argument("--quick", action="store_true", help="two puzzles of each genre, and 5 seconds")
    args = parser.parse_args()
    if args.quick:
        args.each, args.seconds = 2, 5
    if not args.corpus.is_file():
        parser.error(f"there is no corpus at {args.corpus}")
    puzzles: dict[str, list[Puzzle]] = {}
    for puzzle in sorted(map(json.loads, args.corpus.read_text().splitlines()), key=lambda p: (p["genre"], area(p))):
        if puzzle["genre"] in (args.genre or [puzzle["genre"]]):
            puzzles.setdefault(puzzle["genre"], []).append(puzzle)
    if args.peers:
        compare(puzzles, args)
    growth(puzzles, args)


if __name__ == "__main__":
    main()
