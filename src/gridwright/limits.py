"""Every stated limit on input. Each is far above what real puzzles need; docs/limits.md lists them."""

GRID_SIDE = 64
FILE_BYTES = 2_000_000
LINK_BYTES = 8_000_000  # after decompression
NESTING = 60  # of YAML, of a link's data, and of a definition's brackets and calls
NUMBER = 10**15  # the largest number that a rule may compute
VALUES = 20_000  # how many values one unknown number may take
LIST_LENGTH = 1_000_000
WORK = 6_000_000  # steps of the interpreter for one puzzle
CLAUSES = 12_000_000  # size of the solver's model
