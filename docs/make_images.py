"""Draws the pictures in docs/images from the puzzles in examples/: python docs/make_images.py"""

from pathlib import Path

import gridwright
from gridwright.draw.scene import scene
from gridwright.draw.svg import svg

ROOT = Path(__file__).resolve().parents[1]
FOUNDING = ("region-whispers", "gotta-catch-em-all", "narrow-cave", "trichroma")


def main() -> None:
    for name in FOUNDING:
        puzzle = gridwright.load(ROOT / "examples" / f"{name}.yaml")
        verdict = puzzle.solve()
        solved = scene(puzzle.model(), verdict.solution, hidden=verdict.hidden, key=False)
        for file, drawn in ((name, scene(puzzle.model())), (f"{name}-solved", solved)):
            (ROOT / "docs" / "images" / f"{file}.svg").write_text(svg(drawn), encoding="utf-8")


if __name__ == "__main__":
    main()
