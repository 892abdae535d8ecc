"""Draws the pictures in docs/images from the puzzles in examples/ and the README: python docs/make_images.py"""

import re
from pathlib import Path

import gridwright
from gridwright.draw.scene import scene
from gridwright.draw.svg import svg

ROOT = Path(__file__).resolve().parents[1]
FOUNDING = ("region-whispers", "gotta-catch-em-all", "narrow-cave", "trichroma")


def main() -> None:
    puzzles = {name: gridwright.load(ROOT / "examples" / f"{name}.yaml") for name in FOUNDING}
    lookout = re.findall(r"```yaml\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)[0]
    puzzles["lookout"] = gridwright.load(gridwright.load(lookout).generate(seed=1).text)
    for name, puzzle in puzzles.items():
        verdict = puzzle.solve()
        solved = scene(puzzle.model(), verdict.solution, hidden=verdict.hidden, key=False)
        for file, drawn in ((name, scene(puzzle.model())), (f"{name}-solved", solved)):
            (ROOT / "docs" / "images" / f"{file}.svg").write_text(svg(drawn), encoding="utf-8")


if __name__ == "__main__":
    main()
