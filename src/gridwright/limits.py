"""Every stated limit on input. Each is far above what real puzzles need; docs/limits.md lists them."""

GRIDS = 200  # on one board
GRID_SIDE = 64
FILE_BYTES = 2_000_000
LINES = 50_000  # of one puzzle's text
FILE_VALUES = 300_000  # texts, lists and mappings in one puzzle file
TABBED_BYTES = 200_000  # a file indented with tabs is parsed once for each usual width of a tab
USED_FILES = 50
LINK_BYTES = 8_000_000  # after decompression
NESTING = 60  # of YAML, of a link's data, and of a definition's brackets and calls
NUMBER = 10**15  # the largest number that a rule may compute
VALUES = 20_000  # how many values one unknown number may take
TYPE_SIZE = 10_000  # lists and pairs within one value's type
LIST_LENGTH = 1_000_000
WORK = 6_000_000  # steps of the interpreter for one puzzle
CLAUSES = 12_000_000  # size of the solver's model
LINK_VALUES = 300_000  # numbers, texts and lists in one link
LINK_MARKS = 5_000  # marks in a link that is not our own
RULE_TEXT = 20_000  # characters of a link's rule text that are read
EXPLAINED = 50_000  # candidates of a puzzle, over all its cells and layers, that `explain` keeps notes on
DECORATION_TEXT = 200  # characters
DECORATION_REACH = 20  # cells: how large a decoration may be, and how far from the grid
