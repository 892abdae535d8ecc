"""A clue with its neighbours: it must leave something for a cell, a place for a digit, and a filling for each clue."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from gridwright.grid.board import Cells
from gridwright.questions.explain import hardness
from gridwright.questions.explain.ideas.places import Choice
from gridwright.questions.explain.ideas.tabled import Tabled, effect
from gridwright.questions.explain.inference import FAILS, Finding, Inference, Watcher
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Options, Slots, members, union
from gridwright.questions.explain.tables.evaluation import Rows
from gridwright.questions.explain.tables.table import Table
from gridwright.questions.explain.tables.ways import Ways
from gridwright.questions.explain.telling.wording import Wording
from gridwright.questions.phrases import listed

_MOST_NEIGHBOURS = 3  # in one step
_MOST_TRIED = 40  # fillings that are matched with those of one neighbour
_MOST_WAYS = 10  # of which those that fail are named
_LARGEST = 30_000  # rows

Neighbour = Choice | Tabled


def _leaving_room(table: Table, rows: Rows, neighbour: Neighbour, alive: Options) -> Rows:
    """Those of the rows that can stand beside the neighbour."""
    if isinstance(neighbour, Choice):
        left = neighbour.options & alive
        return rows if left & ~table.reach else rows & table.allowing_any(left)
    other = neighbour.table(alive)
    if not other or other.size > _LARGEST:
        return rows
    theirs = other.live(alive)
    met = [
        (needing, allowing)
        for option, needs, allows in table.meeting(other)
        if option & alive and (needing := needs & theirs) and (allowing := allows & rows) != rows
    ]
    harmless = theirs
    for needing, _ in met:
        harmless &= ~needing
    if harmless:
        return rows
    kept = 0
    for _ in range(_MOST_TRIED):
        if not rows:
            break
        row, partners, alike = rows & -rows, theirs, rows
        for needing, allowing in met:
            if not allowing & row:
                partners &= ~needing
                alike &= ~allowing
        if partners:  # one partner vouches for every row that it suits
            partner, alike = partners & -partners, rows
            for needing, allowing in met:
                if needing & partner:
                    alike &= allowing
            kept |= alike
        rows &= ~alike
    return kept | rows


def _scope(neighbour: Neighbour) -> Options:
    return neighbour.options if isinstance(neighbour, Choice) else neighbour.scope


class Crowded(Inference):
    technique = "several claims"
    strikes = True

    def __init__(self, clue: Tabled, neighbours: Sequence[Neighbour], outside: bool) -> None:
        """With `outside`, it also rules out options in other slots than the clue's."""
        self._clue, self._neighbours, self._outside = clue, neighbours, outside
        self._clues = [one for one in neighbours if isinstance(one, Tabled)]
        self.scope = clue.scope | union(map(_scope, neighbours))
        self.base = clue.base | union(one.base for one in self._clues)

    def _rows(self, table: Table, alive: Options) -> Rows:
        rows = table.live(alive)
        for neighbour in self._neighbours:
            rows = _leaving_room(table, rows, neighbour, alive)
        return rows

    def refuted(self, alive: Options) -> Options:
        table = self._clue.table(alive)
        return _findings(table, self._rows(table, alive), self._outside) if table else 0

    def cited(self, alive: Options, kills: Options) -> Sequence[Premise]:
        own, others = self._clue.scope & alive, (self.scope | max(kills, 0)) & alive
        return (
            *(premise for clue in (self._clue, *self._clues) for premise in clue.cited(alive, 0)),
            *(premise for neighbour in self._neighbours for premise in neighbour.premises),
            *self._clue.conflicts.between(own, others),
        )

    def hardness(self, alive: Options, kills: Options) -> float:
        return hardness.crowding(self._clue.hardness(alive, kills), len(self._neighbours))

    def grounds(self, slots: Slots, alive: Options, kills: Options) -> Cells:
        some = (self._clue, *self._clues)
        choices = union(one.options for one in self._neighbours if isinstance(one, Choice)) & alive
        return tuple(sorted({*slots.cells(choices), *(c for clue in some for c in clue.grounds(slots, alive, kills))}))

    def _by_ways(self, words: Wording, alive: Options, kills: Options) -> Ways | None:
        """The clue's ways, if the findings follow from dropping whole ones."""
        table, live = self._clue.rows(alive)
        ways = self._clue.ways(words, alive, live, _MOST_WAYS)
        left = ways.only(self._rows(table, alive)).rows if ways else 0
        return ways if _findings(table, left, True) & kills == kills else None

    def in_steps(self, words: Wording, alive: Options, kills: Options, wanted: Options) -> Sequence[Options]:
        if ways := self._by_ways(words, alive, wanted):
            table = self._clue.rows(alive)[0]
            return (kills & (table.refuted(ways.only(self._rows(table, alive)).rows) | wanted),)
        return [wanted & slot.mask for slot in words.slots.touched(wanted)]

    def reason(self, words: Wording, alive: Options, kills: Options) -> str:
        clue, (table, live) = self._clue, self._clue.rows(alive)
        claim, rows = clue.claim(words), self._rows(table, alive)
        if ways := self._by_ways(words, alive, kills):
            dropped = [(text, some) for text, some in ways.each if not some & rows]
            text = f"{claim}, so {ways}. But {self._blamed(words, alive, dropped, 'would leave', ways)}"
            outside = kills & ~table.scope if rows else 0
            rest = effect(clue.conflicts, words, outside, table.needed(ways.only(rows).rows)) if outside else ""
            return text + f". {rest.replace('That puts', 'What is left puts')}" * bool(rest)
        if kills == FAILS:
            return f"{claim}, but {self._blamed(words, alive, [('every way to do so', live)], 'leaves')}"
        cases = []
        for slot in words.slots.touched(kills):
            own = kills & slot.mask
            together = self._consequence(words, alive, live & table.allowing_any(own), slot.mask)
            for some in [own] if together or own.bit_count() > 3 else [1 << option for option in members(own)]:
                theirs = live & table.allowing_any(some)
                shown = self._consequence(words, alive, theirs, slot.mask)
                leaves = self._blamed(words, alive, [("which" if shown else "every way to do so", theirs)], "leaves")
                cases.append(f"{words.says(slot.mask & ~some)}, {f'then {shown}, ' * bool(shown)}{leaves}")
        return f"{claim}. If {'; if '.join(cases)}"

    def _consequence(self, words: Wording, alive: Options, rows: Rows, supposed: Options) -> str:
        """What some rows have in common that is too much for the neighbours, or else the rows themselves."""
        table = self._clue.rows(alive)[0]
        implied = _findings(table, rows, True) & alive & ~supposed if rows else 0
        for one in self._neighbours:
            if _is_starved(one, alive & ~implied) and (own := implied & _scope(one)).bit_count() < 12:
                return words.says(own, most=8) if own else ""
        ways = self._clue.ways(words, alive & table.needed(rows) | alive & ~supposed, rows) if rows else None
        near = implied & (table.scope | union(map(_scope, self._neighbours)))
        return str(ways or (words.says(near, most=8) if near else ""))

    def _blamed(
        self, words: Wording, alive: Options, ways: Sequence[tuple[str, Rows]], verb: str, among: Ways | None = None
    ) -> str:
        """For some ways that fail, `among` those that have been listed, what each leaves no room for."""
        table, by_fault = self._clue.rows(alive)[0], dict[tuple[Neighbour, ...], list[tuple[str, Rows]]]()
        for text, rows in ways:
            alone = (one for one in self._neighbours if not _leaving_room(table, rows, one, alive))
            faults = [*alone][:1] or [one for one in self._neighbours if _leaving_room(table, rows, one, alive) != rows]
            by_fault.setdefault(tuple(faults), []).append((text, rows))
        said = []
        for fault, some in by_fault.items():
            used, theirs = table.needed(union(rows for _, rows in some)), union(map(_scope, fault)) & alive
            rules = words.claims(self._clue.conflicts.unusual(used, theirs & ~table.scope), most=2)
            starved = ", or else ".join(dict.fromkeys(_starved(words, alive, one) for one in fault)) or "no room"
            names = [text for text, _ in some]
            others = [text for text, _ in among.each if text not in names] if among else names
            fewer = f"all but {listed(others)}" if others else "each of those"
            said.append(
                f"{fewer if len(names) > len(others) + 2 else listed(names, 'or')} {verb} {starved}"
                + f" ({rules})" * bool(rules)
            )
        return "; and ".join(said)


