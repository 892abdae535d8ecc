"""Fuzz every parser: `python tests/fuzz [TARGET ...] [--seconds N]`. Each input must give a result or a PuzzleError.

One input of each finding is saved, to be run again with `gridwright solve`. The exit status is 1 if there are any.
"""

import argparse
import json
import random
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from fuzz.seeds import SEEDS
from fuzz.targets import damaged, unpacked, use

HANG_SECONDS = 10


class Hang(BaseException):
    """One input took too long."""


def seeds_for(target, extra):
    """Our own seeds, and those of a folder: its puzzle files, and the `input` of each line of TARGET.jsonl."""
    seeds = list(SEEDS[target])
    for folder in extra:
        if target in ("file", "language"):
            texts = [path.read_text("utf-8") for path in sorted(folder.glob("*.yaml"))]
            seeds += [text for text in texts if target == "file" or "\ndefine:" in text]
        elif (path := folder / f"{target}.jsonl").exists():
            lines = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
            seeds += [unpacked(target, line.get("url") or line["input"]) for line in lines]
    return [seed for seed in seeds if len(seed) < 30_000]


def watch(seconds):
    """Raise Hang after this much processor time, where the system can."""

    def ring(*_):
        raise Hang

    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGVTALRM, ring)
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)


def fuzz(target, args):
    rng, seeds = random.Random(args.seed), seeds_for(target, args.seeds)
    findings, runs, accepted, end = {}, 0, 0, time.process_time() + args.seconds
    while time.process_time() < end:
        text = damaged(rng, target, seeds)
        solving = target in ("language", "attempt", "trial") or rng.random() < args.solve
        runs += 1
        try:
            watch(HANG_SECONDS)
            accepted += use(target, text, 0.05 * solving)
        except (Exception, Hang) as error:
            frames = traceback.extract_tb(error.__traceback__)
            frame = next((f for f in reversed(frames) if "gridwright" in Path(f.filename).parts), frames[-1])
            key = f"{type(error).__name__} at {'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno}"
            if key not in findings or len(text) < len(findings[key][0]):
                findings[key] = text, str(error)
        finally:
            watch(0)
    print(f"| {target} | {runs:,} | {accepted:,} | {len(findings)} |", flush=True)
    for number, (key, (text, message)) in enumerate(findings.items(), 1):
        path = args.out / f"{target}-{number}.txt"
        path.write_text(text, "utf-8", "replace")
        print(f"{path}: {key}: {message[:150]!a}", file=sys.stderr, flush=True)
    return len(findings)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(SEEDS))
    parser.add_argument("--seconds", type=float, default=600, help="of processor time for each target")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--seeds", type=Path, nargs="*", default=[], metavar="FOLDER", help="more inputs to damage")
    parser.add_argument("--solve", type=float, default=0.1, help="the share of inputs that is also built and solved")
    parser.add_argument("--out", type=Path, help="the folder for findings")
    args = parser.parse_args()
    args.out = args.out or Path(tempfile.mkdtemp(prefix="gridwright-fuzz-"))
    args.out.mkdir(parents=True, exist_ok=True)
    print("| parser | inputs | accepted | findings |\n| --- | --- | --- | --- |")
    return bool(sum(fuzz(target, args) for target in args.targets or SEEDS))


if __name__ == "__main__":
    sys.exit(main())
