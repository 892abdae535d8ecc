"""The `define` block of an import: its extra variables, custom rules, and claims that no catalogue entry can make."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

from gridwright.formats.iss.calls import Alternatives, Custom, IssCall, Meaning, Value, calls_in, spots_in
from gridwright.formats.iss.entries import fits
from gridwright.formats.iss.geometry import GRID, REGIONS, Geometry, Variable
from gridwright.formats.iss.machines import PairTable
from gridwright.grid.board import Outside
from gridwright.grid.cells import Cell

_WIDTH = 116


@cache
def _stand_ins() -> dict[str, str]:
    blocks = Path(__file__).with_name("stand_ins.rules").read_text(encoding="utf-8").strip().split("\n\n\n")
    return {block[len("def ") : block.index("(")]: block for block in blocks if block.startswith("def ")}


def _wrapped(code: str, indent: str = "") -> str:
    """Code, broken into lines. Every space past the first few words must be inside brackets."""
    if len(indent + code) <= _WIDTH:
        return indent + code
    return textwrap.fill(code, _WIDTH, initial_indent=indent, subsequent_indent=f"{indent}    ", break_long_words=False,
                         break_on_hyphens=False)  # fmt: skip


def _table(name: str, rows: Iterable[object]) -> str:
    lines = [""]
    for row in rows:
        if lines[-1] and len(lines[-1]) + len(str(row)) > _WIDTH - 6:
            lines.append("")
        lines[-1] += f" {row},"
    return "\n".join([f"{name} = [", *(f"   {line}" for line in lines if line), "]"])


def _listed(digits: list[int]) -> str:
    unbroken = len(digits) > 3 and digits[-1] - digits[0] == len(digits) - 1
    return f"range({digits[0]}, {digits[-1] + 1})" if unbroken else str(digits)


def _words(name: str) -> str:
    """A name that the text's writer gave, cut down to what is safe in code and in rule text."""
    return " ".join(re.findall("[A-Za-z0-9]+", name[:200]))[:40].strip()


