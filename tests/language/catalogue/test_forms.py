"""The catalogue is written in the same language as a setter's own rules."""

from pathlib import Path

import pytest

from gridwright.language import catalogue
from gridwright.language.definitions import read_definitions
from gridwright.language.source import Source
from gridwright.language.words import NAMES, WORDS

FILES = sorted(Path(catalogue.__file__).parent.glob("*.rules"))


def test_every_file_passes_the_checks_on_a_setters_text_and_is_indexed_once():
    names = [rule.name for path in FILES for rule in read_definitions(Source(path.read_text(encoding="utf-8")))]
    assert sorted(names) == sorted(catalogue.names())


@pytest.mark.parametrize("name", catalogue.names())
def test_a_definition_mentions_only_known_names_and_hides_no_word(name):
    rule = catalogue.find(name)
    declared = {shared for other in catalogue.names() for shared in catalogue.find(other).declares}
    assert not {n for n in rule.reads if not (n in NAMES or n in WORDS or n in declared or catalogue.find(n))}
    assert rule.tree.name not in NAMES | WORDS
    assert rule.example or rule not in catalogue.listed()
