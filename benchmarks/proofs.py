"""Time the proof of each founding case and each published puzzle with a hidden layer.

    python benchmarks/proofs.py [WORD ...] [--cap SECONDS]

Each puzzle runs in a process of its own. Times are CPU seconds on one core: "build" reads the file and its rules and
loads the solver, and "solve" finds a solution, checks it and proves it unique. Without ../shared, the cases in the
tests are used. Exits 1 on a wrong answer. Needs Linux or macOS.
"""

import argparse
import json
import resource
import subprocess
import sys
import time
from pathlib import Path

from published_rules import RULES, puzzle

from gridwright.budget import Budget, OutOfTime
from gridwright.compile.build import build
from gridwright.formats.read import read
from gridwright.solver.session import Session

CHECKOUT = Path(__file__).resolve().parents[1]
SHARED = CHECKOUT.parent / "shared"


def prove(text: str, cap: float) -> dict:
    start, budget = time.process_time(), Budget(cap)
    session = Session(build(read(text, files=False)), budget)
    session.implied([])  # hands the last clauses over
    built, clauses = time.process_time(), session.size
    status, solution = "none", {}
    try:
        if session.solve():
            (first := session.filling()).verify(session.fixed)
            status, solution = "multiple" if session.solve([session.exclude(first)]) else "unique", first.solution()
    except OutOfTime:
        status = "capped"
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    figures = {"build": built - start, "solve": time.process_time() - built, "clauses": clauses, "peak": peak}
    return {"status": status, "solution": solution, **figures}


def puzzles() -> list[tuple[str, str, dict]]:
    folder = SHARED / "cases" if SHARED.is_dir() else CHECKOUT / "tests/cases"
    found = [
        (path.stem, path.read_text(encoding="utf-8"), json.loads(path.with_suffix(".json").read_text(encoding="utf-8")))
        for path in sorted(folder.glob("*-*-*.yaml"))
        if path.stem.endswith(("unique", "loose", "broken"))
    ]
    for name in RULES if SHARED.is_dir() else ():
        text, digits = puzzle(SHARED / "published", name)
        found.append((name, text, {"status": "unique", "solution": {"digits": digits}}))
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("words", nargs="*", help="only puzzles whose name holds one of these")
    parser.add_argument("--cap", type=float, default=60)
    parser.add_argument("--worker", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.worker:
        print(json.dumps(prove(sys.stdin.read(), args.cap)))
        return 0
    wrong = 0
    print("| Puzzle | Verdict | Build, s | Solve, s | Total, s | Clauses | Peak MB |\n| --- | --- |" + " ---: |" * 5)
    for name, text, wanted in puzzles():
        if not args.words or any(word in name for word in args.words):
            command = [sys.executable, __file__, "--worker", "--cap", str(args.cap)]
            run = json.loads(subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout)
            right = run["status"] == wanted["status"] and wanted.get("solution", {}).items() <= run["solution"].items()
            wrong += (bad := not right and run["status"] != "capped")
            times = " | ".join(f"{t:.2f}" for t in (run["build"], run["solve"], run["build"] + run["solve"]))
            print(
                f"| {name} | {run['status']}{' WRONG' * bad} | {times} | {run['clauses']:,} | {run['peak']:.0f} |",
                flush=True,
            )
    return int(bool(wrong))


if __name__ == "__main__":
    sys.exit(main())
