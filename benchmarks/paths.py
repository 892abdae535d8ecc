"""How many solve paths a person could follow, and how long they take to find.

    python benchmarks/paths.py filmed published founding pencil:100 [--cache FOLDER] [--draw 100 FOLDER]

`pencil:100` is a seeded sample of that size. A path can be followed if it solves the puzzle with no search, at most
five trials and no step of over 600 characters. Times are CPU seconds. `--draw` picks steps at random for a reader to
judge, the same number from each set, and saves their pictures. Needs ../shared.
"""

import argparse
import random
import statistics
from pathlib import Path

from path_sets import explained, puzzles, with_model

from gridwright.draw.printing import png
from gridwright.publish.results import step_scenes
from gridwright.questions.explain.step import STARTS


def searches(path):
    return sum(step.technique == "search" for step in path.steps)


def can_be_followed(path):
    return path.solved and not searches(path) and path.trials <= 5 and all(len(s.text) <= 600 for s in path.steps)


def measure(entries, cache, cap):
    """One row of the table. Each path that cannot be followed gets a line of its own."""
    found = []
    for entry in entries:
        path, seconds = explained(entry, cache, cap)
        found.append((path, seconds))
        if not can_be_followed(path):
            state = "solved" if path.solved else path.status if path.complete else "out of time"
            print(
                f"{entry['id']}: {state}, {searches(path)} searches, {path.trials} trials, {seconds:.1f} s", flush=True
            )
    paths, times = zip(*found, strict=True)
    counts = [
        len(paths),
        sum(path.solved for path in paths),
        sum(path.solved and not searches(path) for path in paths),
        sum(map(can_be_followed, paths)),
    ]
    return [*counts, f"{statistics.median(times):.1f}", f"{max(times):.1f}", f"{sum(times):.0f}"]


def draw(name, entries, count, folder, args):
    """A puzzle is picked first and then one of its steps, so that long paths do not crowd out the others."""
    chance = random.Random(f"{name} {args.seed}")
    folder.mkdir(parents=True, exist_ok=True)
    paths = [(entry, explained(entry, args.cache, args.cap)[0]) for entry in entries]
    for number, (entry, path) in enumerate(chance.choices([one for one in paths if one[1].steps[1:]], k=count), 1):
        at = chance.choice([at for at, step in enumerate(path.steps) if step.technique not in STARTS])
        path = with_model(entry, path)
        (folder / f"{name}-{number:02}.png").write_bytes(png(next(step_scenes(path.model, path, at))))
        print(f"{name}-{number:02} ({entry['id']}, step {at + 1}, {path.steps[at].technique})")
        print(*("  " * (depth + 1) + line for depth, line in path.steps[at].lines()), sep="\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", nargs="+", metavar="SET[:SIZE]")
    parser.add_argument("--cache", type=Path, help="keep the paths in this folder, and use those that are there")
    parser.add_argument("--cap", type=float, default=30, help="CPU seconds for one puzzle")
    parser.add_argument("--draw", nargs=2, metavar=("STEPS", "FOLDER"))
    parser.add_argument("--seed", type=int, default=1, help="of the steps that are drawn")
    args = parser.parse_args()
    rows = []
    for wanted in args.sets:
        name, _, size = wanted.partition(":")
        entries = puzzles(name, int(size) if size else None)
        if args.draw:
            draw(name, entries, int(args.draw[0]) // len(args.sets), Path(args.draw[1]), args)
        else:
            rows.append([name, *measure(entries, args.cache, args.cap)])
    if rows:
        heading = ["Set", "Puzzles", "Solved", "With no search", "Can be followed", "Median, s", "Slowest", "In all"]
        for row in (heading, ["---", *["---:"] * 7], *rows):
            print(f"| {' | '.join(map(str, row))} |")


if __name__ == "__main__":
    main()
