"""The calls that a wish could make of a drawing's marks, each with all that it would account for."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gridwright.draw.style import FIELD, place_kind
from gridwright.formats.drawn.looks import ON_A_SPOT, Look, colour_of, fitting, has_form, where_of
from gridwright.formats.drawn.wishes import Wish
from gridwright.formats.links.networks import network, round_trip
from gridwright.grid.board import Cells, Grid, Outside, opposite
from gridwright.grid.cells import ORTHOGONAL, WAYS, Cell, point
from gridwright.grid.parts import components
from gridwright.language.rule import Rule, Type
from gridwright.puzzle.document import Data, DrawnMark

_LINES = ("line", "arrow", "diagonal")
_PATTERNS = {"int": r"(?:[<>]=?\s*|-)?[0-9]{1,12}|\?", "list[int]": r"[0-9?][0-9?\s,]*"}


class Offer(NamedTuple):
    """One call. Pieces are named by their numbers."""

    arguments: dict[str, Data]
    pieces: tuple[int, ...]  # of the mark that it is about
    parts: frozenset[int]  # the text on that mark, the shapes at its ends and so on
    fit: tuple[float, ...]  # of two offers for one mark, the greater is taken
    figure: Cells  # a clue of several lines has those of one figure


class Found(NamedTuple):
    """Some arguments, the pieces that show them, and how much that says."""

    arguments: dict[str, Data]
    parts: frozenset[int] = frozenset()
    exact: int = 0

    def plus(self, other: Found) -> Found:
        return Found(self.arguments | other.arguments, self.parts | other.parts, self.exact + other.exact)


class Drawing:
    """Marks in pieces that rules can take apart: a shape and its text, a thermometer's line and its bulb."""

    def __init__(self, marks: Sequence[DrawnMark], grid: Grid) -> None:
        self.grid = grid
        split = [(number, piece) for number, mark in enumerate(marks) for piece in _pieces(mark)]
        self.pieces = dict(enumerate(piece for _, piece in split))
        self.origin = [number for number, _ in split]
        self._thermos = {piece for piece, number in enumerate(self.origin) if marks[number].kind == "thermo"}
        self._at: dict[Cell, list[int]] = {}
        for number, piece in self.pieces.items():
            for cell in set(piece.cells):
                self._at.setdefault(cell, []).append(number)
        self._spaced = {where_of(piece) for piece in self.pieces.values() if re.search(r"[\s,]", piece.text)}
        stacks = [
            (piece.cells, piece.inward) for piece in self.pieces.values() if piece.kind == "text" and piece.inward
        ]
        self._spaced |= {"outside"} if len(set(stacks)) < len(stacks) else set()

    def offers(self, wish: Wish, among: Sequence[int]) -> Iterator[Offer]:
        """What the wish could make of those pieces."""
        bulbs = wish.look.colour or any(look.kind == "circle" for _, look in wish.others)
        free = {n: self.pieces[n] for n in among if bulbs or n not in self._thermos}
        fits = fitting(wish.look, {n: piece for n, piece in free.items() if self._is_on_grid(piece)})
        needed = {p.name for p in wish.rule.parameters if not p.default and p.name not in wish.given}
        for pieces, mark, figure in self._wholes(wish, list(fits)):
            for cells, beside in self._stretches(wish, mark, pieces[0], alone=len(fits) == 1):
                part = mark._replace(cells=cells)
                place, said = self._place(wish.parameter.type, part), self._said(wish, part, pieces[0], beside.parts)
                if not (place and said):
                    continue
                found = Found({wish.parameter.name: place}).plus(beside).plus(said)
                if needed <= found.arguments.keys():
                    parts, (colour, size) = found.parts.difference(pieces), fits[pieces[0]]
                    fit = (len(parts), colour, found.exact, size, -len(wish.look.where))
                    yield Offer(found.arguments, pieces, parts, fit, figure)

    def _is_on_grid(self, piece: DrawnMark) -> bool:
        return bool(piece.cells) and all(map(self.grid.spans if piece.inward else self.grid.has, piece.cells))

    def _wholes(self, wish: Wish, numbers: list[int]) -> Iterator[tuple[tuple[int, ...], DrawnMark, Cells]]:
        """Each mark as the rule sees it: coloured cells make patches, and lines that branch make one figure."""
        pieces, words = self.pieces, wish.look.words
        patches = wish.look.kind == "fill" and wish.place == "Cells"

        def touching(number: int) -> list[int]:
            piece = pieces[number]
            cells = self.grid.neighbours(piece.cells[0]) if patches else piece.cells if piece.forked else ()
            near = ((cell, other) for cell in cells for other in self._at.get(cell, ()) if other in chosen)
            alike = ((cell, n) for cell, n in near if pieces[n].colour == piece.colour)
            return [n for cell, n in alike if patches or _branch_at(cell, piece, pieces[n])]

        chosen = set(numbers)
        for group in components(numbers, touching):
            first, cells = pieces[group[0]], tuple(sorted({cell for n in group for cell in pieces[n].cells}))
            if len(group) == 1 or "stroke" in words or str(wish.parameter.type) == "list[Line]":
                yield from (((number,), pieces[number], cells) for number in group)
            elif wish.place == "Cells":
                yield tuple(group), first._replace(cells=cells), cells
            elif "network" in words:
                walk = round_trip(network(pieces[number].cells for number in group), first.cells[0])
                yield tuple(group), first._replace(cells=walk), cells

    def _stretches(self, wish: Wish, mark: DrawnMark, number: int, alone: bool) -> list[tuple[Cells, Found]]:
        """The mark's cells, with what else the rule draws there. Shapes tell where a line starts, and cut it."""
        ends = {(_ends(of, wish.parameter.name), look.kind) for of, look in wish.others}
        stops = [0, len(mark.cells) - 1]
        for kind in (kind for at, kind in ends if set(at) == {0, -1} and mark.kind == "line"):
            stops = sorted({*stops, *(i for i, c in enumerate(mark.cells) if self._shapes(Look(kind), c, mark))})
        found = []
        for cells in [mark.cells[i : j + 1] for i, j in pairwise(stops)]:
            turns = mark.kind == "line" and number not in self._thermos and any(at for at, _ in ends)
            ways = [mark._replace(cells=way) for way in (cells, cells[::-1])[: 1 + turns]]
            fits = [(way.cells, beside) for way in ways if (beside := self._beside(wish, way, alone))]
            if not fits or fits[0][1].parts != fits[-1][1].parts:
                return []
            found.append(fits[0])
        return found

    def _beside(self, wish: Wish, mark: DrawnMark, alone: bool) -> Found | None:
        """The other marks that the rule draws with this one, or None if one is missing."""
        found, types = Found({}), {parameter.name: parameter.type for parameter in wish.rule.parameters}
        for of, look in wish.others:
            more: list[Found | None] = []
            if of == wish.parameter.name:
                more = [self._at_place(look, mark, mark, wish.rule)]
            elif of in types:
                more = [self._second_place(of, types[of], look, mark, wish.rule, alone)]
            for end in _ends(of, wish.parameter.name):
                spot = DrawnMark("text", mark.cells[end:][:1])
                more.append(self._at_place(look, spot, mark, wish.rule))
            for each in more:
                if each is None:
                    return None
                found = found.plus(each)
        return found

    def _shapes(self, look: Look, cell: Cell, line: DrawnMark) -> list[int]:
        """The shapes in a cell that could end a line. One that is drawn filled must have its colour, or the line's."""
        here = {
            n: self.pieces[n]
            for n in self._at.get(cell, ())
            if has_form(self.pieces[n], look._replace(where=("cell",)))
        }
        if look.hollow or look.kind != "circle" or not look.where:
            return list(here)
        own = fitting(look, here) if look.colour else {}
        return [n for n, shape in here.items() if n in own or colour_of(shape).word == colour_of(line).word]

    def _at_place(self, look: Look, place: DrawnMark, main: DrawnMark, rule: Rule) -> Found | None:
        if look.kind == "text":
            return self._text(look.text, place, None, rule)
        if place is not main:
            numbers = self._shapes(look, place.cells[0], main) if place.cells else []
        else:
            here = {n: self.pieces[n] for n in self._near(place) if set(self.pieces[n].cells) <= set(place.cells)}
            numbers = list(fitting(look, here))
        covered = {cell for number in numbers for cell in self.pieces[number].cells}
        said = self._shown(look, self.pieces[numbers[0]], None, rule, look.text) if numbers else None
        return said.plus(Found({}, frozenset(numbers))) if said and covered == set(place.cells) else None

    def _second_place(
        self, name: str, kind: Type, look: Look, main: DrawnMark, rule: Rule, alone: bool
    ) -> Found | None:
        """Another parameter's mark: the one that touches the first's, or else the only one."""
        if where_of(main) == "slanted" and kind.kind == "Outside":  # it also stands beside a row or a column
            spot = main.cells[0].step(opposite(WAYS[main.inward]))
            views = [Outside(spot.step(way), way) for way in ORTHOGONAL if spot.step(way) in self.grid]
            return Found({name: str(views[0])}) if views else None
        choices = []
        for numbers in (self._near(main), *[list(self.pieces)] * alone):
            for number in fitting(look, {n: self.pieces[n] for n in numbers if self.pieces[n].cells != main.cells}):
                piece = self.pieces[number]
                place, said = self._place(kind, piece), self._shown(look, piece, number, rule, look.text)
                if place and said and self._is_on_grid(piece):
                    starts_in_it = main.cells[0] in piece.cells
                    choices.append((starts_in_it, said.plus(Found({name: place}, frozenset([number])))))
            if choices:
                break
        choices = [choice for choice in choices if choice[0]] or choices
        return choices[0][1] if len(choices) == 1 else None

    def _near(self, mark: DrawnMark) -> list[int]:
        return sorted({number for cell in mark.cells for number in self._at.get(cell, ())})

    def _said(self, wish: Wish, mark: DrawnMark, number: int, used: frozenset[int]) -> Found | None:
        kind = wish.parameter.type
        if kind.kind == "list" and [inner.kind for inner in kind.of[0].of[1:]] in (["int"], ["str"]):
            return self._text("{text}", mark, number, wish.rule, {"text": kind.of[0].of[1]}, used)
        shown = (self._shown(wish.look, mark, number, wish.rule, template, used) for template in wish.texts)
        return next(filter(None, shown), None)

    def _shown(
        self,
        look: Look,
        mark: DrawnMark,
        number: int | None,
        rule: Rule,
        template: str,
        used: frozenset[int] = frozenset(),
    ) -> Found | None:
        """The arguments that a mark's text, colour and direction give."""
        if not (found := self._text(template, mark, number, rule, used=used)):
            return None
        found = found.plus(Found(dict.fromkeys(FIELD.findall(look.colour), colour_of(mark).word)))
        for name in FIELD.findall(look.towards):
            many = any(p.name == name and p.type.kind == "list" for p in rule.parameters)
            pointers = [n for n in self._near(mark) if many and self.pieces[n][:3] == mark[:3]]
            ways: Data = list(dict.fromkeys(self.pieces[n].towards for n in pointers)) or mark.towards
            return found.plus(Found({name: ways}, frozenset(pointers)))
        return found if not look.towards or WAYS[look.towards] == WAYS.get(mark.towards) else None

    def _text(
        self,
        template: str,
        mark: DrawnMark,
        number: int | None,
        rule: Rule,
        types: dict[str, Type] | None = None,
        used: frozenset[int] = frozenset(),
    ) -> Found | None:
        """The arguments in the text that a mark has, or that stands on it."""
        types = types or {parameter.name: parameter.type for parameter in rule.parameters}
        fields = FIELD.findall(template)
        stacked = mark.kind == "text" and any(types[name].kind == "list" for name in fields)
        numbers = (
            [] if not template or (mark.text and not stacked) else [n for n in self._texts_on(mark) if n not in used]
        )
        texts = [self.pieces[n] for n in numbers]  # shapes that lie on each other all have the text that is on top
        text = " ".join(each.text for each in (texts if mark.inward else dict.fromkeys(texts))) or mark.text
        optional = {parameter.name for parameter in rule.parameters if parameter.default}
        if not text or (mark.kind == "text" and text == "v" and not template):
            return Found({}, exact=-len(fields)) if optional.issuperset(fields) and (fields or not template) else None
        if (match := re.fullmatch(_pattern(template, types, optional), text, re.IGNORECASE)) is None:
            return Found({}, exact=-len(fields)) if fields and optional.issuperset(fields) and not mark.text else None
        singly = where_of(mark) == "corner" or where_of(mark) not in self._spaced
        arguments = {name: _value(said, types[name], singly) for name, said in match.groupdict().items() if said}
        if mark.kind not in ON_A_SPOT:  # a number on a line may stand in a roundel
            origins = {self.origin[n] for n in numbers}
            numbers = [n for n in self._near(mark) if self.origin[n] in origins]
        exact = 2 * len(FIELD.sub("", template).strip()) + sum(str(types[name]) in _PATTERNS for name in fields)
        return Found(arguments, frozenset(numbers), exact)

    def _texts_on(self, mark: DrawnMark) -> list[int]:
        def stands_on(text: DrawnMark) -> bool:
            if mark.kind in ON_A_SPOT:
                return (set(text.cells), text.inward) == (set(mark.cells), mark.inward)
            if len(text.cells) > 1 and mark.kind in _LINES:
                return any(_middle(step) == _middle(text.cells) for step in pairwise(mark.cells))
            return not text.inward and set(text.cells) <= set(mark.cells)

        return [n for n in self._near(mark) if self.pieces[n].kind == "text" and stands_on(self.pieces[n])]

    def _place(self, kind: Type, mark: DrawnMark) -> str | None:
        """The mark's place as a parameter of that type takes it, if it can."""
        wanted, cells = place_kind(kind), mark.cells
        if mark.inward or wanted == "Outside":
            return str(Outside(cells[0], WAYS[mark.inward])) if mark.inward and wanted == "Outside" else None
        if wanted in ("Vertex", "Point"):
            return str(_middle(cells)) if mark.kind in ON_A_SPOT and (wanted == "Point" or len(cells) == 4) else None
        suits = {
            "Cell": len(cells) == 1,
            "Line": mark.kind in (*_LINES, "pill", "chevron"),
            "Edge": len(cells) == 2 and self.grid.touch(*cells),
            "Corner": where_of(mark) == "corner",
        }.get(wanted or "", True)
        return " ".join(map(str, dict.fromkeys(cells) if wanted == "Cells" else cells)) if suits else None


