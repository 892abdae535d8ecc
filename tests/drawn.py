"""Small puzzles for the tests of pictures and exports, and ways to look into a scene."""

from functools import cache

from checkout import PUZZLES

from gridwright import load
from gridwright.draw.scene import scene

AWKWARD = "Sudoku <b>X</b>, \"Café\" & 'z' = 100%2C 🧩 </text>"
GIVENS = "givens: |\n  1234\n  34..\n  2.4.\n  ...1\n"
SOLVED = ["1 2 3 4", "3 4 1 2", "2 1 4 3", "4 3 2 1"]


@cache
def model(text):
    return load(text).model()


def sudoku(*rules, size=4, more=""):
    entries = "".join(f"  - {rule}\n" for rule in ("sudoku", *rules))
    return model(f"size: {size}x{size}\nrules:\n{entries}{more}")


def unique(*rules, more=""):
    """A 4x4 sudoku whose one solution is SOLVED."""
    return sudoku(*rules, more=f"{GIVENS}code: row 4\n{more}")


def founding(name):
    return model((PUZZLES / f"{name}.yaml").read_text(encoding="utf-8"))


def defined(source):
    return "define: |\n" + "".join(f"  {line}\n" for line in source.strip("\n").splitlines())


def figures(drawn, kind, role="clue"):
    marks = (drawn if hasattr(drawn, "marks") else scene(drawn)).marks
    return [mark.figure for mark in marks if isinstance(mark.figure, kind) and mark.role == role]
