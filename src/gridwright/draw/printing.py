"""Turns scenes into PNG and PDF, by way of their SVG and with a font that is installed with the package."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

from gridwright.draw.svg import CELL, Scene, shortened, svg

if TYPE_CHECKING:
    from typst import Fonts

_PIXELS = 2  # for each unit of the SVG
_LONGEST_SIDE = 4096  # pixels of the grid
_TALLEST = 30_000  # pixels, with the words
_NARROWEST, _WIDEST = 360, 720  # units, for the words of a picture that is narrower itself
_SIDE_BY_SIDE, _TWO_A_PAGE = 7.6, 11.1  # cells across a puzzle's picture, for each to have a centimetre or more
_LETTER = 130  # square units that a letter of a caption takes
# An SVG text with an emoji of several characters: one with a joiner, a variant, a skin tone or a flag's letters.
_JOINED_EMOJI = re.compile(
    "<text [^>]*>[^<]*[\u200d\ufe0f\u20e3\U0001f1e6-\U0001f1ff\U0001f3fb-\U0001f3ff\U000e007f][^<]*</text>"
)
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")

# Typst sets the words itself: it can run them over pages, and unlike its reader of SVG it finds a font for each emoji.
# They arrive as data, as the pictures do, so nothing that a user typed is ever read as markup.
_WORDS = b"""
#set text(font: "Source Sans Pro", top-edge: 0.9em, bottom-edge: -0.3em)
#set par(leading: 0.1em, spacing: 0.5em)
#let heading-of(sheet) = align(center, {
  if sheet.title != "" { block(below: 0.1em, text(1.55em, weight: 600, sheet.title)) }
  if sheet.author != "" { block(above: 0.1em, text(1.05em, "by " + sheet.author)) }
})
#let caption-of(sheet) = for paragraph in sheet.caption { par(paragraph) }
#let label-of(label, scale) = place(top + left, dx: (label.x - 1000 * label.shift) * scale, dy: label.y * scale, box(
  width: 1000 * scale,
  align((left, center, right).at(int(2 * label.shift)), text(
    label.size * scale, fill: rgb(label.colour), weight: label.weight, top-edge: 0pt, bottom-edge: 0pt, label.words,
  )),
))
#let picture-of(sheet, scale) = block(spacing: 0pt, width: 100%, align(center, block({
  image(bytes(sheet.picture), format: "svg", width: sheet.width * scale, height: sheet.height * scale)
  for label in sheet.labels { label-of(label, scale) }
})))
#let sheets = json(bytes(sys.inputs.sheets))
"""
_PNG = b"""
#let sheet = sheets.first()
#set page(width: sheet.room * 1pt, height: auto, margin: 0pt)
#set text(size: 14.4pt * calc.max(1, sheet.width / 600))
#let framed = block.with(spacing: 0pt, width: 100%)
#if sheet.title + sheet.author != "" { framed(inset: (x: 12pt, top: 10pt), heading-of(sheet)) }
#picture-of(sheet, 1pt)
#if sheet.caption != () { framed(inset: (x: 12pt, bottom: 12pt), caption-of(sheet)) }
"""
_PDF = b"""
#set document(title: sheets.first().title, date: none)
#set page(paper: "a4", margin: 18mm)
#set text(size: 12pt)
#for sheet in sheets {
  pagebreak(weak: true)
  heading-of(sheet)
  // The grid gives way to a short caption, but only so far: a long one runs on to the next page.
  context {
    let words = measure(block(width: 174mm, { heading-of(sheet); caption-of(sheet) })).height
    picture-of(sheet, calc.min(1.1pt, 174mm / sheet.width, calc.max(160mm, 252mm - words) / sheet.height))
  }
  pad(x: 4mm, caption-of(sheet))
}
"""
_BOOKLET = b"""
#let book = json(bytes(sys.inputs.book))
#set document(title: book.title, date: none)
#set page(paper: "a4", margin: (x: 18mm, top: 16mm, bottom: 20mm), footer: context if here().page() > 1 {
  text(9pt, fill: luma(90))[#book.title #h(1fr) #here().page()]
})
#set text(size: 11.5pt)
#set par(leading: 0.2em, spacing: 0.7em)
#let section(words) = block(above: 1.1em, below: 0.5em, sticky: true, text(1.35em, weight: 600, words))
#let fitted(at, width, height, most: 1.25pt) = {
  let sheet = sheets.at(at)
  picture-of(sheet, calc.min(most, width / sheet.width, height / sheet.height))
}
#let star(full) = box(baseline: -0.5pt, polygon(
  fill: if full { black }, stroke: 0.5pt + if full { black } else { luma(140) },
  ..range(10).map(n => {
    let reach = if calc.even(n) { 5.2pt } else { 2.1pt }
    (5.2pt + reach * calc.sin(n * 36deg), 5.2pt - reach * calc.cos(n * 36deg))
  }),
))
#let tiles(columns, ..cells) = grid(columns: (1fr,) * columns, column-gutter: 6mm, row-gutter: 5mm, ..cells)

