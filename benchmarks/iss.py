"""Time "solve and prove unique" for Gridwright and for the Interactive Sudoku Solver (ISS), side by side.

    python benchmarks/iss.py [ISS_CHECKOUT] [--quick] [--only WORD ...] [--each] [--parts ...]

Times are CPU seconds on one core. A whole process is one command, start-up included, and is timed on every third
puzzle of each family. A warm run parses, builds and proves in a process that has solved other puzzles. It is timed on
every puzzle: the `first` time, and `again` as the best of three, as after an edit. A puzzle that takes over half a
second is run only once. A run that reaches the cap counts as the cap. Exits 1 if the two solvers disagree.
Needs Linux or macOS.
"""

from __future__ import annotations

import argparse
import compileall
import json
import os
import platform
import resource
import signal
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from math import ceil, isqrt
from pathlib import Path
from statistics import geometric_mean
from typing import Any, NamedTuple

import gridwright
from gridwright.budget import Budget, OutOfTime
from gridwright.compile.build import build
from gridwright.errors import PuzzleError
from gridwright.file.write import write
from gridwright.formats.iss.items import every_kind, read_items
from gridwright.formats.read import read
from gridwright.language.source import Source
from gridwright.questions.count import count
from gridwright.questions.solve import solve

HERE = Path(__file__).resolve().parent
SHARED = HERE.parents[1] / "shared"
PARTS = ("process", "warm", "count", "cage", "growth")
HARD = 0.1  # seconds of warm ISS that make a killer hard
CHAOS = "chaos, connectivity"
FAMILIES = (  # the first that shares a type of constraint with a puzzle
    (CHAOS, {"ChaosConstruction", "ConnectedValues"}),
    ("custom rules, extra variables", {"NFA", "Regex", "Pair", "PairX", "Binary", "BinaryX", "Or", "Var"}),
    ("little killers", {"LittleKiller"}),
    ("outside clues", {"Sandwich", "XSum", "Skyscraper", "HiddenSkyscraper", "NumberedRoom", "FullRank"}),
)
HOUSES = {"Shape", "Given", "Diagonal", "Jigsaw", "NoBoxes", "RegionSize", "Windoku", "DisjointSets", "AllDifferent"}
COUNTS = {  # each with the number to stop at
    "6x6, first row given": (".Shape~6x6" + "".join(f".~R1C{n}_{n}" for n in range(1, 7)), None),
    "6x6, three givens": (".Shape~6x6.~R1C1_1.~R1C2_2.~R1C3_3", None),
    "9x9, a thermometer and two cages": (
        ".Thermo~R1C1~R2C2~R3C3~R4C4.Cage~15~R5C5~R5C6~R6C6.Cage~20~R8C1~R8C2~R9C1~R9C2",
        300_000,
    ),
}
OWN_CAGE = """\
def my_cage(cells: Cells, total: int):
    "Digits in a cage do not repeat, and sum to {total}."
    assert distinct(digit[cells]) and sum(digit[cells]) == total
"""


class Run(NamedTuple):
    status: str
    seconds: float
    digits: str = ""
    megabytes: float = 0

    @property
    def finished(self) -> bool:
        return self.status in ("unique", "multiple", "none")


@dataclass
class Case:
    name: str
    text: str
    family: str
    runs: dict[tuple[str, str], Run] = field(default_factory=dict)  # by part and solver


def family_of(text: str) -> str:
    kinds = every_kind(read_items(text))
    named = next((name for name, types in FAMILIES if kinds & types), None)
    if named or kinds <= HOUSES | {"AntiKnight", "AntiKing"}:
        return named or "givens and houses"
    return "killers" if kinds <= HOUSES | {"Cage"} else "lines, dots, others"


def load_cases(args: argparse.Namespace) -> list[Case]:
    lines = map(json.loads, args.corpus.read_text(encoding="utf-8").splitlines())
    cases = [Case(line["id"], line["input"], family_of(line["input"])) for line in lines]
    cases = [case for case in cases if not args.only or any(w in case.name or w in case.family for w in args.only)]
    return [case for group in by_family(cases).values() for case in group[:: 6 if args.quick else 1]]


def by_family(cases: Iterable[Case]) -> dict[str, list[Case]]:
    groups = defaultdict(list)
    for case in cases:
        groups[case.family].append(case)
    return dict(sorted(groups.items()))


