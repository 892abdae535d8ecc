"""The manual's page of licences, from the packages that the site carries."""

from __future__ import annotations

import io
import json
import re
import tarfile
from collections.abc import Iterator
from importlib.metadata import distribution, version
from pathlib import Path
from zipfile import ZipFile

from registries import PYODIDE, Cache

_LICENCE_FILE = re.compile(r"(^|/)(licen[cs]e|copying)[^/]*$", re.IGNORECASE)
_PACKAGES = ("python-sat", "pyyaml", "charset-normalizer", "typst", "font-source-sans-pro", "mkdocs", "mkdocs-material")
_PREFACE = """# Licences

This site carries other people's software, each under its own licence.

**Before you use this site commercially, read the licence of Lingeling below.** The compiled module of python-sat holds
many SAT solvers. Gridwright uses only CaDiCaL, but the module is served whole, and Lingeling's licence bars
commercial use.
"""


def _section(title: str, text: str, remark: str = "") -> str:
    return f"\n## {title}\n\n{remark}\n\n````text\n{text.strip()}\n````\n"


def _members(name: str, content: bytes) -> Iterator[tuple[str, bytes]]:
    """The files of an archive, and of the archives in it."""
    if name.endswith(".zip"):
        with ZipFile(io.BytesIO(content)) as archive:
            inner = [(member, archive.read(member)) for member in archive.namelist()]
    elif re.search(r"\w\.tar\.gz$", name):
        with tarfile.open(fileobj=io.BytesIO(content)) as tar:
            inner = [
                (member.name, file.read()) for member in tar if member.isfile() and (file := tar.extractfile(member))
            ]
    else:
        yield name, content
        return
    for member in inner:
        yield from _members(*member)


def _solver_licence(archive: Path) -> str:
    """Its licence files or, if it has none, the longest copyright notice at the head of a source file."""
    files = {name: data.decode(errors="replace") for name, data in _members(archive.name, archive.read_bytes())}
    if texts := [text for name, text in files.items() if _LICENCE_FILE.search(name)]:
        return "\n\n".join(dict.fromkeys(texts))
    heads = (re.match(r"\s*(/\*.*?\*/|(//[^\n]*\n)+)", text, re.DOTALL) for text in files.values())
    notices = [head[1] for head in heads if head and re.search("copyright|licen[cs]e", head[1], re.IGNORECASE)]
    return max(
        notices, key=len, default="Its source has no notice of its own. It is distributed as part of python-sat."
    )


def page(cache: Cache, own_licence: Path) -> str:
    def standard(name: str) -> str:
        return str(json.loads((cache.licence_texts() / f"{name}.json").read_text(encoding="utf-8"))["licenseText"])

    source = "Its source is at <https://github.com/pyodide/pyodide>. It was compiled with Emscripten (MIT licence)."
    sections = [
        _section("Gridwright", own_licence.read_text(encoding="utf-8")),
        _section(f"Pyodide {PYODIDE}", standard("MPL-2.0"), source),
        _section("Python, in Pyodide", standard("Python-2.0.1"), "Copyright Python Software Foundation."),
    ]
    for name in _PACKAGES:
        files = [file for file in distribution(name).files or () if _LICENCE_FILE.search(str(file))]
        if not files:
            raise SystemExit(f"The package {name} has no licence file.")
        texts = dict.fromkeys(file.read_text(encoding="utf-8") for file in files)
        sections.append(_section(f"{name} {version(name)}", "\n\n".join(texts)))
    for archive in sorted((cache.source("python-sat") / "solvers").iterdir()):
        if archive.suffix in (".gz", ".zip"):
            sections.append(_section(f"{archive.name.split('.')[0]}, in python-sat", _solver_licence(archive)))
    kissat = "By Armin Biere and others. Its source is at <https://github.com/arminbiere/kissat>."
    sections.append(_section("kissat, in python-sat", standard("MIT"), kissat))
    bill = json.loads(next(cache.wheel("typst").glob("*/sboms/*.json")).read_text(encoding="utf-8"))
    crates = []
    for crate in bill["components"]:
        terms = " ".join(licence.get("expression", "") for licence in crate.get("licenses", []))
        crates.append(f"{crate['name']} {crate['version']}: {terms}")
    sections.append(_section("The Rust crates in typst", "\n".join(crates), "Each is published on crates.io."))
    return _PREFACE + "".join(sections)
