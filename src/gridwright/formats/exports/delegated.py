"""The formats whose writers live beside their readers."""

from __future__ import annotations

from gridwright.formats.exports.publication import Publication, Written


def fpuzzles(publication: Publication) -> Written:
    from gridwright.formats.fpuzzles.writer import write

    solution = publication.solution if publication.checked else None
    message = publication.message if publication.checked else ""
    return Written(*write(publication.model, solution, "\n\n".join(publication.rules), message, publication.file))


def puzzlink(publication: Publication) -> Written:
    from gridwright.formats.puzzlink import write

    note = "puzz.link checks an answer by its own rules for the genre, and has no title, author or solution code."
    return Written(write(publication.model), (note,))
