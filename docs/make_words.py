"""Write docs/words.md from the table of words: python docs/make_words.py"""

from pathlib import Path

from gridwright.language import catalogue
from gridwright.language.words import NAMES, WORDS, usage_of

PAGE = Path(__file__).with_name("words.md")
PUZZLE = """\
size: 4x4
define: |
  def example():
      assert {}
rules: [sudoku, shading, single-loop, {{split-regions: 2}}, one-of-each-colour, {{odd: r4c4}}, example]
"""
INTRODUCTION = f"""\
# Words

Every built-in name and word of [the rule language](rule-language.md). `gridwright rules --words` prints the same list,
and `python docs/make_words.py` writes this page.

In a usage, `c`, `a` and `b` are cells, `S` is a list of cells, `P` is a list of those, and `xs` is any list. Each
example is a claim that can stand for the dots in this puzzle:

```
{PUZZLE.format("...")}```
"""
FORMULAS = """\
## Formulas

These are used as words are, but are written in the language. `gridwright rules NAME` prints the source of each.
"""
EXAMPLES = {
    "grid": "len(grid) == 16",
    "border": "len(border & shaded) == 3",
    "rows": "sum(digit[rows[0]][:2]) == 3",
    "columns": "not columns[-1] & loop",
    "edges": "sum(a in shaded and b in shaded for a, b in edges) == 2",
    "corners": "path(closed=True, over=corners)[0] in corners_of(r1c1)",
    "grids": "all(len(one & shaded) == 3 for one in grids)",
    "wrapped": "not wrapped",
    "CLOCKWISE": "digit[near(r2c2, CLOCKWISE[0])] == [2]",
    "UP_LEFT": "digit[near(r2c2, UP_LEFT)] == [4]",
    "UP_RIGHT": "len(ray(r4c1, UP_RIGHT) & shaded) == 1",
    "DOWN_LEFT": "distinct(digit[ray(r1c4, DOWN_LEFT)])",
    "DOWN_RIGHT": "same(digit[ray(r1c2, DOWN_RIGHT)])",
    "around": "all(around(p) & unshaded for p in corners)",
    "corners_of": "corners_of(r1c1) & corners_of(shaded[0])",
    "middle": "middle(shaded[0], shaded[-1]) == r2c2",
    "mirrored": "all(mirrored(c, r2c2) in shaded for c in shaded)",
    "stacked": "len(stacked(digit, unknown([0], per=grid, empty=True))[rows[0]]) == 5",
    "links": "connected(grid, links(KING, most=2))",
    "holes": "not holes",
    "outlines": "not outlines",
    "blank": "index(digit[rows[0]], 7) is blank",
    "printed_digits": "not printed_digits",
    "ORTHOGONAL": "len(near(r2c2, ORTHOGONAL) & shaded) == 4",
    "DIAGONAL": "distinct(digit[near(r1c2, DIAGONAL)])",
    "KING": "connected(shaded, KING)",
    "KNIGHT": "digit[r1c1] in digit[near(r1c1, KNIGHT)]",
    "UP": "sum(digit[ray(r3c1, UP)]) == 3",
    "DOWN": "len(sight(r1c1, shaded, DOWN)) == 3",
    "LEFT": "4 in digit[ray(r1c3, LEFT)]",
    "RIGHT": "near(r1c1, RIGHT) == [r1c2]",
    "digits": "digit[r1c1] == max(digits)",
    "digit": "digit[r1c1] + digit[r2c2] == 5",
    "value": "sum(value[shaded]) == 9",
    "filled": "r1c1 in filled",
    "shaded": "r1c1 in shaded",
    "unshaded": "len(unshaded) == 4",
    "loop": "all(a != b for a, b in steps(digit[loop]))",
    "boxes": "len(boxes[r1c1] & shaded) == digit[r1c1]",
    "regions": "regions[r1c1] != regions[r1c3]",
    "groups": "len(groups[r1c1]) == digit[r1c1]",
    "colour": 'colour[r1c1] == "red"',
    "len": "len(shaded) == 5",
    "sum": "sum(digit[c] > 2 for c in loop) == 2",
    "product": "product(digit[[r1c1, r2c3, r3c2]]) == 8",
    "min": "min(digit[shaded]) == 3",
    "max": "max(loop, key=digit) == r2c2",
    "abs": "abs(digit[r1c1] - digit[r1c2]) == 3",
    "all": "all(digit[c] % 2 == 0 for c in shaded)",
    "any": "any(len(wall) == 3 for wall in areas(shaded))",
    "range": "digit[r1c2] in range(digit[r1c1])",
    "zip": "all(x + y == 5 for x, y in zip(digit[rows[0]], digit[rows[1]]))",
    "enumerate": "all(d == n for n, d in enumerate(digit[rows[0]], 1))",
    "reversed": "digit[rows[0]] == reversed(digit[rows[3]])",
    "sorted": "sorted(digit[[r1c1, r3c3, r4c2]])[1] == 3",
    "set": "len(set(digit[loop])) == 2",
    "list": "list(digit[c] for c in rows[0]) == [1, 2, 3, 4]",
    "ring": "len(steps(ring([r1c1, r1c2, r2c2, r1c1]))) == 3",
    "possible": "possible([2 * digit[r1c1]]) == [2, 4, 6, 8]",
    "index": "index(digit[rows[0]], 4) == 2",
    "distinct": "distinct(digit[shaded])",
    "same": "same(len(line & shaded) for line in rows)",
    "consecutive": "consecutive(digit[[r1c1, r2c3, r3c2]])",
    "steps": "all(a < b for a, b in steps(digit[rows[0]]))",
    "pairs": "all(row(a) != row(b) for a, b in pairs(shaded))",
    "accepts": "accepts(digit[rows[0]], [(0, [1, 3], 1), (1, [2, 4], 0)], [0], [0])",
    "row": "all(digit[c] == row(c) for c in shaded)",
    "col": "col(shaded[0]) == 3",
    "cell": "digit[cell(digit[r1c1], digit[r1c2])] == 4",
    "blocks": "all(block & shaded for block in blocks(2, 2))",
    "ray": "len(ray(r1c1, (1, 1)) & shaded) == 2",
    "near": "len(near(shaded) & loop) == 1",
    "sight": "len(sight(r2c2, unshaded)) == digit[r2c2]",
    "runs": "same(sum(digit[run]) for run in runs(rows[0], shaded))",
    "areas": "len(areas(shaded)[r1c1]) == 3",
    "segments": "all(sum(digit[part]) == 5 for part in segments(loop, [[r1c1, r1c2], [r2c1, r2c2]]))",
    "letters": 'digit[r1c1] == index(letters("-ABCD"), "B")',
    "connected": "connected(unshaded)",
    "shape": "shape(shaded) == shape([(0, 0), (1, 0), (1, 1)])",
    "rectangle": "rectangle(shaded)",
    "polyomino": 'shape(shaded) == shape(polyomino("L4"))',
    "placements": "len(placements([(0, 0), (0, 1)], shaded)) == 2",
    "joined": "joined(loop, r1c1, r1c2)",
    "usual_boxes": "usual_boxes(4)[r1c1] == boxes[r1c1]",
    "clued": "all(c in shaded for c in clued(odd))",
    "digit_range": "digit_range(3) == [1, 2, 3]",
    "unknown": "digit[r1c1] == 2 * unknown([1, 2])",
    "split": "all(sum(digit[part]) == 5 for part in split(grid, size=2))",
    "choose": "len(choose(blocks(1, 2))) == 8",
    "path": "digit[path(KING)] == [1, 2, 3, 4]",
}


def page() -> str:
    parts = [INTRODUCTION]
    shared = {name: entry for name, entry in NAMES.items() if entry.shared}
    fixed = {name: entry for name, entry in NAMES.items() if not entry.shared}
    for title, table in (("The grid", fixed), ("Names that rules declare", shared), ("Words", WORDS)):
        rows = [f"| `{entry.usage}` | {entry.meaning} | `{EXAMPLES[name]}` |" for name, entry in table.items()]
        parts.append("\n".join([f"## {title}\n", "| Usage | Meaning | Example |", "| --- | --- | --- |", *rows, ""]))
    rows = [f"| `{usage_of(rule)}` | {rule.text} | `{rule.example}` |" for rule in catalogue.formulas()]
    parts.append("\n".join([FORMULAS, "| Usage | Meaning | Example |", "| --- | --- | --- |", *rows, ""]))
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
