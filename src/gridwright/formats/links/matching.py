"""Give each mark its meaning: from the rule text first, then from the link's own tool, then from custom."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain

from gridwright import limits
from gridwright.errors import PuzzleError
from gridwright.formats.links import hues
from gridwright.formats.links.entries import ban_calls, edges_of
from gridwright.formats.links.meanings import CUSTOMS, MEANINGS, Evidence
from gridwright.formats.links.sketch import Ban, Call, LinkMark, Sketch
from gridwright.formats.prose import Sentence, Statement

# Texts often explain a kind of mark that their puzzle does not happen to use.
_MAY_BE_ABSENT = frozenset({"white-dot", "black-dot", "x-pair", "v-pair", "odd", "even", "minimum", "maximum"})
# A name is borne out by any of these, as in "Killer cages: cages show their products".
_VARIANTS = {"thermo": ("slow-thermo",), "cage-sum": ("cage-product",), "region-sum": ("box-sum", "segment-sum")}
# Remarks, and the rules that they cannot stand beside.
_DENIES = {
    "line-repeats": ("renban", "nabner", "distinct-line"),
    "cage-repeats": ("cage-distinct",),
    "some-dots": ("all-dots", "difference 1", "ratio 2"),
    "some-x": ("all-x", "sum 10"),
    "some-v": ("all-v", "sum 5"),
}


def _gap(whisper: LinkMark) -> object:
    return (whisper.built_in and whisper.built_in[0].value) or 5


def _differ(one: Statement, other: Statement) -> bool:
    return bool(one.colours and other.colours) and set(one.colours).isdisjoint(other.colours)


def _is_built_in(statement: Statement, mark: LinkMark) -> bool:
    """Whether the link's tool already gives the mark the rule that the statement is about."""
    rules = (statement.meaning, *MEANINGS[statement.meaning].confirms.split())
    return bool(mark.built_in and mark.built_in[0].rule in rules)


