"""Times pictures of solved puzzles, and prints a Markdown table.

    python benchmarks/render.py [--quick]

Each figure is the median wall time of several fresh processes, so it includes importing the drawing code, loading the
font and everything else that the first picture costs. Loading and solving the puzzle are not included.
"""

from __future__ import annotations

import argparse
import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
FOUNDING = ("region-whispers", "narrow-cave", "trichroma", "gotta-catch-em-all")
KINDS = ("SVG", "PNG", "PDF")


def crowded(side: int) -> tuple[str, list[str]]:
    """A Latin square with a cage on every two cells and a line along every other row, and its solution."""
    rows = [[(r + k) % side + 1 for k in range(side)] for r in range(side)]
    cages = ", ".join(
        f"r{r + 1}c{k + 1} r{r + 1}c{k + 2}: {row[k] + row[k + 1]}"
        for r, row in enumerate(rows)
        for k in range(0, side - 1, 2)
    )
    lines = ", ".join(" ".join(f"r{r}c{k}" for k in range(1, side + 1)) for r in range(1, side + 1, 2))
    text = f"size: {side}x{side}\nrules:\n  - latin\n  - cage: {{{cages}}}\n  - renban: [{lines}]"
    return text, [" ".join(map(str, row)) for row in rows]


def time_one(kind: str) -> None:
    """Print the seconds that the first picture of this process takes. The puzzle comes on standard input."""
    import gridwright

    text, solution = json.load(sys.stdin)
    model = gridwright.load(text).model()
    start = time.perf_counter()
    from gridwright.draw.printing import pdf, png
    from gridwright.draw.scene import scene
    from gridwright.draw.svg import svg

    drawn = scene(model, solution, heading=True)
    made = svg(drawn) if kind == "SVG" else png(drawn) if kind == "PNG" else pdf([drawn])
    print(time.perf_counter() - start, len(made))


def measure(kind: str, text: str, solution: object, repeats: int) -> str:
    command = [sys.executable, __file__, "--one", kind]
    job = json.dumps([text, solution])
    runs = [subprocess.run(command, input=job, capture_output=True, text=True, check=True) for _ in range(repeats)]
    return f"{statistics.median(float(run.stdout.split()[0]) for run in runs):.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--quick", action="store_true", help="one run of each, not five")
    parser.add_argument("--one", choices=KINDS, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.one:
        time_one(args.one)
        return
    import gridwright

    puzzles = {}
    for name in FOUNDING:
        text = (EXAMPLES / f"{name}.yaml").read_text(encoding="utf-8")
        puzzle = gridwright.load(text)
        puzzles[f"{name}, {puzzle.document.grid}"] = text, puzzle.solve().as_json()["solution"]
    for side in (9, 16):
        text, rows = crowded(side)
        puzzles[f"a cage on every two cells, {side}x{side}"] = text, {"digits": rows}
    print("| solved puzzle | " + " | ".join(f"{kind} (s)" for kind in KINDS) + " |\n| --- | ---: | ---: | ---: |")
    for name, (text, solution) in puzzles.items():
        times = (measure(kind, text, solution, 1 if args.quick else 5) for kind in KINDS)
        print(f"| {name} | {' | '.join(times)} |", flush=True)


if __name__ == "__main__":
    main()
