"""The compact formats that ISS also reads (killers, jigsaws, pencil marks, digits), spelt out as its constraints."""

from __future__ import annotations

import re
import string
from collections import Counter, defaultdict
from math import isqrt

from gridwright.errors import PuzzleError

LARGEST_SIDE = 16
COORDINATES = "123456789abcdefg"

_TOTALS = string.digits + string.ascii_uppercase + "abcdefghij"
_POINTERS = {"<": -1, ">": 1, "^": -9, "v": 9, "`": -10, "'": -8, ",": 8, ".": 10}


def spelt_out(text: str) -> str | None:
    """The constraints that the text stands for, if it is in a compact format.

    >>> spelt_out("1... .... .... ...4")
    '.Shape~4x4.~R1C1_1~R4C4_4'
    """
    packed = "".join(text.split())
    if "~" in packed or len(packed) < 4 or re.match(r"\.[A-Z][a-z]{2}", packed):
        return None
    if packed.startswith("="):
        return _digits(packed[1:])
    for reader in (_short_killer, _long_killer, _jigsaw, _layout, _digits):
        if spelt := reader(packed):
            return spelt
    return _spaced_grid(text) or _pencil_marks(packed)


def _name(position: int, side: int = 9) -> str:
    return f"R{COORDINATES[position // side]}C{COORDINATES[position % side]}"


def _side(cells: int) -> int:
    """The side of a square grid with that many cells, or 0."""
    side = isqrt(cells)
    return side if side * side == cells and side <= LARGEST_SIDE else 0


def _givens(side: int, allowed: dict[int, list[int]]) -> str:
    marks = "".join("_".join([f"~{_name(i, side)}", *map(str, digits)]) for i, digits in allowed.items())
    return f".Shape~{side}x{side}.{marks}"


def _short_killer(text: str) -> str | None:
    """One character a cell: a cage's total, or a pointer to another cell of the cage."""
    if len(text) != 81 or not re.search("[<>^v`',]", text) or not all(c in _TOTALS or c in _POINTERS for c in text):
        return None
    cages = defaultdict(list)
    for position in range(81):
        head, passed = position, set()
        while text[head] in _POINTERS:
            passed.add(head)
            head += _POINTERS[text[head]]
            if head in passed or not 0 <= head < 81:
                raise PuzzleError(f"The killer's pointers from {_name(position).lower()} lead to no total.")
        cages[head].append(_name(position))
    return "".join(f".Cage~{_TOTALS.index(text[head])}~{'~'.join(cells)}" for head, cells in cages.items())


def _long_killer(text: str) -> str | None:
    """`3x3:d:k:` and a number a cell: 256 times its cage's total, plus the cage's own number."""
    if not text.startswith("3x3:"):
        return None
    parts = re.fullmatch(r"3x3:(d?):k:((?:[0-9]{0,6}:){81})", text if text.endswith(":") else f"{text}:")
    if not parts:
        raise PuzzleError("A killer that starts '3x3:' needs 'k:' and then 81 numbers, each followed by a colon.")
    cages = defaultdict(list)
    for position, number in enumerate(parts[2].split(":")[:-1]):
        cages[divmod(int(number or 0), 256)].append(_name(position))
    spelt = "".join(f".Cage~{total}~{'~'.join(cells)}" for (total, _), cells in cages.items() if total)
    return ".Shape~9x9" + (".Diagonal~1.Diagonal~-1" if parts[1] else "") + spelt


def _jigsaw(text: str) -> str | None:
    half = len(text) // 2
    digits, layout = _digits(text[:half]), _layout(text[half:])
    return layout + digits if digits and layout and len(text) == 2 * half else None


def _layout(text: str) -> str | None:
    side = _side(len(text))
    if not side or "." in text or set(Counter(text).values()) != {side}:
        return None
    return f".Shape~{side}x{side}.NoBoxes.Jigsaw~{text}"


def _digits(text: str) -> str | None:
    """One character a cell, with letters from A for all digits where there are more than nine."""
    side = _side(len(text))
    symbols = (string.ascii_uppercase if side > 9 else "123456789")[:side]
    if not side or len(set(text) - set(symbols)) > 1:
        return None
    return _givens(side, {i: [symbols.index(c) + 1] for i, c in enumerate(text) if c in symbols})


def _spaced_grid(text: str) -> str | None:
    cells = re.findall(r"\.|[0-9]{1,9}", text)
    if re.search(r"[^0-9\s.|_+-]", text) or not (side := _side(len(cells))):
        return None
    return _givens(side, {i: [int(cell)] for i, cell in enumerate(cells) if cell.strip(".0")})


def _pencil_marks(text: str) -> str | None:
    side = round(len(text) ** (1 / 3))
    if side**3 != len(text) or side > 9 or not re.fullmatch("[0-9.]+", text):
        return None
    return _givens(side, {i: [int(c) for c in text[i * side :][:side] if c not in ".0"] for i in range(side * side)})
