"""`gridwright candidates`: every value that some solution has, as pencil marks."""

from __future__ import annotations

import argparse

from gridwright.doors.cli import board, options, report, terminal
from gridwright.doors.cli.report import Exit
from gridwright.doors.cli.terminal import paint
from gridwright.puzzle.layers import Role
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
    settled, marks = found.settled(), found.pencil()
    lines = []
    for name, cells in marks.items():
        layer = model.layers[name]
        if cells and layer.role is not Role.SHADE and (name in model.entered or layer.role is Role.SIZE):
            undecided = found.undecided.get(name, ())
            pencil = {cell: [*tokens, *["?"] * (cell in undecided)] for cell, tokens in cells.items()}
            beside = [other for other in settled if board.shares_the_grid(model, model.layers[other])]
            shown = settled.only(beside if name in beside else [])
            lines += [*[f"{name}:"] * (name != "digits"), *board.draw(model, shown, pencil=pencil)]
    if not lines:
        return [*board.draw(model, settled), *board.notes(model)]
    for name, cells in marks.items():
        if cells and model.layers[name] is model.main(Role.SHADE):
            lines += [f"{name}:", *board.draw(model, settled.only([name]), pencil=dict.fromkeys(cells, "?"))]
    return [*lines, *board.notes(model)]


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
    answer = [found.model.layers[name] for name in found.model.entered] if found.model else []
    cells = {cell for layer in answer for cell in settled.undecided(layer)}
    words = f"{report.plural(len(cells), 'cell')} still open. Each pencil mark is in some solution."
    return words, paint("Candidates:", "bold") + " "
