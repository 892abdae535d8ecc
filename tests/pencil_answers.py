"""Every answer that the solver finds for a puzzle file, in the forms of pencil_brute."""

from gridwright.budget import Budget
from gridwright.compile.build import build
from gridwright.formats.read import read
from gridwright.solver.session import Session


def _each(text, layer):
    """The tokens other than `.` of each answer, by cell."""
    session, excluded = Session(build(read(text, files=False)), Budget(60)), None
    while session.solve([excluded] if excluded else []):
        filling = session.filling()
        filling.verify(session.fixed)
        rows = enumerate(filling.solution()[layer], 1)
        yield {(r, k): token for r, row in rows for k, token in enumerate(row.split(), 1) if token != "."}
        excluded = session.exclude(filling, excluded)


def _once_each(answers):
    found = list(answers)
    assert len(set(found)) == len(found)
    return set(found)


def every_answer(text):
    """The shading of each answer, repeated where answers differ only in something else."""
    return list(_each(text, "shading"))


def shadings_of(text):
    return _once_each(frozenset(tokens) for tokens in _each(text, "shading"))


def digits_of(text):
    return _once_each(frozenset((c, int(n)) for c, n in tokens.items()) for tokens in _each(text, "digits"))


def loops_of(text):
    return _once_each(frozenset((c, frozenset(ways)) for c, ways in tokens.items()) for tokens in _each(text, "loop"))


def groups_of(text):
    return _once_each(
        frozenset(frozenset(c for c in labels if labels[c] == label) for label in labels.values())
        for labels in _each(text, "groups")
    )


def spelt_solutions(text):
    """The rows of each answer in the layer that the others follow from, as one line."""
    model = build(read(text, files=False))
    layer = next(layer for layer in ("loop", "groups", "digits", *model.answer) if layer in model.answer)
    session, found = Session(model, Budget(60)), []
    while session.solve():
        filling = session.filling()
        found.append("/".join(filling.solution()[layer]))
        session.require_one(session.differences(filling))
    return _once_each(found)
