"""Times of candidates, audit, explain and count beside a proof's, on the founding cases and on classic sudoku.

    python benchmarks/questions.py ../shared [--quick] [--check] [--no-paths] [--only WORD] [--cap SECONDS]

Times are CPU seconds after loading, each puzzle in a fresh process. `--check` also verifies every answer: candidates
against the union of all solutions, a clash against each member's removal, and each step with a fresh solver.
"""

import argparse
import json
import resource
import signal
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from gridwright import load
from gridwright.budget import Budget
from gridwright.questions.audit import audit
from gridwright.questions.candidates import candidates
from gridwright.questions.count import count
from gridwright.questions.explain.path import explain
from gridwright.questions.solve import solve
from gridwright.solver.session import Session

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from every_solution import every_solution
from path_checks import unfounded

QUICK = ("cave-5", "whispers-6", "trichroma-6")
CLASSICS = 100
COUNTED = {  # each with the numbers to stop at
    "size: 9x9\nrules: [sudoku]": (100_000, 400_000, 1_600_000),
    "size: 5x5\nrules: [cave]": (400, 1600, 6400),
}


def timed(question, source, cap):
    """The answer and its CPU time. Each question builds its own model, so that none gains from another's work."""
    puzzle, budget = load(source), Budget()
    signal.signal(signal.SIGVTALRM, lambda *_: budget.cancel())
    signal.setitimer(signal.ITIMER_VIRTUAL, cap)
    started = time.process_time()
    answer = question(puzzle.model(), budget)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return answer, time.process_time() - started


def faults(found, audited, path):
    if found.complete and found.status == "multiple":
        union = {fact for solution in every_solution(found.model) for fact in solution if fact.holds}
        for layer in {fact.layer for fact in union}:
            marks = {(cell, token) for cell, tokens in found.candidates[layer].items() for token in tokens}
            if marks != {(fact.cell, fact.token) for fact in union if fact.layer == layer}:
                yield f"wrong candidates in {layer}"
    for left_out in (None, *audited.conflict) if audited.conflict and audited.complete else ():
        claims = [claim for claim in audited.model.claims if claim.clue in {*audited.conflict} - {left_out}]
        if Session(audited.model, Budget(), claims).solve() != (left_out is not None):
            yield "the clash is not minimal" if left_out else "the clash has a solution"
    if path and (wrong := unfounded(path.model, path.steps)):
        yield f"{len(wrong)} steps do not follow"


def case(file, cap, check, no_path):
    load(file).model()  # the first model in a process pays for reading the catalogue
    _, proof = timed(lambda model, budget: solve(model, budget, details=False), file, cap)
    found, marking = timed(candidates, file, cap)
    audited, auditing = timed(audit, file, cap)
    path, explaining = timed(explain, file, cap) if file.stem.endswith("unique") and not no_path else (None, 0)
    row = [file.stem, f"{proof:.2f}", f"{marking:.2f}{'' if found.complete else ' cut off'}", f"{marking / proof:.1f}"]
    row.append(f"{auditing:.2f}{'' if audited.complete else ' cut off'}")
    small = sum(len(step.uses) <= 4 for step in path.steps) if path else 0
    if path:
        row += [f"{explaining:.1f}{'' if path.solved else ' cut off'}", len(path.steps), path.trials]
        row.append(f"{small / max(1, len(path.steps)):.0%}")
    row += [""] * (9 - len(row)) + [resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024]
    row += ["; ".join(faults(found, audited, path)) or "right"] if check else []
    return row, small, len(path.steps) if path else 0


def classics(name, inputs, cap):
    runs = [timed(explain, source, cap) for source in inputs]
    times = sorted(seconds for _, seconds in runs)
    solved, quick = sum(path.solved for path, _ in runs), sum(seconds <= 2 for seconds in times)
    return [name, len(runs), solved, f"{statistics.median(times):.3f}", f"{times[-1]:.2f}", quick]


def counting(source, limit, cap):
    counted, seconds = timed(lambda model, budget: count(model, budget, limit), source, cap)
    return f"{seconds / counted.count * 1e6:.3g} µs at {counted.count:,}"


def show(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def heading(*names):
    show(*names)
    show(*"-" * len(names))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path, help="the folder that holds cases/ and corpus/")
    parser.add_argument("--quick", action="store_true", help="only the small cases, and a few sudoku")
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--no-paths", action="store_true", help="leave out explain")
    parser.add_argument("--only", default="", help="a part of a case's name, 'classic' or 'count'")
    parser.add_argument("--cap", type=float, default=600, help="CPU seconds for each question")
    args = parser.parse_args()
    files = [file for file in sorted((args.shared / "cases").glob("*.yaml")) if args.only in file.stem]
    files = [file for file in files if file.stem.startswith(QUICK) or not args.quick]
    names = ["case", "proof", "candidates", "ratio", "audit", "explain", "steps", "trials", "4 clues or fewer", "MB"]
    small = steps = 0
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        if files:
            heading(*names, *["check"] * args.check)
        for file in files:
            row, few, more = pool.submit(case, file, args.cap, args.check, args.no_paths).result()
            small, steps = small + few, steps + more
            show(*row)
        if steps:
            print(f"\n{small / steps:.1%} of {steps} steps cite four clues or fewer.\n")
        for source, limits in COUNTED.items() if args.only in "count" else ():
            show(source.replace("\n", ", "), *[pool.submit(counting, source, n, args.cap).result() for n in limits])
        if args.only in "classic" and not args.no_paths:
            heading("explain", "puzzles", "solved", "median", "slowest", "within 2 s")
            for name in ("rated", "classic"):
                lines = (args.shared / "corpus" / f"{name}.jsonl").read_text().splitlines()
                puzzles = [
                    p["input"] for p in map(json.loads, lines) if p.get("count") in (None, 1) and len(p["input"]) == 81
                ]
                sample = puzzles[:: max(1, len(puzzles) // (10 if args.quick else CLASSICS))]
                show(*pool.submit(classics, f"corpus/{name}", sample, args.cap).result())


if __name__ == "__main__":
    main()
