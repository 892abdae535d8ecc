"""A sudoku's grid as spreadsheets, forums and programs save it: each form reads as the clean one, or is refused."""

import json

import pytest
from doors.cli.commands import run

from gridwright.errors import PuzzleError
from gridwright.formats.attempt import read_attempt
from gridwright.formats.read import read
from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell

SYMBOLS = "123456789abcdefg"


def solved(height, width):
    side = height * width
    return [[SYMBOLS[(width * r + r // height + k + 1) % side] for k in range(side)] for r in range(side)]


def puzzle(height, width):
    rows = solved(height, width)
    return [[d if (r * r + 2 * k) % 5 < 3 else "" for k, d in enumerate(row)] for r, row in enumerate(rows)]


def givens(rows):
    return {Cell(r, k): SYMBOLS.index(d) + 1 for r, row in enumerate(rows, 1) for k, d in enumerate(row, 1) if d}


def table(rows, separator=",", blank="", start="", end=""):
    return "\n".join(start + separator.join(cell or blank for cell in row) + end for row in rows)


def labelled(rows, top=None, left=None, corner=""):
    """`top` and `left` give the label of a column and of a row, from its index."""
    body = [[left(r), *row] for r, row in enumerate(rows)] if left else rows
    return [[*[corner] * bool(left), *map(top, range(len(rows)))], *body] if top else body


def number(index):
    return str(index + 1)


def letter(index):
    return chr(ord("A") + index)


def margined(rows, top=0, left=0, bottom=0, right=0):
    empty = [[""] * len(rows[0])]
    return [[""] * left + row + [""] * right for row in empty * top + rows + empty * bottom]


def spaced(rows, height, width):
    rows = [[c for k, cell in enumerate(row) for c in [""] * (k and not k % width) + [cell]] for row in rows]
    return [each for r, row in enumerate(rows) for each in [[""] * len(row)] * (r and not r % height) + [row]]


def boxed(rows, height, width, bar=" | ", rule="-", gap=" ", blank="."):
    lines = [
        bar.join(gap.join(c or blank for c in row[k : k + width]) for k in range(0, len(row), width)) for row in rows
    ]
    between = [] if rule is None else [rule * len(lines[0])]
    return "\n".join(each for r, line in enumerate(lines) for each in between * (r and not r % height) + [line])


def lined(rows, height, width):
    def rule(r):
        return ("+---" if r % height else "+===") * len(rows) + "+"

    lines = ["".join(f"{'│' if k % width else '║'} {c or ' '} " for k, c in enumerate(row)) + "║" for row in rows]
    return "\n".join([*(f"{rule(r)}\n{line}" for r, line in enumerate(lines)), rule(0)])


def markdown(rows, rule="---", ends="|"):
    head, *body = table(rows, " | ", " ", f"{ends} ", f" {ends}").split("\n")
    return "\n".join([head, ends + "|".join([rule] * len(rows[0])) + ends, *body])


def numbers(rows, blank=0):
    return [[SYMBOLS.index(cell) + 1 if cell else blank for cell in row] for row in rows]


FORMS = {
    "labels": lambda rows: table(labelled(rows, number, number)),
    "letters above": lambda rows: table(labelled(rows, letter, number), "\t"),
    "letters beside": lambda rows: table(labelled(rows, number, letter), ";"),
    "a word in the corner": lambda rows: table(labelled(rows, number, number, "row")),
    "only a header": lambda rows: table(labelled(rows, lambda k: f"c{k + 1}")),
    "only a numbered header": lambda rows: table(labelled(rows, number)),
    "only row labels": lambda rows: table(labelled(rows, left=number)),
    "named labels": lambda rows: table(labelled(rows, lambda k: f"Column {k + 1}", lambda r: f"Row {r + 1}")),
    "from zero": lambda rows: table(labelled([[c and f"{c}.0" for c in map(decimal, row)] for row in rows], str, str)),
    "quoted": lambda rows: table(labelled(rows, lambda k: f"V{k + 1}", number), '","', "", '"', '"'),
    "labels and spaces": lambda rows: table(labelled(rows, number, letter, " "), " ", "."),
    "labels on both sides": lambda rows: table([[letter(r), *row, letter(r)] for r, row in enumerate(rows)], " ", "."),
    "labels and colons": lambda rows: "\n".join(f"r{r}: {table([row], '', '.')}" for r, row in enumerate(rows, 1)),
    "labels in a margin": lambda rows: table(margined(labelled(rows, letter, number), 1, 1)),
    "a margin": lambda rows: table(margined(rows, 1, 1)),
    "margins all round": lambda rows: table(margined(rows, 1, 1, 1, 1), "\t"),
    "uneven margins": lambda rows: table(margined(rows, 3, 1, 0, 4), ";"),
    "a title and a margin": lambda rows: ",Sunday's puzzle,,,\n" + table(margined(rows, 1, 1)),
    "Markdown": markdown,
    "Markdown, centred": lambda rows: markdown(rows, ":-:"),
    "Markdown, open": lambda rows: markdown([[c or "." for c in row] for row in rows], "-", ""),
    "Markdown, empty header": lambda rows: markdown(margined(rows, 1)),
    "Markdown, labels": lambda rows: markdown(labelled(rows, letter, lambda r: f"**{r + 1}**")),
    "Markdown, bold": lambda rows: markdown([[c and f"**{c}**" for c in row] for row in margined(rows, 1)]),
    "a quoted mail": lambda rows: "She wrote:\n" + table(rows, " ", ".", "> "),
    "a forum": lambda rows: f"[code]{table(rows, '', '.')}[/code]",
    "tildes": lambda rows: f"~~~\n{table(rows, '', '0')}\n~~~",
    "a size above": lambda rows: f"{len(rows)}\n{table(rows, ' ', '0')}",
    "a date above": lambda rows: f"2024-05-17\n{table(rows, ' ', '0')}",
    "a title in capitals": lambda rows: f"DAILY SUDOKU\n{table(rows, '', '.')}",
    "a title in Russian": lambda rows: f"Судоку дня\n{table(rows, '', '.')}",
    "JSON": lambda rows: json.dumps(numbers(rows, None)),
    "a named list": lambda rows: f"board = {numbers(rows)}".replace("], ", "],\n"),
    "a named list, spread": lambda rows: "puzzle = [\n" + "".join(f"    {row},\n" for row in numbers(rows)) + "]",
    "a list of texts": lambda rows: "rows = [\n" + table(rows, "", ".", "  '", "',") + "\n]",
    "an array": lambda rows: f"np.array({numbers(rows)})".replace("], ", "],\n"),
    "Java": lambda rows: (
        "int[][] grid = " + f"{numbers(rows)};".replace("[", "{").replace("]", "}").replace("}, ", "},\n")
    ),
    "a named JSON list": lambda rows: json.dumps({"grid": numbers(rows)}),
    "JSON, a cell a line": lambda rows: json.dumps(numbers(rows), indent=2),
    "escaped blanks": lambda rows: table(rows, "", r"\_"),
    "an underlined frame": lambda rows: " ________\n" + table(rows, " ", ".", "| ", " |") + "\n|________|",
    "exponents": lambda rows: table([[c and f"{c}E+00" for c in map(decimal, row)] for row in rows]),
    "an id first": lambda rows: f"a17,{table(rows, '', '0').replace(chr(10), '')},2.3",
    "a site's link": lambda rows: f"https://example.org/play?s={table(rows, '', '0').replace(chr(10), '')}&d=3",
}


def decimal(cell):
    return cell and str(SYMBOLS.index(cell) + 1)


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 3), (4, 4)], ids=str)
@pytest.mark.parametrize("form", FORMS)
def test_each_form_reads_as_the_clean_grid(form, box):
    rows = puzzle(*box)
    document = read(FORMS[form](rows))
    assert (document.grid.height, document.givens, document.regions) == (len(rows), givens(rows), {})


@pytest.mark.parametrize("form", [form for form in FORMS if form != "a size above" and "JSON list" not in form])
def test_each_form_reads_as_an_attempt(form):
    rows = solved(3, 3)
    assert read_attempt(FORMS[form](rows), Grid(9, 9)) == {"digits": table(rows, " ").split("\n")}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("empty", [0, 4, 8])
def test_an_empty_row_and_column_never_shift_the_grid(form, empty):
    rows = [["" if empty in (r, k) else cell for k, cell in enumerate(row)] for r, row in enumerate(puzzle(3, 3))]
    try:
        assert read(FORMS[form](rows)).givens == givens(rows)
    except PuzzleError as error:
        assert "It is not clear" in str(error)
        assert "margin" in form or form.startswith("only")


DRAWINGS = [
    boxed,
    lambda *given: boxed(*given, "|", gap=""),
    lambda *given: boxed(*given, rule=None),
    lambda *given: boxed(*given, " "),
    lambda *given: boxed(*given, " ", "", ""),
    lambda *given: boxed(*given, "   ", ""),
    lambda *given: boxed(*given, " │ ", "─"),
    lambda *given: boxed(*given, blank=" "),
    lambda *given: table(spaced(*given)),
    lambda *given: table(margined(spaced(*given), 1, 1), "\t"),
    lined,
]


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 2), (4, 2), (3, 3), (4, 3)], ids=str)
@pytest.mark.parametrize("drawn", DRAWINGS)
def test_boxes_are_those_that_are_drawn(drawn, box):
    height, width = box
    rows = puzzle(*box)
    document = read(drawn(rows, *box))
    first = {cell for cell, label in document.regions.items() if label == "1"}
    tall = {Cell(r + 1, k + 1) for r in range(height) for k in range(width)} if height > width else set()
    assert (document.givens, first) == (givens(rows), tall)