def settled(answer: dict[str, Any], seconds: float, cap: float, megabytes: float = 0) -> Run:
    digits = answer.get("digits") or " ".join((answer.get("solution") or {}).get("digits", ()))
    run = Run(answer.get("status", "error"), max(seconds, 1e-4), digits, megabytes)
    if seconds >= cap:
        return Run("unknown", cap, "", megabytes)
    return run if run.finished else run._replace(seconds=cap)


def whole_process(command: Sequence[str], given: str, cap: float) -> Run:
    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (ceil(cap) + 1, ceil(cap) + 1))

    with tempfile.TemporaryFile("w+") as source, tempfile.TemporaryFile("w+") as output:
        source.write(given)
        source.seek(0)
        process = subprocess.Popen(command, stdin=source, stdout=output, stderr=subprocess.DEVNULL, preexec_fn=limit)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        output.seek(0)
        answer = json.loads(output.read() or "{}") if not os.WIFSIGNALED(process.returncode) else {}
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return settled(answer, usage.ru_utime + usage.ru_stime, cap, megabytes)


def our_warm_run(text: str, cap: float) -> Run:
    budget, start = Budget(), time.thread_time()  # under a timer, the process's clock moves in steps of 4 ms
    signal.signal(signal.SIGPROF, lambda *_: budget.cancel())
    signal.setitimer(signal.ITIMER_PROF, cap * 1.01)
    try:
        answer = solve(build(read(text, files=False), budget), budget, details=False).as_json()
    except OutOfTime:
        answer = {"status": "unknown"}
    except PuzzleError:
        answer = {"status": "error"}
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return settled(answer, time.thread_time() - start, cap)


def start_peer(checkout: Path) -> subprocess.Popen[str]:
    command = ["node", str(HERE / "iss_peer.mjs"), str(checkout)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def ask_peer(peer: subprocess.Popen[str], **request: object) -> Any:
    assert peer.stdin and peer.stdout
    print(json.dumps(request), file=peer.stdin, flush=True)
    return json.loads(peer.stdout.readline())


def peer_warm_run(peer: subprocess.Popen[str], text: str, cap: float) -> Run:
    answer = ask_peer(peer, input=text, cap=cap)
    return settled(answer, answer["seconds"], cap)


def first_and_best(run: Callable[..., Run], *arguments: object) -> tuple[Run, Run]:
    runs = [run(*arguments)]
    runs += [run(*arguments) for _ in range(2) if runs[0].seconds < 0.5]
    return runs[0], min(runs, key=lambda one: one.seconds)


def best(run: Callable[..., Run], *arguments: object) -> Run:
    return first_and_best(run, *arguments)[1]


def measure(cases: Sequence[Case], args: argparse.Namespace) -> None:
    node = ["node", str(HERE / "iss_peer.mjs"), str(args.checkout)]
    ours = [sys.executable, "-m", "gridwright", "solve", "-", "--json"]
    # All the processes come first: a child's peak memory would count that of this process once it has grown.
    sample = [case for group in by_family(cases).values() for case in group[:: 1 if args.only or args.quick else 3]]
    for case in sample if "process" in args.parts else ():
        case.runs["process", "ours"] = whole_process(ours, case.text, args.cap)
        if args.checkout:
            request = json.dumps({"input": case.text, "cap": args.cap}) + "\n"
            case.runs["process", "ISS"] = whole_process(node, request, args.cap)
        report_progress(case, "process")
    if "warm" not in args.parts:
        return
    peer = start_peer(args.checkout) if args.checkout else None
    for case in cases:
        case.runs["first", "ours"], case.runs["warm", "ours"] = first_and_best(our_warm_run, case.text, args.cap)
        if peer:
            case.runs["first", "ISS"], case.runs["warm", "ISS"] = first_and_best(
                peer_warm_run, peer, case.text, args.cap
            )
            if case.family == "killers":
                case.family = "hard killers" if case.runs["warm", "ISS"].seconds > HARD else "quick killers"
        report_progress(case, "warm")
    if peer:
        peer.communicate()


def report_progress(case: Case, part: str) -> None:
    times = ", ".join(f"{solver} {shown(run)}" for (which, solver), run in case.runs.items() if which == part)
    print(f"{case.name}, {part}: {times}", file=sys.stderr, flush=True)


def shown(run: Run) -> str:
    return milliseconds(run.seconds) if run.finished else "capped" if run.status == "unknown" else "FAILED"


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.{1 if seconds < 0.01 else 0}f}"


