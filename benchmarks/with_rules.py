"""Proves published puzzles from their links, each with a file of rules in `with/` that holds none of its clues.

    python benchmarks/with_rules.py listed|drawn [--seconds 60] [NAME ...]

A file's first line gives the puzzle's id in ../shared/corpus. One that has only comments could not be stated, and says
why. `listed` has the puzzles of unread.txt there, and `drawn` a later draw at random from the other unread links.
"""

import argparse
import json
import statistics
import time
from pathlib import Path

import gridwright

FOLDER = Path(__file__).resolve().parent / "with"
QUICK = 10  # seconds


def puzzles(corpus):
    lines = (line for name in ("sudokupad", "fpuzzles") for line in (corpus / f"{name}.jsonl").open(encoding="utf-8"))
    return {row["id"]: row for row in map(json.loads, lines)}


def outcome(row, file, seconds):
    """`proved` needs the one solution to agree with the corpus's in every cell of the grid."""
    try:
        puzzle = gridwright.load(row["input"], rules=file)
        verdict = puzzle.solve(time_limit=seconds)
    except gridwright.PuzzleError as error:
        return f"refused: {error}"
    if verdict.status != "unique":
        unread = "; ".join(item.text for item in verdict.unread[:4])
        return f"{verdict.partial or verdict.status} {unread}".strip()
    grid, found = puzzle.document.grid, " ".join(verdict.as_json()["solution"]["digits"]).split()
    cells = [cell for line in grid.frame for cell in line]
    pairs = [
        (str(int(a, 36) if str(a).isalpha() else a), b)
        for cell, a, b in zip(cells, row["solution"], found, strict=True)
        if cell in grid
    ]
    same = all(stored == digit or (stored in (".", "?", "0", "") and not digit.isdigit()) for stored, digit in pairs)
    return "proved" if same else "WRONG: not the stored solution"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("set", choices=["listed", "drawn"])
    parser.add_argument("names", nargs="*", help="only the files whose names start so")
    parser.add_argument("--seconds", type=float, default=60, help="the limit for each puzzle")
    parser.add_argument("--corpus", type=Path, default=FOLDER.parents[2] / "shared" / "corpus")
    args = parser.parse_intermixed_args()
    known, lengths, times = puzzles(args.corpus), [], []
    files = [
        file for file in sorted((FOLDER / args.set).glob("*.yaml")) if file.stem.startswith(tuple(args.names or [""]))
    ]
    for file in files:
        first, *lines = file.read_text(encoding="utf-8").splitlines()
        length = sum(bool(line.strip()) and not line.lstrip().startswith("#") for line in lines)
        if not length:
            print(f"{file.stem:32} not stated: {' '.join(line.lstrip('# ') for line in lines[1:])}")
            continue
        start = time.process_time()
        result = outcome(known[first.split()[-1]], file, args.seconds)
        spent = time.process_time() - start
        print(f"{file.stem:32} {length:3} lines {spent:6.2f} s  {result}", flush=True)
        lengths.append(length)
        times += [spent] * (result == "proved")
    quick = sum(spent <= QUICK for spent in times)
    print(f"{len(times)} of {len(files)} proved unique and equal to the stored solution; {len(lengths)} stated")
    print(f"median {statistics.median(lengths or [0]):g} lines; {quick} of the proofs within {QUICK} s of CPU")


if __name__ == "__main__":
    main()
