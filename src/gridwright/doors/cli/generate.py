"""`gridwright generate`: make one new unique puzzle, many, or a booklet of them."""

from __future__ import annotations

import argparse
import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from gridwright.budget import Budget, OutOfTime
from gridwright.compile.build import build
from gridwright.doors.cli import board, options, report, supervisor, terminal
from gridwright.doors.cli.report import Exit, plural
from gridwright.errors import PuzzleError
from gridwright.file import parse
from gridwright.file.rewrite import rewrite
from gridwright.file.storage import read_text, unwritable, write_atomically
from gridwright.formats.attempt import read_attempt
from gridwright.formats.targets import check_target, write_files
from gridwright.puzzle.document import Document, LayerRows
from gridwright.questions.generate import Generated, generate
from gridwright.questions.generate.plan import plans
from gridwright.questions.generate.stamp import stamp_of, stamped
from gridwright.questions.generate.wishes import DIFFICULTIES, SYMMETRIES, Wishes, wishes_of
from gridwright.questions.result import Status
from gridwright.questions.solve import solve

_LISTED = 1000  # puzzles in the JSON of --count, so that its memory stays flat
_LARGEST_BOOKLET = 200  # puzzles


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser, trials=False)
    add = parser.add_argument
    add("--seed", type=_whole, metavar="N", help="the same seed gives the same puzzle; by default a random one")
    add("-o", "--output", metavar="FILE", help="write the puzzle here; a name in .pdf gives a booklet")
    add("--size", metavar="ROWSxCOLUMNS", help="by default INPUT's")
    add("--place", action="append", metavar="KINDS", help="rules, givens or regions, as in cage:3,thermo:1,givens")
    add("--keep", action="store_true", help="finish a half-made puzzle, leaving its clues alone")
    add("--givens", "--max-givens", type=_whole, metavar="N", help="use at most this many givens, which may be 0")
    add("--symmetry", default="none", metavar="KIND", help=f"of the clues' places: {', '.join(SYMMETRIES)}")
    add("--difficulty", metavar="LEVEL", help=f"{', '.join(DIFFICULTIES)}, as 'explain' judges it")
    add("--minimal", action="store_true", help="leave no clue to spare, however hard that makes it")
    add("--break-in", action="append", metavar="CELLS", help="where the solve path should begin")
    add("--solution", metavar="GRID", help="the solution to keep, whole or in part, as for 'check'; or 'same'")
    add(
        "--count", type=options.positive, metavar="N", help="make N, from successive seeds, as FILE-SEED or in a folder"
    )
    add("--resume", action="store_true", help="with --count, skip the seeds whose files were made in the same way")
    options.add_overwrite(parser)
    options.add_workers(parser)
    options.add_reporting(parser)


def _whole(text: str) -> int:
    if not (text.isdecimal() and len(text) < 19):
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from 0")
    return int(text)


def run(args: argparse.Namespace) -> int:
    wishes = wishes_of(
        args.size, args.place, args.keep, args.givens, args.symmetry, args.difficulty, args.minimal, args.break_in
    )
    if not args.count and (args.resume or args.scheduler):
        raise PuzzleError(f"{'--resume' if args.resume else '--scheduler'} goes with --count.")
    if args.count and not args.output:
        raise PuzzleError("--count needs somewhere to write.", suggestion="Name a file or a folder with -o.")
    document = options.open_puzzle(args).document
    if document.unread:
        return _refuse(args, document)
    if args.solution:
        wishes = replace(wishes, solution=wishes_of(solution=_solution(args, document)).solution)
    first = _Job(document, wishes, 1 if args.seed is None else args.seed)
    if args.output and args.output.lower().endswith(".pdf"):
        return _booklet(args, first)
    if args.count:
        return _many(args, first)
    if args.output == "-":
        args.output = None
    if args.output:
        _check_target(args, args.output)
    seed = int.from_bytes(os.urandom(3)) if args.seed is None else args.seed
    made, text = _make(_Job(document, wishes, seed), args.budget)
    if made.document and args.output:
        _write(args, args.output, text)
    if args.json:
        where = {} if not made.document else {"file": args.output} if args.output else {"file": None, "text": text}
        report.print_json(made.as_json() | where)
    elif not made.model:
        terminal.show(*terminal.wrap(made.reason, "None: " if made.status is Status.NONE else "Unknown: "))
    elif args.output:
        solved = board.draw(made.model, made.solution)
        terminal.show(*report.heading(made.model), *solved, *_summary(made, f"Wrote {args.output}"))
    else:
        terminal.emit(text, exact=True)
        terminal.note(*_summary(made, "Unique"))
    return report.exit_status(made.status)


