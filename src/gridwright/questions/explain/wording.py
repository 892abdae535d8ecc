"""Slots, options and premises as English."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from gridwright.draw.plurals import in_number
from gridwright.grid.board import Cells
from gridwright.grid.cells import Cell
from gridwright.grid.parts import components
from gridwright.puzzle.layers import EMPTY
from gridwright.puzzle.lines import Line
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Kind, Options, Slot, Slots
from gridwright.questions.phrases import listed

_BARE = ("digits", "shading", "colours")  # layers in which a cell simply "is" its token
_PLURALS = {"is": "are", "has": "have", "holds": "hold", "does": "do", "lies": "lie"}
_BOOKKEEPING = re.compile("numbered in|its own cells|one direction")
_A_CELL = re.compile(r"\br\d+c\d+\b|\b(?:row|column|box) \d")


def choices(tokens: Sequence[str]) -> str:
    """Tokens as alternatives, with runs of numbers shortened.

    >>> choices(["1", "2", "3", "4", "7", "."])
    '1-4, 7 or empty'
    """
    words = []
    for _, run in groupby(enumerate(tokens), lambda pair: int(pair[1]) - pair[0] if pair[1].isdecimal() else pair[1]):
        some = ["empty" if token == EMPTY else token for _, token in run]
        words += [f"{some[0]}-{some[-1]}"] if len(some) > 3 else some
    return listed(words, "or", most=40)


def span(cells: Cells) -> str:
    """A block by its corners, and any other cells one by one."""
    first, last = min(cells), max(cells)
    block = {Cell(r, k) for r in range(first.row, last.row + 1) for k in range(first.col, last.col + 1)}
    return f"{first}-{last}" if len(cells) > 2 and block == set(cells) else "+".join(map(str, cells))


class Wording:
    def __init__(self, slots: Slots) -> None:
        self._slots, model = slots, slots.model
        self._outline = "box" if model.has_boxes else "region"
        self._counts = Counter(clue.rule for clue in model.clues)
        drawings = (drawing for clue in model.clues if clue.definition for drawing in clue.definition.drawings)
        self._looped = any(d.kind == "outline" and d.options.get("layer") == "shading" for d in drawings)
        grid = model.grid
        labels = model.document.regions if self._outline == "region" else {}
        self._places = {
            frozenset(cells): f"{self._outline} {labels.get(cells[0], n)}" for n, cells in enumerate(model.outlines, 1)
        }
        self._places |= {frozenset(cells): f"column {cells[0].col}" for cells in grid.columns if cells}
        self._places |= {frozenset(cells): f"row {cells[0].row}" for cells in grid.rows if cells}

    def place(self, premise: Premise, slots: Sequence[Slot]) -> str:
        """The name of a house."""
        cells = tuple(slot.cells[0] for slot in slots if slot.cells)
        if slots[0].layer != "digits" or not premise.clue:
            return f"the {slots[0].layer.split(' #')[0].removesuffix('s')}s"
        if name := self._places.get(frozenset(cells)):
            return name
        if premise.clue.cells:
            return f"the {premise.clue.rule.replace('-', ' ')} at {premise.clue.cells[0]}"
        if premise.claims[0].guard is not True:
            return f"the {self._outline} {span(cells)}"
        return f"the {premise.clue.rule.replace('-', ' ')} cells from {cells[0]} to {cells[-1]}"

    def _placed(self, premise: Premise) -> tuple[str, str]:
        """What a premise says, to stand inside a sentence, and where, if its words do not tell."""
        words = ", and ".join(self._structure(premise)) if premise.structural else premise.words
        words = in_number(" ".join(words.split())).removesuffix(".")
        words = words[:1].lower() + words[1:] if words[1:2].islower() or words[1:2] == " " else words
        if premise.clue and premise.clue.cells and self._counts[premise.clue.rule] > 1 and not _A_CELL.search(words):
            own = [cell for cell in premise.clue.cells if cell in premise.cells] or premise.clue.cells
            return words, "-".join(map(str, own)) if len(own) < 3 else f"at {own[0]}"
        return words, "" if _A_CELL.search(words) else self._places.get(premise.cells, "")

    def _structure(self, premise: Premise) -> list[str]:
        """The words of the widest claims, leaving out those that only keep the solver's books."""
        noun = "group" if "groups" in self._slots.layers else self._outline
        said = dict.fromkeys(re.sub(r"\bpart(?=s?\b)", noun, claim.words) for claim in premise.claims)
        return [words for words in said if not _BOOKKEEPING.search(words)][:2] or list(said)

    def claims(self, premises: Iterable[Premise], most: int = 6) -> str:
        premises = list(premises)
        stated = [premise for premise in premises if not premise.structural] or premises
        places: dict[str, dict[str, None]] = {}
        for words, where in map(self._placed, stated):
            places.setdefault(words, {}).update({where: None} if where else {})
        said = [f"{words} ({', '.join(some)})" if some else words for words, some in places.items() if words]
        said = [*said[:most], f"{len(said) - most} more such claims"] if len(said) > most + 1 else said
        return "; ".join(said)

    def clues(self, premises: Iterable[Premise]) -> str:
        """The clues behind some premises, as alternatives."""
        places: dict[str, list[Cell]] = {}
        for clue in dict.fromkeys(premise.clue for premise in premises if premise.clue):
            places.setdefault(clue.rule, []).extend(clue.cells[:1] if self._counts[clue.rule] > 1 else ())
        rules = sorted(places, key=lambda rule: bool(places[rule]))
        return listed((f"the {r} at {listed(sorted(places[r]), 'or')}" if places[r] else r for r in rules), "or")

    def subject(self, slot: Slot) -> str:
        name = slot.layer.split(" #")[0]
        if slot.public and name in _BARE:
            return str(slot.cells[0])
        if not slot.cells:
            return f"the {name}"
        place = self._places.get(frozenset(slot.cells)) if len(slot.cells) > 1 else None
        return f"the {name.removeprefix(f'{self._outline} ')} of {place}" if place else f"the {name} at {slot.cells[0]}"

    def _noun(self, slot: Slot) -> str:
        usual = {"regions": self._outline, "groups": "group", "loop": "loop"}
        name, _, number = slot.layer.partition(" #")
        if self._is_path(slot):
            return usual.get(slot.layer, f"path {number}".strip())
        return usual.get(slot.layer, f"part of the {name}")

    def _is_path(self, slot: Slot) -> bool:
        return isinstance(self._slots.layers[slot.layer], Line)

    def says(self, gone: Options, known: Options = 0, most: int = 8) -> list[str]:
        """Clauses that say that these options are gone. With those `known` to be gone, they may say what is left."""
        values: dict[tuple[str, str], list[Slot]] = {}
        shapes: dict[tuple[str, Kind, bool], list[Slot]] = {}
        for slot in self._slots.touched(gone):
            if slot.kind is Kind.VALUE:
                values.setdefault((slot.layer, self._predicate(slot, gone, known)), []).append(slot)
            else:
                shapes.setdefault((slot.layer, slot.kind, bool(gone & slot.option("no"))), []).append(slot)
        found = [self._value_clause(slots, predicate, most) for (_, predicate), slots in values.items()]
        outlines = [part for (_, _, holds), slots in shapes.items() for part in self._shape(slots, holds, most)]
        return found + outlines if any(slots[0].answer for slots in values.values()) else outlines + found

    def _predicate(self, slot: Slot, gone: Options, known: Options) -> str:
        out, left = slot.tokens_in(gone), slot.tokens_in(slot.mask & ~gone & ~known)
        if slot.layer == "shading" and self._looped:
            return f"is {'inside' if left == ['#'] else 'outside'} the loop"
        if slot.layer == "shading":
            return "is shaded" if left == ["#"] else "is unshaded"
        if out == [EMPTY] and len(left) > 1 and slot.layer == "digits":
            return "holds a digit"
        positive = len(left) == 1 or (len(left) <= len(out) and left)
        words = choices(left if positive else out)
        if slot.layer == "sizes":
            return f"{'is' if positive else 'is not'} in a group of {words}"
        if slot.layer != "digits":
            words = words.replace("empty", "absent")
        return f"is {words}" if positive else f"is not {words}"

    def _value_clause(self, slots: Sequence[Slot], predicate: str, most: int) -> str:
        slot, (verb, rest) = slots[0], predicate.split(" ", 1)
        if slot.layer == "sizes" or (slot.public and slot.layer in _BARE):
            subject = listed((slot.cells[0] for slot in slots), most=most)
        elif len(slots) > 1 and all(len(slot.cells) == 1 for slot in slots):
            subject, slots = (
                f"the {slot.layer.split(' #')[0]} at {listed((s.cells[0] for s in slots), most=most)}",
                [slot],
            )
        else:
            subject = listed(map(self.subject, slots), most=most)
        if len(slots) > 1:
            verb, rest = (
                _PLURALS[verb],
                "digits" if rest == "a digit" else rest.replace("in a group of", "in groups of"),
            )
        return f"{subject} {verb} {rest}"

    def _shape(self, slots: Sequence[Slot], holds: bool, most: int) -> list[str]:
        kind, noun, many = slots[0].kind, self._noun(slots[0]), len(slots) > 1
        if kind is Kind.ABSENT:
            cells = listed((slot.cells[0] for slot in slots), most=most)
            on_a_path = self._is_path(slots[0])
            where = f"{'off' if holds else 'on'} the {noun}" if on_a_path else f"in {'no' if holds else 'a'} {noun}"
            return [f"{cells} {'are' if many else 'is'} {where}"]
        if kind is Kind.PLACEMENT:
            blocks = listed((span(slot.cells) for slot in slots), "and" if holds else "or", most)
            return [f"{'a' if holds else 'no'} {noun} stands on {blocks}"]
        if kind is Kind.BOND and holds:
            links: dict[Cell, list[Cell]] = {}
            for one, other in (slot.cells for slot in slots):
                links.setdefault(one, []).append(other)
                links.setdefault(other, []).append(one)
            parts = components(sorted(links), links.__getitem__)
            return [f"{listed(sorted(part), most=most)} are in one {noun}" for part in parts]
        mark = "|" if kind is Kind.BOND else "-"
        pairs = listed(
            (mark.join(map(str, slot.cells)) for slot in slots), "and" if holds or mark == "|" else "or", most
        )
        if kind is Kind.LINK:
            return [f"the {noun} {'takes' if holds else 'does not take'} {pairs}"]
        if many:
            return [f"{noun.split()[0]} borders lie at {pairs}"]
        return [f"{slots[0].cells[0]} and {slots[0].cells[1]} are not in one {noun}"]
