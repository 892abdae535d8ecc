"""Fuzz the compiler against the reference evaluator, until so many different programs in a row agree.

python -m meaning --programs 20000 --seed 1      # from the folder tests
"""

import argparse
import gc
import sys
import time
import traceback
import warnings
from collections import Counter

from meaning.agreement import fuzz, outcome


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--programs", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--go-on", action="store_true", help="list every failure unshrunk, and do not stop")
    args = parser.parse_args()
    warnings.filterwarnings("ignore", "The recursion limit")
    tally, seen = Counter(), set()

    def report():
        print(f"{dict(tally)} in {time.process_time():.0f} s", flush=True)

    def check(program, shortcuts):
        if program.text in seen:
            return
        try:
            tally[outcome(program, shortcuts)] += 1
        except Exception:
            if not args.go_on:
                raise
            tally["failed"] += 1
            print(f"=== after {tally['agreed']}\n{program.text}{traceback.format_exc(limit=-3)[-900:]}", flush=True)
        seen.add(program.text)
        if len(seen) % 250 == 0:
            report()

    gc.freeze()  # The collector would otherwise walk all that is imported, over and over.
    batch = args.seed * 10**6
    while tally["agreed"] + tally["failed"] < args.programs:
        fuzz(batch := batch + 1, check)
    report()
    return int(bool(tally["failed"]))


if __name__ == "__main__":
    sys.exit(main())
