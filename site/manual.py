"""The README and docs/ as the site's manual, built by MkDocs. A link opens each example in the workbench."""

from __future__ import annotations

import re
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from registries import run

from gridwright.compile.build import build
from gridwright.errors import PuzzleError
from gridwright.file import parse
from gridwright.formats.address import fragment
from gridwright.language import catalogue

_HERE = Path(__file__).resolve().parent
_ROOT = _HERE.parent
_DOCS = _ROOT / "docs"
_BLOCK = re.compile(r"(^```.*?^```$)", re.MULTILINE | re.DOTALL)
_LINK = re.compile(r"\[((?:[^\[\]]|\[[^\]]*\])*)\]\((?![a-z]+:|#)([^)#\s]+)(#[^)]*)?\)")
_RULE_ROW = re.compile(r"^(\| `([a-z][\w-]*)` \|.*) \|$", re.MULTILINE)


def _is_puzzle(text: str) -> bool:
    try:
        return bool(build(parse.read(text)).clues)
    except PuzzleError:
        return False


def _puzzle_of(example: str) -> str | None:
    """The example as a whole file. What it leaves out is supplied: a size, and a sudoku to stand in."""
    bare = example if re.search("^rules:", example, re.MULTILINE) else f"{example}rules:\n  - sudoku\n"
    return next(filter(_is_puzzle, [example, bare, f"size: 6x6\n{bare}", f"size: 9x9\n{bare}"]), None)


class _Page:
    """A Markdown file of the repository, rewritten for its place in the manual."""

    def __init__(self, source: Path, name: str) -> None:
        self._source = source
        self._to_manual = "../" * name.count("/")

    def text(self) -> str:
        pieces = _BLOCK.split(self._source.read_text(encoding="utf-8"))
        return "".join(self._block(piece) if piece.startswith("```") else self._prose(piece) for piece in pieces)

    def _opening(self, words: str, puzzle: str, look: str = "") -> str:
        return f'<a class="{look}" href="{self._to_manual}../{fragment("edit", puzzle)}">{words}</a>'

    def _block(self, block: str) -> str:
        puzzle = _puzzle_of(block.partition("\n")[2].removesuffix("```")) if block.startswith("```yaml") else None
        return f"{block}\n\n{self._opening('Open it in the workbench', puzzle, 'md-button')}" if puzzle else block

    def _prose(self, text: str) -> str:
        text = _LINK.sub(self._link, text).replace('src="docs/', 'src="')
        return (
            _RULE_ROW.sub(self._rule_row, text)
            if self._source.stem == "catalogue" or "catalogue" in self._source.parts
            else text
        )

    def _rule_row(self, row: re.Match[str]) -> str:
        rule = catalogue.find(row[2])
        return f"{row[1]} {self._opening('Open', rule.example_file())} |" if rule and rule.example_file() else row[0]

    def _link(self, link: re.Match[str]) -> str:
        words, anchor, target = link[1], link[3] or "", (self._source.parent / link[2]).resolve()
        if target == _ROOT / "README.md":
            return f"[{words}]({self._to_manual}index.md{anchor})"
        if target.is_relative_to(_DOCS) and target.is_file() and target.suffix != ".py":
            return f"[{words}]({self._to_manual}{target.relative_to(_DOCS).as_posix()}{anchor})"
        if target.suffix == ".yaml" and target.is_file() and _is_puzzle(text := target.read_text(encoding="utf-8")):
            return self._opening(words, text)
        return words  # any other file of the repository is not on the site


def write_manual(folder: Path, licences: str) -> None:
    sources = {"index.md": _ROOT / "README.md"}
    sources |= {path.relative_to(_DOCS).as_posix(): path for path in sorted(_DOCS.rglob("*.md"))}
    # The pages stand in the order in which the README's tables name them, and then any others.
    tables = "\n".join(re.findall(r"^\|.*", sources["index.md"].read_text(encoding="utf-8"), re.MULTILINE))
    named = [name for name in re.findall(r"\]\(docs/([^)#]+)", tables) if name in sources]
    with TemporaryDirectory() as scratch:
        pages = shutil.copytree(_DOCS, Path(scratch, "pages"), ignore=shutil.ignore_patterns("*.py", "__pycache__"))
        for name, source in sources.items():
            (pages / name).write_text(_Page(source, name).text(), encoding="utf-8")
        (pages / "licences.md").write_text(licences, encoding="utf-8")
        shutil.copy(_ROOT / "src/gridwright/workbench/page/logo.svg", pages)
        shutil.copy(_HERE / "manual.css", pages)
        nav = [{"Open the workbench": "../"}, *dict.fromkeys(["index.md", *named, *sources, "licences.md"])]
        settings = {"INHERIT": str(_HERE / "mkdocs.yml"), "docs_dir": str(pages), "site_dir": str(folder), "nav": nav}
        Path(scratch, "mkdocs.yml").write_text(yaml.safe_dump(settings), encoding="utf-8")
        run(Path(sys.executable).with_name("mkdocs"), "build", "--config-file", Path(scratch, "mkdocs.yml"))
    # Source maps, search in other languages, and pages that need to know the site's address.
    shutil.rmtree(folder / "assets/javascripts/lunr", ignore_errors=True)
    for path in [*folder.rglob("*.map"), *folder.glob("sitemap.xml*"), *folder.glob("404.html")]:
        path.unlink()