def _solution(args: argparse.Namespace, document: Document) -> LayerRows:
    model = build(document, args.budget)
    if args.solution != "same":
        return read_attempt(args.solution, model.grid, as_typed=model.read_as_typed)
    verdict = solve(model, args.budget, details=False)
    if verdict.status is Status.UNKNOWN:
        raise OutOfTime
    if verdict.status is not Status.UNIQUE or not verdict.solution:
        cause = "INPUT does not have exactly one solution, so there is none to keep."
        raise PuzzleError(cause, suggestion="Give --solution the grid that you want.")
    return {name: verdict.solution[name] for name in model.entered}


def _refuse(args: argparse.Namespace, document: Document) -> int:
    cause = "Not all of the rules were read, so no puzzle can be made under them."
    if args.json:
        report.print_json({"status": "unknown", "message": cause, "unread": [u.as_json() for u in document.unread]})
    else:
        terminal.show(cause, *report.first_of([f"  - {item.text}: {item.why}" for item in document.unread]))
    return Exit.UNREAD


def _check_target(args: argparse.Namespace, file: str) -> None:
    check_target(file, overwrite=args.overwrite, inputs=[options.input_file(args)])


def _write(args: argparse.Namespace, file: str, text: str) -> None:
    supervisor.begin_answer()
    _check_target(args, file)  # again, since minutes may have passed
    write_atomically(file, text)


def _summary(made: Generated, lead: str) -> list[str]:
    parts = [f"seed {made.seed}", plural(made.clues, "clue"), "one solution"]
    if made.difficulty is not None:
        parts.append(f"difficulty {made.difficulty:g} ({plural(made.stars or 0, 'star')})")
        parts.append(plural(made.trials, "trial") if made.trials else "no trials")
    cut = [] if made.finished else ["The search was cut short, so it may have more clues than it needs."]
    return [line for text in (f"{lead}: {', '.join(parts)}.", *made.notes, *cut) for line in terminal.wrap(text)]


class _Job(NamedTuple):
    document: Document
    wishes: Wishes
    seed: int


def _make(job: _Job, budget: Budget | None = None) -> tuple[Generated, str]:
    made = generate(job.document, job.seed, job.wishes, budget)
    if not (made.document and job.wishes.keep and job.document.texts):
        return made, made.text
    # The setter's own file is finished, so its comments and its layout stay.
    text = rewrite(job.document.texts[-1], replace(made.document, places=job.document.places), keep_use=False)
    return made, stamped(text, job.document, job.wishes)


def make_one(job: _Job) -> tuple[dict[str, object], str]:
    """A worker's share of --count: the report on one seed, and its file."""
    made, text = _make(job)
    return made.as_json(), text


def _file_for(output: str, seed: int) -> str:
    stem, ending = os.path.splitext(output)
    if os.path.isdir(output) or not ending:
        return os.path.join(output, f"{seed}.yaml")
    return f"{stem}-{seed}{ending}"


def _made_earlier(args: argparse.Namespace, first: _Job, folder: str) -> set[int]:
    """The seeds that --resume may skip. Raises PuzzleError if any other seed's file may not be written."""
    numbers = {int(digits) for name in os.listdir(folder) for digits in re.findall(r"[0-9]{1,19}", name)}
    earlier, stamp = set(), stamp_of(first.document, first.wishes)
    for seed in sorted(number for number in {*numbers, first.seed} if 0 <= number - first.seed < args.count):
        file = _file_for(args.output, seed)
        if args.resume and os.path.isfile(file) and os.path.getsize(file):
            if stamp in read_text(file):
                earlier.add(seed)
            elif not args.overwrite:
                cause = f"{file} was not made from this input with these options, so the run cannot be resumed."
                raise PuzzleError(cause, suggestion="Write to another place, or add --overwrite to make it anew.")
        else:
            _check_target(args, file)
    return earlier


