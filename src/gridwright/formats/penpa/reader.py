"""Reads a Penpa+ link as a puzzle of the genre that its tag, or its reader, names."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from gridwright.errors import Notice, PuzzleError, did_you_mean
from gridwright.file.typography import excerpt
from gridwright.formats.genres import GENRES, Genre, find_genre
from gridwright.formats.links.sketch import Sketch
from gridwright.formats.penpa.canvas import Canvas, canvas_of
from gridwright.formats.penpa.envelope import decode, parse_json
from gridwright.formats.penpa.signs import dark_cells, drawn_kinds, signs_on
from gridwright.formats.penpa.sketch import sketch_of
from gridwright.formats.sheet import Sign, document_of
from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell
from gridwright.language import catalogue
from gridwright.puzzle.document import Document, LayerRows, Unread

_IDLE_TAGS = ("noconflict",)  # a setting of the player, not a genre
_SHADING, _NUMBERS = 0, 4  # positions in the answer
_TURNED = Notice("Penpa+ shows this grid turned or mirrored. It is read as it was first drawn.")


def read(text: str, genre: str | None = None) -> Document:
    """The puzzle in a Penpa+ link. Its rules are those of `genre`, or else of the link's genre tag.

    >>> from gridwright.formats.penpa.envelope import encode
    >>> link = encode(["square,3,3", "[0,0,0,0]", "", '{"symbol": {"16": [2, "circle_L", 1]}}'])
    >>> "yin-yang" in fitting_genres(link), [entry[:2] for entry in read(link, "masyu").rules]
    (True, [('masyu', None), ('black-pearl', ['r1c1'])])
    """
    envelope = decode(text)
    if envelope.own_file is not None:
        from gridwright.file import parse

        return parse.read(envelope.own_file)
    return _document(canvas_of(envelope), envelope.answer, genre)


def sketch_in(text: str) -> Sketch:
    envelope = decode(text)
    canvas = canvas_of(envelope)
    sketch = sketch_of(canvas, _checked(canvas, envelope.answer, _NUMBERS))
    if canvas.turned:
        sketch.notices.append(_TURNED)
    return sketch


def as_drawing(text: str, read: Document) -> Document:
    """A link that was `read` with no genre, or as a sudoku with other marks, read again for rules to take those."""
    if (
        read.origin != "penpa"
        or not read.marks
        or any(entry.rule == "sudoku" for entry in read.rules) != bool(read.rules)
    ):
        return read
    from gridwright.formats.links import board, importing

    sketch = sketch_in(text)
    side = sketch.grid.width
    sketch.latin = bool(read.rules) or (len(sketch.regions) == side and {side} == set(map(len, sketch.regions)))
    if not sketch.latin:
        board.note_other_givens(sketch, ())
        board.note_outlines(sketch)
    sketch.unread += [item for item in read.unread if item.text.startswith(("the rules", "the tag"))]
    return importing.document(sketch)


def _document(canvas: Canvas, answer: str | None, named: str | None) -> Document:
    genre, unread = _chosen(named, canvas)
    if genre and named is None and canvas.rules:
        why = f"It may change the rules of {genre.name}. If it does not, say so with --as {genre.name}."
        unread.append(Unread(f"the rule text {excerpt(canvas.rules, 60)}", why))
    if canvas.picture:
        unread.append(Unread("the background picture", "It may hold clues, and pictures are not read."))
    kinds = genre.meanings if genre else {}
    canvas, signs = _seen(canvas, kinds)
    if "stars" in kinds and (counts := sum(sign.kind == "stars" for sign in signs)) != 1:
        why = "The link does not show it once beside the grid. Set it in the puzzle file, as in 'star-battle: 2'."
        unread.append(Unread("the number of stars" if not counts else "the numbers beside the grid", why))
    document = document_of(genre, canvas.grid, signs, "penpa")
    return replace(
        document,
        title=canvas.title,
        author=canvas.author,
        notes=canvas.rules,
        unread=(*unread, *document.unread),
        stored=_stored(canvas, genre, answer) if genre and answer else None,
        notices=(_TURNED,) if canvas.turned else (),
    )


def _seen(canvas: Canvas, kinds: Mapping[str, str]) -> tuple[Canvas, list[Sign]]:
    """The canvas and its signs, as a genre with those kinds of sign sees them."""
    if "sum-down" in kinds and (light := set(canvas.grid.cells) - dark_cells(canvas)):
        canvas = canvas.cropped(tuple(light))  # the black top row and left column only carry sums
    return canvas, signs_on(canvas, kinds)


def fitting_genres(link: str | Canvas) -> list[str]:
    """The names of the genres that give each of a link's marks a meaning, and find the marks that they need."""
    canvas = canvas_of(decode(link)) if isinstance(link, str) else link
    seen = cache(lambda kinds: _seen(canvas, dict(kinds)))  # most genres see a drawing as some others do
    views = ((genre, *seen(drawn_kinds(genre.meanings))) for genre in GENRES.values())
    return [genre.name for genre, seen_as, signs in views if _fits(genre, seen_as.grid, signs)]


