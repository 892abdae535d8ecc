"""From what a link holds to a puzzle, by a file of rules for which the setter vouches in place of the rule text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from gridwright.errors import Notice
from gridwright.file.parse import Ruleset
from gridwright.formats.drawn.groups import groups_of, listing
from gridwright.formats.drawn.looks import fitting, read_look
from gridwright.formats.drawn.taking import Taking
from gridwright.formats.links import board
from gridwright.formats.links.decorations import decorations
from gridwright.formats.links.drawn import drawn_marks
from gridwright.formats.links.entries import ban_calls, entries
from gridwright.formats.links.leftovers import with_leftovers
from gridwright.formats.links.sketch import Call, LinkMark, Sketch, check_count
from gridwright.grid.labels import labelled
from gridwright.language.definitions import Assignment, outer_names
from gridwright.language.program import reached_from
from gridwright.puzzle.document import Document, DrawnMark, Unread
from gridwright.puzzle.entries import find_rule, own_definitions

Left = dict[LinkMark, tuple[DrawnMark, ...]]


def document(sketch: Sketch, ruleset: Ruleset) -> Document:
    """The puzzle that the rules make of the link's marks. The tool's own constraints hold unless a rule takes them."""
    check_count(len(sketch.marks))
    if any("stored solution" in phrase.lower() for phrase in ruleset.ignored):
        sketch.stored = []
    puzzle = _with_board(ruleset.document, sketch)
    hidden = {name.replace("_", "-") for name in own_definitions(puzzle)}
    for mark in sketch.marks:  # the file's own rule of that name may take other arguments
        if mark.built_in and mark.built_in[0].rule in hidden:
            mark.built_in = None
    owners, marks = _drawn(sketch)
    givens = [DrawnMark("given", (cell,)) for cell in sorted(puzzle.givens)]  # a rule may say more about them
    taking = Taking(puzzle, [*marks, *givens])
    taking.take_what_is_drawn_anyway()
    replaced = {owners[number] for number in taking.replaced if number < len(owners)}
    kept = [mark for mark in sketch.marks if mark.built_in and mark not in replaced]
    spared = {part for mark in kept for part in (mark, *mark.parts)}
    left: Left = {}
    for owner, rest in zip(owners, taking.left(), strict=False):
        if rest and owner not in spared:
            left[owner] = left.get(owner, ()) + rest

    calls = [call for mark in kept for call in mark.built_in or ()] + sketch.calls
    calls += ban_calls(sketch.bans, calls)
    calls = [call for call in calls if call not in [Call(e.rule) for e in taking.rules if e.arguments is None]]
    unread = [item for item in sketch.unread if item not in sketch.unseen]
    unread, ignored = _ignore(ruleset.ignored, unread, left, marks)
    idle, notices = [], [*puzzle.notices, *taking.notices]
    for entry in taking.idle:
        if left or any(mark.built_in and mark.built_in[0].rule not in {e.rule for e in puzzle.rules} for mark in kept):
            idle.append(Unread(f"the rule '{entry.rule}'", f"It takes no mark. {listing(marks)}"))
        else:
            notices.append(Notice(f"'{entry.rule}' takes no mark of this link.", entry.place))
    puzzle = replace(
        puzzle,
        rules=(*taking.rules, *entries(calls)),
        decorations=decorations(dict.fromkeys(ignored, ""), sketch.grid),
        unread=(*puzzle.unread, *unread, *idle),
        notices=tuple(notices),
    )
    rest = tuple(mark for some in left.values() for mark in some)
    advice = {rest[number]: group.advice for group in groups_of(rest) for number in group.numbers}

    def why(mark: LinkMark, name: str) -> str:
        if mark.kind == "border":
            return (
                f"No rule uses these bold outlines. List 'sudoku' or a rule about regions, or {advice[left[mark][0]]}."
            )
        return f"No rule takes it. It would be taken by {advice[left[mark][0]]}."

    return with_leftovers(puzzle, left, why)


def _with_board(puzzle: Document, sketch: Sketch) -> Document:
    """The rules on the link's grid. Givens and regions that no rule could use become marks, for a rule to take."""
    sketch.grid = grid = replace(puzzle.grid, holes=puzzle.grid.holes | sketch.grid.holes)
    own = own_definitions(puzzle)
    rules = {rule for entry in puzzle.rules for rule in reached_from(find_rule(entry.rule, own, entry.place), own)}
    read = {name for rule in rules for name in rule.reads}
    read |= {name.id for found in own.values() if isinstance(found, Assignment) for name in outer_names(found.tree)}
    declared = {name for rule in rules for name in rule.declares} | own.keys()

    sketch.digits = puzzle.digits or sketch.digits or tuple(range(1, board.side(sketch) + 1))
    board.note_other_givens(sketch, sketch.digits if {"digit", "value"} & (read | declared) else ())
    sketch.regions = [inside for region in sketch.regions if (inside := tuple(c for c in region if c in grid))]
    if "outlines" not in read and not {"regions", "boxes"} & (read - declared):
        board.note_outlines(sketch)
    is_sudoku = any(entry.rule == "sudoku" for entry in puzzle.rules)
    linked = board.puzzle_of(sketch)
    return replace(
        puzzle,
        **{
            key: getattr(linked, key) for key in ("title", "author", "notes", "givens", "fog", "fog_triggers", "stored")
        },
        grid=grid,
        digits=puzzle.digits or linked.digits,
        regions=board.region_labels(sketch, [Call("sudoku")]) if is_sudoku else labelled(sketch.regions),
        origin=sketch.origin,
        notices=(*puzzle.notices, *sketch.notices),
        texts=(),
    )


def _drawn(sketch: Sketch) -> tuple[list[LinkMark], list[DrawnMark]]:
    """The marks as they look, each with the link's mark that it comes from. Clues outside are in reading order."""
    board.drop_misplaced(sketch)
    shafts = {part for mark in sketch.marks for part in mark.parts if part.kind == "line"}  # their arrows have them
    wholes = {part: mark.built_in[0].rule for mark in sketch.marks if mark.built_in for part in mark.parts}
    owners, marks = [], []
    for owner in sorted(sketch.marks, key=lambda mark: mark.cells if mark.kind == "outside" else ()):
        for mark in drawn_marks(owner, sketch.grid) if owner not in shafts else ():
            owners.append(owner)
            marks.append(mark._replace(usual=wholes[owner], part=True) if owner in wholes else mark)
    return owners, marks


def _ignore(
    phrases: Sequence[str], unread: list[Unread], left: Left, marks: list[DrawnMark]
) -> tuple[list[Unread], list[LinkMark]]:
    """Take what the phrases describe out of `left`. Gives the items that stay unread, and the marks that left it."""
    before = list(left)
    for phrase in phrases:
        if re.fullmatch(r"(the )?(background picture|curve|moved drawing|stored solution)s?", phrase.lower()):
            unread = [item for item in unread if phrase.lower().removesuffix("s") not in item.text.lower()]
            continue
        look = read_look(phrase)
        every = [*marks, *(mark for some in left.values() for mark in some)]
        fits = fitting(look._replace(where=look.where or ("cell",)), dict(enumerate(every)))
        meant = {every[number] for number in fits if look.text in ("", every[number].text)}
        for owner in list(left):
            left[owner] = tuple(mark for mark in left[owner] if mark not in meant)
            if not left[owner]:
                del left[owner]
    return unread, [owner for owner in before if owner not in left]
