"""The formats that a puzzle is exported to, each with its writer."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from gridwright.formats.exports.publication import Publication, Written


class Format(NamedTuple):
    """`writer` is a module and a function in this package. A format that is `played` needs a proof first.

    The other, the puzzle file, has no writer here: it is the setter's own text.
    """

    summary: str
    writer: str
    played: bool = True
    files: tuple[str, ...] = ()  # the names of those that it may write to a folder

    def write(self, publication: Publication) -> Written:
        module, function = self.writer.split(".")
        written: Written = getattr(import_module(f"{__name__}.{module}"), function)(publication)
        return written


_POST = ("post.html", "fields.txt", "puzzle.png", "example.png", "example-solution.png")

FORMATS = {
    "sudokupad": Format("a SudokuPad link", "sudokupad.write"),
    "penpa": Format("a Penpa+ link", "penpa.write"),
    "fpuzzles": Format("an f-puzzles link", "delegated.fpuzzles"),
    "puzzlink": Format("a puzz.link address, for the genres that it has", "delegated.puzzlink"),
    "yaml": Format("a puzzle file that stands alone", "", played=False),
    "lmd": Format("a post for Logic Masters Deutschland, with its pictures", "lmd.write", files=_POST),
}
