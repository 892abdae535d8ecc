"""The lines of a batch file as jobs, and one job's answer."""

from __future__ import annotations

import json
import math
import os
import re
import sys
from collections.abc import Iterator
from itertools import groupby
from typing import IO, NamedTuple

from gridwright import limits
from gridwright.budget import Budget
from gridwright.doors.api import Puzzle
from gridwright.doors.batch.pool import Completed
from gridwright.errors import InternalError, Place, PuzzleError, did_you_mean
from gridwright.file.storage import check_size, decode, read_text, unreadable
from gridwright.file.typography import plain_name, unfenced
from gridwright.formats.classic import grids_in
from gridwright.formats.detect import kind_of, names_file
from gridwright.formats.read import RulesFile, read_content
from gridwright.formats.reports import error_json, reading_json
from gridwright.puzzle.document import Document, typed

Result = dict[str, object]

# Comments, and the brackets of a JSON list that has an object on each line.
_NO_PUZZLE = re.compile(r"\s*(#(?!m=)|//|[][]\s*$|sep=.$)")
_JSON = re.compile(r"""\s*(\{(?![\s{]*\d)|\[\s*[{[]{2}|\[\s*\{|"(?:[^"\\]|\\.)*+",?\s*$)""")
_CHUNK = 1 << 16
_LONGEST_LINE = 3 * limits.FILE_BYTES  # JSON's escapes make a text longer


class Settings(NamedTuple):
    """What holds for every line."""

    seconds: float | None = None
    genre: str | None = None
    files: bool = True  # whether a worker sees the files that `use` names
    rules: RulesFile | None = None


class Line(NamedTuple):
    """One puzzle of a batch, or the reason why the line holds none."""

    number: int
    id: object
    settings: Settings
    text: str = ""
    file: str | None = None
    error: PuzzleError | None = None


def open_batch(path: str) -> IO[bytes]:
    """The batch file, or standard input for `-`. It is unbuffered, so a pipe's lines are read as they come."""
    try:
        return open(sys.stdin.fileno() if path == "-" else path, "rb", buffering=0, closefd=path != "-")
    except (OSError, ValueError, AttributeError) as error:
        raise unreadable(path, error) from None


def read_lines(stream: IO[bytes], path: str, settings: Settings) -> Iterator[Line]:
    """A job for each puzzle: a line, or the lines of a typed grid with its title. The stream is closed at its end."""
    folder = os.path.dirname(path)
    with stream:
        records = _records(_texts(stream, path))
        texts = (typed("" if _NO_PUZZLE.match(text) else text, Place(line=number)) for number, text in records)
        for alone, run in groupby(texts, lambda text: _stands_alone(text, folder)):
            for titles, lines in (([text], []) for text in run) if alone else grids_in(run):
                for text in [] if lines else titles:
                    number = text.place.line or 0
                    yield _job(Line(number, number, settings), text.strip(), folder)
                if lines:
                    number = lines[0].place.line or 0
                    yield Line(number, number, settings, "\n".join([*titles, *lines]))


def _stands_alone(text: str, folder: str) -> bool:
    """Whether the line is a puzzle by itself, and neither a sudoku's digits nor the words around them."""
    text = text.strip()
    if _JSON.match(text) or len(text) > 10_000 or os.path.isfile(os.path.join(folder, text)):
        return True
    if names_file(text):
        return os.path.exists(text) or bool(re.search(r"[A-Za-z]\w*[/\\]|\w\.[A-Za-z]{3,4}$", text))
    kind = kind_of(text)
    return kind not in (None, "classic") and (kind != "puzzle_file" or text[0].islower())


def _records(texts: Iterator[str]) -> Iterator[tuple[int, str]]:
    """Each line with its number. An object that is indented over several lines is joined, under its first."""
    held: list[str] = []
    start = depth = size = 0
    for number, text in enumerate(texts, 1):
        text = unfenced(text.lstrip("\ufeff"))
        bare, indent = text.strip(), len(text) - len(text.lstrip())
        if held:
            inside, closes = indent > depth or not bare, indent <= depth and bare in ("}", "},")
            if (inside or closes) and size <= _LONGEST_LINE:
                held.append(bare)
                size += len(bare) + 1
            if not inside:
                yield start, " ".join(held)
                held = []
            if inside or closes:
                continue
        if bare == "{":
            held, start, depth, size = [bare], number, indent, 0
        else:
            yield number, text
    if held:
        yield start, " ".join(held)


