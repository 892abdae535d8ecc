"""Turns scenes into PNG and PDF, by way of their SVG and with a font that is installed with the package."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from math import sqrt
from typing import TYPE_CHECKING, Literal, NamedTuple

from gridwright.draw.svg import Scene, shortened, svg

if TYPE_CHECKING:
    from typst import Fonts

_PIXELS = 2  # for each unit of the SVG
_LONGEST_SIDE = 4096  # pixels of the grid
_TALLEST = 30_000  # pixels, with the words
_NARROWEST, _WIDEST = 360, 720  # units, for the words of a picture that is narrower itself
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


def _compiled(sheets: Sequence[_Sheet], kind: Literal["png", "pdf"], pixels: float = 1) -> bytes:
    import typst

    data = json.dumps([sheet._asdict() for sheet in sheets], ensure_ascii=False)
    # Reading the system's fonts can take a second, and only scripts beyond ours need them.
    exotic = bool(re.search("[^\x00-\u04ff\u200b\u2010-\u2026\u2190-\u22ff]", data))
    source = _WORDS + (_PNG if kind == "png" else _PDF)
    compiler = typst.Compiler(source, font_paths=_fonts(exotic), sys_inputs={"sheets": data})
    result = compiler.compile(format=kind, ppi=72 * pixels)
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
