"""Unknown values, in two forms that are made when first needed: the direct encoding and the order encoding."""

from __future__ import annotations

from collections.abc import Sequence

from gridwright.ir.nodes import Case, Node, PartSize, Scalar, Sum, Table, Term, Var, is_wide
from gridwright.solver.encode import ladders, sums, tables
from gridwright.solver.encode.clauses import FALSE, TRUE, Truth
from gridwright.solver.encode.encoding import Encoding, Literals
from gridwright.solver.encode.ladders import Ladder

_WHOLE = 64  # values


class Terms:
    def __init__(self, encoder: Encoding) -> None:
        self._encoder, self._clauses = encoder, encoder.clauses
        self._literals: dict[Node, Literals] = {}
        self._ladders: dict[Node, list[tuple[int, int, Ladder]]] = {}

    def literals(self, term: Term) -> Literals:
        """A literal for each value that the term can have, blank included. Exactly one of them holds."""
        if not isinstance(term, Node):
            return {term: TRUE}
        found = self._literals.get(term)
        if found is None:
            if type(term) is Var:
                found = self._var(term)
            elif term.kind is bool:
                holds = self._encoder.literal(term)
                found = {False: -holds, True: holds}
            elif type(term) is Table:
                found = tables.outputs(self._encoder, term)
            elif type(term) is Case:
                found = self._case(term)
            else:
                found = self.steps(self.ladder(term))
            self._literals[term] = found = _trimmed(found)
        return found

    def steps(self, ladder: Ladder) -> Literals:
        """The literal for each value of a ladder."""
        values, rungs = ladder
        return _trimmed({value: self._clauses.all_of((rungs[i], -rungs[i + 1])) for i, value in enumerate(values)})

    def _var(self, term: Var) -> Literals:
        values = self._encoder.facts.values(term)
        if len(values) < 3:
            if not values:
                self._clauses.add(FALSE)
            first = self._clauses.new() if len(values) == 2 else FALSE
            return dict(zip(values or term.domain[:1], (-first, first), strict=False))
        literals = self._clauses.several(len(values))
        self._clauses.pending.append(literals)
        self._clauses.at_most_one(literals)
        return dict(zip(values, literals, strict=True))

    def _case(self, term: Case) -> Literals:
        """Under each guard the case has a value just when its branch does, and it has none without a guard."""
        clauses = self._clauses
        guards = [self._encoder.literal(guard) for guard, _ in term.branches]
        live = [(g, self.literals(x)) for g, (_, x) in zip(guards, term.branches, strict=True) if g != FALSE]
        if not term.complete:
            live.append((-clauses.any_of(guards), {None: TRUE}))
        sources: dict[Scalar, list[tuple[int, int]]] = {}
        for guard, literals in live:
            for value, literal in literals.items():
                sources.setdefault(value, []).append((guard, literal))
        found = {}
        for value, ways in sources.items():
            if len(ways) == 1 or all(literal == TRUE for _, literal in ways):
                found[value] = clauses.all_of(ways[0]) if len(ways) == 1 else clauses.any_of([g for g, _ in ways])
                continue
            found[value] = here = clauses.new()
            clauses.add(-here, *[guard for guard, _ in ways])
            if len(ways) < 20:
                clauses.add(-here, *[guard if literal == TRUE else literal for guard, literal in ways])
            for guard, literal in ways:
                clauses.add(-guard, -literal, here)
                clauses.add(-guard, literal, -here)
        clauses.flush_if_due()
        return found

    def used(self, terms: Sequence[Term], value: Scalar) -> int:
        """The literal that some term has the value."""
        return self._clauses.any_of([self.literals(term).get(value, FALSE) for term in terms])

    def ladder(self, term: Term, low: int | None = None, high: int | None = None) -> Ladder:
        """The term as a number, with blank as 0, clipped to what the asker needs to tell apart."""
        if not isinstance(term, Node):
            return ladders.constant(term if isinstance(term, int) else 0)
        least, most = (
            min(term.low, 0) if term.blankable else term.low,
            max(term.high, 0) if term.blankable else term.high,
        )
        low, high = (
            least if low is None else min(max(low, least), most),
            most if high is None else max(min(high, most), least),
        )
        made = self._ladders.setdefault(term, [])
        for from_, to, ladder in made:
            if from_ <= low and high <= to:
                return ladder.clipped(low, high)
        if made and type(term) is Sum and term.span <= _WHOLE:  # asked about twice, it is likely to be asked again
            ladder = sums.ladder(self._encoder, term, least, most)
            for _, _, earlier in made:
                for value, rung in zip(earlier.values[1:], earlier.rungs[1:], strict=False):
                    self._clauses.add(-rung, ladder.at_least(value))
                    self._clauses.add(rung, -ladder.at_least(value))
            made[:] = [(least, most, ladder)]
            return ladder.clipped(low, high)
        if type(term) is Sum:
            ladder = sums.ladder(self._encoder, term, low, high)
        elif type(term) is PartSize:
            largest = self._encoder.facts.largest.get((term.graph, term.cell), _WHOLE)
            asked = low, high
            if largest < _WHOLE // 4 and term.cell not in self._encoder.facts.if_member.get(term.graph, ()):
                low, high = least, max(high, min(largest + 1, most))  # one count then answers every question
            made.append((low, high, self._encoder.graphs.size(term, low, high)))
            return made[-1][2].clipped(*asked)
        elif type(term) is Case and (term.wide or len(term.branches) == 1):
            ladder = self._case_ladder(term, low, high)
        else:
            made.append((least, most, self._whole_ladder(term)))
            return made[-1][2].clipped(low, high)
        made.append((low, high, ladder))
        return ladder

    def _whole_ladder(self, term: Node) -> Ladder:
        if term.kind is bool:
            return ladders.bit(self._encoder.literal(term))
        literals = self.literals(term)
        exactly = {value: literal for value, literal in literals.items() if isinstance(value, int)}
        if None in literals:
            exactly[0] = self._clauses.any_of((literals[None], exactly.get(0, FALSE)))
        return ladders.over(self._clauses, exactly)

    def _case_ladder(self, term: Case, low: int, high: int) -> Ladder:
        clauses = self._clauses
        branches = [
            (self._encoder.literal(guard), self.ladder(x, low, high).clipped(low, high)) for guard, x in term.branches
        ]
        if not term.complete:
            branches.append((-clauses.any_of([guard for guard, _ in branches]), ladders.constant(0).clipped(low, high)))
        values = sorted({value for guard, ladder in branches if guard != FALSE for value in ladder.values}) or [low]
        rungs = [clauses.any_of([clauses.all_of((g, x.at_least(value))) for g, x in branches]) for value in values[1:]]
        return Ladder(values, [TRUE, *rungs, FALSE])

    def spread(self, term: Node, told_apart: int) -> list[int]:
        """A literal for each of the term's first values. If that is not all, one more stands for the rest."""
        domain = term.domain
        if told_apart >= len(domain) or term.blankable or not is_wide(term):
            literals = self.literals(term)
            return [literals.get(value, FALSE) for value in domain]
        literals = self.steps(self.ladder(term, None, term.numbers[told_apart]))
        return [literals.get(value, FALSE) for value in domain[: told_apart + 1]]

    def chosen(self, term: Var, truth: Truth) -> Scalar:
        """The value of an unknown in a model. One that no clause mentions takes its first."""
        for value, literal in self._literals.get(term, {}).items():
            if truth(literal):
                return value
        return (self._encoder.facts.values(term) or term.domain)[0]


def _trimmed(literals: Literals) -> Literals:
    """Without the values that cannot be. Once one is certain it stands alone, which tables rely on."""
    if TRUE in literals.values():
        return next({value: TRUE} for value, literal in literals.items() if literal == TRUE)
    return (
        {v: literal for v, literal in literals.items() if literal != FALSE} if FALSE in literals.values() else literals
    )
