"""The subset of Python that definitions may use, and what to tell a setter who strays from it."""

from __future__ import annotations

import ast
import re
import sys
import warnings
from collections.abc import Iterable, Iterator

from gridwright import limits
from gridwright.errors import PuzzleError
from gridwright.language.source import Source

FORMS = frozenset(
    "Module FunctionDef arguments arg keyword For If Assign Assert Return Global Expr Pass Name Constant List Tuple "  # noqa: SIM905
    "ListComp GeneratorExp comprehension Call Subscript Slice IfExp BoolOp BinOp UnaryOp Compare Load Store And Or Not "
    "Add Sub Mult FloorDiv Mod Pow BitAnd USub UAdd Eq NotEq Lt LtE Gt GtE In NotIn Is IsNot".split()
)
_INSTEAD = {
    "Attribute": ("Dots are not part of the rule language.", "Use a word, such as row(c) or len(xs)."),
    "Import ImportFrom": ("A definition cannot import anything.", "To share rules between files, see 'use'."),
    "While": ("There is no 'while'.", "Use 'for' over a list."),
    "Break Continue": ("A loop cannot be left early.", "Put the rest of it under an 'if'."),
    "AugAssign": ("A name keeps its first value.", "To add things up, use sum(... for ... in ...)."),
    "AnnAssign": ("Only parameters have types.", "Write name = value."),
    "Lambda": ("There is no 'lambda'.", "Write a def with a return, and give its name."),
    "Div": ("There is no '/', since all numbers are whole.", "Use '//', or multiply the other side."),
    "BitOr": ("There is no '|'.", "Use 'or' for tests, and '+' to join lists."),
    "BitXor": ("There is no '^'.", "Use '**' for a power, and '!=' for 'one but not both'."),
    "Invert": ("There is no '~'.", "Use 'not'."),
    "Dict DictComp": ("There are no mappings.", "Use a list, or a def with a return."),
    "Set SetComp": ("Curly brackets make nothing here.", "Use [...] for a list, or set(...) for one without repeats."),
    "JoinedStr": ("Text needs no 'f' before it.", "Under 'assert', {name} is filled in by itself."),
    "Starred": ("A list cannot be spread with '*'.", "Join lists with '+'."),
}
_ADVICE = {name: advice for names, advice in _INSTEAD.items() for name in names.split()}
_PYTHON_DEPTH = 1000

SYMBOLS: dict[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**", ast.BitAnd: "&",
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.In: "in",
    ast.NotIn: "not in", ast.Is: "is", ast.IsNot: "is not",
}  # fmt: skip


def parse(source: Source) -> ast.Module:
    """The tree of a block of definitions, which is only ever read."""
    limit = sys.getrecursionlimit()
    try:
        # Python builds its tree by recursion in C, which only this limit keeps within the stack.
        sys.setrecursionlimit(_PYTHON_DEPTH)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(source.text)
    except SyntaxError as error:
        place = source.place(error.lineno or 1, max((error.offset or 1) - 1, 0))
        raise PuzzleError(_in_plain_words(error.msg, place.text or ""), place) from None
    except (RecursionError, MemoryError):
        raise PuzzleError(f"The definitions nest more than {limits.NESTING} deep.", source.place(1)) from None
    except ValueError:
        raise PuzzleError("The definitions hold a character that cannot be read.", source.place(1)) from None
    finally:
        sys.setrecursionlimit(limit)


def _in_plain_words(message: str, line: str) -> str:
    if re.match(r"\s*(assert|return|if|elif)\b[^\"'(]*[^=!<>\"'(]=[^=]", line) or "Maybe you meant '=='" in message:
        return "Expected '==' to compare. A single '=' gives something a name."
    if "indent" in message:
        if "expected an indented block" in message:
            return "Expected a line that is set further in, under the line that ends in ':'."
        return "This line is not in line with the ones above it. Lines that belong together start in one column."
    if message == "expected ':'":
        return "Expected ':' at the end of this line."
    if "Generator expression must be parenthesized" in message:
        return "Beside a comma, '... for ... in ...' needs square brackets of its own."
    if "unterminated" in message:
        return "Expected a closing quote: this text never ends."
    if "too many" in message or "Exceeds the limit" in message:
        return f"This is too long or nests too deep; the most is {limits.NESTING} levels, and numbers of 15 digits."
    if message.startswith("invalid syntax"):
        hint = " Perhaps a comma is missing." if "comma" in message else " Expected a name, a number or a bracket here."
        return "This cannot be read." + hint
    return f"This cannot be read: {message}."


def error_at(source: Source, node: ast.AST, cause: str, suggestion: str | None = None) -> PuzzleError:
    return PuzzleError(cause, source.place(getattr(node, "lineno", 1), getattr(node, "col_offset", 0)), suggestion)


