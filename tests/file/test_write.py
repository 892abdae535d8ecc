"""What is written reads back the same, and rewriting loses no comment."""

import random
from collections.abc import Mapping
from dataclasses import replace

import pytest
import yaml

from gridwright.file.rewrite import rewrite
from gridwright.file.write import write
from gridwright.formats.read import read
from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell
from gridwright.language.source import Source
from gridwright.puzzle.document import Document, Entry, Fact, Unread

AWKWARD = [
    *[
        "no",
        "~",
        "null",
        "012",
        "?",
        "<20",
        ">3",
        "2-5",
        "-1",
        "*",
        "&a",
        "!",
        "|",
        ">",
        "%",
        "@",
        "`",
        "---",
        "```",
        "[a]",
        "{b}",
        "a,b",
        "a:b",
        "#",
        "'",
        '"',
        "\\",
        "é",
        "👩\u200d💻",
        "“q”",
        "–",
        "…",
        "size:",
    ],
    *["a: b", "a #b", "- a", "a\nb", "a\n\n  b\n# c", "a\tb", "a\xa0b", "\x1b[1m", "a\u2028b", "word " * 40 + "end"],
]


def text(rng):
    return rng.choice(["", "x", "x "]) + rng.choice(AWKWARD) + rng.choice(["", "", "y", " y"])


def data(rng, grid, depth=0):
    def cells():
        return " ".join(map(str, rng.choices(grid.cells, k=rng.choice([1, 1, 2, 5, 250]))))

    size = rng.choice([0, 1, 2, 3, 25 if depth else 4])
    kinds = [lambda: text(rng), cells, lambda: rng.randint(-3, 50), lambda: True]
    if depth < 3:
        kinds += [
            lambda: [data(rng, grid, depth + 1 + size // 9) for _ in range(size)],
            lambda: {rng.choice([cells(), text(rng)]): data(rng, grid, depth + 1 + size // 9) for _ in range(size)},
        ] * (2 - depth // 2)
    return rng.choice(kinds)()


def document(rng):
    frame = Grid(rng.randint(1, 6), rng.randint(1, 6))
    grid = replace(frame, holes=frozenset(c for c in frame.cells[1:] if rng.random() < 0.1))

    def some():
        return tuple(c for c in grid.cells if rng.random() < 0.4)

    digits = rng.choice([(), (0, 1, 2), (-2, -1, 0, 1), (2, 4, 12), tuple(range(1, 17))])
    return Document(
        grid,
        tuple(
            Entry(rng.choice(["a", "b-c", "no"]), rng.choice([None, data(rng, grid)]), rng.random() < 0.2)
            for _ in range(rng.randint(0, 4))
        ),
        *(rng.choice(["", text(rng)]) for _ in range(3)),
        digits=digits,
        regions={c: rng.choice(["A", "x", "0", "17"]) for c in some()},
        marks={rng.choice(["circles", "no", "blue lines"]): some() for _ in range(rng.randint(0, 2))},
        givens={c: rng.choice(digits or range(12)) for c in some()},
        define=rng.choice([None, Source("# mine\ndef a():\n\n    assert 1  # yes\n")]),
        answer=rng.choice([(), ("digits", "Gap")]),
        code=rng.choice(["", "row 1, column 2"]),
        fog=rng.choice([None, (), some()]),
        unread=tuple(Unread(text(rng), text(rng)) for _ in range(rng.randint(0, 2))),
    )


def as_text(value):
    if isinstance(value, Mapping):
        return {key: as_text(item) for key, item in value.items()}
    if isinstance(value, list):
        return [as_text(item) for item in value]
    return value if value is None or isinstance(value, str) else str(value).lower()


def meaning(document):
    rules = tuple(Entry(entry.rule, as_text(entry.arguments), entry.all_given) for entry in document.rules)
    return replace(document, rules=rules, define=document.define and document.define.text, places={}, notices=())


@pytest.mark.parametrize("seed", range(4))
def test_round_trip(seed):
    rng = random.Random(seed)
    for _ in range(50):
        original = document(rng)
        written = write(original)
        assert meaning(read(written)) == meaning(original), written
        assert yaml.load(written, getattr(yaml, "CSafeLoader", yaml.SafeLoader))["size"] == str(original.grid)


def test_a_hidden_definition_is_left_out_and_trials_are_not_written():
    used = Source("@draw('line')\ndef a():\n    assert 0\n\ndef b():\n    assert 2\n")
    trial = Fact("digits", Cell(1, 1), "1")
    written = write(Document(Grid(1, 1), rulesets=(used,), define=Source("def a():\n    assert 1\n"), trials=(trial,)))
    assert written == "size: 1x1\ndefine: |\n  def b():\n      assert 2\n\n  def a():\n      assert 1\n"


TYPED = """\
# For the club night
rules:   # keep these short
- Sudoku
# the top one is the break-in
- thermo:
    - R1C1 R1C2  # top
    - r4c1 r4c2  # bottom
- cage: {r2c1 r2c2: 5}  # too easy?

Size: 4 x 4
givens: |  # few
  1...
  ....  # none here
  ....
  ...2
# the end
"""


def test_rewriting_what_is_already_said_changes_nothing():
    assert rewrite(TYPED, read(TYPED)) == TYPED


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_rewriting_changes_only_what_differs(newline):
    old = read(TYPED)
    thermo = Entry("thermo", ["r1c1 r1c2", "r3c1 r3c2", "r4c1 r4c2"])
    new = replace(old, rules=(old.rules[0], thermo, Entry("odd", "r2c2")), givens={Cell(1, 1): 3}, title="New")
    expected = """\
# For the club night
title: New
rules:   # keep these short
- Sudoku
# the top one is the break-in
- thermo:
    - r1c1 r1c2  # top
    - r3c1 r3c2
    - r4c1 r4c2  # bottom
# too easy?
- odd: r2c2

Size: 4 x 4
givens: |  # few
  3 . . .
  . . . .  # none here
  . . . .
  . . . .
# the end
"""
    assert rewrite(TYPED.replace("\n", newline), new) == expected.replace("\n", newline)


@pytest.mark.parametrize("seed", range(2))
def test_rewriting_says_the_new_document_and_keeps_every_comment(seed):
    rng = random.Random(seed)
    for _ in range(30):
        old, other = read(TYPED), document(rng)
        rules = [entry for entry in (*old.rules, *other.rules) if rng.random() < 0.7]
        rng.shuffle(rules)
        new = replace(rng.choice([old, other]), rules=tuple(rules))
        rewritten = rewrite(TYPED, new)
        assert meaning(read(rewritten)) == meaning(new)
        assert all(line[line.index("#") :] in rewritten for line in TYPED.split("\n") if "#" in line)
        assert not rewritten.startswith("# For the club night\n# keep these short\n# the top") or not rules


def test_rewriting_keeps_use_while_it_holds(tmp_path):
    (tmp_path / "set.yaml").write_text("define: |\n  def a():\n      assert 1\nrules: [a]\ncode: row 1\n")
    typed = "size: 4x4\nuse: set.yaml\nrules:\n  - sudoku\n"
    (tmp_path / "a.yaml").write_text(typed)
    old = read(tmp_path / "a.yaml")
    assert rewrite(typed, replace(old, rules=(*old.rules, Entry("cave")))) == f"{typed}  - cave\n"
    without = replace(old, rules=old.rules[1:])
    assert rewrite(typed, without) == write(without)


def test_rewriting_what_is_no_puzzle_file():
    classic = read("1..." * 4)
    assert rewrite("1..." * 4, classic) == write(classic)
