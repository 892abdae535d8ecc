"""Fit the difficulty's weights to people's times, and test them on puzzles that are kept out of the fit.

    python benchmarks/fit_difficulty.py [--cache FOLDER]

The fit sees two thirds of the filmed puzzles, and the mean seconds of 400 classic sudoku. The other third is kept out,
and so are the 250 classic sudoku that have a time-based rating (`d_to`). Needs ../shared.
"""

import argparse
import math
import statistics
from pathlib import Path

from path_sets import explained, puzzles

from gridwright.questions.explain.difficulty import FITTED, difficulty, minutes


def ranks(values):
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


def rated(part, weights):
    return [difficulty(moves, weights) for moves, _ in part]


def spearman(part, weights):
    return statistics.correlation(ranks(rated(part, weights)), ranks([time for _, time in part]))


def logarithms(part, weights):
    return [math.log(rating) for rating in rated(part, weights)], [math.log(time) for _, time in part]


def fit(parts):
    """Coordinate search for the best correlations, of the logarithms and of the ranks."""

    def score(weights):
        return sum(statistics.correlation(*logarithms(part, weights)) + spearman(part, weights) for part in parts)

    best, best_score = FITTED, score(FITTED)
    for factor in (1.6, 1.2):
        for name in best._fields:
            for by in (factor, 1 / factor):
                while True:
                    tried = best._replace(**{name: round(getattr(best, name) * by, 2)})
                    if (tried_score := score(tried)) < best_score + 0.004:
                        break
                    best, best_score = tried, tried_score
    return best


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cache", type=Path, help="keep the paths in this folder, and use those that are there")
    args = parser.parse_args()

    def timed(entries, key):
        paths = ((explained(entry, args.cache, 30)[0], entry[key]) for entry in entries)
        return [(path.moves, time) for path, time in paths if path.solved]

    filmed, classic = puzzles("filmed"), puzzles("rated")
    parts = {
        "films, fitted": timed([entry for at, entry in enumerate(filmed) if at % 3], "video_seconds"),
        "classic, fitted": timed([entry for entry in classic if entry.get("d_to") is None][:400], "mean_seconds"),
        "films, kept out": timed(filmed[::3], "video_seconds"),
        "classic, kept out": timed([entry for entry in classic if entry.get("d_to") is not None], "d_to"),
    }
    parts["films, all"] = parts["films, fitted"] + parts["films, kept out"]
    for label, weights in (("In the package", FITTED), ("Fitted now", fit(list(parts.values())[:2]))):
        power, scale = statistics.linear_regression(*logarithms(parts["films, fitted"], weights))
        print(f"{label}: {weights}, minutes = {math.exp(scale) / 60:.2f} * difficulty ** {power:.3f}")
        for name, part in parts.items():
            print(f"  Spearman {spearman(part, weights):.3f} on {len(part)} {name}")
    ratios = [60 * minutes(difficulty(moves)) / seconds for moves, seconds in parts["films, kept out"]]
    misses = [max(ratio, 1 / ratio) for ratio in ratios]
    print(f"The minutes miss a film that was kept out by a factor of {statistics.median(misses):.2f} in the median,")
    print(f"and by at most 1.5 for {sum(miss <= 1.5 for miss in misses)} of {len(misses)}.")


if __name__ == "__main__":
    main()
