"""The CPU time to read, build and prove a samurai: the shipped one, and some that have no given to spare.

python benchmarks/boards.py
"""

import os
import random
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import gridwright
from gridwright.file import parse
from gridwright.file.write import write

EXAMPLE = Path(__file__).resolve().parents[1] / "tests/puzzles/samurai.yaml"


def thinned(document, seed):
    """Without each given, in a random order, that the others make needless."""
    for cell in random.Random(seed).sample(sorted(document.givens), len(document.givens)):
        fewer = replace(document, givens={other: d for other, d in document.givens.items() if other != cell})
        if gridwright.load(write(fewer)).solve().status == "unique":
            document = fewer
    return document


def command_seconds(path):
    before = os.times()
    subprocess.run([sys.executable, "-m", "gridwright", "solve", path], check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main():
    shipped = parse.read(EXAMPLE.read_text(encoding="utf-8"))
    print("| samurai | givens | `gridwright solve`, CPU time |\n| --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        for name, document in [("as typed", shipped), *((f"minimal {n}", thinned(shipped, n)) for n in (1, 2))]:
            (path := Path(folder, "samurai.yaml")).write_text(write(document), encoding="utf-8")
            print(f"| {name} | {len(document.givens)} | {min(command_seconds(path) for _ in range(3)):.2f} s |")


if __name__ == "__main__":
    main()
