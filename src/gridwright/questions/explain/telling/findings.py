"""What is known about slots, as English: digits, stars, a loop's sides, borders."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from gridwright.grid.board import Cells
from gridwright.grid.cells import Cell
from gridwright.grid.parts import components
from gridwright.grid.tilings import SQUARE
from gridwright.puzzle.layers import EMPTY, Role
from gridwright.puzzle.lines import Links, Paths
from gridwright.questions.explain.slots import COMMON_SUM, Kind, Options, Slot, Slots, drawn_as
from gridwright.questions.phrases import listed

_PLURALS = {"is": "are", "has": "have", "holds": "hold", "does": "do", "lies": "lie"}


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


def in_short(tokens: Sequence[str]) -> str:
    """Tokens as pencil marks.

    >>> in_short(["2", "3", "5"]), in_short(["8", "9", "10", "11", "14"])
    ('235', '8-11,14')
    """
    if all(len(token) == 1 for token in tokens) and len(tokens) < 6:
        return "".join(tokens).replace(EMPTY, "×")
    return choices(tokens).replace("empty", "×").replace(" or ", ",").replace(" ", "")


def layer_name(slot: Slot) -> str:
    return slot.layer.split(" #")[0].replace("_", " ")


class Findings:
    def __init__(self, slots: Slots) -> None:
        self.slots, model = slots, slots.model
        self.outline = "box" if model.has_boxes else "region"
        main = {role: layer.name for role in (Role.VALUE, Role.SHADE, Role.COLOUR) if (layer := model.main(role))}
        self._main = {name: role for role, name in main.items()}  # the layers in which a cell simply "is" its token
        notation = drawn_as(model, main.get(Role.SHADE, ""))
        self.is_looped, self.symbol = notation == "outline", "" if notation in ("outline", "fill") else notation
        self._rim = set(model.grid.border)
        self.named_places = {frozenset(cells): name for cells, name in self._places() if cells}

    def _places(self) -> Iterator[tuple[Cells, str]]:
        """Rows and columns go by the numbers in their cells' names, and with their grid if there are several."""
        model, board = self.slots.model, self.slots.model.grid
        labels, several = model.document.regions if self.outline == "region" else {}, len(board.grids) > 1
        for number, cells in enumerate(model.outlines, 1):
            name = f"{self.outline} {labels.get(cells[0], number)}"
            yield cells, f"the box {cells[0]}-{cells[-1]}" if several and not labels else name
        for name, grid in board.grids.items() or [("", board)]:
            whose = f" of {name}" * several
            for cells in filter(None, grid.columns):
                straight = board.tiling is SQUARE
                yield cells, f"column {cells[0].col}{whose}" if straight else f"the line {cells[0]}-{cells[-1]}"
            yield from ((cells, f"row {cells[0].row}{whose}") for cells in grid.rows if cells)

    def is_digit(self, slot: Slot) -> bool:
        return self._main.get(slot.layer) is Role.VALUE

    def is_shade(self, slot: Slot) -> bool:
        return self._main.get(slot.layer) is Role.SHADE

    def span(self, cells: Cells) -> str:
        """A block by its corners, and any other cells one by one."""
        first, last = min(cells), max(cells)
        block = {
            cell for cell in self.slots.model.grid.cells if first <= cell <= last and first.col <= cell.col <= last.col
        }
        return f"{first}-{last}" if len(cells) > 2 and block == set(cells) else "+".join(map(str, cells))

    def subject(self, slot: Slot) -> str:
        name = layer_name(slot)
        if slot.kind is not Kind.VALUE:
            return "-".join(map(str, slot.cells[:2]))
        if slot.layer in self._main:
            return str(slot.cells[0])
        if not slot.cells or (name == COMMON_SUM and len(self.slots.common_sums) == 1):
            return f"the {name}"
        place = self.named_places.get(frozenset(slot.cells)) if len(slot.cells) > 1 and name != COMMON_SUM else None
        return f"the {name.removeprefix(f'{self.outline} ')} of {place}" if place else f"the {name} at {slot.cells[0]}"

    def subjects(self, slots: Sequence[Slot]) -> str:
        return listed(map(self.subject, slots), most=30)

    def part_noun(self, some: Options) -> str:
        return self._noun(next(slot for slot in self.slots.touched(some)))

    def _noun(self, slot: Slot) -> str:
        usual = {"regions": self.outline, "groups": "group"}
        layer, number = self.slots.layers.get(slot.layer), slot.layer.partition(" #")[2]
        if isinstance(layer, Links):
            return layer_name(slot).removesuffix("s")
        if isinstance(layer, Paths):
            return f"{'loop' if layer.closed else 'path'} {number}".strip()
        return usual.get(slot.layer, f"part of the {layer_name(slot)}")

    def holding(self, option: int) -> str:
        return self.says(self.slots.of_option[option].mask & ~(1 << option))

    def state(self, alive: Options, some: Options) -> str:
        """What is left in the slots that have some options."""
        whole = self.slots.whole(some)
        if whole & ~alive:
            return self.says(whole & ~alive, most=6)
        slot = next(self.slots.touched(some))
        return (
            " or ".join(map(self.holding, slot.numbers)) if len(slot.tokens) == 2 else f"{self.subject(slot)} is open"
        )

    def says(self, gone: Options, known: Options = 0, most: int = 12) -> str:
        """That these options are gone. With those `known` to be gone, it may say what is left."""
        clauses = self._clauses(self._telling(gone), known, most)
        clauses = [*clauses[:most], "more besides"] if len(clauses) > most + 1 else clauses
        if len(clauses) > 1 and any("," in clause or " and " in clause for clause in clauses):
            return "; ".join(clauses)
        return listed(clauses, most=most + 1)

    def _telling(self, gone: Options) -> Options:
        """Without what goes with the rest: that a linked cell is on its line, or a border of a part that is placed."""
        touched = list(self.slots.touched(gone))
        kinds = {slot.kind for slot in touched}

        def is_implied(slot: Slot) -> bool:
            if slot.kind is Kind.ABSENT:
                return Kind.LINK in kinds and bool(slot.option("yes") & gone)
            if slot.kind is Kind.BOND:
                return slot.derived and not slot.answer
            return Kind.SIDE in kinds and self.is_shade(slot) and slot.cells[0] not in self._rim

        return gone & ~sum(slot.mask for slot in touched if is_implied(slot)) or gone

    def _clauses(self, gone: Options, known: Options, most: int) -> list[str]:
        values: dict[tuple[str, str], list[Slot]] = {}
        shapes: dict[tuple[str, Kind, bool], list[Slot]] = {}
        touched = list(self.slots.touched(gone))
        for slot in touched:
            if slot.kind is Kind.VALUE:
                values.setdefault((slot.layer, self._predicate(slot, gone, known)), []).append(slot)
            else:
                shapes.setdefault((slot.layer, slot.kind, bool(gone & slot.option("no"))), []).append(slot)
        found = [self._value_clause(slots, predicate, most) for (_, predicate), slots in values.items()]
        outlines = [part for (_, _, holds), slots in shapes.items() for part in self._shape(slots, holds, most)]
        values_first = any(slots[0].answer for slots in values.values()) and not self.is_looped
        clauses = found + outlines if values_first else outlines + found
        for at, (earlier, clause) in enumerate(pairwise(clauses[:]), 1):  # one line does one thing, and another
            if (line := earlier.split(" take")[0].removesuffix(" does not")) != earlier and clause.startswith(line):
                clauses[at] = f"it{clause.removeprefix(line)}"
        return clauses

    def _predicate(self, slot: Slot, gone: Options, known: Options) -> str:
        out, left = slot.tokens_in(gone), slot.tokens_in(slot.mask & ~gone & ~known)
        if self.is_shade(slot):
            shaded = out == [EMPTY]
            if self.is_looped:
                edge = f"has {'the loop' if shaded else 'no line'} on the grid's edge"
                return edge if slot.cells[0] in self._rim else f"is {'inside' if shaded else 'outside'} the loop"
            if self.symbol:
                return f"has {'a' if shaded else 'no'} {self.symbol}"
            return "is shaded" if shaded else "is unshaded"
        if out == [EMPTY] and len(left) > 1 and self.is_digit(slot):
            return "holds a digit"
        positive = left and (len(left) <= max(len(out), 2) or (len(out) > 2 and len(choices(left)) < len(choices(out))))
        words = choices(left if positive else out)
        if slot.role is Role.SIZE:
            return f"{'is' if positive else 'is not'} in a group of {words}"
        if not self.is_digit(slot):
            words = words.replace("empty", "absent")
        if slot.role is Role.SHADE:
            return "is in" if out == [EMPTY] else "is out"
        return f"is {words}" if positive else f"is not {words}"

    def _value_clause(self, slots: Sequence[Slot], predicate: str, most: int) -> str:
        slot, (verb, rest) = slots[0], predicate.split(" ", 1)
        if slot.role is Role.SIZE or slot.layer in self._main:
            subject = listed((slot.cells[0] for slot in slots), most=most)
        elif len(slots) > 1 and all(len(slot.cells) == 1 for slot in slots):
            cells = listed((one.cells[0] for one in slots), most=most)
            subject, slots = f"the {layer_name(slot)} at {cells}", [slot]
        else:
            subject = listed(map(self.subject, slots), most=most)
        if len(slots) == 1:
            return f"{subject} {verb} {rest}"
        tokens = rest.replace(" or", ",").split(", ")
        if self.is_digit(slot) and len(tokens) == len(slots) and all(map(str.isdecimal, tokens)):
            rest = f"{{{','.join(tokens)}}}"
        rest = f"{rest[2:]}s" if rest.startswith("a ") else rest.replace("in a group of", "in groups of")
        return f"{subject} {_PLURALS[verb]} {rest}"

    def _link(self, slot: Slot, noun: str, holds: bool) -> str:
        """A slot names its far end once for each link, as a double bridge has two."""
        count, ends = len(slot.cells) - 1, "-".join(map(str, slot.cells[:2]))
        if count == 1:
            return f"{'a' if holds else 'no'} {noun} lies on {ends}"
        return f"{count if holds else f'fewer than {count}'} {noun}s lie on {ends}"

    def _shape(self, slots: Sequence[Slot], holds: bool, most: int) -> list[str]:
        kind, noun, many = slots[0].kind, self._noun(slots[0]), len(slots) > 1
        are_links = isinstance(self.slots.layers.get(slots[0].layer), Links)
        if kind is Kind.LINK and are_links:
            return [self._link(slot, noun, holds) for slot in slots]
        if kind is Kind.ABSENT:
            cells = listed((slot.cells[0] for slot in slots), most=most)
            if are_links:
                return [f"{cells} {'have' if many else 'has'} {'no' if holds else 'a'} {noun}"]
            on_a_path = slots[0].role is Role.LINE
            where = f"{'off' if holds else 'on'} the {noun}" if on_a_path else f"in {'no' if holds else 'a'} {noun}"
            return [f"{cells} {'are' if many else 'is'} {where}"]
        if kind is Kind.PLACEMENT:
            blocks = listed((self.span(slot.cells) for slot in slots), "and" if holds else "or", most)
            return [f"{'a' if holds else 'no'} {noun} stands on {blocks}"]
        if kind is Kind.BOND and holds:
            links: dict[Cell, list[Cell]] = {}
            for one, other in (slot.cells for slot in slots):
                links.setdefault(one, []).append(other)
                links.setdefault(other, []).append(one)
            parts = components(sorted(links), links.__getitem__)
            return [f"{listed(sorted(part), most=most)} are in one {noun}" for part in parts]
        mark, last = "-" if kind is Kind.LINK else "|", "and" if holds or kind is Kind.BOND else "or"
        pairs = listed((mark.join(map(str, slot.cells)) for slot in slots), last, most)
        if kind is Kind.SIDE:
            return [f"the loop {'takes' if holds else 'does not take'} the side{'s' * many} {pairs}"]
        if kind is Kind.LINK:
            return [f"the {noun} {'takes' if holds else 'does not take'} {pairs}"]
        return [f"borders lie at {pairs}" if many else f"a border lies at {pairs}"]
