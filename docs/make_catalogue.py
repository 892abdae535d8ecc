"""Write docs/catalogue.md from the catalogue's own source: python docs/make_catalogue.py"""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from pathlib import Path

from gridwright import PuzzleError, load
from gridwright.formats.genres import GENRES, Genre, genre_example
from gridwright.formats.puzzlink.layouts import LAYOUTS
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
GALLERY = """\
Each picture shows a genre's example, solved; `python docs/make_gallery.py` draws them. `gridwright rules NAME` prints
that example as a puzzle file. [Pencil puzzles](pencil-puzzles.md) says how to set, mix and import them. The last
column of the table names the other [boards](boards.md) that take the example. The rest refuse it, and say why."""
BOARDS = {"torus": "wrap: both", "hexagons": "tiling: hex"}
ACROSS = 6
SMALL_WORDS = ("and", "or", "of", "as")
TITLES = {
    "easy-as-abc": "Easy as ABC", "kenken": "KenKen", "l-route": "L-route", "lits": "LITS", "mid-loop": "Mid-loop",
    "tapa-like-loop": "Tapa-like Loop", "uso-one": "Uso-one", "uso-tatami": "Uso-tatami", "yin-yang": "Yin-Yang",
}  # fmt: skip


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
    entry = re.search(rf"^ *- ({rule.name}( .*|: .*)?)$", rule.example, re.MULTILINE)
    return entry[1] if entry else rule.name if not rule.parameters else f"gridwright rules {rule.name}"


def row(rule: Rule) -> str:
    parameters = (
        f"{p.name}: {p.type}" + (f" = {ast.unparse(p.default)}" if p.default else "")
        for p in rule.parameters
        if not rule.changes
    )
    text = " ".join(rule.text.split()).replace("|", "\\|").replace("<", "&lt;")
    if rule.also:
        text += f" Also called: {', '.join(rule.also)}."
    return f"| {code(rule.name)} | {', '.join(map(code, parameters))} | {text} | {code(example(rule))} |"


def genre_title(genre: Genre) -> str:
    words = (word if word in SMALL_WORDS else word.capitalize() for word in genre.name.split("-"))
    return TITLES.get(genre.name, " ".join(words))


def gallery() -> list[str]:
    """A picture of each genre, which leads to its row in the table that follows."""
    tiles = [
        f'<a href="#genre-{name}"><img src="images/genres/{name}.svg" width="110" alt=""><br>{genre_title(genre)}</a>'
        for name, genre in GENRES.items()
    ]
    lines = ["", "## Pencil genres", "", GALLERY, "", "<table>"]
    for start in range(0, len(tiles), ACROSS):
        lines += ["<tr>", *(f'<td align="center">{tile}</td>' for tile in tiles[start : start + ACROSS]), "</tr>"]
    lines += ["</table>", "", "| Genre | Rules | Clues | On puzz.link | Also on |", "| --- " * 5 + "|"]
    return [*lines, *map(genre_row, GENRES.values())]


def builds(text: str) -> bool:
    try:
        load(text).model()
    except PuzzleError:
        return False
    return True


def genre_row(genre: Genre) -> str:
    rules = filter(None, map(catalogue.find, genre.rules))
    clues = [clue for clue in dict.fromkeys(genre.meanings.values()) if clue not in (*genre.rules, "inner-border")]
    cells = (
        f'<a id="genre-{genre.name}"></a>{genre_title(genre)}',
        ", ".join(f"[{code(rule.name)}](#{anchor(str(rule.family))})" for rule in rules),
        ", ".join(map(code, clues)),
        code(LAYOUTS[genre.name].name) if genre.name in LAYOUTS else "",
        ", ".join(name for name, key in BOARDS.items() if builds(f"{key}\n{genre_example(genre)}")),
    )
    return f"| {' | '.join(cells)} |"


def anchor(family: str) -> str:
    return title(family).lower().replace(":", "").replace(" ", "-")


def page() -> str:
    families = defaultdict(list)
    for rule in sorted([*catalogue.listed(), *catalogue.changers()], key=lambda rule: (str(rule.family), rule.name)):
        families[str(rule.family)].append(rule)
    links = (f"[{title(name)}](#{anchor(name)})" for name in families)
    lines = [INTRODUCTION, f"Sections: [Pencil genres](#pencil-genres), {', '.join(links)}.", *gallery()]
    for family, rules in families.items():
        lines += ["", f"## {title(family)}", "", opening(rules[0]), ""]
        lines += ["| Rule | Parameters | Text | Example |", "| --- | --- | --- | --- |", *map(row, rules)]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
