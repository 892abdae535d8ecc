"""The site's large files: Python, its library, the packages, and the answers that the first screen needs."""

from __future__ import annotations

import gzip
import io
import json
import shutil
import sys
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

import yaml
from registries import PYODIDE, Cache, run

from gridwright.workbench.jobs import perform
from gridwright.workbench.requests import Answer, Job

HERE = Path(__file__).resolve().parent
_FIRST_TEXT = "size: 9x9\nrules:\n  - sudoku\n"  # as in the page's keeper.js
# Parts of the standard library that neither Gridwright nor Pyodide imports.
_UNUSED = ("_pyrepl", "dbm", "http", "multiprocessing", "pydoc_data", "sqlite3", "unittest", "wsgiref", "xmlrpc")
_LEFT_OUT = shutil.ignore_patterns("__pycache__", "*.pyi", "*.so", "*.dylib", "*.dll", "*.pyd", "*.bin", "*.c", "*.h")


def _files(folder: Path) -> dict[str, bytes]:
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in sorted(folder.rglob("*")) if p.is_file()}


def _bundle(files: dict[str, bytes]) -> bytes:
    """One line of JSON with the names and sizes of the files, and then their bytes. workers/python.js reads it."""
    return b"".join([json.dumps([(name, len(data)) for name, data in files.items()]).encode(), b"\n", *files.values()])


def _packed(content: bytes) -> bytes:
    return gzip.compress(content, 9, mtime=0)


class Parts:
    """Each method gives one part, unpacked."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def packed(self) -> dict[str, bytes]:
        """Every part, by the name that the page knows it by."""
        # What comes from the registries alone is kept, until the versions or this recipe change.
        recipe = [PYODIDE.encode(), *((HERE / name).read_bytes() for name in ("requirements.txt", "parts.py"))]

        def fill(folder: Path) -> None:
            for part in (self.python, self.library, self.packages, self.printer):
                (folder / part.__name__).write_bytes(_packed(part()))

        fetched = self._cache.folder(f"parts-{sha256(b''.join(recipe)).hexdigest()[:12]}", fill)
        return _files(fetched) | {part.__name__: _packed(part()) for part in (self.gridwright, self.answers)}

    def _compiled(self, fill: Callable[[Path], object], optimization: int = 0) -> dict[str, bytes]:
        """The files that `fill` puts in a folder, with Python as bytecode, which loads several times as fast."""
        with TemporaryDirectory() as folder:
            fill(Path(folder))
            run("node", HERE / "compile.mjs", self._cache.pyodide(), folder, str(optimization))
            return _files(Path(folder))

    def python(self) -> bytes:
        return (self._cache.pyodide() / "pyodide.asm.wasm").read_bytes()

    def library(self) -> bytes:
        def fill(folder: Path) -> None:
            with ZipFile(self._cache.pyodide() / "python_stdlib.zip") as archive:
                archive.extractall(folder, [name for name in archive.namelist() if name.split("/")[0] not in _UNUSED])

        with ZipFile(content := io.BytesIO(), "w") as archive:
            for name, data in self._compiled(fill, optimization=2).items():
                archive.writestr(ZipInfo(name), data)
        return content.getvalue()

    def packages(self) -> bytes:
        def fill(folder: Path) -> None:
            shutil.copy(next(self._cache.wheel("python-sat").glob("pysolvers*.so")), folder)
            # These two work without their compiled parts.
            for package in (Path(yaml.__file__).parent, self._cache.wheel("charset-normalizer") / "charset_normalizer"):
                shutil.copytree(package, folder / package.name, ignore=_LEFT_OUT)

        return _bundle(self._compiled(fill))

    def printer(self) -> bytes:
        files = _files(self._cache.wheel("typst")) | _files(self._cache.wheel("font-source-sans-pro"))
        return _bundle({name: data for name, data in files.items() if ".dist-info/" not in name})

    def gridwright(self) -> bytes:
        def fill(folder: Path) -> None:
            package = shutil.copytree(HERE.parent / "src" / "gridwright", folder / "gridwright", ignore=_LEFT_OUT)
            for unused in ("workbench/page", "doors/cli", "doors/batch", "doors/server"):
                shutil.rmtree(package / unused)
            run(sys.executable, HERE.parent / "hatch_build.py", "--pyodide", package / "solver/kernel/kernel.bin")

        return _bundle(self._compiled(fill))

    def answers(self) -> bytes:
        """By job and text, what draws the first screen and its puzzles. No verdict is among them."""
        found = {job: {"": _ask(job)} for job in ("starts", "catalogue")}
        examples = found["starts"][""]["examples"]
        texts = [_FIRST_TEXT, *(example[key] for example in examples for key in ("text", "ruleset"))]
        for job in ("edit", "picture", "identity", "sheet"):
            found[job] = {text: _ask(job, text) for text in texts}
        return json.dumps(found, separators=(",", ":")).encode()


def _ask(job: str, text: str = "") -> Answer:
    answer = perform(Job(job, {"text": text}, None, 3600))
    if "error" in answer:
        raise SystemExit(f"The job '{job}' failed: {answer['error']['message']}")
    return answer
