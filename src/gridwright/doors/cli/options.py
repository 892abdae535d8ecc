"""The arguments that commands share, and the puzzle that they name."""

from __future__ import annotations

import argparse
import sys
from typing import TYPE_CHECKING

from gridwright.doors.api import Puzzle
from gridwright.doors.cli import report
from gridwright.doors.cli.interrupts import abrupt_interrupt
from gridwright.errors import PuzzleError
from gridwright.file.storage import read_stream, read_text, unreadable
from gridwright.formats.detect import names_file
from gridwright.formats.read import RulesFile, read_content

if TYPE_CHECKING:
    from gridwright.puzzle.model import Model


def positive(text: str) -> int:
    """An argument that is a whole number from 1."""
    if not (text.isdecimal() and len(text) < 19 and int(text) > 0):
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from 1")
    return int(text)


def seconds(text: str) -> float:
    """An argument that is a length of time.

    >>> seconds("2.5"), seconds("90s"), seconds("10m")
    (2.5, 90.0, 600.0)
    """
    unit = {"s": 1, "m": 60, "h": 3600}.get(text[-1:].lower())
    try:
        number = float(text[:-1] if unit else text) * (unit or 1)
    except ValueError:
        number = -1
    if not 0 <= number < 1e9:
        raise argparse.ArgumentTypeError(f"'{text}' is not a number of seconds")
    return number


def add_input(parser: argparse.ArgumentParser, *, optional: bool = False, trials: bool = True) -> None:
    """Add INPUT, `--as`, `--with` and `--try`."""
    holds = "a puzzle file, a link, a sudoku's digits, a file that holds one, or - for standard input"
    parser.add_argument("input", metavar="INPUT", nargs="?" if optional else None, help=holds)
    add_reading(parser)
    if trials:
        adds = "add a trial entry: r1c1=5, r1c1!=5, r1c1=shaded or LAYER:r1c1=TOKEN; may be repeated"
        parser.add_argument("--try", dest="trials", metavar="ENTRY", action="append", default=[], help=adds)


def add_reading(parser: argparse.ArgumentParser) -> None:
    """Add `--as` and `--with`."""
    parser.add_argument("--as", dest="genre", metavar="GENRE", help="the genre of a Penpa+ link, such as nurikabe")
    takes = "a file of rules for a link: each takes the marks that look as it is drawn"
    parser.add_argument("--with", dest="rules_file", metavar="RULES", help=takes)


def rules_of(args: argparse.Namespace) -> RulesFile | None:
    """The file that `--with` names."""
    return None if args.rules_file is None else RulesFile(read_text(args.rules_file), args.rules_file)


def add_reporting(parser: argparse.ArgumentParser) -> None:
    """Add `--json` and `--time-limit`."""
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--time-limit", type=seconds, metavar="SECONDS", help="stop after this long, loading included")


def add_overwrite(parser: argparse.ArgumentParser, *other_names: str) -> None:
    """Add `--overwrite`."""
    allows = "let the output replace a file that holds a puzzle or results"
    parser.add_argument("--overwrite", *other_names, action="store_true", help=allows)


def add_workers(parser: argparse.ArgumentParser, cluster: bool = True) -> None:
    """Add `--workers` and, for work that can go to a cluster, `--scheduler`."""
    parser.add_argument("--workers", type=positive, metavar="N", help="how many processes; by default one a core")
    if cluster:
        parser.add_argument("--scheduler", metavar="ADDRESS", help="run on the Dask cluster with this scheduler")


def standard_input() -> str:
    """All of standard input. Ctrl-C stops the wait at once."""
    if sys.stdin is None:
        raise PuzzleError("Standard input is closed.")
    try:
        with abrupt_interrupt():
            return read_stream(sys.stdin.buffer)
    except OSError as error:
        raise unreadable("standard input", error) from None


def input_file(args: argparse.Namespace) -> str | None:
    """INPUT's path, if it is a file."""
    return str(args.input) if args.input != "-" and names_file(args.input) else None


def input_text(args: argparse.Namespace) -> str:
    """INPUT's text, read once."""
    if "text_of_input" not in args:
        file = input_file(args)
        args.text_of_input = read_text(file) if file else standard_input() if args.input == "-" else args.input
    return str(args.text_of_input)


def open_puzzle(args: argparse.Namespace) -> Puzzle:
    """The puzzle that INPUT names, with its trial entries. Its warnings go to standard error."""
    file = input_file(args)
    puzzle = Puzzle(read_content(input_text(args), file, files=True, genre=args.genre, rules=rules_of(args)), file)
    report.warn(puzzle.document.notices)
    return puzzle.trying(*args.trials) if getattr(args, "trials", None) else puzzle


def open_model(args: argparse.Namespace, puzzle: Puzzle | None = None) -> Model:
    """That puzzle's model, built within the time limit."""
    puzzle = puzzle or open_puzzle(args)
    model = puzzle.model(args.budget)
    report.warn(notice for notice in model.notices if notice not in puzzle.document.notices)
    return model
