"""`gridwright explain`: the solve path and its difficulty, or with `--next` a hint."""

from __future__ import annotations

import argparse
from collections.abc import Iterable

from gridwright.doors.cli import board, options, report, terminal
from gridwright.doors.cli.report import Exit, plural
from gridwright.doors.cli.terminal import paint
from gridwright.errors import PuzzleError
from gridwright.puzzle.model import Model
from gridwright.questions.explain.path import Explanation, explain
from gridwright.questions.result import Status


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser)
    gives = "give only the steps to the next entry after ATTEMPT (text, a file or -), or after the givens"
    parser.add_argument("--next", metavar="ATTEMPT", nargs="?", const="", help=gives)
    parser.add_argument("--brief", action="store_true", help="give only the main ideas, on about a page")
    options.add_reporting(parser)


def run(args: argparse.Namespace) -> int:
    if args.next is not None:
        return _hint(args)
    model = options.open_model(args)
    path = explain(model, args.budget)
    if args.json:
        report.print_json(path.as_json(), model)
    else:
        lines = [*_steps(path, args.brief), *_ending(model, path)]
        terminal.show(*report.heading(model), *lines, *report.footing(model, path.unread))
    if path.unread:
        return Exit.UNREAD
    return Exit.DONE if path.solved else Exit.NO if path.complete else Exit.OUT_OF_TIME


def _steps(path: Explanation, brief: bool) -> list[str]:
    paragraphs, lines = path.walkthrough(brief), []
    width = max((len(paragraph.label) for paragraph in paragraphs), default=0)
    notes = {path.hardest: "The hardest step:", path.break_in: "The break-in:"}
    if path.hardest == path.break_in:
        notes[path.hardest] = "The break-in, and the hardest step:"
    for paragraph in paragraphs:
        if paragraph.first in notes and not path.steps[paragraph.first].is_single:
            lines.append(paint(notes[paragraph.first], "bold", "yellow"))
        lines += _wrapped(paragraph.lines, f"{paragraph.label:>{width}}. ")
    return lines


def _wrapped(lines: Iterable[tuple[int, str]], label: str) -> list[str]:
    """A step, with the steps of its cases set in."""
    indents = ((text, " " * (len(label) + 2 * depth) if depth else label) for depth, text in lines)
    return [line for text, indent in indents for line in terminal.wrap(text, indent)]


def _ending(model: Model, path: Explanation) -> list[str]:
    if path.found is Status.NONE:
        return [f"{paint('None:', 'bold', 'red')} no solution. 'gridwright audit' finds the clues that clash."]
    end = path.position(len(path.steps))
    shown = {name: rows for name, rows in end.solution.items() if name in model.entered}
    lines = board.draw(model, shown, pencil=None if path.solved else end.pencil.get("digits"))
    if path.solved and path.hardest is None:
        return [*lines, f"{paint('Solved', 'bold', 'green')} by the givens alone."]
    if path.solved:
        trials = f"with {plural(path.trials, 'trial')}" if path.trials else "without a trial"
        lines.append(f"{paint('Solved', 'bold', 'green')} in {plural(len(path.steps), 'step')}, {trials}.")
        rating = f"{path.difficulty}, about {path.stars} of 5 stars."
        if path.minutes:
            rating += f" A strong solver may take about {plural(path.minutes, 'minute')}."
        return lines + terminal.wrap(rating, "Difficulty: ")
    if not path.complete:
        why = "time ran out. The steps so far are proved, and the rest is undecided."
    elif path.fogbound:
        why = "nothing more follows from the clues that are lit."
    else:
        why = "nothing more follows, as there is more than one solution. 'gridwright audit' shows what would settle it."
    return lines + terminal.wrap(why, paint("Not solved:", "bold", "yellow") + " ")


def _hint(args: argparse.Namespace) -> int:
    from gridwright.formats.attempt import read_attempt
    from gridwright.questions.explain.hint import hint

    if args.input == args.next == "-":
        raise PuzzleError("Only one of INPUT and ATTEMPT can come from standard input.")
    puzzle, piped = options.open_puzzle(args), args.next == "-"
    text = options.standard_input() if piped else args.next
    model = options.open_model(args, puzzle)
    attempt = read_attempt(text, model.grid, files=not piped, as_typed=model.read_as_typed) if args.next else {}
    found = hint(model, attempt, args.budget)
    if args.json:
        report.print_json(found.as_json(), model)
    else:
        news = {fact.cell for fact in (found.steps[-1].facts if found.steps else found.mistakes)}
        grid = board.draw(model, attempt, marked=news, tinted=found.steps[-1].cells if found.steps else found.cells)
        labels = [f"{number}. " * (len(found.steps) > 1) for number in range(1, len(found.steps) + 1)]
        told = zip(found.steps, labels, strict=True)
        words = [line for step, label in told for line in _wrapped(step.lines(), label)] or terminal.wrap(found.text)
        terminal.show(*report.heading(model), *grid, *words, *report.footing(model, found.unread))
    if found.unread or not found.complete:
        return Exit.UNREAD if found.unread else Exit.OUT_OF_TIME
    return Exit.NO if found.mistakes or found.found is Status.NONE or found.stuck else Exit.DONE
