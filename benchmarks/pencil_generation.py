"""Generates a puzzle like the example of each pencil genre, and follows its solve path.

python benchmarks/pencil_generation.py [--seconds 20] [GENRE ...]
"""

import argparse
import time

from gridwright import PuzzleError, load
from gridwright.formats.genres import GENRES, genre_example


def attempt(genre: str, seconds: float) -> str:
    puzzle = load(genre_example(GENRES[genre]))
    try:
        made = puzzle.generate(1, time_limit=seconds)
    except PuzzleError as error:
        return f"refused: {error.cause}"
    explained = (load(made.text) if made.document else puzzle).explain(time_limit=seconds).solved
    return f"{made.status}, {'explained' if explained else 'not explained'}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("genres", nargs="*")
    parser.add_argument("--seconds", type=float, default=20)
    args = parser.parse_args()
    for genre in args.genres or GENRES:
        start = time.process_time()
        print(genre, attempt(genre, args.seconds), f"{time.process_time() - start:.1f} s", sep="\t", flush=True)


if __name__ == "__main__":
    main()
