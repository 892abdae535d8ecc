"""From what a link holds to a puzzle, with a list of everything that got no meaning."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from gridwright.formats.links import board
from gridwright.formats.links.decorations import decorations
from gridwright.formats.links.entries import ban_calls, entries
from gridwright.formats.links.matching import Matching
from gridwright.formats.links.sketch import Call, LinkMark, Sketch, check_count, names
from gridwright.formats.links.stored import StoredSolution
from gridwright.formats.prose import Sentence, read_prose
from gridwright.grid.board import Cells, Outside
from gridwright.puzzle.document import Document, Unread

_IN_ONE_CELL = ("circle", "square", "diamond", "fill", "text", "pointer")
_NOUNS = {"fill": "cell", "quad": "corner", "slant": "diagonal_clue", "outside": "outside_clue", "pointer": "arrow"}


def document(sketch: Sketch) -> Document:
    """The puzzle that the link's constraints, marks and rule text describe."""
    check_count(len(sketch.marks))
    sentences = read_prose(sketch.text)
    stated = [statement for sentence in sentences for statement in sentence.statements]
    doubtful = not all(sentence.understood for sentence in sentences)
    board.settle_digits(sketch, stated, doubtful)
    puzzle = Document(
        sketch.grid,
        title=sketch.title.strip(),
        author=sketch.author.strip(),
        notes=sketch.text.replace("\\n", "\n").strip(),
        digits=sketch.digits,
        regions=board.region_labels(sketch),
        stored=board.stored_solution(sketch),
        origin=sketch.origin,
    )
    meanings = {
        s.meaning
        for sentence in sentences
        for s in (sentence.statements if sentence.understood else sentence.guesses())
    }
    base = board.board_calls(sketch, meanings, doubtful, StoredSolution(puzzle).suits)
    if "doubler" in sketch.text.lower() and Call("sudoku") in base:
        base.append(Call("doublers"))
        sketch.unread.append(Unread("The doublers", "They were taken to follow the usual rule, doublers."))
    puzzle = replace(puzzle, rules=entries(base), regions=board.region_labels(sketch, base))
    _drop_misplaced(sketch)
    matching = Matching(sketch, sentences, StoredSolution(puzzle).suits)
    matching.run()
    calls = base + sketch.calls + matching.calls
    calls += ban_calls([*matching.bans, *sketch.bans], calls)
    calls = _with_boxes(calls, sketch)
    left = [mark for mark in sketch.marks if mark not in matching.explained and mark.built_in != ()]
    marks, unmeant = _name_marks(left, sketch)
    return replace(
        puzzle,
        rules=entries(calls),
        digits=()
        if sketch.digits == tuple(range(1, max(sketch.grid.height, sketch.grid.width) + 1))
        else sketch.digits,
        givens=sketch.givens,
        marks=marks,
        fog=None if sketch.fog is None else tuple(sorted(cell for cell in sketch.fog if cell in sketch.grid)),
        fog_triggers=sketch.triggers,
        decorations=decorations(left, sketch.grid),
        unread=tuple(dict.fromkeys([*_unread_sentences(sentences, matching), *sketch.unread, *unmeant])),
    )


def _drop_misplaced(sketch: Sketch) -> None:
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


def _with_boxes(calls: list[Call], sketch: Sketch) -> list[Call]:
    """The calls, less those that need boxes in a puzzle that has none."""
    if any(call.rule in ("sudoku", "chaos-construction", "deconstruction") for call in calls):
        return calls
    needy = [call for call in calls if call.rule in ("region-sum", "region-total", "disjoint-groups", "box-indexer")]
    for call in needy:
        where = "" if isinstance(call.place, Outside) else names(call.place or ())
        sketch.unread.append(Unread(f"{call.rule} {where}".strip(), "It needs a sudoku's boxes."))
    return [call for call in calls if call not in needy]


def _unread_sentences(sentences: list[Sentence], matching: Matching) -> list[Unread]:
    unread = []
    for sentence in sentences:
        why = "No mark was found that this sentence of the rules fits."
        if not sentence.understood:
            why = "This sentence of the rules has no wording that Gridwright knows."
        if guessed := ", ".join(dict.fromkeys(matching.guessed.get(sentence.text, ()))):
            why += f" It was taken to mean at least {guessed}, which the stored solution does not break."
        if not sentence.understood or sentence in matching.unmatched:
            unread.append(Unread(sentence.text, why))
    return unread


def _name_marks(marks: list[LinkMark], sketch: Sketch) -> tuple[dict[str, Cells], list[Unread]]:
    """A name for each mark. Marks in single cells share one when they look alike."""
    groups: dict[object, list[LinkMark]] = {}
    for mark in marks:
        groups.setdefault((_noun(mark), mark.text) if mark.kind in _IN_ONE_CELL else mark, []).append(mark)
    counts = Counter(_noun(group[0]) for group in groups.values())
    seen: Counter[str] = Counter()
    named, unread = {}, []
    for group in groups.values():
        mark, noun = group[0], _noun(group[0])
        seen[noun] += 1
        name = noun + "s" * (mark.kind in _IN_ONE_CELL)
        name += f"_{seen[noun]}" if counts[noun] > 1 or mark.kind not in _IN_ONE_CELL else ""
        cells = tuple(cell for member in group for cell in member.cells if cell in sketch.grid)
        if mark.view:
            cells = sketch.grid.ray(*mark.view)
        what = noun.replace("_", " ") + "s" * (len(group) > 1) + (f" '{mark.text[:80]}'" if mark.text else "")
        where = f" at {mark.view or names(cells)}" if cells else ""
        why = "No rule was found for it"
        if mark.built_in:
            why = f"The stored solution breaks the tool's own rule for such marks, {mark.built_in[0].rule}"
        if cells:
            named[name] = cells if mark.kind in ("line", "thermo", "arrow") else tuple(dict.fromkeys(cells))
            why += f"; its mark is {name}"
        unread.append(Unread(what + where, f"{why}."))
    return named, unread


def _noun(mark: LinkMark) -> str:
    noun = _NOUNS.get(mark.kind, mark.kind)
    return f"{mark.colour.word}_{noun}" if mark.colour and (mark.kind, mark.colour.word) != ("cage", "black") else noun
