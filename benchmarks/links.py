"""Counts how much of the links in ../shared/corpus is read from the link alone.

    python benchmarks/links.py [--seconds 10]

A link is `right` if the rules that were read or guessed have one solution, the stored one if it has any. It is
`fully read` if nothing is unread besides. The `unseen` links were out of sight while the grammar was written.
"""

import argparse
import json
from collections import Counter
from hashlib import sha256
from pathlib import Path

import gridwright


def counts(row, seconds):
    try:
        verdict = gridwright.load(row["input"], files=False).solve(time_limit=seconds)
    except gridwright.PuzzleError:
        return ["links", "refused"]
    ruled_out = any(item.text == "the stored solution" for item in verdict.unread)
    right = (verdict.partial or verdict.status) == "unique" and not ruled_out
    return ["links", *["right"] * right, *["fully read"] * (right and not verdict.unread)]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=float, default=10, help="the limit for each puzzle")
    parser.add_argument("--corpus", type=Path, default=Path(__file__).resolve().parents[2] / "shared" / "corpus")
    args = parser.parse_args()
    for name in ("fpuzzles", "sudokupad", "sudokumaker"):
        every, unseen = Counter(), Counter()
        for row in map(json.loads, (args.corpus / f"{name}.jsonl").read_text(encoding="utf-8").split("\n")[:-1]):
            every.update(found := counts(row, args.seconds))
            if int(sha256(row["id"].encode()).hexdigest(), 16) % 3 == 0:
                unseen.update(found)
        print(name, "unseen:", dict(unseen), "all:", dict(every), flush=True)


if __name__ == "__main__":
    main()
