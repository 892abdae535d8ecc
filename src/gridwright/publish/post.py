"""Writes a post for the puzzle portal of Logic Masters Deutschland: its HTML, its form fields and its pictures.

The portal takes HTML, in which `<img:ID>` shows a picture that was uploaded before and given that ID.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from html import escape

from gridwright.draw.printing import png
from gridwright.draw.scene import scene
from gridwright.formats.penpa import writer as penpa
from gridwright.formats.publication import Publication, Written
from gridwright.formats.sudokupad import writer as sudokupad
from gridwright.grid.tilings import SQUARE
from gridwright.puzzle.code import describe_code

_WIDTH = 640  # pixels: the portal shows a picture at its own size, in a column not much wider
_EXAMPLE_WIDTH = 300


def _html(text: str) -> str:
    """Text as HTML in plain ASCII, which survives any encoding of the form."""
    return escape(text).replace("\n", "<br>").encode("ascii", "xmlcharrefreplace").decode()


def _paragraphs(text: str) -> Iterator[str]:
    return (f"<p>{_html(' '.join(part.split()))}</p>" for part in re.split(r"\n\s*\n", text) if part.strip())


def write(publication: Publication) -> Written:
    """The text is the post's body. The form's other fields stand in `fields.txt`, since the body is public."""
    model, document, example = publication.model, publication.model.document, publication.example
    links = {"SudokuPad": sudokupad.write(publication)} if model.grid.tiling is SQUARE else {}
    left_out = [] if links else ["The post has no SudokuPad link, because SudokuPad has no hexagons."]
    if links and document.fog is not None:
        left_out.append("The post has no Penpa+ link, because Penpa+ has no fog.")
    else:
        links["Penpa+"] = penpa.write(publication)
    notes = [*(note for link in links.values() for note in link.notes), *left_out]
    if "digits" not in model.answer:
        links = dict(reversed(links.items()))
    files = {"puzzle.png": png(scene(model, lit=document.fog), _WIDTH)}
    post = list(_paragraphs(publication.preface))
    post += ["<p><b>Rules</b></p>", "<ul>", *(f"<li>{_html(rule)}</li>" for rule in publication.rules), "</ul>"]
    if example:
        files["example.png"] = png(scene(example.model), _EXAMPLE_WIDTH)
        files["example-solution.png"] = png(
            scene(example.model, example.solution, hidden=example.hidden), _EXAMPLE_WIDTH
        )
        post += [f"<p><b>Example</b> ({example.model.grid}){_example_remark(publication, example)}</p>"]
        post += ["<p><img:EXAMPLE> <img:EXAMPLE-SOLUTION></p>"]
    post += ["<p><b>Puzzle</b></p>", "<p><img:PUZZLE></p>"]
    anchors = (f'<a href="{escape(link.text)}">{name}</a>' for name, link in links.items())
    post.append(f"<p>Play it in {' or '.join(anchors)}.</p>")
    fields = {"Title": " ".join(document.title.split())}
    if publication.code:
        fields |= {"Solution code description": describe_code(model), "Solution code": publication.code}
        post.append(f"<p><b>Solution code:</b> {_html(describe_code(model))}</p>")
        notes.append(f"The solution code is {publication.code}.")
    else:
        notes.append("The portal needs a solution code. Add one to the file, such as 'code: row 1'.")
    if publication.walkthrough:
        lines = (f'<p style="margin-left: {2 * depth}em">{_html(line)}</p>' for depth, line in publication.walkthrough)
        post += ["<details><summary>Walk-through (spoiler)</summary>", *lines, "</details>"]
    text = "\n".join(post)
    notes.append("Upload each picture to the portal. Its ID replaces its name in the post, as in <img:PUZZLE>.")
    files["post.html"] = f"{text}\n".encode()
    files["fields.txt"] = "".join(f"{name}: {value}\n" for name, value in fields.items()).encode(errors="replace")
    return Written(text, tuple(notes), files)


def _example_remark(publication: Publication, example: Publication) -> str:
    """The rules as they read at the example's size, where that differs."""
    said = " ".join(publication.rules)
    own = [sentence for rule in example.rules for sentence in re.split(r"(?<=\.) ", rule) if sentence not in said]
    return f". Here: {_html(' '.join(own))}" if own else ""
