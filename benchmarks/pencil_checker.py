"""Compares the whole solution sets of random tiny puzzles with what the answer check of puzz.link accepts.

    git clone https://github.com/robx/pzprjs PZPRJS && (cd PZPRJS && npm install && npm run build)
    python benchmarks/pencil_checker.py PZPRJS [--genre NAME] [--boards 10] [--record]

Every answer that can be entered is put to the site's checker. With --record, some puzzles of each genre and what the
checker made of them are written to the file that the tests compare with.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator, Mapping
from hashlib import sha256
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

import pencil_boards as boards

from gridwright.budget import Budget
from gridwright.compile.build import build
from gridwright.errors import PuzzleError
from gridwright.formats.genres import GENRES
from gridwright.formats.puzzlink.layouts import LAYOUTS
from gridwright.formats.read import read
from gridwright.grid.board import Grid
from gridwright.grid.cells import COMPASS, Cell
from gridwright.grid.labels import labelled
from gridwright.puzzle.lines import Line
from gridwright.puzzle.model import Model
from gridwright.solver.session import Session

HERE = Path(__file__).resolve().parent
RECORD = HERE.parent / "tests/language/catalogue/checked_by_puzzlink.json"
FENCES = ("slitherlink", "sheep-and-wolves", "vertex-slitherlink", "myopia")
# What the site calls the values of each layer of symbols, and where it keeps them.
SYMBOLS: dict[str, tuple[str, dict[str, int]]] = {
    "slant": ("symbols", {"\\": 31, "/": 32}),
    "triangle": ("symbols", {".": 0, "bottom-left": 2, "bottom-right": 3, "top-right": 4, "top-left": 5}),
    "pole": ("numbers", {".": -1, "+": 1, "-": 2}),
    "letter": ("numbers", {".": -1, "A": 1, "B": 2}),
}
MOST_SOLUTIONS = 150

Entry = dict[str, Any]
"""An answer as pencil_checker.cjs enters it."""


def main_layer(model: Model) -> str:
    """The layer that the others follow from."""
    return next(layer for layer in ("loop", "groups", "digits", *model.answer) if layer in model.answer)


def spelt(grid: Grid, tokens: Mapping[Cell, object]) -> str:
    return "/".join(" ".join(str(tokens.get(cell, ".")) for cell in row) for row in grid.frame)


def digest(solutions: set[str]) -> str:
    return sha256("\n".join(sorted(solutions)).encode()).hexdigest()[:12]


def ours(model: Model) -> set[str] | None:
    """All solutions, unless they are too many."""
    session, found = Session(model, Budget(60)), set()
    while session.solve():
        filling = session.verified()
        found.add("/".join(filling.solution()[main_layer(model)]))
        session.require_one(session.differences(filling))
        if len(found) > MOST_SOLUTIONS:
            return None
    return found


def between(a: Cell, b: Cell) -> list[int]:
    """The site counts in halves of a cell, across and then down."""
    return [a.col + b.col - 1, a.row + b.row - 1]


def entries(genre: str, model: Model) -> Iterator[tuple[str, Entry]]:
    """Everything that could be entered, as our solutions spell it and as the site does."""
    grid, layer = model.grid, main_layer(model)
    every = [cell for row in grid.frame for cell in row]
    if layer == "loop":
        fixed = {cell for clue in model.clues for cell in clue.cells if genre != "regional-yajilin"}
        for links in boards.loops(grid):
            ways = {
                c: [way for way, move in COMPASS.items() if tuple(sorted((c, c.step(move)))) in links] for c in every
            }
            entry: Entry = {"lines": [between(*link) for link in links]}
            if "shading" in model.answer:
                entry["shaded"] = [not ways[cell] and cell not in fixed for cell in every]
            yield spelt(grid, {cell: "".join(some) for cell, some in ways.items() if some}), entry
    elif isinstance(line := model.layers[layer], Line):
        islands = [cell for clue in model.clues for cell in clue.cells] if genre == "hashi" else None
        for counts in boards.link_counts(grid, islands):
            drawn = {step: n for pair, n in counts.items() if n for step in boards.steps_between(*pair)}
            ends = {c: [d for step, n in drawn.items() if c in step for d in step * n if d != c] for c in every}
            steps = [[*between(*step), n] for step, n in drawn.items()]
            yield spelt(grid, {c: line.token(c, some) for c, some in ends.items() if some}), {"lines": steps}
    elif layer in SYMBOLS:
        key, codes = SYMBOLS[layer]
        black = {cell for clue in model.clues for cell in clue.cells if layer == "triangle"}
        for each in product(*(["."] if cell in black or cell not in grid else codes for cell in every)):
            yield spelt(grid, dict(zip(every, each, strict=True))), {key: [codes[token] for token in each]}
    elif layer == "groups":
        for parts in boards.divisions(grid, boards.PIECES.get(genre)):
            label = labelled(parts)
            entry = {"borders": [between(a, b) for a, b in grid.edges if label[a] != label[b]]}
            if genre == "fillomino":
                entry["numbers"] = [list(label.values()).count(label[cell]) for cell in every]
            yield spelt(grid, label), entry
    elif layer == "digits":
        may_be_empty = any("." in tokens for tokens in model.layers[layer].atoms.values())
        for filling in boards.fillings(grid, [*model.digits, *[None] * may_be_empty], genre in boards.LATIN):
            numbers = {cell: number for cell, number in filling.items() if number is not None}
            entry = {"numbers": [numbers.get(cell, -1) for cell in every]}
            if "shading" in model.answer:
                entry["shaded"] = [cell not in numbers for cell in every]
            yield spelt(grid, numbers), entry
    else:
        for shaded in boards.shadings(grid.cells):
            if genre == "star-battle" and len(shaded) != grid.height:
                continue
            entry = {"shaded": [cell in shaded for cell in every]}
            if genre in FENCES:
                sides = ((c, c.step(move)) for c in shaded for move in COMPASS.values())
                entry = {"lines": [between(a, b) for a, b in sides if b not in shaded]}
            elif genre == "tents":
                trees = model.clues[0].cells
                entry = {"numbers": [2 if cell in shaded else 1 if cell in trees else -1 for cell in every]}
            elif genre == "yin-yang":
                entry = {"numbers": [1 + (cell in shaded) for cell in every]}
            yield spelt(grid, dict.fromkeys(shaded, "#")), entry


def size_of(genre: str, random: Random) -> tuple[int, int]:
    rules = ", ".join(GENRES[genre].rules)
    blank = f"size: 4x4\nregions: |\n  AABB\n  AABB\n  CCDD\n  CCDD\nrules: [{rules}]"
    usual = {"loop": [(4, 4)], "digits": [(2, 3)], "groups": [(3, 3), (2, 4)], "shading": [(3, 3), (2, 5), (3, 4)]}
    size = boards.SIZES.get(genre) or random.choice(usual[main_layer(build(read(blank)))])
    return size[:: random.choice((1, -1))]  # type: ignore[return-value]


def puzzles(genre: str, random: Random) -> Iterator[tuple[str, Model, set[str]]]:
    """Random puzzles with their solutions. At most every fourth has none."""
    given = 0
    for _ in range(1500):
        address = boards.random_address(genre, size_of(genre, random), random)
        try:
            model = build(document := read(address))
        except PuzzleError:
            continue
        too_large = len(model.digits) > 4 and main_layer(model) == "digits" and genre != "kakuro"
        found = None if document.unread or too_large else ours(model)
        if found or (found is not None and given % 4 == 3):
            given += 1
            yield address, model, found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pzprjs", help="a built checkout of robx/pzprjs")
    parser.add_argument("--genre", action="append", help="only this genre; may be repeated")
    parser.add_argument("--boards", type=int, default=10, help="how many puzzles of each genre")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--record", action="store_true")
    args = parser.parse_args()
    record, wrong = json.loads(RECORD.read_text()) if RECORD.exists() else {}, 0
    command = ["node", str(HERE / "pencil_checker.cjs"), args.pzprjs]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as site:
        assert site.stdin and site.stdout
        for genre in args.genre or LAYOUTS:
            checked = []
            for _, (address, model, found) in zip(
                range(args.boards), puzzles(genre, Random(f"{genre} {args.seed}")), strict=False
            ):
                tried = dict(entries(genre, model))
                print(json.dumps({"address": address, "answers": list(tried.values())}), file=site.stdin, flush=True)
                accepted = {key for key, right in zip(tried, json.loads(site.stdout.readline()), strict=True) if right}
                checked.append((address.partition("?")[2], len(accepted), digest(accepted)))
                if accepted != found:
                    wrong += 1
                    print(address, "only ours:", sorted(found - accepted)[:1], "theirs:", sorted(accepted - found)[:1])
            print(genre, *(count for _, count, _ in checked), file=sys.stderr, flush=True)
            record[genre] = sorted(set(checked), key=lambda each: (not 1 < each[1] <= 40, -len(each[0]), each))[:2]
    if args.record:
        lines = (f"{json.dumps(genre)}: {json.dumps(some)}" for genre, some in sorted(record.items()))
        RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    sys.exit(f"{wrong} puzzles differ." if wrong else 0)


if __name__ == "__main__":
    main()
