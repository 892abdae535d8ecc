"""Reading a block of definitions into its rules and its named values."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import NamedTuple

from gridwright.errors import Place, PuzzleError, did_you_mean
from gridwright.language.rule import BOARDS, CHANGES, KINDS, Drawing, Parameter, Rule, Type
from gridwright.language.source import Source
from gridwright.language.syntax import check_bindings, check_forms, error_at, names_in, parse


class Assignment(NamedTuple):
    """A line `name = value` outside every def. It belongs to the whole puzzle."""

    names: tuple[str, ...]
    tree: ast.Assign
    source: Source

    @property
    def place(self) -> Place:
        return self.source.place(self.tree.lineno)


def read_definitions(source: Source, family: str | None = None) -> list[Rule | Assignment]:
    """What a block defines, in order. `family` names the catalogue file that it comes from.

    >>> [rule.name for rule in read_definitions(Source("def odd_one(c: Cell):\\n    assert digit[c] % 2 == 1"))]
    ['odd-one']
    """
    tree = parse(source)
    if family is None:  # the tests hold the catalogue to the same forms
        check_forms(tree, source)
    found: list[Rule | Assignment] = []
    for statement in tree.body:
        if isinstance(statement, ast.FunctionDef):
            found.append(_rule(statement, source, family))
        elif isinstance(statement, ast.Assign):
            check_bindings([statement], set(), source)
            names = tuple(name.id for target in statement.targets for name in names_in(target))
            found.append(Assignment(names, statement, source))
        elif not is_remark(statement):
            advice = "Put it inside a def, and list that under 'rules'."
            raise error_at(source, statement, "Expected 'def' or 'name = value' at the left edge.", advice)
    return found


def is_remark(statement: ast.stmt) -> bool:
    text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant) and statement.value.value
    return isinstance(statement, ast.Pass) or isinstance(text, str)


def outer_names(tree: ast.FunctionDef | ast.Assign) -> Iterator[ast.Name]:
    """Each mention of a name that the definition does not give a value itself."""
    own: set[str] = set()
    roots: list[ast.AST] = [tree.value] if isinstance(tree, ast.Assign) else [*tree.body, *tree.args.defaults]
    if isinstance(tree, ast.FunctionDef):
        own.update(argument.arg for argument in tree.args.args)
    mentions = [name for root in roots for name in names_in(root)]
    own.update(name.id for name in mentions if isinstance(name.ctx, ast.Store))
    return (name for name in mentions if name.id not in own)


def _rule(tree: ast.FunctionDef, source: Source, family: str | None) -> Rule:
    arguments = tree.args.args
    defaults: list[ast.expr | None] = [*[None] * (len(arguments) - len(tree.args.defaults)), *tree.args.defaults]
    parameters = [Parameter(a.arg, _type(a.annotation, source), d) for a, d in zip(arguments, defaults, strict=True)]
    if len({a.arg for a in arguments}) < len(arguments):
        raise error_at(source, tree, "Two parameters have the same name.")
    check_bindings(tree.body, {a.arg for a in arguments}, source)
    statements = list(_statements(tree.body))
    is_formula = any(isinstance(statement, ast.Return) for statement in statements)
    for statement in statements:
        if is_formula and isinstance(statement, ast.Assert | ast.Global):
            cause = f"'{tree.name}' has a return, so it is a formula, and can neither claim nor declare anything."
            raise error_at(source, statement, cause, "Move this line to a def without a return.")
        idle = isinstance(statement, ast.Expr) and (is_formula or not isinstance(statement.value, ast.Call))
        if idle and not is_remark(statement):
            advice = f"Did you mean to start it with '{'return' if is_formula else 'assert'}'?"
            raise error_at(source, statement, "This line works something out, but does nothing with it.", advice)
    notes = _decorators(tree, source)
    first = min([tree.lineno, *[decorator.lineno for decorator in tree.decorator_list]])
    return Rule(
        name=tree.name.replace("_", "-"),
        parameters=tuple(parameters),
        text=" ".join((ast.get_docstring(tree, clean=False) or "").split()),
        drawings=tuple(_drawing(*note) for note in notes["draw"]),
        example="".join(str(values[0]) for values, _, _ in notes["example"][:1]),
        is_formula=is_formula,
        declares=frozenset(name for s in statements if isinstance(s, ast.Global) for name in s.names),
        reads=frozenset(name.id for name in outer_names(tree)),
        family=family,
        code="\n".join(source.text.split("\n")[first - 1 : tree.end_lineno]),
        source=source,
        tree=tree,
        answer=tuple(str(value) for values, _, _ in notes["answer"] for value in values),
        also=tuple(str(value) for values, _, _ in notes["also"] for value in values),
        board=tuple(_chosen("board", BOARDS, notes)),
        changes=next(_chosen("changes", CHANGES, notes), ""),
    )


def _chosen(decorator: str, known: tuple[str, ...], notes: dict[str, list[_Note]]) -> Iterator[str]:
    for values, _, place in notes[decorator]:
        for value in values:
            if value not in known:
                cause = f"@{decorator} does not know '{str(value)[:40]}'."
                raise PuzzleError(cause, place, f"Choose from: {', '.join(known)}.")
            yield str(value)


def _statements(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in body:
        yield statement
        if isinstance(statement, ast.For | ast.If):
            yield from _statements([*statement.body, *statement.orelse])


def _type(written: ast.expr | None, source: Source) -> Type:
    match written:
        case None:
            return Type("any")
        case ast.Name(id=name) if name in KINDS:
            return Type(name)
        case ast.Name(id="list"):
            return Type("list", (Type("any"),))
        case ast.Subscript(value=ast.Name(id="list"), slice=inner):
            return Type("list", (_type(inner, source),))
        case ast.Subscript(value=ast.Name(id="tuple"), slice=ast.Tuple(elts=inners)) if inners:
            return Type("tuple", tuple(_type(inner, source) for inner in inners))
    name = ast.unparse(written)[:40]
    advice = did_you_mean(name.capitalize(), KINDS) or f"The types are {', '.join(KINDS)} and list[...]."
    raise error_at(source, written, f"There is no type '{name}'.", advice)


_Note = tuple[list[str | int | bool], dict[str, str | int | bool], Place]


def _decorators(tree: ast.FunctionDef, source: Source) -> dict[str, list[_Note]]:
    notes: dict[str, list[_Note]] = {name: [] for name in ("draw", "example", "answer", "also", "board", "changes")}

    def constant(node: ast.expr) -> str | int | bool:
        if isinstance(node, ast.Constant) and isinstance(node.value, str | int):
            return node.value
        raise error_at(source, node, "Expected text in quotes, a number, True or False.")

    for line in tree.decorator_list:
        if not (isinstance(line, ast.Call) and isinstance(line.func, ast.Name) and line.func.id in notes and line.args):
            advice = f"The others are {', '.join(f'@{name}' for name in list(notes)[1:])}."
            raise error_at(source, line, 'Expected a line such as @draw("kind", "colour").', advice)
        if line.func.id == "draw" and len(line.args) > 2:
            raise error_at(source, line.args[2], "After the kind and the colour, options go by name.")
        options = {keyword.arg or "": constant(keyword.value) for keyword in line.keywords}
        place = source.place(line.lineno, line.col_offset)
        notes[line.func.id].append(([constant(argument) for argument in line.args], options, place))
    return notes


def _drawing(values: list[str | int | bool], options: dict[str, str | int | bool], place: Place) -> Drawing:
    colour = values[1] if len(values) > 1 else options.pop("colour", options.pop("color", None))
    return Drawing(str(values[0]), None if colour is None else str(colour), options, place)
