"""Time the verdict on drafts of published rulesets at full size, with as few clues as a setter starts from.

    python benchmarks/drafts.py [WORD ...] [--cap SECONDS] [--small]

Times are CPU seconds on one core, from reading the file to the verdict. The drafts are in ../shared/drafts, and without
that folder nothing is run. Exits 1 if a draft is refused.
"""

import argparse
import sys
import time
from pathlib import Path

from gridwright.budget import Budget, OutOfTime
from gridwright.compile.build import build
from gridwright.errors import PuzzleError
from gridwright.formats.read import read
from gridwright.questions.solve import solve

DRAFTS = Path(__file__).resolve().parents[2] / "shared/drafts"


def verdict(path: Path, cap: float) -> tuple[str, float]:
    start = time.process_time()
    budget = Budget(stop=lambda: time.process_time() - start > cap)
    try:
        status = solve(build(read(path.read_text(encoding="utf-8"), files=False), budget), budget).status.value
    except OutOfTime:
        status = "unknown"
    except PuzzleError as error:
        status = f"refused: {error}"
    return status, time.process_time() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("words", nargs="*", help="only drafts whose name holds one of these")
    parser.add_argument("--cap", type=float, default=10, help="CPU seconds for each draft")
    parser.add_argument("--small", action="store_true", help="all the drafts, at the size of their examples")
    args = parser.parse_args()
    if not DRAFTS.is_dir():
        print("Skipped: ../shared/drafts is not there.")
        return 0
    refused = 0
    print("| Draft | Verdict | CPU, s |\n| --- | --- | ---: |")
    for path in sorted((DRAFTS if args.small else DRAFTS / "large").glob("*.yaml")):
        if not args.words or any(word in path.stem for word in args.words):
            status, seconds = verdict(path, args.cap)
            refused += status.startswith("refused")
            print(f"| {path.stem} | {status} | {seconds:.2f} |", flush=True)
    return int(bool(refused))


if __name__ == "__main__":
    sys.exit(main())
