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


def rendered(question: Question, *, kind: Literal["svg", "png", "pdf"], show: str, rules: bool = False) -> Answer:
    from gridwright.publish.pictures import pictures, save

    scenes = pictures(question.model, show, question.budget, rules=rules)
    with TemporaryDirectory() as folder:
        paths = save(scenes, Path(folder, f"picture.{kind}"))
        return {"download": _download({path.name: path.read_bytes() for path in paths})}
