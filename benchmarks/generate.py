"""Time the making of new puzzles, and have the Interactive Sudoku Solver (ISS) confirm a sample.

    python benchmarks/generate.py [ISS_CHECKOUT] [--seeds N] [--only WORD ...] [--difficulty LEVEL] [--keep FOLDER]

Each puzzle is one `gridwright generate` command in a process of its own. Times are its CPU seconds on one core, with
start-up, grading and the last proof. A puzzle is *good* if it has no trial and is within a star of what was asked.
The rows of invented rules and of published rulesets' drafts need ../shared. Exits 1 if a puzzle of another row is not
made, or if ISS disagrees. Needs Linux or macOS.
"""

from __future__ import annotations

import argparse
import json
import os
import platform
import resource
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import gridwright
from gridwright.formats.genres import GENRES, genre_example
from gridwright.questions.generate.starters import starter
from gridwright.questions.generate.wishes import DIFFICULTIES, Wishes

HERE = Path(__file__).resolve().parent
SHARED = HERE.parents[1] / "shared"
ISS_NAMES = {"cage": "Cage", "thermo": "Thermo", "arrow": "Arrow"}


class Case(NamedTuple):
    name: str
    text: str
    options: Sequence[str] = ()


SUDOKU = "size: 9x9\nrules: [sudoku]"
TEN = ("--size", "10x10")
TWO_STARS = """size: 10x10
regions: [AAABBBBCCC, AAABBBBCCC, AAABBBBCCC, DDDEEEEFFF, DDDEEEEFFF, DDDEEEEFFF, DGGHHIIJJF, GGGHHIIJJJ, GGGHHIIJJJ, GGGHHIIJJJ]
rules: [star-battle: 2]"""  # noqa: E501
CASES = (
    Case("Killer 9x9, no givens", SUDOKU, ("--place", "cage", "--givens", "0")),
    Case("Thermo 9x9", SUDOKU, ("--place", "thermo,givens")),
    Case("Arrow 9x9", SUDOKU, ("--place", "arrow,givens")),
    Case("Fog 9x9, cages", f"{SUDOKU}\nfog: r1c1", ("--place", "cage,givens")),
    Case("Region Whispers 9x9", starter("region-whispers"), ("--size", "9x9")),
    Case("Trichroma 10x10", starter("trichroma"), TEN),
    Case("Gotta Catch 'Em All 12x12", starter("gotta-catch-em-all")),
    Case("Narrow Cave 11x11", starter("narrow-cave"), ("--size", "11x11", "--givens", "30")),
    Case("Star Battle 10x10", TWO_STARS),
    *(Case(f"{name} 10x10", genre_example(GENRES[name.lower()]), TEN) for name in ("Kakuro", "LITS", "Norinori")),
)


class Run(NamedTuple):
    said: dict[str, Any]
    seconds: float
    megabytes: float
    file: Path


def generate(case: Case, seed: int, folder: Path, more: Sequence[str], cap: int) -> Run:
    """The command is ended once it has used `cap` CPU seconds, and has then made nothing."""
    file = folder / f"{'-'.join(''.join(c if c.isalnum() else ' ' for c in case.name.lower()).split())}-{seed}.yaml"
    words = ["generate", case.text, "--seed", str(seed), "-o", str(file), "--overwrite", "--json", *case.options, *more]
    with subprocess.Popen(
        [sys.executable, "-m", "gridwright", *words],
        stdout=subprocess.PIPE,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (cap, cap)),
    ) as process:
        assert process.stdout
        said = json.loads(process.stdout.read() or '{"status": "unknown"}')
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


def row(case: Case, runs: Sequence[Run], difficulty: str | None) -> list[object]:
    made = [run.said for run in runs if run.said["status"] == "unique"]
    seconds, (least, most) = [run.seconds for run in runs], Wishes(difficulty=difficulty).stars
    stars = sorted({said["stars"] or 5 for said in made})
    good = sum(said["trials"] == 0 and least - 1 <= said["stars"] <= most + 1 for said in made)
    notes = [" ".join(said.get("notes", ())) for said in made]
    return [
        case.name,
        f"{good} of {len(runs)}",
        "-".join(map(str, dict.fromkeys(stars[:1] + stars[-1:]))),
        f"{median(seconds):.1f}",
        f"{max(seconds):.1f}",
        f"{max(run.megabytes for run in runs):.0f}",
        f"{median(said['clues'] for said in made):g}" if made else "",
        sum("No step of its solve path uses" not in note for note in notes),
        sum("givens were added" in note for note in notes),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkout", nargs="?", type=Path, help="a checkout of sigh/Interactive-Sudoku-Solver")
    parser.add_argument("--only", nargs="+", metavar="WORD", help="the rows with a word that starts so")
    parser.add_argument("--seeds", type=int, default=10, help="for each row")
    parser.add_argument("--difficulty", choices=DIFFICULTIES)
    parser.add_argument("--cap", type=int, default=300, metavar="SECONDS", help="of CPU time for one puzzle")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the puzzles here")
    args = parser.parse_args()
    shared = [
        Case(f"{label} {file.stem}", file.read_text("utf-8"))
        for label, folder in (("Invented:", "invented"), ("Draft", "drafts"))
        for file in sorted((SHARED / folder).glob("*.yaml"))
    ]
    words = [f" {word.lower()}" for word in args.only or [""]]
    cases = [case for case in (*CASES, *shared) if any(word in f" {case.name.lower()}" for word in words)]
    more = ["--difficulty", args.difficulty] if args.difficulty else []
    print(f"{platform.machine()}, Python {platform.python_version()}; CPU seconds, seeds from 1.\n")
    titles = ["Puzzle", "Good", "Stars", "Median", "Worst", "Peak, MB", "Clues", "Every rule used", "Givens added"]
    titles += ["ISS agrees"] if args.checkout else []
    print(f"| {' | '.join(titles)} |\n| --- |{' --: |' * (len(titles) - 1)}")
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for case in cases:
            runs = [generate(case, seed, folder, more, args.cap) for seed in range(1, args.seeds + 1)]
            files = [run.file for run in runs if run.said["status"] == "unique"]
            agreed = [confirmed(files, args.checkout)] if args.checkout else []
            failed |= len(files) < len(runs) and case not in shared
            failed |= any(len(set(words.split(" of "))) > 1 for words in agreed)
            print(f"| {' | '.join(map(str, row(case, runs, args.difficulty) + agreed))} |", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