def check_forms(tree: ast.AST, source: Source) -> None:
    """Refuse anything that is not in the language."""
    stack = [(tree, tree, 0)]
    while stack:
        node, nearest, depth = stack.pop()
        nearest = node if hasattr(node, "lineno") else nearest
        name = type(node).__name__
        if name not in FORMS:
            raise error_at(source, nearest, *_ADVICE.get(name, ("This is not part of the rule language.", None)))
        if depth > limits.NESTING:
            cause = f"This nests more than {limits.NESTING} deep."
            raise error_at(source, nearest, cause, "Name its parts, or use sum([...]) for a long addition.")
        if problem := _problem(node, depth):
            raise error_at(source, nearest, problem)
        stack += [(child, nearest, depth + 1) for child in reversed(list(ast.iter_child_nodes(node)))]


def _problem(node: ast.AST, depth: int) -> str | None:
    match node:
        case ast.Constant(value=None):
            return "There is no None. A value that does not exist is 'blank'."
        case ast.Constant(value=int() as number) if abs(number) > limits.NUMBER:
            return f"This number is larger than {limits.NUMBER:,}, the most that a rule may use."
        case ast.Constant(value=value) if not isinstance(value, int | str):
            return "Only whole numbers and text in quotes can be written."
        case ast.FunctionDef() if depth > 1:
            return "A def cannot stand inside another. Move it to the left edge."
        case ast.arguments() if node.vararg or node.kwarg or node.kwonlyargs or node.posonlyargs:
            return "Parameters are plain names, with no '*' or '/'."
        case ast.keyword(arg=None):
            return "Arguments cannot be spread with '**'."
        case ast.For() if node.orelse:
            return "A 'for' has no 'else'."
        case ast.comprehension() if node.is_async:
            return "This is not part of the rule language."
        case ast.Return(value=None):
            return "Expected a value after 'return'. To skip claims, put them under an 'if'."
        case ast.Assert() if node.msg and not (isinstance(node.msg, ast.Constant) and isinstance(node.msg.value, str)):
            return "After the comma, an assert takes words in quotes."
        case ast.Assert(test=ast.Tuple()):
            return "Take away the brackets round this assert: with them it would always hold."
        case ast.Subscript(ctx=ast.Store()):
            return "A cell's value cannot be set. Claim it: assert ... == ..."
        case ast.List() if any(isinstance(item, ast.Name) and item.id == "blank" for item in node.elts):
            return "A list leaves blanks out. For an unknown that may be blank, give it empty=True."
        case ast.Compare():
            for op, right in zip(node.ops, node.comparators, strict=True):
                if isinstance(op, ast.Is | ast.IsNot) and not (isinstance(right, ast.Name) and right.id == "blank"):
                    return "'is' only asks 'is blank'. To compare, use '=='; for a list such as shaded, use 'in'."
    return None


def names_in(target: ast.AST) -> list[ast.Name]:
    return [node for node in ast.walk(target) if isinstance(node, ast.Name)]


def check_bindings(body: Iterable[ast.stmt], bound: set[str], source: Source) -> None:
    """Refuse a name that is given a second value. What a loop names is forgotten when it ends."""

    def bind(target: ast.AST, names: set[str]) -> None:
        for name in names_in(target):
            if name.id in names and name.id != "_":
                raise error_at(source, name, f"'{name.id}' already has a value, and keeps it.", "Use a new name.")
            names.add(name.id)

    forgotten: set[str] = set()
    for statement in body:
        if forgotten - bound:
            _check_forgotten(statement, forgotten - bound, source)
        forgotten.update(_set_in_loops(statement))
        if isinstance(statement, ast.Assign):
            for target in statement.targets:
                bind(target, bound)
        elif isinstance(statement, ast.For):
            bind(statement.target, inside := set(bound))
            check_bindings(statement.body, inside, source)
        elif isinstance(statement, ast.If):
            branches = (set(bound), set(bound))
            check_bindings(statement.body, branches[0], source)
            check_bindings(statement.orelse, branches[1], source)
            bound.update(*branches)


def _set_in_loops(statement: ast.stmt, looping: bool = False) -> Iterator[str]:
    if isinstance(statement, ast.Assign) and looping:
        yield from (name.id for target in statement.targets for name in names_in(target))
    elif isinstance(statement, ast.For | ast.If):
        for inner in (*statement.body, *statement.orelse):
            yield from _set_in_loops(inner, looping or isinstance(statement, ast.For))


def _check_forgotten(statement: ast.stmt, forgotten: set[str], source: Source) -> None:
    """Such a name might otherwise pass for a built-in one, such as `value`."""
    names = names_in(statement)
    fresh = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    called = {node.func for node in ast.walk(statement) if isinstance(node, ast.Call)}
    for name in names:
        if name.id in forgotten - fresh and name not in called:
            cause = f"'{name.id}' was set inside a loop, and is forgotten when the loop ends."
            raise error_at(source, name, cause, "Indent this line into the loop, or make a list: [... for ... in ...].")