class Definitions:
    """Collects the block. `allowed` holds the digits left to each extra variable."""

    def __init__(self, geometry: Geometry, allowed: Mapping[Variable, Sequence[int]]) -> None:
        self._geometry = geometry
        self._blocks: dict[str, str] = {}
        self._customs: dict[Custom, str] = {}
        self._counts: dict[str, int] = {}
        self._variables: dict[Variable, str] = {}
        self._layers: dict[tuple[Value, ...], str] = {geometry.grid.cells: "grid"}
        self.domains: dict[Variable, Sequence[int]] = {}
        self.unknowns: list[str] = []
        for group in geometry.groups:
            if group not in (GRID, REGIONS):
                self._declare(group, allowed)

    def text(self) -> str:
        return "\n\n".join(self._blocks.values()) + "\n" if self._blocks else ""

    def _declare(self, group: str, allowed: Mapping[Variable, Sequence[int]]) -> None:
        name = f"var_{group[1:].lower()}" if group.startswith("V") else f"missing_{group.lower()}"
        members = self._geometry.members(group)
        domains = {spot: list(allowed.get(spot, self._geometry.digits)) for spot in members}
        if len(members) > 1 and tuple(spot.cell for spot in members) == self._geometry.grid.cells:
            domains = dict.fromkeys(members, sorted({digit for digits in domains.values() for digit in digits}))
            self._variables |= {spot: f"{name}[{spot.cell}]" for spot in members}
            unknowns = {name: f"{_listed(domains[members[0]])}, per=grid"}
            self._layers[members] = f"{name}[grid]"
        else:
            self._variables |= {spot: f"{name}{i + 1 if members[1:] else ''}" for i, spot in enumerate(members)}
            unknowns = {self._variables[spot]: _listed(digits) for spot, digits in domains.items()}
        label = _words(self._geometry.groups[group].label)
        lines = [f"{variable} = unknown({values})" for variable, values in unknowns.items()]
        self._blocks[name] = "\n".join([f"# Extra variables: {label}." if label else "# Extra variables.", *lines])
        self.domains |= domains
        self.unknowns += unknowns

    def _fresh(self, stem: str) -> str:
        name = stem
        while name in self._blocks:
            self._counts[stem] = self._counts.get(stem, 1) + 1
            name = f"{stem}_{self._counts[stem]}"
        return name

    def _formula(self, custom: Custom) -> str:
        """The name of the formula that tests a list of digits for a custom rule."""
        if custom not in self._customs:
            stem = re.sub("^(?![a-z])", "custom_", _words(custom.name).lower().replace(" ", "_")).rstrip("_")
            name = self._customs[custom] = self._fresh(f"{stem}_holds")
            logic = custom.logic
            if isinstance(logic, PairTable):
                rows = [(a, [b for first, b in logic.pairs if first == a]) for a in self._geometry.digits]
                data = "# Each digit, and those that may go with it.\n" + _table(f"{name}_table", rows)
                both = "pairs(xs)" if logic.every else "steps(xs)"
                test = f"all(a != first or b in seconds for a, b in {both} for first, seconds in {name}_table)"
            else:
                data = "# A state, the digits read, and the next state.\n" + _table(f"{name}_moves", logic.moves())
                test = f"accepts(xs, {name}_moves, {list(logic.starts)}, {list(logic.ends)})"
            self._blocks[name] = f"{data}\n\ndef {name}(xs):\n{_wrapped(f'return {test}', '    ')}"
        return self._customs[custom]

    def custom_rule(self, custom: Custom, kind: str) -> str:
        """The name of a rule that applies a custom constraint to a `Line` or to `Cells`."""
        formula = self._formula(custom)
        name = f"{formula}_{'along' if kind == 'Line' else 'in'}"
        marked = "along the line" if kind == "Line" else "in the marked cells"
        self._blocks[name] = (
            f'def {name}(cells: {kind}):\n    "Digits {marked} {_demand(custom)}."\n    assert {formula}(digit[cells])'
        )
        return name

    def claims(self, meanings: Sequence[Meaning]) -> str:
        """The name of a new rule without arguments that claims these, which are all of one type."""
        first = meanings[0]
        if isinstance(first, Alternatives):
            name, text = self._fresh("either_clue"), f"At least one of these holds: {self._told(first)}."
            if len(text) > _WIDTH - 10:
                rules = ", ".join(dict.fromkeys(_title(call) for call in calls_in(first)))
                text = f"At least one of {len(first.branches)} alternatives holds ({rules})."
        else:
            name = self._fresh("imported_" + re.sub("[ -]", "_", _title(first).lower()))
            text = f"The listed digits keep the rule '{_title(first)}'."
            if isinstance(first.rule, Custom):
                text = f"The listed digits {_demand(first.rule)}."
        body = [self._assertion(meaning) for meaning in meanings]
        self._blocks[name] = "\n".join([f"def {name}():", f'    "{text}"', *body])
        return name

    def _told(self, meaning: Meaning) -> str:
        if isinstance(meaning, Alternatives):
            options = (" and ".join(map(self._told_within, branch)) or "anything" for branch in meaning.branches)
            return ", or ".join(options) or "nothing"
        said = [self._code(value, False) for value in meaning.arguments.values()]
        if meaning.rule == "pencil_marks":
            return f"{said[0]} is {said[1][1:-1].replace(', ', '/')}"
        return " ".join([_title(meaning), *(words.replace(",", "") for words in said)])

    def _told_within(self, meaning: Meaning) -> str:
        return f"({self._told(meaning)})" if isinstance(meaning, Alternatives) else self._told(meaning)

    def _assertion(self, meaning: Meaning) -> str:
        several = isinstance(meaning, Alternatives) and meaning.branches
        options = [*map(self._all, several)] if several else [self._test(meaning)]
        if len(line := f"    assert {' or '.join(options)}") <= _WIDTH:
            return line
        lines = (_wrapped(f"{'or ' if i else ''}{option}", " " * 8) for i, option in enumerate(options))
        return "\n".join(["    assert (", *lines, "    )"])

    def _all(self, branch: Sequence[Meaning]) -> str:
        tests = [self._test(meaning) for meaning in branch]
        return f"({' and '.join(tests)})" if len(tests) > 1 else tests[0] if tests else "True"

    def _test(self, meaning: Meaning) -> str:
        if isinstance(meaning, Alternatives):
            return f"({' or '.join(map(self._all, meaning.branches))})" if meaning.branches else "False"
        rule, arguments = meaning.rule, meaning.arguments
        if rule == "pencil_marks":
            digit, allowed = self._code(arguments["c"], True), self._code(arguments["allowed"], True)
            return f"{digit} == {allowed[1:-1]}" if allowed[1:-1].isdigit() else f"{digit} in {allowed}"
        if isinstance(rule, Custom):
            name, digits = self._formula(rule), True
        elif meaning.stand_in == rule or fits(meaning):
            name, digits = rule, False
        else:
            name, digits = self._borrow(meaning.stand_in or f"{rule}_of"), True
        # Only a switch can follow a parameter that is left out.
        listed = (f"{k}={v}" if isinstance(v, bool) else self._code(v, digits) for k, v in arguments.items())
        return f"{name}({', '.join(listed)})"

    def _borrow(self, name: str) -> str:
        self._blocks.setdefault(name, _stand_ins()[name])
        return name

    def _code(self, value: Value, digits: bool) -> str:
        """An argument as code. A Variable gives its digit if `digits`, and otherwise its cell."""
        if isinstance(value, Variable):
            if value.group == REGIONS:
                return f"{self._borrow('region_label')}({value.cell})"
            return self._variables.get(value) or (f"digit[{value.cell}]" if digits else str(value.cell))
        if isinstance(value, Outside):
            return str(list(self._geometry.grid.ray(*value)))
        if isinstance(value, Cell | int):
            return str(value)
        if isinstance(value, tuple) and value in self._layers:
            return self._layers[value]
        if digits and value and all(isinstance(member, Variable) and member.group == GRID for member in value):
            return f"digit[{[spot.cell for spot in spots_in(value)]}]"
        return f"[{', '.join(self._code(member, digits) for member in value)}]"


def _title(call: IssCall) -> str:
    return _words(call.rule.name) or "custom" if isinstance(call.rule, Custom) else call.rule.replace("_", "-")


def _demand(custom: Custom) -> str:
    called = f" '{_words(custom.name)}'" if _words(custom.name) else ""
    if custom.pattern:
        return "match the pattern " + custom.pattern[:200].replace("{", "{{").replace("}", "}}")
    if isinstance(custom.logic, PairTable):
        return f"{'all go together' if custom.logic.every else 'follow one another'} as the table{called} allows"
    return f"are accepted, in order, by the state machine{called}"
