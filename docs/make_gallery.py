"""Draw a solved example of each pencil genre into docs/images/genres: python docs/make_gallery.py [GENRE ...]"""

from __future__ import annotations

import sys
from pathlib import Path

from gridwright import load
from gridwright.draw.scene import scene
from gridwright.draw.svg import svg
from gridwright.formats.genres import GENRES, Genre
from gridwright.language import catalogue

FOLDER = Path(__file__).parent / "images" / "genres"
# The rules of these genres serve all sorts of puzzles, so their own examples have no clues.
EXAMPLES = {
    "sudoku": "{size: 4x4, rules: [sudoku], givens: [1..., ..2., .3.., ...4]}",
    "skyscrapers": "{size: 4x4, rules: [latin, skyscraper: {left r1: 4, top c1: 3, top c2: 3, right r3: 3}]}",
}


def example(genre: Genre) -> str:
    rule = catalogue.find(genre.rules[0])
    assert rule
    return EXAMPLES.get(genre.name, rule.example)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in sys.argv[1:] or GENRES:
        puzzle = load(example(GENRES[name]))
        picture = scene(puzzle.model(), puzzle.solve().solution, key=False)
        (FOLDER / f"{name}.svg").write_text(svg(picture), encoding="utf-8")
