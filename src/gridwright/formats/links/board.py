"""The digits of an imported puzzle, and the rules of its rows, columns and regions."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from gridwright.formats.links.hues import BLACK
from gridwright.formats.links.sketch import Call, LinkMark, Sketch, number
from gridwright.formats.prose import Statement
from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell
from gridwright.grid.labels import labelled
from gridwright.puzzle.document import Document, LayerRows, Unread

_MOST_DIGIT = 99


def side(sketch: Sketch) -> int:
    return max(map(len, sketch.grid.rows + sketch.grid.columns))


def settle_digits(sketch: Sketch, stated: list[Statement], doubtful: bool) -> None:
    """Fix the digits: as the text or the link states them, else as the stored solution suggests, else 1 up."""
    size = 9 if any(statement.meaning == "deconstruction" for statement in stated) else side(sketch)
    said = dict.fromkeys(statement.numbers for statement in stated if statement.meaning == "digits")
    ranges = [range(low, high + 1) for low, high in said if low < high <= _MOST_DIGIT]
    stored = {digit for token in sketch.stored if (digit := number(token)) is not None and digit <= _MOST_DIGIT}
    if said and (len(said) > 1 or [len(digits) for digits in ranges] != [size]):
        sketch.unread.append(Unread("The range of digits", f"The rule text does not give just one of {size} digits."))
    if ranges or size != side(sketch):
        sketch.digits = tuple(ranges[0] if ranges else range(1, size + 1))
    elif not sketch.digits:
        sketch.digits = tuple(sorted(stored) if doubtful and len(stored) > 3 else range(1, side(sketch) + 1))
    note_other_givens(sketch, sketch.digits)


def note_other_givens(sketch: Sketch, digits: Sequence[int]) -> None:
    """Make marks of the givens that are none of these digits, or stand outside the grid."""
    for cell, digit in list(sketch.givens.items()):
        if cell not in sketch.grid or digit not in digits:
            del sketch.givens[cell]
            sketch.note(cell, str(digit))


def note_outlines(sketch: Sketch) -> None:
    """Make a mark of the regions' borders, in place of the regions."""
    homes, sketch.regions = sketch.homes(), []
    cells = tuple(cell for edge in sketch.grid.edges if homes.get(edge[0]) != homes.get(edge[1]) for cell in edge)
    if cells:
        sketch.marks.append(LinkMark("border", cells, BLACK))


def drop_misplaced(sketch: Sketch) -> None:
    """Take the meaning from built-in constraints that cannot stand where they are."""
    for mark in sketch.marks:
        if mark.kind in ("outside", "slant"):
            placed = mark.view is not None and sketch.grid.spans(mark.view.first)
        else:
            placed = all(cell in sketch.grid for cell in mark.cells)
        if not placed and mark.kind not in ("outside", "slant"):
            mark.kind, mark.cells = "drawing", tuple(cell for cell in mark.cells if cell in sketch.grid)
        if not placed:
            mark.built_in = None


def puzzle_of(sketch: Sketch) -> Document:
    """All that the link says besides its regions, rules and marks."""
    grid = sketch.grid
    return Document(
        grid,
        title=sketch.title.strip(),
        author=sketch.author.strip(),
        notes=sketch.text.replace("\\n", "\n").strip(),
        digits=() if sketch.digits == grid.usual_digits else sketch.digits,
        givens=sketch.givens,
        fog=None if sketch.fog is None else tuple(sorted(cell for cell in sketch.fog if cell in grid)),
        fog_triggers=sketch.triggers,
        stored=_stored_solution(sketch),
        origin=sketch.origin,
    )


def region_labels(sketch: Sketch, rules: Sequence[Call] = ()) -> dict[Cell, str]:
    """The file's `regions`; none where they are a sudoku's usual boxes."""
    usual = sketch.grid.standard_boxes(side(sketch)) if not sketch.grid.holes and Call("sudoku") in rules else ()
    return {} if set(map(frozenset, usual)) == set(map(frozenset, sketch.regions)) else labelled(sketch.regions)


def _is_sudoku(sketch: Sketch) -> bool:
    size = len(sketch.digits)
    full = all(len(line) in (0, size) for line in sketch.grid.rows + sketch.grid.columns)
    return full and len(sketch.regions) == size and all(len(region) == size for region in sketch.regions)


def board_calls(
    sketch: Sketch, stated: set[str], doubtful: bool, fits: Callable[[list[Call]], bool | None]
) -> list[Call]:
    """The rules of rows, columns and regions. In doubt, those that the stored solution breaks are left out."""
    size = len(sketch.digits)
    if "deconstruction" in stated and side(sketch) > size == 9:
        sketch.regions = []
        return [Call("deconstruction", named={"box": "3x3"})]
    if "chaos-construction" in stated and sketch.grid == Grid(size, size) and not _is_sudoku(sketch):
        if len(sketch.regions) > 1:
            sketch.unread.append(Unread("The bold outlines", "They are not whole regions."))
        sketch.regions = []
        return [Call("chaos-construction")]
    if stated & {"chaos-construction", "deconstruction"} and not doubtful:
        sketch.unread.append(Unread("Regions that the solver finds", "They do not suit this grid."))
    sketch.regions = [region for region in sketch.regions if len(region) < len(sketch.grid.cells)]
    lines = sketch.latin or bool(stated & {"sudoku", "latin"})
    if "sudoku" in stated and not sketch.regions:
        sketch.unread.append(Unread("The boxes", "The rule text speaks of a sudoku, but the link has no regions."))
    if "latin" in stated and "sudoku" not in stated and sketch.regions:
        sketch.unread.append(Unread("The bold outlines", "The rule text speaks only of rows and columns."))
        doubtful = True
    if lines and _is_sudoku(sketch) and not (doubtful and fits([Call("sudoku")]) is False):
        return [Call("sudoku")]
    calls = []
    for rule, wanted, longest in (
        ("latin", lines, side(sketch)),
        ("distinct-regions", bool(sketch.regions), max(map(len, sketch.regions), default=0)),
    ):
        if wanted and longest <= size and not (doubtful and fits([Call(rule)]) is False):
            calls.append(Call(rule))
        elif wanted:
            what = "rows and columns" if rule == "latin" else "regions"
            why = (
                f"They have more cells than the {size} digits."
                if longest > size
                else "The stored solution has repeats."
            )
            sketch.unread.append(Unread(f"No repeats in {what}", why))
    return calls


def _stored_solution(sketch: Sketch) -> LayerRows | None:
    grid, tokens = sketch.grid, [token.strip() or "?" for token in sketch.stored]
    if set(tokens) <= {"?", "."}:
        return None
    if len(tokens) != grid.height * grid.width or any(len(token.split()) > 1 for token in tokens):
        sketch.unread.append(Unread("The stored solution", "It does not have one entry for each cell."))
        return None
    rows = [[tokens[(cell.row - 1) * grid.width + cell.col - 1] for cell in row] for row in grid.frame]
    if any(rows[cell.row - 1][cell.col - 1] not in ("?", ".") for cell in grid.holes):
        sketch.unread.append(Unread("The stored solution", "It also fills cells outside the regions."))
    for cell in grid.holes:
        rows[cell.row - 1][cell.col - 1] = "?"
    return {"digits": [" ".join(row) for row in rows]}