def mean(runs: Sequence[Run]) -> float:
    return geometric_mean(run.seconds for run in runs)


def summary(runs: Sequence[Run]) -> str:
    capped, failed = sum(run.status == "unknown" for run in runs), sum(run.status == "error" for run in runs)
    return milliseconds(mean(runs)) + f" ({capped} capped)" * bool(capped) + f" ({failed} failed)" * bool(failed)


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n")
    for row in (header, ["---", *["---:"] * (len(header) - 1)], *rows):
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def print_families(cases: Sequence[Case], part: str, solvers: Sequence[str]) -> None:
    cases = [case for case in cases if (part, "ours") in case.runs]
    groups = by_family(cases) | {"**all digit-only**": [case for case in cases if case.family != CHAOS]}
    rows = []
    for name, group in groups.items():
        runs = [[case.runs[part, solver] for case in group] for solver in solvers]
        if group:
            ratio = [f"{mean(runs[0]) / mean(peer):.2f}" for peer in runs[1:]]
            peaks = [f"{max(run.megabytes for run in some):.0f}" for some in runs if part == "process"]
            rows.append([name, len(group), *map(summary, runs), *ratio, *peaks])
    header = ["Family", "Puzzles", *(f"{solver}, ms" for solver in solvers), *["ours / ISS"] * (len(solvers) - 1)]
    header += [f"{solver}, peak MB" for solver in solvers if part == "process"]
    print_table({"process": "Whole process", "first": "Warm, first time", "warm": "Warm, again"}[part], header, rows)


def our_count(text: str, limit: int | None) -> Run:
    start = time.process_time()
    found = count(build(read(text, files=False)), limit=limit).count
    return Run("multiple", time.process_time() - start, f"{found:,}")


def peer_count(peer: subprocess.Popen[str], text: str, limit: int | None) -> Run:
    answer = ask_peer(peer, input=text, count=limit or 0)
    return Run("multiple", answer["seconds"], f"{answer['count']:,}")


def compare_counts(checkout: Path | None) -> list[str]:
    """Gives the puzzles whose counts differ."""
    peer = start_peer(checkout) if checkout else None
    rows, differing = [], []
    for name, (text, limit) in COUNTS.items():
        ours = min([our_count(text, limit) for _ in range(3)])
        rows.append([name, ours.digits, milliseconds(ours.seconds)])
        if peer:
            theirs = min([peer_count(peer, text, limit) for _ in range(3)])
            rows[-1] += [milliseconds(theirs.seconds), f"{ours.seconds / theirs.seconds:.2f}"]
            differing += [name] if theirs.digits != ours.digits else []
    if peer:
        peer.communicate()
    header = ["Puzzle", "Solutions", "ours, ms", *(["ISS, ms", "ours / ISS"] if peer else [])]
    print_table("Counting, warm, best of three", header, rows)
    return differing


def compare_cages(cases: Sequence[Case], cap: float) -> None:
    """The killers again as puzzle files, with the built-in cage and with one that the file defines."""
    documents = [read(case.text) for case in cases if case.family in ("killers", "quick killers")]
    built_in, defined = [], []
    for document in documents:
        rules = [
            entry._replace(rule="my-cage") if entry.rule == "cage" and isinstance(entry.arguments, dict) else entry
            for entry in document.rules
        ]
        built_in.append(best(our_warm_run, write(document), cap))
        defined.append(best(our_warm_run, write(replace(document, rules=tuple(rules), define=Source(OWN_CAGE))), cap))
    if documents:
        row = [len(documents), summary(built_in), summary(defined), f"{mean(defined) / mean(built_in):.2f}"]
        print_table("A cage defined in the file, warm", ["Killers", "built in, ms", "defined, ms", "ratio"], [row])


