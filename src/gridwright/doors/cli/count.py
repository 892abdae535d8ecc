"""`gridwright count`: how many answers there are."""

from __future__ import annotations

import argparse

from gridwright.budget import OutOfTime
from gridwright.doors.cli import options, report, terminal
from gridwright.doors.cli.report import Exit


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser)
    parser.add_argument("--limit", type=options.positive, metavar="N", help="stop at this many")
    options.add_reporting(parser)


def run(args: argparse.Namespace) -> int:
    puzzle = options.open_puzzle(args)
    try:
        model = options.open_model(args, puzzle)
    except OutOfTime:
        model = None
    counted = puzzle.count(args.limit, time_limit=args.budget)
    at_limit = args.limit is not None and counted.count >= args.limit
    if args.json:
        report.print_json(counted.as_json(), model)
    else:
        words = terminal.paint(report.plural(counted.count, "solution"), "bold")
        if not counted.complete:
            words = f"At least {words}: counting stopped {'at the limit' if at_limit else 'before the end'}"
        of_what = " (of the part that was read)" if puzzle.document.unread else ""
        above, below = (report.heading(model), report.footing(model)) if model else ([], [])
        terminal.show(*above, f"{words}{of_what}.", *below)
    if puzzle.document.unread:
        return Exit.UNREAD
    return Exit.DONE if counted.complete or at_limit else Exit.OUT_OF_TIME