@dataclass
class Matching:
    """The clues found so far. `fits` says whether clues suit the stored solution, or None when there is none."""

    sketch: Sketch
    sentences: list[Sentence]
    fits: Callable[[list[Call]], bool | None]
    calls: list[Call] = field(default_factory=list)
    bans: list[Ban] = field(default_factory=list)
    explained: dict[LinkMark, set[str]] = field(default_factory=dict)  # with the meanings that each got
    unmatched: list[Sentence] = field(default_factory=list)  # understood, but about no mark that was found
    guessed: dict[str, list[str]] = field(default_factory=dict)  # rules taken from sentences not understood
    effort: int = 0  # cells looked at

    def __post_init__(self) -> None:
        self.sentences = list(dict.fromkeys(self.sentences))
        self.sure = [(s, sentence) for sentence in self.sentences for s in sentence.statements]
        self.stated = frozenset(statement.meaning for statement, _ in self.sure)
        self.doubtful = not all(sentence.understood for sentence in self.sentences)
        self.mentioned = {colour for sentence in self.sentences for colour in sentence.colours}

    def run(self) -> None:
        if "cage-repeats" in self.stated:  # the tools' own cages forbid repeats
            for mark in self.sketch.marks:
                if mark.built_in and mark.built_in[0].rule == "cage":
                    mark.built_in = None
        sure = [(statement, sentence) for statement, sentence in self.sure if statement.meaning in MEANINGS]
        sure.sort(key=lambda pair: (MEANINGS[pair[0].meaning].adds, not pair[0].colours, pair[0].named))
        waiting = [(statement, sentence) for statement, sentence in sure if not self._apply(statement)]
        absent = [(statement, sentence) for statement, sentence in waiting if not self._apply(statement, borrow=True)]
        for statement, sentence in absent:
            # With no mark of its own at all, "Kropki rules apply" may be saying that there are none to be drawn.
            bare = statement.named and all((other, sentence) in absent for other in sentence.statements)
            if bare or statement.meaning not in _MAY_BE_ABSENT:
                self.unmatched.append(sentence)
        self._keep_built_in()
        self.unmatched += [sentence for s, sentence in self.sure if self._is_at_odds(s) or self._leaves_lines_out(s)]
        for custom in CUSTOMS:
            marks = self._coloured(custom.colours, [m for m in self._of_kind(custom) if m not in self.explained])
            marks = [mark for mark in marks if mark.built_in is None and (mark.text or mark.kind != "cage")]
            self._take(custom._replace(named=True), marks)
        guesses: dict[Statement, Sentence] = {}
        for sentence in self.sentences:
            if not sentence.understood or sentence in self.unmatched:
                guesses |= {guess: sentence for guess in sentence.guesses() if guess not in guesses}
        # Bans come last, as they exempt the marks of other rules. A colour or a name is better evidence than a hint.
        for guess in sorted(guesses, key=lambda g: (g.meaning not in MEANINGS, not g.colours, not g.named)):
            self.guessed.setdefault(guesses[guess].text, []).extend(call.rule for call in self._guess(guess))
        for statement, sentence in self.sure:
            self.bans += (bans := self._bans(statement))
            if statement.meaning == "all-dots" and not bans:
                self.unmatched.append(sentence)

    def _is_at_odds(self, remark: Statement) -> bool:
        """Whether the remark goes against a rule that the text or the link has for what may be the same marks."""
        denied = _DENIES.get(remark.meaning, ())
        if not denied or not self._can_afford():
            return bool(denied)
        marks = self._coloured(remark.colours, [m for m in self.sketch.marks if m.kind in ("line", "cage")])
        rules = {rule for m in marks for rule in self.explained.get(m) or [call.rule for call in m.built_in or ()]}
        rules |= {s.meaning for s, _ in self.sure if s.meaning not in MEANINGS and not _differ(s, remark)}
        rules |= {f"{ban.relation} {ban.number}" for ban in self.sketch.bans if not remark.colours}
        return not rules.isdisjoint(denied) or (remark.meaning == "cage-repeats" and bool(remark.colours))

    def _leaves_lines_out(self, statement: Statement) -> bool:
        """Whether a rule for "a line", with no colour or name, missed lines that it may hold for as well."""
        meaning = MEANINGS.get(statement.meaning)
        if statement.colours or not meaning or meaning.kinds != "line" or meaning.adds:
            return False
        titled = any(s.named and statement.meaning in (s.meaning, *_VARIANTS.get(s.meaning, ())) for s, _ in self.sure)
        return not titled and any(statement.meaning not in self.explained.get(m, ()) for m in self._of_kind(statement))

    def _bans(self, statement: Statement) -> list[Ban]:
        """What a negative rule forbids. It can be read only once the marks that it exempts have their meanings."""
        letters = edges_of(self.calls, "x-pair", "v-pair")
        meanings = self.stated | {call.rule for call in self.calls}
        if statement.meaning == "all-dots" and not meanings & {"difference", "ratio", "pair-sum"}:
            dots = edges_of(self.calls, "white-dot", "black-dot")
            usual = {"white": Ban("difference", 1, dots), "black": Ban("ratio", 2, dots)}
            colours = statement.colours or [colour for colour in usual if f"{colour}-dot" in meanings]
            recoloured = any(
                s.meaning.endswith("-dot") and s.colours not in ((), (s.meaning[:-4],)) for s, _ in self.sure
            )
            return [usual[colour] for colour in colours] if set(colours) <= set(usual) and not recoloured else []
        return {
            "all-x": [Ban("sum", 10, letters)],
            "all-v": [Ban("sum", 5, letters)],
            "nonconsecutive": [Ban("difference", 1, edges_of(self.calls, "white-dot"))],
            "no-ratio": [Ban("ratio", 2, edges_of(self.calls, "black-dot"))],
            "no-sum": [Ban("sum", total) for total in statement.numbers],
        }.get(statement.meaning, [])

    def _keep_built_in(self) -> None:
        """Setters borrow a built-in constraint for its looks, so in doubt it must suit the stored solution."""
        by_rule: dict[str, list[LinkMark]] = {}
        for mark in self.sketch.marks:
            if mark.built_in and all(MEANINGS[meaning].adds for meaning in self.explained.get(mark, ())):
                by_rule.setdefault(mark.built_in[0].rule, []).append(mark)
        for marks in by_rule.values():
            calls = [call for mark in marks for call in mark.built_in or ()]
            if not self.doubtful or self.fits(calls) is not False:
                self.calls += calls
                for part in (part for mark in marks for part in (mark, *mark.parts)):
                    self.explained.setdefault(part, set())

    def _of_kind(self, statement: Statement) -> list[LinkMark]:
        return [mark for mark in self.sketch.marks if mark.kind == MEANINGS[statement.meaning].kinds]

    def _coloured(self, colours: tuple[str, ...], marks: list[LinkMark]) -> list[LinkMark]:
        drawn = {mark.colour for mark in marks if mark.colour}
        meant = {colour for word in colours for colour in hues.meant_by(word, drawn, self.mentioned)}
        if colours and not meant and len(drawn) == 1:
            meant = {colour for word in colours for colour in hues.meant_by(word, drawn, ())}
        return [mark for mark in marks if not colours or mark.colour in meant]

    def _can_afford(self) -> bool:
        """Whether there is effort left for one more look at all the marks."""
        self.effort += sum(len(mark.cells) for mark in self.sketch.marks) + len(self.sketch.grid.cells)
        return self.effort <= limits.LINK_VALUES

    def _guess(self, guess: Statement) -> list[Call]:
        """The clues that are added because the stored solution bears the guess out."""
        if not self._can_afford():
            return []
        if guess.meaning not in MEANINGS:
            calls = ban_calls(bans := self._bans(guess), [])
            if not (bans and self.fits(calls)):
                return []
            self.bans += bans
            return calls
        known = len(self.calls)
        marks = [mark for mark in self._coloured(guess.colours, self._of_kind(guess)) if self._is_free(mark, guess)]
        if not self._take(guess, marks, guess=True):
            for colour in dict.fromkeys(mark.colour for mark in marks):
                self._take(guess, [mark for mark in marks if mark.colour == colour], guess=True)
        return self.calls[known:]

    def _is_free(self, mark: LinkMark, guess: Statement) -> bool:
        """A mark may follow two rules, but a mere hint is too little to give it a second."""
        taken = self.explained.get(mark)
        if taken is None:
            return bool(mark.text) or guess.meaning != "cage-sum"
        if guess.meaning in taken or _is_built_in(guess, mark):
            return False
        return guess.named or MEANINGS[guess.meaning].adds or (bool(taken) and all(MEANINGS[m].adds for m in taken))

    def _apply(self, statement: Statement, *, borrow: bool = False) -> bool:
        """Whether the statement found marks. With `borrow` they may be those of another built-in constraint."""
        if not self._can_afford():
            raise PuzzleError("The link's rule text makes too many statements about too many marks to be read.")
        meaning, marks = MEANINGS[statement.meaning], self._of_kind(statement)
        if not meaning.kinds:
            return self._take(statement, [])
        family = {statement.meaning, *(_VARIANTS.get(statement.meaning, ()) if statement.named else ())}
        done = {mark for mark in marks if family & self.explained.get(mark, set())}
        if statement.numbers and not statement.named:  # they may be other numbers than before
            done = set()
        own = {mark for mark in marks if _is_built_in(statement, mark)}
        if statement.colours:
            chosen = self._coloured(statement.colours, marks)
            chosen += [mark for mark in marks if mark in own and not (mark.colour and chosen)]
            chosen = chosen or [mark for mark in marks if not mark.colour and mark not in self.explained]
        elif meaning.adds:
            chosen = marks
        else:
            free = [mark for mark in marks if all(MEANINGS[m].adds for m in self.explained.get(mark, ()))]
            chosen = [mark for mark in free if mark in own]
            if statement.meaning == "whisper":  # among lines with several gaps, it speaks of those with its own
                chosen = [mark for mark in chosen if (_gap(mark),) == statement.numbers] or chosen
            chosen += self._likely(
                statement, [m for m in free if m.built_in is None or (borrow and m not in own)], bool(own or done)
            )
        chosen = [mark for mark in chosen if mark not in done]
        # Without numbers of its own, the text only describes a built-in constraint.
        kept = [mark for mark in chosen if mark in own and not statement.numbers]
        if not meaning.adds:
            for mark in kept:
                self.calls += mark.built_in or ()
                for part in (mark, *mark.parts):
                    self.explained.setdefault(part, set()).add(statement.meaning)
        found = self._take(statement, [mark for mark in chosen if statement.numbers or mark not in own])
        return found or bool(kept or done)

    def _likely(self, statement: Statement, marks: list[LinkMark], settled: bool) -> list[LinkMark]:
        """The marks that a statement with no colour is about, when some may be `settled` as its own already."""
        meaning = MEANINGS[statement.meaning]
        usual = ("orange",) if statement[:2] == ("whisper", (4,)) else tuple(meaning.usual.split())
        parts = {part for mark in self.sketch.marks for part in mark.parts}
        marks = [mark for mark in marks if mark not in parts]
        if not usual:
            return marks
        rivals = {s.meaning for s, _ in self.sure if not s.colours and s.meaning in MEANINGS} - {statement.meaning}
        rivals = {rival for rival in rivals if MEANINGS[rival].kinds == meaning.kinds and not MEANINGS[rival].adds}
        if meaning.kinds == "line" and not (rivals or settled or self.doubtful):
            return marks
        alone = not (rivals or settled) and len({mark.colour for mark in marks}) == 1
        return marks if alone else self._coloured(usual, marks)

    def _take(self, statement: Statement, marks: list[LinkMark], guess: bool = False) -> bool:
        found = list(MEANINGS[statement.meaning].read(Evidence(statement, marks, self.sketch, self.stated)))
        calls = [call for call, _ in found if call]
        if guess:
            # Under doublers the stored digits may settle nothing. Then the rule's own name is the best evidence.
            fits = self.fits(calls) if calls else False
            if not (fits or (fits is None and statement.named and self.sketch.stored)):
                return False
        elif calls and self.doubtful and statement.named and self.fits(calls) is False:
            return False
        self.calls += calls
        for mark in chain.from_iterable(explained for _, explained in found):
            self.explained.setdefault(mark, set()).add(statement.meaning)
        return bool(found)
