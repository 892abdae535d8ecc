"""Write docs/catalogue.md from the catalogue's own source: python docs/make_catalogue.py"""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from pathlib import Path

from gridwright.language import catalogue
from gridwright.language.rule import Rule

PAGE = Path(__file__).with_name("catalogue.md")
INTRODUCTION = """\
# The catalogue

Every built-in rule, with its parameters, its text and an example of its entry under `rules`. `gridwright rules NAME`
prints a rule's source, ready to copy into `define` and change. `python docs/make_catalogue.py` writes this page.

- A word in braces in a rule's text is filled in from the clue.
- Sums and comparisons read `value`, so they follow doublers. Repeats in houses and cages go by `digit`.
- A line that ends on its first cell is a loop.
- Where cells may be empty, each section says what an empty cell does to its rules.
"""


def code(text: str) -> str:
    return f"`{text}`".replace("|", "\\|")


def title(family: str) -> str:
    return family.replace("pencil_", "pencil puzzles: ").replace("_", " ").capitalize()


def opening(rule: Rule) -> str:
    """The comment at the top of the rule's file."""
    text = Path(catalogue.__file__).with_name(f"{rule.family}.rules").read_text(encoding="utf-8")
    comment = re.match(r"(#.*\n)*", text)
    return " ".join(line.lstrip("# ") for line in (comment[0] if comment else "").splitlines())


def example(rule: Rule) -> str:
    """The rule's own entry, which may stand inside a whole puzzle file."""
    if not re.search("^rules:", rule.example, re.MULTILINE):
        return " ".join(rule.example.split())
    entry = re.search(rf"^ *- ({rule.name}(: .*)?)$", rule.example, re.MULTILINE)
    return entry[1] if entry else rule.name if not rule.parameters else f"gridwright rules {rule.name}"


def row(rule: Rule) -> str:
    parameters = (
        f"{p.name}: {p.type}" + (f" = {ast.unparse(p.default)}" if p.default else "") for p in rule.parameters
    )
    text = " ".join(rule.text.split()).replace("|", "\\|").replace("<", "&lt;")
    if rule.also:
        text += f" Also called: {', '.join(rule.also)}."
    return f"| {code(rule.name)} | {', '.join(map(code, parameters))} | {text} | {code(example(rule))} |"


def page() -> str:
    families = defaultdict(list)
    for rule in sorted(catalogue.listed(), key=lambda rule: (str(rule.family), rule.name)):
        families[str(rule.family)].append(rule)
    links = (f"[{title(name)}](#{title(name).lower().replace(':', '').replace(' ', '-')})" for name in families)
    lines = [INTRODUCTION, f"Sections: {', '.join(links)}."]
    for family, rules in families.items():
        lines += ["", f"## {title(family)}", "", opening(rules[0]), ""]
        lines += ["| Rule | Parameters | Text | Example |", "| --- | --- | --- | --- |", *map(row, rules)]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
