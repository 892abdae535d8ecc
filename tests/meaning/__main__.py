"""Fuzz the compiler against the reference evaluator, until so many different programs in a row agree.

python -m meaning --programs 20000 --seed 1      # from the folder tests
"""

import argparse
import random
import sys
import time
import traceback
from collections import Counter

from meaning.agreement import case, fuzz, kept_small, outcome


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--programs", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--go-on", action="store_true", help="list every failure unshrunk, and do not stop")
    args = parser.parse_args()
    tally, seen, start = Counter(), set(), time.process_time()

    def check(program, shortcuts):
        if program.text not in seen:
            tally[outcome(program, shortcuts)] += 1
            seen.add(program.text)
            if len(seen) % 500 == 0:
                print(f"so far {dict(tally)} in {time.process_time() - start:.0f} s", flush=True)

    for batch in range(args.seed * 10**6, (args.seed + 1) * 10**6):
        if args.go_on:
            program, shortcuts = case(random.Random(batch).randrange)
            try:
                with kept_small():
                    check(program, shortcuts)
            except Exception:
                tally["failed"] += 1
                print(f"=== {batch}\n{program.text}{traceback.format_exc(limit=-3)[-900:]}", flush=True)
        else:
            fuzz(batch, check)
        if tally["agreed"] + tally["failed"] >= args.programs:
            break
    print(f"{dict(tally)} in {time.process_time() - start:.0f} s")
    return int(bool(tally["failed"]))


if __name__ == "__main__":
    sys.exit(main())
