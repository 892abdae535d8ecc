"""Turns scenes into PNG and PDF, by way of their SVG and with a font that is installed with the package."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Literal

from gridwright.draw.marks import Scene
from gridwright.draw.svg import svg

if TYPE_CHECKING:
    from typst import Fonts

_PIXELS = 2  # for each unit of the SVG
_LONGEST_SIDE = 4096  # pixels

# The pictures arrive as data, so nothing that a user typed is ever read as Typst markup.
_PNG = b"""
#set page(width: auto, height: auto, margin: 0pt)
#let (picture, width, height) = json(bytes(sys.inputs.pages)).first()
#image(bytes(picture), format: "svg", width: width * 1pt, height: height * 1pt)
"""
_PDF = b"""
#set document(title: sys.inputs.title, date: none)
#set page(paper: "a4", margin: 18mm)
#for (picture, width, height) in json(bytes(sys.inputs.pages)) {
  pagebreak(weak: true)
  let scale = calc.min(1.1pt, 174mm / width, 260mm / height)
  align(center, image(bytes(picture), format: "svg", width: width * scale, height: height * scale))
}
"""


@cache
def _fonts(with_system: bool) -> Fonts:
    import font_source_sans_pro
    import typst

    return typst.Fonts(include_system_fonts=with_system, font_paths=[font_source_sans_pro.font_directory])


def _page(scene: Scene) -> tuple[str, int, int]:
    picture = svg(scene)
    width, height = re.findall(r'(?:width|height)="(\d+)"', picture.partition("\n")[0])
    return picture, int(width), int(height)


def _compiled(scenes: Sequence[Scene], kind: Literal["png", "pdf"], widest: int = _LONGEST_SIDE) -> bytes:
    import typst

    pages = [_page(scene) for scene in scenes]
    # Reading the system's fonts can take a second, and only scripts beyond ours need them.
    exotic = any(re.search("[^\x00-\u04ff\u2010-\u2026\u2190-\u22ff]", picture) for picture, _, _ in pages)
    title = scenes[0].title.encode(errors="replace").decode()
    compiler = typst.Compiler(
        _PNG if kind == "png" else _PDF,
        font_paths=_fonts(exotic),
        sys_inputs={"pages": json.dumps(pages), "title": title},
    )
    _, width, height = pages[0]
    result = compiler.compile(format=kind, ppi=72 * min(_PIXELS, widest / width, _LONGEST_SIDE / height))
    assert isinstance(result, bytes)
    return result


def png(scene: Scene, widest: int = _LONGEST_SIDE) -> bytes:
    """The scene at 96 pixels a cell, or fewer where it would be wider than `widest` or taller than 4096."""
    return _compiled([scene], "png", widest)


def pdf(scenes: Sequence[Scene]) -> bytes:
    """An A4 page of vector graphics for each scene."""
    return _compiled(scenes, "pdf")