def test_tall_boxes_drawn_in_a_puzzle_file():
    text = boxed(puzzle(3, 2), 3, 2)
    indented = text.replace("\n", "\n  ")
    assert read(f"rules: [sudoku]\ngivens: |\n  {indented}").regions == read(text).regions != {}


def test_lines_that_make_no_boxes():
    with pytest.raises(PuzzleError, match="do not cut it into boxes"):
        read(boxed(puzzle(3, 3), 4, 4))


JIGSAW = "size: 4x4\nrules: [sudoku]\nregions: AAAB CABB CCDB CDDD\ngivens: 1234 3421 2143 ...."


@pytest.mark.parametrize("ascii_only", [False, True])
@pytest.mark.parametrize(
    "source", [JIGSAW, table(solved(3, 3)), boxed(solved(3, 2), 3, 2), table(solved(4, 4))], ids=range(4)
)
def test_our_own_print_pasted_back(source, ascii_only, monkeypatch):
    rows = run("solve", source, "--json").json["solution"]["digits"]
    printed = run("solve", source).out
    if ascii_only:
        printed = "".join("-" if c in "━─" else "|" if c in "┃│" else c if c.isascii() else "+" for c in printed)
    original, again = read(source), read(printed)
    assert read_attempt(printed, original.grid) == {"digits": rows}
    assert " ".join(map(str, again.givens.values())) == " ".join(rows)
    assert len(set(zip(again.regions.values(), original.regions.values(), strict=True))) in (0, len(rows))