def _texts(stream: IO[bytes], path: str) -> Iterator[str]:
    """Each line's text. Of one past the limit, only enough is kept to show that it is."""
    rest = ""
    try:
        while piece := stream.read(_LONGEST_LINE):
            if not piece.rstrip(b"\0").endswith(b"\n"):
                piece += stream.readline(_CHUNK)  # so that no character is cut in two
            for line in re.finditer(r"([^\r\n]*)(\r\n?|\n|$)", decode(piece, path)):
                rest += line[1] if len(rest) <= _LONGEST_LINE else ""
                if line[2]:
                    yield rest
                    rest = ""
    except OSError as error:
        raise unreadable(path, error) from None
    yield rest


def _job(line: Line, text: str, folder: str) -> Line:
    try:
        check_size(len(text) // 3)
        if text[0] in '{["':
            fields = _fields(text.removesuffix(","))
            line = line._replace(id=fields.get("id", line.number))
            if isinstance(genre := fields.get("genre"), str):
                line = line._replace(settings=line.settings._replace(genre=genre))
            if "with" in fields:
                line = line._replace(settings=line.settings._replace(rules=_rules(fields["with"], folder)))
            text = _input(fields)
        beside = os.path.join(folder, text)
        file = beside if os.path.isfile(beside) else text
        if not names_file(file):
            return line._replace(text=text)
        if os.path.exists(file) and not os.path.isfile(file):  # reading a pipe could hold up every other line
            raise PuzzleError(f"'{file}' is not a file.")
        return line._replace(text=read_text(file), file=file)
    except PuzzleError as error:
        return line._replace(error=error)


def _rules(name: object, folder: str) -> RulesFile:
    if not isinstance(name, str) or not os.path.isfile(file := os.path.join(folder, name)):
        raise PuzzleError('"with" should name a file of rules.', suggestion="Its path starts at the batch's folder.")
    return RulesFile(read_text(file), file)


def document_of(line: Line) -> Document:
    settings = line.settings
    return read_content(line.text, line.file, files=settings.files, genre=settings.genre, rules=settings.rules)


def _fields(text: str) -> dict[str, object]:
    def number(digits: str) -> float | str:
        return float(digits) if math.isfinite(float(digits)) else digits  # JSON could not print it again as an id

    try:
        data = json.loads(text.replace("\xa0", " "), strict=False, parse_float=number, parse_constant=str)
    except (ValueError, RecursionError) as error:
        where = f", from column {error.colno}" if isinstance(error, json.JSONDecodeError) else ""
        suggestion = 'Write one object a line, such as {"id": 1, "input": "..."}.'
        raise PuzzleError(f"This line is not JSON{where}.", suggestion=suggestion) from None
    if isinstance(data, str):
        return {"input": data}
    if not isinstance(data, dict):
        raise PuzzleError("This line is a list.", suggestion='Write one object a line, each with an "input".')
    return {plain_name(key): value for key, value in data.items()}


def _input(fields: dict[str, object]) -> str:
    if "input" not in fields:
        near = next((key for key in fields if did_you_mean(key, ["input"])), None)
        raise PuzzleError('This line has no "input".', suggestion=near and f'Is "{near}" meant for it?')
    if not isinstance(text := fields["input"], str):
        raise PuzzleError('"input" should be text.', suggestion="Put it in quotes.")
    return text


def solve_line(line: Line) -> Result:
    """What `solve --json` says of the line's puzzle, and how long that took."""
    budget = Budget(line.settings.seconds)
    try:
        if line.error:
            raise line.error
        puzzle = Puzzle(document_of(line))
        verdict = puzzle.solve(time_limit=budget)
        result: Result = dict(verdict.as_json())
        extras = reading_json(puzzle.document, puzzle.warnings)
        result |= {key: value for key, value in extras.items() if key not in result}
    except PuzzleError as error:
        result = error_json(error)
    except InternalError as error:
        result = error_json(error.for_user())
    return result | {"seconds": round(budget.elapsed, 4)}


def patience_for(seconds: float | None) -> float | None:
    """When to kill a worker that has not stopped by itself at the time limit."""
    return None if seconds is None else seconds + 1


def result_of(outcome: Completed[Line, Result]) -> Result:
    """The line to print, whatever became of the job."""
    line, result = outcome.job, outcome.value
    if outcome.overran:
        result = {"status": "unknown", "seconds": patience_for(line.settings.seconds)}
    elif result is None:
        result = error_json(PuzzleError(f"This puzzle got no answer: {outcome.failure}.")) | {"seconds": None}
    return {"id": line.id, "batch_line": line.number, **result}
