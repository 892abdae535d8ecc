"""Fit the difficulty's parameters to people's times, and test them on puzzles kept out of the fit.

    python benchmarks/fit_difficulty.py ../shared/corpus/rated.jsonl

The puzzles with a time-based rating (`d_to`) are kept out; the fit sees only the others' mean seconds. Each path is
found once, so the figures for singles are fitted along the path that the present figures choose.
"""

import argparse
import json
import math
import statistics
from collections import Counter
from pathlib import Path

from gridwright import load
from gridwright.budget import Budget
from gridwright.questions.explain import difficulty, hardness
from gridwright.questions.explain.run import Run

PRESENT = {
    "OPEN_POWER": difficulty.OPEN_POWER,
    "EASE_POWER": difficulty.EASE_POWER,
    "SINGLE_IN_A_LINE": hardness.SINGLE_IN_A_LINE,
    "NAKED_SINGLE": hardness.NAKED_SINGLE,
}
FITTED_STEPS = {PRESENT[name]: name for name in ("SINGLE_IN_A_LINE", "NAKED_SINGLE")}


def path_of(puzzle):
    """For each step, the share of the grid that is open, and how many steps of each hardness are on offer."""
    run = Run(load(puzzle["input"]).model(), Budget())
    run.judge()
    run.work()
    path, _ = run.told(run.slots.answers)
    return [(step.open_share, list(Counter(step.on_offer).items())) for step in path if step.on_offer]


def rating(path, parameters):
    swapped = {old: parameters[name] for old, name in FITTED_STEPS.items()}
    open_power, ease_power = parameters["OPEN_POWER"], parameters["EASE_POWER"]
    return sum(
        share**open_power / sum(count / swapped.get(hard, hard) for hard, count in offers) ** ease_power
        for share, offers in path
    )


def ranks(values):
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


def spearman(one, other):
    return statistics.correlation(ranks(one), ranks(other))


def fit(paths, seconds):
    """Coordinate search for the best correlation of the logarithms."""
    wanted = [math.log(time) for time in seconds]

    def score(parameters):
        return statistics.correlation([math.log(rating(path, parameters)) for path in paths], wanted)

    best = dict(PRESENT)
    best_score = score(best)
    for factor in (1.3, 1.1):
        improved = True
        while improved:
            improved = False
            for tried in [best | {name: best[name] * by} for name in best for by in (factor, 1 / factor)]:
                if (tried_score := score(tried)) > best_score + 0.001:
                    best, best_score, improved = tried, tried_score, True
    return {name: round(value, 2) for name, value in best.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rated", type=Path)
    parser.add_argument("--quick", action="store_true", help="every fifth puzzle")
    args = parser.parse_args()
    puzzles = [json.loads(line) for line in args.rated.read_text().splitlines()][:: 5 if args.quick else 1]
    seen = [(path_of(p), p["mean_seconds"]) for p in puzzles if p.get("d_to") is None]
    kept_out = [(path_of(p), p["d_to"]) for p in puzzles if p.get("d_to") is not None]
    fitted = fit(*zip(*seen, strict=True))
    print(f"| | {' | '.join(PRESENT)} | Spearman, {len(seen)} fitted | Spearman, {len(kept_out)} kept out |")
    print("|-" * (len(PRESENT) + 3) + "|")
    for name, parameters in (("in the package", PRESENT), ("fitted now", fitted)):
        rhos = [
            spearman([rating(path, parameters) for path, _ in part], [y for _, y in part]) for part in (seen, kept_out)
        ]
        print(f"| {name} | {' | '.join(map(str, parameters.values()))} | {rhos[0]:.3f} | {rhos[1]:.3f} |")
    deciles = statistics.quantiles([rating(path, PRESENT) for path, _ in (*seen, *kept_out)], n=10)
    print(f"\nDeciles of the difficulty: {', '.join(f'{value:.1f}' for value in deciles)}")


if __name__ == "__main__":
    main()
