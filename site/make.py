"""Puts the static site together. `site/build` runs this, with its tools installed.

index.html        the front page, which names one version under app/
offline.js        the service worker
app/VERSION/      the workbench's page
runtime/          Pyodide and the large parts, each with its version in its name
manual/
"""

from __future__ import annotations

import json
import re
import shutil
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import font_source_sans_pro
import licences
from manual import write_manual
from parts import HERE, Parts
from registries import PYODIDE, Cache

from gridwright.workbench import PAGE

_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob:; object-src 'none'; "
    "base-uri 'none'; form-action 'none'"
)
_SERVED_ONLY = ("main.js", "disk.js", "server.js", "secret.js")
_TOP = {"index.html", "offline.js", "app", "runtime", "manual", ".nojekyll"}


def _paths(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def _version(folder: Path) -> str:
    digest = sha256()
    for path in _paths(folder):
        digest.update(path.encode() + sha256((folder / path).read_bytes()).digest())
    return digest.hexdigest()[:12]


def _fill_in(path: Path, blank: str, value: str) -> None:
    text = path.read_text(encoding="utf-8")
    assert text.count(blank) == 1, f"{path.name} should have {blank} once"
    path.write_text(text.replace(blank, value), encoding="utf-8")


def _write_runtime(site: Path, cache: Cache) -> dict[str, dict[str, object]]:
    """Gives each part's path and size."""
    (pyodide := site / "runtime" / f"pyodide-{PYODIDE}").mkdir(parents=True)
    for name in ("pyodide", "pyodide.asm"):  # not every host knows that .mjs is JavaScript
        shutil.copy(cache.pyodide() / f"{name}.mjs", pyodide / f"{name}.js")
    info = json.loads((cache.pyodide() / "pyodide-lock.json").read_text(encoding="utf-8"))["info"]
    (pyodide / "pyodide-lock.js").write_text(f"export default {json.dumps({'info': info, 'packages': {}})};\n")
    parts = {}
    for name, content in Parts(cache).packed().items():
        # Not .gz, which some hosts would have the browser unpack, and others not.
        path = f"runtime/{name}-{sha256(content).hexdigest()[:12]}.bin"
        (site / path).write_bytes(content)
        parts[name] = {"path": path, "bytes": len(content)}
    return parts


def _write_app(site: Path, parts: dict[str, dict[str, object]]) -> str:
    """Gives the path of its folder."""
    app = shutil.copytree(PAGE, site / "app" / "new", ignore=shutil.ignore_patterns("*.d.ts"))
    for name in _SERVED_ONLY:
        (app / name).unlink()
    (app / "workers" / "offline.js").rename(site / "offline.js")
    (app / "fonts").mkdir()
    for name in re.findall(r"\.\./fonts/([\w.-]+)", (app / "style" / "base.css").read_text(encoding="utf-8")):
        shutil.copy(Path(font_source_sans_pro.font_directory, name), app / "fonts")
    _fill_in(app / "site" / "parts.js", 'JSON.parse("{}")', json.dumps(parts))
    _fill_in(app / "workers" / "python.js", "runtime/PYODIDE/", f"runtime/pyodide-{PYODIDE}/")

    # Without these, the browser would find the modules one level of imports at a time.
    modules = [path for path in _paths(app) if path.endswith(".js") and not path.startswith("workers/")]
    preloads = "".join(f'<link rel="modulepreload" href="{path}">\n    ' for path in modules)
    front = app / "index.html"
    _fill_in(front, '<script type="module" src="main.js">', f'{preloads}<script type="module" src="site/main.js">')
    policy = f'<meta http-equiv="content-security-policy" content="{_POLICY}">'
    _fill_in(front, "<title>", f'{policy}\n    <meta name="referrer" content="no-referrer">\n    <title>')
    path = f"app/{_version(app)}"
    front.write_text(re.sub(r'\b(href|src)="', rf'\1="{path}/', front.read_text(encoding="utf-8")), encoding="utf-8")
    shutil.copy(front, site)
    app.rename(site / path)
    return path


def _write_site(site: Path, cache: Cache) -> None:
    parts = _write_runtime(site, cache)
    app = _write_app(site, parts)
    write_manual(site / "manual", licences.page(cache, HERE.parent / "LICENSE"))
    later = [parts["printer"]["path"]]
    files = [path for path in _paths(site) if path not in ("index.html", "offline.js", *later)]
    contents = {"version": _version(site), "front": f"{app}/index.html", "files": files, "later": later}
    _fill_in(site / "offline.js", 'JSON.parse("{}")', json.dumps(contents))
    (site / ".nojekyll").touch()


def main(target: Path, cache: Path) -> None:
    if target.exists():
        there = {path.name for path in target.iterdir()} if target.is_dir() else {target.name}
        if there and not {"offline.js", "runtime"} <= there <= _TOP:
            raise SystemExit(f"{target} holds something other than an earlier site. Name a new or empty folder.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent, prefix=".gridwright-") as scratch:
        (site := Path(scratch, "new")).mkdir()
        _write_site(site, Cache(cache))
        if target.exists():
            target.rename(Path(scratch, "old"))
        site.rename(target)
    print(f"The site is in {target}. To try it: python3 -m http.server --bind 127.0.0.1 --directory {target}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]))