@pytest.mark.parametrize(
    ("command", "source", "words"),
    [
        ("solve", "1" + "." * 15, "two solutions"),
        ("candidates", "1" + "." * 80, "pencil marks"),
        ("solve", "https://puzz.link/p?nurikabe/2/2/1i", "shading"),
        (
            "solve",
            ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.~R2C1_3~R3C1_2~R3C3_4~R4C3_2~R2C3_1~R3C2_1",
            "if it has clues",
        ),
    ],
)
def test_a_print_that_shows_more_than_a_sudoku(command, source, words):
    with pytest.raises(PuzzleError, match=words):
        read(run(command, source).out)


@pytest.mark.parametrize("form", ["a margin", "only row labels", "only a header", "Markdown"])
def test_a_few_digits_in_order_are_no_labels(form):
    rows = [["", "1", "", "2", "", "", "", "", ""], *puzzle(3, 3)[1:]]
    assert read(FORMS[form](rows)).givens == givens(rows)
    steps = [[str(r + 1) if k == r else "" for k in range(9)] for r in range(9)]
    assert read(FORMS[form](steps)).givens == givens(steps)


def test_a_header_that_lost_a_label_makes_no_larger_sudoku():
    with pytest.raises(PuzzleError, match="labels or digits"):
        read(FORMS["labels"](puzzle(3, 3)).replace("1", "", 1))


