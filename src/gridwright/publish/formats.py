"""The formats that a puzzle is exported to. Each writer is imported when it is used, so that listing them is quick."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from gridwright.formats.publication import Publication, Written


class Format(NamedTuple):
    """A format that is played has a writer, and needs a proof first. The puzzle file is the setter's own text."""

    summary: str
    write: Callable[[Publication], Written] | None = None
    files: tuple[str, ...] = ()  # the names of those that it may write to a folder
    lacks: tuple[str, ...] = ()  # the kinds of board that it cannot hold


def _sudokupad(publication: Publication) -> Written:
    from gridwright.formats.sudokupad.writer import write

    return write(publication)


def _penpa(publication: Publication) -> Written:
    from gridwright.formats.penpa.writer import write

    return write(publication)


def _fpuzzles(publication: Publication) -> Written:
    from gridwright.formats.fpuzzles.writer import publish

    return publish(publication)


def _puzzlink(publication: Publication) -> Written:
    from gridwright.formats.puzzlink.writer import publish

    return publish(publication)


def _post(publication: Publication) -> Written:
    from gridwright.publish.post import write

    return write(publication)


_BOARDS = ("hexagons", "a board that wraps", "several grids")
_POST = ("post.html", "fields.txt", "puzzle.png", "example.png", "example-solution.png")

FORMATS = {
    "sudokupad": Format("a SudokuPad link", _sudokupad, lacks=("hexagons",)),
    "penpa": Format("a Penpa+ link", _penpa),
    "fpuzzles": Format("an f-puzzles link", _fpuzzles, lacks=_BOARDS),
    "puzzlink": Format("a puzz.link address, for the genres that it has", _puzzlink, lacks=_BOARDS),
    "yaml": Format("a puzzle file that stands alone"),
    "lmd": Format("a post for Logic Masters Deutschland, with its pictures", _post, files=_POST),
}
