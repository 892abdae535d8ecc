"""What is published holds nothing private, and what is exported for the setter loses nothing."""

import html
import re
from dataclasses import replace

import pytest
from checkout import ROOT

import gridwright
from gridwright.draw.rule_text import rules_text
from gridwright.formats.public_file import public_file
from gridwright.puzzle.document import Unread

EXAMPLES = sorted((ROOT / "examples").glob("*.yaml"))
RULESET = """\
# SECRET of the ruleset
notes: SECRET notes of the ruleset
define: |
  def unreleased(c: Cell):
      "SECRET rule"
      assert digit[c] == 1
  def helper(c):
      "SECRET docstring"
      return digit[c]  # SECRET comment
  def short(c): "SECRET on one line"; return helper(c)
"""
PUZZLE = """\
# SECRET at the top
title: Mine
notes: SECRET notes
size: 4x4  # SECRET beside a key
use: ruleset.yaml  # SECRET beside use
define: |
  # SECRET above a rule
  SECRET_answer = [1, 4, r1c1]
  least = 1
  "SECRET text"
  def low(c: Cell):
      "A circled digit is #1."
      if c in grid:
          "SECRET block"
      assert short(c) == least
rules:
  - sudoku
  - low: r1c1  # SECRET beside a rule
givens: {r2c3: 2, r3c2: 3, r4c4: 4}
"""


@pytest.fixture
def puzzle(tmp_path):
    (tmp_path / "ruleset.yaml").write_text(RULESET)
    (tmp_path / "p.yaml").write_text(PUZZLE)
    return gridwright.load(tmp_path / "p.yaml")


def carried(link):
    """The puzzle file inside a link."""
    return gridwright.load(link).document.texts[-1]


@pytest.mark.parametrize("to", ["sudokupad", "penpa", "fpuzzles"])
def test_a_link_reopens_with_its_rules_and_no_secret(puzzle, to):
    link = puzzle.export(to).text
    assert "SECRET" not in carried(link) and "A circled digit is #1." in carried(link)
    assert gridwright.load(link).solve().solution == puzzle.solve().solution


def test_a_post_has_the_notes_only_on_request(puzzle):
    assert "SECRET" not in puzzle.export("lmd", example=False).text
    post = puzzle.export("lmd", example=False, with_notes=True).text
    links = [html.unescape(link) for link in re.findall('href="(.*?)"', post)]
    assert "SECRET notes" in post and len(links) == 2 and not any("SECRET" in carried(link) for link in links)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_the_public_file_is_the_same_puzzle(path):
    whole = gridwright.load(path).model()
    public = gridwright.load(public_file(whole.document)).model()
    assert (rules_text(public), public.answer, len(public.claims)) == (
        rules_text(whole),
        whole.answer,
        len(whole.claims),
    )


def test_the_setters_own_file_keeps_every_comment(puzzle):
    text = puzzle.export("yaml").text
    assert all(comment in text for comment in re.findall("# SECRET.*", PUZZLE + RULESET))
    assert gridwright.load(text, files=False).solve().solution == puzzle.solve().solution


def test_what_was_not_read_is_printed_in_its_authors_words():
    sentence = "Digits on the moon are odd."
    own = replace(gridwright.load("1.....2..3.....4").document, unread=(Unread(sentence, "unknown"),))
    imported = gridwright.Puzzle(replace(own, origin="sudokupad", notes=f"Usual rules. {sentence}"))
    caption = imported.render(rules=True)[0].caption
    assert f"Usual rules. {sentence}" in caption and caption.count(sentence) == 1
    saved = gridwright.Puzzle(replace(own, origin="gridwright", notes="SECRET"))
    assert sentence in saved.render(rules=True)[0].caption and "SECRET" not in saved.render(rules=True)[0].caption


def test_a_link_does_not_prove_what_its_import_could_not():
    misread = replace(gridwright.load("1.....2..3.....4").document, stored={"digits": ["1 1 1 1"] * 4})
    link = gridwright.Puzzle(misread).export("sudokupad", force=True).text
    assert gridwright.load(link).solve().status == "unknown"
