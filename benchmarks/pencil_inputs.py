"""A puzz.link address as each peer of pencil.py takes it: a Penpa+ drawing for noqx, and text for puzzlekit."""

import json
from typing import Any

from gridwright.formats.genres import GENRES, find_genre
from gridwright.formats.penpa import envelope
from gridwright.formats.penpa.points import Numbering
from gridwright.formats.puzzlink.layouts import LAYOUTS
from gridwright.formats.puzzlink.stream import Stream
from gridwright.formats.sheet import Sign, rooms_of
from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell

Job = dict[str, Any]

ARROWS = {"up": ("_0", "n"), "left": ("_1", "w"), "right": ("_2", "e"), "down": ("_3", "s")}
WITH_ROOMS = ("heyawake", "lits", "norinori", "aqre", "cojun", "country-road", "detour", "nanro", "shimaguni", "suguru")
PUZZLEKIT_NAMES = {
    **{name: name for name in ("akari", "cave", "hitori", "kakuro", "masyu")},
    **{name: name for name in ("nurikabe", "nurimisaki", "shikaku", "slitherlink", "sudoku", "yajilin")},
    **{name: name.replace("-", "_") for name in (*WITH_ROOMS, "canal-view", "koburin", "kurotto", "nawabari")},
    "kurodoko": "kuromasu",
    "skyscrapers": "skyscraper",
    "star-battle": "starbattle",
    "yin-yang": "yin_yang",
}
NOQX_NAMES = {
    "masyu": "masyu",
    "slitherlink": "slitherlink",
    "regional-yajilin": "yajilin_regions",
}  # the others are called as on puzz.link
# The signs that `for_noqx` can draw.
DRAWN = (
    "number", "border", "dark", "white", "black", "letter", "runs", "stars", "sum-right", "sum-down", "outside",
    "corner", "dot", "group", *ARROWS,
)  # fmt: skip
_SPOTS = {(0, 0): "centre", (0.5, 0.5): "vertex", (0.5, 0): "bottom-edge", (0, 0.5): "right-edge"}


def signs_at(address: str) -> tuple[Grid, list[Sign]]:
    name, *parts = address.split("?")[1].split("/")
    width, height, *body = parts if parts[0].isdigit() else parts[1:]
    genre = find_genre(name)
    assert genre is not None
    grid = Grid(int(height), int(width))
    return grid, list(LAYOUTS[genre.name].codec.read(Stream("/".join(body)), grid, []))


