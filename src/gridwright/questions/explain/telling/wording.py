"""Slots, options and premises as English, in the puzzle's own notation."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from gridwright.draw.plurals import in_number
from gridwright.grid.board import Outside
from gridwright.grid.cells import Cell
from gridwright.language.clue import Clue
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Kind, Options, Slot, Slots
from gridwright.questions.explain.telling.findings import Findings, layer_name
from gridwright.questions.phrases import listed

_BOOKKEEPING = re.compile("numbered in|its own cells|one direction")
_A_PLACE = re.compile(r"\br[\d.]+c\d+\b|\b(?:row|column|box) \d|\bregion [A-Z\d]")
_NUMBERED = re.compile(r"(\w+) (\w+)")
_MARKS = ("line", "number", "circle", "dot", "cage", "arrow", "clue")
_PLURALS = {"box": "boxes"}
_GIST = 140  # characters


class Wording(Findings):
    def __init__(self, slots: Slots) -> None:
        super().__init__(slots)
        self._counts = Counter(clue.rule for clue in slots.model.clues)

    def place(self, premise: Premise, slots: Sequence[Slot]) -> str:
        """The name of a house."""
        cells = tuple(slot.cells[0] for slot in slots if slot.cells)
        if not self.is_digit(slots[0]) and len(slots[0].tokens) > 2:
            return f"the {layer_name(slots[0]).removesuffix('s')}s"
        if name := self.named_places.get(frozenset(cells)):
            return name
        if not premise.clue or premise.is_placed:
            return self.clue(premise)
        if whole := next((name for some, name in self.named_places.items() if some == premise.cells), None):
            return whole
        if premise.claims[0].guard is not True:
            return f"the {self.outline} {self.span(cells)}"
        if named := re.fullmatch(r"no digit repeats (?:in|on) (?:an?|the) (.*)", premise.words):
            return f"the {named[1]} from {cells[0]} to {cells[-1]}"
        return f"the {_spaced(premise.clue.rule)} cells from {cells[0]} to {cells[-1]}"

    def places(self, names: Sequence[str], last: str = "and") -> str:
        """Several houses, as in "rows 1 and 2 and box 5"."""
        said = []
        for kind, run in groupby(names, lambda name: found[1] if (found := _NUMBERED.fullmatch(name)) else name):
            some = list(run)
            if len(some) > 1 and kind != some[0] and kind != "the":
                plural = _PLURALS.get(kind, f"{kind}s") if last == "and" else kind
                some = [f"{plural} {listed((name.split()[1] for name in some), last)}"]
            said += some
        return listed(said, last)

    def clue(self, premise: Premise) -> str:
        """As in "the cage at r1c1"."""
        if not premise.clue:
            return f"[{premise.words}]"
        where = self._where(premise.clue)
        return f"the {_noun(premise.clue)}" + f" at {where}" * bool(where)

    def _where(self, clue: Clue) -> str:
        """Where a clue stands, if there are others of its rule."""
        if not clue.cells or self._counts[clue.rule] < 2:
            return ""
        if outside := next((one for one in clue.arguments.values() if isinstance(one, Outside)), None):
            return str(outside)
        return "-".join(map(str, clue.cells)) if len(clue.cells) == 2 else str(clue.cells[0])

    def clues(self, premises: Iterable[Premise], last: str = "or", most: int = 12) -> str:
        """The clues behind some premises."""
        places: dict[str, list[str]] = {}
        for clue in dict.fromkeys(premise.clue for premise in premises if premise.clue):
            places.setdefault(clue.rule, []).extend(filter(None, [self._where(clue)]))
        named = (
            f"the {_spaced(rule)}{'s' * (len(some) > 1 and not rule.endswith('s'))}"
            + f" at {listed(some)}" * (0 < len(some) <= most)
            for rule, some in places.items()
        )
        return listed(named, last)

    def claims(self, premises: Iterable[Premise], most: int = 4) -> str:
        """What some premises say, to stand inside a sentence."""
        premises = list(premises)
        stated = [premise for premise in premises if not premise.structural] or premises
        said: dict[str, None] = {}
        seen: set[tuple[Clue | None, str]] = set()
        for premise in stated:
            if (key := (premise.clue, premise.words)) not in seen and premise.claims:
                alike = {self.named_places.get(one.cells) for one in stated if (one.clue, one.words) == key}
                located = any(clue is premise.clue for clue, _ in seen) or (len(alike) > 1 and not premise.is_placed)
                said[self._placed(premise, located)] = None
                seen.add(key)
        some = list(_merged(filter(None, said)))
        some = [*some[:most], f"{len(some) - most} more such claims"] if len(some) > most + 1 else some
        return ", and ".join(some) if len(some) < 3 else "; ".join(some)

    def gist(self, premises: Sequence[Premise]) -> str:
        """As `claims`, but a clue of many claims is only named."""
        stated = [premise for premise in premises if not premise.structural]
        claims = self.claims(premises)
        if len({premise.words for premise in stated}) > 2 and stated[0].is_placed and len(claims) > _GIST:
            return f"{self.clue(stated[0])} must be met"
        return claims

    def _placed(self, premise: Premise, located: bool) -> str:
        """A premise's words, with the place of its clue if they do not tell it."""
        words = ", and ".join(self._structure(premise)) if premise.structural else premise.words
        words = in_number(" ".join(words.split())).removesuffix(".")
        words = words[:1].lower() + words[1:] if words[1:2].islower() or words[1:2] == " " else words
        if premise.structural and len(premise.claims) < 4 and (centre := self._centre(premise)):
            return f"{words} at {centre}"
        if located or _A_PLACE.search(words) or not premise.clue:
            return words
        if not premise.is_placed or not (where := self._where(premise.clue)):
            place = self.named_places.get(premise.cells)
            if place and (found := re.search(rf"\b(the|a|every) {place.split()[0]}\b(?! or|,)", words)):
                return words[: found.start()] + place + words[found.end() :]
            return f"{words} ({place})" if place else words
        if "the cell" in words and len(premise.clue.cells) == 1:
            return re.sub(r"\bthe cell\b", where, words, count=1)
        own = [word for word in re.split("[-_]", premise.clue.rule) if word not in self.slots.layers]
        nouns = "|".join([*map(re.escape, own), *_MARKS])
        named = rf"\b(?:the|an?) ((?:\w+ )?(?:{nouns})\w*+(?: (?:{nouns})\b)*+)(?!')"
        if found := re.search(named, words, re.IGNORECASE):
            return f"{words[: found.start()]}the {found[1]} at {where}{words[found.end() :]}"
        return f"at {where}, {words}"

    def _centre(self, premise: Premise) -> Cell | None:
        """The one cell at which all of a premise's links meet."""
        ends = [set(slot.cells) for slot in self.slots.within(premise.unknowns) if slot.kind is Kind.LINK]
        shared = set.intersection(*ends) if len(ends) > 1 else set()
        return shared.pop() if len(shared) == 1 else None

    def _structure(self, premise: Premise) -> list[str]:
        """The words of the widest claims, leaving out those that only keep the solver's books."""
        noun = "group" if "groups" in self.slots.layers else self.outline
        nouns = {"part": noun, "parts": _PLURALS.get(noun, f"{noun}s")}
        said = dict.fromkeys(re.sub(r"\bparts?\b", lambda found: nouns[found[0]], one.words) for one in premise.claims)
        return [words for words in said if not _BOOKKEEPING.search(words)][:2] or list(said)

    def added(self, slots: Sequence[Slot]) -> str:
        return self.weighted(dict.fromkeys(slots, 1))

    def weighted(self, weights: Mapping[Slot, int]) -> str:
        return " + ".join(f"{weight}×" * (weight != 1) + self.subject(slot) for slot, weight in weights.items())

    def counted(self, weights: Mapping[Slot, int], number: str) -> str:
        """That so many of some cells are shaded, or hold stars."""
        names = listed(
            (self.subject(slot) + f" (×{weight})" * (weight != 1) for slot, weight in weights.items()), most=30
        )
        noun = (self.symbol or "shaded cell") + "s" * (number.split()[0] != "1")
        return f"{names} {'holds' if len(weights) == 1 else 'hold'} {number} {noun}"

    def findings(self, gone: Options, known: Options = 0, most: int = 12) -> str:
        """As `says`, but where many parts stand, or cannot, is plain to see on the grid."""
        placements = [slot.mask for slot in self.slots.touched(gone) if slot.kind is Kind.PLACEMENT]
        return self.says(gone & ~sum(placements) or gone if len(placements) > most else gone, known, most)

    @staticmethod
    def names_a_place(text: str) -> bool:
        return bool(_A_PLACE.search(text))

    @staticmethod
    def sentence(text: str) -> str:
        """With a capital, unless it starts with a cell."""
        return text if text[1:2].isdecimal() else text[:1].upper() + text[1:]


def _merged(claims: Iterable[str]) -> Iterator[str]:
    """Claims that differ only in their brackets share the rest.

    >>> list(_merged(["they agree (a = b)", "they agree (c = b)", "they rise"]))
    ['they agree (a = b, c = b)', 'they rise']
    """
    for start, run in groupby(claims, lambda words: words.partition(" (")[0] if words.endswith(")") else words):
        some = list(run)
        yield f"{start} ({', '.join(words[len(start) + 2 : -1] for words in some)})" if len(some) > 1 else some[0]


def _spaced(rule: str) -> str:
    return rule.replace("-", " ").replace("_", " ")


def _noun(clue: Clue) -> str:
    """A rule's name of several words may be no noun, so it is followed by what is drawn."""
    name = _spaced(clue.rule)
    drawn = [one.kind for one in (clue.definition.drawings if clue.definition else ()) if one.kind in ("cage", "line")]
    return f"{name} {drawn[0]}" if drawn and " " in name and not name.endswith(_MARKS) else name