def _fits(genre: Genre, grid: Grid, signs: list[Sign]) -> bool:
    kinds = {sign.kind for sign in signs}
    numbers = [sign.value for sign in signs if sign.kind in ("number", "outside") and isinstance(sign.value, int)]
    latin = genre.name in ("sudoku", "skyscrapers")
    allowed = range(1, grid.width + 1) if latin else genre.numbers
    if not kinds or not kinds <= set(genre.meanings) or (genre.needs and kinds.isdisjoint(genre.needs)):
        return False
    if genre.answer and 2 * len(numbers) < len(grid.cells):
        return False
    return all(number in allowed for number in numbers) and not (latin and grid.height != grid.width)


def _chosen(named: str | None, canvas: Canvas) -> tuple[Genre | None, list[Unread]]:
    """The genre, and the tags that say more than it does. A genre that the reader names replaces the tags."""
    if named is not None:
        if genre := find_genre(named):
            return genre, []
        hint = did_you_mean(named, GENRES) or f"The genres are {', '.join(GENRES)}."
        raise PuzzleError(f"There is no genre {excerpt(named)}.", suggestion=hint)
    tags = tuple(tag for tag in canvas.tags if tag not in _IDLE_TAGS)
    genre = next(filter(None, map(find_genre, tags)), None)
    if not tags:
        fitting = ", ".join(fitting_genres(canvas))
        advice = f"Its marks fit: {fitting}." if fitting else "Its marks fit no genre that Gridwright knows."
        why = f"This Penpa+ link holds a drawing and does not name its genre. {advice} Name it with --as GENRE."
        return None, [Unread("the rules", why)]
    why = f"The puzzle was read as {genre.name} alone." if genre else "Gridwright does not know this genre."
    return genre, [Unread(f"the tag {excerpt(tag)}", why) for tag in tags if not genre or find_genre(tag) != genre]


def _is_shaded_plainly(genre: Genre) -> bool:
    """Whether dark cells are the genre's answer, and not bulbs, stars, circles, lines or borders."""
    rule = catalogue.find(genre.rules[0])
    return rule is not None and genre.name != "yin-yang" and not any("layer" in each.options for each in rule.drawings)


def _checked(canvas: Canvas, answer: str | None, position: int) -> dict[Cell, str]:
    """The cells in one list of the link's answer check, each with what follows its comma."""
    lists = parse_json(answer, "answer") if answer else None
    if not isinstance(lists, list) or len(lists) != 6 or not all(isinstance(entries, list) for entries in lists):
        return {}
    entries = (str(entry).partition(",") for entry in lists[position])
    found = {canvas.point(point).cell: rest for point, _, rest in entries if position != _NUMBERS or rest.isdecimal()}
    return {cell: rest for cell, rest in found.items() if cell in canvas.grid}


def _stored(canvas: Canvas, genre: Genre, answer: str) -> LayerRows | None:
    """The digits and shaded cells of the link's answer check. It leaves out givens, so the rest is undecided."""
    if genre.meanings.get("number") == "givens" and not genre.answer:
        layer, found = "digits", _checked(canvas, answer, _NUMBERS)
    else:
        shaded = _checked(canvas, answer, _SHADING) if _is_shaded_plainly(genre) else {}
        layer, found = "shading", dict.fromkeys(shaded, "#")
    return {layer: [" ".join(found.get(c, "?") for c in row) for row in canvas.grid.frame]} if found else None
