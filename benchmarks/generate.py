"""Time the making of new puzzles, and have the Interactive Sudoku Solver (ISS) confirm a sample.

    python benchmarks/generate.py [ISS_CHECKOUT] [--quick] [--only WORD ...] [--keep FOLDER]

Each puzzle is one `gridwright generate` command in a process of its own. Times are its CPU seconds on one core, with
start-up, grading and the last proof. Exits 1 if a puzzle is not made, or if ISS disagrees. Needs Linux or macOS.
"""

from __future__ import annotations

import argparse
import json
import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import gridwright
from gridwright.questions.generate.starters import starter

HERE = Path(__file__).resolve().parent
INVENTED = HERE.parents[1] / "shared" / "invented"
ISS_NAMES = {"cage": "Cage", "thermo": "Thermo", "arrow": "Arrow"}


class Case(NamedTuple):
    name: str
    text: str
    options: Sequence[str] = ()
    target: int | None = None  # seconds
    seeds: int = 10


SUDOKU = "size: 9x9\nrules: [sudoku]"
CASES = (
    Case("Region Whispers 6x6", starter("region-whispers"), (), 2),
    Case("Region Whispers 9x9", starter("region-whispers"), ("--size", "9x9"), 20),
    Case("Narrow Cave 5x5", starter("narrow-cave"), (), 10),
    Case("Narrow Cave 11x11", starter("narrow-cave"), ("--size", "11x11", "--givens", "30"), 600, 3),
    Case("Gotta Catch 'Em All 12x12", starter("gotta-catch-em-all"), (), 60),
    Case("Trichroma 10x10", starter("trichroma"), ("--size", "10x10"), 30),
    Case("Killer 9x9, no givens", SUDOKU, ("--place", "cage", "--givens", "0"), 30),
    Case("Thermo 9x9", SUDOKU, ("--place", "thermo,givens"), seeds=5),
    Case("Arrow 9x9", SUDOKU, ("--place", "arrow,givens"), seeds=5),
)


class Run(NamedTuple):
    said: dict[str, Any]
    seconds: float
    megabytes: float
    file: Path


def generate(case: Case, seed: int, folder: Path) -> Run:
    file = folder / f"{'-'.join(''.join(c if c.isalnum() else ' ' for c in case.name.lower()).split())}-{seed}.yaml"
    words = ["generate", case.text, "--seed", str(seed), "-o", str(file), "--json", *case.options]
    with subprocess.Popen([sys.executable, "-m", "gridwright", *words], stdout=subprocess.PIPE) as process:
        assert process.stdout
        said = json.loads(process.stdout.read())
        usage = os.wait4(process.pid, 0)[2]
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(said, usage.ru_utime + usage.ru_stime, megabytes, file)


def iss_text(file: Path) -> str | None:
    """The puzzle in ISS's own notation, if it is a sudoku of cages, thermos and arrows."""
    model = gridwright.load(file).model()
    parts = []
    for clue in model.clues:
        cells = "~".join(str(cell).upper() for cell in clue.cells)
        if clue.rule == "givens":
            parts.append(f".~{cells}_{clue.arguments['digit']}")
        elif clue.rule in ISS_NAMES:
            total = f"~{clue.arguments['total']}" if clue.rule == "cage" else ""
            parts.append(f".{ISS_NAMES[clue.rule]}{total}~{cells}")
        elif clue.rule != "sudoku":
            return None
    return "".join(parts)


def confirmed(files: Sequence[Path], checkout: Path) -> str:
    """Of how many ISS finds the same single solution."""
    texts = {file: text for file in files if (text := iss_text(file))}
    if not texts:
        return ""
    asked = "".join(json.dumps({"input": text, "cap": 120}) + "\n" for text in texts.values())
    command = ["node", str(HERE / "iss_peer.mjs"), str(checkout)]
    answers = subprocess.run(command, input=asked, capture_output=True, text=True, check=True).stdout.splitlines()
    ours = [" ".join((gridwright.load(file).solve().solution or {})["digits"]) for file in texts]
    theirs = [json.loads(line) for line in answers]
    agreed = sum(x["status"] == "unique" and x["digits"] == digits for x, digits in zip(theirs, ours, strict=True))
    return f"{agreed} of {len(texts)}"


def row(case: Case, runs: Sequence[Run], agreed: str) -> str:
    made = [run.said for run in runs if run.said["status"] == "unique"]
    seconds = [run.seconds for run in runs]
    cells = [
        case.name,
        f"{len(made)} of {len(runs)}",
        f"{median(seconds):.1f}",
        f"{max(seconds):.1f}",
        case.target or "",
        f"{max(run.megabytes for run in runs):.0f}",
        f"{median(said['clues'] for said in made):g}" if made else "",
        sum(said["trials"] == 0 for said in made),
        sum(not any("proof does not need" in note for note in said.get("notes", ())) for said in made),
        agreed,
    ]
    return f"| {' | '.join(map(str, cells))} |"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkout", nargs="?", type=Path, help="a checkout of sigh/Interactive-Sudoku-Solver")
    parser.add_argument("--quick", action="store_true", help="one seed each, and no 11x11")
    parser.add_argument("--only", nargs="+", metavar="WORD", help="the rows with a word that starts so")
    parser.add_argument("--seeds", type=int, help="at most this many seeds a row")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the puzzles here")
    args = parser.parse_args()
    own = [Case(f"Own rule: {file.stem}", file.read_text("utf-8"), seeds=3) for file in sorted(INVENTED.glob("*.yaml"))]
    cases = [case for case in (*CASES, *own) if not (args.quick and (case.target or 0) > 60)]
    words = [f" {word.lower()}" for word in args.only or [""]]
    cases = [case for case in cases if any(word in f" {case.name.lower()}" for word in words)]
    print(f"{platform.machine()}, Python {platform.python_version()}; CPU seconds, seeds from 1.\n")
    print("| Puzzle | Made | Median | Worst | Target | Peak, MB | Clues | No trials | All rules needed | ISS agrees |")
    print("| --- |" + " --: |" * 9)
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for case in cases:
            seeds = 1 if args.quick else min(case.seeds, args.seeds or case.seeds)
            runs = [generate(case, seed, folder) for seed in range(1, seeds + 1)]
            files = [run.file for run in runs if run.said["status"] == "unique"]
            agreed = confirmed(files, args.checkout) if args.checkout else ""
            failed |= (len(files) < len(runs) and case not in own) or len(set(agreed.split(" of "))) > 1
            print(row(case, runs, agreed), flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
