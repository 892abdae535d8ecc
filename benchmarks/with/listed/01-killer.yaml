# ctc-fpuzN4IgzglgXgpiBcBOANCALhNAbO8QEEBXAc0LDQAIBGK5CgJgAZ774KBp
# The rules of "August 11, 2022: Killer", by clover!.
rules: [sudoku, cage]
