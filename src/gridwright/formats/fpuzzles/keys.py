"""The keys of an f-puzzles link that stand for catalogue rules."""

FLAGS = {"antiknight": "anti-knight", "antiking": "anti-king", "disjointgroups": "disjoint-groups"}
IN_CELL = {"odd": "odd", "even": "even", "minimum": "minimum", "maximum": "maximum"}
INDEXERS = {"rowindexer": "row-indexer", "columnindexer": "column-indexer", "boxindexer": "box-indexer"}
OUTSIDE = {"sandwichsum": "sandwich", "xsum": "x-sum", "skyscraper": "skyscraper", "littlekillersum": "little-killer"}
LINES = {
    "thermometer": "thermo",
    "slowthermometer": "slow-thermo",
    "palindrome": "palindrome",
    "betweenline": "between",
    "renban": "renban",
    "whispers": "whisper",
    "regionsumline": "region-sum",
    "entropicline": "entropic",
    "modularline": "modular",
    "nabner": "nabner",
    "doublearrow": "double-arrow",
    "zipperline": "zipper",
    "lockout": "lockout",
}
SLANTS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}


def entropic_groups(size: int) -> list[list[int]]:
    """The low, middle and high digits. If they cannot be equally many, the middle ones make up the difference.

    >>> entropic_groups(4), entropic_groups(5)
    ([[1], [2, 3], [4]], [[1, 2], [3], [4, 5]])
    """
    digits, outer = list(range(1, size + 1)), (size + 1) // 3
    return [digits[:outer], digits[outer : size - outer], digits[size - outer :]]


def usual_region(row: int, col: int, size: int) -> int:
    """The box that f-puzzles gives a cell, all counted from 0. In a grid of prime size the boxes are the rows.

    >>> usual_region(2, 3, 6), usual_region(2, 3, 7)
    (3, 2)
    """
    height = max(k for k in range(1, size + 1) if size % k == 0 and k * k <= size)
    return row // height * height + col // (size // height)
