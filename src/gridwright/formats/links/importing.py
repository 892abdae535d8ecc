"""From what a link holds to a puzzle, with a list of everything that got no meaning."""

from __future__ import annotations

from dataclasses import replace

from gridwright.formats.links import board
from gridwright.formats.links.drawn import drawn_marks
from gridwright.formats.links.entries import ban_calls, entries
from gridwright.formats.links.leftovers import with_leftovers
from gridwright.formats.links.matching import Matching
from gridwright.formats.links.sketch import Call, LinkMark, Sketch, check_count
from gridwright.formats.links.stored import StoredSolution
from gridwright.formats.prose import Sentence, read_prose
from gridwright.grid.board import Outside
from gridwright.grid.cells import names
from gridwright.puzzle.document import Document, Unread


def document(sketch: Sketch) -> Document:
    """The puzzle that the link's constraints, marks and rule text describe."""
    check_count(len(sketch.marks))
    sentences = read_prose(sketch.text)
    stated = [statement for sentence in sentences for statement in sentence.statements]
    doubtful = not all(sentence.understood for sentence in sentences)
    board.settle_digits(sketch, stated, doubtful)
    puzzle = replace(board.puzzle_of(sketch), digits=sketch.digits, regions=board.region_labels(sketch))
    usual = sketch.digits == sketch.grid.usual_digits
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
    board.drop_misplaced(sketch)
    matching = Matching(sketch, sentences, StoredSolution(puzzle).suits)
    matching.run()
    calls = base + sketch.calls + matching.calls
    calls += ban_calls([*matching.bans, *sketch.bans], calls)
    calls = _with_boxes(calls, sketch)
    left = [mark for mark in sketch.marks if mark not in matching.explained and mark.built_in != ()]
    unread = (*_unread_sentences(sentences, matching), *sketch.unread)
    puzzle = replace(puzzle, rules=entries(calls), digits=() if usual else sketch.digits, unread=unread)
    return with_leftovers(puzzle, {mark: drawn_marks(mark, sketch.grid) for mark in left}, _why)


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


def _why(mark: LinkMark, name: str) -> str:
    why = "No rule was found for it"
    if mark.built_in:
        why = f"The stored solution breaks the tool's own rule for such marks, {mark.built_in[0].rule}"
    return f"{why}; its mark is {name}." if name else f"{why}."
