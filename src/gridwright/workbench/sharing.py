"""Links, posts and pictures, for the page to copy or download."""

from __future__ import annotations

import io
import os
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from gridwright.errors import PuzzleError
from gridwright.publish.exporting import NotProved, export
from gridwright.workbench.jobs import Answer
from gridwright.workbench.question import Question


def _download(files: Mapping[str, bytes]) -> dict[str, str]:
    """One file as it is, or several as a zip archive."""
    (name, content), *more = files.items()
    if more:
        with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        name, content = "files.zip", packed.getvalue()
    return {"ending": os.path.splitext(name)[1], "base64": b64encode(content).decode()}


def exported(question: Question) -> Answer:
    solution, force = question.field("solution", bool, True), question.field("force", bool, False)
    try:
        found = export(question.model, question.field("to", str), question.budget, solution=solution, force=force)
    except NotProved as refusal:
        return {"refusal": refusal.cause}
    return {"text": found.text, "notes": list(found.notes), "download": _download(found.files) if found.files else None}


def rendered(question: Question) -> Answer:
    from gridwright.publish.pictures import pictures, save

    if (kind := question.field("kind", str)) not in ("svg", "png", "pdf"):
        raise PuzzleError("A picture is an SVG, a PNG or a PDF.")
    show, rules = question.field("show", str), question.field("rules", bool, False)
    scenes = pictures(question.model, show, question.budget, rules=rules)
    with TemporaryDirectory() as folder:
        paths = save(scenes, Path(folder, f"picture.{kind}"))
        return {"download": _download({path.name: path.read_bytes() for path in paths})}
