"""Links, posts and pictures, for the page to copy or download."""

from __future__ import annotations

import io
import os
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal
from zipfile import ZIP_DEFLATED, ZipFile

from gridwright.formats.address import fragment
from gridwright.questions.result import Status
from gridwright.questions.solve import solve
from gridwright.workbench.question import Question
from gridwright.workbench.requests import Answer


def _download(files: Mapping[str, bytes]) -> dict[str, str]:
    """One file as it is, or several as a zip archive."""
    (name, content), *more = files.items()
    if more:
        with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        name, content = "files.zip", packed.getvalue()
    return {"ending": os.path.splitext(name)[1], "base64": b64encode(content).decode()}


def exported(question: Question, *, to: str, solution: bool = True, force: bool = False) -> Answer:
    from gridwright.publish.exporting import NotProved, export

    try:
        found = export(question.model, to, question.budget, solution=solution, force=force)
    except NotProved as refusal:
        return {"refusal": refusal.cause}
    return found.as_json() | {"download": _download(found.files) if found.files else None}


def address(question: Question, *, to: Literal["play", "edit"], force: bool = False) -> Answer:
    """The end of an address of the static site. One to play holds nothing private, and needs a proof."""
    from gridwright.formats.public_file import public_file
    from gridwright.publish.exporting import refusal

    if to == "edit":
        return {"text": fragment(to, question.text), "notes": ["It holds the whole file, with its notes and comments."]}
    verdict = solve(question.model, question.budget, details=False)
    if verdict.status is not Status.UNIQUE and not force:
        return {"refusal": refusal(verdict, "Not exported: this puzzle", "").cause}
    note = "It opens only the player, which checks your exact rules. The puzzle is in the address, and on no server."
    return {"text": fragment(to, public_file(question.document)), "notes": [note]}


def rendered(question: Question, *, kind: Literal["svg", "png", "pdf"], show: str, rules: bool = False) -> Answer:
    from gridwright.publish.pictures import pictures, save

    scenes = pictures(question.model, show, question.budget, rules=rules)
    with TemporaryDirectory() as folder:
        paths = save(scenes, Path(folder, f"picture.{kind}"))
        return {"download": _download({path.name: path.read_bytes() for path in paths})}
