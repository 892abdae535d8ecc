"""For each parser: how to make a damaged input, and how to use it as a setter would."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from urllib.parse import unquote

from fuzz.mutations import mutate_data, mutate_definitions, mutate_text
from fuzz.seeds import SEEDS

from gridwright import Budget, OutOfTime, PuzzleError, load
from gridwright.file.rewrite import rewrite
from gridwright.file.write import write
from gridwright.formats.links import lz
from gridwright.formats.penpa import envelope
from gridwright.formats.read import read
from gridwright.language.source import Source
from gridwright.puzzle.document import Entry

_PREFIXES = {
    "fpuzzles": "https://f-puzzles.com/?load=",
    "sudokumaker": "https://sudokumaker.app/?puzzle=",
    "sudokupad": "https://sudokupad.app/scl",
}


def unpacked(target, seed):
    """A compressed link's own text, which is where damage reaches furthest."""
    if target in _PREFIXES and (payload := re.search(r"N4I[\w+/$%=-]*", seed)) and not seed.startswith("{"):
        with suppress(PuzzleError):
            return lz.decompress(unquote(payload[0]))
    return seed


def _damaged_json(rng, text):
    with suppress(ValueError):
        if rng.random() < 0.85:
            return json.dumps(mutate_data(rng, json.loads(text)))
    return mutate_text(rng, text, text + " ")


def damaged(rng, target, seeds):
    """One input for the target."""
    seed, other = rng.choice(seeds), rng.choice(seeds)
    if target == "language" and (document := read(seed)).define:
        text = mutate_definitions(rng, document.define.text)
        return write(replace(document, define=Source(text if rng.random() < 0.9 else mutate_text(rng, text, other))))
    if target in _PREFIXES:
        text = _damaged_json(rng, seed)
        if rng.random() < 0.9:
            return text
        return mutate_text(rng, _PREFIXES[target] + lz.compress(text[:3000]), other)
    if target == "penpa" and rng.random() < 0.9:
        lines = list(envelope.decode(seed).lines)
        at = rng.choice([0, 3, 3, 3, rng.randrange(len(lines))])
        lines[at] = _damaged_json(rng, lines[at])
        return envelope.encode(lines)
    return mutate_text(rng, seed, other)


def use(target, text, seconds):
    """Put the input through the product. True if it was accepted; any exception but our own errors is a finding."""
    try:
        if target == "attempt":
            load(SEEDS["language"][0]).check(text if "\n" in text else text + "\n", time_limit=seconds or None)
            return True
        puzzle = load(SEEDS["language"][0]).trying(text) if target == "trial" else load(text, files=False)
    except (PuzzleError, OutOfTime):
        return False
    document = puzzle.document
    try:
        again = read(write(document), files=False)
    except PuzzleError as error:
        raise AssertionError(f"it was read, but its file cannot be: {error}") from None
    assert (again.givens, len(again.rules), len(again.unread)) == (
        document.givens,
        len(document.rules),
        len(document.unread),
    )
    if target == "file":
        assert read(rewrite(text, replace(document, rules=(*document.rules, Entry("last"))))).rules[-1].rule == "last"
    if seconds:
        try:
            json.dumps(puzzle.solve(time_limit=Budget(seconds)).as_json())
        except PuzzleError:
            return False
    return True
