import pytest

from gridwright.formats.read import read
from gridwright.language import catalogue
from gridwright.puzzle.calls import reader_for
from gridwright.puzzle.entries import find_rule, own_definitions
from gridwright.puzzle.writing import data_of, entries_for


def rewritten(document):
    """Each entry's calls, as they are read and as they read after they have been written."""
    reader = reader_for(document)
    for entry in document.rules:
        rule = find_rule(entry.rule, own_definitions(document))
        types = {parameter.name: parameter.type for parameter in rule.parameters}
        calls = [call for call, _ in reader.calls(entry, rule)]
        data = [{name: data_of(argument, types[name]) for name, argument in call.items()} for call in calls]
        again = entries_for(rule.name, rule.parameters, data)
        yield sorted(map(repr, calls)), sorted(repr(call) for each in again for call, _ in reader.calls(each, rule))


def test_the_example_of_every_rule_reads_back():
    for rule in catalogue.listed():
        text = rule.example if "rules:" in rule.example else f"size: 9x9\nrules:\n  - {rule.example}"
        for before, after in rewritten(read(text)):
            assert before == after, rule.name


@pytest.mark.parametrize(
    "entry",
    [
        "cage: [{cells: r1c1}, {cells: r1c2}]",
        "cage: [{r1c1 r1c2: 3}, {r1c1 r1c2: 4}, r2c1 r2c2]",
        "cage: {cells: total, total: 3}",
        "equal-sums: [{sets: [r1c1, r1c2]}, {sets: [r2c1, r2c2 r2c3]}]",
    ],
)
def test_a_short_form_is_not_used_where_it_would_be_misread(entry):
    for before, after in rewritten(read(f"size: 4x4\nmarks: {{total: r4c4 r4c3}}\nrules:\n  - {entry}")):
        assert before == after
