"""`gridwright count`: how many answers there are."""

from __future__ import annotations

import argparse

from gridwright.budget import OutOfTime
from gridwright.doors.cli import options, report, terminal
from gridwright.doors.cli.report import Exit
from gridwright.questions.count import Count
from gridwright.questions.phrases import roughly


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser)
    parser.add_argument("--limit", type=options.positive, metavar="N", help="stop at this many")
    parser.add_argument("--candidates", action="store_true", help="also count the solutions that have each candidate")
    parser.add_argument("--estimate", action="store_true", help="estimate the number if there are too many to list")
    options.add_reporting(parser)


def run(args: argparse.Namespace) -> int:
    puzzle = options.open_puzzle(args)
    try:
        model = options.open_model(args, puzzle)
    except OutOfTime:
        model = None
    counted = puzzle.count(args.limit, candidates=args.candidates, estimate=args.estimate, time_limit=args.budget)
    at_limit = args.limit is not None and counted.count >= args.limit
    if args.json:
        report.print_json(counted.as_json(), model)
    else:
        words = terminal.paint(report.plural(counted.count, "solution"), "bold")
        if counted.estimate is not None:
            words = terminal.paint(f"About {roughly(counted.estimate, counted.error or 0)}", "bold") + " solutions"
        elif not counted.complete:
            words = f"At least {words}: counting stopped {'at the limit' if at_limit else 'before the end'}"
        of_what = " (of the part that was read)" if puzzle.document.unread else ""
        above, below = (report.heading(model), report.footing(model)) if model else ([], [])
        terminal.show(*above, *_by_candidate(counted), f"{words}{of_what}.", *below)
    if puzzle.document.unread:
        return Exit.UNREAD
    return Exit.DONE if counted.complete or at_limit or counted.estimate is not None else Exit.OUT_OF_TIME


def _by_candidate(counted: Count) -> list[str]:
    """A line for each cell that is still open."""
    lines = []
    for name, cells in (counted.candidates or {}).items():
        shown = str if counted.estimate is None else "{:.2g}".format
        rows = [
            f"  {cell!s:7}" + "  ".join(f"{token}: {shown(n)}" for token, n in tokens.items())
            for cell, tokens in cells.items()
            if len(tokens) > 1
        ]
        lines += [f"{name}:", *rows] if rows else []
    return lines
