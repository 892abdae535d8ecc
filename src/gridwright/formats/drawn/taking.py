"""Shares out a drawing's marks among rules: each goes to the rule that accounts for it best."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from gridwright.compile.build import program_of
from gridwright.draw.spots import spots
from gridwright.errors import Notice, PuzzleError
from gridwright.formats.drawn.groups import described, listing
from gridwright.formats.drawn.looks import ON_A_SPOT, fitting, where_of
from gridwright.formats.drawn.offers import Drawing, Offer
from gridwright.formats.drawn.wishes import Wish, look_of, styles_of, wishes_of
from gridwright.language.typecheck import Checked
from gridwright.puzzle.document import Data, Document, DrawnMark, Entry
from gridwright.puzzle.entries import find_rule, list_names, own_definitions
from gridwright.puzzle.writing import entries_for


class Bid(NamedTuple):
    entry: int
    wish: Wish
    offer: Offer


class Taking:
    """The entries of `document`, given their clues from `marks`. With `only`, just those marks start a clue."""

    def __init__(
        self, document: Document, marks: Sequence[DrawnMark], only: Collection[int] | None = None, first: int = 0
    ) -> None:
        """The entries before `first` have their clues already."""
        self._document, self._marks = document, marks
        self._drawing = drawing = Drawing(marks, document.grid)
        own = own_definitions(document)
        rules = [find_rule(entry.rule, own, entry.place) for entry in document.rules]
        names = list_names(rules, own)
        self._wishes = {n: wishes_of(document.rules[n], rules[n], names) for n in range(first, len(rules))}
        bare = (wish for wishes in self._wishes.values() for wish in wishes if not wish.look.words)
        self._listed = {wish.rule.name for wish in bare if wish.rule.family}
        self._among = [n for n in drawing.pieces if only is None or drawing.origin[n] in only]
        self._won: list[Bid] = []
        self._used: set[int] = set()
        self.replaced: set[int] = set()  # marks that lose the meaning which their own tool gives them
        self.notices: list[Notice] = []
        bids = [bid for entry, wishes in self._wishes.items() for wish in wishes for bid in self._bids(entry, wish)]
        self._settle(bids)
        self.rules = tuple(made for number in range(len(rules)) for made in self._entries(number))

    @property
    def idle(self) -> list[Entry]:
        """The entries that found no mark, though they need one."""
        busy, usual = {bid.entry for bid in self._won}, {mark.usual for mark in self._marks}
        return [
            self._document.rules[number]
            for number, wishes in self._wishes.items()
            if wishes and number not in busy and not wishes[0].parameter.default and wishes[0].rule.name not in usual
        ]

    def left(self) -> list[tuple[DrawnMark, ...]]:
        """For each mark, what no rule takes of it."""
        pieces: list[list[int]] = [[] for _ in self._marks]
        for piece, number in enumerate(self._drawing.origin):
            pieces[number].append(piece)
        return [
            (mark,)
            if self._used.isdisjoint(some)
            else tuple(self._drawing.pieces[n] for n in some if n not in self._used)
            for mark, some in zip(self._marks, pieces, strict=True)
        ]

    def _bids(self, entry: int, wish: Wish) -> list[Bid]:
        """A mark that its tool gives a meaning goes to another rule if that asks for it, or finds no other."""
        pieces = self._drawing.pieces
        offers = list(self._drawing.offers(wish, [n for n in self._among if wish.look.words or not pieces[n].usual]))
        usual = {piece.usual for piece in pieces.values()}
        if not offers and not wish.look.words and not (wish.rule.family and wish.rule.name in usual):
            free = [n for n in self._among if pieces[n].usual not in self._listed]
            offers = list(self._drawing.offers(wish, free))
        return [Bid(entry, wish, offer) for offer in offers]

    def _settle(self, bids: list[Bid]) -> None:
        pieces, origin = self._drawing.pieces, self._drawing.origin
        owners: dict[int, Bid] = {}
        holders: dict[int, Bid] = {}  # of the pieces that are parts of other marks
        for bid in sorted(bids, key=lambda bid: bid.offer.fit, reverse=True):
            first, shares = bid.offer.pieces[0], "also" in bid.wish.look.words
            owner = next((owners[n] for n in bid.offer.pieces if n in owners and owners[n].wish is not bid.wish), None)
            holder = holders.get(first)
            if shares:
                pass
            elif owner:
                if owner.offer.fit == bid.offer.fit and _calls_differ(owner, bid):
                    raise self._tie(owner, bid)
                continue
            elif pieces[first].part or (holder and holder.wish is not bid.wish):
                if not holder or origin[first] != origin[holder.offer.pieces[0]]:
                    other = holder.wish.rule.name if holder else pieces[first].usual
                    self._note(bid, f"leaves out the marks that are part of '{other}'. To take them too, say 'also'.")
                continue
            else:
                owners |= dict.fromkeys(bid.offer.pieces, bid)
                holders |= {part: bid for part in bid.offer.parts if part not in holders}
                self._replace(bid)
            self._won.append(bid)
            self._used.update(bid.offer.pieces, bid.offer.parts)
        self._won.sort(key=lambda bid: bid.offer.pieces[0])

    def _replace(self, bid: Bid) -> None:
        first, rule = bid.offer.pieces[0], bid.wish.rule
        self.replaced.update(self._drawing.origin[piece] for piece in bid.offer.pieces)
        usual = self._drawing.pieces[first].usual
        if usual not in ("", rule.name, *(part.name for part in rule.made_from)) and not bid.wish.look.words:
            self._note(bid, f"takes marks that the link's own tool has as '{usual}', in place of that rule.")

    def _note(self, bid: Bid, words: str) -> None:
        notice = Notice(f"'{bid.wish.rule.name}' {words}", self._document.rules[bid.entry].place)
        if notice not in self.notices:
            self.notices.append(notice)

    def _tie(self, one: Bid, other: Bid) -> PuzzleError:
        mark = self._marks[self._drawing.origin[one.offer.pieces[0]]]
        cause = f"'{one.wish.rule.name}' and '{other.wish.rule.name}' could both take the {described([mark])}."
        drawn = [mark for mark in self._marks if mark.kind != "given"]
        advice = f"Give one another look, or write 'also' before its look if both hold. {listing(drawn)}"
        return PuzzleError(cause, self._document.rules[other.entry].place, advice)

    def _entries(self, number: int) -> list[Entry]:
        entry, wishes = self._document.rules[number], self._wishes.get(number)
        calls = [call for wish in wishes or () for call in self._calls(wish)]
        if not wishes:
            return [entry]
        if not calls and wishes[0].parameter.default:
            calls = [dict(wishes[0].given)]
        made = entries_for(entry.rule, wishes[0].rule.parameters, {repr(call): call for call in calls}.values())
        arguments = [each.arguments for each in made] or [[]] * entry.all_given
        return [entry._replace(arguments=each) for each in arguments]

    def _calls(self, wish: Wish) -> list[dict[str, Data]]:
        """A call for each mark, unless the parameter takes many: then one for all that agree in the other arguments."""
        name, kind, default = wish.parameter
        offers = [bid.offer for bid in self._won if bid.wish is wish]
        together = "together" in wish.look.words or bool(default)
        scattered = wish.look.kind == "given" or (wish.look.kind in ON_A_SPOT and wish.look.where == ("cell",))
        if kind.kind != "list" and not (kind.kind == "Cells" and (scattered or together)):
            return [{**offer.arguments, **wish.given} for offer in offers]
        calls: dict[str, tuple[dict[str, Data], list[Data]]] = {}
        for offer in offers:
            rest = dict(offer.arguments)
            place = rest.pop(name)
            if kind.of and kind.of[0].kind == "tuple":
                place = [place, rest.pop("text", "")]
            figure = offer.figure if wish.place == "Line" and not together else ()
            calls.setdefault(repr((rest, figure)), (rest, []))[1].append(place)
        as_cells = kind.kind == "Cells" or kind.of[0].kind == "Cell"
        return [
            {
                name: " ".join(dict.fromkeys(" ".join(map(str, places)).split())) if as_cells else places,
                **rest,
                **wish.given,
            }
            for rest, places in calls.values()
        ]

    def take_what_is_drawn_anyway(self) -> None:
        """Account for the marks that rules draw where they work out for themselves, as `diagonals` and `windoku` do."""
        document = replace(self._document, rules=self.rules)
        if len(self._used) == len(self._drawing.pieces):
            return
        program, _ = program_of(document)
        drawn = [(clue, style) for clue in program.clues if clue.definition for style in styles_of(clue.definition)]
        drawn = [(clue, style) for clue, style in drawn if style.of and not clue.arguments and not clue.absent]
        checked = Checked(program) if drawn else None
        for clue, style in drawn if checked else ():
            assert checked and clue.definition
            look = look_of(style, "Cell", clue.definition)
            kinds = ("line", "diagonal") if look.kind == "line" else (look.kind,)
            for cells in (set(spot.cells) for spot in spots(checked, clue, style)):
                here = {n: p for n, p in self._drawing.pieces.items() if p.kind in kinds and cells.issuperset(p.cells)}
                here = {n: p for n, p in here.items() if not p.text and where_of(p) in ("", "cell")}
                whole = [n for n, piece in here.items() if set(piece.cells) == cells and piece.kind != "line"]
                fits = whole or list(fitting(look, here))
                if {cell for number in fits for cell in here[number].cells} == cells:
                    self._used.update(fits)


def _calls_differ(one: Bid, other: Bid) -> bool:
    return one.wish.rule is not other.wish.rule or one.wish.given != other.wish.given
