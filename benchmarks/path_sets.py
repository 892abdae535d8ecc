"""The sets of puzzles whose solve paths are measured, and a folder that keeps each path once it is found."""

import json
import pickle
import random
import time
from dataclasses import replace
from pathlib import Path

from published_rules import RULES, puzzle

from gridwright import load
from gridwright.budget import Budget
from gridwright.questions.explain.path import explain

SHARED = Path(__file__).resolve().parents[2] / "shared"


def _lines(name):
    return [json.loads(line) for line in (SHARED / "corpus" / f"{name}.jsonl").read_text().splitlines()]


def _pencil():
    small = [one for one in _lines("puzzlink") if max(one.get("width") or 99, one.get("height") or 99) <= 10]
    return [one | {"input": one.get("url") or one["input"]} for one in small]


SETS = {
    "filmed": lambda: _lines("filmed"),
    "published": lambda: [{"id": name, "input": puzzle(SHARED / "published", name)[0]} for name in RULES],
    "founding": lambda: [{"id": p.stem, "input": p.read_text()} for p in sorted(SHARED.glob("cases/*-unique.yaml"))],
    "pencil": _pencil,
    "rated": lambda: _lines("rated"),
}


def puzzles(name, most=None):
    """A set in a seeded random order, so that its start is a fair sample."""
    found = SETS[name]()
    random.Random(1).shuffle(found)
    return found[:most]


def _with_clues(step, convert):
    cases = tuple(_with_clues(case, convert) for case in step.cases)
    return replace(step, uses=tuple(map(convert, step.uses)), cases=cases)


def explained(entry, cache, cap):
    """The path of a puzzle, without its model, and the CPU seconds that reading and explaining took."""
    file = cache / f"{entry['id']}.pickle" if cache else None
    if file and file.exists():
        return pickle.loads(file.read_bytes())
    start = time.process_time()
    model = load(entry["input"], files=False).model()
    path = explain(model, Budget(stop=lambda: time.process_time() > start + cap))
    numbers = {clue: at for at, clue in enumerate(model.clues)}
    steps = tuple(_with_clues(step, numbers.get) for step in path.steps)
    found = replace(path, model=None, steps=steps), time.process_time() - start
    if file:
        cache.mkdir(parents=True, exist_ok=True)
        file.write_bytes(pickle.dumps(found))
    return found


def with_model(entry, path):
    """A path from `explained` with its model and clues, so that it can be drawn."""
    model = load(entry["input"], files=False).model()
    return replace(path, model=model, steps=tuple(_with_clues(step, model.clues.__getitem__) for step in path.steps))