def test_a_string_with_a_slip_is_not_passed_over_for_its_solution():
    cells, solution = (table(rows, "", "0").replace("\n", "") for rows in (puzzle(3, 3), solved(3, 3)))
    with pytest.raises(PuzzleError, match="80 cells"):
        read(f"a17,{cells[1:]},{solution}")


def test_a_print_with_words_under_it_as_an_attempt():
    printed = "    1  2\n  ┌──────┐\n1 │ ·  2 │\n  │      │\n2 │    1 │\n  └──────┘\nbox type: W at r1c1,\n  G at r2c2"
    assert read_attempt(printed, Grid(2, 2)) == {"digits": [". 2", ". 1"]}


def test_pencil_marks_limit_their_cells():
    document = read("*-----------*\n| 1  23 | 234 4 |\n| 34 4  | 1   2 |\n:-----+-----:\n" + "| 2 1 | 4 3 |\n" * 2)
    assert document.rules[1][:2] == ("pencil-marks", {"r1c2": [2, 3], "r1c3": [2, 3, 4], "r2c1": [3, 4]})
    assert len(document.givens) == 13


@pytest.mark.parametrize(
    "layout", ["{}\n{}", "{}\n\n{}", "[Puzzle]\n{}\n[State]\n{}", "Solution:\n{1}\n\nPuzzle:\n{0}"]
)
@pytest.mark.parametrize("write", [lambda rows: table(rows, "", "."), lambda rows: boxed(rows, 3, 3), table])
def test_a_second_grid(layout, write):
    assert read(layout.format(write(puzzle(3, 3)), write(solved(3, 3)))).givens == givens(puzzle(3, 3))
    with pytest.raises(PuzzleError, match="second puzzle"):
        read(layout.format(write(puzzle(3, 3)), write(solved(3, 3)[::-1])))


def test_rows_of_clues_above_an_empty_grid_are_no_solution():
    with pytest.raises(PuzzleError, match="second puzzle"):
        read("1 2 . 3\n" * 4 + ". . . .\n" * 4)


def test_a_solution_in_one_line_below_the_grid():
    assert read(table(puzzle(3, 3)) + "\n" + table(solved(3, 3), "").replace("\n", "")).givens == givens(puzzle(3, 3))


@pytest.mark.parametrize("write", [lambda rows: table(rows, " ", "."), lambda rows: table(rows, "", "."), table])
@pytest.mark.parametrize("slip", ["a cell short", "a row short", "a row too many", "two digits"])
def test_slips_are_errors(write, slip):
    rows = puzzle(3, 3)
    slipped = {
        "a cell short": [*rows[:4], rows[4][1:], *rows[5:]],
        "a row short": rows[1:],
        "a row too many": [*rows, rows[0]],
        "two digits": [["12", *rows[0][1:]], *rows[1:]],
    }
    with pytest.raises(PuzzleError, match=r"cells, |not a digit"):
        read(write(slipped[slip]))


def test_a_print_with_clues_is_an_attempt_but_no_puzzle():
    rules = "[sudoku, cage: {r1c1 r1c2: 3}, white-dot: [r2c1 r2c2], greater-than: r4c1 r3c1]"
    text = f"size: 4x4\nrules: {rules}\ngivens: [1..4, 3.1., .1.., ..2.]"
    printed = run("solve", text).out
    assert all(sign in printed for sign in "³○∧─")
    assert run("check", text, printed, "--json").json == {"ok": True, "complete": True, "broken": []}
    with pytest.raises(PuzzleError, match="if it has clues"):
        read(printed)


@pytest.mark.parametrize(("gap", "separator"), [(".", ""), (" ", ""), (" ", " "), ("0", " "), ("", ",")])
def test_a_samurai_is_five_grids(gap, separator):
    corners = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)]
    cells = {
        (r + a, k + b): d or "." for a, b in corners for r, row in enumerate(puzzle(3, 3)) for k, d in enumerate(row)
    }
    document = read(table([[cells.get((r, k), gap) for k in range(21)] for r in range(21)], separator))
    assert len(document.grid.subgrids) == 5
    assert document.givens == {(r + 1, k + 1): int(d) for (r, k), d in cells.items() if d != "."}