def patterned_killer(side: int) -> str:
    """A sudoku of that side, covered with cages of up to three cells along its rows."""
    box = isqrt(side)
    cages = {}
    for r in range(side):
        for start in range(0, side, 3):
            columns = range(start, min(start + 3, side))
            total = sum((r * box + r // box + k) % side + 1 for k in columns)
            cages[" ".join(f"r{r + 1}c{k + 1}" for k in columns)] = total
    return json.dumps({"size": f"{side}x{side}", "rules": ["sudoku", {"cage": cages}]})


BUILD_ONLY = """\
import json, sys, time
from gridwright.formats.read import read
from gridwright.budget import Budget
from gridwright.solver.session import Session
from gridwright.compile.build import build
document = read(sys.stdin.read(), files=False)
start = time.process_time()
model = build(document)
len(model.claims)  # stamped clues are compiled only when asked for
built = time.process_time()
Session(model, Budget())
print(json.dumps({"status": "none", "digits": f"{len(model.claims)} {built - start} {time.process_time() - built}"}))
"""


def growth_rows() -> list[list[object]]:
    rows: list[list[object]] = []
    for side in (9, 16, 25):
        for name, text in (("sudoku", f"size: {side}x{side}\nrules: [sudoku]"), ("killer", patterned_killer(side))):
            run = whole_process([sys.executable, "-c", BUILD_ONLY], text, 120)
            claims, *times = run.digits.split() or ("FAILED", "nan", "nan")
            rows.append(
                [f"{side}x{side} {name}", claims, *map(milliseconds, map(float, times)), f"{run.megabytes:.0f}"]
            )
    return rows


def disagreements(cases: Sequence[Case]) -> list[str]:
    def verdicts(case: Case) -> set[tuple[str, str]]:
        return {(run.status, run.digits * (run.status == "unique")) for run in case.runs.values() if run.finished}

    return [case.name for case in cases if len(verdicts(case)) > 1]


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkout", nargs="?", type=Path, help="a checkout of sigh/Interactive-Sudoku-Solver")
    parser.add_argument("--corpus", type=Path, default=SHARED / "corpus/iss.jsonl", help="lines with id and input")
    parser.add_argument("--only", nargs="+", metavar="WORD", help="puzzles whose id or family holds one of these")
    parser.add_argument("--quick", action="store_true", help="every sixth puzzle of each family, capped at 3 s")
    parser.add_argument("--cap", type=float, help="CPU seconds for one run (default 5)")
    parser.add_argument("--parts", nargs="+", choices=PARTS, help="default: all, or with --only the first two")
    parser.add_argument("--each", action="store_true", help="add a table with a row for each puzzle")
    args = parser.parse_args()
    args.cap = args.cap or (3 if args.quick else 5)
    args.parts = args.parts or (PARTS[:2] if args.only else PARTS)
    if args.checkout and not (args.checkout / "js/sudoku_parser.js").is_file():
        parser.error(f"{args.checkout} is not a checkout of ISS")
    if not args.corpus.is_file():
        parser.error(f"there is no file {args.corpus}; name one with --corpus")
    return args


def main() -> int:
    args = arguments()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    compileall.compile_dir(Path(gridwright.__file__).parent, quiet=2)  # as installing does
    cases = load_cases(args)
    if not cases:
        sys.exit("No puzzle matches --only.")
    print(f"{len(cases)} puzzles, capped at {args.cap:g} s; geometric means of CPU time on one core.")
    print(f"{platform.system()} {platform.machine()}, Python {platform.python_version()}.")
    growth = growth_rows() if "growth" in args.parts else []
    measure(cases, args)
    for part in ("process", "first", "warm"):
        if any((part, "ours") in case.runs for case in cases):
            print_families(cases, part, ["ours", "ISS"] if args.checkout else ["ours"])
    if args.each:
        header = ["Puzzle", *(f"{solver} {part}, ms" for part, solver in cases[0].runs)]
        rows = ([c.name, *[shown(c.runs[key]) if key in c.runs else "" for key in cases[0].runs]] for c in cases)
        print_table("Each puzzle", header, rows)
    miscounted = compare_counts(args.checkout) if "count" in args.parts else []
    if "cage" in args.parts:
        compare_cages(cases, args.cap)
    if growth:
        print_table("Building the model", ["Grid", "Claims", "interpret, ms", "encode and load, ms", "peak MB"], growth)
    if differing := disagreements(cases) + miscounted:
        print(f"\nThe verdicts differ on: {', '.join(differing)}")
    return int(bool(differing))


if __name__ == "__main__":
    sys.exit(main())
