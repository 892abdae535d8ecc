# ctc-2j457uhz0t
# The rules of "Three is a crowd", by Dying Flutchman.
# Its lines leave the cells to pass through cages' hidden totals, and a line is read only as a list of cells.
