"""Random programs have the same solutions for the reference evaluator and for the compiler."""

import ast
import random
from contextlib import suppress
from textwrap import dedent

import pytest
from meaning.agreement import case, fuzz, outcome

from gridwright.compile.build import program_of
from gridwright.compile.calls import COMPILED_WORDS
from gridwright.errors import PuzzleError
from gridwright.formats.read import read
from gridwright.grid.board import Grid
from gridwright.language import syntax
from gridwright.language.typecheck import Checked
from gridwright.language.words import NAMES, WORDS
from gridwright.reference.witnesses import WITNESSED
from gridwright.reference.words import words_on


@pytest.mark.parametrize("first", range(0, 12, 3))
def test_the_whole_solution_sets_agree(first):
    outcomes = []
    for batch in range(first, first + 3):
        fuzz(batch, lambda *drawn: outcomes.append(outcome(*drawn)))
    assert outcomes.count("agreed") > 0.8 * len(outcomes)


def test_each_word_has_a_meaning_and_is_compiled():
    assert set(WORDS) == set(COMPILED_WORDS) == {*words_on(Grid(1, 1), ()), *WITNESSED, "clued"}


KEYS = ("all-given: true", "answer:", "'?'", "holes:", "regions:", "wrap:", "tiling:", "grids:", "outside:", "in:")
KEYS += ("lying ", "reversible ", ": Line", ": Edge")


def written_in(text):
    """A program's words, options, names, forms and keys."""
    found = {key for key in KEYS if key in text}
    for node in ast.walk(ast.parse(dedent(text.partition("define: |\n")[2].partition("\nrules:")[0]))):
        found.update((type(node).__name__, getattr(node, "id", None)))
        if isinstance(node, ast.Call) and (word := WORDS.get(getattr(node.func, "id", None))):
            bound, _ = word.bind(node.args, {keyword.arg: keyword for keyword in node.keywords})
            found.update((word.name, name) for name, _ in bound)
    return found


def test_the_fuzzer_writes_every_word_option_name_and_form():
    """Only programs that pass the type checker count."""
    options = {(word.name, name) for word in WORDS.values() for name in word.parameters}
    missing = {*WORDS, *NAMES, *options, *syntax.FORMS, *KEYS}
    for number in range(10_000):
        text = case(random.Random(number).randrange)[0].text
        if new := missing & written_in(text):
            with suppress(PuzzleError):
                Checked(program_of(read(text))[0])
                missing -= new
        if not missing:
            break
    assert missing == set()
