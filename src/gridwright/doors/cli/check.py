"""`gridwright check`: the clues that a filled or half-filled grid breaks."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from gridwright.doors.cli import board, options, report, terminal
from gridwright.doors.cli.report import Exit
from gridwright.doors.cli.terminal import paint
from gridwright.errors import PuzzleError
from gridwright.formats.attempt import read_attempt

if TYPE_CHECKING:
    from gridwright.questions.check import Checked


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser)
    holds = "a grid of digits, or layers as 'solve --json' prints them, with ? where undecided: text, a file or -"
    parser.add_argument("attempt", metavar="ATTEMPT", help=holds)
    options.add_reporting(parser)


def run(args: argparse.Namespace) -> int:
    if args.input == args.attempt == "-":
        raise PuzzleError("Only one of INPUT and ATTEMPT can come from standard input.")
    puzzle = options.open_puzzle(args)
    piped = args.attempt == "-"
    model = options.open_model(args, puzzle)
    attempt = read_attempt(
        options.standard_input() if piped else args.attempt, model.grid, files=not piped, as_typed=model.read_as_typed
    )
    checked = puzzle.check(attempt, time_limit=args.budget)
    if args.json:
        report.print_json(checked.as_json(), model)
    else:
        grid = board.draw(model, attempt, marked={cell for broken in checked.broken for cell in broken.cells})
        words = _words(checked, bool(model.document.unread))
        terminal.show(*report.heading(model), *grid, *words, *report.footing(model))
    return Exit.NO if not checked.ok else Exit.UNREAD if model.document.unread else Exit.DONE


def _words(checked: Checked, partly: bool) -> list[str]:
    rule = "rule that was read" if partly else "rule"
    if checked.ok and checked.complete:
        return [f"{paint('Solved:', 'bold', 'green')} the grid is complete and keeps every {rule}."]
    if checked.ok:
        return [f"{paint('Fine so far:', 'bold', 'green')} no {rule} is broken yet, and the grid is not complete."]
    faults = dict.fromkeys(f"{report.clue_words(broken.clue)}: {broken.words}" for broken in checked.broken)
    listed = ["\n".join(terminal.wrap(fault, "  - ")) for fault in faults]
    return [f"{paint('Broken:', 'bold', 'red')} these should hold, and do not.", *report.first_of(listed)]