def _pieces(mark: DrawnMark) -> list[DrawnMark]:
    if mark.kind == "thermo":
        return [mark._replace(kind="line"), mark._replace(kind="circle", cells=mark.cells[:1], part=bool(mark.usual))]
    if mark.kind == "fill":
        return [mark._replace(cells=(cell,)) for cell in mark.cells] or [mark]
    if mark.text and mark.kind in ON_A_SPOT and mark.kind != "text":
        return [
            mark._replace(text=""),
            DrawnMark("text", mark.cells, "", mark.text, inward=mark.inward, usual=mark.usual),
        ]
    return [mark]


def _branch_at(cell: Cell, one: DrawnMark, other: DrawnMark) -> bool:
    """Whether one line ends on the other there. Lines that only cross are apart."""
    return other.forked and cell in (one.cells[0], one.cells[-1], other.cells[0], other.cells[-1])


def _middle(cells: Sequence[Cell]) -> Cell:
    return point(sum(cell.row for cell in cells) / len(cells), sum(cell.col for cell in cells) / len(cells))


def _ends(of: str, line: str) -> tuple[int, ...]:
    """The positions that an `of` picks from a line, if that is all that it does.

    >>> _ends("[line[0], line[-1]]", "line"), _ends("line[1:]", "line")
    ((0, -1), ())
    """
    pick = rf"{line}\[(-?[0-9]{{1,3}})\]"
    return () if re.sub(pick, "", of).strip("[], ") else tuple(map(int, re.findall(pick, of)))


def _pattern(template: str, types: dict[str, Type], optional: set[str]) -> str:
    pattern: list[str] = []
    seen = set()
    for at, word in enumerate(FIELD.split(template)):
        if at % 2 == 0:
            pattern += map(re.escape, word.split())
        elif word in seen:
            pattern.append(f"(?P={word})")
        else:
            seen.add(word)
            pattern.append(f"(?P<{word}>{_PATTERNS.get(str(types[word]), '.{1,200}?')}){'?' * (word in optional)}")
    return r"\s*".join(pattern)


def _value(text: str, kind: Type, singly: bool) -> Data:
    """Where no clue of the kind has a space in it, a list is written without: 123 is 1, 2 and 3."""
    if kind.kind == "list":
        return [_value(item, kind.of[0], singly) for item in re.findall(r"[^\s,]" if singly else r"[^\s,]+", text)]
    if kind.kind == "str":
        return text
    return int(text) if re.fullmatch(r"-?[0-9]{1,12}", text) else text.replace(" ", "")
