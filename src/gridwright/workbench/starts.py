"""What a setter can start from: a ruleset, an example, a genre's blank grid, or another tool's link."""

from __future__ import annotations

import re
from base64 import b64decode
from contextlib import suppress
from dataclasses import replace
from functools import cache
from io import BytesIO
from pathlib import Path

from gridwright.budget import Budget, OutOfTime
from gridwright.compile.build import build
from gridwright.draw.scene import scene
from gridwright.draw.svg import svg
from gridwright.errors import PuzzleError
from gridwright.file import parse
from gridwright.file.storage import check_length, read_stream
from gridwright.file.write import write
from gridwright.formats.address import text_in
from gridwright.formats.detect import detect
from gridwright.formats.genres import GENRES, Genre
from gridwright.formats.read import read_content
from gridwright.grid.board import Grid
from gridwright.puzzle.document import Document, Unread
from gridwright.questions.stored import doubts
from gridwright.solver.session import Session
from gridwright.workbench.boards import Kind, new_board
from gridwright.workbench.edits import add_rule, without_clues
from gridwright.workbench.question import Question
from gridwright.workbench.requests import Answer

_PACKAGE = Path(__file__).resolve().parents[1]
_MOST_KINDS = 4  # a genre with more kinds of clue leaves the choice among them to the setter
# The first size offered for genres whose 9x9 cannot be filled, or is too large for Finish to make in good time.
_SMALLER = dict.fromkeys(("fillomino", "norinori", "nurikabe", "star-battle"), "6x6") | {
    "lits": "5x5",
    "pentominous": "5x5",
}
_ADVICE_OF_AS = re.compile(r" [^.]* --as [^.]*\.")  # that whole sentence


def as_file(document: Document, seconds: float | None) -> str:
    """An import as a puzzle file. That has no stored solution, so it keeps the news that the reading rules it out."""
    if not document.stored:
        return write(document)
    budget = Budget(seconds)
    try:
        model = build(document, budget)
        more = doubts(model, lambda: Session(model, budget))
    except (PuzzleError, OutOfTime):
        more = (Unread("the stored solution", "it could not be tried against the rules that were read"),)
    return write(replace(document, unread=(*document.unread, *more)))


def imported(question: Question, *, base64: str | None = None, genre: str = "") -> Answer:
    """Pasted text, or a file in `base64`, as a puzzle file."""
    text = question.text if base64 is None else _dropped(base64)
    check_length(text)
    kind, content = detect(text)
    if kind == "puzzle_file":
        return {"text": text.replace("\r\n", "\n")}
    if kind == "address":
        return {"text": text_in(content)}
    document = read_content(text, None, files=False, genre=genre or None)
    if kind != "penpa" or not document.unread:
        return {"text": as_file(document, question.budget.remaining)}
    from gridwright.formats.penpa.reader import as_drawing, fitting_genres

    unread = tuple(entry._replace(why=_ADVICE_OF_AS.sub("", entry.why)) for entry in document.unread)
    text = as_file(as_drawing(content, replace(document, unread=unread)), question.budget.remaining)
    if not _wants_genre(document):
        return {"text": text}
    fitting = fitting_genres(content)
    others = [name for name in GENRES if name not in fitting]
    return {"text": text, "choice": {"fitting": fitting, "others": others, "rules": document.notes}}


def _wants_genre(document: Document) -> bool:
    """Whether a command would advise `--as`. The page offers a choice of genres instead."""
    return document.origin == "penpa" and any(_ADVICE_OF_AS.search(entry.why) for entry in document.unread)


def _dropped(base64: str) -> str:
    try:
        content = b64decode(base64)
    except ValueError:
        raise PuzzleError("The request's file is not in base 64.") from None
    return read_stream(BytesIO(content))


def blank(question: Question, *, size: str, genre: str = "", board: Kind = "squares") -> Answer:
    """The file of a grid that has a genre's rules, and no clue yet."""
    return {"text": write(_blank(GENRES.get(genre), new_board(board, size)))}


def _blank(genre: Genre | None, grid: Grid) -> Document:
    document = Document(grid, answer=genre.answer if genre else ())
    if genre is None:
        return document
    clues = [rule for rule in genre.clue_rules if rule != "inner-border"]
    clues = clues if len(clues) <= _MOST_KINDS else []
    for rule in (*genre.rules, *clues):
        document = add_rule(document, rule=rule)
    # A genre of rooms starts as one room, to be cut up.
    rooms = "regions" in genre.meanings.values() and genre.name != "sudoku"
    return replace(document, regions=dict.fromkeys(document.grid.cells, "A")) if rooms else document


def starts(question: Question) -> Answer:
    return {"examples": _examples(), "genres": list(GENRES), "sizes": _SMALLER}


@cache
def _examples() -> list[Answer]:
    from gridwright.questions.generate import starters

    # In a checkout the examples stand beside the source; a wheel has them in the package.
    folder = _PACKAGE / "examples" if (_PACKAGE / "examples").is_dir() else _PACKAGE.parents[1] / "examples"
    examples = []
    founding = starters.names()
    for path in [*sorted(folder.glob("*.yaml")), *sorted(folder.glob("boards/*.yaml"))]:
        text = path.read_text(encoding="utf-8")
        with suppress(PuzzleError):  # one that uses another file is of no use as a text alone
            document = parse.read(text)
            notes = document.notes.replace("Our own puzzle, under", "Under")
            examples.append(
                {
                    "title": document.title or path.stem,
                    "shelf": "founding" if path.stem in founding else "genres" if path.parent == folder else "boards",
                    "text": text,
                    "ruleset": write(replace(without_clues(document), title="", author="", notes=notes)),
                    "picture": svg(scene(build(document), key=False)),
                }
            )
    return sorted(examples, key=lambda example: example["shelf"] != "founding")