def _is_starved(neighbour: Neighbour, alive: Options) -> bool:
    return not neighbour.options & alive if isinstance(neighbour, Choice) else neighbour.refuted(alive) == FAILS


def _starved(words: Wording, alive: Options, neighbour: Neighbour) -> str:
    if isinstance(neighbour, Choice):
        return neighbour.starved(words, alive)
    ways = neighbour.ways(words, alive, neighbour.rows(alive)[1], _MOST_WAYS // 2)
    claim, cells = neighbour.claim(words), words.slots.cells(neighbour.tables[0].scope)
    where = ways or (f"at {words.span(cells)}" if len(cells) < 6 and not words.names_a_place(claim) else "")
    return f"no way in which {claim}" + f" ({where})" * bool(where)


def _findings(table: Table, rows: Rows, outside: bool) -> Options:
    return table.refuted(rows) | (table.refuted_outside(rows) if outside else 0) if rows else FAILS


class Crowding(Watcher):
    """Looks at one clue beside each choice and clue that it can take something from."""

    costly = True
    work = 400

    def __init__(self, clue: Tabled) -> None:
        super().__init__()
        self.clue, own = clue, clue.tables[0]
        self._is_a_set = any(not own.scope & ~house.mask for house in clue.conflicts.houses_of.get(own.slots[0], ()))
        self._choices: list[Choice] = []
        self._clues: list[Tabled] = []
        self._matched: dict[tuple[Table, Tabled, Options], tuple[Rows, Rows]] = {}

    def meet(self, choices: Sequence[Choice], clues: Sequence[Tabled], alive: Options) -> None:
        """Pick its neighbours."""
        reach, own = self.clue.tables[-1].reach & alive, self.clue.tables[0].scope
        near = [one for one in choices if one.options & reach and (one.house or one.options & ~own)]
        others = [other for other in clues if other is not self.clue and other.tables[0].scope & reach]
        if not {*near, *others} <= {*self._choices, *self._clues}:
            self._choices, self._clues, self._found = near, others, {}
            self.scope = self.clue.scope | union(map(_scope, near)) | union(map(_scope, others))

    def find(self, alive: Options) -> Sequence[Finding]:
        table = self.clue.table(alive)
        if not table or table.size > _LARGEST or (live := table.live(alive)).bit_count() < 2:
            return ()
        apart = alive & ~table.reach
        near = (one for one in self._choices if not one.options & apart)
        fitting: list[tuple[Neighbour, Rows]] = [(one, live & table.allowing_any(one.options & alive)) for one in near]
        fitting += [(other, self._beside(table, live, other, alive)) for other in self._clues]
        fitting = [(one, rows) for one, rows in fitting if rows != live]
        left = live
        for _, rows in fitting:
            left &= rows
        # What the rest rules out elsewhere can be checked only against a few ways, or a cage's combinations.
        outside = live.bit_count() <= _MOST_WAYS or self._is_a_set
        if not fitting or not _findings(table, left, outside) & alive & ~(known := _findings(table, live, outside)):
            return ()
        for some in self._few(fitting):
            rows = live
            for _, fits in some:
                rows &= fits
            if (kills := _findings(table, rows, outside)) & alive & ~known:
                return [(Crowded(self.clue, [one for one, _ in some], outside), kills)]
        return ()

    def _beside(self, table: Table, rows: Rows, other: Tabled, alive: Options) -> Rows:
        """Rows that were matched with the same state of the other clue need not be matched again."""
        key = table, other, other.scope & alive
        tried, kept = self._matched.get(key, (0, 0))
        if rows & ~tried:
            tried, kept = self._matched[key] = tried | rows, kept | _leaving_room(table, rows & ~tried, other, alive)
        return rows & kept

    def _few(self, fitting: Sequence[tuple[Neighbour, Rows]]) -> Iterator[Sequence[tuple[Neighbour, Rows]]]:
        """The strongest first."""
        distinct = {rows: one for one, rows in reversed(fitting)}
        strongest = sorted(((one, rows) for rows, one in distinct.items()), key=lambda entry: entry[1].bit_count())
        for count in range(1, _MOST_NEIGHBOURS + 1):
            yield from combinations(strongest[: 16 // count], count)
