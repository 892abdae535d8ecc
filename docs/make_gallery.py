"""Draw a solved example of each pencil genre into docs/images/genres: python docs/make_gallery.py [GENRE ...]"""

from __future__ import annotations

import sys
from pathlib import Path

from gridwright import load
from gridwright.draw.scene import scene
from gridwright.draw.svg import svg
from gridwright.formats.genres import GENRES, genre_example

FOLDER = Path(__file__).parent / "images" / "genres"


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in sys.argv[1:] or GENRES:
        puzzle = load(genre_example(GENRES[name]))
        picture = scene(puzzle.model(), puzzle.solve().solution, key=False)
        (FOLDER / f"{name}.svg").write_text(svg(picture), encoding="utf-8")
