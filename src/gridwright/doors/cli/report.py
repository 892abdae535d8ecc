"""What every command reports alike: exit statuses, errors, warnings, JSON, and the frame around a result."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from typing import TYPE_CHECKING

from gridwright.doors.cli import terminal
from gridwright.doors.cli.terminal import paint
from gridwright.errors import Notice, Place, PuzzleError

if TYPE_CHECKING:
    from gridwright.language.clue import Clue
    from gridwright.puzzle.document import Unread
    from gridwright.puzzle.model import Model

_MOST_LISTED = 20
_EXCERPT = 100


class Exit(IntEnum):
    DONE = 0
    NO = 1  # several solutions or none, a broken attempt, or no such puzzle
    BAD_INPUT = 2
    OUT_OF_TIME = 3
    UNREAD = 4
    FAULT = 70
    INTERRUPTED = 130
    CLOSED_PIPE = 141


def exit_status(status: str) -> Exit:
    """The exit status for a verdict."""
    return {"unique": Exit.DONE, "unknown": Exit.OUT_OF_TIME}.get(status, Exit.NO)


def plural(count: int, noun: str) -> str:
    """A count with its noun.

    >>> plural(1, "clue"), plural(1200, "solution")
    ('1 clue', '1,200 solutions')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def clue_words(clue: Clue) -> str:
    """A clue named so that its setter can find it: its rule, its cells and its line."""
    cells = [str(cell) for cell in clue.cells]
    if len(cells) > 6:
        cells = [*cells[:3], "...", cells[-1]]
    return " ".join([clue.rule, *cells, *([f"(line {clue.place.line})"] if clue.place.line else [])])


def print_json(data: Mapping[str, object], model: Model | None = None) -> None:
    """Print one object, with what must be said of the puzzle's reading."""
    import json

    from gridwright.formats.reports import reading_json

    extras = reading_json(model.document, model.notices) if model else {}
    terminal.emit(json.dumps({**data, **{key: value for key, value in extras.items() if key not in data}}) + "\n")


def print_error(error: PuzzleError, as_json: bool) -> None:
    """Report bad input, with a caret under its place."""
    if as_json:
        from gridwright.formats.reports import error_json

        print_json(error_json(error))
    else:
        where = f"{error.place}: " if str(error.place) else ""
        advice = [f"  {error.suggestion}"] if error.suggestion else []
        terminal.note(f"{paint('error:', 'bold', 'red')} {where}{error.cause}", *_caret(error.place), *advice)


def _caret(place: Place) -> list[str]:
    if not place.text or not place.text.strip():
        return []
    column = (place.column or 1) - 1
    start = max(0, column - _EXCERPT // 2) if len(place.text) > _EXCERPT else 0
    shown = place.text[start : start + _EXCERPT].replace("\t", " ")
    before, after = "..." * (start > 0), "..." * (start + _EXCERPT < len(place.text))
    lines = [f"    {before}{shown}{after}"]
    if place.column and column <= len(place.text):
        lines.append(" " * (4 + len(before) + column - start) + paint("^", "bold", "red"))
    return lines


def warn(notices: Iterable[Notice]) -> None:
    """Print warnings on standard error."""
    lines = [f"{paint('warning:', 'bold', 'yellow')} {notice}" for notice in notices]
    if lines:
        terminal.note(*first_of(lines))


def first_of(lines: list[str]) -> list[str]:
    """A list cut to what a person will read."""
    spare = len(lines) - _MOST_LISTED
    return [*lines[:_MOST_LISTED], f"  ... and {spare:,} more; --json lists them all."] if spare > 1 else lines


def print_out_of_time(as_json: bool) -> None:
    """Report that time ran out before there was anything to show."""
    if as_json:
        print_json({"status": "unknown", "complete": False})
    else:
        terminal.show(f"{paint('Unknown:', 'bold', 'yellow')} stopped before there was an answer.")


def heading(model: Model) -> list[str]:
    """The lines above a result: title, author and trial entries."""
    document = model.document
    title, author = (" ".join(text.split()) for text in (document.title, document.author))
    lines = [" ".join(filter(None, [paint(title, "bold"), author and f"by {author}"]))] if title or author else []
    tried = [
        f"{'' if fact.layer == 'digits' else f'{fact.layer}:'}{fact.cell}{'=' if fact.holds else '!='}{fact.token}"
        for fact in document.trials
    ]
    return lines + (terminal.wrap(" ".join(tried), "Trying: ") if tried else [])


def footing(model: Model, unread: Sequence[Unread] = ()) -> list[str]:
    """The lines below a result: the rules that an import was read as, and what it left unread."""
    document, lines = model.document, []
    if document.origin != "gridwright":
        counts = Counter(clue.rule for clue in model.clues if clue.rule != "trial" and not clue.absent)
        used = ", ".join(rule if count == 1 else f"{rule} ({count})" for rule, count in counts.items())
        lines += terminal.wrap(f"{used or 'no rules'}.", "Rules used: ")
        if document.notes and document.origin != "classic":
            lines += terminal.wrap("Compare them with the puzzle's own rule text: 'export --to yaml' shows both.")
    if unread := unread or document.unread:
        lines.append(paint("Not read, so nothing is proved about the whole puzzle:", "yellow"))
        by_reason: dict[str, list[str]] = {}
        for item in unread:
            by_reason.setdefault(item.why, []).append("\n".join(terminal.wrap(item.text, "  - ")))
        for why, items in by_reason.items():
            reasons = (line for part in f"({why})".split("\n") for line in terminal.wrap(part.strip(), "    "))
            lines += [*first_of(items), *(paint(line, "dim") for line in reasons)]
        if document.origin != "gridwright" and any(item.marks and "@draw" not in item.why for item in unread):
            lines.append("To give these marks rules, use --with RULES.yaml or 'gridwright serve'.")
    return lines
