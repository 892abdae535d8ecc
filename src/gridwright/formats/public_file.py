"""The puzzle file that goes into a link: what a solver sees and what reopens the rules, and nothing private."""

from __future__ import annotations

import ast
import io
import re
import tokenize
import warnings
from collections.abc import Iterable
from dataclasses import replace
from textwrap import dedent

from gridwright.file.write import merged_definitions, sections_of, write
from gridwright.language import catalogue
from gridwright.language.source import Source
from gridwright.language.words import NAMES
from gridwright.puzzle.document import Document
from gridwright.puzzle.entries import find_rule, own_definitions


def public_file(document: Document) -> str:
    """The file without its notes, its comments and the definitions that this puzzle does not use.

    >>> from gridwright import load
    >>> text = "notes: easy\\nsize: 4x4\\ndefine: |\\n  n = 2  # or 3\\n  m = 4\\n  def low(): assert digit[r1c1] > n"
    >>> print(public_file(load(text + "\\nrules: [low]").document), end="")
    size: 4x4
    define: |
      n = 2
      def low(): assert digit[r1c1] > n
    rules:
      - low
    """
    bare = replace(document, notes="", define=None, rulesets=())
    sources = [*document.rulesets, *filter(None, [document.define])]
    if not sources:
        return write(bare)
    sections = sections_of(bare)
    own = own_definitions(document)
    rules = [find_rule(entry.rule, own) for entry in document.rules]
    listed = {_key(part.name) for rule in rules for part in (rule, *rule.made_from)} | {_key(name) for name in NAMES}
    mentioned = _words("\n".join([*sections["rules"], *sections["answer"]]))
    text = _trimmed(merged_definitions(sources), listed, mentioned)
    return write(replace(bare, define=Source(text)))


def _key(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.lower())


def _words(text: str) -> set[str]:
    return {_key(word) for pattern in (r"\w+", r"[\w-]+") for word in re.findall(pattern, text)}


def _trimmed(text: str, listed: set[str], mentioned: set[str]) -> str:
    """Only the definitions in use. Only a rule that is `listed` keeps its docstring, which a solver reads."""
    text = _without_comments(dedent(text))
    with warnings.catch_warnings(action="ignore"):
        statements = ast.parse(text).body
    remarks = [remark for statement in statements for remark in _remarks(statement, listed)]
    wanted = listed | mentioned
    unused = [statement for statement in statements if statement not in remarks]
    while needed := [statement for statement in unused if _is_needed(statement, wanted)]:
        unused = [statement for statement in unused if statement not in needed]
        for statement in needed:
            wanted |= _mentions(statement)
    return _without(text, [*remarks, *unused])


def _without_comments(text: str) -> str:
    lines = text.split("\n")
    for token in reversed(list(tokenize.generate_tokens(io.StringIO(text).readline))):
        if token.type == tokenize.COMMENT:
            row, column = token.start
            code = lines[row - 1][:column].rstrip()
            lines[row - 1 : row] = [code] if code else []
    return "\n".join(lines)


def _is_text(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _remarks(statement: ast.stmt, listed: set[str]) -> list[ast.stmt]:
    """The texts that stand alone as statements, but for the rule text."""
    shown = statement.body[0] if isinstance(statement, ast.FunctionDef) and _key(statement.name) in listed else None
    return [node for node in ast.walk(statement) if isinstance(node, ast.Expr) and _is_text(node) and node is not shown]


def _is_needed(statement: ast.stmt, wanted: set[str]) -> bool:
    if isinstance(statement, ast.FunctionDef):
        declared = (name for node in ast.walk(statement) if isinstance(node, ast.Global) for name in node.names)
        names = {_key(name) for name in (statement.name, *declared)}
        return not wanted.isdisjoint(names - set(NAMES) | {_key(statement.name)}) or _hides_built_in(statement.name)
    if isinstance(statement, ast.Assign) and not any(map(_may_make_unknowns, ast.walk(statement.value))):
        targets = (node for target in statement.targets for node in ast.walk(target))
        return any(_key(node.id) in wanted for node in targets if isinstance(node, ast.Name))
    return True


def _hides_built_in(name: str) -> bool:
    return catalogue.find(name.replace("_", "-").lower()) is not None


def _may_make_unknowns(node: ast.AST) -> bool:
    """An assignment is worked out even if nothing reads it, and so may add a layer or a hidden value to the puzzle."""
    return isinstance(node, ast.Call) or (isinstance(node, ast.Name) and not re.fullmatch(r"r\d+c\d+", node.id))


def _mentions(statement: ast.stmt) -> set[str]:
    """The names that a statement reads, and the words of its texts, since `@draw` holds expressions in those."""
    remarks = {node.value for node in ast.walk(statement) if isinstance(node, ast.Expr) and _is_text(node)}
    found: set[str] = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Name):
            found.add(_key(node.id))
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            found |= _words(" ".join(re.findall(r"\{.*?\}", node.value)) if node in remarks else node.value)
    return found


def _without(text: str, statements: Iterable[ast.stmt]) -> str:
    """The text with the statements cut out. A remark that shares its line or fills a block is emptied instead."""
    lines = text.encode().split(b"\n")  # the tree counts columns in bytes
    cut: set[int] = set()
    for statement in sorted(statements, key=lambda node: (node.lineno, node.col_offset), reverse=True):
        start = min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ()))) - 1
        end = statement.end_lineno or statement.lineno
        before, after = lines[statement.lineno - 1][: statement.col_offset], lines[end - 1][statement.end_col_offset :]
        following = next((line for line in lines[end:] if line.strip()), b"")
        block_goes_on = following.startswith(before) and end not in cut
        if not (before + after).strip() and (not before or block_goes_on):
            cut.update(range(start, end))
        elif _is_text(statement):
            lines[start] = before + b'""' + after
            cut.update(range(start + 1, end))
    kept = b"\n".join(line for number, line in enumerate(lines) if number not in cut).decode()
    return re.sub(r"\n{3,}(?=\S)", "\n\n", kept).strip("\n")
