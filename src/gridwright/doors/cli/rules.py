"""`gridwright rules`: the catalogue by family, one rule in full, or the words of the rule language."""

from __future__ import annotations

import argparse
import ast
import re
from collections.abc import Sequence

from gridwright.doors.cli import options, report, terminal
from gridwright.doors.cli.report import Exit
from gridwright.doors.cli.terminal import paint
from gridwright.errors import PuzzleError, did_you_mean
from gridwright.file.typography import excerpt, plain_name
from gridwright.formats.read import read_content
from gridwright.language import catalogue
from gridwright.language.changers import rule_named
from gridwright.language.other_names import OTHER_NAMES
from gridwright.language.rule import Rule
from gridwright.language.words import reference
from gridwright.puzzle.entries import own_definitions

_NAME_COLUMN = 26
_LIST_THEM = "'gridwright rules' lists them all."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rule_name", metavar="NAME", nargs="?", help="a rule, a family, a word, or text to search for")
    parser.add_argument("--words", action="store_true", help="list the words that definitions are written in")
    parser.add_argument("--in", dest="input", metavar="FILE", help="the puzzle file that defines or uses the rule")
    writes = "draw the fillings that keep and break the rule in an .svg, .png or .pdf file"
    parser.add_argument("-o", "--output", metavar="FILE", help=writes)
    options.add_overwrite(parser)
    options.add_reporting(parser)


def run(args: argparse.Namespace) -> int:
    name = plain_name(args.rule_name or "")
    words = reference()
    if (args.input or args.output) and not name:
        raise PuzzleError("Name a rule.", suggestion="Write 'gridwright rules NAME --in FILE'.")
    document = read_content(options.input_text(args), options.input_file(args), files=True) if args.input else None
    if name and not args.words and (rule := rule_named(name, own_definitions(document) if document else {})):
        from gridwright.doors.cli.rule_samples import sampled

        samples, pictures = sampled(rule, document, args)
        data, lines = _as_json(rule) | {"source": rule.code, "samples": samples}, _in_full(rule, pictures)
    elif args.input or args.output:
        raise PuzzleError(f"There is no rule {excerpt(args.rule_name)}.", suggestion=_LIST_THEM)
    else:
        offered = [] if args.words else [*catalogue.listed(), *catalogue.changers()]
        rules = [rule for rule in offered if _matches(rule, name)]
        found = [word for word in words if _is_called(word["name"], name)] if name else words
        if not (rules or found):
            known = [*catalogue.names(), *(word["name"] for word in words)]
            near = did_you_mean(name, known, {**catalogue.other_names(), **OTHER_NAMES})
            raise PuzzleError(f"There is no rule {excerpt(args.rule_name)}.", suggestion=near or _LIST_THEM)
        data = {"rules": [_as_json(rule) for rule in rules], "words": found}
        lines = [*_by_family(rules), *_word_lines(found, briefly=not (name or args.words))]
    if args.json:
        report.print_json(data)
    else:
        terminal.show(*lines)
    return Exit.DONE


def _matches(rule: Rule, name: str) -> bool:
    """Names are compared without spaces, hyphens or a plural's s, so 'antiknight' and 'killer cages' are found."""
    if any(_squeezed(name) in _squeezed(known) for known in (rule.name, *rule.also)):
        return True
    return any(name in plain_name(text) for text in (rule.family or "", rule.text))


def _squeezed(name: str) -> str:
    return re.sub(r"(?<=\w\w)s\b|-", "", plain_name(name).replace("'", ""))


def _is_called(word: str, name: str) -> bool:
    return name in map(plain_name, (word, *OTHER_NAMES.get(word, ())))


def _text(rule: Rule) -> str:
    return " ".join(rule.text.split())


def _as_json(rule: Rule) -> dict[str, object]:
    parameters = [
        {"name": name, "type": str(kind), **({"default": ast.unparse(default)} if default else {})}
        for name, kind, default in rule.parameters
    ]
    return {
        "name": rule.name,
        "also": list(rule.also),
        "family": rule.family,
        "text": _text(rule),
        "parameters": parameters,
        "example": rule.example_file(),
    }


def _in_full(rule: Rule, pictures: list[str]) -> list[str]:
    parameters = ", ".join(
        name + f": {kind}" * (kind.kind != "any") + (f" = {ast.unparse(default)}" if default else "")
        for name, kind, default in rule.parameters
    )
    parts = [[paint(rule.name, "bold") + f"({parameters})" * bool(parameters), *terminal.wrap(_text(rule), "  ")]]
    if rule.also:
        parts[0] += terminal.wrap(f"Also called: {', '.join(rule.also)}.", "  ")
    if example := rule.example_file():
        parts.append([paint("Example", "bold"), *(f"  {line}" for line in example.split("\n"))])
    if pictures:
        parts.append(pictures)
    source = (f"  {line}".rstrip() for line in rule.code.rstrip().split("\n"))
    if not rule.made_from:
        parts.append([f"{paint('Source', 'bold')}, to copy under 'define: |' and change", *source])
    if called := sorted(other.name for name in rule.reads if (other := catalogue.find(plain_name(name)))):
        parts.append(terminal.wrap(", ".join(called), "See also: "))
    return [line for part in parts for line in ["", *part]][1:]


def _by_family(rules: Sequence[Rule]) -> list[str]:
    families: dict[str, list[Rule]] = {}
    for rule in rules:
        families.setdefault(rule.family or "", []).append(rule)
    lines = []
    room = max(30, terminal.width() - _NAME_COLUMN - 3)
    for family, members in sorted(families.items()):
        lines.append(paint(family.replace("_", " ").capitalize(), "bold"))
        for rule in members:
            text, space = _text(rule), room - max(0, len(rule.name) + 1 - _NAME_COLUMN)
            short = text if len(text) <= space else text[: space - 3].rpartition(" ")[0] + "..."
            lines.append(f"  {rule.name.ljust(_NAME_COLUMN - 1)} {short}")
        lines.append("")
    return [*lines, "'gridwright rules NAME' gives a rule's text, an example and its source."] if lines else []


def _word_lines(words: Sequence[dict[str, str]], *, briefly: bool) -> list[str]:
    if briefly:
        names = terminal.wrap(" ".join(word["name"] for word in words), "  ")
        return ["", paint("Words for rules of your own", "bold"), *names, "'gridwright rules --words' explains them."]
    return [line for w in words for line in [paint(w["usage"], "bold"), *terminal.wrap(w["meaning"], "    ")]]