#align(center, block(below: 1.2em, {
  block(below: 0.2em, text(2.6em, weight: 600, book.title))
  text(1.15em, fill: luma(70), book.subtitle)
}))
#section[Rules]
#for paragraph in book.rules { par(paragraph) }
#if book.example != () {
  section[Example]
  tiles(2, ..book.example.map(at => fitted(at, 80mm, 68mm, most: 1pt)))
  set text(size: 10.5pt)
  for (n, step) in book.steps.enumerate() { if n == 0 { par(step) } else { enum.item(step) } }
}
#if book.credit != "" { v(1fr); text(9.5pt, fill: luma(70), book.credit) }

#let (across, down) = book.per-page
#for page in book.puzzles.enumerate().chunks(across * down) {
  pagebreak()
  let (width, height) = (174mm / across - 3mm * (across - 1), 260mm / down)
  grid(columns: (1fr,) * across, rows: (height,) * down, column-gutter: 6mm, ..page.map(((n, puzzle)) => {
    let stars = for k in range(5) { star(k < puzzle.stars); h(1.5pt) }
    align(center, block(below: 2mm)[#text(1.4em, weight: 600, str(n + 1)) #h(3mm) #stars])
    fitted(puzzle.sheet, width, height - 14mm)
  }))
}
#pagebreak()
#section[Solutions]
#tiles(book.solutions-across, ..book.puzzles.enumerate().map(((n, puzzle)) => block(breakable: false, {
  align(center, block(below: 0mm, text(weight: 600, str(n + 1))))
  fitted(puzzle.sheet + 1, 174mm / book.solutions-across - 5mm, 162mm / book.solutions-across - 1.5mm, most: 0.7pt)
})))
"""
_SOURCES = {"png": _PNG, "pdf": _PDF, "booklet": _BOOKLET}


class Booklet(NamedTuple):
    """A front page, puzzles and solutions. Each puzzle is its stars, its scene and that of its solution."""

    title: str
    subtitle: str
    rules: Sequence[str]
    example: Sequence[Scene]  # a small puzzle and its solution, or nothing
    steps: Sequence[str]  # a sentence on the example, and then its first steps
    credit: str
    puzzles: Sequence[tuple[int, Scene, Scene]]


class _Sheet(NamedTuple):
    """A scene's marks as an SVG of that size, its words, and the width of the two together in a PNG."""

    picture: str
    width: int
    height: int
    title: str
    author: str
    caption: list[str]
    room: int
    labels: list[dict[str, object]]  # the texts among the marks that Typst sets


@cache
def _fonts(with_system: bool) -> Fonts:
    import font_source_sans_pro
    import typst

    return typst.Fonts(include_system_fonts=with_system, font_paths=[font_source_sans_pro.font_directory])


def _printable(words: str) -> str:
    """The words, with places to break any that is too long for a line."""
    return re.sub(r"[\w!-~]{20}(?=[\w!-~]{5})", "\\g<0>\u200b", _UNPRINTABLE.sub("\ufffd", words))