def for_noqx(genre: str, address: str) -> Job | None:
    grid, signs = signs_at(address)
    if any(sign.kind not in DRAWN for sign in signs):
        return None
    margin, shift = int(genre == "skyscrapers" or any(sign.outside for sign in signs)), int(genre == "kakuro")
    points = Numbering(
        grid.height + 2 * margin + shift, grid.width + 2 * margin + shift, margin + shift, margin + shift
    )
    tools = ("surface", "number", "numberS", "symbol", "line", "lineE", "deletelineE", "wall", "cage")
    drawn: dict[str, Any] = {tool: {} for tool in tools}
    drawn |= {tool: [] for tool in ("killercages", "arrows", "thermo", "nobulbthermo")}
    no_answer = json.dumps(drawn)
    options: Job = {"fast_mode": False}  # its fast Fillomino assumes that every large block has a given
    if shift:
        signs += [
            Sign("dark", (Cell(r, k),)) for r in range(grid.height + 1) for k in range(grid.width + 1) if not r * k
        ]
    for kind, cells, value, outside in signs:
        cell = (
            outside.first.step((-outside.move[0], -outside.move[1])) if outside else cells[0] if cells else Cell(1, 1)
        )
        at = points.number(Cell(int(cell.row), int(cell.col)), _SPOTS[cell.row % 1, cell.col % 1])
        if kind == "stars":
            options["stars"] = str(value)
        elif kind == "dot":
            drawn["symbol"][at] = [1 + (genre == "mid-loop"), "circle_SS", 1]
        elif kind == "group":
            drawn["number"] |= {points.number(end): [str(value), 1, "1"] for end in cells}
        elif kind == "border":
            start = cell.step((-1, 0) if cells[0].row == cells[1].row else (0, -1))
            drawn["lineE"][f"{points.number(start, 'vertex')},{points.number(cell, 'vertex')}"] = 2
        elif kind.startswith("sum-"):
            move, corner = ((-1, 0), "bottom-left") if kind == "sum-down" else ((0, -1), "top-right")
            drawn["numberS"][points.number(cell.step(move), corner)] = [str(value), 4]
        elif kind == "dark" and genre == "kakuro":
            drawn["symbol"][at] = [1, "kakuro", 2]
        elif kind == "dark" and genre != "yajilin":
            drawn["surface"][at] = 4
        elif kind in ("white", "black") and value is None and "number" not in GENRES[genre].meanings:
            drawn["symbol"][at] = [1 + (kind == "black"), "circle_L" if genre == "masyu" else "circle_M", 1]
        elif isinstance(value, tuple):
            drawn["number"][at] = ["".join(map(str, value)), 1, "4"]
        elif kind in ARROWS and value != "?":
            drawn["number"][at] = [f"{value}{ARROWS[kind][0]}", 1, "2"]
        else:
            drawn["number"][at] = ["?" if value is None else str(value), 1, "1"]
            if genre == "akari":
                drawn["surface"][at] = 4
    lines = [f"square,{points.columns},{points.rows}", json.dumps([margin] * 4), "{}", json.dumps(drawn), no_answer]
    text = "m=edit&p=" + envelope.encode(lines).split("&p=")[1]
    return {"genre": NOQX_NAMES.get(genre, LAYOUTS[genre].name), "text": text, "options": options}


def for_puzzlekit(genre: str, address: str) -> Job | None:
    if genre not in PUZZLEKIT_NAMES:
        return None
    grid, signs = signs_at(address)
    tokens: dict[Cell, str] = {}
    for kind, cells, value, _ in signs:
        if kind in ("number", "dark") or (kind in ARROWS and value == "?"):
            tokens[cells[0]] = str(value) if kind == "number" else "x"
        elif kind in ("white", "black"):
            tokens[cells[0]] = "?" if genre == "nurimisaki" else kind[0]
        elif kind in ARROWS:
            tokens[cells[0]] = f"{value}{ARROWS[kind][1]}"
    if genre in ("heyawake", "slitherlink"):
        tokens = {c: token for c, token in tokens.items() if token != "?"}
    rooms = {c: str(number) for number, room in enumerate(rooms_of(grid, signs), 1) for c in room}
    head = f"{grid.height} {grid.width}"
    rows = [" ".join(tokens.get(c, "-") for c in row) for row in grid.rows]
    regions = [" ".join(rooms[c] for c in row) for row in grid.rows]
    if genre == "kakuro":
        head, rows = f"{grid.height + 1} {grid.width + 1}", _kakuro_rows(grid, signs)
    elif genre == "star-battle":
        head, rows = f"{head} {signs[0].value}", regions
    elif genre == "skyscrapers":
        seen = {sign.outside: str(sign.value) for sign in signs}
        sides = [[grid.outside(side, n + 1) for n in range(grid.width)] for side in ("top", "bottom", "left", "right")]
        head, rows = f"{head} {grid.width}", [" ".join(seen.get(place, "-") for place in side) for side in sides] + rows
    elif genre in WITH_ROOMS:
        rows += regions
    return {"genre": PUZZLEKIT_NAMES[genre], "text": "\n".join([head, *rows])}


def _kakuro_rows(grid: Grid, signs: list[Sign]) -> list[str]:
    values = {(sign.kind, sign.cells[0]): sign.value for sign in signs}

    def token(c: Cell) -> str:
        if c in grid and ("dark", c) not in values:
            return "0"
        sums = f"{values.get(('sum-down', c.step((1, 0))), '')},{values.get(('sum-right', c.step((0, 1))), '')}"
        return "-" if sums == "," else sums

    return [" ".join(token(Cell(r, k)) for k in range(grid.width + 1)) for r in range(grid.height + 1)]
