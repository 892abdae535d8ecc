"""What the site takes from npm and PyPI. Each thing is fetched once, into a cache."""

from __future__ import annotations

import shutil
import subprocess
import sys
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

PYODIDE = "314.0.8"
_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")  # that Pyodide's
_LICENCE_TEXTS = "spdx-license-list@6.12.0"


def run(*words: str | Path) -> None:
    """Run a tool. What it says is shown only if it fails."""
    done = subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode:
        raise SystemExit(f"{done.stdout[-4000:]}\nThis failed: {' '.join(map(str, words))}")


class Cache:
    def __init__(self, path: Path) -> None:
        self._path = path

    def folder(self, name: str, fill: Callable[[Path], object]) -> Path:
        """The folder of that name, which `fill` makes if it is not there yet."""
        path = self._path / name
        if not path.exists():
            with TemporaryDirectory(dir=self._path) as scratch:
                (made := Path(scratch, name)).mkdir()
                fill(made)
                made.rename(path)
        return path

    def _unpacked(self, name: str, *download: str) -> Path:
        """The contents of the one archive that a command writes to the folder that is its last word."""

        def fill(folder: Path) -> None:
            with TemporaryDirectory() as scratch:
                run(*download, scratch)
                (archive,) = Path(scratch).iterdir()
                shutil.unpack_archive(archive, folder, "zip" if archive.suffix == ".whl" else "gztar")

        return self.folder(name, fill)

    def _from_npm(self, package: str) -> Path:
        return self._unpacked(package, "npm", "pack", package, "--pack-destination") / "package"

    def _from_pypi(self, kind: str, name: str, *options: str) -> Path:
        pip = (sys.executable, "-m", "pip", "download", "--no-deps", f"{name}=={version(name)}", *options)
        return self._unpacked(f"{name}-{version(name)}-{kind}", *pip, "--dest")

    def pyodide(self) -> Path:
        return self._from_npm(f"pyodide@{PYODIDE}")

    def licence_texts(self) -> Path:
        return self._from_npm(_LICENCE_TEXTS) / "licenses"

    def wheel(self, name: str) -> Path:
        """The package for Pyodide, in the version that is installed here."""
        return self._from_pypi(f"pyodide-{PYODIDE}", name, "--only-binary", ":all:", *_PLATFORM)

    def source(self, name: str) -> Path:
        return next(self._from_pypi("source", name, "--no-binary", name).iterdir())