def _label(element: str, left: int, top: int) -> dict[str, object]:
    from xml.etree.ElementTree import fromstring

    text = fromstring(element)
    return {
        "words": text.text,
        "x": float(text.attrib["x"]) - left,
        "y": float(text.attrib["y"]) - top,
        "shift": {"middle": 0.5, "end": 1}.get(text.attrib["text-anchor"], 0),
        "size": float(text.attrib["font-size"]),
        "weight": int(text.get("font-weight", 400)),
        "colour": text.attrib["fill"],
    }


def _sheet(scene: Scene) -> _Sheet:
    picture = svg(replace(scene, title="", author="", caption=""))
    left, top, width, height = map(int, re.findall(r'viewBox="(.*?)"', picture)[0].split())
    labels = [_label(element, left, top) for element in _JOINED_EMOJI.findall(picture)]
    picture = _JOINED_EMOJI.sub("", picture)
    title, author = (_printable(shortened(" ".join(words.split()))) for words in (scene.title, scene.author))
    lines = "\n".join(" ".join(line.split()) for line in scene.caption.splitlines())
    caption = [_printable(paragraph.strip()) for paragraph in lines.split("\n\n") if paragraph.strip()]
    # Many words widen the picture, so that it does not become a strip.
    wanted = min(_WIDEST, max(_NARROWEST, round(sqrt(_LETTER * len(lines))))) if title or author or caption else 0
    return _Sheet(picture, width, height, title, author, caption, max(width, wanted), labels)


def _compiled(sheets: Sequence[_Sheet], kind: str, pixels: float = 1, book: object = None) -> bytes:
    import typst

    parts = {"sheets": [sheet._asdict() for sheet in sheets], "book": book}
    inputs = {name: json.dumps(part, ensure_ascii=False) for name, part in parts.items()}
    # Reading the system's fonts can take a second, and only scripts beyond ours need them.
    exotic = bool(re.search("[^\x00-\u04ff\u200b\u2010-\u2026\u2190-\u22ff]", "".join(inputs.values())))
    compiler = typst.Compiler(_WORDS + _SOURCES[kind], font_paths=_fonts(exotic), sys_inputs=inputs)
    result = compiler.compile(format="png" if kind == "png" else "pdf", ppi=72 * pixels)
    assert isinstance(result, bytes)
    return result


def png(scene: Scene, widest: int = _LONGEST_SIDE) -> bytes:
    """The scene at 96 pixels a cell, or fewer where it would be wider than `widest` or its grid taller than 4096."""
    sheet = _sheet(scene)
    lines = scene.caption.count("\n")
    tall = sheet.height + max(1, sheet.width / 600) ** 2 * _LETTER * len(scene.caption) / sheet.room + 20 * lines
    return _compiled([sheet], "png", min(_PIXELS, widest / sheet.room, _LONGEST_SIDE / sheet.height, _TALLEST / tall))


def pdf(scenes: Sequence[Scene]) -> bytes:
    """An A4 page of vector graphics for each scene, and more for a long caption."""
    return _compiled([_sheet(scene) for scene in scenes], "pdf")


def booklet_pdf(booklet: Booklet) -> bytes:
    """A4 pages, with as many puzzles on each as leaves room to write in their cells."""
    scenes = [*booklet.example, *(scene for _, *pair in booklet.puzzles for scene in pair)]
    sheets, first = [_sheet(scene) for scene in scenes], len(booklet.example)
    width, height = (max(sizes) / CELL for sizes in zip(*[sheet[1:3] for sheet in sheets[first::2]], strict=True))
    small = max(width, height) <= _SIDE_BY_SIDE
    book = {
        **{name: _printable(getattr(booklet, name)) for name in ("subtitle", "credit")},
        **{name: list(map(_printable, getattr(booklet, name))) for name in ("rules", "steps")},
        "title": _printable(shortened(" ".join(booklet.title.split()))),
        "example": list(range(first)),
        "puzzles": [{"stars": stars, "sheet": first + 2 * n} for n, (stars, *_) in enumerate(booklet.puzzles)],
        "per-page": (2, 3 if height < 7 else 2) if small else (1, 2 if height <= _TWO_A_PAGE else 1),
        "solutions-across": 3 if width <= _TWO_A_PAGE else 2,
    }
    return _compiled(sheets, "booklet", book=book)
