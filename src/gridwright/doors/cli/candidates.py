"""`gridwright candidates`: every value that some solution has, as pencil marks."""

from __future__ import annotations

import argparse

from gridwright.doors.cli import board, options, report, terminal
from gridwright.doors.cli.report import Exit
from gridwright.doors.cli.terminal import paint
from gridwright.puzzle.model import Model
from gridwright.questions.candidates import Candidates, candidates
from gridwright.questions.result import Status


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser)
    options.add_reporting(parser)


def run(args: argparse.Namespace) -> int:
    model = options.open_model(args)
    found = candidates(model, args.budget)
    if args.json:
        report.print_json(found.as_json(), model)
    else:
        lines = [*_grids(model, found), *terminal.wrap(*_summary(found))]
        terminal.show(*report.heading(model), *lines, *report.footing(model, found.unread))
    if found.unread:
        return Exit.UNREAD
    return Exit.OUT_OF_TIME if not found.complete else Exit.NO if found.status is Status.NONE else Exit.DONE


def _grids(model: Model, found: Candidates) -> list[str]:
    """A grid for each layer that has pencil marks. A cell with something undecided ends in `?`."""
    if not any(tokens for cells in found.candidates.values() for tokens in cells.values()):
        return []
    settled = {name: rows for name, rows in found.settled().items() if name in board.DRAWN}
    pencilled = {
        name: {cell: [*tokens, *["?"] * (cell in found.undecided.get(name, ()))] for cell, tokens in cells.items()}
        for name, cells in found.pencil().items()
        if cells and (name in model.entered or name == "sizes") and name != "shading"
    }
    if not pencilled:
        return board.draw(model, found.settled())
    lines = []
    for name, pencil in pencilled.items():
        shown = settled if name in board.DRAWN else {"digits": found.settled()[name]}
        lines += [*[f"{name}:"] * (name != "digits" or len(pencilled) > 1), *board.draw(model, shown, pencil=pencil)]
    if undecided := found.pencil().get("shading"):
        lines += ["shading:", *board.draw(model, {"shading": settled["shading"]}, pencil=dict.fromkeys(undecided, "?"))]
    return lines


def _summary(found: Candidates) -> tuple[str, str]:
    if not found.complete:
        count = sum(len(tokens) for cells in found.undecided.values() for tokens in cells.values())
        words = f"stopped with {report.plural(count, 'candidate')} undecided (?). Those shown are in some solution."
        solved = any(tokens for cells in found.candidates.values() for tokens in cells.values())
        return words if solved else "stopped before a solution was found.", paint("Unknown:", "bold", "yellow") + " "
    if found.found is Status.NONE:
        return "no solution, so no candidates. 'gridwright audit' finds the clues that clash.", paint("None: ", "red")
    if found.found is Status.UNIQUE:
        return "one solution, so every cell is settled.", paint("Candidates:", "bold") + " "
    settled = found.settled()
    answer = found.model.entered if found.model else ()
    cells = {cell for name in answer for cell, token in board.tokens_of(settled, name).items() if token == "?"}
    words = f"{report.plural(len(cells), 'cell')} still open. Each pencil mark is in some solution."
    return words, paint("Candidates:", "bold") + " "
