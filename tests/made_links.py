"""Links of our own making, in the shapes that the setting tools give them."""

import json

from gridwright.formats.links import lz
from gridwright.formats.read import read
from gridwright.grid.board import Grid
from gridwright.grid.cells import parse_cell

GREEN, PINK, BLUE, GREY, ORANGE = "#67f067", "#f067f0", "#2ecbff", "#cfcfcf", "#ffa600"
SOLVED = "123456456123231564564231312645645312"


def rules_of(document):
    """Each rule's arguments; a list of them where a rule has several entries."""
    found = {}
    for entry in document.rules:
        found.setdefault(entry.rule, []).append(entry.arguments)
    return {rule: arguments[0] if len(arguments) == 1 else arguments for rule, arguments in found.items()}


def unread_of(document):
    return [item.text for item in document.unread]


def pairs(cells):
    return [[cell.row - 1, cell.col - 1] for cell in map(parse_cell, cells.split())]


def centre(cells):
    return [sum(pair[i] for pair in pairs(cells)) / len(pairs(cells)) + 0.5 for i in (0, 1)]


def line(cells, colour=GREY, thickness=10):
    return {"wayPoints": [centre(cell) for cell in cells.split()], "color": colour, "thickness": thickness}


def shape(cells, size=0.8, fill="#ffffff", rim="#000000", text="", rounded=True, **more):
    return {
        "center": centre(cells), "width": size, "height": size, "rounded": rounded,
        "backgroundColor": fill, "borderColor": rim, "text": text, **more,
    }  # fmt: skip


def label(at, text, **more):
    return {"center": centre(at) if isinstance(at, str) else at, "width": 0.3, "height": 0.3, "text": text, **more}


def fills(cells, colour=GREY):
    return [shape(cell, 1, colour, colour, rounded=False) for cell in cells.split()]


def pad_data(text="", size=6, solution="", **parts):
    regions = [[[cell.row - 1, cell.col - 1] for cell in box] for box in Grid(size, size).standard_boxes(size)]
    cells = [[{} for _ in range(size)] for _ in range(size)]
    return {"cells": cells, "regions": regions, "metadata": {"rules": text, "solution": solution}, **parts}


def pad(text="", **parts):
    return read("https://sudokupad.app/scl" + lz.compress(json.dumps(pad_data(text, **parts))), files=False)


def fpuzzles_data(size=6, **parts):
    return {"size": size, "grid": [[{} for _ in range(size)] for _ in range(size)], **parts}


def fpuzzles(**parts):
    return read("https://f-puzzles.com/?load=" + lz.compress(json.dumps(fpuzzles_data(**parts))), files=False)


def maker_data(*more, **parts):
    boxes = {"type": 1, "regions": [row // 2 * 2 + col // 3 for row in range(6) for col in range(6)]}
    puzzle = {"size": 6, "cells": [], "constraints": [{"type": 0}, boxes, *more], **parts}
    return {"formatVersion": "1.5.0", "puzzle": puzzle}


def maker(*more, **parts):
    packed = lz.compress(json.dumps(maker_data(*more, **parts))).rstrip("=").replace("/", "-")
    return read(f"https://sudokumaker.app/?puzzle={packed}", files=False)
