"""What newcomers call the words of the language, for searches and suggestions."""

OTHER_NAMES: dict[str, list[str]] = {
    word: others.split()
    for word, others in {
        "grid": "cells all_cells board",
        "border": "perimeter rim",
        "columns": "cols",
        "edges": "dominoes adjacent_pairs",
        "blank": "empty null",
        "shaded": "black",
        "unshaded": "white",
        "colour": "color",
        "len": "length size",
        "sum": "total",
        "product": "prod multiply",
        "min": "minimum smallest lowest",
        "max": "maximum largest highest",
        "abs": "absolute",
        "all": "every",
        "any": "some exists",
        "index": "position find",
        "distinct": "unique alldiff different no_repeats",
        "same": "equal all_equal",
        "steps": "successive windows",
        "accepts": "automaton nfa regex",
        "col": "column",
        "blocks": "squares",
        "near": "neighbours neighbors adjacent touching surrounding",
        "sight": "sees seen visible line_of_sight",
        "runs": "stretches",
        "areas": "components islands blobs",
        "connected": "contiguous",
        "shape": "congruent",
        "unknown": "variable var hidden",
        "split": "partition divide",
        "path": "route",
    }.items()
}
