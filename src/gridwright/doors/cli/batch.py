"""`gridwright batch`: solve each line of a file, and print a line of JSON for each."""

from __future__ import annotations

import argparse
from collections import Counter
from contextlib import ExitStack, closing, suppress

from gridwright.budget import OutOfTime
from gridwright.doors.batch.lines import Settings, open_batch, patience_for, read_lines, result_of, solve_line
from gridwright.doors.batch.pool import run_jobs
from gridwright.doors.batch.results import ResultFile
from gridwright.doors.cli import options, report, terminal
from gridwright.doors.cli.interrupts import gentle_interrupt
from gridwright.doors.cli.report import Exit
from gridwright.errors import PuzzleError
from gridwright.formats.targets import same_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    holds = 'one puzzle a line: {"id": ..., "input": ...}, or a bare link, path or sudoku; - for standard input'
    parser.add_argument("file", metavar="FILE", help=holds)
    parser.add_argument("-o", "--output", metavar="RESULTS", help="write the results to this file")
    parser.add_argument("--resume", action="store_true", help="skip the unchanged lines that RESULTS answers")
    options.add_overwrite(parser)
    parser.add_argument("--time-limit", dest="each", type=options.seconds, metavar="SECONDS", help="for each puzzle")
    parser.add_argument("--json", action="store_true", help="report an error of the whole batch as JSON too")
    options.add_workers(parser)
    options.add_reading(parser)


def run(args: argparse.Namespace) -> int:
    if args.resume and not args.output:
        raise PuzzleError("--resume needs the results so far.", suggestion="Name their file with -o.")
    settings = Settings(args.each, args.genre, files=not args.scheduler, rules=options.rules_of(args))
    tally: Counter[str] = Counter()
    with ExitStack() as stack:
        lines = read_lines(open_batch(args.file), args.file, settings)
        results = None
        if args.output:
            if same_file(args.output, args.file):
                raise PuzzleError("The results cannot go into the batch's own file.")
            results = ResultFile(args.output, resume=args.resume, overwrite=args.overwrite)
            lines = stack.enter_context(closing(results)).unanswered(lines)
        with gentle_interrupt(args.budget) as interrupts:
            outcomes = run_jobs(
                solve_line,
                lines,
                workers=args.workers,
                scheduler=args.scheduler,
                patience=patience_for(args.each),
                budget=args.budget,
            )
            with closing(outcomes):
                for outcome in outcomes:
                    result = result_of(outcome)
                    if results:
                        results.add(outcome.job, result, settled=outcome.value is not None or outcome.overran)
                    else:
                        report.print_json(result)
                    tally[str(result["status"])] += 1
                    with suppress(OutOfTime):  # the pool hears of that too, and first gives what is finished
                        args.budget.check(_summary(tally))
    if results:
        tally += results.earlier
    advice = " Carry on with --resume." if interrupts and args.output else ""
    terminal.note(f"{_summary(tally)}.{advice}")
    return Exit.INTERRUPTED if interrupts else Exit.DONE


def _summary(tally: Counter[str]) -> str:
    parts = ", ".join(f"{count:,} {status}" for status, count in tally.most_common())
    return report.plural(tally.total(), "puzzle") + (f": {parts}" if parts else "")