def _many(args: argparse.Namespace, first: _Job) -> int:
    from gridwright.doors.batch.pool import run_jobs

    plans(first.document, first.wishes, args.budget)  # bad input is reported once, with its place
    folder = os.path.dirname(_file_for(args.output, first.seed))
    try:
        os.makedirs(folder or ".", exist_ok=True)
    except OSError as error:
        raise unwritable(folder, error) from None
    earlier = _made_earlier(args, first, folder or ".")
    tally: Counter[str] = Counter()
    listed: list[dict[str, object]] = []

    def jobs() -> Iterator[_Job]:
        for seed in range(first.seed, first.seed + args.count):
            if seed in earlier:
                tally["earlier"] += 1
            else:
                yield first._replace(seed=seed)

    outcomes = run_jobs(make_one, jobs(), workers=args.workers, scheduler=args.scheduler, budget=args.budget)
    with closing(outcomes):
        for outcome in outcomes:
            seed = outcome.job.seed
            said, text = outcome.value or ({"status": "error", "seed": seed, "message": outcome.failure}, "")
            if text:
                _write(args, file := _file_for(args.output, seed), text)
                said["file"] = file
            tally["made" if text else "failed"] += 1
            listed += [said] if len(listed) < _LISTED else []
            if not args.json:
                terminal.show(_line(said))
            with suppress(OutOfTime):  # the pool hears of that too, and first gives what is finished
                args.budget.check(f"{tally.total():,} of {args.count:,} puzzles")
    left = args.count - tally.total()
    status = Status.UNKNOWN if left else Status.NONE if tally["failed"] else Status.UNIQUE
    if args.json:
        counts = {key: tally[key] for key in ("made", "earlier", "failed")}
        listed.sort(key=lambda said: int(str(said["seed"])))
        report.print_json({"status": str(status), **counts, "left": left, "puzzles": listed})
    else:
        rest = [
            f"{n:,} {words}" for n, words in [(tally["earlier"], "there already"), (tally["failed"], "failed")] if n
        ]
        advice = f" {left:,} to go: carry on with --resume." if left else ""
        terminal.note(f"{', '.join([plural(tally['made'], 'puzzle') + ' made', *rest])}.{advice}")
    return report.exit_status(status)


def _booklet(args: argparse.Namespace, first: _Job) -> int:
    from gridwright.doors.batch.pool import run_jobs
    from gridwright.publish.booklet import Entry, booklet

    count = args.count or 1
    if args.resume or count > _LARGEST_BOOKLET:
        cause = (
            "A booklet cannot be resumed." if args.resume else f"A booklet holds {_LARGEST_BOOKLET} puzzles at most."
        )
        raise PuzzleError(cause, suggestion="Write the puzzles to a folder instead.")
    if first.document.fog is not None:
        raise PuzzleError("Fog cannot lift on paper.", suggestion="Take 'fog' out of the file, or write puzzle files.")
    _check_target(args, args.output)
    plans(first.document, first.wishes, args.budget)
    jobs = [_Job(first.document, _graded(first.wishes, n, count), first.seed + n) for n in range(count)]
    made: list[tuple[dict[str, object], str]] = []
    failed: list[dict[str, object]] = []
    # Some of the time is kept for the worked example and the pages.
    budget = args.budget.part(share=0.8)
    with closing(run_jobs(make_one, jobs, workers=args.workers, scheduler=args.scheduler, budget=budget)) as outcomes:
        for outcome in outcomes:
            said, text = outcome.value or (
                {"status": "error", "seed": outcome.job.seed, "message": outcome.failure},
                "",
            )
            if text:
                made.append((said, text))
            else:
                failed.append(said)
            with suppress(OutOfTime):
                args.budget.check(f"{len(made):,} of {count:,} puzzles")
    made.sort(key=lambda one: (float(str(one[0]["difficulty"] or "inf")), int(str(one[0]["seed"]))))
    if made:
        entries = [Entry(parse.read(text), int(str(said["stars"] or 5))) for said, text in made]
        pages = booklet(entries, args.budget)
        supervisor.begin_answer()
        _check_target(args, args.output)
        write_files({Path(args.output): pages}, overwrite=True)
    left = count - len(made) - len(failed)
    status = Status.UNKNOWN if left else Status.NONE if failed else Status.UNIQUE
    if args.json:
        counts = {"made": len(made), "failed": len(failed), "left": left, "file": args.output if made else None}
        report.print_json({"status": str(status), **counts, "puzzles": [*(said for said, _ in made), *failed]})
    else:
        stars = " ".join(str(said["stars"] or "?") for said, _ in made)
        wrote = f"Wrote {args.output}: {plural(len(made), 'puzzle')}, whose stars are {stars}."
        late = [f"Time ran out with {left:,} still to make."] if left else []
        terminal.show(*map(_line, failed), *terminal.wrap(wrote if made else "No puzzle was made."), *late)
    return report.exit_status(status)


def _graded(wishes: Wishes, number: int, count: int) -> Wishes:
    """Unless a difficulty is asked for, a booklet has some puzzles of each."""
    if wishes.difficulty or wishes.minimal or count < len(DIFFICULTIES):
        return wishes
    return replace(wishes, difficulty=("easy", None, "medium", "hard")[4 * number // count])


def _line(said: dict[str, object]) -> str:
    if "file" not in said:
        return f"seed {said['seed']}: {said['message']}"
    graded = "" if said["difficulty"] is None else f", difficulty {said['difficulty']:g}"
    return f"{said['file']}: {plural(int(str(said['clues'])), 'clue')}{graded}"
