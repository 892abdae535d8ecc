"""One run of a command: parsing its words, its time limit and Ctrl-C, and every way in which it can fail."""

from __future__ import annotations

import gc
import os
import sys
from contextlib import ExitStack, suppress

from gridwright import __version__
from gridwright.budget import Budget, OutOfTime
from gridwright.doors.cli import report, supervisor, terminal
from gridwright.doors.cli.commands import COMMANDS, parser_for
from gridwright.doors.cli.interrupts import gentle_interrupt
from gridwright.doors.cli.report import Exit
from gridwright.errors import InternalError, PuzzleError, did_you_mean


def run_process() -> int:
    """Run the command of a process that ends afterwards."""
    # Importing and encoding make many small objects and little garbage, so collecting often only costs time.
    gc.set_threshold(200_000, 20, 20)
    status = run(sys.argv[1:], supervised=True)
    try:
        sys.stdout.flush()
    except (OSError, AttributeError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would report the lost output again as it exits
    if status in (Exit.OUT_OF_TIME, Exit.INTERRUPTED):
        os._exit(status)  # freeing a large puzzle would only make it later
    gc.freeze()
    return status


def run(words: list[str], *, supervised: bool = False) -> int:
    """Run the command in `words`, and return its exit status. Only a process of its own may be `supervised`."""
    as_json = "--json" in words
    try:
        try:
            return _dispatch(words, supervised)
        except PuzzleError as error:
            report.print_error(error, as_json)
            return Exit.BAD_INPUT
        except MemoryError:
            report.print_error(PuzzleError("There is not enough memory for this puzzle."), as_json)
            return Exit.BAD_INPUT
        except KeyboardInterrupt:
            terminal.note("Interrupted.")
            return Exit.INTERRUPTED
    except BrokenPipeError:
        return Exit.CLOSED_PIPE
    except terminal.LostOutput as error:
        report.print_error(PuzzleError(f"Cannot write the output: {error}."), False)
        return Exit.BAD_INPUT
    except InternalError as error:
        report.print_error(error.for_user(), as_json)
        return Exit.FAULT
    except Exception as error:
        # Python's own status for this is 1, which a script would take for "several solutions".
        import traceback

        terminal.note(traceback.format_exc().rstrip())
        with suppress(OSError, terminal.LostOutput):
            report.print_error(PuzzleError(f"Gridwright has a fault, and gives no answer: {error!r}."), as_json)
        return Exit.FAULT
    finally:
        terminal.clear_progress()


def _dispatch(words: list[str], supervised: bool) -> int:
    if words[:1] == ["help"] and len(words) > 1:
        words = [words[1], "--help"]
    if not words or words[0] in ("-h", "--help", "help"):
        terminal.show(*_overview())
        return Exit.DONE
    if words[0] in ("-V", "--version"):
        terminal.show(f"gridwright {__version__}")
        return Exit.DONE
    command = words[0]
    if command not in COMMANDS:
        advice = "Name the command first, as in 'gridwright solve puzzle.yaml'; 'gridwright --help' lists them."
        raise PuzzleError(
            f"There is no command '{command[:40]}'.", suggestion=did_you_mean(command, COMMANDS) or advice
        )
    try:
        args = parser_for(command).parse_intermixed_args(words[1:])
    except SystemExit:  # after --help
        return Exit.DONE
    args.budget = Budget(getattr(args, "time_limit", None), terminal.progress_line(), stop=supervisor.is_orphan)
    with ExitStack() as stack:
        interrupts = stack.enter_context(gentle_interrupt(args.budget)) if "time_limit" in args else []
        try:
            if supervised and "time_limit" in args:
                supervisor.supervise(args.budget)
            status: int = args.run(args)
        except OutOfTime:
            report.print_out_of_time(getattr(args, "json", False))
            status = Exit.OUT_OF_TIME
    if interrupts:
        raise KeyboardInterrupt
    return status


def _overview() -> list[str]:
    return [
        "Gridwright: a workbench for people who invent grid puzzles.",
        "",
        "usage: gridwright COMMAND [INPUT] [options]",
        "",
        *(f"  {terminal.paint(name.ljust(12), 'bold')}{summary}" for name, summary in COMMANDS.items()),
        "",
        "INPUT is a puzzle file, a link from another tool, a sudoku's digits, or - for standard input.",
        "'gridwright COMMAND --help' lists a command's options; 'gridwright --version' gives the version.",
    ]
